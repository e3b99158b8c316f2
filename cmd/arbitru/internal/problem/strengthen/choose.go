package strengthen

import (
	"bytes"
	"cmp"
	"math"
	"slices"
)

// A choice moves candidates, one at a time, to the list of those that will be tests.
type choice struct {
	left, chosen []*candidate
}

// choose picks a few candidates that together catch the most, and returns them smallest first.
// There is always another input with a good rating, so at most mostRated are picked for that alone.
func choose(candidates []*candidate, mostRated int) []*candidate {
	const mostForTraits, keptForRatings = 6, 2
	c := choice{left: slices.Clone(candidates)}
	c.fill(MostTests, c.newCatches)
	c.fill(min(MostTests-keptForRatings, len(c.chosen)+mostForTraits), c.newTraits)
	c.fill(min(MostTests, len(c.chosen)+mostRated), c.rating)
	c.fill(MostTests, c.newTraits)
	slices.SortStableFunc(c.chosen, func(a, b *candidate) int { return len(a.input) - len(b.input) })
	return c.chosen
}

// fill keeps taking the candidate that gains most, until so many are chosen in all or none gains anything.
func (c *choice) fill(most int, gain func(*candidate) float64) {
	for len(c.chosen) < most && len(c.left) > 0 {
		best := slices.MaxFunc(c.left, func(a, b *candidate) int {
			return cmp.Or(
				cmp.Compare(gain(a), gain(b)),
				cmp.Compare(c.newTraits(a), c.newTraits(b)),
				cmp.Compare(c.rating(a), c.rating(b)),
				len(b.input)-len(a.input),
			)
		})
		if gain(best) == 0 {
			return
		}
		c.chosen = append(c.chosen, best)
		c.left = slices.DeleteFunc(c.left, func(other *candidate) bool { return bytes.Equal(other.input, best.input) })
	}
}

func (c *choice) timesCaught(s *suspect) (times int) {
	for _, chosen := range c.chosen {
		times += oneIf(slices.Contains(chosen.catches, s))
	}
	return times
}

// newCatches weighs the suspects that a candidate catches, and that no test and no chosen candidate does.
func (c *choice) newCatches(of *candidate) (sum float64) {
	for _, s := range of.catches {
		if !s.passesAllTests() || c.timesCaught(s) > 0 {
			continue
		}
		if s.isMutant() {
			sum++
		} else {
			sum += 10_000 // a program that a person wrote counts for more than all the mutants
		}
	}
	return sum
}

// newTraits weighs the traits that a candidate has, and that no chosen one does.
func (c *choice) newTraits(of *candidate) (sum float64) {
	for _, t := range of.traits {
		if slices.ContainsFunc(c.chosen, func(other *candidate) bool { return slices.Contains(other.traits, t) }) {
			continue
		}
		switch t.fact {
		case reachesBound:
			sum += 3
		case isCase:
			sum += 2
		default:
			sum++
		}
	}
	return sum
}

// rating weighs the raters that a candidate catches. Each counts for less, the more tests catch it already.
func (c *choice) rating(of *candidate) (sum float64) {
	for _, s := range of.catches {
		if s.isRater {
			sum += math.Pow(0.6, float64(s.smallCatches+c.timesCaught(s)))
		}
	}
	// A tiny input has room for only one mistake to show, so a second tiny one adds little.
	for _, other := range c.chosen {
		if of.tiny && other.tiny {
			sum /= 2
		}
	}
	const worthATest = 1.5
	if sum < worthATest {
		return 0
	}
	return sum
}
