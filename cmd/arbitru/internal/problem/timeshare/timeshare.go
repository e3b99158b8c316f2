// Package timeshare shares the time of a search among streams of inputs. Each stream gets a share of the time, not of
// the turns, so a few large inputs cannot crowd out many small ones. It does not know what an input is.
package timeshare

import (
	"cmp"
	"slices"
	"time"
)

// Scheduler chooses the stream that supplies the next input. Its zero value has no streams.
// Neither it nor its streams may be used by two goroutines at once.
type Scheduler[Input any] struct {
	streams []*Stream[Input]
}

// Stream supplies inputs that each cost about the same to try.
type Stream[Input any] struct {
	share float64
	offer func() (Input, bool)
	spent time.Duration
}

// Add adds a stream. Its share is a positive weight: 2 gets twice the time of 1.
// The function offer gives its next input, or false if it has none just now.
func (s *Scheduler[Input]) Add(share float64, offer func() (Input, bool)) {
	s.streams = append(s.streams, &Stream[Input]{share: share, offer: offer})
}

// IsEmpty reports whether no stream was added.
func (s *Scheduler[Input]) IsEmpty() bool { return len(s.streams) == 0 }

// Next takes an input from the stream that has used least of its share, among those that offer one.
// The stream is nil if none does. Once the input has been tried, call the stream's Charge.
func (s *Scheduler[Input]) Next() (input Input, from *Stream[Input]) {
	leastUsedFirst := func(a, b *Stream[Input]) int { return cmp.Compare(a.used(), b.used()) }
	for _, stream := range slices.SortedStableFunc(slices.Values(s.streams), leastUsedFirst) {
		if offered, ok := stream.offer(); ok {
			return offered, stream
		}
	}
	return input, nil
}

// Charge counts the time that one of the stream's inputs took against its share.
func (s *Stream[Input]) Charge(took time.Duration) { s.spent += took }

func (s *Stream[Input]) used() float64 { return s.spent.Seconds() / s.share }
