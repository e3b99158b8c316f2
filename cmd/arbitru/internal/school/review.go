package school

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/register"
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
	return r.Change(ctx, func(c register.Change) error {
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
	ctx context.Context, c register.Change, a *register.Assignment, entry store.AssignmentProblem,
) error {
	mayMove := actorOf(ctx).MayMove
	own := func(person int64) bool {
		p := c.Before.Person(person)
		return mayMove == nil || p.Teacher || mayMove(marks.Mark{Person: p, Assignment: a})
	}
	uncounted, err := c.UncountedJudgements(ctx, a.ID, entry.Name)
	for _, submission := range uncounted {
		if own(submission.PersonID) {
			err = errors.Join(err, c.CountLatestJudgement(ctx, submission.ID))
		}
	}
	entrants, errEntrants := c.Entrants(ctx, a.ID)
	if err := errors.Join(err, errEntrants); err != nil {
		return err
	}
	p, err := r.Bank.Latest(ctx, entry)
	if errors.Is(err, bank.ErrUnavailable) {
		return nil
	} else if err != nil {
		return err
	}
	renewed := p.Renew(entry)
	// New points would move a colleague's pupils too, so the problem then keeps its weight.
	if slices.ContainsFunc(entrants, func(person int64) bool { return !own(person) }) {
		renewed.MaxPoints = entry.MaxPoints
	}
	return c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(renewed))
}

// CountRejudged lets judgements count that a command has just made on a problem, in the open assignments that have
// that very version of it.
func (r Records) CountRejudged(ctx context.Context, p bank.Problem) error {
	return r.Change(ctx, func(c register.Change) error {
		c.Because(i18n.Text("move.because.rejudged", "problem", p.Name))
		c.Intended()
		for _, a := range c.Before.Assignments {
			entry, found := a.Problem(p.Name)
			if !found || !p.IsVersionOf(entry) || !a.Open(c.Now.Time) {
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
