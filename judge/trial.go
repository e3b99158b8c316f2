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
	"arbitru/judge/message"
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
	// Reason is Message as codes.
	Reason message.Text

	hint string
}

// Case is an input with its answer. Test tells a checker the flags, number and points to use.
type Case struct {
	Test          problems.Test
	Input, Answer *io.SectionReader
}

// Try runs a program on any case, through the problem's files, streams or interactor, and checks it.
func (w *Workbench) Try(ctx context.Context, program *Program, limits Limits, c Case) (Trial, error) {
	first, err := w.tryOnce(ctx, program, limits, c)
	if err != nil || first.Verdict == Accepted || program.toolchain.ByteStrings && !hasLettersInLiterals(program.text) {
		return first, err
	}
	second, ran, err := w.tryInCodePage(ctx, program, limits, c)
	// On a tie the second says more, unless the first was out of time, which is yet to be confirmed.
	if order := second.Share.Cmp(first.Share); err != nil || ran && (order > 0 || order == 0 && first.Verdict != TimeLimit) {
		return second, err
	}
	return first, nil
}

func (w *Workbench) tryOnce(ctx context.Context, program *Program, limits Limits, c Case) (Trial, error) {
	if w.problem.Check.Interactor != nil {
		return w.interact(ctx, program, limits, c)
	}
	return w.attempt(ctx, program, limits, c.Input, func(o output) (Trial, error) { return w.checkOutput(ctx, c, o) })
}

func (w *Workbench) checkOutput(ctx context.Context, c Case, o output) (Trial, error) {
	// Even where the answer is empty, a missing file is no way to give it.
	if !o.exists {
		return Trial{Verdict: WrongAnswer}, nil
	}
	return w.Check(ctx, c, o.content)
}

// Run runs a program on any input, through the problem's files or streams, and checks nothing: a good verdict is OK.
func (w *Workbench) Run(ctx context.Context, program *Program, limits Limits, input *io.SectionReader) (Trial, error) {
	return w.attempt(ctx, program, limits, input, func(output) (Trial, error) { return Trial{Verdict: OK}, nil })
}

func (w *Workbench) attempt(ctx context.Context, program *Program, limits Limits, input *io.SectionReader, check func(output) (Trial, error)) (Trial, error) {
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
	checked, err := check(output)
	if err != nil {
		return Trial{}, err
	}
	trial.Verdict, trial.Share, trial.hint = checked.Verdict, checked.Share, checked.hint
	if checked.Verdict != Accepted && output.content.Size() == 0 {
		trial.hint = misplacedOutput(w.problem.IO.Output, output)
		checked.Message = trial.hint
	}
	trial.Message = joinClauses(checked.Message, trial.Message)
	return trial, nil
}

// Check judges an output by the problem's rules or its checker.
func (w *Workbench) Check(ctx context.Context, c Case, output *io.SectionReader) (Trial, error) {
	if w.problem.Check.Program != nil {
		outcome, err := w.runChecker(ctx, c, output)
		return trialOf(outcome), err
	}
	rules, err := w.rules(c.Test)
	if err != nil {
		return Trial{}, err
	}
	outcome, err := check.Compare(rewound(output), rewound(c.Answer), rules)
	if err != nil {
		return Trial{}, fmt.Errorf("compare the output with the answer: %w", err)
	}
	return trialOf(outcome), nil
}

// rules are for a problem that has no checker or interactor.
func (w *Workbench) rules(test problems.Test) (rules check.Rules, err error) {
	stated := w.problem.Check
	if stated.Protocol == "kattis" && stated.Program == nil && stated.Interactor == nil {
		rules.Kattis, err = check.ParseKattis(test.Flags)
	}
	rules.Lines, rules.Tolerance = stated.Lines, stated.Tolerance
	return rules, err
}

func trialOf(outcome check.Outcome) Trial {
	trial := Trial{Verdict: Partial, Share: outcome.Share, Message: plaintext.Printable(outcome.Message)}
	if outcome.Overflow {
		trial.hint = overflowHint
	}
	if outcome.Share.IsZero() {
		trial.Verdict = WrongAnswer
	} else if outcome.Share.Equal(whole) {
		trial.Verdict = Accepted
	}
	return trial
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
			o.content, o.exists, o.file = fileContent(file), true, file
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
