package author

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/problem/timeshare"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/testgen"
)

// A generator writes one input.
type generator func(ctx context.Context, to io.Writer) error

// A supply chooses the inputs of a stress test, from several streams: tiny random inputs, then ever larger ones,
// and last the problem's own tests with other seeds, as those know its hard cases.
type supply struct {
	mu        sync.Mutex
	scheduler timeshare.Scheduler[generator]
	// tried counts the valid inputs, and rejected the others.
	tried, rejected int
}

// A series gives the generator of a stream's nth input. It is called with 0, 1, 2 and so on.
type series func(n int) generator

// turnsPerStream is how many inputs are tried before the next stream joins.
const turnsPerStream = 16

// newSupply returns nil if the problem can generate nothing.
func newSupply(p *problems.Problem, bench *judge.Workbench) *supply {
	isGenerated := func(test problems.Test) bool { return test.InputFile == "" }
	if p.Description == nil && !slices.ContainsFunc(p.Tests(p.Seed), isGenerated) {
		return nil
	}
	s := &supply{}
	sizes := doublingSizes(p.Description)
	for place, size := range sizes {
		// A fault on a small input is found sooner and shrinks faster, so the shares fall: 1, 1/2, 1/2, 1/3, 1/3 and so on.
		divisor := 1 + (place+1)/2
		s.addStream(place, 1/float64(divisor), randomInputs(p, size))
	}
	s.addStream(len(sizes), 1, reseededTests(p, bench))
	return s
}

// addStream adds a stream that joins once those in the places before it have had their first turns.
func (s *supply) addStream(place int, share float64, inputs series) {
	taken := 0
	s.scheduler.Add(share, func() (generator, bool) {
		if s.tried+s.rejected < place*turnsPerStream {
			return nil, false
		}
		taken++
		return inputs(taken - 1), true
	})
}

// doublingSizes gives 2, 4, 8 and so on, until a size covers the description's largest input.
func doublingSizes(d *testgen.Description) []int {
	if d == nil {
		return nil
	}
	sizes := []int{2}
	for size := 2; size < d.MaxSize(); size *= 2 {
		sizes = append(sizes, 2*size)
	}
	return sizes
}

func randomInputs(p *problems.Problem, size int) series {
	return func(n int) generator {
		seed := p.Seed + int64(size)<<32 + int64(n)
		return func(_ context.Context, to io.Writer) error {
			return p.Description.Draw(to, testgen.Case{Size: size}, seed, 0)
		}
	}
}

// reseededTests goes round the problem's tests. The first round is the real ones, and each later one has another seed.
func reseededTests(p *problems.Problem, bench *judge.Workbench) series {
	tests := p.Tests(p.Seed)
	return func(n int) generator {
		round, at := n/len(tests), n%len(tests)
		if at == 0 {
			tests = p.Tests(p.Seed + int64(round))
		}
		test := tests[at]
		if round > 0 {
			test.Fair = nil // a search for each seed would take longer than trying its inputs
		}
		test.Redraws = false // stress counts a refused input and goes on
		return func(ctx context.Context, to io.Writer) error { return bench.Generate(ctx, test, to) }
	}
}

// A turn is one input of a supply, from when it is chosen until it has been tried.
type turn struct {
	generate generator
	stream   *timeshare.Stream[generator]
	start    time.Time
}

func (s *supply) next() turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	generate, stream := s.scheduler.Next() // the first stream always offers one
	return turn{generate, stream, time.Now()}
}

// finish ends a turn, and returns how many valid inputs have been tried.
func (s *supply) finish(t turn, valid bool) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	t.stream.Charge(time.Since(t.start))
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
