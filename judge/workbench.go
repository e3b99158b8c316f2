package judge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"arbitru/judge/internal/check"
	"arbitru/judge/internal/once"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
	"arbitru/judge/internal/task"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// Workbench runs a problem's own programs: its generators, validator, model and checker.
// They are sandboxed like any submission. It is safe for concurrent use.
type Workbench struct {
	judge   *Local
	problem *problems.Problem
	setter  *setter.Programs
	task    task.Type
	// picked is by the recipe of a fair plan.
	picked once.Memo[string, picked]
	// guessed is by the problem's digest.
	guessed once.Memo[string, guessed]
}

// Workbench returns one for a problem. It compiles nothing until it is needed, and must be closed.
func (j *Local) Workbench(p *problems.Problem) *Workbench {
	k := setter.New(j.builder, p)
	return &Workbench{judge: j, problem: p, setter: k, task: task.Of(k)}
}

// Close frees the compiled programs.
func (w *Workbench) Close() { w.setter.Close() }

// Generate writes a test's input afresh. It takes nothing from the cache but the choices of a fair plan.
func (w *Workbench) Generate(ctx context.Context, test problems.Test, to io.Writer) error {
	test, err := w.chosen(ctx, test)
	if err != nil {
		return err
	}
	switch {
	case test.Redraws:
		return w.drawAccepted(ctx, test, to)
	case test.Draw != nil:
		if err := test.Draw(untilDone{ctx, to}, 0); err != nil {
			return errors.Join(ctx.Err(), undrawn(test, err))
		}
		return nil
	case test.Generator == nil:
		return w.copyFile(test.InputFile, to, w.inputCleaning(test))
	}
	run, err := w.setter.Run(ctx, "generator", test.Generator, runner.Request{Args: test.Args})
	if err != nil {
		return exported(err)
	}
	defer run.Close()
	if run.Verdict != runner.OK {
		command := strings.Join(append([]string{test.Generator.File}, test.Args...), " ")
		return exported(setter.Failure("generator", command, run))
	}
	return plaintext.Copy(to, run.Stdout(), w.inputCleaning(test) == trimSpaces)
}

// cleaning is how much of what an editor added is taken out of a test's file.
type cleaning int

const (
	keepBytes cleaning = iota
	cleanEncoding
	trimSpaces
	keepLastLine
)

func (w *Workbench) inputCleaning(test problems.Test) cleaning {
	if test.Unended {
		return keepLastLine
	}
	// Under a description, spaces at the end of a line cannot mean anything.
	if w.problem.Description != nil {
		return trimSpaces
	}
	return cleanEncoding
}

func (w *Workbench) answerCleaning(test problems.Test) cleaning {
	rules, _ := check.RulesOf(w.problem.Check, test)
	if rules.Kattis != nil && rules.Kattis.SpaceSensitive() {
		return keepBytes
	}
	return cleanEncoding
}

func (w *Workbench) copyFile(name string, to io.Writer, how cleaning) error {
	file, err := w.problem.FS.Open(name)
	if err != nil {
		return problemError(message.TextOf(err))
	}
	defer file.Close()
	switch how {
	case keepBytes:
		_, err = io.Copy(to, file)
	case keepLastLine:
		err = plaintext.CopyUnended(to, file)
	default:
		err = plaintext.Copy(to, file, how == trimSpaces)
	}
	if err != nil {
		return problemError(message.With("setter.in_file", "file", name, "why", err))
	}
	return nil
}

// Validate runs the problem's validator program, if it has one, on the case's input.
// The validator gets the arguments that the case's test names for it.
func (w *Workbench) Validate(ctx context.Context, c Case) error {
	if w.problem.Validator == nil {
		return nil
	}
	input := c.Input
	if c.Test.Unended {
		// A strict validator wants a line feed at the end, but this test was imported without one on purpose.
		input = stream.Ended(input)
	}
	args := c.Test.ValidatorArgs
	request := runner.Request{Stdin: input, Args: slices.Clone(args)}
	if at := slices.Index(args, problems.InputMark); at >= 0 {
		request.Args[at] = "input"
		request.Files = map[string]*io.SectionReader{"input": io.NewSectionReader(input, 0, input.Size())}
	}
	run, err := w.setter.Run(ctx, "validator", w.problem.Validator, request)
	if err != nil {
		return exported(err)
	}
	defer run.Close()
	const kattisValid = 42
	switch {
	case run.Verdict == runner.OK, run.Verdict == runner.RuntimeError && run.ExitCode == kattisValid:
		return nil
	case run.Verdict == runner.RuntimeError:
		said := message.Quote(strings.TrimSpace(stream.Head(run.Stdout()) + stream.Head(run.Stderr())))
		rejection := problemError(message.With("setter.rejected",
			"file", w.problem.Validator.File, "why", cmp.Or(said, run.Reason)))
		rejection.kind = ErrInvalidInput
		return rejection
	default:
		return exported(setter.Failure("validator", w.problem.Validator.File, run))
	}
}

// Answer writes the model's answer to an input. An interactive problem's is empty.
func (w *Workbench) Answer(ctx context.Context, input *io.SectionReader, to io.Writer) error {
	return exported(w.task.Answer(ctx, input, to))
}

// untilDone stops a generator that runs inside the judge when ctx ends.
type untilDone struct {
	ctx context.Context
	to  io.Writer
}

func (u untilDone) Write(data []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.to.Write(data)
}
