// Package build turns named files into a program: it owns toolchains, compiling, and the shortcuts that speed it up.
// It knows nothing of tests, task types or checks.
package build

import (
	"strings"
	"sync"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/once"
	"arbitru/judge/internal/runner"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Builder is safe for concurrent use.
type Builder struct {
	Languages *language.Set
	cache     *cache.Cache
	runner    *runner.Runner

	toolchains once.Memo[string, *Toolchain]
	allowances once.Memo[allowanceKey, units.Bytes]
	libraries  once.Memo[string, string]
	working    once.Locks[cache.Key]
	counting   sync.Mutex
	asking     sync.Mutex
}

// New returns a builder that keeps what it makes in files.
func New(languages *language.Set, files *cache.Cache, r *runner.Runner) *Builder {
	return &Builder{Languages: languages, cache: files, runner: r}
}

// Error is a source's own fault.
type Error struct {
	// Notes gives the cause and any hints; Log is the start of what the compiler printed.
	Notes message.Text
	Log   string
	// Cause is set if the source could not be decoded.
	Cause error

	// rejected is set if the compiler said no, within its limits.
	rejected bool
}

func (e *Error) Error() string { return strings.TrimSpace(e.Notes.Lines() + "\n" + e.Log) }
