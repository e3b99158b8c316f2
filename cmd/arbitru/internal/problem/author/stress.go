package author

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Failure is an input on which a source is not accepted.
type Failure struct {
	Input, Answer []byte
	Trial         judge.Trial
	// FoundSize is the size of the input before shrinking.
	FoundSize int
	// Minimal is set if shrinking ran to its end.
	Minimal bool
}

// StressResult tells how a search ended. Failure is nil if the source never failed.
type StressResult struct {
	Tried, Rejected int
	Searched        time.Duration
	Failure         *Failure
}

// ErrNothingToGenerate is the answer for a problem that can make no inputs of its own.
var ErrNothingToGenerate = errors.New("stress needs a model, and an input description or a generator, in problem.toml")

// Stress looks for an input on which a program fails, and then shrinks it. Each step has its own time.
func (t Tools) Stress(ctx context.Context, program *judge.Program, search, shrink time.Duration) (StressResult, error) {
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	tests := t.Problem.Tests(t.Problem.Seed)
	s := stresser{Tools: t, bench: bench, program: program, settings: tests[len(tests)-1]}
	supply := newSupply(t.Problem, bench)
	if t.Problem.Model == nil && t.Problem.Check.Interactor == nil || supply == nil {
		return StressResult{}, ErrNothingToGenerate
	}
	// The first input is outside the time given, as it waits for the problem's programs to compile.
	failure, err := s.tryNext(ctx, supply)
	start := time.Now()
	if failure == nil && err == nil {
		failure, err = s.search(ctx, supply, search)
	}
	result := StressResult{Searched: time.Since(start), Failure: failure}
	result.Tried, result.Rejected = supply.counts()
	if err != nil || failure == nil {
		return result, err
	}
	failure.FoundSize = len(failure.Input)
	return result, s.shrink(ctx, failure, shrink)
}

type stresser struct {
	Tools
	bench   *judge.Workbench
	program *judge.Program
	// settings is the test whose flags and points the checker is given.
	settings problems.Test
}

// found carries a failure as an error, which stops the other goroutines of the search.
type found struct{ *Failure }

func (found) Error() string { return "a failing input was found" }

func (s stresser) search(ctx context.Context, supply *supply, duration time.Duration) (*Failure, error) {
	// The deadline stops new tries and not those under way: a hang takes a whole time limit to show.
	deadline := time.Now().Add(duration)
	group, ctx := errgroup.WithContext(ctx)
	for range s.Judge.Jobs() {
		group.Go(func() error {
			for time.Now().Before(deadline) {
				failure, err := s.tryNext(ctx, supply)
				if err != nil {
					return err
				}
				if failure != nil {
					return found{failure}
				}
			}
			return nil
		})
	}
	err := group.Wait()
	if first, ok := errors.AsType[found](err); ok {
		return first.Failure, nil
	}
	return nil, err
}

func (s stresser) tryNext(ctx context.Context, supply *supply) (*Failure, error) {
	var input bytes.Buffer
	turn := supply.next()
	if err := turn.generate(ctx, &input); err != nil {
		return nil, err
	}
	failure, valid, err := s.try(ctx, input.Bytes())
	if tried := supply.finish(turn, valid); tried%64 == 0 {
		s.Status(i18n.Text("progress.tried", "inputs", tried))
	}
	if _, own := errors.AsType[*judge.ProblemError](err); own {
		return nil, fmt.Errorf("%w\non this input:\n%.400s", err, input.Bytes())
	}
	return failure, err
}

// try runs the program on an input, if that is valid.
func (s stresser) try(ctx context.Context, input []byte) (failure *Failure, valid bool, err error) {
	answer, err := s.bench.Solve(ctx, input)
	if errors.Is(err, judge.ErrInvalidInput) {
		return nil, false, ctx.Err()
	} else if err != nil {
		return nil, true, err
	}
	solved := judge.Case{Test: s.settings, Input: judge.Content(input), Answer: judge.Content(answer)}
	trial, err := s.bench.Try(ctx, s.program, judge.Job{Problem: s.Problem}.Limits(), solved)
	if err != nil || trial.Verdict == judge.Accepted {
		return nil, true, err
	}
	return &Failure{Input: input, Answer: answer, Trial: trial}, true, nil
}

// shrink replaces failure's input and outputs with those of the smallest failing input that it finds.
func (s stresser) shrink(ctx context.Context, failure *Failure, duration time.Duration) error {
	if s.Problem.Description == nil {
		return nil
	}
	timed, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	// Shrink moves on to every input that still fails, so the last of them is its result.
	_, err := s.Problem.Description.Shrink(timed, failure.Input, func(input []byte) (bool, error) {
		s.Status(i18n.Text("progress.shrinking", "bytes", len(failure.Input)))
		smaller, _, err := s.try(timed, bytes.Clone(input))
		if smaller != nil {
			failure.Input, failure.Answer, failure.Trial = smaller.Input, smaller.Answer, smaller.Trial
		}
		// An input on which the model fails is no evidence against the source.
		return smaller != nil, blame(err, new(message.Text))
	})
	failure.Minimal = timed.Err() == nil
	return errors.Join(err, ctx.Err())
}
