package diagnose

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

const (
	toRepair = 2500 * time.Millisecond
	// A repair is tried on this many of the problem's short tests before the source is judged with it, and then on this
	// many new inputs.
	mostScreens, mostDrawn = 30, 24
	// Each of these takes a compile.
	mostRebuilt, mostJudged, mostAttempts = 3, 3, 3
)

// A workshop tries small changes to the source.
type workshop struct {
	*inquiry
	*mutate.Source
	switched *judge.Program
	// screens begin with the tests that the source fails, as those rule out most changes.
	screens []test
	// patience is how long a changed program may take on the first of them.
	patience time.Duration

	mu sync.Mutex
	allowance
}

// A candidate is a change that passes the short tests.
type candidate struct {
	mutate.Mutant
	// misses counts the new inputs that it fails.
	misses int
}

// findRepair looks for a change to one line with which the source passes every test.
func (q *inquiry) findRepair(ctx context.Context, failed test) error {
	source, rebuilt, unreadable := mutate.Repairs(q.language, q.text, q.clues())
	if unreadable != nil || q.text == "" {
		return ctx.Err()
	}
	w := &workshop{inquiry: q, Source: source, screens: q.screens(failed), allowance: allowance{toRepair}}
	candidates, err := w.candidates(ctx)
	if err != nil {
		return err
	}
	candidates = candidates[:min(len(candidates), mostJudged)]
	if len(candidates) == 0 {
		if candidates, err = w.rebuiltCandidates(ctx, rebuilt); err != nil {
			return err
		}
	}
	for _, c := range candidates {
		if proved, err := w.prove(ctx, c); proved || err != nil {
			return err
		}
	}
	return nil
}

func (q *inquiry) clues() (clues mutate.Clues) {
	if model, err := mutate.Watch(q.model()); err == nil {
		clues.Numbers, _ = model.Constants()
	}
	clues.HasReals = slices.ContainsFunc(q.tests, func(t test) bool { return strings.Contains(t.answer, ".") })
	return clues
}

func (q *inquiry) screens(failed test) []test {
	var failing, passing []test
	for _, t := range q.tests {
		if t.failed {
			failing = append(failing, t)
		} else {
			passing = append(passing, t)
		}
	}
	if len(failing) == 0 {
		failing = []test{failed}
	}
	// Many changes pass a tiny test by chance, so a passed test comes early too.
	early := min(len(passing), 1)
	all := slices.Concat(failing[:1], passing[:early], failing[1:], passing[early:])
	return all[:min(len(all), mostScreens)]
}

// candidates tries the changes, the likeliest first, until one fails no input. It gives the most believable first.
func (w *workshop) candidates(ctx context.Context) (found []candidate, err error) {
	if err := w.build(ctx); err != nil || w.switched == nil {
		return nil, err
	}
	defer w.switched.Close()
	if err := w.measure(ctx); err != nil {
		return nil, err
	}
	isFlawless := func(c candidate) bool { return c.misses == 0 }
	for from := 0; from < len(w.Mutants) && !w.isSpent() && !slices.ContainsFunc(found, isFlawless); {
		to := from
		for to < len(w.Mutants) && w.Mutants[to].Oddness == w.Mutants[from].Oddness {
			to++
		}
		passed, err := w.screen(ctx, from, to)
		if err != nil {
			return nil, err
		}
		found, from = append(found, passed...), to
	}
	votes := map[int]int{}
	for _, c := range found {
		votes[c.Line]++
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.misses-b.misses, cmp.Compare(a.Oddness, b.Oddness), votes[b.Line]-votes[a.Line])
	})
	return found, nil
}

// build compiles all the changes as one program, without those that the compiler refuses.
func (w *workshop) build(ctx context.Context) (err error) {
	for range mostAttempts {
		w.switched, err = w.bench.Compile(ctx, w.rewritten(w.Program()))
		refusal, refused := errors.AsType[*judge.CompileError](err)
		if !refused || !w.DropRefused(refusal.Log) {
			break
		}
	}
	return unlessRefused(err)
}

// Many changes make a loop endless, and nearly all of those are stopped on the first screen. A change that gets past it
// has longestRun, since a later test may need far more time.
const shortestRun, longestRun = 8 * time.Millisecond, 300 * time.Millisecond

