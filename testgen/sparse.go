package testgen

import (
	"slices"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// A sparse item takes only some values of its range: the primes, or all but the value that ends its sequence.
// It is drawn like any other number, and then moved to a neighbour that it admits.

func (s *step) isSparse() bool { return s.prime || s.hasHole }

// hasDriftingGaps reports whether both bounds of s vary, so that its range may fall into a gap anywhere.
func (s *step) hasDriftingGaps() bool {
	return s.isSparse() && s.lo.op != constant && s.hi.op != constant
}

func (s *step) isHole(value int64) bool { return s.hasHole && value == s.hole }

// atMost returns the greatest value that s admits up to this one. For a prime, that is 0 if there is none.
func (s *step) atMost(value int64) int64 {
	if s.prime {
		value = draw.PrimeAtMost(value)
	}
	if s.isHole(value) {
		return s.atMost(value - 1)
	}
	return value
}

// atLeast returns the least value that s admits from this one on. There must be one.
func (s *step) atLeast(value int64) int64 {
	if s.prime {
		value = draw.PrimeAtLeast(value)
	}
	if s.isHole(value) {
		return s.atLeast(value + 1)
	}
	return value
}

// nearest brings a value within e, whose ends s admits, and then to an admitted value: towards zero, or up from it.
func (s *step) nearest(value int64, e extent) int64 {
	value = min(max(value, e.lo), e.hi)
	if value > 0 {
		return s.atMost(value)
	}
	return s.atLeast(value)
}

// tightened moves both ends of e inwards to values that s admits, and reports whether there are any.
func (s *step) tightened(e extent) (tight extent, ok bool) {
	if s.topPrime != 0 && e.hi >= s.topPrime {
		e.hi = s.topPrime
	} else {
		e.hi = s.atMost(e.hi)
	}
	if e.hi < e.lo || s.prime && e.hi < 2 {
		return e, false
	}
	e.lo = s.atLeast(e.lo)
	return e, true
}

// markTopPrime finds the greatest prime under a constant bound once, as every turn and every probe needs it.
func (s *step) markTopPrime() {
	s.topPrime = 0
	if s.prime && s.hi.op == constant {
		s.topPrime = s.atMost(s.hi.value)
	}
}

// room is how many values s surely admits within e, whose ends it admits.
func (s *step) room(e extent) uint64 {
	room := draw.Span(e.lo, e.hi)
	ends := min(room, 2)
	if s.prime {
		room = draw.SurePrimes(e.lo, e.hi)
	}
	if s.hasHole && s.hole > e.lo && s.hole < e.hi && room > 0 && (!s.prime || draw.IsPrime(s.hole)) {
		room--
	}
	return max(room, ends)
}

// resolveSparse tightens the range of count values of s, or says why it cannot hold them.
func (s *step) resolveSparse(e extent, count int64) (extent, error) {
	tight, ok := s.tightened(e)
	switch {
	case !ok && s.prime:
		return e, message.NewError("impossible.no_prime", "name", s.name, "lo", e.lo, "hi", e.hi)
	case !ok:
		return e, message.NewError("impossible.only_end", "name", s.name, "value", s.show(e.lo))
	case s.shape.Distinct && uint64(count) > s.room(tight):
		return e, message.NewError("impossible.too_few_admitted",
			"name", s.name, "needed", count, "lo", s.show(e.lo), "hi", s.show(e.hi), "available", s.room(tight))
	}
	return tight, nil
}

// firstValues lists the values that s admits within e, from the least, and no more than most of them.
func (s *step) firstValues(e extent, most int64) []int64 {
	values := []int64{e.lo}
	for last := e.lo; last < e.hi && int64(len(values)) < most; {
		last = s.atLeast(last + 1)
		values = append(values, last)
	}
	return values
}

// lastValues is firstValues from the greatest.
func (s *step) lastValues(e extent, most int64) []int64 {
	values := []int64{e.hi}
	for last := e.hi; last > e.lo && int64(len(values)) < most; {
		last = s.atMost(last - 1)
		values = append(values, last)
	}
	return values
}

// sparseWindow is the sample's window, unless s has too few values there.
func (g *generator) sparseWindow(s *step, e extent, needed int64) extent {
	// Among small numbers, about one in so many is a prime.
	const thinness = 5
	width := needed + 1
	if s.prime {
		width = needed * thinness
	}
	window := e
	window.lo, window.hi = g.window(e.lo, e.hi, width)
	if window, ok := s.tightened(window); ok && s.room(window) >= uint64(needed) {
		return window
	}
	return e
}

func (g *generator) sparseSequence(s *step, count int64, e extent) func() int64 {
	if s.shape.Fill == draw.Random {
		needed := int64(1)
		if s.shape.Distinct {
			needed = count
		}
		e = g.sparseWindow(s, e, needed)
	}
	shape := g.varyShape(s.shape)
	if shape.Distinct {
		return g.distinctOf(s, count, e, shape)
	}
	next := g.source.Sequence(count, e.lo, e.hi, shape)
	return func() int64 { return s.nearest(next(), e) }
}

// distinctOf lists enough values of s, and then draws distinct places in that list.
func (g *generator) distinctOf(s *step, count int64, e extent, shape draw.Shape) func() int64 {
	var listed []int64
	switch {
	case shape.Fill == draw.Min:
		listed = s.firstValues(e, count)
	case shape.Fill == draw.Max:
		listed = s.lastValues(e, count)
	case s.room(e) < 2*uint64(count):
		listed = s.firstValues(e, int64(s.room(e)))
		listed[len(listed)-1] = e.hi
	default:
		seen := newSet(count, draw.Span(e.lo, e.hi))
		for int64(len(listed)) < count {
			if value := s.nearest(g.source.Leaning(e.lo, e.hi, uint64(count)+3), e); seen.add(uint64(value - e.lo)) {
				listed = append(listed, value)
			}
		}
	}
	slices.Sort(listed)
	place := g.source.Sequence(count, 0, int64(len(listed)-1), draw.Shape{Order: shape.Order, Distinct: true})
	return func() int64 { return listed[place()] }
}

func (v *validator) checkAdmitted(s *step, state *stepState, e *extent, value int64) error {
	switch {
	case s.isHole(value):
		return v.fail("validate.ends_sequence", "what", label(s, state, e), "value", s.show(value))
	case s.prime && !draw.IsPrime(value):
		return v.fail("validate.not_prime", "what", label(s, state, e), "value", s.show(value))
	}
	return nil
}

// checkSparse refuses what cannot be drawn together with a prime, or round the value that ends a sequence.
func checkSparse(t *tokens, s *step) {
	switch {
	case s.prime && s.decimals > 0:
		t.fail("describe.prime_decimals", "name", s.name)
	case s.prime && (s.sumHi != nil || s.isPlaced()):
		t.fail("describe.prime_with_sum", "name", s.name)
	case s.hasHole && (s.sumHi != nil || s.isPlaced()):
		t.fail("describe.end_in_range", "name", s.name, "value", s.show(s.hole))
	}
}

// boundsAsReached words the ends of the range of s. Where s does not admit a constant end, its neighbour stands for it.
func (s *step) boundsAsReached() (lo, hi string) {
	lo, hi = s.lo.text, s.hi.text
	if !s.isSparse() || s.lo.op != constant || s.hi.op != constant {
		return lo, hi
	}
	tight, ok := s.tightened(extent{lo: s.lo.value, hi: s.hi.value})
	if ok && tight.lo != s.lo.value {
		lo = s.show(tight.lo)
	}
	if ok && tight.hi != s.hi.value {
		hi = s.show(tight.hi)
	}
	return lo, hi
}
