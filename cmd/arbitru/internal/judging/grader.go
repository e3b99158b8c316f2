// Package judging brings stored submissions up to date with their problems, for
// a whole class or a whole problem. It does only the work that the database does
// not already hold, so it can be stopped and started at any point.
package judging

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// A Judge turns jobs into judgements, on this machine or on others. It fails only if ctx ends.
type Judge interface {
	Judge(ctx context.Context, job judge.Job) (judge.Judgement, error)
	// Jobs is how many it can be given at once just now without one waiting for another.
	Jobs() int
}

// Grader is a judge with a database.
type Grader struct {
	Judge Judge
	// Local does what is not judging, such as the search for a failing input.
	Local *judge.Local
	Store *store.Store
	// Status shows progress.
	Status func(format string, args ...any)
}

// A task is a submission that may need judging. Its result is kept current.
type task struct {
	problem *problems.Problem
	result  store.Result
	afresh  bool
}

// Stale reports whether a submission has no score, or was judged on another version of its problem or of its build.
func (g Grader) Stale(ctx context.Context, r store.Result, p *problems.Problem) bool {
	j := r.Judgement
	if !j.Verdict.Scored() || j.ProblemDigest != p.Digest {
		return true
	}
	// Of the judgements whose build is not known, only a CE can do nothing but gain.
	build := g.Local.Build(ctx, p, r.Language)
	return build != "" && build != j.Build && (j.Build != "" || j.Verdict == judge.CompileFailed)
}

// Update judges a submission if it is stale. With afresh, it runs every test again in any case.
// The judgement that it returns may be a JE that was not stored.
func (g Grader) Update(ctx context.Context, p *problems.Problem, id int64, afresh bool, progress func(judge.Progress)) (judge.Judgement, error) {
	result, err := g.Store.Result(ctx, id)
	if err != nil || !afresh && !g.Stale(ctx, result, p) {
		return result.Judgement, err
	}
	t := &task{problem: p, result: result, afresh: afresh}
	err = g.judge(ctx, t, false, progress)
	return t.result.Judgement, err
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
		g.Local.Expect(ctx, source)
	}
	// More sources than slots are under way, so that no slot idles while some wait for a shared header or test.
	underWay := func() int { return 4 * g.Judge.Jobs() }
	return each(ctx, g, "judged", tasks, underWay, func(ctx context.Context, t *task) error { return g.judge(ctx, t, dry, nil) })
}

// each asks parallel anew for every item, since workers come and go.
func each[T any](ctx context.Context, g Grader, done string, items []T, parallel func() int, work func(context.Context, T) error) error {
	var count atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	ended := make(chan struct{}, 1)
	g.Status("0 of %d sources %s", len(items), done)
	for started, item := range items {
		for started-int(count.Load()) >= max(1, parallel()) {
			select {
			case <-ctx.Done():
				return cmp.Or(group.Wait(), ctx.Err())
			case <-ended:
			case <-time.After(200 * time.Millisecond):
			}
		}
		group.Go(func() error {
			if err := work(ctx, item); err != nil {
				return err
			}
			g.Status("%d of %d sources %s", count.Add(1), len(items), done)
			select {
			case ended <- struct{}{}:
			default:
			}
			return nil
		})
	}
	return group.Wait()
}

func (g Grader) judge(ctx context.Context, t *task, dry bool, progress func(judge.Progress)) error {
	source, err := g.source(ctx, t.result)
	if err != nil {
		return err
	}
	before := t.result.Judgement
	job := judge.Job{Problem: t.problem, Source: source, Time: t.result.TimeOverride, Memory: t.result.MemoryOverride, Previous: &before, Progress: progress}
	if t.afresh {
		job.Previous = nil
	}
	after, err := g.Judge.Judge(ctx, job)
	if err != nil {
		return err
	}
	t.result.Judgement, t.result.Limits = after, job.Limits()
	// The judge's failure never takes the place of a score, and is not stored twice.
	if dry || after.Verdict == judge.JudgeError && before.Verdict != judge.Pending {
		return nil
	}
	record := g.Store.Record
	if before.Verdict == judge.Pending {
		record = g.Store.RecordFirst
	}
	// Finished work is kept even if Ctrl-C comes now.
	return record(context.WithoutCancel(ctx), t.result.ID, after, job.Limits())
}

// Change is a submission before and after a rejudge.
type Change struct {
	Before judge.Judgement
	After  store.Result
	afresh bool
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
		known[test.Fingerprint] = !c.afresh || test.Fingerprint == ""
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
func (g Grader) Rejudge(ctx context.Context, p *problems.Problem, dry, afresh bool) (changes []Change, current int, err error) {
	var tasks []*task
	err = g.Store.Results(ctx, store.Filter{Problem: p.Name}, func(r store.Result) error {
		if afresh || g.Stale(ctx, r, p) {
			tasks = append(tasks, &task{p, r, afresh})
			changes = append(changes, Change{Before: r.Judgement, afresh: afresh})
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
