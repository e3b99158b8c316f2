package judge

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/guess"
	"arbitru/judge/message"
	"arbitru/problems"
)

// A pick is the input that a test of a fair plan was given: Input if that is set, or else a try at its own case.
type pick struct {
	Try   int
	Input []byte
}

// chosen gives the plain test that a test of a fair plan stands for. Any other test stands for itself.
func (w *Workbench) chosen(ctx context.Context, test problems.Test) (problems.Test, error) {
	plan := test.Fair
	if plan == nil {
		return test, nil
	}
	found, err := w.picked.Get(ctx, plan.Recipe, func() (found picked, err error) {
		key := cache.KeyOf("fair", plan.Recipe)
		found.picks, err = remembered(ctx, w.judge, key, func() ([]pick, error) { return w.choose(ctx, plan) })
		if blamesProblem(err) {
			// Or each test of the plan would repeat the search, to find the same fault.
			found.fault, err = err, nil
		}
		return found, err
	})
	if err != nil || found.fault != nil {
		return test, cmp.Or(err, found.fault)
	}
	if input := found.picks[test.Slot].Input; input != nil {
		return plan.Replaced(test.Slot, input), nil
	}
	return plan.Redrawn(test.Slot, found.picks[test.Slot].Try), nil
}

// picked holds the picks of a plan, or the problem's fault that there are none.
type picked struct {
	picks []pick
	fault error
}

// remembered does some work unless the cache has its result.
func remembered[T any](ctx context.Context, j *Local, key cache.Key, work func() (T, error)) (result T, err error) {
	unlock, err := j.making.Lock(ctx, key)
	if err != nil {
		return result, err
	}
	defer unlock()
	if j.cache.Recall(key, &result) {
		return result, nil
	}
	if result, err = work(); err != nil {
		return result, err
	}
	return result, j.cache.Remember(key, result)
}

// choose picks the inputs of a plan. No pick depends on the clock, so every machine makes the same.
func (w *Workbench) choose(ctx context.Context, plan *problems.FairPlan) ([]pick, error) {
	reader, err := w.answerReader()
	if err != nil {
		return nil, err
	}
	taken, err := w.inputDigests(ctx, plan.Before)
	if err != nil {
		return nil, err
	}
	isGenerated := func(test problems.Test) bool { return test.InputFile == "" }
	later, err := w.inputDigests(ctx, slices.DeleteFunc(slices.Clone(plan.After), isGenerated))
	if err != nil {
		return nil, err
	}
	search := newAnswerSearch(w, plan, reader)
	defer search.close()
	// A later test is avoided only once it is repeated, so that adding one leaves the plan's tests as they are.
	for {
		picks, tests, err := search.choose(ctx, taken)
		if err != nil {
			return nil, err
		}
		before := len(taken)
		for _, test := range tests {
			if later[test.Digest] {
				taken[test.Digest] = true
			}
		}
		if len(taken) == before {
			return picks, nil
		}
	}
}

func (w *Workbench) answerReader() (guess.Reader, error) {
	reader := guess.Reader{Lines: len(w.problem.Check.Lines), Tolerance: w.problem.Check.Tolerance}
	model := w.problem.Model
	if model == nil || model.File == "" {
		return reader, nil
	}
	source, err := fs.ReadFile(w.problem.FS, model.File)
	if err != nil {
		return reader, problemError(message.TextOf(err))
	}
	reader.Words = guess.WordsIn(string(source))
	return reader, nil
}

// inputDigests leaves out a test that cannot be made, whose fault is told where that test is used.
func (w *Workbench) inputDigests(ctx context.Context, tests []problems.Test) (map[string]bool, error) {
	digests := map[string]bool{}
	for _, test := range tests {
		digest, err := w.inputDigest(ctx, test)
		if err == nil {
			digests[digest] = true
		} else if !blamesProblem(err) {
			return nil, err
		}
	}
	return digests, nil
}

func (w *Workbench) inputDigest(ctx context.Context, test problems.Test) (string, error) {
	plain, err := w.chosen(ctx, test)
	if err != nil {
		return "", err
	}
	input, err := w.input(ctx, plain)
	if err != nil {
		return "", err
	}
	defer input.Close()
	return string(input.Digest), nil
}

// each does some work for the numbers from 0 to count-1, side by side. Of several errors it returns the first in
// that order.
func (w *Workbench) each(count int, work func(i int) error) error {
	failures := make([]error, count)
	var failed atomic.Bool
	var group errgroup.Group
	group.SetLimit(w.judge.Jobs())
	for i := 0; i < count && !failed.Load(); i++ {
		group.Go(func() error {
			if failures[i] = work(i); failures[i] != nil {
				failed.Store(true)
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in failures
	return cmp.Or(failures...)
}
