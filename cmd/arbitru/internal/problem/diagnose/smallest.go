package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/testgen"
)

// These are for the source's runs. The model's take about as long again.
const (
	toSearch = 2500 * time.Millisecond
	toShrink = 700 * time.Millisecond
)

// smallestFailure looks for a new input on which the source fails, and shrinks it. It gives nil if it finds none.
func (q *inquiry) smallestFailure(ctx context.Context) (*test, error) {
	s := search{inquiry: q, hidden: map[string]*test{}}
	for _, t := range q.tests {
		if !t.Test.Example {
			s.hidden[essence(t.input)] = &t
		}
	}
	err := withinReason(ctx, s.run)
	if s.smallest == nil && s.edge != nil {
		q.cases = append(q.cases, s.edge.about(judge.Finding{
			Kind: judge.EdgeFinding, Gist: q.gistOf(*s.edge),
			Text: message.New("case.edge", message.Secret("input", q.inBrief(*s.edge))),
		}))
	}
	return s.smallest, err
}

// A search is for the smallest failing input.
type search struct {
	*inquiry
	allowance
	// hidden holds the hidden tests by the essence of their inputs.
	hidden   map[string]*test
	smallest *test
	// edge is the first hidden test that the search came upon by itself, and that the source fails.
	edge *test
}

func (s *search) run(ctx context.Context) error {
	s.left = toSearch
	for t, err := range s.drawnTests(ctx) {
		if err == nil {
			_, err = s.fails(ctx, t)
		}
		if err != nil || s.smallest == nil && s.isSpent() {
			return err
		}
		if s.smallest != nil {
			return s.shrink(ctx)
		}
	}
	return nil
}

// fails runs the source on a drawn input, and keeps the input if it fails. A hidden test does not count.
func (s *search) fails(ctx context.Context, t test) (bool, error) {
	if own := s.hidden[essence(t.input)]; own != nil {
		if s.edge == nil && own.failed {
			s.edge = own
		}
		return false, nil
	}
	trial, err := s.bench.Try(ctx, s.program, s.job.Limits(), t.asCase())
	s.charge(trial)
	if err != nil || trial.Verdict == judge.Accepted {
		return false, unlessProblems(err)
	}
	s.smallest = &t
	return true, nil
}

var errSpent = errors.New("the search has run for long enough")

func (s *search) shrink(ctx context.Context) error {
	d := s.job.Problem.Description
	if d == nil {
		return nil
	}
	s.left = min(toShrink, s.left+toShrink)
	// Shrink moves on to every input that still fails, so the last of them is its result.
	_, err := d.Shrink(ctx, []byte(s.smallest.input), func(input []byte) (bool, error) {
		if s.isSpent() {
			return false, errSpent
		}
		t, isValid, err := s.solve(ctx, input)
		if !isValid {
			return false, err
		}
		return s.fails(ctx, t)
	})
	if errors.Is(err, errSpent) {
		return nil
	}
	return err
}

// gistOf is the topic of those who fail first on an input.
func (q *inquiry) gistOf(t test) message.Text {
	switch {
	case t.isDrawn:
		return message.New("topic.input", message.Public("input", q.inBrief(t)))
	case t.Test.Example:
		return ""
	}
	return message.New("topic.input", message.Secret("input", q.inBrief(t)))
}

// inBrief puts an input on one short line, as "n = 0" if it is only a few values.
func (q *inquiry) inBrief(t test) string {
	const longest = 60
	values := strings.Fields(printable(t.input))
	if d := q.job.Problem.Description; d != nil && len(d.Items()) == len(values) && !slices.ContainsFunc(d.Items(), isSeveral) {
		for i, item := range d.Items() {
			values[i] = fmt.Sprintf("%s = %s,", item.Name, values[i])
		}
	}
	return plaintext.Brief(strings.TrimSuffix(strings.Join(values, " "), ","), longest)
}

func isSeveral(item testgen.Item) bool { return item.Kind == testgen.Structure || len(item.Sizes) > 0 }
