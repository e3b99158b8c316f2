package marks

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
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

// whole rounds a mark to a whole number, halves up. It stays on a scale whose ends are not whole.
func (s Scale) whole(mark units.Points) units.Points {
	switch rounded := mark.Whole(); {
	case rounded.Cmp(s.Lowest) < 0:
		return s.Lowest
	case rounded.Cmp(s.Highest) > 0:
		return s.Highest
	default:
		return rounded
	}
}

// ScaleOf returns the scale of a pupil's mark. The assignment's own scale comes first, then that of class, then that of
// a class whose gradebook has the mark. Among several such classes it prefers one for which teaches is true. class and
// teaches may be nil.
func ScaleOf(
	a *roster.Assignment, class *roster.Class, p *roster.Person, teaches func(*roster.Class) bool,
) Scale {
	text := a.Scale
	if text == "" && class == nil && len(a.Classes) > 0 {
		class = preferred(a.ClassesOf(p, true), teaches)
	}
	if text == "" && class != nil {
		text = class.Scale
	}
	scale, _ := ParseScale(text) // it was checked when it was saved
	return scale
}

// preferred picks the first of some classes for which teaches is true, or else the first, or nil.
func preferred(classes []*roster.Class, teaches func(*roster.Class) bool) *roster.Class {
	if teaches != nil {
		classes = slices.Concat(roster.Where(classes, teaches), classes)
	}
	if len(classes) == 0 {
		return nil
	}
	return classes[0]
}
