// Package strengthen finds the wrong programs that a problem's tests let through, and tests that catch them.
// It writes nothing: its result holds the files that would change.
//
// A run has five steps:
//
//  1. Gather the suspects, which are the programs that may be wrong (suspects.go, mutants.go).
//  2. Screen them on the tests that the problem has (screen.go).
//  3. Search for inputs that catch the others. A useful input is kept as a candidate (search.go, try.go, supply.go).
//     Small inputs are also scouted, for what they make a right solution do (watch.go, scout.go, atlas.go).
//  4. Choose a few candidates (choose.go, variety.go).
//  5. Write them as tests, stop guesses (guessing.go), and check the changed problem (change.go).
package strengthen

import (
	"context"
	"slices"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/testgen"
)

// MostTests is how many tests one run may add.
const MostTests = 20

// UsualTime is enough for most problems.
const UsualTime = time.Minute

// Options say what to strengthen, and for how long.
type Options struct {
	Judge   *judge.Local
	Problem *problems.Problem
	// For is the time for everything but the rejudge. A step that would overrun it is cut short, with a warning.
	For time.Duration
	// Inputs, if it is not 0, takes the place of For: the search draws so many inputs, however long that takes.
	Inputs int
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

// Progress tells how far the work is.
type Progress struct {
	Stage Stage
	// While screening, Done and Total count tests. While searching, Done counts inputs.
	Done, Total int
	// Suspects counts the programs that this stage tries to catch, and Caught those that it has caught.
	Caught, Suspects int
}

// Result is all that was found, and the change that it calls for.
type Result struct {
	Change
	// Mutants counts the mutants of all the right solutions. One is caught if it loses points.
	Mutants, CaughtBefore, CaughtAfter int
	// Tried counts the inputs of the search.
	Tried int
	// Survivors are the mutants that pass every test and every input tried.
	Survivors []Suspect
	// Leftovers fail on some input, but there was no room to make it a test.
	Leftovers     []Suspect
	Disagreements []Disagreement
	// Moves are the stored submissions to which a rejudge would give another result.
	Moves    []judging.Change
	Warnings []message.Text
}

// Percent gives a number of mutants as a share of all, rounded down.
func (r Result) Percent(caught int) int { return 100 * caught / max(r.Mutants, 1) }

// A run is the state of one strengthening.
type run struct {
	Options
	*baseline
	budget    budget
	solutions []*solution
	suspects  []*suspect
	// watched is nil if no solution can be watched. The hints are a right solution's constants.
	watched *watched
	hints   testgen.Hints
	// programs are closed at the end.
	programs []*judge.Program

	mu     sync.Mutex
	result Result
}

// Run strengthens a problem. If the problem cannot be strengthened as it is, the error is an i18n.Error.
func Run(ctx context.Context, o Options) (Result, error) {
	o.Progress(Progress{Stage: Preparing})
	r := &run{Options: o, budget: o.budget()}
	defer r.close()
	if prepared, err := r.inTime(ctx, preparingShare, r.prepare); err != nil {
		return Result{}, err
	} else if !prepared {
		return Result{}, i18n.Refuse(i18n.Invalid, "strengthen.no_time")
	}
	r.budget = r.budget.afterPreparing()
	if err := r.gatherSuspects(ctx); err != nil {
		return Result{}, err
	}
	if err := r.screen(ctx); err != nil {
		return Result{}, err
	}
	found, err := r.search(ctx)
	if err != nil {
		return Result{}, err
	}
	r.Progress(Progress{Stage: Checking})
	chosen := r.chooseInTime(found)
	if r.result.Change, err = r.change(ctx, chosen); err != nil {
		return Result{}, err
	}
	r.tally(found.candidates, chosen)
	err = r.foreseeRejudge(ctx)
	return r.result, err
}

// change adds the chosen tests, and then repairs the problem if it can still be guessed.
func (r *run) change(ctx context.Context, chosen []*candidate) (Change, error) {
	added, err := r.addTests(ctx, chosen)
	if err != nil {
		return Change{}, err
	}
	repairing, stop := context.WithTimeout(ctx, r.budget.forChecking())
	defer stop()
	warning, err := added.stopGuesses(repairing)
	if err != nil && repairing.Err() != nil && ctx.Err() == nil {
		warning = i18n.Text("strengthen.no_time_for_guesses")
		err = added.load()
	}
	if err != nil {
		return Change{}, err
	}
	if warning != "" {
		r.warn(warning)
	}
	return added.finish(ctx, r.solutions)
}

// prepare makes today's tests, and judges the solutions on them. Nothing can be done without all of that.
func (r *run) prepare(ctx context.Context) error {
	if err := r.readBaseline(ctx); err != nil {
		return err
	}
	if len(r.describedKinds()) == 0 && len(r.seededGenerators()) == 0 {
		return i18n.Refuse(i18n.Invalid, "strengthen.no_inputs")
	}
	return r.judgeSolutions(ctx)
}

func (r *run) readBaseline(ctx context.Context) (err error) {
	r.baseline, err = readBaseline(ctx, author.Tools{Judge: r.Judge, Problem: r.Problem})
	return err
}

func (r *run) close() {
	for _, program := range r.programs {
		program.Close()
	}
	if r.baseline != nil {
		r.bench.Close()
	}
}

// warn adds a warning to the result, unless it is there already.
func (r *run) warn(warning message.Text) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.result.Warnings, warning) {
		r.result.Warnings = append(r.result.Warnings, warning)
	}
}

// tally counts the mutants that are caught, and lists the suspects that are not.
func (r *run) tally(candidates, chosen []*candidate) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return len(c.catches) == 0 })
	for _, s := range r.suspects {
		if s.isBold() {
			continue
		}
		catchesIt := func(c *candidate) bool { return slices.Contains(c.catches, s) }
		caught := s.caughtBefore || slices.ContainsFunc(chosen, catchesIt)
		if s.isMutant() {
			r.result.Mutants++
			r.result.CaughtBefore += oneIf(s.caughtBefore)
			r.result.CaughtAfter += oneIf(caught)
		}
		if caught {
			continue
		}
		// A submission that nothing catches is simply right, and is not reported.
		switch {
		case slices.ContainsFunc(candidates, catchesIt):
			r.result.Leftovers = append(r.result.Leftovers, s.Suspect)
		case s.isListed():
			r.warn(i18n.Text("strengthen.wrong_but_passes", "file", s.File))
		case s.isMutant():
			r.result.Survivors = append(r.result.Survivors, s.Suspect)
		}
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// foreseeRejudge finds the stored submissions whose results the new tests would change. It stores nothing.
func (r *run) foreseeRejudge(ctx context.Context) error {
	if r.Stored == nil || r.result.IsEmpty() {
		return nil
	}
	changes, _, err := r.Stored.Rejudge(ctx, r.Filter, func(int64) judging.Task {
		return judging.Task{Problem: r.result.Problem, Skip: true, DryRun: true}
	})
	for _, change := range changes {
		if !change.Result.Judgement.Verdict.Scored() {
			r.warn(i18n.Text("strengthen.submissions_unjudged"))
		} else if change.Before.Verdict.Scored() && change.Moved() {
			r.result.Moves = append(r.result.Moves, change)
		}
	}
	return err
}
