package testgen

import (
	"math"

	"arbitru/testgen/internal/draw"
)

func (g *generator) repeat(i int, e extent) error {
	s := &g.steps[i]
	count := e.hi
	if s.isOpen() {
		count = g.single(s, e)
	}
	if culprit, err := g.enterRepeat(i, count, g.values); err != nil {
		return g.deadEnd(culprit, err)
	}
	if !s.variant && count > 0 {
		g.startRepeat(i, count)
	}
	var seen set
	if s.shape.Distinct && !s.tuples {
		seen = newSet(count, math.MaxUint64)
	}
	for turn := int64(1); turn <= count; turn++ {
		g.startTurn(i, turn)
		var err error
		if s.redraws {
			err = g.acceptedTurn(i, seen)
		} else {
			err = g.block(i+1, s.next)
		}
		if err != nil {
			return err
		}
	}
	for _, j := range s.summed {
		if parts := &g.states[j].parts; count > 0 && (parts.Least > 0 || parts.Most < 0) {
			return sumMissed(&g.steps[j])
		}
	}
	return nil
}

func (g *generator) startRepeat(i int, count int64) {
	s := &g.steps[i]
	clear(g.states[i+1 : s.next])
	for _, j := range s.summed {
		if !g.steps[j].isColumn() {
			g.startSum(j)
		}
	}
	if s.tuples {
		g.startTuples(i, count)
	}
}

// startTuples reads each turn as one number, with a digit for each item, and
// draws distinct numbers. So even a grid with every cell in it needs no memory.
func (g *generator) startTuples(i int, count int64) {
	var numbers func() int64
	var number, capacity uint64 = 0, 1
	for j := i + 1; j < g.steps[i].next; j++ {
		e, _ := g.steps[j].digit(g.values) // enterRepeat has evaluated it
		// A range too wide for what is left of the number has several values for each digit.
		base := min(draw.Span(e.lo, e.hi), math.MaxInt64/capacity)
		stride := draw.Span(e.lo, e.hi) / base
		capacity *= base
		g.states[j].next = func() int64 {
			if j == i+1 {
				number = uint64(numbers())
			}
			offset := number % base * stride
			number /= base
			if stride > 1 {
				offset += g.source.Below(stride)
			}
			return e.lo + int64(offset)
		}
	}
	numbers = g.source.Sequence(count, 0, int64(capacity-1), draw.Shape{Distinct: true})
}

// digit resolves an item of a tuple to the values that its shape leaves it.
func (s *step) digit(values []int64) (extent, error) {
	e, err := s.resolve(values)
	switch s.shape.Fill {
	case draw.Min:
		e.hi = e.lo
	case draw.Max:
		e.lo = e.hi
	}
	return e, err
}
