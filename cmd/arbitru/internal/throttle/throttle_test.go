package throttle

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestThrottle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := New(3, time.Minute)
		want := func(key string, allowed int) {
			t.Helper()
			got := 0
			for got < 10 && limit.Allow(key) {
				got++
			}
			if got != allowed {
				t.Errorf("%s was allowed %d, want %d", key, got, allowed)
			}
		}
		want("a", 3)
		want("b", 3)
		limit.Refund("a")
		want("a", 1)
		time.Sleep(2 * time.Minute)
		want("a", 2)
		time.Sleep(time.Hour)
		want("a", 3)
		if len(limit.fullAt) != 1 {
			t.Errorf("it still remembers %v", limit.fullAt)
		}
	})
}
