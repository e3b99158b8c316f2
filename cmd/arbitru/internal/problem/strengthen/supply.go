package strengthen

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"arbitru/problems"
	"arbitru/testgen"
)

// A recipe names an input for good: a case of a kind's description, or one of the problem's generators, and a seed.
type recipe struct {
	kind      *testKind
	drawn     testgen.Case
	generator *problems.Test
	seed      int64
	// climbs is set for a variation that is to give a greater answer, or to cost the suspect against more.
	climbs  bool
	against *suspect
	// isUsual is set for one of the first named cases.
	isUsual bool
	// forListed is set if only the listed wrong solutions are to meet it.
	forListed bool
}

// A lane is inputs of about one cost, which get their share of the time however few they are.
type lane struct {
	share float64
	// late is set for a lane that builds on what small inputs have shown, and so waits for them.
	late  bool
	spent time.Duration
	// next is called under the search's lock. It returns nil if the lane has nothing to offer just now.
	next func() func() recipe
}

// A supply chooses the inputs of a search.
type supply struct {
	*baseline
	random *rand.Rand
	lanes  []*lane
	// structured holds the named cases that are still to be tried.
	structured []recipe
	// costliest holds the worst input yet for each suspect that some input makes slow,
	// and the next two the inputs with the greatest answer of each kind.
	costliest, greatestSmall, greatestLarge []record
	// fruitful holds the small inputs with the best ratings.
	fruitful []record
	// enlarged holds the narrowings of small inputs that have been tried at full size.
	enlarged map[string]bool
}

type record struct {
	recipe
	of     any
	height float64
}

// Sizes for the lanes of small and middling inputs.
var smallSizes, middlingSizes = []int{2, 3, 4, 5, 6, 8, 10, 12, 16}, []int{25, 40, 70, 100, 200, 500, 1000}

// Climbing is a hundred times quicker at this size than at full size, and mostly ends at the same shapes.
const climbingSize = 200

func newSupply(s *baseline) *supply {
	p := s.tools.Problem
	// Once tests are added the digest is another, so a second run tries other inputs.
	var key [32]byte
	copy(key[:], p.Digest)
	u := &supply{baseline: s, random: rand.New(rand.NewChaCha8(key)), enlarged: map[string]bool{}}
	described := slices.DeleteFunc(slices.Clone(s.kinds), func(h *testKind) bool { return !h.open || h.description == nil })
	for _, h := range described {
		for i, c := range h.description.Cases() {
			isThere := func(test *oldTest) bool { return test.Origin.Text == c.Name }
			if !slices.ContainsFunc(h.tests, isThere) {
				u.structured = append(u.structured, recipe{kind: h, drawn: c, seed: u.seed(), isUsual: i < usualCases})
			}
		}
	}
	slices.SortStableFunc(u.structured, func(a, b recipe) int { return oneIf(b.isUsual) - oneIf(a.isUsual) })
	if len(described) > 0 {
		u.lanes = []*lane{
			{share: 10, next: u.exploring(described, smallSizes)},
			{share: 15, next: u.exploring(described, middlingSizes)},
			{share: 15, next: u.nextFruitful},
			{share: 10, next: u.climbing(&u.greatestSmall, climbingSize)},
			{share: 40, next: u.nextUsual},
			{share: 8, next: u.nextStructured},
			{share: 10, next: u.exploring(described, []int{0})},
			{share: 15, next: u.nextEnlarged, late: true},
			{share: 8, next: u.climbing(&u.greatestLarge, 0), late: true},
			{share: 15, next: u.climbing(&u.costliest, 0)},
		}
	}
	if generated := u.generated(); len(generated) > 0 {
		u.lanes = append(u.lanes, &lane{share: 20, next: func() func() recipe {
			r := generated[u.random.IntN(len(generated))]
			r.seed = u.seed()
			return func() recipe { return r }
		}})
	}
	return u
}

func (u *supply) seed() int64 { return 1 + u.random.Int64N(math.MaxInt32) }

// next gives the lane that has had least of its share, and how to work out its input without the lock.
func (u *supply) next(isLate bool) (*lane, func() recipe) {
	slices.SortStableFunc(u.lanes, func(a, b *lane) int {
		return cmp.Compare(a.spent.Seconds()/a.share, b.spent.Seconds()/b.share)
	})
	for _, l := range u.lanes {
		if l.late && !isLate {
			continue
		} else if plan := l.next(); plan != nil {
			return l, plan
		}
	}
	return nil, nil
}

func (u *supply) exploring(kinds []*testKind, sizes []int) func() func() recipe {
	return func() func() recipe {
		r := recipe{kind: kinds[u.random.IntN(len(kinds))], seed: u.seed()}
		r.drawn.Size = sizes[u.random.IntN(len(sizes))]
		plain := r.drawn.Size > 0 && u.random.IntN(4) == 0
		return func() recipe {
			if !plain {
				r.drawn = r.kind.description.Explore(r.seed, r.drawn.Size)
			}
			return r
		}
	}
}

// beginWithListed has the usual cases come twice, so that no listed solution waits for hundreds of mutants.
func (u *supply) beginWithListed() {
	first := slices.DeleteFunc(slices.Clone(u.structured), func(r recipe) bool { return !r.isUsual })
	for i := range first {
		first[i].forListed = true
	}
	u.structured = append(first, u.structured...)
}

func (u *supply) endWithListed() {
	u.structured = slices.DeleteFunc(u.structured, func(r recipe) bool { return r.forListed })
}

func (u *supply) hasUsual() bool { return len(u.structured) > 0 && u.structured[0].isUsual }

