package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
	"arbitru/reference"
)

// Workbench runs a problem's own programs: its generators, validator, model and checker.
// They are sandboxed like any submission. It is safe for concurrent use.
type Workbench struct {
	judge    *Local
	problem  *problems.Problem
	programs memo[string, *Program]
}

// ProblemError is a fault of a problem's own: a program of its that fails, or an invalid test.
type ProblemError struct {
	message string
	kind    error
}

// ErrInvalidInput marks the ProblemError of a validator that works and says no.
var ErrInvalidInput = errors.New("the input is not valid")

func (e *ProblemError) Error() string { return e.message }
func (e *ProblemError) Unwrap() error { return e.kind }

func problemError(format string, args ...any) *ProblemError {
	return &ProblemError{message: plaintext.Printable(strings.TrimSpace(fmt.Sprintf(format, args...)))}
}

// Workbench compiles nothing until it is needed. It must be closed.
func (j *Local) Workbench(p *problems.Problem) *Workbench { return &Workbench{judge: j, problem: p} }

// Close frees the compiled programs.
func (w *Workbench) Close() {
	for _, program := range w.programs.values.Range {
		program.(*Program).Close()
	}
}

// helperLimits are wide enough for a slow, plain model.
func (w *Workbench) helperLimits() Limits {
	stated := w.problem.Limits
	return Limits{Time: max(10*time.Second, 10*stated.Time), Memory: max(units.GiB, stated.Memory), Output: max(units.GiB, stated.Output)}
}

func (w *Workbench) program(ctx context.Context, role string, listed *problems.Program) (*Program, error) {
	return w.programs.get(ctx, listed.File, func() (*Program, error) {
		data, err := fs.ReadFile(w.problem.FS, listed.File)
		if err != nil {
			return nil, problemError("the %s: %v", role, err)
		}
		includes := map[string]string{}
		for _, name := range listed.Headers {
			header, err := fs.ReadFile(w.problem.FS, name)
			if err == nil {
				includes[path.Base(name)], err = plaintext.Decode(header)
			}
			if err != nil {
				return nil, problemError("%s: %v", name, err)
			}
		}
		var solves *problems.Problem
		if listed == w.problem.Model {
			solves = w.problem
		}
		program, err := w.judge.compile(ctx, Source{Name: listed.File, Data: data}, includes, solves)
		if failure, ok := errors.AsType[*CompileError](err); ok {
			return nil, problemError("the %s %s: %v", role, listed.File, failure)
		}
		return program, err
	})
}

func (w *Workbench) run(ctx context.Context, role string, listed *problems.Program, in invocation) (*execution, error) {
	program, err := w.program(ctx, role, listed)
	if err != nil {
		return nil, err
	}
	return program.execute(ctx, in)
}

// failure names a program that did not end well, with all it had to say.
func failure(role, command string, e *execution) error {
	message, stderr := e.message, head(e.Stderr())
	if e.verdict == RuntimeError && e.ExitCode != 0 {
		message = fmt.Sprintf("it returned %d", e.ExitCode)
	}
	return problemError("the %s %s failed: %s\n%s", role, command, message, stderr)
}

// Generate writes a test's input afresh, without the cache.
func (w *Workbench) Generate(ctx context.Context, test problems.Test, to io.Writer) error {
	switch {
	case test.Generate != nil:
		if err := test.Generate(untilDone{ctx, to}); err != nil {
			return errors.Join(ctx.Err(), problemError("problem.toml:%d: %v", test.Line, err))
		}
		return nil
	case test.Generator == nil:
		return w.copyFile(test.InputFile, to, w.inputCleaning())
	}
	e, err := w.run(ctx, "generator", test.Generator, invocation{limits: w.helperLimits(), args: test.Args})
	if err != nil {
		return err
	}
	defer e.Close()
	if e.verdict != OK {
		return failure("generator", strings.Join(append([]string{test.Generator.File}, test.Args...), " "), e)
	}
	return plaintext.Copy(to, e.Stdout(), w.inputCleaning() == trimSpaces)
}

