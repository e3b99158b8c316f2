package strengthen

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// useUp waits until a step is cut off. The clock is synctest's, which moves only when the test waits.
func useUp(t *testing.T, r *run, share float64) {
	t.Helper()
	finished, err := r.inTime(t.Context(), share, func(ctx context.Context) error {
		<-ctx.Done()
		return ctx.Err()
	})
	if finished || err != nil {
		t.Errorf("a step that was cut off gives %v, %v", finished, err)
	}
}

func TestStepsThatNeverEndKeepToTheTime(t *testing.T) {
	const asked = 100 * time.Second
	for _, c := range []struct{ preparing, end, checking time.Duration }{
		{2 * time.Second, 96 * time.Second, 29 * time.Second},
		{70 * time.Second, 103 * time.Second, 22 * time.Second},
		{99 * time.Second, 110 * time.Second, 15 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			r := &run{budget: Options{For: asked}.budget()}
			time.Sleep(c.preparing)
			r.budget = r.budget.afterPreparing()
			for _, share := range []float64{submissionsShare, buildingShare, screeningShare, searchingShare, comparingShare} {
				before := time.Now()
				useUp(t, r, share)
				if time.Since(before) == 0 {
					t.Errorf("after preparing for %v, a step gets no time", c.preparing)
				}
			}
			end, checking := time.Since(start).Round(time.Second), r.budget.forChecking().Round(time.Second)
			if end != c.end || checking != c.checking {
				t.Errorf("after preparing for %v, the steps end at %v, with %v for the check", c.preparing, end, checking)
			}
		})
	}
}

func TestACountOfInputsIgnoresTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Options{For: time.Second, Inputs: 5}.budget()
		ctx, stop := b.step(t.Context(), searchingShare)
		defer stop()
		time.Sleep(time.Hour)
		if ctx.Err() != nil || !b.allowsAnother(4) || b.allowsAnother(5) {
			t.Error("the budget is not five inputs")
		}
	})
}

func TestWithNoTimeToRunTheTestsNothingIsClaimed(t *testing.T) {
	slow(t)
	p := problem(t, "model = 'endless.c'"+weakEcho, "endless.c", "int main(void) { for (;;); }")
	_, err := Run(t.Context(), Options{Judge: local, Problem: p, For: shortestTime, Progress: func(Progress) {}})
	wantRefusal(t, err, "strengthen.no_time")
}
