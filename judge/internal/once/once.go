// Package once keeps goroutines from doing the same work twice. It knows nothing of the work.
package once

import (
	"context"
	"fmt"
	"sync"
)

// Locks lets one goroutine at a time work on a key, so that the others find its result.
type Locks[K comparable] struct{ held sync.Map }

// Lock waits for the key, or for ctx to end.
func (l *Locks[K]) Lock(ctx context.Context, key K) (unlock func(), err error) {
	for {
		mine := make(chan struct{})
		theirs, taken := l.held.LoadOrStore(key, mine)
		if !taken {
			return func() {
				l.held.Delete(key)
				close(mine)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, fmt.Errorf("wait for other work: %w", ctx.Err())
		}
	}
}

// Memo remembers a value for each key. It does not remember failures, since a missing compiler may be installed while
// the judge runs.
type Memo[K comparable, V any] struct {
	locks  Locks[K]
	values sync.Map
}

// Get computes the value unless it is known.
func (m *Memo[K, V]) Get(ctx context.Context, key K, compute func() (V, error)) (value V, err error) {
	unlock, err := m.locks.Lock(ctx, key)
	if err != nil {
		return value, err
	}
	defer unlock()
	if known, ok := m.values.Load(key); ok {
		return known.(V), nil
	}
	if value, err = compute(); err == nil {
		m.values.Store(key, value)
	}
	return value, err
}

// All yields the known values.
func (m *Memo[K, V]) All(yield func(V) bool) {
	m.values.Range(func(_, value any) bool { return yield(value.(V)) })
}
