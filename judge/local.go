// Package judge turns a source and a problem into a judgement: it makes the
// tests, compiles and runs the source in a sandbox, checks and scores. It knows
// no database.
package judge

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/once"
	"arbitru/judge/internal/runner"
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
	cache   *cache.Cache
	runner  *runner.Runner
	builder *build.Builder
	// making keeps two goroutines from making the same file of a test.
	making once.Locks[cache.Key]
	// testing counts the jobs whose tests are being run.
	testing atomic.Int64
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
	r, err := runner.Open(cmp.Or(max(config.Jobs, 0), runtime.GOMAXPROCS(0)))
	if err != nil {
		return nil, err
	}
	return &Local{cache: files, runner: r, builder: build.New(languages, files, r)}, nil
}

// Close ends the judge's helper processes and trims its cache. Calls in progress must have returned.
func (j *Local) Close() {
	j.runner.Sandbox.Close()
	j.cache.Close()
}

// Jobs is how many programs the judge runs at once.
func (j *Local) Jobs() int { return j.runner.Jobs }

// InBackground returns a context whose programs, with all others so marked, take at most half of a judge's Jobs.
func InBackground(ctx context.Context) context.Context { return runner.InBackground(ctx) }
