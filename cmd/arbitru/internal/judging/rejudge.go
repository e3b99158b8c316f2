package judging

import (
	"context"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Change is a submission before and after a rejudge, without its tests.
type Change struct {
	Outcome
	// TestsRun counts the tests whose earlier result was not kept.
	TestsRun int
}

// Moved reports whether the score or the verdict is another.
func (c Change) Moved() bool {
	before, after := c.Before, c.Result.Judgement
	return after.Verdict != before.Verdict || !after.Score.Equal(before.Score) || !after.MaxScore.Equal(before.MaxScore)
}

func changeOf(outcome Outcome, afresh bool) Change {
	kept := map[string]bool{}
	for _, test := range outcome.Before.Tests {
		kept[test.Fingerprint] = !afresh
	}
	change := Change{Outcome: outcome}
	for _, test := range outcome.Result.Judgement.Tests {
		if test.Verdict != judge.JudgeError && !kept[test.Fingerprint] {
			change.TestsRun++
		}
	}
	change.Before.Tests, change.Result.Judgement.Tests = nil, nil
	return change
}

// Rejudge updates the submissions to like's problem, and counts those that were already current.
func (j Judge) Rejudge(ctx context.Context, like Task) (changes []Change, current int, err error) {
	var tasks []Task
	err = j.Store.Results(ctx, store.Filter{Problem: like.Problem.Name, Brief: true}, func(r store.Result) error {
		if like.ID = r.ID; like.Afresh || j.Stale(ctx, r.Judgement, like.Problem) {
			tasks = append(tasks, like)
		} else {
			current++
		}
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	changes = make([]Change, len(tasks))
	err = j.UpdateAll(ctx, tasks, func(i int, outcome Outcome) { changes[i] = changeOf(outcome, like.Afresh) })
	return changes, current, err
}
