// Package grading brings stored submissions up to date with their problems, for
// a whole class or a whole problem. It does only the work that the database does
// not already hold, so it can be stopped and started at any point.
package grading

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// Grader is a judge with a database.
type Grader struct {
	Judge *judge.Local
	Store *store.Store
	// Status shows progress.
	Status func(format string, args ...any)
}

// A task is a submission that may need judging. Its result is kept current.
type task struct {
	problem *problems.Problem
	result  store.Result
}

func (t *task) stale() bool {
	return !t.result.Judgement.Verdict.Scored() || t.result.Judgement.ProblemDigest != t.problem.Digest
}

func (g Grader) source(ctx context.Context, r store.Result) (judge.Source, error) {
	data, err := g.Store.Source(ctx, r.ID)
	return judge.Source{Name: r.FileName, Data: data, Language: r.Language}, err
}

// refresh judges the tasks, which are all stale, and stores the judgements unless dry is set.
func (g Grader) refresh(ctx context.Context, tasks []*task, dry bool) error {
	for _, t := range tasks {
		source, err := g.source(ctx, t.result)
		if err != nil {
			return err
		}
		g.Judge.Expect(ctx, source)
	}
	// More sources than slots are under way, so that no slot idles while some wait for a shared header or test.
	return each(ctx, g, "judged", tasks, 4*g.Judge.Jobs(), func(ctx context.Context, t *task) error { return g.judge(ctx, t, dry) })
}

func each[T any](ctx context.Context, g Grader, done string, items []T, parallel int, work func(context.Context, T) error) error {
	var count atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	g.Status("0 of %d sources %s", len(items), done)
	for _, item := range items {
		group.Go(func() error {
			if err := work(ctx, item); err != nil {
				return err
			}
			g.Status("%d of %d sources %s", count.Add(1), len(items), done)
			return nil
		})
	}
	return group.Wait()
}

func (g Grader) judge(ctx context.Context, t *task, dry bool) error {
	source, err := g.source(ctx, t.result)
	if err != nil {
		return err
	}
	before := t.result.Judgement
	job := judge.Job{Problem: t.problem, Source: source, Time: t.result.TimeOverride, Memory: t.result.MemoryOverride, Previous: &before}
	after, err := g.Judge.Judge(ctx, job)
	if err != nil {
		return err
	}
	t.result.Judgement, t.result.Limits = after, job.Limits()
	// The judge's failure never takes the place of a score, and is not stored twice.
	if dry || after.Verdict == judge.JudgeError && before.Verdict != judge.Pending {
		return nil
	}
	// Finished work is kept even if Ctrl-C comes now.
	return g.Store.Record(context.WithoutCancel(ctx), t.result.ID, after, job.Limits())
}

// Change is a submission before and after a rejudge.
type Change struct {
	Before judge.Judgement
	After  store.Result
}

// Moved reports whether the score or the verdict is another.
func (c Change) Moved() bool {
	after := c.After.Judgement
	return after.Verdict != c.Before.Verdict || !after.Score.Equal(c.Before.Score) || !after.MaxScore.Equal(c.Before.MaxScore)
}

// TestsRun counts the tests whose earlier result could not be kept.
func (c Change) TestsRun() (count int) {
	known := map[string]bool{"": true}
	for _, test := range c.Before.Tests {
		known[test.Fingerprint] = true
	}
	for _, test := range c.After.Judgement.Tests {
		if !known[test.Fingerprint] {
			count++
		}
	}
	return count
}

// Rejudge returns a change for each submission that was judged on another version
// of the problem or has no score, and counts those that were already current.
func (g Grader) Rejudge(ctx context.Context, p *problems.Problem, dry bool) (changes []Change, current int, err error) {
	var tasks []*task
	err = g.Store.Results(ctx, store.Filter{Problem: p.Name}, func(r store.Result) error {
		if t := (&task{p, r}); t.stale() {
			tasks, changes = append(tasks, t), append(changes, Change{Before: r.Judgement})
		} else {
			current++
		}
		return nil
	})
	if err == nil {
		err = g.refresh(ctx, tasks, dry)
	}
	for i, t := range tasks {
		changes[i].After = t.result
	}
	return changes, current, err
}
