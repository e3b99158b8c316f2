package judging

import (
	"context"
	"errors"
	"time"
)

var errNeeded = errors.New("a submission needs the slot")

// WhenIdle runs work while a slot is free and no submission waits. If one comes to need that slot,
// work's context ends, and it is started again later.
func (q *Queue) WhenIdle(ctx context.Context, work func(context.Context) error) error {
	for {
		q.await(ctx, false)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		attempt, stop := context.WithCancelCause(ctx)
		go func() {
			q.await(attempt, true)
			stop(errNeeded)
		}()
		err := work(attempt)
		stop(nil)
		if err == nil || !errors.Is(context.Cause(attempt), errNeeded) {
			return err
		}
	}
}

func (q *Queue) await(ctx context.Context, busy bool) {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if load := q.Load(); busy == (load.Slots > 0 && load.Waiting+load.Running >= load.Slots) {
			return
		}
	}
}