// nextUsual hurries the cases that any set of tests should have.
func (u *supply) nextUsual() func() recipe {
	if !u.hasUsual() {
		return nil
	}
	return u.nextStructured()
}

func (u *supply) nextStructured() func() recipe {
	if len(u.structured) == 0 {
		return nil
	}
	r := u.structured[0]
	u.structured = u.structured[1:]
	return func() recipe { return r }
}

// nextFruitful draws again, or varies, a kind of input that has caught something.
func (u *supply) nextFruitful() func() recipe {
	if len(u.fruitful) == 0 {
		return nil
	}
	from, varies := u.fruitful[u.random.IntN(len(u.fruitful))], u.random.IntN(2) == 0
	r := recipe{kind: from.kind, drawn: from.drawn, seed: u.seed()}
	return func() recipe {
		if varies {
			r.drawn = r.kind.description.Vary(r.drawn, r.seed)
		}
		return r
	}
}

func (u *supply) noteFruitful(r recipe, rating int) {
	const most = 10
	if r.generator == nil && rating > 0 {
		u.fruitful = append(u.fruitful, record{recipe: r, height: float64(rating)})
		slices.SortStableFunc(u.fruitful, func(a, b record) int { return cmp.Compare(b.height, a.height) })
		u.fruitful = u.fruitful[:min(len(u.fruitful), most)]
	}
}

// nextEnlarged tries at full size what gave the greatest answers among small inputs, and then the most fruitful.
func (u *supply) nextEnlarged() func() recipe {
	for _, from := range slices.Concat(u.greatestSmall, u.fruitful) {
		if !u.enlarged[from.drawn.With] {
			u.enlarged[from.drawn.With] = true
			r := recipe{kind: from.kind, seed: u.seed(), climbs: from.of != nil}
			return func() recipe {
				r.drawn = r.kind.description.Enlarge(from.drawn)
				return r
			}
		}
	}
	return nil
}

// climbing varies an input that holds a record, in search of a higher one.
func (u *supply) climbing(records *[]record, size int) func() func() recipe {
	return func() func() recipe {
		if len(*records) == 0 {
			return nil
		}
		from := (*records)[u.random.IntN(len(*records))]
		r := recipe{kind: from.kind, seed: u.seed(), climbs: true}
		r.against, _ = from.of.(*suspect)
		if size > 0 {
			from.drawn.Size = size
		}
		return func() recipe {
			r.drawn = r.kind.description.Vary(from.drawn, r.seed)
			return r
		}
	}
}

// raise lets an equal height take the record too, so that a climb can cross level ground. It reports a clear gain.
func raise(records *[]record, r record) bool {
	at := slices.IndexFunc(*records, func(old record) bool { return old.of == r.of })
	if r.generator != nil {
		return false
	} else if at < 0 {
		*records = append(*records, r)
		return true
	}
	old := (*records)[at].height
	if r.height >= old {
		(*records)[at] = r
	}
	return r.height > 1.1*old
}

func (u *supply) noteCost(r recipe, s *suspect, took time.Duration) {
	raise(&u.costliest, record{r, s, took.Seconds()})
}

func (u *supply) forget(s *suspect) {
	u.costliest = slices.DeleteFunc(u.costliest, func(r record) bool { return r.of == s })
}

// noteExtremes passes over 0, 1 and -1, which mostly name a case.
func (u *supply) noteExtremes(r recipe, extremes map[extreme]float64, isLarge bool) (isRecord bool) {
	records := &u.greatestSmall
	if isLarge || r.drawn.Size == 0 {
		records = &u.greatestLarge
	} else if r.drawn.Size > climbingSize {
		return false
	}
	for which, size := range extremes {
		isRecord = size > 1 && raise(records, record{r, which, size}) || isRecord
	}
	return isRecord
}

// generated has a recipe for each block whose generator takes a seed.
func (u *supply) generated() (recipes []recipe) {
	p := u.tools.Problem
	reseeded := p.Tests(p.Seed + 1)
	for _, h := range u.kinds {
		for _, test := range h.tests {
			isSameBlock := func(r recipe) bool { return r.generator.Line == test.Line && r.generator.Generator == test.Generator }
			isRun := test.Generator != nil || test.Builtin != ""
			if isRun && reseeded[test.position].Recipe != test.Recipe && !slices.ContainsFunc(recipes, isSameBlock) {
				recipes = append(recipes, recipe{kind: h, generator: &test.Test})
			}
		}
	}
	return recipes
}

// make returns nil for a recipe of which the description accepts too few inputs.
func (s *baseline) make(ctx context.Context, r *recipe) ([]byte, error) {
	var input bytes.Buffer
	if r.generator == nil {
		// Without its fall-backs, a case is what problem.toml can name.
		named := testgen.Case{With: r.drawn.With, Size: r.drawn.Size}
		if r.kind.description.Draw(untilDone{ctx, &input}, named, r.seed, 0) != nil {
			return nil, ctx.Err()
		}
		return input.Bytes(), nil
	}
	p := s.tools.Problem
	position, _ := strconv.Atoi(r.generator.Name)
	test := p.Tests(r.seed)[position-1]
	r.seed = test.Seed
	err := s.bench.Generate(ctx, test, &input)
	return input.Bytes(), err
}

// untilDone stops a draw when the time is up, or when it grows too large to be a test worth having.
type untilDone struct {
	ctx context.Context
	to  *bytes.Buffer
}

func (u untilDone) Write(data []byte) (int, error) {
	const largest = 64 << 20
	if u.ctx.Err() != nil || u.to.Len() > largest {
		return 0, bytes.ErrTooLarge
	}
	return u.to.Write(data)
}
