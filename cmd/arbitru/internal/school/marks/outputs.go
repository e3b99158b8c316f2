package marks

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// outputsSoFar is each test's best output among a pupil's submissions, and what they earn after any penalty.
type outputsSoFar struct {
	best   judge.Judgement
	earned units.Points
}

// addOutputs makes an attempt stand for all the outputs up to it. A late one pays the penalty on what it adds.
func (s *Sheets) addOutputs(
	ctx context.Context, a *register.Assignment, reading Reading, r store.Result, before outputsSoFar, attempt *Attempt,
) (outputsSoFar, error) {
	whole, err := s.Store.Result(ctx, r.ID, store.Which(!reading.Rejudged))
	var p *problems.Problem
	if entry, found := a.Problem(r.Problem); err == nil && found && before.best.Tests != nil {
		p, err = s.problem(ctx, entry)
	}
	if err != nil {
		return before, err
	}
	best := judge.BestOutputs(p, before.best, whole.Judgement)
	gain := best.Score.Sub(before.best.Score)
	if attempt.Late {
		gain = gain.Mul(units.Ratio(1, 1).Sub(a.LatePenalty.Points))
	}
	attempt.Judgement = best
	attempt.Judgement.Score = before.earned.Add(gain)
	return outputsSoFar{best, attempt.Judgement.Score}, nil
}

// problem is nil if it was a folder that has gone.
func (s *Sheets) problem(ctx context.Context, entry store.AssignmentProblem) (*problems.Problem, error) {
	served, err := s.Bank.Of(ctx, entry)
	if !errors.Is(err, bank.ErrUnavailable) {
		return served.Problem, err
	}
	if known, found := s.folders.Load(entry.Folder); found {
		return known.(*problems.Problem), nil
	}
	p, _ := problems.Open(entry.Folder) // the marks must outlast the folder
	s.folders.Store(entry.Folder, p)
	return p, nil
}
