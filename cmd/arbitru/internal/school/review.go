package school

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
)

// Review is what would change if an assignment took its problems' latest versions and judgements.
type Review struct {
	Moves []marks.Move
	// Token stands for all that the review was made from.
	Token string

	latest []store.AssignmentProblem
}

// Review shows a teacher whose marks a rejudge would move. It takes the latest version of one problem,
// or of all if that name is empty.
func (r Records) Review(
	ctx context.Context, reg *register.Register, a *register.Assignment, problem string,
) (Review, error) {
	var review Review
	for _, entry := range a.Problems {
		if p, err := r.Bank.Latest(ctx, entry); err == nil && cmp.Or(problem, entry.Name) == entry.Name {
			entry.VersionID, entry.Title, entry.MaxPoints.Points = p.VersionID, p.Title, p.MaxScore
		} else if err != nil && !errors.Is(err, bank.ErrUnavailable) {
			return review, err
		}
		review.latest, review.Token = append(review.latest, entry), fmt.Sprint(review.Token, entry.VersionID, " ")
	}
	moves, err := r.Sheets.Moves(ctx, reg, a, review.latest)
	for _, move := range moves {
		review.Token += fmt.Sprintln(move.After.Person.ID, move.After.State, move.After.Points, move.After.Value)
	}
	review.Moves, review.Token = moves, store.Digest(review.Token)
	return review, err
}

// Accept lets an assignment's marks go by what a review showed.
func (r Records) Accept(ctx context.Context, a *register.Assignment, review Review) error {
	return r.Change(ctx, func(c register.Change) error {
		if now := c.Before.Assignment(a.ID); now == nil || now.Edition != a.Edition {
			return ErrStale
		}
		err := errors.Join(c.CountLatestJudgements(ctx, a.ID), c.Recount(ctx))
		for _, entry := range review.latest {
			err = errors.Join(err, c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(entry)))
		}
		return err
	})
}
