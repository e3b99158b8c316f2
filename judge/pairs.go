package judge

import (
	"context"
	"slices"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/guess"
	"arbitru/judge/internal/score"
	"arbitru/judge/internal/stream"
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
	partners, err := remembered(ctx, w.judge, cache.KeyOf("partners", p.Digest), func() ([]int, error) {
		profiled, err := w.profile(ctx, tests)
		if err != nil {
			return nil, err
		}
		return guess.Partners(profiled, guessAllowed(p).Sub(p.FreePoints)), nil
	})
	for i, partner := range partners {
		tests[i].Partner = partner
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

func (w *Workbench) profile(ctx context.Context, tests []problems.Test) ([]guess.Test, error) {
	p := w.problem
	reader := guess.Reader{Lines: len(p.Check.Lines)}
	worth := score.Worth(tests, p.Groups)
	profiled := make([]guess.Test, len(tests))
	return profiled, w.each(len(tests), func(i int) error {
		files, err := w.Files(ctx, tests[i])
		if err != nil {
			return testError{tests[i].Name, err}
		}
		defer files.Close()
		profiled[i] = guess.Test{Test: tests[i], Profile: reader.Profile(files.Input, files.Answer), Worth: worth[i]}
		if len(p.Claims) == 0 || !p.PairsTests {
			return nil
		}
		report, err := p.Description.Validate(stream.Rewound(files.Input), p.Conditions()...)
		if err != nil {
			return testError{tests[i].Name, problemError(message.TextOf(err))}
		}
		profiled[i].Meets = report.Holds
		return nil
	})
}

// explainPairs tells each test that lost points to its partner why. A result that is reused may still say so of an
// earlier partner.
func explainPairs(tests []problems.Test, results []TestResult) {
	for i, test := range tests {
		result := &results[i]
		reasons := slices.DeleteFunc(slices.Collect(result.Reason.Each()), isOfPartner)
		result.Reason = message.Join(reasons...)
		if test.IsPaired() && results[test.Partner-1].Share.Cmp(result.Share) < 0 {
			result.Reason += message.New("run.partner_failed", message.Public("test", tests[test.Partner-1].Name))
		}
	}
}

func isOfPartner(reason message.Text) bool { return reason.Code() == "run.partner_failed" }
