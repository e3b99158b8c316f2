package school

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// effortOf takes attempts as scores out of 100 or as verdicts, all sent at one moment.
func effortOf(attempts string, rule marks.Rule, at time.Time) *Effort {
	e := &Effort{State: NotBegun}
	for word := range strings.FieldsSeq(attempts) {
		j := judge.Judgement{Verdict: judge.Verdict(word), MaxScore: units.Ratio(100, 1)}
		if score, err := strconv.ParseInt(word, 10, 64); err == nil {
			j.Verdict, j.Score = judge.WrongAnswer, units.Ratio(score, 1)
		} else if j.Verdict == judge.Accepted {
			j.Score = j.MaxScore
		}
		e.addAttempt(&store.Result{Submission: store.Submission{SubmittedAt: at}, Judgement: j}, rule)
	}
	return e
}

func TestWhoIsStuck(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		attempts string
		rule     marks.Rule
		minutes  int
		ended    bool
		state    EffortState
		trouble  Trouble
	}{
		{attempts: "", minutes: 30, state: NotBegun},
		{attempts: "CE CE", state: DoesNotCompile},
		{attempts: "CE CE 0", state: Wrong, trouble: NoProgress},
		{attempts: "CE 0 20", state: PartlyRight},
		{attempts: "10 20 30 40", state: PartlyRight},
		{attempts: "40 40 CE 30", state: PartlyRight, trouble: NoProgress},
		{attempts: "0 0 0 PENDING", state: BeingJudged, trouble: NoProgress},
		{attempts: "JE JE JE", minutes: 20, state: JudgeFailed},
		{attempts: "PENDING", minutes: 20, state: BeingJudged},
		{attempts: "50", minutes: 9, state: PartlyRight},
		{attempts: "50", minutes: 10, state: PartlyRight, trouble: Idle},
		{attempts: "50", minutes: 10, ended: true, state: PartlyRight},
		{attempts: "0 0 0", minutes: 60, state: Wrong},
		{attempts: "AC 0 0 0", minutes: 20, state: Solved},
		{attempts: "AC 0", rule: marks.Last, state: Wrong},
	} {
		e := effortOf(c.attempts, c.rule, now.Add(-time.Duration(c.minutes)*time.Minute))
		seat := Seat{Efforts: []*Effort{e, {State: NotGiven}}}
		seat.assess(now, c.ended)
		if e.State != c.state || seat.Trouble != c.trouble {
			t.Errorf("%+v: got %q and %q", c, e.State, seat.Trouble)
		}
	}
}

func TestBeingStuckGoesByTheProblemInHand(t *testing.T) {
	now := time.Now()
	left := effortOf("0 0 0", marks.Best, now.Add(-20*time.Minute))
	for minutes, want := range map[time.Duration]Trouble{1: "", 11: Idle} {
		seat := Seat{Efforts: []*Effort{left, effortOf("AC", marks.Best, now.Add(-minutes*time.Minute))}}
		seat.assess(now, false)
		if seat.Trouble != want {
			t.Errorf("%d minutes after solving another problem: got %q, want %q", minutes, seat.Trouble, want)
		}
	}
}
