package marks

import (
	"context"
	"time"

	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/units"
)

// Attempt is a submission as it counts: its judgement's score is after any penalty for lateness.
type Attempt struct {
	ID          int64
	SubmittedAt time.Time
	Judgement   judge.Judgement
	Late        bool
}

// outOf keeps the share that was earned, where the problem is now worth more or less than when it was judged.
func (a *Attempt) outOf(most units.Points) units.Points {
	if a.Judgement.MaxScore.IsZero() {
		return units.Points{}
	}
	return a.Judgement.Score.Mul(most).Div(a.Judgement.MaxScore)
}

// Cell is a pupil's result on a problem.
type Cell struct {
	// Counted is the attempt whose score counts, or nil.
	Counted *Attempt
	// Unscored is an attempt, pending or with a JE, that may yet count instead; or nil.
	Unscored *Attempt
}

// Work is a pupil's results in an assignment, by the name of the problem. It has none where nothing counts.
type Work map[string]Cell

// A Reading is one way to look at an assignment's submissions.
type Reading struct {
	// Frozen leaves out those made from the freeze on.
	Frozen bool
	// Rejudged goes by the latest judgements, even those that came after the end.
	Rejudged bool
}

func (s *Sheets) readWork(ctx context.Context, a *register.Assignment, person int64, reading Reading) (Work, error) {
	results, err := s.Store.AttemptsOf(ctx, a.ID, person, store.Which(!reading.Rejudged))
	rule, kept := Rule(a.Attempts), units.Ratio(1, 1).Sub(a.LatePenalty.Points)
	work, hopes, outputs := Work{}, map[string]*Attempt{}, map[string]outputsSoFar{}
	for _, r := range results {
		timing := a.Timing(person, r.Submission)
		if timing == store.Practice || reading.Frozen && a.FreezesAt.Passed(r.SubmittedAt) {
			continue
		}
		attempt := &Attempt{r.ID, r.SubmittedAt, r.Judgement, timing == store.Late}
		if attempt.Late {
			attempt.Judgement.Score = attempt.Judgement.Score.Mul(kept)
		}
		if rule == Best && r.Language == bundle.OutputLanguage && r.Judgement.Verdict.Scored() {
			if outputs[r.Problem], err = s.addOutputs(ctx, a, reading, r, outputs[r.Problem], attempt); err != nil {
				return nil, err
			}
			// A tie goes to the earlier attempt, which must still tell of the later outputs.
			if tied := work[r.Problem].Counted; tied != nil && tied.Judgement.Score.Equal(attempt.Judgement.Score) {
				tied.Judgement = attempt.Judgement
			}
		}
		// The rule chooses twice: among all attempts, and among those that have a score.
		cell := work[r.Problem]
		if hope := hopes[r.Problem]; hope == nil || rule.Prefers(attempt.Judgement, hope.Judgement) {
			if hopes[r.Problem], cell.Unscored = attempt, nil; !r.Judgement.Verdict.Scored() {
				cell.Unscored = attempt
			}
		}
		if r.Judgement.Verdict.Scored() && (cell.Counted == nil ||
			rule.Prefers(attempt.Judgement, cell.Counted.Judgement)) {
			cell.Counted = attempt
		}
		work[r.Problem] = cell
	}
	return work, err
}
