package strengthen

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
)

// screen finds the suspects that today's tests catch. If time is short, it leaves out the largest tests.
func (r *run) screen(ctx context.Context) error {
	screened := 0
	finished, err := r.inTime(ctx, screeningShare, func(ctx context.Context) error {
		if err := r.observeTests(ctx); err != nil {
			return err
		}
		return r.screenInTurn(ctx, &screened)
	})
	if !finished && len(r.suspects) > 0 {
		r.warn(i18n.Text("strengthen.no_time_for_tests", "done", screened, "all", len(r.scored)))
	}
	return err
}

func (r *run) screenInTurn(ctx context.Context, screened *int) error {
	start := time.Now()
	for rank, test := range r.scored {
		p := Progress{Stage: Screening, Done: rank, Total: len(r.scored)}
		for _, s := range r.suspects {
			if !s.isBold() {
				p.Suspects++
				p.Caught += oneIf(s.caughtBefore)
			}
		}
		r.Progress(p)
		hasTime := !r.budget.isTimed() || time.Since(start) < r.For/8
		if err := r.screenOn(ctx, test, rank, hasTime); err != nil {
			return err
		}
		*screened++
	}
	return nil
}

// screenOn runs the suspects that have passed so far on one test. Its rank is 0 if it is the smallest.
// While there is time, the mutants that may become raters run too, to count the tests that catch them.
func (r *run) screenOn(ctx context.Context, test *oldTest, rank int, hasTime bool) error {
	files, err := r.bench.Files(ctx, test.Test)
	if err != nil {
		return err
	}
	defer files.Close()
	c := newSolvedCase(files.Case)
	for _, s := range r.solutions {
		if s.isRight() {
			c.noteTime(s, s.got.Tests[test.position].CPU)
		}
	}
	var suspects []*suspect
	for _, s := range r.suspects {
		isDecided := s.knownToPass || s.isSettled() || s.endless
		if !isDecided && (s.passesAllTests() || hasTime && c.isCheapFor(s)) {
			suspects = append(suspects, s)
		}
	}
	// The first tests catch many, and a batch that fails costs more than its members alone, so batches start small.
	batchSize := 1 << min(1+rank/2, 10)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	for _, b := range batchesOf(suspects, batchSize) {
		group.Go(func() error {
			caught, _, err := r.catch(ctx, c, b)
			for _, s := range caught {
				s.noteCaughtByTest(c.isSmall(), rank)
			}
			return err
		})
	}
	return group.Wait()
}

func (s *suspect) noteCaughtByTest(isSmall bool, rank int) {
	s.caughtBefore = true
	s.smallCatches += oneIf(isSmall)
	// What the two smallest tests catch, nearly every input does, so it would make a poor rater.
	isEasilyCaught := isSmall && rank < 2
	if !s.isMutant() || s.isCostly() || isEasilyCaught {
		s.smallCatches = enoughSmallCatches
	}
}
