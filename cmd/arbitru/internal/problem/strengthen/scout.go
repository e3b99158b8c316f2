package strengthen

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"arbitru/testgen"
)

// These streams make small inputs value by value. Most only scout: the watched solution alone runs on their inputs,
// and the suspects get just those that did something rare.

// addScouts adds the streams, for the kinds of test that have a description.
func (s *supply) addScouts(kinds []*testKind) {
	s.scheduler.Add(25, s.nextPromising)
	// Where the answer is yes or no, one of the two is often so rare that only going through inputs in order finds it.
	listed := 13.0
	if areAllLabelled(s.scored) {
		listed *= 4
	}
	s.scheduler.Add(listed, s.listing(kinds, func(d *testgen.Description) iter.Seq[[]byte] { return d.Tiny() }))
	s.scheduler.Add(listed, s.listing(kinds, s.substitutions))
	s.scheduler.Add(12, scouting(s.crowding(kinds)))
	s.scheduler.Add(8, scouting(s.exploring(kinds, crowdedSizes)))
	s.scheduler.Add(32, scouting(s.changing(s.atlas.rareOne)))
	s.scheduler.Add(listed/2, scouting(s.changing(s.atlas.withRareAnswer)))
	s.scheduler.Add(8, scouting(s.nextNearer))
}

func scouting(next offer) offer {
	return func() (plan, bool) {
		p, ok := next()
		return func() recipe {
			r := p()
			r.scouts = true
			return r
		}, ok
	}
}

// crowdedSizes are large enough for a wrong idea to show, and small enough for one slip to change the answer.
var crowdedSizes = []int{3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 50, 100}

// crowding draws inputs whose values are of one scale.
func (s *supply) crowding(kinds []*testKind) offer {
	return func() (plan, bool) {
		kind := anyOf(s.random, kinds)
		size := anyOf(s.random, crowdedSizes)
		seed := s.seed()
		return func() recipe { return recipe{kind: kind, written: kind.description.Crowd(seed, size)} }, true
	}
}

// listing scouts the inputs of a list for each kind, in turn and to their ends.
func (s *supply) listing(kinds []*testKind, list func(*testgen.Description) iter.Seq[[]byte]) offer {
	type listed struct {
		kind *testKind
		next func() ([]byte, bool)
	}
	var mu sync.Mutex
	var lists []listed
	for _, kind := range kinds {
		next, stop := iter.Pull(list(kind.description))
		s.stops = append(s.stops, stop)
		lists = append(lists, listed{kind, next})
	}
	take := func() recipe {
		mu.Lock()
		defer mu.Unlock()
		for len(lists) > 0 {
			first := lists[0]
			lists = lists[1:]
			if input, more := first.next(); more {
				lists = append(lists, first)
				return recipe{kind: first.kind, written: input, scouts: true}
			}
		}
		return recipe{scouts: true}
	}
	return func() (plan, bool) {
		// Finding an input may be slow, and the search's lock must not wait for that.
		if !mu.TryLock() {
			return nil, false
		}
		defer mu.Unlock()
		return take, len(lists) > 0
	}
}

func (s *supply) substitutions(d *testgen.Description) iter.Seq[[]byte] {
	return d.Substitutions(s.hints.Numbers)
}

// tweaking plans a few small changes to an input.
func (s *supply) tweaking(kind *testKind, input []byte, hints testgen.Hints) plan {
	seed := s.seed()
	return func() recipe { return recipe{kind: kind, written: kind.description.Tweak(input, seed, hints)} }
}

// changing makes a few small changes to the input that pick gives, if it gives one.
func (s *supply) changing(pick func(*rand.Rand) *specimen) offer {
	return func() (plan, bool) {
		from := pick(s.random)
		if from == nil {
			return nil, false
		}
		return s.tweaking(from.kind, from.input, s.hints), true
	}
}

// nextNearer tries to make equal two numbers that the solution compares, and that have seldom been so.
func (s *supply) nextNearer() (plan, bool) {
	if len(s.atlas.nearest) == 0 {
		return nil, false
	}
	from := anyOf(s.random, s.atlas.nearest)
	hints := s.hints
	if max(math.Abs(from.Left), math.Abs(from.Right)) < math.MaxInt64 {
		hints.Got = int64(from.Left)
		hints.Wanted = int64(from.Right)
	}
	return s.tweaking(from.kind, from.input, hints), true
}

func (s *supply) nextPromising() (plan, bool) {
	if len(s.failing) > 0 {
		r := s.failing[0]
		s.failing = s.failing[1:]
		return func() recipe { return r }, true
	}
	last := len(s.atlas.promising) - 1
	if last < 0 {
		return nil, false
	}
	found := s.atlas.promising[last]
	s.atlas.promising = s.atlas.promising[:last]
	return found.recipe, true
}

// nextBetterRated changes a well rated input a little, so that it may catch still more.
func (s *supply) nextBetterRated() (plan, bool) {
	changeable := slices.DeleteFunc(slices.Clone(s.bestRated), func(r record) bool { return len(r.input) > largestChanged })
	if len(changeable) == 0 {
		return nil, false
	}
	from := anyOf(s.random, changeable)
	return s.tweaking(from.kind, from.input, s.hints), true
}

// scout observes a candidate. It is tried on the suspects later, if it did something rare.
func (s *search) scout(ctx context.Context, c *candidate) error {
	digest := digestOf(c.input)
	s.mu.Lock()
	isNew := s.isNew(c.kind, digest) && !s.scouted[knownInput{digest, c.kind}]
	s.scouted[knownInput{digest, c.kind}] = true
	s.mu.Unlock()
	if !isNew {
		return nil
	}
	found, err := s.observeNew(ctx, c)
	if err != nil || len(c.input) > smallInput {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if found != nil {
		s.supply.atlas.promise(found)
		return nil
	}
	// The solution crashed or took long. If the model itself does so, the setter must be told.
	const mostUnobserved = 10
	s.unobserved++
	if s.unobserved <= mostUnobserved {
		s.supply.failing = append(s.supply.failing, recipe{kind: c.kind, written: c.input})
	}
	return nil
}

const mostUnusual = 30

// tryUnusual tries those of the inputs that are still only promising which would add most to the tests.
func (s *search) tryUnusual(ctx context.Context) error {
	found := findings{slices.Clone(s.candidates), s.supply.atlas}
	for _, promising := range found.promising {
		found.candidates = append(found.candidates, newCandidate(promising.recipe()))
	}
	c := s.newChoice(found)
	c.fill(mostUnusual/3, c.missingLabel)
	c.fill(mostUnusual, c.difference)
	untried := slices.DeleteFunc(c.chosen, func(chosen *candidate) bool { return chosen.hosts != nil })
	return s.onEveryCore(ctx, inTurn(untried, s.try))
}

// observeNew gives a candidate its behaviour, and adds it to the atlas. It gives nil if the behaviour cannot be seen.
func (s *search) observeNew(ctx context.Context, c *candidate) (found *specimen, err error) {
	c.runs++
	c.behaviour, err = s.observe(ctx, c.input)
	if c.behaviour == nil {
		return nil, err
	}
	found = &specimen{kind: c.kind, input: c.input, behaviour: c.behaviour}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.supply.atlas.note(found)
	return found, nil
}
