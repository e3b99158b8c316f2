package diagnose

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"arbitru/problems"
	"arbitru/testgen"
)

// A drawing is the new inputs of one inquiry, with the model's answers. They are the same for every pupil, so those who
// made one mistake are shown one input.
type drawing struct {
	solved []test
	seen   map[string]bool
	// isTrusted is nil until the model has been tried on the problem's own tests.
	isTrusted *bool
}

// drawingSeed has nothing to do with the problem's, so a drawn input says nothing of the hidden ones.
const drawingSeed = 0x5ca1ab1e

// essence is what two inputs share if a pupil would call them the same.
func essence(input string) string { return strings.Join(strings.Fields(input), " ") }

// drawnTests yields short valid inputs, the smaller first. It yields none unless the model can be trusted.
func (q *inquiry) drawnTests(ctx context.Context) iter.Seq2[test, error] {
	return func(yield func(test, error) bool) {
		if trusted, err := q.trustsModel(ctx); err != nil {
			yield(test{}, err)
			return
		} else if !trusted {
			return
		}
		for _, t := range q.drawn.solved {
			if !yield(t, nil) {
				return
			}
		}
		for input := range q.inputs(ctx) {
			if q.drawn.seen[string(input)] || len(input) > longestShown {
				continue
			}
			q.drawn.seen[string(input)] = true
			t, isValid, err := q.solve(ctx, input)
			if isValid {
				q.drawn.solved = append(q.drawn.solved, t)
			}
			if (isValid || err != nil) && !yield(t, err) {
				return
			}
		}
	}
}

func (q *inquiry) trustsModel(ctx context.Context) (bool, error) {
	if q.drawn.isTrusted == nil {
		trusted, err := q.bench.ModelAgrees(ctx)
		if err != nil {
			return false, err
		}
		q.drawn.isTrusted, q.drawn.seen = &trusted, map[string]bool{}
	}
	return *q.drawn.isTrusted, nil
}

// solve gives an input its answer. One that the model fails on is no evidence against the source.
func (q *inquiry) solve(ctx context.Context, input []byte) (_ test, isValid bool, _ error) {
	answer, err := q.bench.Solve(ctx, input)
	if err != nil {
		return test{}, false, unlessProblems(err)
	}
	t := test{Test: q.settings, input: string(input), answer: string(answer), isDrawn: true}
	return t, t.isShowable(), nil
}

// inputs goes from the tiniest inputs to those of some dozens of values. It takes turns among the ways to make them.
func (q *inquiry) inputs(ctx context.Context) iter.Seq[[]byte] {
	const tiniest, rounds = 12, 30
	p := q.job.Problem
	return func(yield func([]byte) bool) {
		var tiny iter.Seq[[]byte] = func(func([]byte) bool) {}
		if p.Description != nil {
			tiny = p.Description.Tiny()
		}
		nextTiny, stop := iter.Pull(tiny)
		defer stop()
		yieldTiny := func(count int) bool {
			for range count {
				if input, more := nextTiny(); more && !yield(input) {
					return false
				}
			}
			return true
		}
		if !yieldTiny(tiniest) {
			return
		}
		for round := range rounds {
			for _, write := range q.writers(round) {
				var input shortText
				if write(ctx, &input) == nil && !yield(input.Bytes()) || ctx.Err() != nil {
					return
				}
			}
			if !yieldTiny(3) {
				return
			}
		}
	}
}

type writer func(context.Context, *shortText) error

// writers gives one round's ways to make an input.
func (q *inquiry) writers(round int) (writers []writer) {
	p, seed := q.job.Problem, int64(drawingSeed+round)
	if d := p.Description; d != nil {
		size := 2 + round*round/16
		cases := []testgen.Case{{Size: size}, {Size: size + 2}, d.Explore(seed, size), d.Explore(-seed, size+2)}
		for _, listed := range [][]testgen.Case{d.Probes(), d.Cases()} {
			if len(listed) > 0 {
				cases = append(cases, listed[round%len(listed)])
				cases[len(cases)-1].Size = size + 3
			}
		}
		for i, c := range cases {
			writers = append(writers, func(_ context.Context, to *shortText) error { return d.Draw(to, c, seed+int64(i)<<32, 0) })
		}
	}
	// The recipes of the failed tests know the hard cases. With another seed they give other inputs.
	if redrawn := q.failedRecipes(seed); len(redrawn) > 0 {
		listed := redrawn[round%len(redrawn)]
		writers = append(writers, func(ctx context.Context, to *shortText) error { return q.bench.Generate(ctx, listed, to) })
	}
	return writers
}

func (q *inquiry) failedRecipes(seed int64) []problems.Test {
	return slices.DeleteFunc(q.job.Problem.Tests(seed), func(listed problems.Test) bool {
		isSame := func(t test) bool {
			return t.failed && t.Test.Name == listed.Name && t.Test.Recipe != listed.Recipe && len(t.input) <= longestShown
		}
		return listed.InputFile != "" || listed.Fair != nil || !slices.ContainsFunc(q.tests, isSame)
	})
}

// shortText stops a generator whose input could not be shown.
type shortText struct{ text bytes.Buffer }

var errTooLong = errors.New("the input is too long to show")

func (s *shortText) Write(data []byte) (int, error) {
	if s.text.Len()+len(data) > longestShown {
		return 0, errTooLong
	}
	return s.text.Write(data)
}

func (s *shortText) Bytes() []byte { return s.text.Bytes() }
