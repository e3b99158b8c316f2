package strengthen

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// A find is an input that could be a test.
type find struct {
	recipe
	trap
	input []byte
	// tiny is set for an input of a few values, if the problem has longer ones.
	tiny  bool
	hosts []*oldTest
	// tried holds the suspects that have run on it, and catches those that lost.
	tried   map[*suspect]bool
	catches []*suspect
	// traits are those that no test has.
	traits []trait
}

// A search is guarded by its run's lock.
type search struct {
	*run
	supply *supply
	// sought are the suspects that no test catches, or few small ones.
	sought []*suspect
	finds  []*find
	// steps counts the inputs, and homeless those that could be no test.
	steps, homeless int
	// known holds the digests of the tests' inputs, with no home, and of those that were tried in each home.
	known map[knownInput]bool
	// panel counts the mutants that are on it.
	panel int
}

type knownInput struct {
	digest string
	kind   *testKind
}

const (
	// A suspect is sought on small inputs until so many have caught it, so that there are finds to choose from.
	enoughHits = 3
	// A mutant that the tests catch may join the panel if one of its first so many inputs catches it too.
	auditions = 60
	panelSize = 32
)

// search tries inputs for a time, of which the last part goes to comparing the finds.
func (r *run) search(ctx context.Context, supply *supply, length time.Duration) ([]*find, error) {
	s := &search{run: r, supply: supply, known: map[knownInput]bool{}}
	for _, test := range r.scored {
		s.known[knownInput{digest: test.digest}] = true
	}
	if slices.ContainsFunc(r.suspects, (*suspect).isListed) {
		supply.beginWithListed()
	}
	s.sought = slices.DeleteFunc(slices.Clone(r.suspects), func(s *suspect) bool { return s.isSettled() })
	const fewestInputs, patience = 100, 10 * time.Second
	start := time.Now()
	// However short the time or busy the machine, some inputs are tried.
	err := s.work(ctx, start.Add(max(length*15/16, patience)), func(ctx context.Context) (bool, error) {
		steps, err := s.tryNext(ctx, time.Since(start) > length/2)
		return steps < fewestInputs || time.Since(start) < length*15/16, err
	})
	if err != nil {
		return nil, err
	}
	if s.steps < fewestInputs || supply.hasUsual() {
		r.warn("the time ran out before the usual inputs were all tried; a longer search may find more")
	}
	if s.homeless > r.result.Tried {
		r.warn("most inputs were passed over: they are not valid, or no test meets the same claims")
	}
	return s.finds, s.compare(ctx, time.Now().Add(length/16))
}

