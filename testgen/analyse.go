package testgen

import (
	"fmt"
	"slices"
	"strings"

	"arbitru/testgen/internal/draw"
)

// analyse marks what each value is used for, then looks for values that leave
// the rest of the input impossible or oversized. It tries the ends of every
// controlling range in every combination, so a refusal always has a real
// example. For linear formulas that is a proof; for others, generation also
// looks ahead (see canFinish).
func (d *Description) analyse() *Error {
	controlling := 0
	for i := len(d.steps) - 1; i >= 0; i-- {
		s := &d.steps[i]
		if s.controls {
			controlling++
		}
		if controlling > maxControlling {
			return errorAt(s.line, "formulas use more than %d different values; write a generator program instead", maxControlling)
		}
		for _, f := range s.formulas() {
			d.irregular = d.irregular || !f.isLinear()
			// A size is only as small as its lower bound lets it be.
			isSize := s.kind != numberStep || f == s.rows || f == s.length || f == s.lo && s.sizes
			f.eachSlot(func(slot int) {
				d.steps[slot].controls = true
				d.steps[slot].sizes = d.steps[slot].sizes || isSize
			})
		}
		d.irregular = d.irregular || s.kind == edgeStep || s.rows != nil
		if err := d.checkUsesOfColumn(i); err != nil {
			return err
		}
	}
	// Keep the combinations in the thousands.
	d.probes = [maxControlling + 1]int{32, 32, 32, 12, 7, 5, 4, 3, 3, 2, 2, 2, 2}[controlling]
	return d.findFault(0, make([]int64, len(d.steps)), 0)
}

// checkUsesOfColumn insists on formulas that Parse can prove. A column's values
// are drawn as one sequence, so generation cannot pass over an awkward one.
func (d *Description) checkUsesOfColumn(i int) *Error {
	column := &d.steps[i]
	for j := i + 1; column.controls && column.isColumn() && j < d.blockEnd(i); j++ {
		for _, f := range d.steps[j].formulas() {
			follows := false
			f.eachSlot(func(slot int) { follows = follows || slot >= i })
			if follows && !f.isLinear() {
				return errorAt(d.steps[j].line, "%s is distinct, equal or sorted, so the bounds that follow from it can only add, subtract and multiply by a number; leave those of %s that simple",
					column.name, d.steps[j].name)
			}
		}
	}
	return nil
}

// candidates returns the values of a controlling scalar that are worth trying.
func (d *Description) candidates(s *step, e extent) []int64 {
	if !s.isColumn() {
		switch s.shape.Fill {
		case draw.Min:
			return []int64{e.lo}
		case draw.Max:
			return []int64{e.hi}
		case draw.Extremes:
			return []int64{e.lo, e.hi}
		}
	}
	tries := []int64{e.lo, e.hi, e.lo + int64(draw.Span(e.lo, e.hi)/2)}
	if e.lo < 0 && e.hi > 0 {
		tries = append(tries, 0)
	}
	for inward := int64(1); len(tries) < d.probes && uint64(2*inward) < draw.Span(e.lo, e.hi); inward++ {
		tries = append(tries, e.lo+inward, e.hi-inward)
	}
	return slices.Compact(tries[:min(len(tries), d.probes)])
}

// findFault walks on from step i, with total values written so far. Every turn
// of a repeat may take the same values, so one turn stands for all.
func (d *Description) findFault(i int, values []int64, total int64) *Error {
	for i < len(d.steps) {
		s := &d.steps[i]
		e, err := s.resolve(values)
		if err != nil {
			return d.fault(i, values, err)
		}
		if total += d.weight(s, e, values); total > maxValues {
			return d.fault(i, values, fmt.Errorf("with %s the input grows past the limit of %d values", s.name, maxValues))
		}
		if s.kind == repeatStep {
			if edge, err := d.enterRepeat(i, e.hi, values); err != nil {
				return d.fault(edge, values, err)
			}
			if i++; e.hi == 0 {
				i = s.next
			}
			continue
		}
		if s.controls {
			for _, values[i] = range d.candidates(s, e) {
				if fault := d.findFault(i+1, values, total); fault != nil {
					return fault
				}
			}
			return nil
		}
		i++
	}
	return nil
}

// weight counts the values (or letters, empty lines or empty repeats) that s adds to the whole input.
func (d *Description) weight(s *step, e extent, values []int64) int64 {
	width := e.length
	switch s.kind {
	case repeatStep:
		if e.hi > 0 {
			return 0
		}
	case textStep:
		width = e.hi
	case edgeStep:
		width = 2
	}
	weight := max(e.rows*max(width, 1), 1)
	for block := s.parent; block != outermost && weight <= maxValues; block = d.steps[block].parent {
		weight *= values[block]
	}
	return weight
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
	for block := s.parent; block != outermost; block = d.steps[block].parent {
		blame(&d.steps[block])
	}
	var when, names []string
	for slot := range i {
		if cause := &d.steps[slot]; causes[slot] {
			when = append(when, cause.name+" = "+cause.show(values[slot]))
			names = append(names, cause.name)
		}
	}
	if len(when) == 0 {
		return errorAt(s.line, "%v; change its bounds", reason)
	}
	return errorAt(s.line, "when %s, %v; narrow %s so that this cannot happen", strings.Join(when, " and "), reason, strings.Join(names, " or "))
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
			if e.hi == 0 {
				i = s.next
				continue
			}
		}
		if s.controls {
			// One value that works is enough, but a column may take any.
			needsAll := s.isColumn()
			for _, values[i] = range d.candidates(s, e) {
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
