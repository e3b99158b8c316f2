package judging

import (
	"context"
	"slices"
	"testing"

	"arbitru/judge"

	"github.com/google/go-cmp/cmp"
)

const flood, ana, dan = 1, 2, 3

func TestAFloodDelaysOthersByOneTurn(t *testing.T) {
	q := NewQueue(nil)
	for id, lane := range []int64{flood, flood, flood, flood, 0, 0, 0, ana, dan, ana} {
		q.Add(Entry{ID: int64(id), Lane: lane})
		q.Add(Entry{ID: int64(id), Lane: lane})
	}
	var order []int64
	for e, found := q.take(1); found; e, found = q.take(1) {
		if _, another := q.take(1); another {
			t.Fatal("it went past its capacity")
		}
		order = append(order, e.ID)
		q.finish(e)
	}
	if diff := cmp.Diff([]int64{0, 4, 7, 8, 1, 5, 9, 2, 6, 3}, order); diff != "" {
		t.Error(diff)
	}
}

func TestARejudgeWaitsForTheJudgementUnderWay(t *testing.T) {
	q := NewQueue(nil)
	q.Add(Entry{ID: 1, Lane: ana})
	first, _ := q.take(2)
	q.Add(Entry{ID: 1})
	if _, found := q.take(2); found {
		t.Fatal("one submission is being judged twice at once")
	}
	q.finish(first)
	if _, found := q.take(2); !found {
		t.Error("the rejudge was lost")
	}
}

func TestIdleWorkGivesWayToASubmission(t *testing.T) {
	q := NewQueue(func() int { return 1 })
	var events []string
	err := q.WhenIdle(t.Context(), func(ctx context.Context) error {
		if events != nil {
			events = append(events, "done")
			return nil
		}
		q.Add(Entry{ID: 1})
		<-ctx.Done()
		events = append(events, "stopped")
		go q.Run(t.Context(), func(context.Context, Entry, func(judge.Progress)) { events = append(events, "judged") })
		return ctx.Err()
	})
	if err != nil || !slices.Equal(events, []string{"stopped", "judged", "done"}) {
		t.Error(events, err)
	}
}
