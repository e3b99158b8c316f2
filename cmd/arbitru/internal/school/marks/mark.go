package marks

import (
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// State says whether a pupil has a mark, or why not.
type State string

// The states. Their names are promised to scripts.
const (
	Marked  State = "marked"
	Missing State = "missing"
	Excused State = "excused"
	Pending State = "pending"
	Failed  State = "JE"
)

// Mark is how a pupil stands in an assignment. Points and Value mean nothing unless it is Marked.
type Mark struct {
	Person     *roster.Person
	Assignment *roster.Assignment
	State      State
	// Points are after any penalty and any appeal.
	Points, MaxPoints units.Points
	// Value is Unrounded, or a whole number if its class rounds marks. Unrounded has two decimals.
	Value, Unrounded units.Points
	Scale            Scale
	Late             bool
	// LeftOut is set if its class keeps the assignment out of the mean.
	LeftOut bool
	// Elsewhere has the gradebooks that give the same work another mark, by their scale or their rounding.
	Elsewhere []InClass
	Appeals   []*Appeal
	// Own is set if the teacher gave the mark.
	Own  bool
	Note string
	// Overdue is set for Missing work that is owed and past its time. It counts as the lowest mark.
	// NotDue is set for Missing work whose time has not come.
	Overdue, NotDue bool
	// Stale is set if a problem has a fix on which the pupil's work does not count yet.
	Stale bool
	// Refused are the files that could not be graded, and stand where a problem has no work.
	Refused []RefusedFile
	// Moves are what teachers' changes have done to it, oldest first.
	Moves []store.Move
}

// InClass is a mark's value in one class's gradebook.
type InClass struct {
	Class *roster.Class
	Value units.Points
}

// Word is the last part of the message code that names the mark's state. Overdue work has a word of its own.
func (m Mark) Word() string {
	switch {
	case m.AllRefused():
		return "refused"
	case m.State != Missing || m.Overdue:
		return string(m.State)
	case m.NotDue:
		return "not_due"
	default:
		return "not_owed"
	}
}

// LastMove returns the latest move of the mark, or nil if no change has moved it.
func (m Mark) LastMove() *store.Move {
	if len(m.Moves) == 0 {
		return nil
	}
	return &m.Moves[len(m.Moves)-1]
}

// Row is the pupil's in an exam, or 0 if that has no rows.
func (m Mark) Row() int { return m.Assignment.RowOf(m.Person.ID) }

// Counts reports whether there is something to put in the pupil's mean, unless it is LeftOut.
func (m Mark) Counts() bool { return m.Marked() || m.Overdue }

// Marked reports whether there is a mark.
func (m Mark) Marked() bool { return m.State == Marked }

// Share is where the mark lies on its scale, from 0 to 1.
func (m Mark) Share() units.Points { return m.Scale.shareOf(m.Value) }

// UnroundedShare is Share before a class's rounding.
func (m Mark) UnroundedShare() units.Points { return m.Scale.shareOf(m.Unrounded) }

// Mark works out a pupil's mark as a class's gradebook has it. If class is nil, that is one of the classes whose
// gradebooks have the mark. Every page, command and download gets it here.
func (s *Sheet) Mark(p *roster.Person, class *roster.Class) Mark {
	m, exact := s.exactMark(p, ScaleOf(s.Assignment, class, p, s.teaches))
	if class != nil {
		return m.roundedIn(class, exact)
	}
	classes := s.classesOf(p)
	m = m.roundedIn(preferred(classes, s.teaches), exact)
	// With one class, only a contest for the whole school is on another scale than that class's.
	if !m.Marked() || len(classes) < 2 && len(s.Classes) > 0 {
		return m
	}
	for _, other := range classes {
		if value := s.Mark(p, other).Value; !value.Equal(m.Value) {
			m.Elsewhere = append(m.Elsewhere, InClass{other, value})
		}
	}
	return m
}

// roundedIn gives a mark its value by the choices of a class, which may be nil. It rounds only once: 7.495 is 7.5 to
// two decimals, but 7 as a whole number.
func (m Mark) roundedIn(class *roster.Class, exact units.Points) Mark {
	m.Unrounded, _ = units.ParsePoints(exact.String())
	m.Value = m.Unrounded
	if class != nil && class.Rounds {
		m.Value = m.Scale.whole(exact)
	}
	m.LeftOut = class != nil && class.LeavesOut(m.Assignment)
	return m
}

// exactMark gives a mark that has no value yet, and that value before any rounding.
func (s *Sheet) exactMark(p *roster.Person, scale Scale) (m Mark, exact units.Points) {
	arranged := s.Arrangements[p.ID]
	m = Mark{
		Person: p, Assignment: s.Assignment, State: Missing, Note: arranged.Note,
		Scale: scale, Moves: s.moves[p.ID], Refused: s.refused[p.ID],
	}
	for _, problem := range s.ProblemsOf(p.ID) {
		m.add(problem, s.Work[p.ID][problem.Name])
		m.Stale = m.Stale || s.awaitsFix(p.ID, problem.Name)
	}
	exact = m.Scale.of(m.Points, m.MaxPoints)
	if own, err := units.ParsePoints(arranged.OwnMark); err == nil {
		given, _ := ParseScale(arranged.OwnScale) // String wrote it
		m.State, m.Own, m.Stale = Marked, true, false
		exact = m.Scale.at(given.shareOf(own))
	} else if arranged.Excused {
		m.State, m.Stale = Excused, false
	}
	if m.State == Missing && !m.AllRefused() {
		due := s.Due(p.ID).Passed(s.now())
		m.Overdue = due && s.OwedBy(p)
		m.NotDue = !due && s.Current()
	}
	return m, exact
}

// add counts a pupil's result on one more problem.
func (m *Mark) add(problem store.AssignmentProblem, cell Cell) {
	m.MaxPoints = m.MaxPoints.Add(problem.MaxPoints.Points)
	m.Points = m.Points.Add(cell.Points())
	if cell.Counted != nil && cell.Awarded() == nil {
		m.Late = m.Late || cell.Counted.Late
	}
	if cell.Appeal != nil {
		m.Appeals = append(m.Appeals, cell.Appeal)
	}
	switch {
	case cell.Unscored != nil && cell.Unscored.Judgement.Verdict == judge.JudgeError:
		m.State = Failed
	case cell.Unscored != nil && m.State != Failed:
		m.State = Pending
	case cell.Scored() && m.State == Missing:
		m.State = Marked
	}
}
