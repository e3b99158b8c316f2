package runner

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Program is ready to run. It is safe for concurrent use until it is closed.
type Program struct {
	Runner    *Runner
	Toolchain *language.Toolchain
	// A program is one executable, or else files for the language's run command.
	Executable *sandbox.Executable
	Files      map[string]*io.SectionReader
	Values     language.Values
	// Env is added to the language's environment.
	Env []string
	// Slots is how many of the runner's slots one run takes.
	Slots int
	// Allowance gives the memory that the language's runtime takes, which is not charged.
	Allowance func(context.Context, Limits) (units.Bytes, error)
	// Observe, if set, is shown each run before it is returned.
	Observe func(*Run)
	// Redact, if set, removes from a failed program's error stream what must not be shown.
	Redact func(complaint string) string
}

// Close frees the program.
func (p *Program) Close() {
	if p.Executable != nil {
		p.Executable.Close()
	}
}

// Request is what one run of a program gets.
type Request struct {
	Limits Limits
	Args   []string
	Stdin  *io.SectionReader
	Files  map[string]*io.SectionReader
	// Partner is an interactor, and Patience the extra time that the program may wait for it.
	Partner  *sandbox.Command
	Patience time.Duration
}

// Run is a finished run, judged on all but its output. It must be closed.
type Run struct {
	*sandbox.Result
	Program *Program
	Verdict Verdict
	Reason  message.Text
	Usage   Usage
}

// Usage is judge.Usage.
type Usage struct {
	CPU, Wall time.Duration
	Memory    units.Bytes
}

// Status is the exit status as a shell gives it.
func (r *Run) Status() int {
	if r.Signal != 0 {
		return 128 + int(r.Signal)
	}
	return r.ExitCode
}

// Run runs the program. A run that just missed the time limit is tried twice more, since noise only ever adds time.
func (p *Program) Run(ctx context.Context, in Request) (*Run, error) {
	if in.Limits.Time <= 0 || in.Limits.Memory <= 0 {
		return nil, errors.New("a run needs a time limit and a memory limit")
	}
	allowance, err := p.Allowance(ctx, in.Limits)
	if err != nil {
		return nil, err
	}
	const chances = 3
	var best *Run
	for range chances {
		result, err := p.Runner.sandboxedIn(ctx, p.Slots, p.Command(in, allowance))
		if err != nil {
			if best != nil {
				best.Close()
			}
			return nil, err
		}
		latest := p.Assess(result, in.Limits, allowance)
		if best != nil && best.CPU < latest.CPU {
			best, latest = latest, best
		}
		if best != nil {
			best.Close()
		}
		best = latest
		if best.Verdict != TimeLimit || best.Stopped != trace.NotStopped || best.CPU > in.Limits.Deadline() {
			break
		}
	}
	if p.Observe != nil {
		p.Observe(best)
	}
	return best, nil
}

// Command is the sandboxed form of a run.
func (p *Program) Command(in Request, allowance units.Bytes) sandbox.Command {
	t := p.Toolchain
	values := limitValues(in.Limits)
	maps.Copy(values, p.Values)
	command := sandbox.Command{
		Args: []string{"program"}, Executable: p.Executable, Env: slices.Concat(t.Environment(t.Env, values), p.Env),
		Stdin: in.Stdin, Partner: in.Partner, Files: maps.Clone(p.Files),
		Limits: trace.Limits{
			CPU: in.Limits.Deadline(), Wall: in.Limits.Wall() + in.Patience,
			Memory: in.Limits.Memory + allowance, Stack: in.Limits.Stack, Output: in.Limits.MaxOutput(),
		},
	}
	if !t.Native() {
		command.Args, command.Paths = t.Expand(t.Run, values), t.Visible
	}
	command.Args = append(command.Args, in.Args...)
	maps.Copy(command.Files, in.Files)
	return command
}
