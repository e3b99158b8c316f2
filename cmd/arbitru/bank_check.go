package main

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/judge/message"
	"arbitru/problems"
)

// checkBeforePublishing refuses a problem in which verify finds a fault, and prints the faults.
// With withFaults it only prints them. The findings are for the problem's page in the bank.
func (a *app) checkBeforePublishing(ctx context.Context, p *problems.Problem, withFaults bool) (bank.Findings, error) {
	local, err := a.openJudge()
	if err != nil {
		return bank.Findings{}, err
	}
	found, err := bank.Examine(ctx, author.Tools{Judge: local, Problem: p, Status: a.Progress})
	if ctx.Err() != nil {
		return bank.Findings{}, ctx.Err()
	}
	a.LogFaults(p, found)
	if len(found.Questions) > 0 {
		a.Logf("%s\n", howToAnswer(p, found.Questions))
	}
	const notPublished = "nothing was published; mend it, or give --with-faults"
	faults := found.Faults()
	switch {
	case err == nil && faults == 0:
		return bank.Summarise(p, found), nil
	case err == nil && withFaults:
		a.Logf("warning: %s is published with %s\n", p.Name, counted(faults, "fault"))
		return bank.Summarise(p, found), nil
	case err == nil:
		return bank.Findings{}, badInput("%s has %s, so %s", p.Name, counted(faults, "fault"), notPublished)
	case withFaults:
		a.Logf("warning: %s is published, though its check did not finish: %v\n", p.Name, err)
		return bank.Findings{Done: true, Failure: message.TextOf(err)}, nil
	case errors.Is(err, author.ErrProblemAtFault):
		return bank.Findings{}, badInput("%w\n%s", err, notPublished)
	default:
		return bank.Findings{}, err
	}
}
