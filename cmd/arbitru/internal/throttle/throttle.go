// Package throttle limits how often each of many keys may do something.
package throttle

import (
	"maps"
	"sync"
	"time"
)

// Throttle allows each key a burst, then one more for each interval that passes.
type Throttle struct {
	burst    int
	interval time.Duration

	mu sync.Mutex
	// rested is when a key will have its whole burst again.
	rested  map[string]time.Time
	sweptAt time.Time
}

// New returns a throttle in which every key has its whole burst.
func New(burst int, interval time.Duration) *Throttle {
	return &Throttle{burst: burst, interval: interval, rested: map[string]time.Time{}}
}

// Allow takes one from the key's allowance, if there is one.
func (t *Throttle) Allow(key string) bool { return t.AllowMany(key, 1) }

// AllowMany takes all of count, or none.
func (t *Throttle) AllowMany(key string, count int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if now.Sub(t.sweptAt) > time.Minute {
		maps.DeleteFunc(t.rested, func(_ string, rested time.Time) bool { return rested.Before(now) })
		t.sweptAt = now
	}
	debt := max(t.rested[key].Sub(now), 0) + time.Duration(count)*t.interval
	if debt > time.Duration(t.burst)*t.interval {
		return false
	}
	t.rested[key] = now.Add(debt)
	return true
}

// Refund gives back what Allow took, so that only failures count while attempts at once are still bounded.
func (t *Throttle) Refund(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rested[key] = t.rested[key].Add(-t.interval)
}
