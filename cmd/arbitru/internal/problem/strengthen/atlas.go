package strengthen

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"arbitru/cmd/arbitru/internal/problem/mutate"
)

// An atlas holds what the small inputs have shown so far, and the inputs that are worth changing.
// The search's lock guards it.
type atlas struct {
	// inputs counts the inputs that were observed, and times those that had each feature.
	inputs int
	times  map[feature]int
	// features is in the order in which they were first seen, and holders has an input for each.
	features []feature
	holders  map[feature]*specimen
	// nearest holds, for each comparison whose sides have seldom been equal, the input on which they came nearest.
	nearest []nearMiss
	// equalities counts, by decision, the inputs on which its sides were equal.
	equalities map[int]int
	// firstOfLabel holds the first few inputs that had each label as their answer.
	firstOfLabel map[string][]*specimen
	// promising holds the scouted inputs that did something rare, the most promising last.
	promising []*specimen
}

// A specimen is a small input whose behaviour is known.
type specimen struct {
	kind  *testKind
	input []byte
	*behaviour
}

func (s *specimen) recipe() recipe {
	return recipe{kind: s.kind, written: s.input, behaviour: s.behaviour}
}

// A nearMiss is an input on which two numbers were compared, and were close.
type nearMiss struct {
	*specimen
	mutate.Course
}

// A feature that no more inputs than this have had is still worth a closer look.
const rareTimes = 8

// An answer is rare for longer, as the first inputs that have it are often trivial, such as aaaa for a palindrome.
const rareLabelTimes = 24

// Only an input of up to this size is changed into others, as a change to a larger one seldom shows.
const largestChanged = 2 << 10

func newAtlas() *atlas {
	return &atlas{
		times: map[feature]int{}, holders: map[feature]*specimen{}, equalities: map[int]int{},
		firstOfLabel: map[string][]*specimen{},
	}
}

// note adds an input, and sets its novelty.
func (a *atlas) note(s *specimen) {
	a.inputs++
	isChangeable := len(s.input) <= largestChanged && s.kind.takesChanges()
	for _, f := range s.features {
		a.times[f]++
		times := a.times[f]
		if times <= rareTimes {
			s.novelty += 1 / float64(times)
		}
		holder := a.holders[f]
		if holder == nil && isChangeable {
			a.features = append(a.features, f)
		}
		// A holder gives way to a newer one that is not much longer, so that the changes add up.
		if isChangeable && (holder == nil || len(s.input) <= len(holder.input)*5/4+8) {
			a.holders[f] = s
		}
	}
	if !isChangeable {
		return
	}
	for _, course := range s.courses {
		a.noteCourse(s, course)
	}
	if first := a.firstOfLabel[s.label]; s.label != "" && len(first) < rareLabelTimes {
		a.firstOfLabel[s.label] = append(first, s)
		s.novelty += 1 / float64(1+len(first))
	}
}

func (a *atlas) noteCourse(s *specimen, course mutate.Course) {
	at := slices.IndexFunc(a.nearest, func(n nearMiss) bool { return n.Decision == course.Decision })
	if course.Times[mutate.Equal] > 0 {
		a.equalities[course.Decision]++
		if at >= 0 {
			// The next near miss starts afresh, and so may lead to another input.
			a.nearest = slices.Delete(a.nearest, at, at+1)
		}
		return
	}
	switch {
	case a.equalities[course.Decision] >= rareTimes || math.IsInf(course.Gap(), 0):
	case at < 0:
		a.nearest = append(a.nearest, nearMiss{s, course})
	case course.Gap() <= a.nearest[at].Gap():
		a.nearest[at] = nearMiss{s, course}
	}
}

// promise keeps a scouted input for the suspects to run on, if it did something rare.
func (a *atlas) promise(s *specimen) {
	if s.novelty == 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(a.promising, s, func(x, y *specimen) int { return cmp.Compare(x.novelty, y.novelty) })
	a.promising = slices.Insert(a.promising, at, s)
}

// rareOne gives an input that has a rare feature, or nil if there is none yet.
func (a *atlas) rareOne(random *rand.Rand) *specimen {
	if len(a.features) == 0 {
		return nil
	}
	// The more features are compared, the rarer the winner is.
	rarest := anyOf(random, a.features)
	for range anyOf(random, []int{0, 2, 6, 12, 40}) {
		if f := anyOf(random, a.features); a.times[f] < a.times[rarest] {
			rarest = f
		}
	}
	return a.holders[rarest]
}

// withRareAnswer gives an input whose answer few others have had, or nil if there is none.
func (a *atlas) withRareAnswer(random *rand.Rand) *specimen {
	var rare []*specimen
	for _, label := range slices.Sorted(maps.Keys(a.firstOfLabel)) {
		if first := a.firstOfLabel[label]; len(first) < rareLabelTimes {
			rare = append(rare, first...)
		}
	}
	if rare == nil {
		return nil
	}
	return anyOf(random, rare)
}
