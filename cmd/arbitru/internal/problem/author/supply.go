package author

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"arbitru/judge"
	"arbitru/problems"
	"arbitru/testgen"
)

// A supply chooses the inputs of a stress test. It shares the time among
// streams of inputs: tiny ones at first, then ever larger, and the problem's
// own kinds of test, which know its hard cases.
type supply struct {
	mu              sync.Mutex
	streams         []*stream
	tried, rejected int
}

type stream struct {
	// input gives the generator of the stream's nth input.
	input func(n int) generator
	taken int
	spent time.Duration
}

// turnsPerStream is how many inputs are tried before the next stream joins.
const turnsPerStream = 16

// newSupply returns nil if the problem can generate nothing.
func newSupply(p *problems.Problem, bench *judge.Workbench) *supply {
	s := &supply{}
	if d := p.Description; d != nil {
		for size := 2; size/2 < d.MaxSize() || size == 2; size *= 2 {
			s.streams = append(s.streams, &stream{input: func(n int) generator {
				return func(_ context.Context, to io.Writer) error {
					return d.Draw(to, testgen.Case{Size: size}, p.Seed+int64(size)<<32+int64(n), 0)
				}
			}})
		}
	}
	tests := p.Tests(p.Seed)
	if p.Description == nil && !slices.ContainsFunc(tests, func(test problems.Test) bool { return test.InputFile == "" }) {
		return nil
	}
	// The first round is the judge's own test set; each later one has another seed.
	s.streams = append(s.streams, &stream{input: func(n int) generator {
		if n%len(tests) == 0 {
			tests = p.Tests(p.Seed + int64(n/len(tests)))
		}
		test := tests[n%len(tests)]
		test.Redraws = false // stress counts a refused input and goes on
		return func(ctx context.Context, to io.Writer) error { return bench.Generate(ctx, test, to) }
	}})
	return s
}

// A turn is one input of a supply.
type turn struct {
	generate generator
	supply   *supply
	stream   *stream
	start    time.Time
}

func (s *supply) next() turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := s.streams[:min(len(s.streams), 1+(s.tried+s.rejected)/turnsPerStream)]
	// A fault seen on a small input is found sooner and shrinks faster, so earlier streams get more time.
	// The problem's own tests get as much as the first.
	owed := func(i int) time.Duration { return open[i].spent * time.Duration(1+(i+1)%len(s.streams)/2) }
	best := 0
	for i := range open {
		if owed(i) < owed(best) {
			best = i
		}
	}
	chosen := open[best]
	chosen.taken++
	return turn{chosen.input(chosen.taken - 1), s, chosen, time.Now()}
}

// done returns how many valid inputs have been tried.
func (t turn) done(valid bool) int {
	s := t.supply
	s.mu.Lock()
	defer s.mu.Unlock()
	t.stream.spent += time.Since(t.start)
	if valid {
		s.tried++
	} else {
		s.rejected++
	}
	return s.tried
}

func (s *supply) counts() (tried, rejected int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tried, s.rejected
}
