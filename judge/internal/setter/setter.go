// Package setter compiles and runs a problem's own programs, and owns the error that blames the problem.
// It knows nothing of submissions, or of what those programs are for.
package setter

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/once"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Programs is safe for concurrent use. It must be closed.
type Programs struct {
	Problem  *problems.Problem
	Builder  *build.Builder
	programs once.Memo[string, *build.Program]
}

// New compiles nothing until it is needed.
func New(builder *build.Builder, p *problems.Problem) *Programs {
	return &Programs{Problem: p, Builder: builder}
}

// Close frees the compiled programs.
func (k *Programs) Close() {
	for program := range k.programs.All {
		program.Close()
	}
}

// Error is a fault of a problem's own.
type Error string

func (e Error) Error() string { return string(e) }

// Errorf makes an Error that is safe to show.
func Errorf(format string, args ...any) error {
	return Error(plaintext.Printable(strings.TrimSpace(fmt.Sprintf(format, args...))))
}

// Limits are wide enough for a slow, plain model.
func (k *Programs) Limits() runner.Limits {
	stated := k.Problem.Limits
	return runner.Limits{
		Time:   max(10*time.Second, 10*stated.Time),
		Memory: max(units.GiB, stated.Memory),
		Output: max(units.GiB, stated.Output),
	}
}

// Program compiles one of the problem's programs. Its role names it in errors.
func (k *Programs) Program(ctx context.Context, role string, listed *problems.Program) (*build.Program, error) {
	return k.programs.Get(ctx, listed.File, func() (*build.Program, error) {
		data, err := fs.ReadFile(k.Problem.FS, listed.File)
		if err != nil {
			return nil, Errorf("the %s: %v", role, err)
		}
		includes := map[string]string{}
		for _, name := range listed.Headers {
			header, err := fs.ReadFile(k.Problem.FS, name)
			if err == nil {
				includes[path.Base(name)], err = plaintext.Decode(header)
			}
			if err != nil {
				return nil, Errorf("%s: %v", name, err)
			}
		}
		var solves *problems.Problem
		if listed == k.Problem.Model {
			solves = k.Problem
		}
		program, err := k.Builder.Compile(ctx, build.Source{Name: listed.File, Data: data}, includes, solves)
		if failure, ok := errors.AsType[*build.Error](err); ok {
			return nil, Errorf("the %s %s: %v", role, listed.File, failure)
		}
		return program, err
	})
}

// Run runs one of the problem's programs, under Limits.
func (k *Programs) Run(
	ctx context.Context, role string, listed *problems.Program, in runner.Request,
) (*runner.Run, error) {
	program, err := k.Program(ctx, role, listed)
	if err != nil {
		return nil, err
	}
	in.Limits = k.Limits()
	return program.Run(ctx, in)
}

// Failure names a program that did not end well, with all it had to say.
func Failure(role, command string, run *runner.Run) error {
	reason, stderr := run.Reason.Clauses(), stream.Head(run.Stderr())
	if run.Verdict == runner.RuntimeError && run.ExitCode != 0 {
		reason = fmt.Sprintf("it returned %d", run.ExitCode)
	}
	return Errorf("the %s %s failed: %s\n%s", role, command, reason, stderr)
}
