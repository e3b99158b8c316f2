package judge

import (
	"context"
	"io"
	"slices"
	"strings"

	"arbitru/judge/internal/guess"
	"arbitru/judge/internal/stream"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Guess is a program that solves nothing, with what it earns.
type Guess struct {
	// Echoes is set if it prints its input. Otherwise it always prints Output.
	Echoes bool
	Output string
	// Points are those that the tests give it, so they have no free points.
	Points units.Points

	skipsLine bool
}

// Exceeds reports whether the guess earns more than one in so many of the tests' points.
func (g Guess) Exceeds(p *problems.Problem, oneIn int64) bool {
	return g.Points.Mul(units.Ratio(oneIn, 1)).Cmp(p.MaxScore.Sub(p.FreePoints)) > 0
}

// BestGuess tries the likeliest guesses with the problem's own checker and scoring, and returns the one that earns
// most. An interactive problem and an output task have none.
func (w *Workbench) BestGuess(ctx context.Context) (best Guess, err error) {
	p := w.problem
	if p.Check.Interactor != nil || p.Task.Type == problems.OutputTask {
		return Guess{}, nil
	}
	tests, err := w.Tests(ctx)
	if err != nil {
		return Guess{}, err
	}
	guesses, err := w.likelyGuesses(ctx, tests)
	if err != nil {
		return Guess{}, err
	}
	for _, g := range guesses {
		shares := make([]units.Points, len(tests))
		err := w.each(len(tests), func(i int) (err error) {
			shares[i], err = w.tryGuess(ctx, g, tests[i])
			return err
		})
		if err != nil {
			return Guess{}, err
		}
		if g.Points = Score(p, tests, shares); g.Points.Cmp(best.Points) > 0 {
			best = g
		}
	}
	return best, nil
}

// likelyGuesses lists the answers that are worth most, one made of the best of each line, and the echoes that pass
// some test.
func (w *Workbench) likelyGuesses(ctx context.Context, tests []problems.Test) ([]Guess, error) {
	const mostAnswers = 3
	profiled, err := w.profile(ctx, tests)
	if err != nil {
		return nil, err
	}
	earned := guess.Earnings(profiled)
	var guesses []Guess
	for _, echo := range []guess.Guess{guess.Echo, guess.EchoRest} {
		if !earned[echo].IsZero() {
			guesses = append(guesses, Guess{Echoes: true, skipsLine: echo == guess.EchoRest})
		}
	}
	slices.SortStableFunc(profiled, func(a, b guess.Test) int { return earned[b.Answer].Cmp(earned[a.Answer]) })
	tried := map[guess.Guess]bool{}
	for _, test := range profiled {
		if len(tried) == mostAnswers || tried[test.Answer] {
			continue
		}
		tried[test.Answer] = true
		answer, err := w.answerText(ctx, test.Test)
		if err != nil {
			return nil, err
		}
		guesses = append(guesses, Guess{Output: answer})
	}
	if len(w.problem.Check.Lines) < 2 {
		return guesses, nil
	}
	output, err := w.bestLines(ctx, profiled, earned)
	return append(guesses, Guess{Output: output}), err
}

// bestLines takes each scored line from the answers in which that line is worth most.
func (w *Workbench) bestLines(ctx context.Context, tests []guess.Test, earned map[guess.Guess]units.Points) (string, error) {
	reader := guess.Reader{Lines: len(w.problem.Check.Lines)}
	var lines []string
	for at := range reader.Lines {
		best := slices.MaxFunc(tests, func(a, b guess.Test) int { return earned[a.OfLine(at)].Cmp(earned[b.OfLine(at)]) })
		answer, err := w.answerText(ctx, best.Test)
		if err != nil {
			return "", err
		}
		lines = append(lines, reader.ScoredLines(answer)[at])
	}
	return strings.Join(lines, "\n"), nil
}

func (w *Workbench) answerText(ctx context.Context, test problems.Test) (string, error) {
	files, err := w.Files(ctx, test)
	if err != nil {
		return "", err
	}
	defer files.Close()
	return stream.ReadAt(files.Answer, 0, guess.Longest), nil
}

func (w *Workbench) tryGuess(ctx context.Context, g Guess, test problems.Test) (units.Points, error) {
	files, err := w.Files(ctx, test)
	if err != nil {
		return units.Points{}, err
	}
	defer files.Close()
	output := inMemory([]byte(g.Output))
	if g.Echoes {
		var from int64
		if g.skipsLine {
			from = int64(strings.IndexByte(stream.ReadAt(files.Input, 0, guess.Longest), '\n') + 1)
		}
		output = io.NewSectionReader(files.Input, from, files.Input.Size()-from)
	}
	trial, err := w.Check(ctx, files.Case, output)
	if blamesProblem(err) {
		// A checker that fails on the guess gives it no points.
		return units.Points{}, nil
	}
	return trial.Share, err
}
