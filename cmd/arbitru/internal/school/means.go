package school

import (
	"context"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// RoundMarks makes a class's marks whole numbers, or gives them back their decimals.
func (r Records) RoundMarks(ctx context.Context, class int64, rounds bool) error {
	return r.Change(ctx, func(c roster.Change) error {
		if rounds {
			c.Because(i18n.Text("move.because.rounded"))
		} else {
			c.Because(i18n.Text("move.because.unrounded"))
		}
		return c.SetClassRounds(ctx, rounds, class)
	})
}

// CountInMean puts an assignment back into a class's means, or leaves it out of them.
func (r Records) CountInMean(ctx context.Context, class, assignment int64, counts bool) error {
	return r.Change(ctx, func(c roster.Change) error {
		if _, err := c.Before.FindAssignment(assignment, c.Before.Class(class)); err != nil {
			return err
		}
		c.Because(i18n.Text("move.because.mean"))
		if counts {
			return c.PutBack(ctx, class, assignment)
		}
		return c.LeaveOut(ctx, class, assignment)
	})
}
