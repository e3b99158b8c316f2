package strengthen

import (
	"math"
	"math/rand/v2"
	"slices"

	"arbitru/cmd/arbitru/internal/problem/timeshare"
	"arbitru/testgen"
)

// A supply chooses the inputs of a search, from streams that each look for mistakes in another way.
// The search's lock guards it.
type supply struct {
	*baseline
	random    *rand.Rand
	scheduler timeshare.Scheduler[plan]
	// spent is the share of the search that is over.
	spent float64
	// named holds the description's named cases that are still to be tried, the usual ones first.
	named []recipe
	// slowest holds the slowest input so far for each suspect that some input slows down.
	slowest []record
	// greatestSmall and greatestLarge hold the small and the large inputs with the greatest answers.
	greatestSmall, greatestLarge []record
	// bestRated holds the small inputs with the best ratings.
	bestRated []record
	// enlarged holds the with of each small input that has been tried at full size.
	enlarged map[string]bool
	atlas    *atlas
	hints    testgen.Hints
	// failing holds the scouted inputs on which the watched solution failed, until they are tried.
	failing []recipe
	// stops end the lists of inputs.
	stops []func()
}

// A plan works out a recipe. That may be slow, so it is called without the search's lock.
type plan func() recipe

// An offer gives the next plan of a stream, or false if it has none just now.
type offer = func() (plan, bool)

// The sizes at which random inputs are drawn.
var (
	smallSizes    = []int{2, 3, 4, 5, 6, 8, 10, 12, 16}
	middlingSizes = []int{25, 40, 70, 100, 200, 500, 1000}
)

const (
	fullSize = 0
	// Climbing is a hundred times quicker at this size than at full size, and mostly ends at the same shapes.
	climbingSize = 200
)

func newSupply(r *run) *supply {
	// Adding tests changes the problem's digest, so a second run tries other inputs.
	var key [32]byte
	copy(key[:], r.Problem.Digest)
	s := &supply{
		baseline: r.baseline, random: rand.New(rand.NewChaCha8(key)), enlarged: map[string]bool{},
		atlas: newAtlas(), hints: r.hints,
	}
	if described := r.describedKinds(); len(described) > 0 {
		s.addDrawn(described)
		s.scheduler.Add(8, s.crowding(described))
		s.scheduler.Add(10, s.nextBetterRated)
		if r.canObserve() {
			s.addScouts(described)
		}
	}
	if generators := s.seededGenerators(); len(generators) > 0 {
		s.scheduler.Add(20, s.reseeding(generators))
	}
	return s
}

// addDrawn adds the streams that draw cases of the description.
func (s *supply) addDrawn(kinds []*testKind) {
	s.listNamedCases(kinds)
	s.scheduler.Add(6, s.exploring(kinds, smallSizes))
	s.scheduler.Add(12, s.exploring(kinds, middlingSizes))
	s.scheduler.Add(6, s.pinning(kinds))
	s.scheduler.Add(6, s.nextLikeBestRated)
	s.scheduler.Add(8, s.climbing(&s.greatestSmall, climbingSize))
	s.scheduler.Add(20, s.climbing(&s.slowest, fullSize))
	s.scheduler.Add(60, s.nextForListed)
	// Small inputs go first, as each mutant that they catch is one less to run on the large ones.
	const early, late = 0.3, 0.6
	s.scheduler.Add(60, s.after(early, s.nextUsual))
	s.scheduler.Add(8, s.after(early, s.nextNamed))
	s.scheduler.Add(12, s.after(early, s.exploring(kinds, []int{fullSize})))
	// These build on what small inputs have shown.
	s.scheduler.Add(15, s.after(late, s.nextEnlarged))
	s.scheduler.Add(8, s.after(late, s.climbing(&s.greatestLarge, fullSize)))
}

func (s *supply) close() {
	for _, stop := range s.stops {
		stop()
	}
}

// next gives the next input's plan, and the stream to charge for it.
func (s *supply) next(spent float64) (plan, *timeshare.Stream[plan]) {
	s.spent = spent
	return s.scheduler.Next() // exploring and reseeding always offer one
}

func (s *supply) seed() int64 { return 1 + s.random.Int64N(math.MaxInt32) }

func anyOf[T any](random *rand.Rand, all []T) T { return all[random.IntN(len(all))] }

// after holds a stream back until a share of the search is over.
func (s *supply) after(share float64, next offer) offer {
	return func() (plan, bool) {
		if s.spent < share {
			return nil, false
		}
		return next()
	}
}

// exploring draws inputs of some sizes. Most have a random range and shape for each item; the others are plain.
func (s *supply) exploring(kinds []*testKind, sizes []int) offer {
	return func() (plan, bool) {
		r := recipe{kind: anyOf(s.random, kinds), seed: s.seed()}
		r.drawn.Size = anyOf(s.random, sizes)
		isPlain := r.drawn.Size != fullSize && s.random.IntN(4) == 0
		return func() recipe {
			if !isPlain {
				r.drawn = r.kind.description.Explore(r.seed, r.drawn.Size)
			}
			return r
		}, true
	}
}

