package school

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFloodDelaysOthersByOneTurn(t *testing.T) {
	q := newQueue()
	for id, lane := range []string{"flood", "flood", "flood", "flood", "", "", "", "ana", "dan", "ana"} {
		q.add(entry{id: int64(id), lane: lane})
		q.add(entry{id: int64(id), lane: lane})
	}
	var order []int64
	for e, found := q.take(1); found; e, found = q.take(1) {
		if _, another := q.take(1); another {
			t.Fatal("it went past its capacity")
		}
		order = append(order, e.id)
		q.finish(e)
	}
	if diff := cmp.Diff([]int64{0, 4, 7, 8, 1, 5, 9, 2, 6, 3}, order); diff != "" {
		t.Error(diff)
	}
}

func TestARejudgeWaitsForTheJudgementUnderWay(t *testing.T) {
	q := newQueue()
	q.add(entry{id: 1, lane: "ana"})
	first, _ := q.take(2)
	q.add(entry{id: 1})
	if _, found := q.take(2); found {
		t.Fatal("one submission is being judged twice at once")
	}
	q.finish(first)
	if _, found := q.take(2); !found {
		t.Error("the rejudge was lost")
	}
}
