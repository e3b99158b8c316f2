// Package runner runs a built program under limits, and says how it ended.
// It knows no problem, no compiler and no answer.
package runner

import (
	"context"

	"golang.org/x/sync/semaphore"

	"arbitru/judge/internal/sandbox"
)

// Runner shares a sandbox among a fixed number of programs at a time.
type Runner struct {
	Sandbox *sandbox.Sandbox
	Jobs    int
	Slots   *semaphore.Weighted
	// background is the part of Slots that work which can wait may hold.
	background *semaphore.Weighted
}

// Open fails if this machine cannot confine programs.
func Open(jobs int) (*Runner, error) {
	box, err := sandbox.Open(jobs)
	background := semaphore.NewWeighted(backgroundShare(jobs))
	return &Runner{box, jobs, semaphore.NewWeighted(int64(jobs)), background}, err
}

// Sandboxed runs a command once a slot is free.
func (r *Runner) Sandboxed(ctx context.Context, command sandbox.Command) (*sandbox.Result, error) {
	return r.sandboxedIn(ctx, 1, command)
}

// sandboxedIn takes several slots, to keep them idle meanwhile.
func (r *Runner) sandboxedIn(ctx context.Context, slots int, command sandbox.Command) (*sandbox.Result, error) {
	release, err := r.take(ctx, int64(slots))
	if err != nil {
		return nil, err
	}
	defer release()
	return r.Sandbox.Run(ctx, command)
}