// pinning holds one item at a constant of the solution or next to it. Or it makes one size great beside the others.
func (s *supply) pinning(kinds []*testKind) offer {
	// Smaller numbers come up by themselves.
	const leastPinned, manyTurns = 8, 300
	values := slices.DeleteFunc(slices.Clone(s.hints.Numbers), func(n int64) bool { return max(n, -n) < leastPinned })
	values = append(values, manyTurns)
	return func() (plan, bool) {
		r := recipe{kind: anyOf(s.random, kinds), seed: s.seed()}
		value := anyOf(s.random, values) + s.random.Int64N(3) - 1
		size := anyOf(s.random, crowdedSizes)
		return func() recipe {
			r.drawn = r.kind.description.Pin(r.seed, size, value)
			return r
		}, true
	}
}

// listNamedCases lists the cases of each kind's description that are not tests already.
func (s *supply) listNamedCases(kinds []*testKind) {
	for _, kind := range kinds {
		for i, c := range kind.description.Cases() {
			isThatCase := func(test *oldTest) bool { return test.Origin.Text == c.Name }
			if !slices.ContainsFunc(kind.tests, isThatCase) {
				s.named = append(s.named, recipe{kind: kind, drawn: c, seed: s.seed(), isUsual: i < usualCases})
			}
		}
	}
	slices.SortStableFunc(s.named, func(a, b recipe) int { return trueFirst(a.isUsual, b.isUsual) })
}

// beginWithListed adds a first round of the usual cases for the listed wrong solutions alone,
// so that they need not wait for hundreds of mutants to run on each.
func (s *supply) beginWithListed() {
	first := slices.DeleteFunc(slices.Clone(s.named), func(r recipe) bool { return !r.isUsual })
	for i := range first {
		first[i].forListed = true
	}
	s.named = append(first, s.named...)
}

// endWithListed drops what is left of that round.
func (s *supply) endWithListed() {
	s.named = slices.DeleteFunc(s.named, func(r recipe) bool { return r.forListed })
}

func (s *supply) nextForListed() (plan, bool) {
	if len(s.named) == 0 || !s.named[0].forListed {
		return nil, false
	}
	return s.nextNamed()
}

func (s *supply) hasUsual() bool { return len(s.named) > 0 && s.named[0].isUsual }

// nextUsual gives the usual cases a large share of their own, so that even a short search tries them.
func (s *supply) nextUsual() (plan, bool) {
	if !s.hasUsual() {
		return nil, false
	}
	return s.nextNamed()
}

func (s *supply) nextNamed() (plan, bool) {
	if len(s.named) == 0 {
		return nil, false
	}
	r := s.named[0]
	s.named = s.named[1:]
	return func() recipe { return r }, true
}

// nextLikeBestRated draws the case of a well rated input with another seed, and half of the time varies the case too.
func (s *supply) nextLikeBestRated() (plan, bool) {
	drawn := slices.DeleteFunc(slices.Clone(s.bestRated), func(r record) bool { return !r.isDrawn() })
	if len(drawn) == 0 {
		return nil, false
	}
	from := anyOf(s.random, drawn)
	varies := s.random.IntN(2) == 0
	r := recipe{kind: from.kind, drawn: from.drawn, seed: s.seed()}
	return func() recipe {
		if varies {
			r.drawn = r.kind.description.Vary(r.drawn, r.seed)
		}
		return r
	}, true
}

// nextEnlarged tries at full size the small inputs with the greatest answers, and then the best rated.
func (s *supply) nextEnlarged() (plan, bool) {
	for _, from := range slices.Concat(s.greatestSmall, s.bestRated) {
		if !from.isDrawn() || s.enlarged[from.drawn.With] {
			continue
		}
		s.enlarged[from.drawn.With] = true
		r := recipe{kind: from.kind, seed: s.seed(), climbs: from.of != nil}
		return func() recipe {
			r.drawn = r.kind.description.Enlarge(from.drawn)
			return r
		}, true
	}
	return nil, false
}

// climbing varies an input that holds a record, in search of one that beats it.
func (s *supply) climbing(records *[]record, size int) offer {
	return func() (plan, bool) {
		if len(*records) == 0 {
			return nil, false
		}
		from := anyOf(s.random, *records)
		r := recipe{kind: from.kind, seed: s.seed(), climbs: true}
		r.against, _ = from.of.(*suspect)
		if size != fullSize {
			from.drawn.Size = size
		}
		return func() recipe {
			r.drawn = r.kind.description.Vary(from.drawn, r.seed)
			return r
		}, true
	}
}

// seededGenerators has a recipe, with no seed yet, for each block whose generator takes one.
func (s *baseline) seededGenerators() (recipes []recipe) {
	p := s.tools.Problem
	reseeded := p.Tests(p.Seed + 1)
	for _, kind := range s.kinds {
		for _, test := range kind.tests {
			hasGenerator := test.Generator != nil || test.Builtin != ""
			takesSeed := reseeded[test.position].Recipe != test.Recipe
			isSameBlock := func(r recipe) bool { return r.generator.Line == test.Line && r.generator.Generator == test.Generator }
			if hasGenerator && takesSeed && !slices.ContainsFunc(recipes, isSameBlock) {
				recipes = append(recipes, recipe{kind: kind, generator: &test.Test})
			}
		}
	}
	return recipes
}

// reseeding runs the problem's own generators with new seeds.
func (s *supply) reseeding(generators []recipe) offer {
	return func() (plan, bool) {
		r := anyOf(s.random, generators)
		r.seed = s.seed()
		return func() recipe { return r }, true
	}
}
