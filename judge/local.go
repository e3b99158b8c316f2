// Package judge turns a source and a problem into a judgement: it makes the
// tests, compiles and runs the source in a sandbox, checks and scores. It knows
// no database.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/problems/units"
)

// Config sets up a Local judge.
type Config struct {
	// Cache is the folder for generated tests and compiled programs. Deleting it loses nothing.
	Cache string
	// CacheLimit is the size that the cache is trimmed to; 0 means 2 GB.
	CacheLimit units.Bytes
	// Languages is a file that adds or changes languages. It need not exist.
	Languages string
	// Jobs is how many programs run at once; 0 means one for each CPU.
	Jobs int
}

// Local judges on this machine. It is safe for concurrent use.
type Local struct {
	cache     *cache.Cache
	languages *language.Set
	sandbox   *sandbox.Sandbox
	jobs      int
	slots     *semaphore.Weighted

	toolchains memo[string, *toolchain]
	allowances memo[allowanceKey, units.Bytes]
	working    locks[cache.Key]
	counting   sync.Mutex
}

// ConfigError is a fault in the file that Config.Languages names.
type ConfigError struct{ cause error }

func (e *ConfigError) Error() string { return e.cause.Error() }

// Open fails if this machine cannot confine programs; the error says what to change.
func Open(config Config) (*Local, error) {
	languages, err := language.Load(config.Languages)
	if err != nil {
		return nil, &ConfigError{err}
	}
	files, err := cache.Open(config.Cache, cmp.Or(config.CacheLimit, 2*units.GiB))
	if err != nil {
		return nil, err
	}
	jobs := cmp.Or(max(config.Jobs, 0), runtime.GOMAXPROCS(0))
	box, err := sandbox.Open(jobs)
	if err != nil {
		return nil, err
	}
	return &Local{cache: files, languages: languages, sandbox: box, jobs: jobs, slots: semaphore.NewWeighted(int64(jobs))}, nil
}

// Close ends the judge's helper processes and trims its cache. Calls in progress must have returned.
func (j *Local) Close() {
	j.sandbox.Close()
	j.cache.Close()
}

// Jobs is how many programs the judge runs at once.
func (j *Local) Jobs() int { return j.jobs }

// sandboxed runs a command once a slot is free.
func (j *Local) sandboxed(ctx context.Context, command sandbox.Command) (*sandbox.Result, error) {
	return j.sandboxedIn(ctx, 1, command)
}

// sandboxedIn takes several slots, to keep them idle meanwhile.
func (j *Local) sandboxedIn(ctx context.Context, slots int, command sandbox.Command) (*sandbox.Result, error) {
	if err := j.slots.Acquire(ctx, int64(slots)); err != nil {
		return nil, err
	}
	defer j.slots.Release(int64(slots))
	return j.sandbox.Run(ctx, command)
}

// locks lets one goroutine at a time work on a key, so that the others find its result.
type locks[K comparable] struct{ held sync.Map }

func (l *locks[K]) lock(ctx context.Context, key K) (unlock func(), err error) {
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

// A memo keeps successes only: a missing compiler may be installed while the judge runs.
type memo[K comparable, V any] struct {
	locks  locks[K]
	values sync.Map
}

func (m *memo[K, V]) get(ctx context.Context, key K, compute func() (V, error)) (value V, err error) {
	unlock, err := m.locks.lock(ctx, key)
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
