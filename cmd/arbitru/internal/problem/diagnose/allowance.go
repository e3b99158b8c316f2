package diagnose

import (
	"context"
	"time"

	"arbitru/judge"
)

// An allowance is how much a search may still run. It counts the programs' own time, so a search goes as far on a
// busy machine as on an idle one.
type allowance struct{ left time.Duration }

// startOfRun is about what the sandbox adds to each run.
const startOfRun = time.Millisecond

func (a *allowance) charge(trial judge.Trial) { a.left -= trial.CPU + startOfRun }

func (a *allowance) isSpent() bool { return a.left <= 0 }

// withinReason also ends a search by the clock, for a program that sleeps or a model that is slow. That is no error.
func withinReason(ctx context.Context, search func(context.Context) error) error {
	const longestSearch = 20 * time.Second
	timed, cancel := context.WithTimeout(ctx, longestSearch)
	defer cancel()
	err := search(timed)
	if timed.Err() == nil {
		return err
	}
	return ctx.Err()
}