// cleaning is how much of what an editor added is taken out of a test's file.
type cleaning int

const (
	keepBytes cleaning = iota
	cleanEncoding
	trimSpaces
)

func (w *Workbench) inputCleaning() cleaning {
	// Under a description, spaces at the end of a line cannot mean anything.
	if w.problem.Description != nil {
		return trimSpaces
	}
	return cleanEncoding
}

func (w *Workbench) answerCleaning(test problems.Test) cleaning {
	if rules, _ := w.rules(test); rules.Kattis != nil && rules.Kattis.SpaceSensitive() {
		return keepBytes
	}
	return cleanEncoding
}

func (w *Workbench) copyFile(name string, to io.Writer, how cleaning) error {
	file, err := w.problem.FS.Open(name)
	if err != nil {
		return problemError("%v", err)
	}
	defer file.Close()
	if how == keepBytes {
		_, err = io.Copy(to, file)
	} else {
		err = plaintext.Copy(to, file, how == trimSpaces)
	}
	if err != nil {
		return problemError("%s: %v", name, err)
	}
	return nil
}

// Validate runs the problem's validator program, if it has one.
func (w *Workbench) Validate(ctx context.Context, input *io.SectionReader) error {
	if w.problem.Validator == nil {
		return nil
	}
	e, err := w.run(ctx, "validator", w.problem.Validator, invocation{limits: w.helperLimits(), stdin: input})
	if err != nil {
		return err
	}
	defer e.Close()
	const kattisValid = 42
	switch {
	case e.verdict == OK, e.verdict == RuntimeError && e.ExitCode == kattisValid:
		return nil
	case e.verdict == RuntimeError:
		said := strings.TrimSpace(head(e.Stdout()) + head(e.Stderr()))
		if said == "" {
			said = e.message
		}
		rejection := problemError("the validator %s rejects the input: %s", w.problem.Validator.File, said)
		rejection.kind = ErrInvalidInput
		return rejection
	default:
		return failure("validator", w.problem.Validator.File, e)
	}
}

// Answer writes the model's answer to an input. An interactive problem's is empty.
func (w *Workbench) Answer(ctx context.Context, input *io.SectionReader, to io.Writer) error {
	model := w.problem.Model
	if w.problem.Check.Interactor != nil {
		return nil
	}
	if model == nil {
		return problemError("the problem has no model; add model = \"solutions/FILE\" to problem.toml")
	}
	if solve, builtIn := reference.Lookup(model.Builtin); builtIn {
		if err := solve(rewound(input), to); err != nil {
			return problemError("the model builtin:%s failed: %v", model.Builtin, err)
		}
		return nil
	}
	e, err := w.runModel(ctx, input)
	if err != nil {
		return err
	}
	defer e.Close()
	if e.verdict != OK {
		return failure("model", model.File, e)
	}
	output, err := w.output(e)
	if err != nil {
		return err
	}
	defer output.close()
	if !output.exists || output.content.Size() == 0 && (output.printed || len(output.created) > 0) {
		return problemError("the model %s: %s", model.File, misplacedOutput(w.problem.IO.Output, output))
	}
	return copyFrom(output.content)(to)
}

// runModel gives a model whose strings are bytes the letters of the input's own encoding.
func (w *Workbench) runModel(ctx context.Context, input *io.SectionReader) (*execution, error) {
	program, err := w.program(ctx, "model", w.problem.Model)
	if err != nil {
		return nil, err
	}
	if hasLettersInLiterals(program.text) && plaintext.KindOf(rewound(input)) == plaintext.CodePage {
		recoded, err := program.inCodePage(ctx)
		if err != nil {
			return nil, err
		}
		if recoded != nil {
			defer recoded.Close()
			program = recoded
		}
	}
	return program.execute(ctx, w.invocation(w.helperLimits(), input))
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
