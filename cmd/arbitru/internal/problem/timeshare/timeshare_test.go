package timeshare

import (
	"maps"
	"testing"
	"time"
)

func always(input string) func() (string, bool) {
	return func() (string, bool) { return input, true }
}

func TestTimeIsSharedAndNotTurns(t *testing.T) {
	var s Scheduler[string]
	s.Add(1, always("small"))
	s.Add(1, always("large"))
	s.Add(2, always("favoured"))
	costs := map[string]time.Duration{"small": time.Second, "large": 10 * time.Second, "favoured": time.Second}
	turns := map[string]int{}
	for range 310 {
		input, stream := s.Next()
		stream.Charge(costs[input])
		turns[input]++
	}
	if want := map[string]int{"small": 100, "large": 10, "favoured": 200}; !maps.Equal(turns, want) {
		t.Errorf("got %v, want %v", turns, want)
	}
}

func TestAStreamWithNothingToOfferWaitsItsTurn(t *testing.T) {
	var s Scheduler[string]
	isReady := false
	s.Add(1, func() (string, bool) { return "late", isReady })
	if input, stream := s.Next(); input != "" || stream != nil {
		t.Fatalf("got %q, although no stream offers anything", input)
	}
	s.Add(1, always("early"))
	input, stream := s.Next()
	if input != "early" {
		t.Fatalf("got %q first", input)
	}
	stream.Charge(time.Second)
	isReady = true
	if input, _ := s.Next(); input != "late" {
		t.Errorf("got %q once the late stream was ready", input)
	}
}
