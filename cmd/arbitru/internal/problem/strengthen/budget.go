package strengthen

import (
	"context"
	"time"
)

// A budget bounds a search, either by the clock or by the number of inputs.
type budget interface {
	// allowsAnother reports whether to go on, once so many inputs have been drawn.
	allowsAnother(drawn int) bool
	isHalfSpent(drawn int) bool
	// cost is what an input counts for in the share of its stream.
	cost(size int, took time.Duration) time.Duration
	// whileSearching and whileComparing give the contexts that cut those two steps off.
	whileSearching(context.Context) (context.Context, context.CancelFunc)
	whileComparing(context.Context) (context.Context, context.CancelFunc)
}

// searchBudget is what is left for the search, once the earlier steps have taken some time.
func (o Options) searchBudget(spent time.Duration) budget {
	if o.Inputs > 0 {
		return countBudget(o.Inputs)
	}
	forChecking := o.For / 20
	length := max(o.For-forChecking-spent, o.For/3)
	forComparing := length / 16
	return timeBudget{start: time.Now(), searching: length - forComparing, comparing: forComparing}
}

// However little time is given, a search tries for fewestInputs, and takes up to timeForFewest to do so.
const (
	fewestInputs  = 100
	timeForFewest = 10 * time.Second
)

type timeBudget struct {
	start                time.Time
	searching, comparing time.Duration
}

func (b timeBudget) allowsAnother(drawn int) bool {
	return drawn < fewestInputs || time.Since(b.start) < b.searching
}

func (b timeBudget) isHalfSpent(int) bool { return time.Since(b.start) > (b.searching+b.comparing)/2 }

func (timeBudget) cost(_ int, took time.Duration) time.Duration { return took }

func (b timeBudget) whileSearching(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, b.start.Add(max(b.searching, timeForFewest)))
}

func (b timeBudget) whileComparing(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, b.comparing)
}

// A countBudget is a number of inputs. It never reads the clock, so a slow machine does the same work as a fast one.
type countBudget int

func (b countBudget) allowsAnother(drawn int) bool { return drawn < int(b) }

func (b countBudget) isHalfSpent(drawn int) bool { return 2*drawn > int(b) }

// cost guesses the time from the size, so that large inputs are drawn less often than small ones.
func (countBudget) cost(size int, _ time.Duration) time.Duration {
	return time.Duration(1+size/smallInput) * time.Millisecond
}

func (countBudget) whileSearching(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

func (countBudget) whileComparing(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}
