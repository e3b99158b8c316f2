package web

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// A stash keeps each person's few latest things for a while, between one page and the next.
type stash[T any] struct {
	life time.Duration
	most int
	drop func(T)
	// isBusy, unless it is nil, tells the things that must not be forgotten yet.
	isBusy func(T) bool

	mu     sync.Mutex
	owners map[int64][]*stashed[T]
}

type stashed[T any] struct {
	key   string
	value T
	timer *time.Timer
}

// newStash makes a stash that calls drop with each thing that it forgets. drop may be nil.
func newStash[T any](life time.Duration, most int, drop func(T)) *stash[T] {
	return &stash[T]{life: life, most: most, drop: drop, owners: map[int64][]*stashed[T]{}}
}

// put keeps a thing under a key. It returns what was already there, if anything was.
func (s *stash[T]) put(owner int64, key string, value T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, found := s.find(owner, key); found {
		return earlier
	}
	if kept := s.owners[owner]; len(kept) == s.most {
		s.forget(owner, kept[max(0, slices.IndexFunc(kept, s.isIdle))])
	}
	item := &stashed[T]{key: key, value: value}
	s.owners[owner] = append(s.owners[owner], item)
	item.timer = time.AfterFunc(s.life, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !slices.Contains(s.owners[owner], item) {
			return
		}
		if s.isIdle(item) {
			s.forget(owner, item)
		} else {
			item.timer.Reset(s.life)
		}
	})
	return value
}

func (s *stash[T]) isIdle(item *stashed[T]) bool { return s.isBusy == nil || !s.isBusy(item.value) }

// renew starts a thing's life again.
func (s *stash[T]) renew(owner int64, key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, item := range s.owners[owner] {
		if item.key == key {
			item.timer.Reset(s.life)
		}
	}
}

// all lists a person's things, the oldest first.
func (s *stash[T]) all(owner int64) (values []T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, item := range s.owners[owner] {
		values = append(values, item.value)
	}
	return values
}

// get returns the thing whose key is in a request's path or query.
func (s *stash[T]) get(r *request) (T, error) {
	value, found := s.under(r.view.Who.ID, cmp.Or(r.PathValue("key"), r.Form.Get("key")))
	if !found {
		return value, errExpired
	}
	return value, nil
}

func (s *stash[T]) under(owner int64, key string) (value T, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.find(owner, key)
}

func (s *stash[T]) find(owner int64, key string) (value T, found bool) {
	for _, item := range s.owners[owner] {
		if item.key == key {
			return item.value, true
		}
	}
	return value, false
}

func (s *stash[T]) forget(owner int64, item *stashed[T]) {
	at := slices.Index(s.owners[owner], item)
	if at < 0 {
		return
	}
	s.owners[owner] = slices.Delete(s.owners[owner], at, at+1)
	if s.drop != nil {
		s.drop(item.value)
	}
	item.timer.Stop()
	item.value = *new(T)
}
