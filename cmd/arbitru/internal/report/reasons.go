package report

import (
	"html/template"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/judge"
	"arbitru/judge/message"
)

// Reasons are a judgement's tests, with no reason given twice.
type Reasons struct {
	// Failures has the first test that failed in each way, for the top of a page.
	Failures []Failure
	// Rows has all the tests, each with what is left to say of it.
	Rows []judge.TestResult
}

// Failure is a test that failed. Others counts the later ones that failed in the same way.
type Failure struct {
	judge.TestResult
	Others int
}

// Heading names the tests.
func (f Failure) Heading() message.Text {
	if f.Others == 0 {
		return i18n.Text("feedback.test", "test", f.Name)
	}
	return i18n.Text("feedback.tests", "test", f.Name, "count", f.Others)
}

// ReasonsOf gathers the reasons why a judgement's tests failed. It leaves out what the judgement's notes and its
// subtasks say, as the page shows those too.
func ReasonsOf(j judge.Judgement, sections []subtasks.Section) (reasons Reasons) {
	said := map[string]bool{}
	unsaid := func(text message.Text) (fresh message.Text) {
		for one := range text.Each() {
			// A right test with no points must always say why.
			if wording := i18n.English(one); !said[wording] || judge.IsOfPartner(one) {
				said[wording], fresh = true, fresh+one
			}
		}
		return fresh
	}
	unsaid(j.Notes)
	isExplained := map[int]bool{}
	for _, section := range sections {
		for _, i := range section.Tests {
			isExplained[i] = section.Subtask != nil
		}
	}
	for i, test := range j.Tests {
		if isExplained[i] && test.Verdict == judge.Skipped {
			test.Reason = ""
		}
		test.Reason = unsaid(test.Reason)
		at := slices.IndexFunc(reasons.Failures, func(f Failure) bool { return f.Verdict == test.Verdict })
		if at >= 0 {
			reasons.Failures[at].Others++
		} else if test.Verdict != judge.Accepted && test.Verdict != judge.Skipped {
			reasons.Failures, test.Reason = append(reasons.Failures, Failure{TestResult: test}), ""
		}
		reasons.Rows = append(reasons.Rows, test)
	}
	return reasons
}

// Beside leaves out the reason of an example whose outputs a finding shows whole.
func (r Reasons) Beside(findings []judge.Finding) Reasons {
	r.Failures = slices.Clone(r.Failures)
	for i, failure := range r.Failures {
		shows := func(f judge.Finding) bool { return f.Kind == judge.CaseFinding && f.Test == failure.Name }
		if slices.ContainsFunc(findings, shows) && judge.IsDifference(failure.Reason) {
			r.Failures[i].Reason = ""
		}
	}
	return r
}

// SectionHead gives the rows of a table of tests that name a subtask, and say why it was lost.
func SectionHead(language string, section subtasks.Section) (template.HTML, error) {
	return fragment(language, "subtask", section)
}
