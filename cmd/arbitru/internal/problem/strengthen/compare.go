package strengthen

import (
	"cmp"
	"context"
	"slices"
)

// compare tries each candidate on the suspects that other candidates have caught, so that one test may do the work of
// several. Time may run out, so the small and the promising go first.
func (s *search) compare(ctx context.Context) error {
	const mostSmall = 3 * MostTests
	var small, large []*candidate
	for _, c := range s.candidates {
		if !c.isSmall() {
			large = append(large, c)
		} else if len(c.catches) > 0 || len(c.traits) > 0 {
			small = append(small, c)
		}
	}
	promisingFirst := func(a, b *candidate) int {
		return cmp.Or(trueFirst(a.catchesWhatTestsMiss(), b.catchesWhatTestsMiss()), b.rating()-a.rating())
	}
	slices.SortStableFunc(small, promisingFirst)
	slices.SortStableFunc(large, promisingFirst)
	queue := slices.Concat(small[:min(len(small), mostSmall)], large)
	return s.onEveryCore(ctx, inTurn(queue, s.tryOnOthersCatches))
}

func (s *search) tryOnOthersCatches(ctx context.Context, c *candidate) error {
	s.mu.Lock()
	suspects := s.caughtByOthers(c)
	s.mu.Unlock()
	for _, suspect := range suspects {
		failed, err := s.failsQuickly(ctx, c.solvedCase, suspect)
		if err != nil {
			return err
		}
		if failed {
			c.catches = append(c.catches, suspect)
		}
	}
	return nil
}

// caughtByOthers lists the suspects that some candidate has caught, and that are worth a first run on this one.
func (s *search) caughtByOthers(c *candidate) (suspects []*suspect) {
	for _, suspect := range s.sought {
		isWorthARun := suspect.passesAllTests() || suspect.isRater && c.isCheapFor(suspect)
		if suspect.hits > 0 && !c.tried[suspect] && !suspect.endless && isWorthARun {
			suspects = append(suspects, suspect)
		}
	}
	return suspects
}

func (c *candidate) catchesWhatTestsMiss() bool {
	return slices.ContainsFunc(c.catches, (*suspect).passesAllTests)
}

// trueFirst compares two flags for a sort.
func trueFirst(a, b bool) int { return oneIf(b) - oneIf(a) }
