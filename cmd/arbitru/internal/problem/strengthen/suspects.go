package strengthen

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/problem/strengthen/mutate"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
)

// More than these would leave the search no time.
const (
	mostMutated     = 3
	mostSubmissions = 100
)

// Suspect is a program that may be wrong: a listed solution, a mutant of one, or a stored submission.
type Suspect struct {
	File string
	// Line, Was and Now are a mutant's change.
	Line     int
	Was, Now string
	// Submission is an id, or 0.
	Submission int64
}

func (s Suspect) String() string {
	switch {
	case s.Submission != 0:
		return fmt.Sprint("submission ", s.Submission)
	case s.Line == 0:
		return s.File
	}
	return fmt.Sprintf("%s:%d: %s → %s", s.File, s.Line, s.Was, s.Now)
}

type suspect struct {
	Suspect
	// A mutant is its family's program with one switch on. Any other suspect has a program of its own.
	family  *family
	index   int
	program *judge.Program

	// passesTests is set if that is known without running it.
	passesTests, caughtBefore bool
	// smallCatches counts the small tests that catch it, up to enough.
	smallCatches int
	// A mutant that is slow runs alone, and two that go wrong only together are kept apart.
	slow, endless bool
	apart         []*suspect
	// tries counts the inputs of the search that it ran on, and hits those that caught it.
	tries, hits int
	// onPanel is set for one of the mutants by which small inputs are rated.
	onPanel bool
}

// isFree reports whether it passes every test. Of a guess that is not known, as it meets only the small ones.
func (s *suspect) isFree() bool { return !s.caughtBefore && !s.isGuess() }

// isListed reports whether it is known to be wrong, and passes every test.
func (s *suspect) isListed() bool { return s.family == nil && s.Submission == 0 }

func (s *suspect) isGuess() bool { return s.family != nil && s.family.guesses }

// canRate reports whether the inputs that catch it are telling, and not merely large.
func (s *suspect) canRate() bool {
	return !s.isFree() && !s.isCostly() && s.family != nil && !s.family.Mutants[s.index].OfSize
}

// isCostly reports whether catching it a second time is not worth the wait.
func (s *suspect) isCostly() bool { return s.endless || s.slow }

// A mutant that fewer small tests than this catch marks something that they hardly try.
const enough = 3

func (s *suspect) isSettled() bool { return s.smallCatches >= enough }

// A family is a right solution with its mutants, all in one program.
type family struct {
	of *listed
	*mutate.Source
	guesses bool
	program *judge.Program
}

