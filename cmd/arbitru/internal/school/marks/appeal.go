package marks

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// Appeal is the points that a teacher gave a pupil on one problem. No penalty is taken off them.
type Appeal struct {
	// ID changes whenever the appeal does.
	ID      int64
	Problem store.AssignmentProblem
	// Points are out of what the problem is worth now.
	Points    units.Points
	Note      string
	DecidedAt store.Time
	// Overtaken is set if work that came after it scores more, and counts instead.
	Overtaken bool
}

// Awarded returns the appeal whose points count, or nil.
func (c Cell) Awarded() *Appeal {
	if c.Appeal == nil || c.Appeal.Overtaken {
		return nil
	}
	return c.Appeal
}

// Scored reports whether there are points, from the judge or from an appeal.
func (c Cell) Scored() bool { return c.Counted != nil || c.Appeal != nil }

// Points are those that count for the problem.
func (c Cell) Points() units.Points {
	switch {
	case c.Awarded() != nil:
		return c.Appeal.Points
	case c.Counted != nil:
		return c.Counted.Judgement.Score
	default:
		return units.Points{}
	}
}

// appeals gives an assignment's by pupil. A frozen scoreboard lacks those that were decided since it froze.
func (r reader) appeals(ctx context.Context, a *roster.Assignment) (map[int64][]Appeal, error) {
	rows, err := r.db.AppealsIn(ctx, a.ID)
	byPerson := map[int64][]Appeal{}
	for _, row := range rows {
		entry, found := a.Problem(row.Problem)
		if !found || !a.Gives(row.PersonID, entry) || r.Frozen && a.FreezesAt.Passed(row.DecidedAt.Time) {
			continue
		}
		points := shareOf(row.Points.Points, row.MaxPoints.Points).Mul(entry.MaxPoints.Points)
		appeal := Appeal{ID: row.ID, Problem: entry, Points: points, Note: row.Note, DecidedAt: row.DecidedAt}
		byPerson[row.PersonID] = append(byPerson[row.PersonID], appeal)
	}
	return byPerson, err
}

// withAppeal lets an appeal settle all the attempts that came before it, even those on which the judge failed.
// A later attempt takes its place only if the rule picks that one, and it scores more.
func (r Rule) withAppeal(cell Cell, attempts []*Attempt, appeal Appeal) Cell {
	cell.Appeal, cell.Unscored = &appeal, nil
	isLater := func(a *Attempt) bool { return a.SubmittedAt.After(appeal.DecidedAt.Time) }
	if !slices.ContainsFunc(attempts, isLater) {
		// No correction of the problem can move these points, so they do not wait for one.
		cell.judgedOn = nil
	}
	isFinal := r == First && len(attempts) > 0 && !isLater(attempts[0])
	if isFinal || appeal.Points.Cmp(appeal.Problem.MaxPoints.Points) >= 0 {
		return cell
	}
	counted := cell.Counted
	appeal.Overtaken = counted != nil && isLater(counted) && counted.Judgement.Score.Cmp(appeal.Points) > 0
	unsettled := roster.Where(attempts, func(a *Attempt) bool { return isLater(a) || a.Judgement.Verdict.Scored() })
	cell.Unscored = r.Choose(unsettled).Unscored
	return cell
}

func sameAppeals(some, others []*Appeal) bool {
	return slices.EqualFunc(some, others, func(a, b *Appeal) bool { return a.ID == b.ID })
}
