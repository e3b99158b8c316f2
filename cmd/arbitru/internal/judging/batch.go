package judging

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// UpdateAll is Update for many tasks side by side. done is called, concurrently, with each one's place and outcome.
func (j Judge) UpdateAll(ctx context.Context, tasks []Task, done func(i int, outcome Outcome)) error {
	for _, task := range tasks {
		source, err := j.Store.Source(ctx, task.ID)
		if err != nil {
			return err
		}
		j.Local.Expect(ctx, source)
	}
	// More sources than slots are under way, so that no slot idles while some wait for a shared header or test.
	underWay := func() int { return 4 * j.Engine.Jobs() }
	return j.Each(ctx, "judged", len(tasks), underWay, func(ctx context.Context, i int) error {
		outcome, err := j.Update(ctx, tasks[i])
		if err == nil {
			done(i, outcome)
		}
		return err
	})
}

// Each does some work on several sources at once, and shows how many are done.
// It asks parallel anew for every source, since workers come and go.
func (j Judge) Each(
	ctx context.Context, done string, sources int, parallel func() int, work func(ctx context.Context, i int) error,
) error {
	var count atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	ended := make(chan struct{}, 1)
	j.Status("0 of %d sources %s", sources, done)
	for started := range sources {
		for started-int(count.Load()) >= max(1, parallel()) {
			select {
			case <-ctx.Done():
				return cmp.Or(group.Wait(), ctx.Err())
			case <-ended:
			case <-time.After(200 * time.Millisecond):
			}
		}
		group.Go(func() error {
			if err := work(ctx, started); err != nil {
				return err
			}
			j.Status("%d of %d sources %s", count.Add(1), sources, done)
			select {
			case ended <- struct{}{}:
			default:
			}
			return nil
		})
	}
	return group.Wait()
}