// measure sets the patience by the time of the source itself, unless that is endless too.
func (w *workshop) measure(ctx context.Context) error {
	trial, err := w.try(ctx, w.screens[0], longestRun)
	w.patience = shortestRun
	if trial.CPU < longestRun {
		w.patience += 2 * trial.CPU
	}
	return err
}

// try runs the source with some changes switched on.
func (w *workshop) try(ctx context.Context, t test, patience time.Duration, changes ...int) (judge.Trial, error) {
	limits := w.job.Limits()
	limits.Output = units.Bytes(4*len(t.answer)) + 4*units.KiB
	trial, err := w.bench.Try(ctx, w.switched.With(w.Setting(changes...), mutate.CrashAfter(patience)), limits, t.asCase())
	w.mu.Lock()
	defer w.mu.Unlock()
	w.charge(trial)
	return trial, unlessProblems(err)
}

func (w *workshop) hasTime() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return !w.isSpent()
}

// screen gives those of a run of changes that pass the short tests.
func (w *workshop) screen(ctx context.Context, from, to int) (found []candidate, _ error) {
	passes := make([]bool, to)
	group, screening := errgroup.WithContext(ctx)
	group.SetLimit(w.local.Jobs())
	for change := from; change < to && w.hasTime(); change++ {
		group.Go(func() error {
			patience := w.patience
			for _, t := range w.screens {
				if trial, err := w.try(screening, t, patience, change); err != nil || trial.Verdict != judge.Accepted {
					return err
				}
				patience = max(patience, longestRun)
			}
			passes[change] = true
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	const mostCompared = 8
	for change := from; change < to && len(found) < mostCompared; change++ {
		if passes[change] {
			misses, err := w.misses(ctx, change)
			if err != nil {
				return nil, err
			}
			// One that fails so many new inputs only happens to fit the tests.
			if misses < mostDrawn/2 {
				found = append(found, candidate{w.Mutants[change], misses})
			}
		}
	}
	return found, nil
}

// misses tries a change on new inputs. With few tests, one may pass them all by chance.
func (w *workshop) misses(ctx context.Context, change int) (misses int, _ error) {
	tried := 0
	for t, err := range w.drawnTests(ctx) {
		tried++
		if err != nil || tried > mostDrawn {
			return misses, err
		}
		trial, err := w.try(ctx, t, longestRun, change)
		if err != nil {
			return 0, err
		}
		if trial.Verdict != judge.Accepted {
			misses++
		}
	}
	return misses, nil
}

// rebuiltCandidates compiles a few of the changes that have no switch, and gives those that pass the first short test.
func (w *workshop) rebuiltCandidates(ctx context.Context, changes []mutate.Mutant) (found []candidate, _ error) {
	for _, change := range changes[:min(len(changes), mostRebuilt)] {
		program, err := w.bench.Compile(ctx, w.rewritten(w.Mend(change).Text))
		if err != nil {
			if err = unlessRefused(err); err != nil {
				return nil, err
			}
			continue
		}
		trial, err := w.bench.Try(ctx, program, w.job.Limits(), w.screens[0].asCase())
		program.Close()
		if err != nil {
			return nil, unlessProblems(err)
		}
		if trial.Verdict == judge.Accepted {
			found = append(found, candidate{Mutant: change})
		}
	}
	return found, nil
}

// prove judges the source with a change, as any submission is judged, and keeps the line if it is accepted.
func (w *workshop) prove(ctx context.Context, c candidate) (bool, error) {
	mended, job := w.Mend(c.Mutant), w.job
	job.Source, job.Skip = w.rewritten(mended.Text), true
	job.Previous, job.Progress = nil, nil
	made, err := w.local.Judge(ctx, job)
	if err != nil || made.Verdict != judge.Accepted {
		return false, err
	}
	f := judge.Finding{
		Kind: judge.LogicFinding, Line: c.Line, Text: message.New("logic." + string(c.Check)),
		Was: printable(mended.Was), Now: printable(mended.Now), Gist: message.New("topic.check." + string(c.Check)),
	}
	w.repairs = append(w.repairs, f)
	return true, nil
}
