package testgen

import (
	"slices"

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
		d.markRequired(s)
		s.markTopPrime()
		if s.controls {
			controlling++
		}
		if controlling > maxControlling {
			return errorAt(s.line, "describe.too_many_used", "count", maxControlling)
		}
		d.markUses(s)
		if err := d.checkUsesOfColumn(i); err != nil {
			return err
		}
	}
	d.markRedraws()
	// Keep the combinations in the thousands.
	d.probes = [maxControlling + 1]int{32, 32, 32, 12, 7, 5, 4, 3, 3, 2, 2, 2, 2}[controlling]
	return (&prober{memory: d.newMemory()}).findFault(0, 0)
}

// markRequired marks the values that a require uses, so that Parse tries them as it tries those in formulas.
func (d *Description) markRequired(s *step) {
	for _, r := range s.requires {
		if r.scalars {
			for _, u := range r.uses {
				d.steps[u.step].controls = true
			}
			d.irregular = d.irregular || s.loop == outermost
		}
	}
}

func (d *Description) markUses(s *step) {
	for _, f := range s.formulas() {
		d.irregular = d.irregular || !f.isLinear()
		isLength := s.kind != numberStep && !s.variant && s.graph != intervals && f != s.sumLo && f != s.sumHi
		// A size is only as small as its lower bound lets it be.
		isSize := isLength || f == s.rows || f == s.length || f == s.lo && s.sizes
		f.eachSlot(func(slot int) {
			used := &d.steps[slot]
			used.controls = true
			used.sizes = used.sizes || isSize
			used.selects = used.selects || s.variant
			used.scales = used.scales || f == s.hi && !s.variant
			used.opens = used.opens || f == s.lo && f != s.hi
		})
		f.each(position, func(owner int) { d.steps[owner].positional = true })
	}
	d.irregular = d.irregular || s.kind == edgeStep || s.rows != nil || s.hasDriftingGaps()
	s.steady = d.isCounted(s) && !d.variesInLoop(s.loop, s.lo, s.hi)
}

// markRedraws finds the draws that can be turned down after part of the input is written.
func (d *Description) markRedraws() {
	for i := range d.steps {
		s := &d.steps[i]
		s.summed = nil
		s.redraws = false
		if s.sumsOverTurns() {
			d.steps[s.loop].summed = append(d.steps[s.loop].summed, i)
		}
		if s.kind == repeatStep && s.shape.Distinct {
			s.tuples = !slices.ContainsFunc(d.steps[i+1:s.next], func(item step) bool { return !item.isDigit() })
			s.redraws = !s.tuples
		}
		if s.redraws || s.requires != nil || s.sumsOverTurns() && !s.steady || s.pattern != nil && !s.freeLength {
			top := s
			for top.parent != outermost {
				top = &d.steps[top.parent]
				top.redraws = !top.variant
			}
			d.settled = top.next
		}
	}
}

// isDigit reports whether s takes any value of one range, whatever else its turn holds.
func (s *step) isDigit() bool {
	return s.isScalar() && s.steady && !s.isColumn() && s.sumHi == nil && s.requires == nil &&
		s.shape.Fill != draw.Extremes && !s.isSparse()
}

// checkUsesOfColumn refuses a formula that is not linear if it uses a sorted, equal or distinct value under a
// repeat. Such values are drawn as one sequence, and none can be skipped. So Parse must prove that every one of
// them works, which it can do only for linear formulas.
func (d *Description) checkUsesOfColumn(i int) *Error {
	column := &d.steps[i]
	for j := i + 1; column.controls && column.isColumn() && j < d.blockEnd(i); j++ {
		for _, f := range d.steps[j].formulas() {
			follows := false
			f.eachSlot(func(slot int) { follows = follows || slot >= i })
			isSimple := f.isLinear() && !d.steps[j].hasDriftingGaps()
			if follows && !isSimple && !d.steps[j].variant {
				return errorAt(d.steps[j].line, "describe.bounds_not_simple",
					"name", column.name, "other", d.steps[j].name)
			}
		}
	}
	return nil
}
