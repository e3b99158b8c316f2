package judging

import (
	"cmp"
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Change is a submission before and after a rejudge, without its tests.
type Change struct {
	Outcome
	// TestsRun counts the tests whose earlier result was not kept.
	TestsRun int
}

// Moved reports whether the score or the verdict has changed.
func (c Change) Moved() bool {
	before, after := c.Before, c.Result.Judgement
	return after.Verdict != before.Verdict || !after.Score.Equal(before.Score) || !after.MaxScore.Equal(before.MaxScore)
}

// ChangeOf sums up an outcome.
func ChangeOf(outcome Outcome, afresh bool) Change {
	kept := map[string]bool{}
	for _, test := range outcome.Before.Tests {
		kept[test.Fingerprint] = !afresh
	}
	change := Change{Outcome: outcome}
	for _, test := range outcome.Result.Judgement.Tests {
		if test.Verdict != judge.JudgeError && test.Verdict != judge.Skipped && !kept[test.Fingerprint] {
			change.TestsRun++
		}
	}
	change.Before.Tests, change.Result.Judgement.Tests = nil, nil
	return change
}

// Rejudge does a task for each submission that a filter selects, and counts those that were already current.
// taskIn gives the task, but for its ID, for the submissions of an assignment. One with no problem is not done.
func (j Judge) Rejudge(
	ctx context.Context, filter store.Filter, taskIn func(assignment int64) Task,
) (changes []Change, current int, err error) {
	batches, err := j.Store.Batches(ctx, filter)
	if err != nil {
		return nil, 0, err
	}
	var tasks []Task
	for _, batch := range batches {
		like := taskIn(batch.AssignmentID)
		if like.Problem == nil {
			continue
		}
		if !like.Afresh && !j.Stale(ctx, batch.Made, like) {
			current += len(batch.IDs)
			continue
		}
		for _, like.ID = range batch.IDs {
			tasks = append(tasks, like)
		}
	}
	slices.SortFunc(tasks, func(a, b Task) int { return cmp.Compare(a.ID, b.ID) })
	changes = make([]Change, len(tasks))
	err = j.UpdateAll(ctx, tasks, func(i int, outcome Outcome) { changes[i] = ChangeOf(outcome, tasks[i].Afresh) })
	return changes, current, err
}
