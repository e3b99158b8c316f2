package roster

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/store"
)

// An exam is an assignment whose Test is set. Users call it a test, a word that here means a problem's input.
// Its problems may be split into rows, and then each of its pupils is in one row.

// Opening is when an exam began, or begins: at its start, or when it was ticked as one if that came later.
func (a *Assignment) Opening() store.Time {
	if a.TickedAt.After(a.StartsAt.Time) {
		return a.TickedAt
	}
	return a.StartsAt
}

// StartFor is when a pupil may begin. One who makes an exam up has a start of their own, after the class's.
func (a *Assignment) StartFor(person int64) store.Time {
	if own := a.Arrangements[person].StartsAt; a.Test && own.After(a.StartsAt.Time) {
		return own
	}
	return a.StartsAt
}

// StartedFor is Started for one pupil.
func (a *Assignment) StartedFor(person int64, now time.Time) bool {
	return !now.Before(a.StartFor(person).Time)
}

// OpeningFor is Opening for one pupil.
func (a *Assignment) OpeningFor(person int64) store.Time {
	if start := a.StartFor(person); start.After(a.Opening().Time) {
		return start
	}
	return a.Opening()
}

// RowCount is how many rows some problems are split into, or 0.
func RowCount(problems []store.AssignmentProblem) (count int) {
	for _, p := range problems {
		count = max(count, p.InRows.Last())
	}
	return count
}

// RowNumbers lists the assignment's rows. It is empty if everyone has the same problems.
func (a *Assignment) RowNumbers() (numbers []int) {
	for i := range RowCount(a.Problems) {
		numbers = append(numbers, i+1)
	}
	return numbers
}

// RowOf is a pupil's row, or 0 if they have none.
func (a *Assignment) RowOf(person int64) int { return a.rowOf[person] }

// InRow reports whether a row has a problem.
func InRow(p store.AssignmentProblem, row int) bool { return p.InRows == 0 || p.InRows.Has(row) }

// ShownIn lists the problems that a row is offered.
func (a *Assignment) ShownIn(row int) []store.AssignmentProblem {
	return Where(a.Shown(), func(p store.AssignmentProblem) bool { return InRow(p, row) })
}

// Gives reports whether a problem is in someone's row. Whoever is no pupil of the assignment, such as a teacher,
// has those of every row.
func (a *Assignment) Gives(person int64, problem store.AssignmentProblem) bool {
	if InRow(problem, a.RowOf(person)) {
		return true
	}
	p := a.roster.Person(person)
	return p != nil && !a.Included(p)
}

// GivesNamed is Gives for a problem's name. A problem that the assignment no longer has is in every row.
func (a *Assignment) GivesNamed(person int64, problem string) bool {
	entry, _ := a.Problem(problem)
	return a.Gives(person, entry)
}

// ProblemsFor lists the problems that a pupil is offered: those of their row that are shown.
func (a *Assignment) ProblemsFor(person int64) []store.AssignmentProblem {
	return Where(a.Shown(), func(p store.AssignmentProblem) bool { return a.Gives(person, p) })
}

// RunsFor reports whether a pupil is sitting the exam: their work counts, on time or late, and they are not excused.
func (a *Assignment) RunsFor(p *Person, now time.Time) bool {
	inTime := a.StartedFor(p.ID, now) && a.TimingAt(p.ID, now) != store.Practice
	return a.Test && inTime && a.TakesWorkFrom(p) && !a.Arrangements[p.ID].Excused
}

// TakesWorkFrom reports whether a pupil's work can count. One who has left the class can still hand in what they owe.
func (a *Assignment) TakesWorkFrom(p *Person) bool {
	attends := func(c *Class) bool { return !c.Archived && p.In(c) }
	archived := len(a.Classes) > 0 && !slices.ContainsFunc(a.Classes, attends)
	return a.Includes(p) && !archived || a.OwedBy(p) && !a.IsArchivedFor(p)
}

// dealRows gives a row to each pupil who lacks one, in the database and in a roster that was just read from it.
func (c Change) dealRows(ctx context.Context, r *Roster) error {
	for _, a := range Where(r.Assignments, func(a *Assignment) bool { return RowCount(a.Problems) > 0 }) {
		// Those who have left come last, so that they take no turn from those who are there.
		for _, p := range slices.Concat(a.Pupils(), Where(r.People, a.Included)) {
			if a.RowOf(p.ID) != 0 {
				continue
			}
			// No one else has this roster yet, so it may still be changed.
			a.rowOf[p.ID] = a.emptiestRow(p)
			if err := c.SetExamRow(ctx, a.ID, p.ID, int64(a.RowOf(p.ID))); err != nil {
				return err
			}
		}
	}
	return nil
}

// emptiestRow is the one with the fewest of a pupil's classmates, and then with the fewest pupils of all.
func (a *Assignment) emptiestRow(p *Person) int {
	classes := Where(a.Classes, func(c *Class) bool { return p.In(c) })
	classmates, all := map[int]int{}, map[int]int{}
	for id, row := range a.rowOf {
		other := a.roster.Person(id)
		if other == nil || !a.Includes(other) {
			continue
		}
		all[row]++
		if other.In(classes...) {
			classmates[row]++
		}
	}
	return slices.MinFunc(a.RowNumbers(), func(x, y int) int {
		return cmp.Or(classmates[x]-classmates[y], all[x]-all[y])
	})
}
