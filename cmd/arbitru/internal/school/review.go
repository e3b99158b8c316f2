package school

import (
	"cmp"
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Review shows what Accept would do, and changes nothing.
func (r Records) Review(ctx context.Context, assignment int64, problem string) (*Moves, error) {
	actor := actorOf(ctx)
	actor.previews = true
	err := r.Accept(As(ctx, actor), assignment, problem)
	if moves, previewed := errors.AsType[*Moves](err); previewed {
		return moves, nil
	}
	return nil, err
}

// Accept gives an assignment the latest version of one problem, or of all if that name is empty,
// and lets the latest judgements of the actor's pupils count.
func (r Records) Accept(ctx context.Context, assignment int64, problem string) error {
	return r.Change(ctx, func(c roster.Change) error {
		a := c.Before.Assignment(assignment)
		if a == nil {
			return ErrNotFound
		}
		c.Because(i18n.Text("move.because.accepted"))
		for _, entry := range a.Problems {
			if cmp.Or(problem, entry.Name) != entry.Name {
				continue
			}
			if err := r.accept(ctx, c, a, entry); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r Records) accept(
	ctx context.Context, c roster.Change, a *roster.Assignment, entry store.AssignmentProblem,
) error {
	p, err := r.Bank.Latest(ctx, entry)
	available := !errors.Is(err, bank.ErrUnavailable)
	if err != nil && available {
		return err
	}
	accepted := fix{c, a, entry, p, actorOf(ctx).pupilsIn(a)}
	uncounted, err := c.UncountedJudgements(ctx, a.ID, entry.Name)
	for _, submission := range uncounted {
		if accepted.reaches(submission.PersonID) {
			err = errors.Join(err, c.CountLatestJudgement(ctx, submission.ID))
		}
	}
	if err != nil || !available {
		return err
	}
	return accepted.renew(ctx)
}

// CountRejudged lets judgements count that a command has just made on a problem, in the open assignments that have
// that very version of it.
func (r Records) CountRejudged(ctx context.Context, p bank.Problem) error {
	return r.Change(ctx, func(c roster.Change) error {
		c.Because(i18n.Text("move.because.rejudged", "problem", p.Name))
		c.Intended()
		for _, a := range c.Before.Assignments {
			entry, found := a.Problem(p.Name)
			sameFolder := p.Is(entry) && p.Dir != "" &&
				(bank.IsOnlyOnDisk(entry) || c.Before.Published[entry.BankID].Digest == p.Digest)
			if !found || !p.IsVersionOf(entry) && !sameFolder || !a.Open(c.Now.Time) {
				continue
			}
			uncounted, err := c.UncountedJudgements(ctx, a.ID, p.Name)
			for _, submission := range uncounted {
				if submission.ProblemDigest == p.Digest {
					err = errors.Join(err, c.CountLatestJudgement(ctx, submission.ID))
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
