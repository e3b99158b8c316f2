package testgen

import (
	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

func (v *validator) value(s *step, state *stepState, kept *keptValues, e *extent) (value int64, err error) {
	var ok bool
	if s.words == nil {
		value, ok = v.number(s.decimals)
	} else {
		value, ok = v.oneOf(s.words)
	}
	if !ok {
		return 0, v.fail("validate.expected_value",
			"what", label(s, state, e), "spelling", spelling(s), "found", v.found())
	}
	return value, v.accept(s, state, kept, e, value)
}

// accept checks a value that has been read, and records it.
func (v *validator) accept(s *step, state *stepState, kept *keptValues, e *extent, value int64) (err error) {
	if s.isSparse() {
		if err := v.checkAdmitted(s, state, e, value); err != nil {
			return err
		}
	}
	if value <= e.lo || value >= e.hi {
		if value < e.lo || value > e.hi {
			return v.fail("validate.outside",
				"what", label(s, state, e), "value", s.show(value), "lo", s.show(e.lo), "hi", s.show(e.hi))
		}
		state.reachedLo = state.reachedLo || value == e.lo
		state.reachedHi = state.reachedHi || value == e.hi
	}
	if s.shape.Distinct || s.shape.Order != draw.Unsorted {
		err = v.checkShape(s, state, e, value)
	}
	if s.sumHi != nil && err == nil {
		err = v.addUp(s, state, value)
	}
	if v.strict && err == nil {
		err = v.checkFill(s, state, e, value)
	}
	kept.add(value)
	v.note(value)
	state.previous = value
	state.seen++
	v.count++
	return err
}

func (v *validator) checkShape(s *step, state *stepState, e *extent, value int64) error {
	var order message.Text
	switch {
	case s.shape.Order == draw.Unsorted:
		if state.seen == 0 {
			state.least = e.lo
			state.twins.start(e.count(s, v.values), draw.Span(e.lo, e.hi))
		}
		if twin, line, found := state.twins.add(uint64(value-e.lo), v.line); found {
			return repeatedValue(s, state, twin, line)
		}
		return nil
	case state.seen == 0:
		return nil
	case value == state.previous && s.shape.Distinct:
		order = message.With("validate.distinct")
	case breaksOrder(s.shape.Order, state.previous, value):
		order = message.With("validate.ascending")
		if s.shape.Order == draw.Descending {
			order = message.With("validate.descending")
		}
	default:
		return nil
	}
	return v.fail("validate.out_of_order",
		"what", label(s, state, e), "value", s.show(value), "previous", s.show(state.previous), "order", order)
}

func repeatedValue(s *step, state *stepState, twin uint64, line int) error {
	return errorAt(line, "validate.repeated_value", "value", s.show(state.least+int64(twin)), "name", s.name)
}

// label names the value being read, counting from 1.
func label(s *step, state *stepState, e *extent) message.Text {
	switch {
	case s.isScalar():
		return verbatim(s.name)
	case s.ending != nil:
		return message.With("validate.in_sequence", "place", state.seen+1, "name", s.name)
	case s.rows == nil:
		return message.With("validate.in_array", "place", state.seen+1, "length", e.length, "name", s.name)
	default:
		return message.With("validate.in_matrix",
			"place", state.seen%e.length+1, "row", state.seen/e.length+1, "name", s.name)
	}
}

func spelling(s *step) message.Text {
	switch {
	case s.words != nil:
		return message.With("validate.one_of", "choices", s.choices())
	case s.decimals > 0:
		return message.With("validate.real", "count", s.decimals)
	}
	return message.With("validate.integer")
}
