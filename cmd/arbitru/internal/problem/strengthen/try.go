package strengthen

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"
)

// try runs suspects on a candidate, and keeps it if it is of use.
func (s *search) try(ctx context.Context, c *candidate) (err error) {
	if !s.claimIfNew(c) {
		return nil
	}
	const tinyInput = 60
	largestTest := s.scored[len(s.scored)-1]
	c.tiny = len(c.input) < tinyInput && largestTest.size >= tinyInput

	err = s.findHosts(ctx, c)
	if len(c.hosts) == 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.hostless++
		return err
	}
	if agreed, err := s.solve(ctx, c); !agreed {
		return err
	}
	if c.behaviour == nil && !c.climbs && !c.forListed {
		if _, err := s.observeNew(ctx, c); err != nil {
			return err
		}
	}
	sum := s.summarise(int64(len(c.input)), c.Answer)
	c.answerWords = sum.words
	c.traits = slices.Concat(c.traits, sum.traits, s.branchesOf(c.behaviour))
	c.traits = slices.DeleteFunc(c.traits, func(t trait) bool { return s.traits[t] })
	if c.isUsual && s.lacks(ctx, c.kind, c.drawn) {
		c.traits = append(c.traits, trait{fact: isCase, name: c.drawn.Name})
	}

	s.mu.Lock()
	s.result.Tried++
	isRecord := s.supply.noteExtremes(c.recipe, sum.extremes, len(c.input) > smallInput)
	batches := batchesOf(s.toTryOn(c, isRecord), math.MaxInt)
	s.mu.Unlock()

	if err := s.runOn(ctx, c, batches); err != nil {
		return err
	}
	if !s.isWorthKeeping(c) {
		return nil
	}
	agreed, err := s.confirm(ctx, c)
	if agreed {
		s.keep(c)
	}
	return err
}

// claimIfNew reports whether a candidate's input is new, and if so sees that it is not tried again.
// An input that only a few suspects will meet may come again, for the others.
func (s *search) claimIfNew(c *candidate) bool {
	digest := digestOf(c.input)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isNew(c.kind, digest) {
		return false
	}
	s.known[knownInput{digest, c.kind}] = !c.climbs && !c.forListed
	return true
}

func (s *search) isNew(kind *testKind, digest string) bool {
	return !s.known[knownInput{digest, kind}] && !s.known[knownInput{digest: digest}]
}

// toTryOn lists the suspects that are worth running on a candidate.
// isRecord says that its answer is clearly the greatest so far.
func (s *search) toTryOn(c *candidate, isRecord bool) (suspects []*suspect) {
	for _, suspect := range s.sought {
		if s.isWorthTrying(suspect, c, isRecord) {
			suspects = append(suspects, suspect)
		}
	}
	return suspects
}

// A mutant that has passed so many inputs is most likely harmless, so it is spared most of the ordinary ones.
const triesOfHarmless = 20

func (s *search) isWorthTrying(suspect *suspect, c *candidate, isRecord bool) bool {
	switch {
	case c.forListed:
		return suspect.isListed() && suspect.hits == 0
	case !suspect.passesAllTests():
		return s.mayRate(suspect, c)
	case c.climbs && !isRecord:
		// The input was made only to slow one suspect down, or to give a greater answer.
		return suspect == c.against
	case c.isOrdinary() && suspect.isMutant() && suspect.hits == 0 && suspect.tries > triesOfHarmless:
		const oneIn = 4
		return c.checksum()%oneIn == 0
	case c.isSmall() && !suspect.isCostly():
		return suspect.hits < enoughHits
	}
	// A costly run is only for a suspect that nothing has caught.
	return suspect.hits == 0
}

// runOn runs batches of suspects on a candidate, and notes those that fail.
// Most inputs catch no rater, so after a few such runs the other raters are skipped.
func (s *search) runOn(ctx context.Context, c *candidate, batches []batch) error {
	const firstRaterRuns, raterRunsPerCatch = 5, 4
	raterRunsLeft := firstRaterRuns
	rand.New(rand.NewPCG(uint64(c.checksum()), 0)).Shuffle(len(batches), reflect.Swapper(batches))
	for _, b := range batches {
		s.mu.Lock()
		isRater := b[0].isRater
		s.mu.Unlock()
		if isRater && raterRunsLeft == 0 {
			continue
		}
		caught, took, err := s.catch(ctx, c.solvedCase, b)
		if err != nil {
			return err
		}
		c.catches = append(c.catches, caught...)
		c.runs += 1 + len(caught)
		s.noteRun(c, b, took)
		if isRater {
			raterRunsLeft += raterRunsPerCatch*len(caught) - 1
		}
	}
	return nil
}

// noteRun records that a batch has run. If a lone suspect was slow, the supply looks for inputs that make it slower.
func (s *search) noteRun(c *candidate, b batch, took time.Duration) {
	doubtful, _ := s.timeLimits(c.solvedCase, b[0])
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, suspect := range b {
		c.tried[suspect] = true
		suspect.tries++
	}
	if len(b) == 1 && b[0].passesAllTests() && took > doubtful/2 {
		s.supply.noteSlowRun(c.recipe, b[0], took)
	}
}

// isWorthKeeping reports whether a candidate catches something, has a behaviour to compare with the others,
// or has traits that no other has all of.
func (s *search) isWorthKeeping(c *candidate) bool {
	if len(c.catches) > 0 || c.behaviour != nil || c.holdsManyCases() {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	isAsGood := func(other *candidate) bool { return other.hasAll(c.traits) }
	return len(c.traits) > 0 && !slices.ContainsFunc(s.candidates, isAsGood)
}

// keep adds a candidate, drops those that it makes useless, and tells the supply what it caught.
func (s *search) keep(c *candidate) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isOutdone := func(other *candidate) bool {
		return len(other.catches) == 0 && other.behaviour == nil && c.hasAll(other.traits)
	}
	s.candidates = append(slices.DeleteFunc(s.candidates, isOutdone), c)
	for _, caught := range c.catches {
		caught.hits++
		s.supply.stopSlowing(caught)
	}
	s.appointRaters(c)
	isListedAndUncaught := func(other *suspect) bool { return other.isListed() && other.hits == 0 }
	if !slices.ContainsFunc(s.sought, isListedAndUncaught) {
		s.supply.endWithListed()
	}
	if c.isSmall() {
		rating := c.rating()
		if c.tiny {
			rating /= 2
		}
		s.supply.noteRating(c.recipe, c.input, rating)
	}
}
