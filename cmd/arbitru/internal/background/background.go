// Package background runs the work that outlasts a request, and lets later requests ask how far it has got.
// It keeps nothing on disk: whoever needs work to outlive the process stores it, and starts it again.
package background

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// Line runs one kind of job, a few at a time.
type Line struct {
	life  context.Context
	end   context.CancelFunc
	turns *semaphore.Weighted

	mu   sync.Mutex
	jobs sync.WaitGroup
}

// NewLine returns a line that runs at most width jobs at once. It must be closed.
func NewLine(width int) *Line {
	life, end := context.WithCancel(context.Background())
	return &Line{life: life, end: end, turns: semaphore.NewWeighted(int64(width))}
}

// Close stops the jobs, and waits for them. A job that is started later fails at once.
func (l *Line) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.end()
	l.jobs.Wait()
}

// State is how far a job has got. Result and Err are set once it is Done.
type State[Progress, Result any] struct {
	Progress Progress
	Done     bool
	Result   Result
	Err      error
}

// Job is one piece of work on a line.
type Job[Progress, Result any] struct {
	stop context.CancelFunc
	done chan struct{}

	mu    sync.Mutex
	state State[Progress, Result]
}

// Start puts work on a line. The work reports its progress through tell.
func Start[Progress, Result any](
	l *Line, work func(ctx context.Context, tell func(Progress)) (Result, error),
) *Job[Progress, Result] {
	ctx, stop := context.WithCancel(l.life)
	job := &Job[Progress, Result]{stop: stop, done: make(chan struct{})}
	run := func() {
		defer stop()
		var result Result
		err := l.turns.Acquire(ctx, 1)
		if err == nil {
			defer l.turns.Release(1)
			result, err = work(ctx, job.tell)
		}
		job.finish(result, err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jobs.Go(run)
	return job
}

func (j *Job[Progress, Result]) tell(progress Progress) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.state.Progress = progress
}

func (j *Job[Progress, Result]) finish(result Result, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.state = State[Progress, Result]{Progress: j.state.Progress, Done: true, Result: result, Err: err}
	close(j.done)
}

// State does not wait.
func (j *Job[Progress, Result]) State() State[Progress, Result] {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state
}

// Await gives the state once the job is done, or once patience has run out.
func (j *Job[Progress, Result]) Await(patience time.Duration) State[Progress, Result] {
	select {
	case <-j.done:
	case <-time.After(patience):
	}
	return j.State()
}

// Stop ends the job's context, and gives its last state.
func (j *Job[Progress, Result]) Stop() State[Progress, Result] {
	j.stop()
	<-j.done
	return j.State()
}
