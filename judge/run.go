package judge

import (
	"context"
	"io"
	"time"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Limits bound one run.
type Limits struct {
	Time   time.Duration
	Memory units.Bytes
	// Stack is 0 to let the stack take all of Memory.
	Stack units.Bytes
	// Output is 64 MB if 0.
	Output units.Bytes
}

// Run is the result of running a program with no answer to compare with.
type Run struct {
	// Verdict is OK, TimeLimit, MemoryLimit, OutputLimit or RuntimeError.
	Verdict Verdict
	Usage
	// ExitCode is 128 plus the signal's number if a signal ended the program.
	ExitCode int
	// Stdout is as the program printed it, up to the output limit.
	Stdout []byte
	// Stderr is the start of the error stream, with control characters escaped.
	Stderr string
	// Reason says why the program was stopped or failed.
	Reason message.Text
	// Notes holds hints and warnings.
	Notes message.Text
}

// Program is a compiled source. It is safe for concurrent use until it is closed.
type Program struct {
	// CompileLog holds the compiler's warnings.
	CompileLog string

	built *build.Program
}

func programOf(built *build.Program, err error) (*Program, error) {
	if err != nil {
		return nil, exported(err)
	}
	return &Program{built.Log, built}, nil
}

// Close frees the program.
func (p *Program) Close() { p.built.Close() }

// With returns the program with more in its environment, each as "NAME=value". It is closed with p.
func (p *Program) With(variables ...string) *Program {
	same := *p.built
	same.Env = variables
	return &Program{p.CompileLog, &same}
}

// WriteExecutable writes the program as a static executable, if its language makes one.
func (p *Program) WriteExecutable(to io.Writer) error { return p.built.WriteExecutable(to) }

// Run runs the program in a fresh box. stdin may be nil. An error is never the program's fault.
func (p *Program) Run(ctx context.Context, limits Limits, stdin *io.SectionReader) (Run, error) {
	bounds := runner.Limits(limits)
	run, err := p.built.Run(ctx, runner.Request{Limits: bounds, Stdin: stdin})
	if err != nil {
		return Run{}, err
	}
	defer run.Close()
	notes := advice.OnMemory(p.built.Globals, run.Usage.Memory, limits.Memory)
	if run.Stdout().Size() == 0 {
		notes += advice.OnSilence(p.built.Source.Text())
	}
	return Run{
		Verdict: Verdict(run.Verdict), Usage: Usage(run.Usage), ExitCode: run.Status(),
		Stdout: []byte(stream.ReadAt(run.Stdout(), 0, int64(bounds.MaxOutput()))), Stderr: stream.Head(run.Stderr()),
		Reason: run.Reason, Notes: notes,
	}, nil
}
