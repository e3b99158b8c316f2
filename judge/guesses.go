package judge

import (
	"cmp"
	"context"
	"slices"

	"arbitru/judge/internal/guess"
	"arbitru/judge/internal/score"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Guess is a program that solves nothing, with what it earns.
type Guess struct {
	// Echoes is set if it prints its input. Otherwise it prints Output, which has dots for words of the input.
	Echoes bool
	Output string
	// Points are those that the tests give it, so they have no free points.
	Points units.Points
}

// Exceeds reports whether the guess earns more than one in so many of the tests' points.
func (g Guess) Exceeds(p *problems.Problem, oneIn int64) bool {
	return g.Points.Mul(units.Ratio(oneIn, 1)).Cmp(p.MaxScore.Sub(p.FreePoints)) > 0
}

// BestGuess tries the likeliest guesses with the problem's own checker and scoring, and returns the one that earns
// most. An interactive problem and an output task have none.
func (w *Workbench) BestGuess(ctx context.Context) (best Guess, err error) {
	tests, err := w.Tests(ctx)
	if err != nil {
		return Guess{}, err
	}
	tried, err := w.tryGuesses(ctx)
	if err != nil {
		return Guess{}, err
	}
	for _, result := range tried.results {
		if points := Score(w.problem, tests, result.Shares); points.Cmp(best.Points) > 0 {
			best = Guess{Echoes: result.Guess.IsEcho(), Output: result.Guess.Shown(), Points: points}
		}
	}
	return best, nil
}

// guessed is a problem's tests, and what each guess earns on them.
type guessed struct {
	tests   []guess.Test
	results []guess.Result
}

func (w *Workbench) tryGuesses(ctx context.Context) (guessed, error) {
	p := w.problem
	if p.Check.Interactor != nil || p.Task.Type == problems.OutputTask {
		return guessed{}, nil
	}
	return w.guessed.Get(ctx, p.Digest, func() (guessed, error) {
		reader := guess.Reader{Lines: len(p.Check.Lines), Tolerance: p.Check.Tolerance}
		tests, err := w.profile(ctx, reader)
		if err != nil {
			return guessed{}, err
		}
		possible, err := w.promisingGuesses(ctx, tests)
		if err != nil {
			return guessed{}, err
		}
		results, err := w.check(ctx, slices.Concat(guess.Likely(tests, reader), possible), tests)
		return guessed{tests, results}, err
	})
}

func (w *Workbench) profile(ctx context.Context, reader guess.Reader) ([]guess.Test, error) {
	p := w.problem
	tests := p.Tests(p.Seed)
	worth := score.Worth(tests, p.Groups)
	profiled := make([]guess.Test, len(tests))
	return profiled, w.each(len(tests), func(i int) error {
		files, err := w.Files(ctx, tests[i])
		if err != nil {
			return testError{tests[i].Name, err}
		}
		defer files.Close()
		profiled[i] = guess.Test{Test: tests[i], Profile: reader.Profile(files.Input, files.Answer), Worth: worth[i]}
		if len(p.Claims) == 0 || !p.PairsTests {
			return nil
		}
		report, err := p.Description.Validate(stream.Rewound(files.Input), p.Conditions()...)
		if err != nil {
			return testError{tests[i].Name, problemError(message.TextOf(err))}
		}
		profiled[i].Meets = report.Holds
		return nil
	})
}

// promisingGuesses is for a problem that accepts other outputs than its answers. A checker is slow, so of the
// guesses that might pass it keeps those that do best on some small tests.
func (w *Workbench) promisingGuesses(ctx context.Context, tests []guess.Test) (kept []guess.Guess, err error) {
	const smallTests, mostKept = 8, 4
	c := w.problem.Check
	if c.Program == nil && c.Protocol == "" && c.Tolerance == 0 {
		return nil, nil
	}
	possible := guess.Possible(tests)
	if c.Program == nil {
		return possible, nil
	}
	small := slices.SortedStableFunc(slices.Values(tests), func(a, b guess.Test) int { return cmp.Compare(a.Size, b.Size) })
	results, err := w.check(ctx, possible, small[:min(len(small), smallTests)])
	results = slices.DeleteFunc(results, func(r guess.Result) bool { return r.Passed() < 2 })
	slices.SortStableFunc(results, func(a, b guess.Result) int { return b.Passed() - a.Passed() })
	for _, result := range results[:min(len(results), mostKept)] {
		kept = append(kept, result.Guess)
	}
	return kept, err
}

func (w *Workbench) check(ctx context.Context, guesses []guess.Guess, tests []guess.Test) ([]guess.Result, error) {
	var results []guess.Result
	for _, g := range guesses {
		results = append(results, guess.Result{Guess: g, Shares: make([]units.Points, len(tests))})
	}
	return results, w.each(len(tests), func(i int) error {
		files, err := w.Files(ctx, tests[i].Test)
		if err != nil {
			return err
		}
		defer files.Close()
		for _, result := range results {
			c := Case{files.Test, stream.Rewound(files.Input), stream.Rewound(files.Answer)}
			trial, err := w.Check(ctx, c, result.Guess.Output(files.Input))
			// A checker that fails on the guess gives it no points.
			if err != nil && !blamesProblem(err) {
				return err
			}
			result.Shares[i] = trial.Share
		}
		return nil
	})
}
