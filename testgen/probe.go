package testgen

import (
	"fmt"
	"slices"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// candidates returns the values of a controlling scalar that are worth trying.
func (d *Description) candidates(s *step, e extent, values []int64) []int64 {
	if s.sumHi != nil {
		e = s.withinSum(e, values)
	} else if !s.isColumn() && s.requires == nil && !s.isLength() {
		switch s.shape.Fill {
		case draw.Min:
			return []int64{e.lo}
		case draw.Max:
			return []int64{e.hi}
		case draw.Extremes:
			return []int64{e.lo, e.hi}
		}
	}
	probes := max(d.probes, len(s.words))
	tries := []int64{e.lo, e.hi, e.lo + int64(draw.Span(e.lo, e.hi)/2)}
	if e.lo < 0 && e.hi > 0 {
		tries = append(tries, 0)
	}
	for inward := int64(1); len(tries) <= probes && uint64(2*inward) < draw.Span(e.lo, e.hi); inward++ {
		tries = append(tries, e.lo+inward, e.hi-inward)
	}
	if s.words == nil {
		tries = tries[:min(len(tries), probes)]
	}
	for _, pivot := range s.pivots {
		for _, value := range [...]int64{draw.Add(pivot, -1), pivot, draw.Add(pivot, 1)} {
			if value >= e.lo && value <= e.hi && !slices.Contains(tries, value) {
				tries = append(tries, value)
			}
		}
	}
	for k := 0; k < len(tries) && s.isSparse(); k++ {
		tries[k] = s.nearest(tries[k], e)
	}
	return slices.Compact(tries)
}

// withinSum leaves out of e the values for which the sum has no room.
func (s *step) withinSum(e extent, values []int64) extent {
	least, most, _ := s.sumBounds(values) // enterRepeat has evaluated them
	others := values[s.loop] - 1
	if s.steady {
		e.lo, e.hi = max(e.lo, draw.Add(least, -draw.Times(others, e.hi))),
			min(e.hi, draw.Add(most, -draw.Times(others, e.lo)))
	} else if e.lo >= 0 {
		e.hi = max(e.lo, min(e.hi, most))
	}
	return e
}

// turnsToTry returns the counts and positions of a repeat that are worth trying.
func (s *step) turnsToTry(e extent) (turns [][2]int64) {
	counts := []int64{e.hi}
	if s.isOpen() {
		counts = append(counts, e.lo)
	}
	for _, count := range counts {
		turns = append(turns, [2]int64{count, count})
		if s.positional && count > 1 {
			turns = append(turns, [2]int64{count, 1}, [2]int64{count, (count + 1) / 2})
		}
	}
	return turns
}

// bodyOrNext returns the step that follows the repeat at i, once its count is known.
func (d *Description) bodyOrNext(i int, count int64) int {
	if count == 0 {
		return d.steps[i].next
	}
	return i + 1
}

// A prober tries values on a description that is still being analysed.
type prober struct{ memory }

// findFault walks on from step i, with total values written so far. Every turn
// of a repeat may take the same values, so one turn stands for all.
func (p *prober) findFault(i int, total int64) *Error {
	for values := p.values; i < len(p.steps); i++ {
		s := &p.steps[i]
		p.tried++
		if p.tried > maxProbes {
			return errorAt(s.line, "impossible.too_many_variants")
		}
		e, err := s.resolve(values)
		if err != nil {
			return p.fault(i, values, err)
		}
		total += p.weight(s, e, values)
		if total > maxValues {
			err = message.NewError("impossible.too_large", "name", s.name, "count", maxValues)
			return p.fault(i, values, err)
		}
		if s.kind == repeatStep {
			return p.findFaultInRepeat(i, e, total)
		}
		if s.controls {
			for _, values[i] = range p.candidates(s, e, values) {
				if !p.allows(s) {
					continue
				}
				if fault := p.findFault(i+1, total); fault != nil {
					return fault
				}
			}
			return nil
		}
	}
	return nil
}

func (p *prober) findFaultInRepeat(i int, e extent, total int64) *Error {
	for _, turn := range p.steps[i].turnsToTry(e) {
		if culprit, err := p.enterRepeat(i, turn[0], p.values); err != nil {
			return p.fault(culprit, p.values, err)
		}
		p.values[positionSlots+i] = turn[1]
		if fault := p.findFault(p.bodyOrNext(i, turn[0]), total); fault != nil {
			return fault
		}
	}
	return nil
}

// weight counts what s adds to the whole input: its values or letters, or else its empty lines or empty repeats.
func (d *Description) weight(s *step, e extent, values []int64) int64 {
	width := e.length
	switch s.kind {
	case repeatStep:
		if e.hi > 0 || s.variant {
			return 0
		}
	case textStep:
		width = e.hi
	case edgeStep:
		width = 2
	}
	weight := max(e.rows*max(width, 1), 1)
	for block := s.parent; block != outermost && weight <= maxValues; block = d.steps[block].parent {
		weight *= d.likeTurns(block, s, width, values)
	}
	return weight
}

// likeTurns is how many turns of a repeat can be as large as the current one at step s. A bound on a sum leaves
// room for only a few large turns.
func (d *Description) likeTurns(repeat int, s *step, width int64, values []int64) int64 {
	turns := values[repeat]
	for _, j := range d.steps[repeat].summed {
		summed := &d.steps[j]
		share := int64(0)
		if summed == s && s.kind == textStep {
			share = width
		} else if summed.controls && summed.next < s.next && (summed.parent == repeat || summed.parent == s.parent) {
			share = values[j]
		}
		_, most, _ := summed.sumBounds(values)
		if share > 0 {
			turns = min(turns, max(most/share, 1))
		}
	}
	return turns
}

// fault words an impossibility together with the values that cause it.
func (d *Description) fault(i int, values []int64, reason error) *Error {
	s := &d.steps[i]
	causes := map[int]bool{}
	var blame func(s *step)
	blame = func(s *step) {
		for _, f := range s.formulas() {
			f.eachSlot(func(slot int) {
				if !causes[slot] {
					causes[slot] = true
					blame(&d.steps[slot])
				}
			})
		}
	}
	blame(s)
	for j := i + 1; s.tuples && j < s.next; j++ {
		blame(&d.steps[j])
	}
	for block := s.parent; block != outermost; block = d.steps[block].parent {
		blame(&d.steps[block])
	}
	var when, names []string
	for slot := range i {
		cause := &d.steps[slot]
		if causes[slot] {
			when = append(when, cause.name+" = "+cause.show(values[slot]))
			names = append(names, cause.name)
		}
	}
	why := message.TextOf(reason)
	if s.length == nil && slices.ContainsFunc(s.formulas(), (*formula).usesPosition) {
		position := values[positionSlots+s.loop]
		when = append(when, fmt.Sprint("@ = ", position))
		if len(names) == 0 {
			why = message.With("impossible.in_turn", "position", position, "why", why)
		}
	}
	if len(names) == 0 {
		return errorAt(s.line, "impossible.always", "why", why)
	}
	return errorAt(s.line, "impossible.when", "values", allOf(when), "why", why, "names", anyOf(names))
}

// canFinish reports whether steps i to end have an input for the current values.
func (d *Description) canFinish(i, end int, values []int64) bool {
	for i < end {
		s := &d.steps[i]
		e, err := s.resolve(values)
		if err != nil {
			return false
		}
		if s.kind == repeatStep {
			if _, err := d.enterRepeat(i, e.hi, values); err != nil {
				return false
			}
			// The first turn stands for all but the last, whose position is the greatest.
			values[positionSlots+i] = e.hi
			if s.positional && e.hi > 1 && !d.canFinish(i+1, s.next, values) {
				return false
			}
			values[positionSlots+i] = 1
			i = d.bodyOrNext(i, e.hi)
			continue
		}
		if s.controls {
			// One value that works is enough, but a column or a part of a sum may take any.
			// So may a length that the validator learns only at the end mark.
			needsAll := s.isColumn() || s.sumHi != nil || s.isLength()
			for _, values[i] = range d.candidates(s, e, values) {
				if works := d.canFinish(i+1, end, values); works != needsAll {
					return works
				}
			}
			return needsAll
		}
		i++
	}
	return true
}
