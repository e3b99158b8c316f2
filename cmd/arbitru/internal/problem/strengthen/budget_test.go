package strengthen

import (
	"testing"
	"testing/synctest"
	"time"
)

// The clock is synctest's, which moves only when the test sleeps.
func TestTheSearchGetsWhatIsLeftOfTheTime(t *testing.T) {
	for _, c := range []struct{ given, spent, want time.Duration }{
		{80 * time.Second, 12 * time.Second, 60 * time.Second},
		{96 * time.Second, time.Hour, 30 * time.Second}, // a third, but for the time to compare
	} {
		synctest.Test(t, func(t *testing.T) {
			b := Options{For: c.given}.searchBudget(c.spent)
			start := time.Now()
			for b.allowsAnother(fewestInputs) {
				time.Sleep(time.Second)
			}
			if got := time.Since(start); got != c.want {
				t.Errorf("with %v of %v spent, the search gets %v, want %v", c.spent, c.given, got, c.want)
			}
		})
	}
}

func TestAShortSearchStillTriesSomeInputs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Options{For: time.Millisecond}.searchBudget(time.Minute)
		ctx, stop := b.whileSearching(t.Context())
		defer stop()
		start := time.Now()
		<-ctx.Done()
		if got := time.Since(start); got != timeForFewest || !b.allowsAnother(fewestInputs-1) {
			t.Errorf("it is cut off after %v", got)
		}
	})
}

func TestACountOfInputsIgnoresTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Options{For: time.Second, Inputs: 5}.searchBudget(time.Minute)
		ctx, stop := b.whileSearching(t.Context())
		defer stop()
		time.Sleep(time.Hour)
		if ctx.Err() != nil || !b.allowsAnother(4) || b.allowsAnother(5) {
			t.Error("the budget is not five inputs")
		}
	})
}
