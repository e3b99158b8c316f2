package testgen

import (
	"iter"
	"slices"
	"sync"

	"arbitru/testgen/internal/draw"
)

// notableNumbers lists, smallest first, the numbers that have a property which almost no random one has: the sums and
// differences of two powers of 2 or of 10, the powers of other small numbers, factorials and Fibonacci numbers.
var notableNumbers = sync.OnceValue(func() []int64 {
	const most = 1 << 62
	var all []int64
	series := func(next func(last int64, place int) int64) []int64 {
		terms := []int64{1}
		for term := next(1, 1); term < most; term = next(term, len(terms)) {
			terms = append(terms, term)
		}
		all = append(all, terms...)
		return terms
	}
	for base := int64(2); base <= 10; base++ {
		powers := series(func(last int64, _ int) int64 { return draw.Times(last, base) })
		for i := 0; i < len(powers) && (base == 2 || base == 10); i++ {
			for _, lower := range powers[:i] {
				all = append(all, powers[i]-lower, powers[i]+lower)
			}
		}
	}
	series(func(last int64, place int) int64 { return draw.Times(last, int64(place)+1) })
	before := int64(1)
	series(func(last int64, _ int) (sum int64) {
		sum, before = before+last, last
		return sum
	})
	slices.Sort(all)
	return slices.Compact(all)
})

// Substitutions yields the inputs that differ from one short input in one number, and fit d. That number is each of some
// constants and their neighbours, and then, if the input has at most three values, each notable number.
func (d *Description) Substitutions(constants []int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		const seed, size = 1, 4
		root, err := d.readTree(d.Crowd(seed, size))
		if err != nil {
			return
		}
		var numbers []int64
		for _, c := range constants {
			numbers = append(numbers, c, draw.Add(c, -1), draw.Add(c, 1))
		}
		const fewValues = 3
		if d.costOf(&root)[0] <= fewValues {
			numbers = append(numbers, notableNumbers()...)
		}
		byStep := d.cellsByStep(&root)
		for _, number := range numbers {
			for i, cells := range byStep {
				if d.steps[i].kind != numberStep || len(cells) == 0 {
					continue
				}
				if changed := d.substituted(&root, cells[0], number); changed != nil && !yield(changed) {
					return
				}
			}
		}
	}
}

func (d *Description) substituted(root *node, c cell, number int64) []byte {
	if number < c.lo || number > c.hi {
		return nil
	}
	was := c.value
	c.value = number
	changed := root.copied()
	c.value = was
	return d.mended(&changed)
}
