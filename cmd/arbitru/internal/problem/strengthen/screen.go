package strengthen

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// screen finds the suspects that today's tests catch.
func (r *run) screen(ctx context.Context) error {
	start := time.Now()
	for done, test := range r.scored {
		p := Progress{Stage: Screening, Done: done, Total: len(r.scored)}
		for _, s := range r.suspects {
			p.Suspects += oneIf(!s.isGuess())
			p.Caught += oneIf(!s.isGuess() && s.caughtBefore)
		}
		r.Progress(p)
		if err := r.screenOn(ctx, test, done, time.Since(start) < r.For/8); err != nil {
			return err
		}
	}
	return nil
}

// screenOn tries the suspects that have passed so far. While there is time for rating, it tries the rarely caught too.
func (r *run) screenOn(ctx context.Context, test *oldTest, place int, rating bool) error {
	files, err := r.bench.Files(ctx, test.Test)
	if err != nil {
		return err
	}
	defer files.Close()
	t := trap{files.Case, map[*listed]time.Duration{}, 0}
	for _, l := range r.listed {
		if l.isRight() {
			t.note(l, l.got.Tests[test.position].CPU)
		}
	}
	left := slices.DeleteFunc(slices.Clone(r.suspects), func(s *suspect) bool {
		return s.passesTests || s.isSettled() || s.endless || !s.isFree() && (!t.suits(s) || !rating)
	})
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	// The first tests catch many, and a batch that fails costs more than its members alone.
	for _, b := range batchesOf(left, 1<<min(1+place/2, 10)) {
		group.Go(func() error {
			caught, _, err := r.catch(ctx, t, b)
			for _, s := range caught {
				s.caughtBefore, s.smallCatches = true, s.smallCatches+oneIf(t.isSmall())
				// What the very smallest tests catch, nearly all do.
				if s.family == nil || s.isCostly() || t.isSmall() && place < 2 {
					s.smallCatches = enough
				}
			}
			return err
		})
	}
	return group.Wait()
}
