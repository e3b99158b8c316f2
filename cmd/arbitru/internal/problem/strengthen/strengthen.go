// Package strengthen finds the wrong programs that a problem's tests let through, and tests that catch them.
// It writes nothing: its result holds the files that would change.
package strengthen

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// MostTests is how many tests one run may add.
const MostTests = 10

// UsualTime is enough for most problems.
const UsualTime = time.Minute

// Options say what to strengthen, and for how long.
type Options struct {
	Judge   *judge.Local
	Problem *problems.Problem
	// For is the time for everything but the rejudge. At least a third of it goes to the search.
	For time.Duration
	// Stored holds the problem's submissions, which Filter selects. It may be nil.
	Stored *judging.Judge
	Filter store.Filter
	// Progress is never called twice at once.
	Progress func(Progress)
}

// Stage is a part of the work.
type Stage string

// The stages, in order.
const (
	Preparing Stage = "preparing"
	Screening Stage = "screening"
	Searching Stage = "searching"
	Checking  Stage = "checking"
)

// Progress tells how far the work is. Done and Total count tests while screening, and Done inputs while searching.
type Progress struct {
	Stage            Stage
	Done, Total      int
	Caught, Suspects int
}

// Result is all that was found, and the change that it calls for.
type Result struct {
	Change
	// Mutants counts those of all right solutions. Caught means losing points.
	Mutants, CaughtBefore, CaughtAfter int
	// Tried counts the inputs of the search.
	Tried int
	// Survivors are the mutants that pass every test and every input tried.
	// Leftovers fail on an input for which no test was left.
	Survivors, Leftovers []Suspect
	Disagreements        []Disagreement
	// Moves are the stored submissions to which a rejudge would give another result.
	Moves    []judging.Change
	Warnings []string
}

// Percent gives a number of mutants as a share of all, rounded down.
func (r Result) Percent(caught int) int { return 100 * caught / max(r.Mutants, 1) }

// Unfit is the error for a problem that cannot be strengthened as it is.
type Unfit struct{ Why string }

func (e *Unfit) Error() string { return e.Why }

// A run is the state of one strengthening.
type run struct {
	Options
	*baseline
	listed   []*listed
	suspects []*suspect
	// programs are closed at the end.
	programs []*judge.Program

	mu     sync.Mutex
	result Result
}

// Run strengthens a problem.
func Run(ctx context.Context, o Options) (Result, error) {
	start := time.Now()
	o.Progress(Progress{Stage: Preparing})
	r, err := begin(ctx, o)
	if err != nil {
		return Result{}, err
	}
	defer r.close()
	supply := newSupply(r.baseline)
	if len(supply.lanes) == 0 {
		return Result{}, &Unfit{"new tests need an input description, or a generator that takes {seed}, in problem.toml"}
	}
	if err := r.gather(ctx); err != nil {
		return Result{}, err
	}
	if err := r.screen(ctx); err != nil {
		return Result{}, err
	}
	// The last part is for checking the change.
	finds, err := r.search(ctx, supply, max(o.For*19/20-time.Since(start), o.For/3))
	if err != nil {
		return Result{}, err
	}
	r.Progress(Progress{Stage: Checking})
	chosen := choose(finds, MostTests-r.foundBefore())
	if r.result.Change, err = r.add(ctx, chosen, r.listed); err != nil {
		return Result{}, err
	}
	r.tally(finds, chosen)
	return r.result, r.foreseeRejudge(ctx)
}

func begin(ctx context.Context, o Options) (*run, error) {
	place, err := survey(ctx, author.Tools{Judge: o.Judge, Problem: o.Problem})
	return &run{Options: o, baseline: place}, err
}

func (r *run) close() {
	for _, program := range r.programs {
		program.Close()
	}
	r.bench.Close()
}

func (r *run) warn(warning string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.result.Warnings, warning) {
		r.result.Warnings = append(r.result.Warnings, warning)
	}
}

func (r *run) tally(finds, chosen []*find) {
	for _, s := range r.suspects {
		catches := func(f *find) bool { return slices.Contains(f.catches, s) }
		caught := s.caughtBefore || slices.ContainsFunc(chosen, catches)
		switch {
		case s.isGuess():
			continue
		case caught:
		case slices.ContainsFunc(finds, catches):
			r.result.Leftovers = append(r.result.Leftovers, s.Suspect)
		case s.isListed():
			r.warn(s.File + " is listed as wrong, but passes every test and every input tried")
		case s.Submission == 0: // one that nothing catches is simply right
			r.result.Survivors = append(r.result.Survivors, s.Suspect)
		}
		if s.family != nil {
			r.result.Mutants++
			r.result.CaughtBefore += oneIf(s.caughtBefore)
			r.result.CaughtAfter += oneIf(caught)
		}
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (r *run) foreseeRejudge(ctx context.Context) error {
	if r.Stored == nil || len(r.result.Tests) == 0 {
		return nil
	}
	changes, _, err := r.Stored.Rejudge(ctx, r.Filter, func(int64) judging.Task {
		return judging.Task{Problem: r.result.Problem, Skip: true, DryRun: true}
	})
	for _, change := range changes {
		if !change.Result.Judgement.Verdict.Scored() {
			r.warn("some stored submissions could not be judged, so more marks may move than those shown")
		} else if change.Before.Verdict.Scored() && change.Moved() {
			r.result.Moves = append(r.result.Moves, change)
		}
	}
	return err
}

// isProblems reports whether an error is the fault of one of the problem's own programs.
func isProblems(err error) bool {
	_, own := errors.AsType[*judge.ProblemError](err)
	return own
}
