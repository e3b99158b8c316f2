package strengthen

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"arbitru/judge"
	"arbitru/judge/message"
)

// Disagreement is a valid input on which a right solution does not get the model's answer, or the model has none.
// One of them is wrong, so the input is no test.
type Disagreement struct {
	File    string
	Verdict judge.Verdict
	Message string
	// Input is the shortest that was seen. Recipe says how to draw it, as problem.toml would.
	Input  []byte
	Recipe string
}

// answer sets a find's trap, and reports whether the right solutions agree with the model on it.
func (r *run) answer(ctx context.Context, f *find) (agreed bool, err error) {
	var answer bytes.Buffer
	start := time.Now()
	// A model that is a plain brute force must not use up the search.
	timed, stop := context.WithTimeout(ctx, 4*r.limits.Time+time.Second)
	defer stop()
	switch err = r.bench.Answer(timed, section(f.input), &answer); {
	case isProblems(err):
		r.disagree(f, "the model", judge.Trial{Verdict: judge.RuntimeError, Reason: message.Quote(firstLine(err.Error()))})
		return false, nil
	case err != nil && timed.Err() != nil && ctx.Err() == nil:
		r.warn("the model is too slow for some valid inputs, which were passed over")
		return false, nil
	case err != nil:
		return false, err
	}
	f.Case = judge.Case{Test: f.hosts[0].Test, Input: section(f.input), Answer: section(answer.Bytes())}
	f.took = map[*listed]time.Duration{}
	model := r.modelSolution()
	if model != nil && len(f.input) > smallInput {
		// The clock will do, until the input turns out to be worth a second run.
		f.note(model, time.Since(start))
	}
	for _, l := range r.listed {
		if _, known := f.took[l]; l.isRight() && !known {
			if agreed, err = r.agrees(ctx, f, l); !agreed {
				return false, err
			}
		}
	}
	return true, nil
}

// modelSolution returns nil unless the model is a source that is right within the limits.
func (r *run) modelSolution() *listed {
	for _, l := range r.listed {
		if r.Problem.Model != nil && l.File == r.Problem.Model.File && l.isRight() && r.Problem.Check.Interactor == nil {
			return l
		}
	}
	return nil
}

// confirm has the model pass a find within the limits too, which also shows that it gives one answer each time.
func (r *run) confirm(ctx context.Context, f *find) (bool, error) {
	if model := r.modelSolution(); model != nil && len(f.input) > smallInput {
		return r.agrees(ctx, f, model)
	}
	return true, nil
}

func (r *run) agrees(ctx context.Context, f *find, l *listed) (bool, error) {
	trial, err := r.bench.Try(ctx, l.program, r.limits, f.Case)
	f.note(l, trial.CPU)
	if err == nil && trial.Verdict != judge.Accepted {
		r.disagree(f, l.File, trial)
	}
	// A test that a right solution only just passes would fail it on another day.
	return trial.Verdict == judge.Accepted && trial.CPU <= max(r.limits.Time*3/4, l.slowest), err
}

func (r *run) disagree(f *find, file string, trial judge.Trial) {
	found := Disagreement{file, trial.Verdict, trial.Reason.Clauses(), f.input, f.String()}
	r.mu.Lock()
	defer r.mu.Unlock()
	all := r.result.Disagreements
	switch at := slices.IndexFunc(all, func(d Disagreement) bool { return d.File == file }); {
	case at < 0:
		r.result.Disagreements = append(r.result.Disagreements, found)
	case len(f.input) < len(all[at].Input):
		all[at] = found
	}
}

// String gives the keys of a block that makes the input.
func (r recipe) String() string {
	keys := fmt.Sprint("seed = ", r.seed)
	if r.generator != nil {
		return fmt.Sprintf("the run of test %s, %s", r.generator.Name, keys)
	}
	if r.drawn.Size > 0 {
		keys = fmt.Sprintf("size = %d, %s", r.drawn.Size, keys)
	}
	if r.drawn.With != "" {
		keys = fmt.Sprintf("with = %q, %s", r.drawn.With, keys)
	}
	return keys
}
