package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"arbitru/judge/internal/check"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Trial is the result of one program on one input.
type Trial struct {
	Verdict Verdict
	// Share is the part of the test earned, from 0 to 1.
	Share units.Points
	Usage
	// Message and Output hold no control characters. Output is only the start.
	Message, Output string

	hint string
}

// Try runs a program on any input, as the problem's files or streams, and checks it against answer.
func (w *Workbench) Try(ctx context.Context, program *Program, limits Limits, input, answer *io.SectionReader) (Trial, error) {
	e, err := program.execute(ctx, w.invocation(limits, input))
	if err != nil {
		return Trial{}, err
	}
	defer e.Close()
	output, err := w.output(e)
	if err != nil {
		return Trial{}, err
	}
	defer output.close()
	trial := Trial{Verdict: e.verdict, Usage: e.usage, Message: e.message, Output: head(output.content)}
	if e.verdict != OK {
		return trial, nil
	}
	checked, err := w.Check(output.content, answer)
	if err != nil {
		return Trial{}, err
	}
	trial.Verdict, trial.Share, trial.hint = checked.Verdict, checked.Share, checked.hint
	// Even where the answer is empty, a missing file is no way to give it.
	if !output.exists || checked.Verdict != Accepted && output.content.Size() == 0 {
		trial.Verdict, trial.Share = WrongAnswer, units.Points{}
		trial.hint = misplacedOutput(w.problem.IO.Output, output)
		checked.Message = trial.hint
	}
	trial.Message = joinClauses(checked.Message, trial.Message)
	return trial, nil
}

// Check compares an output with an answer by the problem's rules.
func (w *Workbench) Check(output, answer *io.SectionReader) (Trial, error) {
	rules := check.Rules{Lines: w.problem.Check.Lines, Tolerance: w.problem.Check.Tolerance}
	outcome, err := check.Compare(rewound(output), rewound(answer), rules)
	if err != nil {
		return Trial{}, fmt.Errorf("compare the output with the answer: %w", err)
	}
	trial := Trial{Verdict: Partial, Share: outcome.Share, Message: plaintext.Printable(outcome.Message)}
	if outcome.Overflow {
		trial.hint = overflowHint
	}
	if outcome.Share.IsZero() {
		trial.Verdict = WrongAnswer
	} else if outcome.Share.Equal(units.Ratio(1, 1)) {
		trial.Verdict = Accepted
	}
	return trial, nil
}

func (w *Workbench) tryTest(ctx context.Context, program *Program, limits Limits, test problems.Test) (Trial, error) {
	files, err := w.Files(ctx, test)
	if err != nil {
		return Trial{}, err
	}
	defer files.Close()
	trial, err := w.Try(ctx, program, limits, files.Input(), files.Answer())
	trial.Output = ""
	return trial, err
}

func (w *Workbench) invocation(limits Limits, input *io.SectionReader) invocation {
	if name := w.problem.IO.Input; name != "" {
		return invocation{limits: limits, files: map[string]*io.SectionReader{name: input}}
	}
	return invocation{limits: limits, stdin: input}
}

// An output is what a program wrote where the problem wants it.
type output struct {
	content *io.SectionReader
	exists  bool
	file    *os.File
	// If content is empty, these tell where the program wrote instead.
	printed bool
	created []string
}

func (o output) close() { o.file.Close() }

func (w *Workbench) output(e *execution) (output, error) {
	names := w.problem.IO
	o := output{content: e.Stdout(), exists: true}
	if names.Output != "" {
		o = output{content: section(nil), printed: e.Stdout().Size() > 0}
		file, err := e.Open(names.Output)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return output{}, err
		}
		if err == nil {
			size, _ := file.Seek(0, io.SeekEnd) // cannot fail on a regular file
			o.content, o.exists, o.file = io.NewSectionReader(file, 0, size), true, file
		}
	}
	if o.content.Size() == 0 {
		// These only improve a message.
		all, _ := e.Files()
		o.created = slices.DeleteFunc(all, func(name string) bool {
			return name == names.Input || name == names.Output || e.program.files[name] != nil
		})
	}
	return o, nil
}
