package marks

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// Scale has the mark given for no points, and the mark given for full points.
type Scale struct{ Lowest, Highest units.Points }

// usualScale runs from 1 to 10, as marks do in Romanian schools.
const usualScale = "1-10"

// ParseScale reads a scale such as "0-100". An empty text gives the usual scale.
func ParseScale(text string) (s Scale, err error) {
	low, high, _ := strings.Cut(strings.NewReplacer("–", "-", "..", "-").Replace(cmp.Or(text, usualScale)), "-")
	if s.Lowest, err = units.ParsePoints(low); err == nil {
		s.Highest, err = units.ParsePoints(high)
	}
	if err != nil || len(text) > 20 || s.Lowest.Cmp(s.Highest) >= 0 {
		return s, i18n.Refuse(i18n.Invalid, "refusal.bad_scale")
	}
	return s, nil
}

func (s Scale) String() string { return s.Lowest.String() + "-" + s.Highest.String() }

func (s Scale) at(share units.Points) units.Points {
	return s.Lowest.Add(s.Highest.Sub(s.Lowest).Mul(share))
}

// of gives the mark for some points out of most.
func (s Scale) of(points, most units.Points) units.Points {
	switch {
	case points.IsZero():
		return s.Lowest
	case points.Cmp(most) < 0:
		return s.at(points.Div(most))
	default:
		return s.Highest
	}
}

func (s Scale) shareOf(mark units.Points) units.Points {
	if mark.Cmp(s.Lowest) < 0 {
		return units.Points{}
	}
	return mark.Sub(s.Lowest).Div(s.Highest.Sub(s.Lowest))
}

// ScaleOf returns the scale of a pupil's mark. The assignment's own scale comes first, then that of class, then that of
// a class whose gradebook has the mark. Among several such classes it prefers one for which teaches is true. class and
// teaches may be nil.
func ScaleOf(
	a *roster.Assignment, class *roster.Class, p *roster.Person, teaches func(*roster.Class) bool,
) Scale {
	text := a.Scale
	if text == "" && class == nil && len(a.Classes) > 0 {
		classes := a.ClassesOf(p, true)
		if teaches != nil {
			classes = slices.Concat(roster.Where(classes, teaches), classes)
		}
		class = append(classes, nil)[0]
	}
	if text == "" && class != nil {
		text = class.Scale
	}
	scale, _ := ParseScale(text) // it was checked when it was saved
	return scale
}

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
	// Points are after any penalty, and Value is rounded to two decimals.
	Points, MaxPoints, Value units.Points
	Scale                    Scale
	Late                     bool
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

// Counts reports whether the mark is in the pupil's mean.
func (m Mark) Counts() bool { return m.Marked() || m.Overdue }

// Marked reports whether there is a mark.
func (m Mark) Marked() bool { return m.State == Marked }

// Share is where the mark lies on its scale, from 0 to 1.
func (m Mark) Share() units.Points { return m.Scale.shareOf(m.Value) }

// Mark works out a pupil's mark, on a class's scale unless that is nil. Every page, command and download gets it here.
func (s *Sheet) Mark(p *roster.Person, class *roster.Class) Mark {
	arranged := s.Arrangements[p.ID]
	m := Mark{
		Person: p, Assignment: s.Assignment, State: Missing, Note: arranged.Note,
		Scale: ScaleOf(s.Assignment, class, p, s.teaches), Moves: s.moves[p.ID], Refused: s.refused[p.ID],
	}
	for _, problem := range s.Graded {
		if s.Gives(p.ID, problem) && s.countsFor(s.Work[p.ID], problem) {
			m.add(problem, s.Work[p.ID][problem.Name])
			m.Stale = m.Stale || s.awaitsFix(p.ID, problem.Name)
		}
	}
	m.Value = m.Scale.of(m.Points, m.MaxPoints)
	if own, err := units.ParsePoints(arranged.OwnMark); err == nil {
		given, _ := ParseScale(arranged.OwnScale) // String wrote it
		m.State, m.Value, m.Own, m.Stale = Marked, m.Scale.at(given.shareOf(own)), true, false
	} else if arranged.Excused {
		m.State, m.Stale = Excused, false
	}
	if m.State == Missing && !m.AllRefused() {
		due := s.Due(p.ID).Passed(s.now())
		m.Overdue = due && s.OwedBy(p)
		m.NotDue = !due && s.Current()
	}
	m.Value, _ = units.ParsePoints(m.Value.String())
	return m
}

// add counts a pupil's result on one more problem.
func (m *Mark) add(problem store.AssignmentProblem, cell Cell) {
	m.MaxPoints = m.MaxPoints.Add(problem.MaxPoints.Points)
	if cell.Counted != nil {
		m.Points = m.Points.Add(cell.Counted.Judgement.Score)
		m.Late = m.Late || cell.Counted.Late
	}
	switch {
	case cell.Unscored != nil && cell.Unscored.Judgement.Verdict == judge.JudgeError:
		m.State = Failed
	case cell.Unscored != nil && m.State != Failed:
		m.State = Pending
	case cell.Counted != nil && m.State == Missing:
		m.State = Marked
	}
}
