package strengthen

import (
	"cmp"
	"context"
	"slices"
)

// compare tries each candidate on the suspects that other candidates have caught, so that one test may do the work of
// several. Time may run out, so the small and the promising go first.
func (s *search) compare(ctx context.Context) error {
	queue := slices.SortedStableFunc(slices.Values(s.candidates), func(a, b *candidate) int {
		return cmp.Or(
			trueFirst(a.isSmall(), b.isSmall()),
			trueFirst(a.catchesWhatTestsMiss(), b.catchesWhatTestsMiss()),
			b.rating()-a.rating(),
		)
	})
	return s.onEveryCore(ctx, func(ctx context.Context) (more bool, err error) {
		s.mu.Lock()
		if len(queue) == 0 {
			s.mu.Unlock()
			return false, nil
		}
		c := queue[0]
		queue = queue[1:]
		suspects := s.caughtByOthers(c)
		s.mu.Unlock()

		for _, suspect := range suspects {
			failed, err := s.failsQuickly(ctx, c.solvedCase, suspect)
			if err != nil {
				return true, err
			}
			if failed {
				c.catches = append(c.catches, suspect)
			}
		}
		return true, nil
	})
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
