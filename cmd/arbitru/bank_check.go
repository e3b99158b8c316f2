package main

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/problems"
)

// checkBeforePublishing refuses a problem in which verify finds a fault, and prints the faults.
// With withFaults it only prints them.
func (a *app) checkBeforePublishing(ctx context.Context, p *problems.Problem, withFaults bool) error {
	local, err := a.openJudge()
	if err != nil {
		return err
	}
	found, err := bank.Examine(ctx, author.Tools{Judge: local, Problem: p, Status: a.Progress})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	a.LogFaults(p, found)
	if len(found.Questions) > 0 {
		a.Logf("%s\n", howToAnswer(p, found.Questions))
	}
	const notPublished = "nothing was published; mend it, or give --with-faults"
	faults := found.Faults()
	switch {
	case err == nil && faults == 0:
		return nil
	case err == nil && withFaults:
		a.Logf("warning: %s is published with %s\n", p.Name, counted(faults, "fault"))
		return nil
	case err == nil:
		return badInput("%s has %s, so %s", p.Name, counted(faults, "fault"), notPublished)
	case withFaults:
		a.Logf("warning: %s is published, though its check did not finish: %v\n", p.Name, err)
		return nil
	case errors.Is(err, author.ErrProblemAtFault):
		return badInput("%w\n%s", err, notPublished)
	default:
		return err
	}
}
