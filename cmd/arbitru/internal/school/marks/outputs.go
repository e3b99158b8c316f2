package marks

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// addUpOutputs scores an output task, where a pupil's best output for each test counts, whichever attempt it came in.
// Each attempt gets the score of the best outputs so far. Late attempts are taken last, and pay the penalty only on
// what they add.
func (r reader) addUpOutputs(
	ctx context.Context, a *roster.Assignment, entry store.AssignmentProblem, attempts []*Attempt,
) (err error) {
	var p *problems.Problem
	if len(attempts) > 1 && entry.Name != "" {
		if p, err = r.problem(ctx, entry); err != nil {
			return err
		}
	}
	onTime := roster.Where(attempts, func(attempt *Attempt) bool { return !attempt.Late })
	late := roster.Where(attempts, func(attempt *Attempt) bool { return attempt.Late })
	var best judge.Judgement
	var earned units.Points
	for _, attempt := range slices.Concat(onTime, late) {
		whole, err := r.db.Result(ctx, attempt.ID, store.Counted)
		if err != nil {
			return err
		}
		before := best.Score
		best = judge.BestOutputs(p, best, whole.Judgement)
		gain := best.Score.Sub(before)
		if attempt.Late {
			gain = afterPenalty(a, gain)
		}
		earned = earned.Add(gain)
		attempt.Judgement = best
		attempt.Judgement.Score = earned
	}
	// A tie goes to the earlier attempt, so that attempt must also show the outputs that came later.
	best.Score = earned
	for _, attempt := range attempts {
		if attempt.Judgement.Score.Equal(earned) {
			attempt.Judgement = best
		}
	}
	return nil
}

// problem loads an assignment's problem. It returns nil for a served folder that no longer exists.
func (s *Sheets) problem(ctx context.Context, entry store.AssignmentProblem) (*problems.Problem, error) {
	if !bank.IsOnlyOnDisk(entry) {
		p, err := s.Bank.Of(ctx, entry)
		return p.Problem, err
	}
	if known, found := s.folders.Load(entry.Folder); found {
		return known.(*problems.Problem), nil
	}
	p, _ := problems.Open(entry.Folder) // the marks must outlast the folder
	s.folders.Store(entry.Folder, p)
	return p, nil
}
