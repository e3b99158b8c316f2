package marks

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Sheet is everyone's work in an assignment. It is never changed once made, so viewers share it.
type Sheet struct {
	*roster.Assignment
	// Work is by person, and has only those with a submission that counts, or an appeal.
	Work map[int64]Work
	// Graded lists the problems that anyone's mark is out of.
	Graded []store.AssignmentProblem
	// Standings is the scoreboard, which is worked out for its first viewer.
	Standings func() *Standings

	roster *roster.Roster
	// stamp is the latest change to anyone's work that the sheet has seen.
	stamp int64
	// latest has the digest of each problem's latest version, where that is known.
	latest  map[string]string
	moves   map[int64][]store.Move
	refused map[int64][]RefusedFile
	only    func(*roster.Person) bool
	// teaches reports whether a class is the viewing teacher's. It is nil if the sheet is not for one teacher.
	teaches func(*roster.Class) bool
	now     func() time.Time
}

// Roster is the one that the sheet was made from.
func (s *Sheet) Roster() *roster.Roster { return s.roster }

func (s *Sheet) grades(problem store.AssignmentProblem) bool {
	if problem.Part == roster.MainPart {
		return true
	}
	for id, work := range s.Work {
		if p := s.roster.Person(id); p != nil && s.Included(p) && s.countsFor(work, problem) {
			return true
		}
	}
	return false
}

// countsFor reports whether a problem counts in a pupil's mark. A part counts for those who worked in it. The main part
// also counts for everyone who has no work in any other part.
func (s *Sheet) countsFor(work Work, problem store.AssignmentProblem) bool {
	anotherDay := false
	for _, other := range s.Problems {
		if _, tried := work[other.Name]; tried && other.Part == problem.Part {
			return true
		} else if tried && !other.Hidden {
			anotherDay = true
		}
	}
	return problem.Part == roster.MainPart && !anotherDay
}

// ProblemsOf lists the problems that a pupil's mark is out of.
func (s *Sheet) ProblemsOf(person int64) []store.AssignmentProblem {
	return roster.Where(s.Graded, func(problem store.AssignmentProblem) bool {
		return s.Gives(person, problem) && s.countsFor(s.Work[person], problem)
	})
}

// Among returns the sheet for some of its pupils.
func (s *Sheet) Among(only func(*roster.Person) bool) *Sheet {
	narrowed := *s
	narrowed.only = only
	return &narrowed
}

// ForTeacherOf returns the sheet for a teacher of some classes. A pupil who is in several is on the scale of one of those.
func (s *Sheet) ForTeacherOf(teaches func(*roster.Class) bool) *Sheet {
	narrowed := *s
	narrowed.teaches = teaches
	return &narrowed
}

// at returns the sheet with its clock stopped.
func (s *Sheet) at(now time.Time) *Sheet {
	stopped := *s
	stopped.now = func() time.Time { return now }
	return &stopped
}

func (s *Sheet) involves(p *roster.Person) bool {
	arranged := s.Arrangements[p.ID]
	return s.Work[p.ID] != nil || s.refused[p.ID] != nil || arranged.OwnMark != "" || arranged.Excused
}

// Lists reports whether a pupil has a mark here: the assignment is theirs to do, or they have taken part in it.
func (s *Sheet) Lists(p *roster.Person) bool {
	return (s.only == nil || s.only(p)) && s.Assignment.Lists(p, s.involves(p))
}

// Listed returns the pupils who have a row in the sheet.
func (s *Sheet) Listed() []*roster.Person { return roster.Where(s.roster.People, s.Lists) }

// classesOf lists the classes whose gradebooks have a pupil's mark.
func (s *Sheet) classesOf(p *roster.Person) []*roster.Class {
	classes := s.ClassesOf(p, s.involves(p))
	if len(s.Classes) > 0 || !s.DueAt.IsZero() {
		return classes
	}
	// A contest for all that never ends may outlast a school year. Its mark stays in the year in which it was earned.
	earnedIn := roster.Where(classes, func(class *roster.Class) bool {
		for _, cell := range s.Work[p.ID] {
			if cell.Counted != nil && p.WasIn(class, cell.Counted.SubmittedAt) {
				return true
			}
		}
		return false
	})
	if earnedIn == nil {
		return classes
	}
	return earnedIn
}

// listsIn reports whether a class's gradebook has a pupil's mark.
func (s *Sheet) listsIn(class *roster.Class, p *roster.Person) bool {
	return s.Lists(p) && slices.Contains(s.classesOf(p), class)
}
