package task

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
)

// Program is the usual type: a whole program reads the input and writes the output, through files or streams.
type Program struct{ *setter.Programs }

// Admit reads the source and finds its toolchain. It compiles nothing yet.
// A source that breaks the problem's rules gives an error, but still tells what it would be built with.
func (t Program) Admit(ctx context.Context, source build.Source) (Submission, error) {
	breach := t.Builder.CheckRules(source, t.Problem)
	toolchain, files, err := t.Builder.Assemble(ctx, source, t.Problem, t.Problem.Limits.Source)
	if err != nil {
		return Submission{}, cmp.Or(breach, err)
	}
	return Submission{
		Release: toolchain.Release, Build: toolchain.Digest(),
		Identity: toolchain.Identity + t.Problem.Task.Digest + t.Problem.Task.Rules.Digest(),
		Make:     func(ctx context.Context) (*build.Program, error) { return t.Builder.Build(ctx, toolchain, files) },
	}, breach
}

// Try runs the program on a case, and checks its output.
func (t Program) Try(ctx context.Context, program *build.Program, limits runner.Limits, c check.Case) (Trial, error) {
	checked := func(output *io.SectionReader) (check.Outcome, error) { return check.Output(ctx, t.Programs, c, output) }
	try := func(p *build.Program) (Trial, error) { return t.Run(ctx, p, limits, c.Input, checked) }
	return inEitherEncoding(ctx, program, c, try, func(r recoding) (Trial, error) {
		return t.Run(ctx, program, limits, r.input(c.Input), func(output *io.SectionReader) (check.Outcome, error) {
			return checked(r.output(output))
		})
	})
}

// Run runs a program on an input. With a nil checked, the output is not judged.
func (t Program) Run(
	ctx context.Context, program *build.Program, limits runner.Limits, input *io.SectionReader,
	checked func(output *io.SectionReader) (check.Outcome, error),
) (Trial, error) {
	run, err := program.Run(ctx, t.request(limits, input))
	if err != nil {
		return Trial{}, err
	}
	defer run.Close()
	output, err := t.output(run)
	if err != nil {
		return Trial{}, err
	}
	defer output.file.Close()
	trial := Trial{Verdict: run.Verdict}
	// A missing output file is wrong even if the answer is empty.
	if run.Verdict == runner.OK && output.Exists && checked != nil {
		outcome, err := checked(output.content)
		if err != nil {
			return Trial{}, err
		}
		trial = Checked(outcome)
	}
	if run.Verdict == runner.OK && !trial.Right() && output.content.Size() == 0 {
		trial.Advice = advice.OnNoOutput(t.Problem.IO.Output, output.Traces)
		// A judgement may say that it happened, but not on which tests.
		trial.Reason = trial.Advice.Secret()
	}
	trial.Usage, trial.Output = run.Usage, stream.Head(output.content)
	trial.Reason += run.Reason
	t.slipOf(run).explain(&trial, checked != nil)
	return trial, nil
}

func (t Program) request(limits runner.Limits, input *io.SectionReader) runner.Request {
	if name := t.Problem.IO.Input; name != "" {
		return runner.Request{Limits: limits, Files: map[string]*io.SectionReader{name: input}}
	}
	return runner.Request{Limits: limits, Stdin: input}
}

// An output is what a program wrote where the problem wants it.
type output struct {
	content *io.SectionReader
	file    *os.File
	advice.Traces
}

func (t Program) output(run *runner.Run) (output, error) {
	names := t.Problem.IO
	o := output{content: run.Stdout(), Traces: advice.Traces{Exists: true}}
	if names.Output != "" {
		o = output{content: stream.Of(nil), Traces: advice.Traces{Printed: run.Stdout().Size() > 0}}
		file, err := run.Open(names.Output)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return output{}, err
		}
		if err == nil {
			o.content, o.Exists, o.file = stream.OfFile(file), true, file
		}
	}
	if o.content.Size() == 0 {
		// These only improve a message.
		all, _ := run.Files()
		o.Created = slices.DeleteFunc(all, func(name string) bool {
			return name == names.Input || name == names.Output || run.Program.Files[name] != nil
		})
	}
	return o, nil
}
