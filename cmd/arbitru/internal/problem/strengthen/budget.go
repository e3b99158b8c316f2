package strengthen

import (
	"context"
	"math"
	"time"
)

// A budget bounds a run, either by the clock or by the number of inputs.
type budget interface {
	// step gives the context that cuts a step off, once it has used a share of the time that is left.
	step(ctx context.Context, share float64) (context.Context, context.CancelFunc)
	// afterPreparing gives the budget of the steps that follow the running of today's tests.
	afterPreparing() budget
	// forChecking is how long the new tests may take to check.
	forChecking() time.Duration

	// isTimed is false if the clock is never read.
	isTimed() bool

	// allowsAnother reports whether to go on, once so many inputs have been drawn.
	allowsAnother(drawn int) bool
	// spent is the share, from 0 to 1, that has gone of a search which began at some time.
	spent(drawn int, began time.Time) float64
	// cost is what an input counts for in the share of its stream, given the runs that it took.
	cost(size, runs int, took time.Duration) time.Duration
}

// Each step may use so much of the time that is left when it begins. What it does not use goes to those after it.
const (
	preparingShare   = 1
	submissionsShare = 0.3
	buildingShare    = 0.45
	screeningShare   = 0.35
	searchingShare   = 0.88
	comparingShare   = 1
)

// Nothing can be compiled in less time than this, so to ask for less is to ask for the shortest search that is of use.
const shortestTime = time.Second

func (o Options) budget() budget {
	if o.Inputs > 0 {
		return countBudget(o.Inputs)
	}
	if o.For < shortestTime {
		return countBudget(fewestInputs)
	}
	now := time.Now()
	return timeBudget{start: now, asked: o.For, end: now.Add(o.For)}
}

// A timeBudget aims at the time that was asked for, and plans never to pass it by more than a quarter.
type timeBudget struct {
	start time.Time
	asked time.Duration
	// end is when all but the check of the new tests must be over.
	end time.Time
}

func (b timeBudget) at(share float64) time.Time { return b.start.Add(scaled(b.asked, share)) }

func scaled(length time.Duration, share float64) time.Duration {
	return time.Duration(share * float64(length))
}

func (b timeBudget) step(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, scaled(time.Until(b.end), share))
}

// afterPreparing keeps a little time for the check. If preparing took long, it runs over so that there is a search.
func (b timeBudget) afterPreparing() budget {
	const usualEnd, latestEnd, leastSearch = 0.96, 1.1, 1.0 / 3
	spent := float64(time.Since(b.start)) / float64(b.asked)
	b.end = b.at(min(max(usualEnd, spent+leastSearch), latestEnd))
	return b
}

func (b timeBudget) forChecking() time.Duration { return time.Until(b.at(1.25)) }

func (timeBudget) isTimed() bool { return true }

func (timeBudget) allowsAnother(int) bool { return true }

func (b timeBudget) spent(_ int, began time.Time) float64 {
	return float64(time.Since(began)) / (searchingShare * float64(b.end.Sub(began)))
}

func (timeBudget) cost(_, _ int, took time.Duration) time.Duration { return took }

// A countBudget is a number of inputs. It never reads the clock, so a slow machine does the same work as a fast one.
type countBudget int

func (countBudget) step(ctx context.Context, _ float64) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

func (b countBudget) afterPreparing() budget { return b }

func (countBudget) forChecking() time.Duration { return math.MaxInt64 }

func (countBudget) isTimed() bool { return false }

func (b countBudget) allowsAnother(drawn int) bool { return drawn < int(b) }

func (b countBudget) spent(drawn int, _ time.Time) float64 { return float64(drawn) / float64(b) }

// cost guesses the time, so that large inputs are drawn less often than small ones.
func (countBudget) cost(size, runs int, _ time.Duration) time.Duration {
	return time.Duration((1+size/smallInput)*(1+runs)) * time.Millisecond
}

// inTime runs a step within its share of the time. Being cut off is no error, but is reported.
func (r *run) inTime(ctx context.Context, share float64, step func(context.Context) error) (finished bool, err error) {
	timed, stop := r.budget.step(ctx, share)
	defer stop()
	err = step(timed)
	if err != nil && timed.Err() != nil {
		return false, ctx.Err()
	}
	return err == nil, err
}
