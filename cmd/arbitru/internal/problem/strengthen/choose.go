package strengthen

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
)

// A choice moves candidates, one at a time, to the list of those that will be tests.
type choice struct {
	left, chosen []*candidate
	// caught and had count the chosen candidates that catch each suspect, and that have each trait.
	caught map[*suspect]int
	had    map[trait]int
	*variety
	// timeLeft is what remains for checking the chosen, and cost gives a candidate's part of it.
	timeLeft time.Duration
	cost     func(*candidate) time.Duration
	// isHurried is set if a candidate was left out for its cost.
	isHurried bool
}

func (b *baseline) newChoice(found findings) *choice {
	return &choice{
		left: slices.Clone(found.candidates), caught: map[*suspect]int{}, had: map[trait]int{},
		variety: newVariety(found, b.scored), cost: func(*candidate) time.Duration { return 0 },
	}
}

// chooseInTime chooses no more tests than there is time to check.
func (r *run) chooseInTime(found findings) []*candidate {
	c := r.newChoice(found)
	c.timeLeft = r.budget.forChecking()
	c.cost = r.timeToCheck
	chosen := c.choose(MostTests - r.foundBefore())
	if c.isHurried {
		r.warn(i18n.Text("strengthen.no_time_for_checking"))
	}
	return chosen
}

// timeToCheck guesses how long it takes to make a candidate again, and to judge the solutions on it.
// A solution is taken to need as long as it ever does on the tests up to the next in size.
func (r *run) timeToCheck(c *candidate) time.Duration {
	sum := c.making
	for _, s := range r.solutions {
		longest := c.took[s]
		for _, test := range r.scored {
			if _, isTimed := c.took[s]; isTimed || test.position >= len(s.got.Tests) {
				break
			}
			longest = max(longest, s.got.Tests[test.position].Wall)
			if test.size >= int64(len(c.input)) {
				break
			}
		}
		sum += longest
	}
	// Cores are seldom all busy on so few tests.
	return sum / time.Duration(min(r.Judge.Jobs(), 2))
}

// choose picks the candidates that together catch the most, and returns them smallest first.
// There is always another input that is demanding or different, so at most mostSpare are picked for that alone.
func (c *choice) choose(mostSpare int) []*candidate {
	const mostForLabels, mostForTraits, keptForSpare, mostRated = 6, 5, 8, 3
	c.fill(MostTests, c.newCatches)
	c.fill(min(MostTests, len(c.chosen)+mostForLabels), c.missingLabel)
	c.fill(min(MostTests-keptForSpare, len(c.chosen)+mostForTraits), c.newTraits)
	spareEnd := min(MostTests, len(c.chosen)+mostSpare)
	c.fill(min(spareEnd, len(c.chosen)+mostRated), c.rating)
	c.fill(spareEnd, c.difference)
	c.fill(MostTests, c.newTraits)
	slices.SortStableFunc(c.chosen, func(a, b *candidate) int { return len(a.input) - len(b.input) })
	return c.chosen
}

// inOrderOfUse picks many candidates, the most useful first.
func (c *choice) inOrderOfUse(most int) []*candidate {
	c.fill(most, c.newCatches)
	c.fill(most, c.missingLabel)
	c.fill(most, c.newTraits)
	c.fill(most/4, c.rating)
	c.fill(most, c.rarity)
	return c.chosen
}

// fill keeps taking the candidate that gains most, until so many are chosen in all or none gains anything.
func (c *choice) fill(most int, gain func(*candidate) float64) {
	for len(c.chosen) < most {
		best := c.best(gain)
		if best == nil {
			return
		}
		c.left = slices.DeleteFunc(c.left, func(other *candidate) bool { return bytes.Equal(other.input, best.input) })
		if cost := c.cost(best); cost <= c.timeLeft {
			c.timeLeft -= cost
			c.take(best)
		} else {
			c.isHurried = true
		}
	}
}

// best returns nil if no candidate gains anything.
func (c *choice) best(gain func(*candidate) float64) *candidate {
	var tied []*candidate
	most := 0.0
	for _, other := range c.left {
		gained := gain(other)
		if gained > most {
			most, tied = gained, nil
		}
		if gained == most && most > 0 {
			tied = append(tied, other)
		}
	}
	if tied == nil {
		return nil
	}
	return slices.MaxFunc(tied, func(a, b *candidate) int {
		return cmp.Or(
			cmp.Compare(c.newTraits(a), c.newTraits(b)),
			cmp.Compare(c.rating(a), c.rating(b)),
			cmp.Compare(c.rarity(a), c.rarity(b)),
			len(b.input)-len(a.input),
		)
	})
}

func (c *choice) take(best *candidate) {
	c.chosen = append(c.chosen, best)
	for _, s := range best.catches {
		c.caught[s]++
	}
	for _, t := range best.traits {
		c.had[t]++
	}
	c.add(best.behaviour)
}

// newCatches weighs the suspects that a candidate catches, and that no test and no chosen candidate does.
func (c *choice) newCatches(of *candidate) (sum float64) {
	for _, s := range of.catches {
		if !s.passesAllTests() || c.caught[s] > 0 {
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
	if of.holdsManyCases() {
		sum += 10
	}
	for _, t := range of.traits {
		switch {
		case c.had[t] > 0:
		case t.fact == reachesBound:
			sum += 3
		case t.fact == isCase, t.isBranch():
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
			sum += math.Pow(0.6, float64(s.smallCatches+c.caught[s]))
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
