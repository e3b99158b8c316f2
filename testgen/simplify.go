package testgen

// simplify brings the values of the best input nearer zero. Refitting clamps
// them, so zero stands for the simplest value of any range.
func (s *shrinker) simplify() {
	for i := range s.steps {
		step := &s.steps[i]
		if !step.isSimplified() {
			continue
		}
		count := len(s.valuesOf(i))
		if step.shape.Distinct {
			s.rewrite(i, func(place int, _ int64) int64 { return int64(place) + 1 })
		}
		for block := count; block > 1 && (count <= thorough || block >= count/16); block /= 2 {
			for from := 0; from < count && s.running(); from += block {
				s.rewrite(i, func(place int, value int64) int64 {
					if place >= from && place < from+block {
						return 0
					}
					return value
				})
			}
		}
		// Halving and shifting all together keep orders, ties and differences.
		for s.rewrite(i, func(_ int, value int64) int64 { return value / 2 }) {
			continue
		}
		if s.cost[0] > thorough {
			continue
		}
		s.lower(i, 0, func(int, int64, int64) bool { return true })
		for k := 0; k < len(s.valuesOf(i)); k++ {
			s.lower(i, k, func(_ int, value, chosen int64) bool { return value == chosen })
			s.lower(i, k, func(place int, _, _ int64) bool { return place == k })
		}
	}
}

func (s *step) isSimplified() bool { return !s.sizes && (s.kind == numberStep || s.kind == textStep) }

// flatten tries the simplest value everywhere, one step at a time.
func (s *shrinker) flatten() {
	for i := range s.steps {
		if s.steps[i].isSimplified() {
			s.rewrite(i, func(int, int64) int64 { return 0 })
		}
	}
}

// rewrite tries the best input with the values of step i changed.
func (s *shrinker) rewrite(i int, change func(place int, value int64) int64) bool {
	if !s.running() {
		return false
	}
	leaves := s.valuesOf(i)
	changed := false
	before := make([]int64, len(leaves))
	for place, leaf := range leaves {
		before[place] = leaf.value
		leaf.value = change(place, leaf.value)
		if step := &s.steps[i]; step.kind == textStep && before[place] >= int64(len(step.alphabet)) {
			leaf.value = before[place] // it stands once
		} else if step.kind == textStep {
			leaf.value = min(max(leaf.value, 0), int64(len(step.alphabet)-1))
		}
		changed = changed || leaf.value != before[place]
	}
	if changed && s.attempt(cut{}) {
		return true
	}
	for place, leaf := range leaves {
		leaf.value = before[place]
	}
	return false
}

// lower moves value k of step i towards zero, and by the same amount every
// value that moves selects.
func (s *shrinker) lower(i, k int, moves func(place int, value, chosen int64) bool) {
	current := func() int64 {
		if leaves := s.valuesOf(i); k < len(leaves) {
			return leaves[k].value
		}
		return 0
	}
	moveBy := func(distance int64) bool {
		chosen := current()
		if distance <= 0 || uint64(distance) > magnitude(chosen) {
			return false
		}
		if chosen > 0 {
			distance = -distance
		}
		return s.rewrite(i, func(place int, value int64) int64 {
			if moved, err := apply('+', value, distance); err == nil && moves(place, value, chosen) {
				return moved
			}
			return value
		})
	}
	// Most values do not matter at all, or only need to differ from a neighbour.
	for target := range int64(4) {
		if moveBy(int64(magnitude(current())) - target) {
			return
		}
	}
	for distance := int64(magnitude(current()) / 2); distance > 0 && s.running(); {
		if !moveBy(distance) {
			distance /= 2
		}
	}
}