// work takes steps on every core, until one says that there are no more or the time is up.
func (s *search) work(ctx context.Context, end time.Time, step func(context.Context) (more bool, err error)) error {
	timed, stop := context.WithDeadline(ctx, end)
	defer stop()
	group, timed := errgroup.WithContext(timed)
	for range s.Judge.Jobs() {
		group.Go(func() error {
			for timed.Err() == nil {
				if more, err := step(timed); timed.Err() == nil && (s.excuse(err) != nil || !more) {
					return s.excuse(err)
				}
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// excuse passes over an input on which a program of the problem's fails, and says so.
func (r *run) excuse(err error) error {
	if isProblems(err) {
		r.warn(fmt.Sprintf("an input was passed over: %.300s", firstLine(err.Error())))
		return nil
	}
	return err
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// tryNext returns how many inputs there have been.
func (s *search) tryNext(ctx context.Context, isLate bool) (int, error) {
	start := time.Now()
	s.mu.Lock()
	lane, plan := s.supply.next(isLate)
	s.mu.Unlock()
	err := s.try(ctx, &find{recipe: plan(), tried: map[*suspect]bool{}})
	s.mu.Lock()
	defer s.mu.Unlock()
	lane.spent += time.Since(start)
	p := Progress{Stage: Searching, Done: s.result.Tried}
	for _, suspect := range s.sought {
		p.Suspects += oneIf(suspect.isFree())
		p.Caught += oneIf(suspect.isFree() && suspect.hits > 0)
	}
	s.Progress(p)
	s.steps++
	return s.steps, err
}

func (s *search) try(ctx context.Context, f *find) (err error) {
	if f.input, err = s.make(ctx, &f.recipe); f.input == nil || err != nil || !s.isNew(f) {
		return err
	}
	const tinyInput = 60
	f.tiny = len(f.input) < tinyInput && s.scored[len(s.scored)-1].size >= tinyInput
	err = s.place(ctx, f)
	if len(f.hosts) == 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.homeless++
		return err
	}
	if agreed, err := s.answer(ctx, f); !agreed {
		return err
	}
	sum := s.summarise(int64(len(f.input)), f.Answer)
	f.traits = slices.DeleteFunc(append(f.traits, sum.traits...), func(t trait) bool { return s.traits[t] })
	if f.isUsual && s.lacks(ctx, f.kind, f.drawn) {
		f.traits = append(f.traits, trait{fact: isCase, name: f.drawn.Name})
	}
	s.mu.Lock()
	s.result.Tried++
	isRecord := s.supply.noteExtremes(f.recipe, sum.extremes, len(f.input) > smallInput)
	batches := batchesOf(s.toTryOn(f, isRecord), math.MaxInt)
	s.mu.Unlock()
	if err := s.runOn(ctx, f, batches); err != nil {
		return err
	}
	if !s.isWorthKeeping(f) {
		return nil
	}
	agreed, err := s.confirm(ctx, f)
	if agreed {
		s.keep(f)
	}
	return err
}

// isNew notes an input as known, unless only some suspects will meet it.
func (s *search) isNew(f *find) bool {
	key := knownInput{digestOf(f.input), f.kind}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known[key] || s.known[knownInput{digest: key.digest}] {
		return false
	}
	s.known[key] = !f.climbs && !f.forListed
	return true
}

// runOn drops the panel once an input has turned out dull, as most do.
func (s *search) runOn(ctx context.Context, f *find, batches []batch) error {
	const benefitOfDoubt, runsPerCatch = 5, 4
	patience := benefitOfDoubt
	rand.Shuffle(len(batches), reflect.Swapper(batches))
	for _, b := range batches {
		s.mu.Lock()
		rates := b[0].onPanel
		s.mu.Unlock()
		if rates && patience == 0 {
			continue
		}
		caught, took, err := s.catch(ctx, f.trap, b)
		if err != nil {
			return err
		}
		f.catches = append(f.catches, caught...)
		s.noteRun(f, b, took)
		patience += oneIf(rates) * (runsPerCatch*len(caught) - 1)
	}
	return nil
}

// toTryOn spares a large input all but the suspects that nothing has caught; and one that was made to cost a suspect
// more, or to give a greater answer, all others unless it sets a record.
func (s *search) toTryOn(f *find, isRecord bool) []*suspect {
	isSmall := f.isSmall()
	return slices.DeleteFunc(slices.Clone(s.sought), func(suspect *suspect) bool {
		switch {
		case f.forListed:
			return !suspect.isListed() || suspect.hits > 0
		case !suspect.isFree():
			auditioning := s.panel < panelSize && suspect.tries < auditions
			return !f.suits(suspect) || f.climbs || !suspect.canRate() || !suspect.onPanel && !auditioning
		case f.climbs && !isRecord:
			return suspect != f.against
		case isSmall && !suspect.isCostly():
			return suspect.hits >= enoughHits
		}
		return suspect.hits > 0
	})
}

func (s *search) noteRun(f *find, b batch, took time.Duration) {
	doubtful, _ := s.timeLimits(f.trap, b[0])
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, suspect := range b {
		f.tried[suspect] = true
		suspect.tries++
	}
	if len(b) == 1 && b[0].isFree() && took > doubtful/2 {
		s.supply.noteCost(f.recipe, b[0], took)
	}
}

func (s *search) isWorthKeeping(f *find) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(f.catches) > 0 || len(f.traits) > 0 &&
		!slices.ContainsFunc(s.finds, func(other *find) bool { return other.hasAll(f.traits) })
}

func (f *find) hasAll(traits []trait) bool {
	return !slices.ContainsFunc(traits, func(t trait) bool { return !slices.Contains(f.traits, t) })
}

func (s *search) keep(f *find) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isOutdone := func(other *find) bool { return len(other.catches) == 0 && f.hasAll(other.traits) }
	s.finds = append(slices.DeleteFunc(s.finds, isOutdone), f)
	// Mutants that one input catches are often alike, so it seats few. A tiny one would seat only boundary cases.
	seats := 3 - 2*oneIf(f.tiny)
	for _, caught := range f.catches {
		caught.hits++
		s.supply.forget(caught)
		// One that the first input catches is likely to be caught by all, and would tell them apart no better.
		isRare := caught.canRate() && caught.tries > 2*caught.hits
		if isRare && !caught.onPanel && s.panel < panelSize && seats > 0 {
			caught.onPanel = true
			s.panel, seats = s.panel+1, seats-1
		}
	}
	if !slices.ContainsFunc(s.sought, func(other *suspect) bool { return other.isListed() && other.hits == 0 }) {
		s.supply.endWithListed()
	}
	if f.isSmall() {
		s.supply.noteFruitful(f.recipe, f.rating()/(1+oneIf(f.tiny)))
	}
}

// rating counts the panel's mutants that a find catches. The more of a solution's steps matter on an input,
// the likelier it is that another program's mistake does too.
func (f *find) rating() (count int) {
	for _, s := range f.catches {
		count += oneIf(s.onPanel)
	}
	return count
}

// compare tries the most promising finds on the suspects that others have caught, so that one test may do for several.
func (s *search) compare(ctx context.Context, end time.Time) error {
	promise := func(f *find) int { return f.rating() + 100*oneIf(slices.ContainsFunc(f.catches, (*suspect).isFree)) }
	queue := slices.SortedStableFunc(slices.Values(s.finds), func(a, b *find) int {
		return cmp.Or(oneIf(b.isSmall())-oneIf(a.isSmall()), promise(b)-promise(a))
	})
	return s.work(ctx, end, func(ctx context.Context) (bool, error) {
		s.mu.Lock()
		if len(queue) == 0 {
			s.mu.Unlock()
			return false, nil
		}
		f := queue[0]
		queue = queue[1:]
		others := slices.DeleteFunc(slices.Clone(s.sought), func(suspect *suspect) bool {
			affordable := suspect.isFree() || f.suits(suspect) && suspect.onPanel
			return suspect.hits == 0 || f.tried[suspect] || suspect.endless || !affordable
		})
		s.mu.Unlock()
		for _, suspect := range others {
			if lost, err := s.loses(ctx, f.trap, suspect); err != nil {
				return true, err
			} else if lost {
				f.catches = append(f.catches, suspect)
			}
		}
		return true, nil
	})
}
