package testgen

import (
	"math"
	"slices"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// sumRange reads what follows the word sum: "100", "50..100" or "..100".
func (p formulaParser) sumRange(s *step) {
	p.inArray = false
	switch {
	case p.peek() == "<=" || p.atItemEnd():
		p.fail("describe.sum_without_range")
		s.sumHi = fixed(0)
	case p.accept(".."):
		s.sumLo, s.sumHi = nil, p.formula()
	default:
		s.sumLo, s.sumHi = p.span()
	}
	if s.kind == textStep {
		s.sumLo, s.sumHi = p.bound(s.sumLo, s), p.bound(s.sumHi, s)
	}
}

func (d *Description) checkSum(t *tokens, s *step) {
	switch {
	case s.sumHi == nil:
	case s.kind == textStep && (s.rows != nil || s.pattern != nil || s.loop == outermost):
		t.fail("describe.sum_of_lengths", "name", s.name)
	case s.sumsOverTurns() && s.loop == outermost:
		t.fail("describe.sum_of_single", "name", s.name)
	case s.sumsOverTurns() && d.variesInLoop(s.loop, s.sumLo, s.sumHi):
		t.fail("describe.sum_varies", "name", s.name)
	case s.kind == numberStep && (s.words != nil || s.shape.Distinct || s.shape.Fill == draw.Extremes):
		t.fail("describe.sum_with_shape", "name", s.name)
	}
}

func (s *step) sumBounds(values []int64) (lo, hi int64, err error) {
	lo = -math.MaxInt64
	if s.sumLo != nil {
		if lo, err = s.sumLo.eval(values); err != nil {
			return 0, 0, badFormula(s.sumLo, err)
		}
	}
	if hi, err = s.sumHi.eval(values); err != nil {
		return 0, 0, badFormula(s.sumHi, err)
	}
	return lo, hi, nil
}

func (s *step) checkSumOfTurns(count int64, values []int64) (err error) {
	var e extent
	switch {
	case count > 0 && !s.steady:
		_, _, err = s.sumBounds(values)
		return err
	case count > 0:
		if e, err = s.resolve(values); err != nil {
			return err
		}
	}
	return s.sumFault(e, count, values)
}

// sumFault says why count values within e cannot have the sum of s.
func (s *step) sumFault(e extent, count int64, values []int64) error {
	lo, hi, err := s.sumBounds(values)
	if err != nil {
		return err
	}
	least, most := draw.Times(count, e.lo), draw.Times(count, e.hi)
	switch from, to := equalRange(count, lo, hi, e); {
	case lo > hi:
		return message.NewError("impossible.no_sum", "name", s.name, "lo", s.show(lo), "hi", s.show(hi))
	case e.lo < 0 && (least == -math.MaxInt64 || most == math.MaxInt64):
		return message.NewError("impossible.sum_overflow", "name", s.name)
	case least > hi:
		return message.NewError("impossible.sum_over",
			"values", count, "name", s.name, "sum", s.show(least), "most", s.show(hi))
	case most < lo:
		return message.NewError("impossible.sum_under",
			"values", count, "name", s.name, "sum", s.show(most), "least", s.show(lo))
	case s.kind == numberStep && s.shape.Fill == draw.Equal && from > to:
		return message.NewError("impossible.equal_sum", "values", count, "name", s.name)
	}
	return nil
}

// equalRange gives the values within e that, taken count times, add up to between lo and hi.
func equalRange(count, lo, hi int64, e extent) (from, to int64) {
	if count == 0 {
		return 0, 0
	}
	negated, _ := apply('/', -lo, count)
	to, _ = apply('/', hi, count)
	return max(-negated, e.lo), min(to, e.hi)
}

// summedSequence draws an array, or a sorted or equal column, that has a sum.
func (g *generator) summedSequence(s *step, count int64, e extent) func() int64 {
	parts := g.newParts(s, count, e.lo, e.hi)
	if s.shape.Fill == draw.Equal {
		from, to := equalRange(count, parts.Least, parts.Most, e)
		value := g.source.Leaning(from, g.capped(from, to), 2)
		return func() int64 { return value }
	}
	left := count
	next := func() int64 {
		left--
		value, _ := parts.Next(g.source, left, e.lo, e.hi, 0) // sumFault found room
		return value
	}
	if s.shape.Order == draw.Unsorted {
		return next
	}
	sorted := make([]int64, count)
	for i := range sorted {
		sorted[i] = next()
	}
	slices.Sort(sorted)
	if s.shape.Order == draw.Descending {
		slices.Reverse(sorted)
	}
	return func() (value int64) {
		value = sorted[0]
		sorted = sorted[1:]
		return value
	}
}

func (g *generator) newParts(s *step, count, floor, ceiling int64) draw.Parts {
	parts := draw.Parts{Floor: floor, Ceiling: ceiling}
	parts.Least, parts.Most, _ = s.sumBounds(g.values) // resolve or enterRepeat has evaluated them
	if s.kind == numberStep {
		parts.Fill = s.shape.Fill
	}
	if s.sizes || s.kind == textStep {
		ceiling = g.capped(floor, ceiling)
	}
	parts.Aim(g.source, count, ceiling)
	return parts
}

// startSum prepares step i for a run of its repeat. Where its bounds change from
// turn to turn, those of the least and the greatest turn stand for the turns to come.
func (g *generator) startSum(i int) {
	s := &g.steps[i]
	count := g.values[g.steps[i].loop]
	var bounds [2]int64
	for side := range bounds {
		for j := s.loop + 1; j <= i; j++ {
			g.values[positionSlots+s.loop] = [2]int64{1, count}[side]
			if e, err := g.steps[j].resolve(g.values); err == nil && (j == i || g.steps[j].isScalar()) {
				g.values[j] = [2]int64{e.lo, e.hi}[side]
			}
		}
		bounds[side] = g.values[i]
	}
	g.states[i].parts = g.newParts(s, count, bounds[0], max(bounds[0], bounds[1]))
}

// part draws this turn's share of a sum.
func (g *generator) part(s *step, state *drawing, e extent) (int64, error) {
	after := g.values[s.loop] - g.values[positionSlots+s.loop]
	value, ok := state.parts.Next(g.source, after, e.lo, e.hi, g.refused)
	if !ok {
		return 0, sumMissed(s)
	}
	return value, nil
}

func sumMissed(s *step) error {
	return rejection{s.line, func() message.Text { return message.With("impossible.rule_sum", "name", s.name) }}
}

// addUp adds a value, or a word's length, to its sum.
func (v *validator) addUp(s *step, state *stepState, value int64) error {
	state.sum = draw.Add(state.sum, value)
	if state.sum > state.mostSum && s.lo.op == constant && s.lo.value >= 0 {
		return v.fail("validate.sum_reaches", "name", s.name, "sum", s.show(state.sum), "most", s.show(state.mostSum))
	}
	return nil
}

func (v *validator) startSum(s *step, state *stepState) {
	state.sum = 0
	state.leastSum, state.mostSum, _ = s.sumBounds(v.values) // resolve or enterRepeat has evaluated them
}

func (v *validator) endSum(s *step, state *stepState) error {
	state.reachedSum = state.reachedSum || state.sum == state.mostSum
	switch {
	case state.sum < state.leastSum:
		return v.failBehind("validate.sum_under",
			"name", s.name, "sum", s.show(state.sum), "least", s.show(state.leastSum))
	case state.sum > state.mostSum:
		return v.failBehind("validate.sum_over",
			"name", s.name, "sum", s.show(state.sum), "most", s.show(state.mostSum))
	}
	return nil
}
