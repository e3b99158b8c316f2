package strengthen

import (
	"bytes"
	"context"
	"io"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
)

// A watched is a right solution that is built to report how its decisions go. One run of it shows whether an input
// does something new, where the mutants would take dozens.
type watched struct {
	*mutate.Watcher
	of      *solution
	program *judge.Program
}

// watch builds the first right solution that can be watched, and takes the constants of the first that can be read.
// Without either, the search goes by the answers alone.
func (r *run) watch(ctx context.Context) error {
	for _, s := range r.solutions {
		watcher := watcherOf(s)
		if watcher == nil {
			continue
		}
		r.hints.Numbers, r.hints.Words = watcher.Constants()
		if r.Problem.Check.Interactor != nil {
			return nil
		}
		program, err := r.compileRewritten(ctx, s, watcher)
		if program == nil {
			return err
		}
		passes, err := r.passesSmallestTest(ctx, program)
		if passes {
			r.watched = &watched{Watcher: watcher, of: s, program: program}
		}
		return err
	}
	return nil
}

func watcherOf(s *solution) *mutate.Watcher {
	if !s.isRight() || bundle.Is(s.source.Data) {
		return nil
	}
	text, err := plaintext.Decode(s.source.Data)
	if err != nil {
		return nil
	}
	watcher, _ := mutate.Watch(s.got.Language, text) // the mutants' warning says why there is none
	return watcher
}

// canObserve is false of an interactive problem, which has no answers to go by.
func (r *run) canObserve() bool { return r.Problem.Check.Interactor == nil }

// observe gives the behaviour of a small input, or nil if it is not small or takes long.
func (r *run) observe(ctx context.Context, input []byte) (*behaviour, error) {
	if !r.canObserve() || len(input) > smallInput {
		return nil, nil
	}
	if r.watched == nil {
		return r.observeAnswer(ctx, input)
	}
	limits := r.limits
	limits.Time = min(limits.Time, 60*time.Millisecond+4*r.watched.of.quickest)
	limits.Memory *= 2
	capture, err := r.bench.Capture(ctx, r.watched.program, limits, judge.Content(input))
	if err != nil || !capture.Ended {
		return nil, err
	}
	return r.behaviourOf(input, capture.Output, r.watched.Read(capture.Errors)), nil
}

func (r *run) observeAnswer(ctx context.Context, input []byte) (*behaviour, error) {
	var answer bytes.Buffer
	timed, stop := r.whileAnswering(ctx)
	defer stop()
	if r.bench.Answer(timed, judge.Content(input), &answer) != nil {
		return nil, ctx.Err() // if the input is tried, solve will meet the fault and report it
	}
	return r.behaviourOf(input, answer.String(), nil), nil
}

// observeTests notes what today's tests are like, so that new ones can be different.
func (r *run) observeTests(ctx context.Context) error {
	for _, test := range r.scored {
		if test.size > smallInput {
			break
		}
		files, err := r.bench.Files(ctx, test.Test)
		if err != nil {
			return err
		}
		test.input, err = io.ReadAll(files.Input)
		files.Close()
		if err != nil {
			return err
		}
		if test.behaviour, err = r.observe(ctx, test.input); err != nil {
			return err
		}
		for _, t := range r.branchesOf(test.behaviour) {
			r.traits[t] = true
		}
	}
	return nil
}

// branchesOf gives a trait for each way in which a decision went.
func (r *run) branchesOf(b *behaviour) (traits []trait) {
	if b == nil {
		return nil
	}
	for _, course := range b.courses {
		decision := r.watched.Decisions[course.Decision]
		for outcome := range mutate.Outcomes {
			t := trait{fact: makesTrue, part: decision.Line, word: decision.Saying(outcome)}
			if outcome == mutate.Fails {
				t.fact = makesFalse
			}
			if course.Times[outcome] > 0 && !slices.Contains(traits, t) {
				traits = append(traits, t)
			}
		}
	}
	return traits
}
