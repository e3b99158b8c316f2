package strengthen

import (
	"bytes"
	"context"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
)

// Disagreement is a valid input on which a right solution does not get the model's answer, or on which the model fails.
// One of the programs is wrong, so the input does not become a test.
type Disagreement struct {
	// Program names the one that failed: a solution's file, or the model.
	Program message.Text
	Verdict judge.Verdict
	Reason  message.Text
	// Input is the shortest that was seen, and Recipe says how to draw it.
	Input  []byte
	Recipe message.Text
}

// solve has the model answer a candidate, and reports whether the right solutions agree with it in good time.
func (r *run) solve(ctx context.Context, c *candidate) (agreed bool, err error) {
	var answer bytes.Buffer
	start := time.Now()
	timed, stop := r.whileAnswering(ctx)
	defer stop()
	err = r.bench.Answer(timed, judge.Content(c.input), &answer)
	switch {
	case isProblemsFault(err):
		r.disagree(c, i18n.Text("strengthen.the_model"), judge.RuntimeError, briefly(err))
		return false, nil
	case err != nil && timed.Err() != nil && ctx.Err() == nil:
		r.warn(i18n.Text("strengthen.slow_model"))
		return false, nil
	case err != nil:
		return false, err
	}
	c.making += time.Since(start)
	c.runs += 2
	c.solvedCase = newSolvedCase(judge.Case{Test: c.hosts[0].Test, Input: judge.Content(c.input), Answer: judge.Content(answer.Bytes())})
	if model := r.modelSolution(); model != nil && len(c.input) > smallInput {
		// A large input is not run twice just to time the model. If it turns out to be of use, confirm does that.
		c.noteTime(model, time.Since(start))
	}
	for _, s := range r.solutions {
		if _, isTimed := c.took[s]; s.isRight() && !isTimed {
			if agreed, err = r.agrees(ctx, c, s); !agreed {
				return false, err
			}
		}
	}
	return true, nil
}

// whileAnswering keeps a model that is a plain brute force from using up the search's time.
func (r *run) whileAnswering(ctx context.Context) (context.Context, context.CancelFunc) {
	if !r.budget.isTimed() {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, 4*r.limits.Time+time.Second)
}

// modelSolution returns the model, if it is a source that passes the tests within the limits, and otherwise nil.
func (r *run) modelSolution() *solution {
	if r.Problem.Model == nil || r.Problem.Check.Interactor != nil {
		return nil
	}
	for _, s := range r.solutions {
		if s.File == r.Problem.Model.File && s.isRight() {
			return s
		}
	}
	return nil
}

// confirm runs the model on a large candidate within the limits, as solve did not.
// That also shows that the model gives the same answer each time.
func (r *run) confirm(ctx context.Context, c *candidate) (agreed bool, err error) {
	if model := r.modelSolution(); model != nil && len(c.input) > smallInput {
		return r.agrees(ctx, c, model)
	}
	return true, nil
}

// agrees reports whether a right solution passes a candidate with time to spare.
func (r *run) agrees(ctx context.Context, c *candidate, s *solution) (bool, error) {
	trial, err := r.bench.Try(ctx, s.program, r.limits, c.Case)
	if err != nil {
		return false, err
	}
	c.noteTime(s, trial.CPU)
	if trial.Verdict != judge.Accepted {
		r.disagree(c, message.Quote(s.File), trial.Verdict, trial.Reason)
		return false, nil
	}
	// A test that a right solution only just passes would fail it on another day.
	return trial.CPU <= max(r.limits.Time*3/4, s.slowest), nil
}

// disagree records that a program failed on a candidate. Each program keeps only its shortest input.
func (r *run) disagree(c *candidate, program message.Text, verdict judge.Verdict, reason message.Text) {
	found := Disagreement{Program: program, Verdict: verdict, Reason: reason, Input: c.input, Recipe: c.text()}
	r.mu.Lock()
	defer r.mu.Unlock()
	all := r.result.Disagreements
	at := slices.IndexFunc(all, func(d Disagreement) bool { return d.Program == program })
	switch {
	case at < 0:
		r.result.Disagreements = append(r.result.Disagreements, found)
	case len(c.input) < len(all[at].Input):
		all[at] = found
	}
}
