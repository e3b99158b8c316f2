package testgen

import (
	"io"
	"slices"

	"arbitru/testgen/internal/draw"
)

// Fits is Validate for a narrowed description that is a promise, as a subtask's is:
// the values must also have their shapes, and so must a tree. It does not check
// a min or a max that a sum, a require or a pattern keeps from its bound, nor that an
// array of parents is binary or a caterpillar.
func (d *Description) Fits(r io.Reader) error {
	v := d.newValidator(r)
	v.strict = true
	return v.run()
}

func (v *validator) checkFill(s *step, state *stepState, e *extent, value int64) error {
	if state.seen == 0 || !s.shape.Distinct {
		state.low, state.high = s.nearBounds(*e, e.count(s, v.values))
	}
	isPath := s.backbone == draw.Deep || s.backbone == draw.Path
	isKeptOff := (s.sumHi != nil || s.requires != nil) && (s.shape.Fill == draw.Min || s.shape.Fill == draw.Max)
	var shape string
	switch {
	case s.backbone == draw.Star && value != e.lo, isPath && value != e.hi:
		shape = nameOf(backbones, s.backbone)
	case !isKeptOff && !hasFill(s, state, state.low, state.high, value):
		shape = nameOf(fills, s.shape.Fill)
	default:
		return nil
	}
	return v.fail("validate.value_shape", "what", label(s, state, e), "value", s.show(value), "shape", shape)
}

// nearBounds gives the greatest of count values of the shape min, and the least of as many of the shape max.
func (s *step) nearBounds(e extent, count int64) (low, high int64) {
	switch {
	case !s.shape.Distinct || s.shape.Fill == draw.Random:
		return e.lo, e.hi
	case s.isSparse():
		return slices.Max(s.firstValues(e, count)), slices.Min(s.lastValues(e, count))
	}
	return e.lo + count - 1, e.hi - count + 1
}

func (v *validator) checkLetter(s *step, state *stepState, letter int64) error {
	var shape string
	switch {
	case !hasFill(s, state, 0, int64(len(s.alphabet)-1), letter):
		shape = nameOf(fills, s.shape.Fill)
	case state.seen > 0 && breaksOrder(s.shape.Order, state.previous, letter):
		shape = nameOf(orders, s.shape.Order)
	default:
		state.previous = letter
		state.seen++
		return nil
	}
	return v.fail("validate.letter_shape", "letter", string(rune(s.alphabet[letter])), "name", s.name, "shape", shape)
}

func hasFill(s *step, state *stepState, low, high, value int64) bool {
	switch s.shape.Fill {
	case draw.Equal:
		return state.seen == 0 || value == state.previous
	case draw.Min:
		return value <= low
	case draw.Max:
		return value >= high
	case draw.Extremes:
		return value == low || value == high
	}
	return true
}

func breaksOrder(order draw.Order, previous, value int64) bool {
	return order == draw.Ascending && value < previous || order == draw.Descending && value > previous
}

func nameOf[T comparable](names map[string]T, value T) string {
	for name, named := range names {
		if named == value {
			return name
		}
	}
	return ""
}
