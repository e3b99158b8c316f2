package judge

import (
	"context"
	"io"

	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/internal/task"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Trial is the result of one program on one input.
type Trial struct {
	Verdict Verdict
	// Share is the part of the test earned, from 0 to 1.
	Share units.Points
	Usage
	// Output is the start of what the program wrote, with control characters escaped.
	Output string
	// Reason says why the trial has its verdict.
	Reason message.Text
	// Advice holds the hints that it would add to a judgement's Notes.
	Advice message.Text
}

// Case is an input with its answer. Test tells a checker the flags, number and points to use.
type Case struct {
	Test          problems.Test
	Input, Answer *io.SectionReader
}

// Content makes an input, an answer or an output of what is in memory.
func Content[T string | []byte](data T) *io.SectionReader { return stream.Of([]byte(data)) }

// Try runs a program on any case, through the problem's files, streams or interactor, and checks it.
func (w *Workbench) Try(ctx context.Context, program *Program, limits Limits, c Case) (Trial, error) {
	return trialOf(w.task.Try(ctx, program.built, runner.Limits(limits), check.Case(c)))
}

// Run runs a program on any input, through the problem's files or streams, and checks nothing: a good verdict is OK.
func (w *Workbench) Run(ctx context.Context, program *Program, limits Limits, input *io.SectionReader) (Trial, error) {
	unchecked, err := task.Program{Programs: w.setter}.Run(ctx, program.built, runner.Limits(limits), input, nil)
	trial, err := trialOf(unchecked, err)
	trial.Verdict = Verdict(unchecked.Verdict)
	return trial, err
}

// Capture is what a program wrote in one run.
type Capture struct {
	// Ended is set if it ended well, within its limits.
	Ended bool
	// Output is the first 64 KB of its output, and Errors the last 64 KB of its error stream. Neither is escaped.
	Output, Errors string
}

// Capture is Run for a caller that reads what the program wrote.
func (w *Workbench) Capture(ctx context.Context, program *Program, limits Limits, input *io.SectionReader) (Capture, error) {
	capture, err := task.Program{Programs: w.setter}.Capture(ctx, program.built, runner.Limits(limits), input)
	return Capture(capture), exported(err)
}

// Check judges an output by the problem's rules or its checker.
func (w *Workbench) Check(ctx context.Context, c Case, output *io.SectionReader) (Trial, error) {
	outcome, err := check.Output(ctx, w.setter, check.Case(c), output)
	return trialOf(task.Checked(outcome), err)
}

func trialOf(t task.Trial, err error) (Trial, error) {
	if err != nil {
		return Trial{}, exported(err)
	}
	return Trial{
		Verdict: verdictOf(t), Share: t.Share, Usage: Usage(t.Usage),
		Output: t.Output, Reason: t.Reason, Advice: t.Advice,
	}, nil
}

func verdictOf(t task.Trial) Verdict {
	switch {
	case t.Verdict != runner.OK:
		return Verdict(t.Verdict)
	case t.Right():
		return Accepted
	case t.Share.IsZero():
		return WrongAnswer
	default:
		return Partial
	}
}
