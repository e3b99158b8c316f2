package author

import (
	"context"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/problems"
)

// Slowest is the most CPU time that any solution listed as accepted takes on a test. Those that fail are left out.
func (t Tools) Slowest(ctx context.Context) (slowest time.Duration, _ error) {
	why := i18n.Fail("check.none_accepted")
	measured := false
	for _, solution := range t.Problem.Solutions {
		if !strings.HasPrefix(solution.Verdict, string(judge.Accepted)) {
			continue
		}
		got, err := t.judgeSolution(ctx, solution.File)
		if err != nil {
			return 0, err
		}
		if got.Verdict != judge.Accepted && got.Verdict != judge.Partial {
			why = i18n.Fail("check.not_accepted", "file", solution.File, "verdict", got.Verdict, "reason", reason(got))
			continue
		}
		measured = true
		for _, test := range got.Tests {
			slowest = max(slowest, test.CPU)
		}
	}
	if !measured {
		return 0, why
	}
	return slowest, nil
}

// Result judges one of the problem's solutions.
func (t Tools) Result(ctx context.Context, s problems.Solution) (judge.Judgement, error) {
	return t.judgeSolution(ctx, s.File)
}
