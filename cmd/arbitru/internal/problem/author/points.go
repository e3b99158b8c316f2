package author

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A guess may earn one in so many of the tests' points before that is a warning, and before it is a fault.
const (
	GuessWarning = 5
	guessFault   = 2
)

// verifyScoring checks what the tests give to a program that is right where a claim holds, and to one that guesses.
func (t Tools) verifyScoring(ctx context.Context, v *Verification, found []findings) error {
	p := t.Problem
	bench := t.Judge.Workbench(p)
	defer bench.Close()
	tests, err := bench.Tests(ctx)
	if err != nil {
		return err
	}
	if len(p.Claims) > 0 {
		v.Checks = append(v.Checks, checkClaims(p, tests, found))
	}
	hasEveryLine := func(f findings) bool { return f.answerLines >= len(p.Check.Lines) }
	if len(p.Check.Lines) > 1 && !slices.ContainsFunc(found, hasEveryLine) {
		v.Warnings = append(v.Warnings, i18n.Text("check.few_lines", "number", len(p.Check.Lines)))
	}
	best, err := bench.BestGuess(ctx)
	if err != nil {
		return err
	}
	isGenerated := func(test problems.Test) bool { return test.InputFile == "" }
	switch generates := slices.ContainsFunc(tests, isGenerated); {
	case generates && best.Exceeds(p, guessFault):
		v.Checks = append(v.Checks, Check{Subject: "guessing", Faults: []message.Text{guessable(p, best, generates)}})
	case best.Exceeds(p, GuessWarning):
		v.Warnings = append(v.Warnings, guessable(p, best, generates))
	case slices.ContainsFunc(tests, problems.Test.IsPaired):
		summary := i18n.Text("check.sound.paired", "tests", listTests(namesWhere(tests, problems.Test.IsPaired)))
		v.Checks = append(v.Checks, Check{Subject: "guessing", Summary: summary})
	}
	return nil
}

func namesWhere(tests []problems.Test, wanted func(problems.Test) bool) (names []string) {
	for _, test := range tests {
		if wanted(test) {
			names = append(names, test.Name)
		}
	}
	return names
}

// guessable says what a guess earns, and what to do about it.
func guessable(p *problems.Problem, g judge.Guess, generates bool) message.Text {
	remedy := i18n.Text("check.guess.add_tests")
	if generates {
		remedy = i18n.Text("check.guess.strengthen")
	}
	return i18n.Text("check.guess.finding", "guess", Earning(p, g), "remedy", remedy)
}

// Earning says what a guess does, and what it earns.
func Earning(p *problems.Problem, g judge.Guess) message.Text {
	var program message.Text
	switch {
	case g.Echoes:
		program = i18n.Text("check.guess.echo")
	case g.Output == "":
		program = i18n.Text("check.guess.silent")
	default:
		program = i18n.Text("check.guess.constant", "output", i18n.Clip(g.Output))
	}
	return i18n.Text("check.guess.earns", "program", program, "points", g.Points, "most", p.MaxScore.Sub(p.FreePoints))
}

func checkPoints(p *problems.Problem) Check {
	check := Check{Subject: "points", Summary: i18n.Text("check.sound.total", "total", p.MaxScore)}
	if !p.FreePoints.IsZero() {
		check.Summary = i18n.Text("check.sound.total_with_free", "total", p.MaxScore, "free", p.FreePoints)
	}
	if !p.MaxScore.Equal(p.Total) {
		check.Faults = []message.Text{i18n.Text("check.wrong_total",
			"sum", p.MaxScore.Exact(), "total", p.Total, "shown", p.MaxScore)}
	}
	return check
}

func checkClaims(p *problems.Problem, tests []problems.Test, found []findings) Check {
	check := Check{Subject: "claims", Summary: i18n.Text("check.sound.all_claims", "number", len(p.Claims))}
	for c, claim := range p.Claims {
		// This is the score of a program that is right exactly where the claim holds.
		shares := make([]units.Points, len(tests))
		var names []string
		for i, test := range tests {
			if found[i].report.Holds[c] {
				shares[i] = units.Ratio(1, 1)
				names = append(names, test.Name)
			}
		}
		if worth := judge.Score(p, tests, shares); !sameScore(worth, claim.Points) {
			check.Faults = append(check.Faults, i18n.Text("check.false_claim",
				"line", claim.Line, "claim", claim.Holds, "worth", worth, "stated", claim.Points,
				"tests", listTests(names)))
		}
	}
	return check
}

// sameScore lets a score be stated exactly, or rounded as the judge prints it.
func sameScore(got, stated units.Points) bool {
	rounded, _ := units.ParsePoints(got.String()) // a score is never negative
	return got.Equal(stated) || rounded.Equal(stated)
}
