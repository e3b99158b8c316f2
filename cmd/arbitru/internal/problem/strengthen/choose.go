package strengthen

import (
	"bytes"
	"cmp"
	"math"
	"slices"
)

// A choice is the finds that are to be tests.
type choice struct {
	finds, chosen []*find
}

// choose keeps few finds that together catch the most, smallest first. The suspects that pass every test come first.
// Places that are left go to the traits that no test has, and to the mutants that few small tests catch.
// There is no end to those, so at most mostRated tests are chosen for them.
func choose(finds []*find, mostRated int) []*find {
	const mostForTraits = 6
	c := choice{finds: slices.Clone(finds)}
	c.fill(MostTests, c.freeCaught)
	c.fill(min(MostTests-2, len(c.chosen)+mostForTraits), c.newTraits)
	c.fill(min(MostTests, len(c.chosen)+mostRated), c.rating)
	c.fill(MostTests, c.newTraits)
	slices.SortStableFunc(c.chosen, func(a, b *find) int { return len(a.input) - len(b.input) })
	return c.chosen
}

// fill takes the find that gains most, again and again.
func (c *choice) fill(room int, gain func(*find) float64) {
	for len(c.chosen) < room && len(c.finds) > 0 {
		best := slices.MaxFunc(c.finds, func(a, b *find) int {
			return cmp.Or(cmp.Compare(gain(a), gain(b)), cmp.Compare(c.newTraits(a), c.newTraits(b)),
				cmp.Compare(c.rating(a), c.rating(b)), len(b.input)-len(a.input))
		})
		if gain(best) == 0 {
			return
		}
		c.chosen = append(c.chosen, best)
		c.finds = slices.DeleteFunc(c.finds, func(f *find) bool { return bytes.Equal(f.input, best.input) })
	}
}

func (c *choice) timesCaught(s *suspect) (times int) {
	for _, f := range c.chosen {
		times += oneIf(slices.Contains(f.catches, s))
	}
	return times
}

func (c *choice) freeCaught(f *find) (sum float64) {
	for _, s := range f.catches {
		if s.isFree() && c.timesCaught(s) == 0 {
			// What a person wrote counts for more than all the mutants.
			sum += float64(1 + 10_000*oneIf(s.family == nil))
		}
	}
	return sum
}

func (c *choice) newTraits(f *find) (sum float64) {
	for _, t := range f.traits {
		if !slices.ContainsFunc(c.chosen, func(other *find) bool { return slices.Contains(other.traits, t) }) {
			sum += float64(1 + 2*oneIf(t.fact == reachesBound) + oneIf(t.fact == isCase))
		}
	}
	return sum
}

// rating counts the panel's mutants, each for less the more tests catch it. A few are not worth a test.
func (c *choice) rating(f *find) (sum float64) {
	for _, s := range f.catches {
		if s.onPanel {
			sum += math.Pow(0.6, float64(s.smallCatches+c.timesCaught(s)))
		}
	}
	// A tiny input has room for one mistake, so another like it adds little.
	for _, other := range c.chosen {
		sum /= float64(1 + oneIf(f.tiny && other.tiny))
	}
	if sum < 1.5 {
		return 0
	}
	return sum
}
