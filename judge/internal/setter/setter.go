// Package setter compiles and runs a problem's own programs, and owns the error that blames the problem.
// It knows nothing of submissions, or of what those programs are for.
package setter

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"time"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/once"
	"arbitru/judge/internal/runner"
	"arbitru/judge/message"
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

// Limits are those of the problem's own programs. They are wide enough for a slow, plain model.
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
			return nil, Error{message.With("setter.unreadable", "role", Role(role), "why", err)}
		}
		includes := map[string]string{}
		for _, name := range listed.Headers {
			header, err := fs.ReadFile(k.Problem.FS, name)
			if err == nil {
				includes[path.Base(name)], err = plaintext.Decode(header)
			}
			if err != nil {
				return nil, Error{message.With("setter.in_file", "file", name, "why", err)}
			}
		}
		var solves *problems.Problem
		if listed == k.Problem.Model {
			solves = k.Problem
		}
		program, err := k.Builder.Compile(ctx, build.Source{Name: listed.File, Data: data}, includes, solves)
		if failure, ok := errors.AsType[*build.Error](err); ok {
			why := message.With("setter.in_program", "role", Role(role), "file", listed.File, "why", failure.Notes)
			return nil, Error{build.WithLog(why, failure.Log)}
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
