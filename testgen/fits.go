package testgen

import (
	"io"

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
	room := int64(0)
	if s.shape.Distinct {
		room = e.count(s, v.values) - 1
	}
	isPath := s.backbone == draw.Deep || s.backbone == draw.Path
	isKeptOff := (s.sumHi != nil || s.requires != nil) && (s.shape.Fill == draw.Min || s.shape.Fill == draw.Max)
	var shape string
	switch {
	case s.backbone == draw.Star && value != e.lo, isPath && value != e.hi:
		shape = nameOf(backbones, s.backbone)
	case !isKeptOff && !hasFill(s, state, e.lo+room, e.hi-room, value):
		shape = nameOf(fills, s.shape.Fill)
	default:
		return nil
	}
	return v.fail("validate.value_shape", "what", label(s, state, e), "value", s.show(value), "shape", shape)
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
