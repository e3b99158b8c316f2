package marks

import (
	"context"
	"slices"
	"time"
	"unique"

	"arbitru/cmd/arbitru/internal/school/roster"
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

	// displaces is set for late work from before late work stopped lowering marks. It still replaces better work
	// that was on time, so that the upgrade moves no mark.
	displaces bool
}

// scaleTo keeps the share that was earned, where the problem is now worth more or less than when it was judged.
func (a *Attempt) scaleTo(most units.Points) {
	j := &a.Judgement
	if !j.MaxScore.IsZero() && !j.MaxScore.Equal(most) {
		j.Score, j.MaxScore = j.Score.Mul(most).Div(j.MaxScore), most
	}
}

// Cell is a pupil's result on a problem. Points says what it is worth.
type Cell struct {
	// Counted is the attempt whose score counts unless an appeal does, or nil.
	Counted *Attempt
	// Unscored is an attempt, pending or with a JE, that may yet count instead; or nil.
	Unscored *Attempt
	// Appeal is nil unless the teacher has set the points. A cell may have one and no attempt.
	Appeal *Appeal

	// judgedOn has the digest of each version of the problem on which an attempt got its score.
	judgedOn []unique.Handle[string]
}

// Work is a pupil's results in an assignment, by the name of the problem. A problem with only practice,
// or no work, is left out.
type Work map[string]Cell

// A Reading is one way to look at an assignment's submissions.
type Reading struct {
	// Frozen leaves out the submissions made since the scoreboard froze.
	Frozen bool
}

// A reader works out sheets from the database, or from a transaction in it.
type reader struct {
	*Sheets
	db *store.Store
	Reading
}

func (r reader) work(ctx context.Context, a *roster.Assignment, person int64, appeals []Appeal) (Work, error) {
	attempts, err := r.attempts(ctx, a, person)
	if err != nil {
		return nil, err
	}
	work := Work{}
	for name, all := range attempts {
		entry, _ := a.Problem(name) // work on a problem that has gone counts for nothing
		if work[name], err = r.cell(ctx, a, entry, all); err != nil {
			return nil, err
		}
	}
	for _, appeal := range appeals {
		name := appeal.Problem.Name
		work[name] = Rule(a.Attempts).withAppeal(work[name], attempts[name], appeal)
	}
	return work, nil
}

// attempts gives a pupil's submissions that count, by problem.
func (r reader) attempts(ctx context.Context, a *roster.Assignment, person int64) (map[string][]*Attempt, error) {
	results, err := r.db.AttemptsOf(ctx, a.ID, person)
	byProblem := map[string][]*Attempt{}
	for _, result := range results {
		if !a.GivesNamed(person, result.Problem) {
			continue
		}
		timing := a.Timing(person, result.Submission)
		if timing == store.Practice || r.Frozen && a.FreezesAt.Passed(result.SubmittedAt) {
			continue
		}
		attempt := &Attempt{result.ID, result.SubmittedAt, result.Judgement, timing == store.Late, result.Displaces}
		if attempt.Late {
			attempt.Judgement.Score = afterPenalty(a, attempt.Judgement.Score)
		}
		byProblem[result.Problem] = append(byProblem[result.Problem], attempt)
	}
	return byProblem, err
}

func (r reader) cell(
	ctx context.Context, a *roster.Assignment, entry store.AssignmentProblem, attempts []*Attempt,
) (Cell, error) {
	var judgedOn []unique.Handle[string]
	var outputs []*Attempt
	for _, attempt := range attempts {
		if !attempt.Judgement.Verdict.Scored() {
			continue
		}
		if digest := unique.Make(attempt.Judgement.ProblemDigest); !slices.Contains(judgedOn, digest) {
			judgedOn = append(judgedOn, digest)
		}
		if Rule(a.Attempts) == Best && attempt.Judgement.Language == bundle.OutputLanguage {
			outputs = append(outputs, attempt)
		}
	}
	if err := r.addUpOutputs(ctx, a, entry, outputs); err != nil {
		return Cell{}, err
	}
	cell := Rule(a.Attempts).Choose(attempts)
	cell.judgedOn = judgedOn
	if cell.Counted != nil && entry.Name != "" {
		cell.Counted.scaleTo(entry.MaxPoints.Points)
	}
	return cell, nil
}
