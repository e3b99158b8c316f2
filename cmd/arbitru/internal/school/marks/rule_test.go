package marks

import (
	"strconv"
	"strings"
	"testing"

	"arbitru/judge"
	"arbitru/problems/units"
)

// attemptsOf reads "67 50L ?": scores after the penalty, L for late, O for late and from an earlier release,
// and ? for no score yet.
func attemptsOf(text string) (attempts []*Attempt) {
	for i, word := range strings.Fields(text) {
		a := &Attempt{ID: int64(i + 1), Late: strings.ContainsAny(word, "LO"), displaces: strings.Contains(word, "O")}
		a.Judgement = judge.Judgement{Verdict: judge.Pending}
		if score, err := strconv.ParseInt(strings.TrimRight(word, "LO"), 10, 64); err == nil {
			a.Judgement = judge.Judgement{Verdict: judge.Partial, Score: units.Ratio(score, 1), MaxScore: units.Ratio(100, 1)}
		}
		attempts = append(attempts, a)
	}
	return attempts
}

func TestWhichAttemptCounts(t *testing.T) {
	for _, row := range []struct {
		rule     Rule
		attempts string
		// These are places in the list, from 1, or 0 for none.
		counted, awaited int64
	}{
		{Best, "", 0, 0},
		{Best, "40 70 70 10", 2, 0},
		{Best, "40 50L", 2, 0},
		{Best, "50L 50", 2, 0},
		{Best, "40 ?", 1, 2},
		{Best, "100 ?", 1, 0},
		{Best, "? 100", 2, 0},
		{Last, "70 40", 2, 0},
		{Last, "67 50L", 1, 0},
		{Last, "67 80L 10L", 2, 0},
		{Last, "80L 40", 2, 0},
		{Last, "10L", 1, 0},
		{Last, "100 ?", 1, 2},
		{Last, "100 ?L", 1, 0},
		{Last, "67 50O", 2, 0},
		{First, "40 70", 1, 0},
		{First, "40 70L", 1, 0},
		{First, "50L 100", 2, 0},
		{First, "10L 50L", 1, 0},
		{First, "? 70", 2, 1},
	} {
		id := func(a *Attempt) int64 {
			if a == nil {
				return 0
			}
			return a.ID
		}
		cell := row.rule.Choose(attemptsOf(row.attempts))
		if id(cell.Counted) != row.counted || id(cell.Unscored) != row.awaited {
			t.Errorf("%s of %q: %d counts and %d is awaited; want %d and %d",
				row.rule, row.attempts, id(cell.Counted), id(cell.Unscored), row.counted, row.awaited)
		}
	}
}
