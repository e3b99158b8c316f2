package runner

import "context"

type backgroundKey struct{}

// InBackground marks a context's programs as work that can wait.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

func backgroundShare(jobs int) int64 { return int64(max(1, jobs/2)) }

// take waits for slots. Background work first waits for its own share, so that it never queues ahead of other work.
func (r *Runner) take(ctx context.Context, slots int64) (release func(), err error) {
	var shared int64
	if ctx.Value(backgroundKey{}) != nil {
		slots = min(slots, backgroundShare(r.Jobs))
		if err := r.background.Acquire(ctx, slots); err != nil {
			return nil, err
		}
		shared = slots
	}
	if err := r.Slots.Acquire(ctx, slots); err != nil {
		r.background.Release(shared)
		return nil, err
	}
	return func() {
		r.Slots.Release(slots)
		r.background.Release(shared)
	}, nil
}
