package marks

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/judge"
	"arbitru/problems/units"
)

// Scale is the mark for no points, and that for all of them.
type Scale struct{ Lowest, Highest units.Points }

// usualScale gives the customary free point.
const usualScale = "1-10"

// ParseScale reads "0-100". Nothing at all is the usual scale.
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

func (s Scale) shareOf(mark units.Points) units.Points {
	if mark.Cmp(s.Lowest) < 0 {
		return units.Points{}
	}
	return mark.Sub(s.Lowest).Div(s.Highest.Sub(s.Lowest))
}

// ScaleOf is an assignment's own, or else that of the class, or else that of the pupil's first class in it.
func ScaleOf(a *register.Assignment, class *register.Class, p *register.Person) Scale {
	at := slices.IndexFunc(a.Classes, func(c *register.Class) bool { return p.In(c) || slices.Contains(p.Former, c) })
	if class == nil && at >= 0 {
		class = a.Classes[at]
	}
	text := a.Scale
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
	Person     *register.Person
	Assignment *register.Assignment
	State      State
	// Points are after any penalty, and Value is rounded to two decimals.
	Points, MaxPoints, Value units.Points
	Scale                    Scale
	Late                     bool
	// Own is set if the teacher gave the mark.
	Own  bool
	Note string
}

// Marked reports whether there is a mark.
func (m Mark) Marked() bool { return m.State == Marked }

// Share is where the mark lies on its scale, from 0 to 1.
func (m Mark) Share() units.Points { return m.Scale.shareOf(m.Value) }

// Mark works out a pupil's mark, on a class's scale unless that is nil.
func (s *Sheet) Mark(p *register.Person, class *register.Class) Mark {
	arranged := s.Arrangements[p.ID]
	m := Mark{Person: p, Assignment: s.Assignment, State: Missing, Note: arranged.Note}
	m.Scale = ScaleOf(s.Assignment, class, p)
	for _, problem := range s.Graded {
		if !s.countsFor(s.Work[p.ID], problem) {
			continue
		}
		cell := s.Work[p.ID][problem.Name]
		if m.MaxPoints = m.MaxPoints.Add(problem.MaxPoints.Points); cell.Counted != nil {
			m.Points, m.Late = m.Points.Add(cell.Counted.outOf(problem.MaxPoints.Points)), m.Late || cell.Counted.Late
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
	m.Value = m.Scale.Lowest
	if m.Points.Cmp(m.MaxPoints) < 0 {
		m.Value = m.Scale.at(m.Points.Div(m.MaxPoints))
	} else if !m.Points.IsZero() {
		m.Value = m.Scale.Highest
	}
	if own, err := units.ParsePoints(arranged.OwnMark); err == nil {
		given, _ := ParseScale(arranged.OwnScale) // String wrote it
		m.State, m.Value, m.Own = Marked, m.Scale.at(given.shareOf(own)), true
	} else if arranged.Excused {
		m.State = Excused
	}
	m.Value, _ = units.ParsePoints(m.Value.String())
	return m
}
