package roster

import (
	"cmp"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/store"
)

// Assignment is problems given to classes. A contest is one with an end and a scoreboard.
type Assignment struct {
	store.Assignment
	// Classes is empty for an assignment given to every pupil who has an account.
	Classes      []*Class
	Problems     []store.AssignmentProblem
	Arrangements map[int64]store.Arrangement

	roster *Roster
	// givenAt has when each class got it, by the class's id.
	givenAt map[int64]store.Time
	// rowOf has each pupil's row in an exam, by the pupil's id.
	rowOf map[int64]int
}

// ByDue orders assignments as a gradebook does. Those that are never due come last.
func ByDue(a, b *Assignment) int {
	if a.DueAt.IsZero() != b.DueAt.IsZero() {
		return b.DueAt.Compare(a.DueAt.Time)
	}
	return cmp.Or(a.DueAt.Compare(b.DueAt.Time), cmp.Compare(a.ID, b.ID))
}

// Problem finds one of the assignment's problems by its name.
func (a *Assignment) Problem(name string) (store.AssignmentProblem, bool) {
	return a.ProblemThat(func(p store.AssignmentProblem) bool { return p.Name == name })
}

// ProblemThat finds the first of the assignment's problems that passes a test.
func (a *Assignment) ProblemThat(passes func(store.AssignmentProblem) bool) (store.AssignmentProblem, bool) {
	if at := slices.IndexFunc(a.Problems, passes); at >= 0 {
		return a.Problems[at], true
	}
	return store.AssignmentProblem{}, false
}

// HasProblem reports whether one of some problems has a name.
func HasProblem(all []store.AssignmentProblem, name string) bool {
	return slices.ContainsFunc(all, func(p store.AssignmentProblem) bool { return p.Name == name })
}

// Shown lists the problems that pupils are offered.
func (a *Assignment) Shown() []store.AssignmentProblem {
	return Where(a.Problems, IsShown)
}

// MainPart has the problems that count for every pupil. Any other part counts for those who worked in it.
const MainPart = 0

// IsShown reports whether pupils are offered a problem.
func IsShown(p store.AssignmentProblem) bool { return !p.Hidden && !p.Unserved }

// Current reports whether the assignment is this year's. It is not once all of its classes are archived.
func (a *Assignment) Current() bool {
	return len(a.Classes) == 0 || slices.ContainsFunc(a.Classes, func(c *Class) bool { return !c.Archived })
}

// GivenTo reports whether a class has the assignment. One that names no class is given to all.
func (a *Assignment) GivenTo(class *Class) bool {
	return len(a.Classes) == 0 || shareAny(a.Classes, []*Class{class})
}

// Includes reports whether someone is a pupil to whom the assignment is given.
func (a *Assignment) Includes(p *Person) bool {
	return !p.Teacher && !p.Removed && (len(a.Classes) == 0 && p.Account || p.In(a.Classes...))
}

// Included reports whether a pupil is, or once was, in one of its classes.
func (a *Assignment) Included(p *Person) bool {
	return a.Includes(p) || !p.Teacher && (len(a.Classes) == 0 && p.Account || shareAny(p.Former, a.Classes))
}

// Pupils lists the pupils to whom the assignment is given.
func (a *Assignment) Pupils() []*Person { return Where(a.roster.People, a.Includes) }

// MarkedByHand lists the ids of those who have a teacher's own mark.
func (a *Assignment) MarkedByHand() (ids []int64) {
	for id, arranged := range a.Arrangements {
		if arranged.OwnMark != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// SkipsTests reports whether submissions are judged without the tests that cannot change their score. No test is
// skipped outside an assignment, or when all are to be run afresh.
func (a *Assignment) SkipsTests(afresh bool) bool { return a != nil && a.Skips && !afresh }

// Started reports whether pupils may see the problems.
func (a *Assignment) Started(now time.Time) bool { return !now.Before(a.StartsAt.Time) }

// Due is a pupil's own due time. A person's id of 0 gives the class's.
func (a *Assignment) Due(person int64) store.Time {
	if own := a.Arrangements[person].DueAt; !a.DueAt.IsZero() && own.After(a.DueAt.Time) {
		return own
	}
	return a.DueAt
}

// End is when a pupil's submissions stop counting, or zero for never.
func (a *Assignment) End(person int64) store.Time {
	if due := a.Due(person); due.IsZero() || due.After(a.LateUntil.Time) {
		return due
	}
	return a.LateUntil
}

// Ended reports whether the class's time is over, though a pupil may have been given more.
func (a *Assignment) Ended(now time.Time) bool { return a.End(0).Passed(now) }

// Open reports whether any pupil can still hand in work that counts, now or once it starts.
func (a *Assignment) Open(now time.Time) bool {
	open := !a.Ended(now)
	for person := range a.Arrangements {
		open = open || !a.End(person).Passed(now)
	}
	return open && a.Current()
}

// TimingAt says how a submission that a pupil sends at some time would count. A start of their own is left
// out, so that what they handed in with the class still counts.
func (a *Assignment) TimingAt(person int64, at time.Time) store.Timing {
	switch {
	case a.IsPractice(), !a.Started(at), a.End(person).Passed(at):
		return store.Practice
	case a.Due(person).Passed(at):
		return store.Late
	default:
		return store.OnTime
	}
}

// Timing says how a pupil's submission counts.
func (a *Assignment) Timing(person int64, s store.Submission) store.Timing {
	if s.Overridden() {
		return store.Practice
	}
	return cmp.Or(s.Timing, a.TimingAt(person, s.SubmittedAt))
}
