package bank

import (
	"encoding/json"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Findings are what verify made of a version. They are stored as JSON, so the fields keep their names.
type Findings struct {
	Awaited bool `json:"-"`
	Done    bool
	// Failure is why verify did not get to its end.
	Failure   message.Text
	Checks    []author.Check
	Warnings  []message.Text
	Solutions []SolutionResult
	Failing   []FailingTest
}

// SolutionResult is what one of a problem's own solutions got.
type SolutionResult struct {
	File     string
	Score    message.Text
	Verdict  judge.Verdict
	AsStated bool
}

// FailingTest is one that has a fault, or that a solution fails against what is stated of it.
type FailingTest struct {
	Name string
	// Input and Answer are its files, if it has any.
	Input, Answer string
	// Origin is what makes it otherwise. Older findings hold English here, which is shown as it is.
	Origin message.Text
}

// awaited is what the database holds for findings that have been asked for, and are not in yet.
const awaited = "{}"

// FindingsOf reads those stored with a version.
func FindingsOf(version store.BankVersion) (found Findings) {
	if json.Unmarshal([]byte(version.Findings), &found) != nil {
		return Findings{}
	}
	quoteProse(found.Warnings)
	for i, check := range found.Checks {
		quoteProse(check.Faults)
		if isProse(check.Summary) {
			found.Checks[i].Summary = i18n.Text("check.sound." + check.Subject)
		}
	}
	found.Awaited = version.Findings == awaited
	return found
}

// Sound reports whether verify ran to its end and found nothing to mend.
func (f Findings) Sound() bool {
	return f.Done && f.Failure == "" && author.Verification{Checks: f.Checks}.Faults() == 0
}

const mostFindings = 30

// Summarise gives the findings of a check that ran to its end.
func Summarise(p *problems.Problem, v author.Verification) Findings {
	found := Findings{Done: true, Warnings: shorten(v.Warnings)}
	for _, check := range v.Checks {
		check.Faults = shorten(check.Faults)
		found.Checks = append(found.Checks, check)
	}
	failing := v.Faulty
	for _, s := range v.Solutions {
		got := s.Judgement
		score := i18n.Text("check.score", "score", got.Score, "most", got.MaxScore)
		found.Solutions = append(found.Solutions, SolutionResult{s.File, score, got.Verdict, s.AsStated})
		for _, test := range got.Tests {
			if !s.AsStated && test.Verdict != judge.Accepted {
				failing = append(failing, test.Name)
			}
		}
	}
	for _, test := range p.Tests(p.Seed) {
		if len(found.Failing) < mostFindings && slices.Contains(failing, test.Name) {
			failed := FailingTest{test.Name, test.InputFile, test.AnswerFile, test.Origin.Text}
			found.Failing = append(found.Failing, failed)
		}
	}
	return found
}

// shorten keeps a thousand tests that each fail in their own way from filling a page.
func shorten(texts []message.Text) (kept []message.Text) {
	const mostBytes = 100 << 10 // one text may hold a compiler's or a checker's log
	size := 0
	for i, text := range texts {
		if i == mostFindings || size > mostBytes {
			return append(kept, i18n.Verbatim("…"))
		}
		size += len(text)
		kept = append(kept, text)
	}
	return kept
}
