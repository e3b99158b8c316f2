// Package throttle limits how often each of many keys may do something.
package throttle

import (
	"maps"
	"sync"
	"time"
)

// Throttle gives each key an allowance of burst actions. Each interval that passes gives one back.
type Throttle struct {
	burst    int
	interval time.Duration

	mu sync.Mutex
	// fullAt says when each key will have its whole allowance again. A key that is missing has it now.
	fullAt  map[string]time.Time
	sweptAt time.Time
}

// New returns a throttle in which every key has its whole burst.
func New(burst int, interval time.Duration) *Throttle {
	return &Throttle{burst: burst, interval: interval, fullAt: map[string]time.Time{}}
}

// Allow takes one from the key's allowance, if there is one.
func (t *Throttle) Allow(key string) bool { return t.AllowMany(key, 1) }

// AllowMany takes count from the key's allowance, if there is that much. Otherwise it takes nothing.
func (t *Throttle) AllowMany(key string, count int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if now.Sub(t.sweptAt) > time.Minute {
		maps.DeleteFunc(t.fullAt, func(_ string, fullAt time.Time) bool { return fullAt.Before(now) })
		t.sweptAt = now
	}
	// The allowance is kept as the time that it would take to refill.
	debt := max(t.fullAt[key].Sub(now), 0) + time.Duration(count)*t.interval
	if debt > time.Duration(t.burst)*t.interval {
		return false
	}
	t.fullAt[key] = now.Add(debt)
	return true
}

// Refund gives back what one Allow took. To limit only failures, call Allow before each attempt and Refund after a
// success: many attempts at once are then limited too.
func (t *Throttle) Refund(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.fullAt[key] = t.fullAt[key].Add(-t.interval)
}
