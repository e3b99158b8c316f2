package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/score"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
)

// A schedule decides which of a job's tests run, and when. Tests run side by side, but their results are taken in
// order, so that what is skipped depends on neither the timing nor the number of slots.
type schedule struct {
	Job
	tests []problems.Test
	run   func(ctx context.Context, position int, alone bool) attempt
	// width is how many tests may be under way just now.
	width func() int

	// attempts has nil for a test that has not finished.
	attempts []*attempt
	started  []bool
	running  int
	finished chan attempt
	results  []TestResult
	done     int
}

// An attempt is what came of running a test.
type attempt struct {
	position int
	result   TestResult
	doubt    *timeout
	err      error
}

// A timeout is a test that ran out of time while other programs may have been running.
type timeout struct {
	position int
	// cpu is at most the deadline, past which a program is killed wherever it has got to.
	cpu       time.Duration
	inputSize int64
}

// compare puts first the test that is likelier to pass alone.
func (t timeout) compare(other timeout) int {
	return cmp.Or(cmp.Compare(t.cpu, other.cpu), cmp.Compare(t.inputSize, other.inputSize), t.position-other.position)
}

// runAll stops at the judge's first failure: no score could be given anyway.
func (s *schedule) runAll(ctx context.Context) ([]TestResult, error) {
	count := len(s.tests)
	s.attempts, s.started, s.finished = make([]*attempt, count), make([]bool, count), make(chan attempt)
	s.results = slices.Repeat([]TestResult{unjudged(message.New("run.skipped"))}, count)
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		for cancel(); s.running > 0; s.running-- {
			<-s.finished
		}
	}()
	for {
		timeouts, err := s.pass(ctx)
		if err != nil {
			return s.results, err
		}
		// If a time-out passes when it is run alone, tests that were skipped because of it may matter again.
		if overturned := s.confirm(ctx, timeouts); !overturned {
			return s.results, nil
		}
	}
}

// pass takes each test's result, running those that have none, and returns the time-outs that are in doubt.
func (s *schedule) pass(ctx context.Context) (timeouts []timeout, err error) {
	outlook, failed := score.NewOutlook(s.tests, s.Problem.Groups), false
	// The first test that fails gives the verdict. An output may count later, beside another submission's.
	needless := func(position int) bool {
		test := s.tests[position]
		return s.Skip && failed && !test.Example && test.Stem == "" && !outlook.Matters(position)
	}
	next := 0
	for position, test := range s.tests {
		if needless(position) {
			reason := message.New("run.needless")
			s.take(position, TestResult{Verdict: Skipped, Reason: reason})
			continue
		}
		for next = max(next, position); s.attempts[position] == nil; s.await() {
			for ; next < len(s.tests) && s.running < s.width(); next++ {
				if !s.started[next] && !needless(next) {
					s.start(ctx, next)
				}
			}
		}
		a := s.attempts[position]
		if a.err != nil {
			reason := message.Quote(stream.Gist(a.err.Error()))
			if blamesProblem(a.err) {
				reason = build.WithoutLog(message.TextOf(a.err)).Secret()
			}
			s.results[position] = unjudged(reason)
			return nil, testError{test.Name, a.err}
		}
		if a.doubt != nil {
			timeouts = append(timeouts, *a.doubt)
		}
		s.take(position, a.result)
		outlook.Record(position, a.result.Share)
		failed = failed || a.result.Verdict != Accepted
	}
	return timeouts, nil
}

func (s *schedule) start(ctx context.Context, position int) {
	s.started[position] = true
	s.running++
	go func() { s.finished <- s.run(ctx, position, false) }()
}

func (s *schedule) await() {
	a := <-s.finished
	s.attempts[a.position] = &a
	s.running--
}

// take records a test's result and reports it as progress, unless an earlier pass has.
func (s *schedule) take(position int, result TestResult) {
	result.Name = s.tests[position].Name
	known := s.results[position].Verdict == result.Verdict
	s.results[position], s.done = result, max(s.done, position+1)
	if s.Progress != nil && !known {
		s.Progress(Progress{s.done, len(s.tests), position, result})
	}
}

// confirm runs time-outs again with no other program beside them, since programs slow each other through the
// processor's caches. It reports whether any result changed. If the test that is likeliest to pass still runs out of
// time, the others are not tried.
func (s *schedule) confirm(ctx context.Context, timeouts []timeout) (overturned bool) {
	slices.SortFunc(timeouts, timeout.compare)
	for _, t := range timeouts {
		s.attempts[t.position].doubt = nil
	}
	for _, t := range timeouts {
		a := s.run(ctx, t.position, true)
		a.doubt, s.attempts[t.position] = nil, &a
		// The test is reported as progress again, whatever its new result.
		s.results[t.position].Verdict = Pending
		if a.err == nil && a.result.Verdict == TimeLimit {
			s.take(t.position, a.result)
			break
		}
		overturned = true
	}
	return overturned
}
