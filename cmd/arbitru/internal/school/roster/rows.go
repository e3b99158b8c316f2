package roster

import (
	"context"
	"errors"
)

// A tie is how much a pupil would lose with their row.
type tie int

const (
	untied tie = iota
	// One who hasBegun has entered the exam, or has typed or sent something in it.
	hasBegun
	// One who hasWork has a submission or an appeal that counts in their row.
	hasWork
)

// ties gives each pupil's, by their id.
func (c Change) ties(ctx context.Context, a *Assignment) (map[int64]tie, error) {
	begun, errBegun := c.PeopleWhoBegan(ctx, a.ID)
	worked, err := c.WorkedProblemsIn(ctx, a.ID)
	ties := map[int64]tie{}
	for _, person := range begun {
		ties[person] = hasBegun
	}
	for _, work := range worked {
		if a.GivesNamed(work.PersonID, work.Problem) {
			ties[work.PersonID] = hasWork
		}
	}
	return ties, errors.Join(errBegun, err)
}

// FreeRows is for an exam whose rows become more or fewer. Those who have not begun, and those whose row is gone, are
// dealt again when the change ends.
func (c Change) FreeRows(ctx context.Context, a *Assignment, count int) error {
	ties, err := c.ties(ctx, a)
	for person, row := range a.rowOf {
		if row > count || ties[person] == untied {
			err = errors.Join(err, c.ForgetExamRow(ctx, a.ID, person))
		}
	}
	return err
}

// GiveRows is for a merge. In each exam, the heir gets the row of the record that has done more there.
func (c Change) GiveRows(ctx context.Context, heir, giver int64) error {
	for _, a := range Where(c.Before.Assignments, func(a *Assignment) bool { return a.RowOf(giver) != 0 }) {
		ties, err := c.ties(ctx, a)
		if err == nil && (a.RowOf(heir) == 0 || ties[giver] > ties[heir]) {
			err = c.SetExamRow(ctx, a.ID, heir, int64(a.RowOf(giver)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
