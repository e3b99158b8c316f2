package strengthen

import (
	"cmp"
	"slices"
	"time"
)

// A record is the input that has done best at something so far. The supply varies it, to do better still.
type record struct {
	recipe
	// of is the *suspect that it slows down, or the extreme of the answer that it makes great. A rating has nil.
	of     any
	height float64
	// input is kept only with a rating.
	input []byte
}

// raise replaces the record of the same thing, if r is at least as high: a tie must win, for a climb to cross level
// ground. It reports whether r is clearly higher. Only a drawn case holds a record, as no other can be varied.
func raise(records *[]record, r record) bool {
	if !r.isDrawn() {
		return false
	}
	at := slices.IndexFunc(*records, func(old record) bool { return old.of == r.of })
	if at < 0 {
		*records = append(*records, r)
		return true
	}
	old := (*records)[at].height
	if r.height >= old {
		(*records)[at] = r
	}
	return r.height > 1.1*old
}

func (s *supply) noteRating(r recipe, input []byte, rating int) {
	const mostKept = 10
	if r.generator != nil || rating == 0 {
		return
	}
	// Among equals the newest comes first, for a climb to cross level ground.
	s.bestRated = slices.Insert(s.bestRated, 0, record{recipe: r, height: float64(rating), input: input})
	slices.SortStableFunc(s.bestRated, func(a, b record) int { return cmp.Compare(b.height, a.height) })
	s.bestRated = s.bestRated[:min(len(s.bestRated), mostKept)]
}

func (s *supply) noteSlowRun(r recipe, of *suspect, took time.Duration) {
	raise(&s.slowest, record{recipe: r, of: of, height: took.Seconds()})
}

// stopSlowing ends the search for inputs that slow a suspect down.
func (s *supply) stopSlowing(caught *suspect) {
	s.slowest = slices.DeleteFunc(s.slowest, func(r record) bool { return r.of == caught })
}

// noteExtremes reports whether some value of an answer is clearly the greatest so far.
// It passes over 0, 1 and -1, which mostly stand for a special case.
func (s *supply) noteExtremes(r recipe, extremes map[extreme]float64, isLarge bool) (isRecord bool) {
	records := &s.greatestSmall
	if isLarge || r.drawn.Size == fullSize {
		records = &s.greatestLarge
	} else if r.drawn.Size > climbingSize {
		return false
	}
	for which, size := range extremes {
		if size > 1 && raise(records, record{recipe: r, of: which, height: size}) {
			isRecord = true
		}
	}
	return isRecord
}
