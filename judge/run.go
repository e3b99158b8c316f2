package judge

import (
	"cmp"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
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

func (l Limits) output() units.Bytes { return cmp.Or(l.Output, 64*units.MiB) }

// deadline is where a program is killed. It lies past the limit so that a near miss can be told from a hopeless one.
func (l Limits) deadline() time.Duration { return l.Time + l.Time/10 }

func (l Limits) wall() time.Duration { return 2*l.Time + time.Second }

// Run is the result of running a program with no answer to compare with.
type Run struct {
	// Verdict is OK, TimeLimit, MemoryLimit, OutputLimit or RuntimeError.
	Verdict Verdict
	Usage
	// ExitCode is 128 plus the signal's number if a signal ended the program.
	ExitCode int
	// Stdout is as the program printed it, up to the output limit.
	Stdout []byte
	// Stderr and Message hold no control characters; Stderr is only the start.
	Stderr, Message string
}

// Run runs the program in a fresh box. stdin may be nil. An error is never the program's fault.
func (p *Program) Run(ctx context.Context, limits Limits, stdin *io.SectionReader) (Run, error) {
	e, err := p.execute(ctx, invocation{limits: limits, stdin: stdin})
	if err != nil {
		return Run{}, err
	}
	defer e.Close()
	run := Run{
		Verdict: e.verdict, Usage: e.usage, ExitCode: e.status(),
		Stdout: []byte(readAt(e.Stdout(), 0, int64(limits.output()))), Stderr: head(e.Stderr()),
		Message: lines(append([]string{e.message}, p.memoryWarnings(e.usage.Memory, limits.Memory)...)),
	}
	if len(run.Stdout) == 0 {
		if opened := openedFiles(p.text); len(opened) > 0 {
			run.Message = lines([]string{run.Message, "the program opens " + opened[0] + ", but here it gets only standard input and output"})
		}
	}
	return run, nil
}

// An invocation is what one run of a program gets.
type invocation struct {
	limits Limits
	args   []string
	stdin  *io.SectionReader
	files  map[string]*io.SectionReader
	// partner is an interactor, and patience the extra time that the program may wait for it.
	partner  *sandbox.Command
	patience time.Duration
}

// An execution is a finished run, judged on all but its output. It must be closed.
type execution struct {
	*sandbox.Result
	program *Program
	verdict Verdict
	message string
	usage   Usage
}

// status is the exit status as a shell gives it.
func (e *execution) status() int {
	if e.Signal != 0 {
		return 128 + int(e.Signal)
	}
	return e.ExitCode
}

// execute gives a run that just missed the time limit two more chances, as noise only ever adds time.
func (p *Program) execute(ctx context.Context, in invocation) (*execution, error) {
	if in.limits.Time <= 0 || in.limits.Memory <= 0 {
		return nil, errors.New("a run needs a time limit and a memory limit")
	}
	allowance, err := p.judge.allowance(ctx, p.toolchain, in.limits)
	if err != nil {
		return nil, err
	}
	const attempts = 3
	var best *execution
	for range attempts {
		result, err := p.judge.sandboxedIn(ctx, p.slots, p.command(in, allowance))
		if err != nil {
			if best != nil {
				best.Close()
			}
			return nil, err
		}
		latest := p.assess(result, in.limits, allowance)
		if best != nil && best.CPU < latest.CPU {
			best, latest = latest, best
		}
		if best != nil {
			best.Close()
		}
		if best = latest; best.verdict != TimeLimit || best.Stopped != trace.NotStopped || best.CPU > in.limits.deadline() {
			break
		}
	}
	return best, nil
}

func (p *Program) command(in invocation, allowance units.Bytes) sandbox.Command {
	t := p.toolchain
	values := limitValues(in.limits)
	maps.Copy(values, p.values)
	command := sandbox.Command{
		Args: []string{"program"}, Executable: p.executable, Env: t.Environment(t.Env, values),
		Stdin: in.stdin, Partner: in.partner, Files: maps.Clone(p.files),
		Limits: trace.Limits{
			CPU: in.limits.deadline(), Wall: in.limits.wall() + in.patience,
			Memory: in.limits.Memory + allowance, Stack: in.limits.Stack, Output: in.limits.output(),
		},
	}
	if !t.Native() {
		command.Args, command.Paths = t.Expand(t.Run, values), t.Visible
	}
	command.Args = append(command.Args, in.args...)
	maps.Copy(command.Files, in.files)
	return command
}

func (p *Program) loadExecutable(content *io.SectionReader) (err error) {
	file, err := elf.NewFile(content)
	if err != nil || file.Type != elf.ET_EXEC && file.Type != elf.ET_DYN {
		// Go, for one, makes a library of a package that is not main.
		return &CompileError{Message: "the compiler made a library, not a program; check that the source has a main function", Log: p.CompileLog}
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			return fmt.Errorf("%s makes programs that need shared libraries; add -static to its flags", p.toolchain.Name)
		}
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_W != 0 {
			p.staticData += units.Bytes(segment.Memsz)
		}
	}
	p.executable, err = sandbox.Load(content)
	return err
}
