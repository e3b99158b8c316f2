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
	working    once.Locks[cache.Key]
	counting   sync.Mutex
}

// New returns a builder that keeps what it makes in files.
func New(languages *language.Set, files *cache.Cache, r *runner.Runner) *Builder {
	return &Builder{Languages: languages, cache: files, runner: r}
}

// Error is a source's own fault.
type Error struct {
	// Message gives the cause and any hints; Log is the start of what the compiler printed.
	Message, Log string
	// Notes is Message as codes.
	Notes message.Text

	// rejected is set if the compiler said no, within its limits.
	rejected bool
	cause    error
}

// NewError derives the prose from the notes.
func NewError(notes message.Text, log string) *Error {
	return &Error{Message: notes.Lines(), Log: log, Notes: notes}
}

func (e *Error) Error() string { return strings.TrimSpace(e.Message + "\n" + e.Log) }
func (e *Error) Unwrap() error { return e.cause }
