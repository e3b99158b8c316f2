package judge

import (
	"context"
	"slices"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/guess"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Tests gives the problem's tests with their partners. If the problem pairs its tests, it has to make them all.
func (w *Workbench) Tests(ctx context.Context) ([]problems.Test, error) {
	p := w.problem
	tests := p.Tests(p.Seed)
	if !p.PairsTests {
		return tests, nil
	}
	partners, err := remembered(ctx, w.judge, cache.KeyOf("all partners", p.Digest), func() ([][]int, error) {
		tried, err := w.tryGuesses(ctx)
		if err != nil {
			return nil, err
		}
		return guess.Partners(tried.tests, tried.results, guessAllowed(p).Sub(p.FreePoints)), nil
	})
	for i := range partners {
		tests[i].Partners = partners[i]
	}
	return tests, err
}

// Tests is Workbench.Tests, for a caller that needs nothing else of a workbench.
func (j *Local) Tests(ctx context.Context, p *problems.Problem) ([]problems.Test, error) {
	bench := j.Workbench(p)
	defer bench.Close()
	return bench.Tests(ctx)
}

// guessAllowed is the most that a program which only guesses should score: a fifth of the points.
func guessAllowed(p *problems.Problem) units.Points { return p.MaxScore.Mul(units.Ratio(1, 5)) }

// explainPairs tells each test that lost points to its partner why. A result that is reused may still say so of an
// earlier partner.
func explainPairs(tests []problems.Test, results []TestResult) {
	for i, test := range tests {
		result := &results[i]
		reasons := slices.DeleteFunc(slices.Collect(result.Reason.Each()), IsOfPartner)
		result.Reason = message.Join(reasons...)
		isWorse := func(partner int) bool { return results[partner-1].Share.Cmp(result.Share) < 0 }
		if at := slices.IndexFunc(test.Partners, isWorse); at >= 0 {
			result.Reason += message.New("run.partner_failed", message.Public("test", tests[test.Partners[at]-1].Name))
		}
	}
}

// IsOfPartner reports whether a test's reason says that it lost its points to a partner.
func IsOfPartner(reason message.Text) bool { return reason.Code() == "run.partner_failed" }
