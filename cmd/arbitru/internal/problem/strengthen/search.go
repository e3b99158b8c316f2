package strengthen

import (
	"cmp"
	"context"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
)

// A candidate is an input that could become a test.
type candidate struct {
	recipe
	solvedCase
	input []byte
	// tiny is set for an input of only a few values, if the problem has longer ones.
	tiny bool
	// hosts are the tests whose points it could share, or whose groups it could join.
	hosts []*oldTest
	// tried holds the suspects that have run on it, and catches those that failed.
	tried   map[*suspect]bool
	catches []*suspect
	// traits are what it has and no test does.
	traits      []trait
	answerWords int
	// runs counts the programs and batches that have run on it, and making is how long it took to make and to answer.
	runs   int
	making time.Duration
}

func newCandidate(r recipe) *candidate {
	return &candidate{recipe: r, input: r.written, tried: map[*suspect]bool{}}
}

// checksum stands for a random number that is the same in every run.
func (c *candidate) checksum() uint32 {
	return crc32.ChecksumIEEE(c.input[:min(len(c.input), smallInput)])
}

// isOrdinary reports whether it was observed, and did only what many inputs do.
func (c *candidate) isOrdinary() bool { return c.behaviour != nil && c.behaviour.novelty == 0 }

func (c *candidate) hasAll(traits []trait) bool {
	return !slices.ContainsFunc(traits, func(t trait) bool { return !slices.Contains(c.traits, t) })
}

// A search looks for candidates on every core. Its run's lock guards its fields, and those of the suspects.
type search struct {
	*run
	supply *supply
	began  time.Time
	// sought are the suspects that no test catches, and those that only one or two small tests do.
	sought     []*suspect
	candidates []*candidate
	// begun and finished count the inputs that are not only scouted.
	begun, finished int
	// hostless counts the inputs that could join no test.
	hostless       int
	known, scouted map[knownInput]bool
	// raters counts the mutants that rate small inputs; see raters.go.
	raters int
}

// A knownInput has been tried for a kind of test. With no kind, it is the input of a test.
type knownInput struct {
	digest string
	kind   *testKind
}

// A suspect is tried on small inputs until so many have caught it, so that there are candidates to choose from.
const enoughHits = 3

// A search that tries fewer inputs than this has hardly begun.
const fewestInputs = 100

// findings are the inputs that are worth keeping, and what all the small inputs have shown.
type findings struct {
	candidates []*candidate
	*atlas
}

// search tries inputs until the budget is spent.
func (r *run) search(ctx context.Context) (findings, error) {
	supply := newSupply(r)
	defer supply.close()
	s := &search{run: r, supply: supply, began: time.Now(), known: map[knownInput]bool{}, scouted: map[knownInput]bool{}}
	s.startFromTests()
	if slices.ContainsFunc(r.suspects, (*suspect).isListed) {
		supply.beginWithListed()
	}
	s.sought = slices.DeleteFunc(slices.Clone(r.suspects), (*suspect).isSettled)

	searching, stop := r.budget.step(ctx, searchingShare)
	defer stop()
	if err := cmp.Or(s.onEveryCore(searching, s.tryNext), ctx.Err()); err != nil {
		return findings{}, err
	}
	if s.finished < fewestInputs || supply.hasUsual() {
		r.warn(i18n.Text("strengthen.cut_short"))
	}
	if s.hostless > r.result.Tried {
		r.warn(i18n.Text("strengthen.most_passed_over"))
	}

	comparing, stop := r.budget.step(ctx, comparingShare)
	defer stop()
	err := cmp.Or(s.tryUnusual(comparing), s.tryJoined(comparing), s.compare(comparing), ctx.Err())
	return findings{s.candidates, supply.atlas}, err
}

// startFromTests sees that no test is tried again, and lets the small ones be changed into new inputs.
func (s *search) startFromTests() {
	for _, test := range s.scored {
		s.known[knownInput{digest: test.digest}] = true
	}
	for _, kind := range s.kinds {
		for _, test := range kind.tests {
			if test.behaviour != nil {
				s.supply.atlas.note(&specimen{kind: kind, input: test.input, behaviour: test.behaviour})
			}
		}
	}
}

// onEveryCore repeats a step until it says that there is no more to do, or until ctx ends, which is no error.
// If one of the problem's own programs fails in a step, that is only a warning.
func (s *search) onEveryCore(ctx context.Context, step func(context.Context) (more bool, err error)) error {
	group, ctx := errgroup.WithContext(ctx)
	for range s.Judge.Jobs() {
		group.Go(func() error {
			for ctx.Err() == nil {
				more, err := step(ctx)
				switch {
				case ctx.Err() != nil:
					// The step was cut off, so its error means nothing.
				case isProblemsFault(err):
					s.warn(i18n.Text("strengthen.input_passed_over", "why", briefly(err)))
				case err != nil || !more:
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// inTurn gives a step for onEveryCore that works through some candidates.
func inTurn(queue []*candidate, work func(context.Context, *candidate) error) func(context.Context) (bool, error) {
	var taken atomic.Int64
	return func(ctx context.Context) (more bool, err error) {
		next := int(taken.Add(1)) - 1
		if next >= len(queue) {
			return false, nil
		}
		return true, work(ctx, queue[next])
	}
}

// tryNext tries one more input, if the budget allows.
func (s *search) tryNext(ctx context.Context) (more bool, err error) {
	start := time.Now()
	s.mu.Lock()
	if !s.budget.allowsAnother(s.begun) {
		s.mu.Unlock()
		return false, nil
	}
	plan, stream := s.supply.next(s.budget.spent(s.begun, s.began))
	s.mu.Unlock()

	c := newCandidate(plan())
	if !c.scouts && !s.begin() {
		return false, nil
	}
	c.input, err = s.make(ctx, &c.recipe)
	c.making = time.Since(start)
	switch {
	case err != nil || c.input == nil:
	case c.scouts:
		err = s.scout(ctx, c)
	default:
		err = s.try(ctx, c)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	stream.Charge(s.budget.cost(len(c.input), c.runs, time.Since(start)))
	if !c.scouts {
		s.finished++
		s.reportProgress()
	}
	return true, err
}

// begin counts an input, if the budget allows one more.
func (s *search) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.budget.allowsAnother(s.begun) {
		return false
	}
	s.begun++
	return true
}

func (s *search) reportProgress() {
	p := Progress{Stage: Searching, Done: s.result.Tried}
	for _, suspect := range s.sought {
		if suspect.passesAllTests() {
			p.Suspects++
			p.Caught += oneIf(suspect.hits > 0)
		}
	}
	s.Progress(p)
}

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
