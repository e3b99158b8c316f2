// Package task owns the task types: how a built submission meets a test.
// It knows no compiler, no checker protocol by name, and nothing of points.
package task

import (
	"context"
	"io"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/setter"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Type is one way for a submission to meet a test.
type Type interface {
	// Admit takes a source in, or says with a build.Error why the problem cannot.
	Admit(ctx context.Context, source build.Source) (Submission, error)
	// Try runs a submission on a case, and checks it.
	Try(ctx context.Context, program *build.Program, limits runner.Limits, c check.Case) (Trial, error)
	// Answer writes the answer to an input that has none.
	Answer(ctx context.Context, input *io.SectionReader, to io.Writer) error
}

// Of is the one place that tells the types apart. A function or a fragment is a Program once it is built.
func Of(k *setter.Programs) Type {
	switch {
	case k.Problem.Task.Type == problems.OutputTask:
		return outputs{Program{k}}
	case k.Problem.Check.Interactor != nil:
		return interactive{Program{k}}
	default:
		return Program{k}
	}
}

// Submission is a source that a problem takes.
type Submission struct {
	// Release and Build are stored with a judgement. Identity changes with all that the source is built with.
	Release, Build, Identity string
	Make                     func(context.Context) (*build.Program, error)
}

// Trial is the result of one program on one case.
type Trial struct {
	// Verdict is OK if the check decides: Share is then what it gave.
	Verdict        runner.Verdict
	Share          units.Points
	Usage          runner.Usage
	Reason, Advice message.Text
	// Output is only the start.
	Output string
}

// Checked is the trial of a program that was judged on its output.
func Checked(outcome check.Outcome) Trial {
	trial := Trial{Verdict: runner.OK, Share: outcome.Share, Reason: outcome.Reason}
	if outcome.Overflow {
		trial.Advice = message.New("advice.overflow")
	}
	return trial
}

// Right reports whether the whole test was earned.
func (t Trial) Right() bool { return check.Outcome{Share: t.Share}.Right() }
