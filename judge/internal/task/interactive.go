package task

import (
	"context"
	"io"
	"time"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/protocol"
)

// An interactive submission talks with the problem's interactor.
type interactive struct{ Program }

// Answer writes nothing, as an interactive test has no answer file.
func (interactive) Answer(context.Context, *io.SectionReader, io.Writer) error { return nil }

func (t interactive) Try(ctx context.Context, p *build.Program, limits runner.Limits, c check.Case) (Trial, error) {
	return inEitherEncoding(ctx, p, c, func(p *build.Program) (Trial, error) { return t.talk(ctx, p, limits, c) }, nil)
}

func (t interactive) talk(ctx context.Context, p *build.Program, limits runner.Limits, c check.Case) (Trial, error) {
	rules := t.Problem.Check
	interactor, err := t.Programs.Program(ctx, "interactor", rules.Interactor)
	if err != nil {
		return Trial{}, err
	}
	call := protocol.Named(rules.Protocol).Interact(check.Told(t.Problem, c.Test))
	theirs := check.Request(call, c)
	theirs.Limits = t.Limits()
	allowance, err := interactor.Allowance(ctx, theirs.Limits)
	if err != nil {
		return Trial{}, err
	}
	partner := interactor.Command(theirs, allowance)
	converse := func(patience time.Duration) (*runner.Run, error) {
		// The interactor's limit must be longer than the program's, so that the program is stopped first.
		partner.Limits.Wall = theirs.Limits.Wall() + limits.Wall() + patience
		return p.Run(ctx, runner.Request{Limits: limits, Partner: &partner, Patience: patience})
	}
	run, err := converse(0)
	// Waiting for an interactor that is at work, or kept from a CPU, is not the program's fault.
	if err == nil && run.Stopped == trace.OverWall && run.Partner.Stopped == trace.NotStopped &&
		run.Partner.Wall-run.Partner.Asleep > limits.Wall()/10 {
		run.Close()
		run, err = converse(theirs.Limits.Wall())
	}
	if err != nil {
		return Trial{}, err
	}
	defer run.Close()

	reply := interactor.Assess(run.Partner, theirs.Limits, allowance)
	outcome, err := check.Reply(t.Problem, "interactor", rules.Interactor, c.Test, reply)
	if err != nil {
		return Trial{}, err
	}
	// A program often crashes or spins once the interactor has given up on it; what it did wrong came first.
	if rejectedFirst := outcome.Share.IsZero() && run.PartnerUnprompted; run.Verdict != runner.OK && !rejectedFirst {
		trial := Trial{Verdict: run.Verdict, Usage: run.Usage, Reason: run.Reason}
		if run.Stopped == trace.OverWall {
			trial.Advice = message.New("advice.flush")
		}
		return trial, nil
	}
	if rules.Program != nil && outcome.Right() {
		transcript, err := reply.Open(call.Output)
		if err != nil {
			return Trial{}, setter.Error{Text: message.With("setter.nothing_to_check", "file", rules.Interactor.File)}
		}
		defer transcript.Close()
		if outcome, err = check.Output(ctx, t.Programs, c, stream.OfFile(transcript)); err != nil {
			return Trial{}, err
		}
	}
	trial := Checked(outcome)
	trial.Usage = run.Usage
	return trial, nil
}
