package strengthen

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
)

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
	// hostless counts the inputs that could join no test, and unobserved the scouted ones that gave no behaviour.
	hostless, unobserved int
	// known holds the inputs that have been tried, and scouted those that have been scouted.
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