// gather judges the listed solutions, and builds every suspect.
func (r *run) gather(ctx context.Context) error {
	if err := r.judgeListed(ctx); err != nil {
		return err
	}
	group, together := errgroup.WithContext(ctx)
	var families []*family
	mutated := 0
	for _, l := range r.listed {
		if l.isRight() && mutated < mostMutated {
			// In a conversation most guesses would wait for the clock.
			own := r.mutantsOf(l, mutated == 0 && r.Problem.Check.Interactor == nil)
			families, mutated = append(families, own...), mutated+min(len(own), 1)
		}
	}
	for _, f := range families {
		group.Go(func() error { return r.build(together, f) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, l := range r.listed {
		if l.got.Verdict == judge.Accepted && !l.isRight() {
			r.suspects = append(r.suspects, &suspect{Suspect: Suspect{File: l.File}, program: l.program, passesTests: true})
		}
	}
	for _, f := range families {
		for i := 0; f.program != nil && i < len(f.Mutants); i++ {
			named := Suspect{File: f.of.File, Line: f.Mutants[i].Line, Was: f.Mutants[i].Was, Now: f.Mutants[i].Now}
			r.suspects = append(r.suspects, &suspect{Suspect: named, family: f, index: i})
		}
	}
	if !slices.ContainsFunc(r.listed, (*listed).isRight) {
		r.warn("no solution is accepted within the limits, so there are no mutants; list one under [[solutions]]")
	}
	return r.gatherSubmissions(ctx)
}

func (r *run) compile(ctx context.Context, source judge.Source) (*judge.Program, error) {
	program, err := r.bench.Compile(ctx, source)
	if err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.programs = append(r.programs, program)
	}
	return program, err
}

// mutantsOf keeps the guesses in a program of their own, whose many switches no large input has to pay for.
func (r *run) mutantsOf(l *listed, guessing bool) []*family {
	slips, guesses := &family{of: l}, &family{of: l, guesses: true}
	text, err := plaintext.Decode(l.source.Data)
	if bundle.Is(l.source.Data) {
		err = errors.New("it has several files")
	} else if err == nil {
		slips.Source, err = mutate.Slips(l.got.Language, text)
	}
	if err != nil {
		r.warn(fmt.Sprintf("%s is not mutated: %v", l.File, err))
		return nil
	}
	if guessing {
		if guesses.Source, err = mutate.Guesses(l.got.Language, text); err == nil {
			return []*family{slips, guesses}
		}
	}
	return []*family{slips}
}

// build leaves a family without a program if its mutants cannot be made to work.
func (r *run) build(ctx context.Context, f *family) error {
	const mostCompiles = 5
	for range mostCompiles {
		source := judge.Source{Name: f.of.File, Language: f.of.got.Language, Data: []byte(f.Program())}
		program, err := r.compile(ctx, source)
		if refusal, refused := errors.AsType[*judge.CompileError](err); refused && f.DropRefused(refusal.Log) {
			continue
		} else if refused {
			break
		} else if err != nil {
			return err
		}
		// With no switch on it must be the solution, or a fault of ours would count as a catch.
		same, err := r.passesSmallest(ctx, program.With(f.Setting()))
		if !same && err == nil {
			break
		}
		f.program = program
		return err
	}
	if !f.guesses {
		r.warn(f.of.File + " is not mutated: its mutants could not be built into one program")
	}
	return nil
}

// gatherSubmissions takes the latest that have full marks under the problem's own limits, each source once.
func (r *run) gatherSubmissions(ctx context.Context) error {
	if r.Stored == nil {
		return nil
	}
	var full []int64
	err := r.Stored.Store.Results(ctx, r.Filter, func(result store.Result) error {
		if result.Judgement.Verdict == judge.Accepted && result.TimeOverride == 0 && result.MemoryOverride == 0 {
			full = append(full, result.ID)
		}
		return nil
	})
	seen, found := map[[sha256.Size]byte]bool{}, make([]*suspect, mostSubmissions)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	for i := len(full) - 1; i >= 0 && err == nil; i-- {
		var source judge.Source
		if source, err = r.Stored.Store.Source(ctx, full[i]); err != nil || seen[sha256.Sum256(source.Data)] {
			continue
		} else if len(seen) == mostSubmissions {
			r.warn(fmt.Sprintf("only the latest %d submissions with full marks are suspects", mostSubmissions))
			break
		}
		place := &found[len(seen)]
		seen[sha256.Sum256(source.Data)] = true
		group.Go(func() (err error) {
			*place, err = r.submitted(ctx, full[i], source)
			return err
		})
	}
	err = errors.Join(group.Wait(), err)
	r.suspects = append(r.suspects, slices.DeleteFunc(found, func(s *suspect) bool { return s == nil })...)
	return err
}

// submitted returns nil for a submission that cannot be built here.
func (r *run) submitted(ctx context.Context, id int64, source judge.Source) (*suspect, error) {
	stored, err := r.Stored.Store.Result(ctx, id, store.Latest)
	if err != nil {
		return nil, err
	}
	program, err := r.compile(ctx, source)
	if err != nil {
		r.warn(fmt.Sprintf("submission %d cannot be built here, so it is no suspect", id))
		return nil, ctx.Err()
	}
	isCurrent := stored.Judgement.ProblemDigest == r.Problem.Digest
	return &suspect{Suspect: Suspect{Submission: id}, program: program, passesTests: isCurrent}, nil
}
