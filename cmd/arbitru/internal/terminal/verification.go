package terminal

import (
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Progress shows how far a check or an import has got.
func (t *Terminal) Progress(step message.Text) { t.Statusf("%s", i18n.English(step)) }

// Verification prints each check with its faults, then the grid of solutions and tests.
func (t *Terminal) Verification(v author.Verification) {
	for _, check := range v.Checks {
		if len(check.Faults) == 0 {
			t.Line(Good, "ok     %s: %s", check.Subject, i18n.English(check.Summary))
			continue
		}
		t.Line(Bad, "FAULT  %s:", check.Subject)
		for _, fault := range check.Faults {
			t.Block(i18n.English(fault))
		}
	}
	tests := 0
	for _, s := range v.Solutions {
		tests = max(tests, len(s.Judgement.Tests))
	}
	if len(v.Solutions) > 0 {
		t.Printf("\n")
		t.grid(v.Solutions, tests)
		t.Printf(". accepted, P partial, W wrong answer, T time, M memory, O output, R run-time error\n\n")
	}
	for _, warning := range v.Warnings {
		t.Logf("warning: %s\n", i18n.English(warning))
	}
}

// Questions prints each open question as a fault.
func (t *Terminal) Questions(p *problems.Problem, open questions.List) {
	for _, q := range open {
		t.Line(Bad, "FAULT  %s", questionHeading(p, q))
		t.Block(questionDetails(q))
	}
}

func questionHeading(p *problems.Problem, q questions.Question) string {
	return fmt.Sprintf("open question on %s: %s", q.Topic, i18n.English(q.Wording(p)))
}

func questionDetails(q questions.Question) string {
	lines := i18n.In("en").Render(q.Why)
	return strings.Join(append(lines, "if not: "+i18n.English(q.Remedy())), "\n")
}

// LogFaults prints only what must be mended, for a command that has another result.
func (t *Terminal) LogFaults(p *problems.Problem, v author.Verification) {
	log := func(heading, details string) {
		t.Logf("FAULT  %s\n  %s\n", heading, strings.ReplaceAll(details, "\n", "\n  "))
	}
	for _, check := range v.Checks {
		if len(check.Faults) > 0 {
			log(check.Subject+":", strings.Join(i18n.EachInEnglish(check.Faults), "\n"))
		}
	}
	for _, q := range v.Questions {
		log(questionHeading(p, q), questionDetails(q))
	}
}

// grid gives each test one letter, in blocks of ten under the number of the block's first test.
func (t *Terminal) grid(solutions []author.SolutionResult, tests int) {
	const block, blocksPerTable = 10, 6
	for first := 0; first == 0 || first < tests; first += block * blocksPerTable {
		heading := []string{"solution"}
		rows := make([][]Cell, len(solutions))
		for i, s := range solutions {
			rows[i] = []Cell{Text(s.File)}
		}
		for from := first; from < min(tests, first+block*blocksPerTable); from += block {
			heading = append(heading, Number(from+1).Text)
			for i, s := range solutions {
				results := s.Judgement.Tests
				rows[i] = append(rows[i], letters(results[min(from, len(results)):min(from+block, len(results))]))
			}
		}
		for i, s := range solutions {
			stated := Text(author.Stated(s.Solution))
			if !s.AsStated {
				stated = Cell{Text: stated.Text + " <- differs", Tone: Bad}
			}
			rows[i] = append(rows[i], Verdict(s.Judgement.Verdict), Number(s.Judgement.Score), stated)
		}
		t.Table(append(heading, "verdict", "score", "stated"), rows)
	}
}

func letters(results []judge.TestResult) Cell {
	var text strings.Builder
	for _, result := range results {
		if result.Verdict == judge.Accepted {
			text.WriteByte('.')
		} else {
			text.WriteByte(result.Verdict[0])
		}
	}
	return Text(text.String())
}
