package judge

import (
	"context"

	"arbitru/judge/internal/check"
	"arbitru/judge/internal/sandbox/trace"
)

// interact runs a program in conversation with the problem's interactor.
func (w *Workbench) interact(ctx context.Context, program *Program, limits Limits, c Case) (Trial, error) {
	rules := w.problem.Check
	interactor, err := w.program(ctx, "interactor", rules.Interactor)
	if err != nil {
		return Trial{}, err
	}
	theirs := callKattis(w, c, nil)
	if rules.Protocol == "testlib" {
		theirs.args = []string{inputFile, outputFile, answerFile}
	}
	theirs.limits = w.helperLimits()
	allowance, err := w.judge.allowance(ctx, interactor.toolchain, theirs.limits)
	if err != nil {
		return Trial{}, err
	}
	partner := interactor.command(theirs, allowance)
	ours := invocation{limits: limits, partner: &partner}
	converse := func() (*execution, error) {
		// The interactor must outwait the program.
		partner.Limits.Wall = theirs.limits.wall() + ours.limits.wall() + ours.patience
		return program.execute(ctx, ours)
	}
	e, err := converse()
	// Waiting for an interactor that is at work, or kept from a CPU, is not the program's fault.
	if err == nil && e.Stopped == trace.OverWall && e.Partner.Stopped == trace.NotStopped && e.Partner.Wall-e.Partner.Asleep > limits.wall()/10 {
		e.Close()
		ours.patience = theirs.limits.wall()
		e, err = converse()
	}
	if err != nil {
		return Trial{}, err
	}
	defer e.Close()

	outcome, err := w.readReply("interactor", rules.Interactor, c, interactor.assess(e.Partner, theirs.limits, allowance))
	if err != nil {
		return Trial{}, err
	}
	// A program often crashes or spins once the interactor has given up on it; what it did wrong came first.
	if rejectedFirst := outcome.Share.IsZero() && e.PartnerUnprompted; e.verdict != OK && !rejectedFirst {
		trial := Trial{Verdict: e.verdict, Usage: e.usage, Message: e.message}
		if e.Stopped == trace.OverWall {
			trial.hint = "the program and the judge waited for each other; flush the output after each line, as cout << endl does"
		}
		return trial, nil
	}
	if rules.Program != nil && outcome.Share.Equal(whole) {
		if outcome, err = w.checkTranscript(ctx, c, e); err != nil {
			return Trial{}, err
		}
	}
	trial := trialOf(outcome)
	trial.Usage = e.usage
	return trial, nil
}

// checkTranscript has the checker judge the file that a testlib interactor wrote.
func (w *Workbench) checkTranscript(ctx context.Context, c Case, e *execution) (check.Outcome, error) {
	file, err := e.Partner.Open(outputFile)
	if err != nil {
		return check.Outcome{}, problemError("the interactor %s wrote no file for the checker", w.problem.Check.Interactor.File)
	}
	defer file.Close()
	return w.runChecker(ctx, c, fileContent(file))
}
