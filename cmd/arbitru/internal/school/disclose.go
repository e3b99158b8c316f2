package school

import (
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// How much of a judgement pupils see. At every level they see the compiler's messages and all about the examples.
const (
	// EachTest adds each hidden test's verdict, points, time and memory.
	EachTest = "tests"
	// ScoreOnly adds the verdict and the score.
	ScoreOnly = "score"
	// ExamplesOnly adds nothing.
	ExamplesOnly = "examples"
)

// WithholdsScores reports whether the viewer is kept from all scores of an assignment.
func (v View) WithholdsScores(a *roster.Assignment) bool {
	return !v.Who.Teacher && a.Feedback == ExamplesOnly
}

var judgeFailed = i18n.Text("submission.judge_failed")

// matchTests marks as examples only those that the problem makes public now, whatever it did when the
// judgement was made. It returns where each test comes from, as far as the problem still has it.
func matchTests(j *judge.Judgement, digest string, tests []problems.Test) (origins []message.Text) {
	origins = make([]message.Text, len(j.Tests))
	if j.ProblemDigest == digest && len(j.Tests) == len(tests) {
		for i, test := range tests {
			j.Tests[i].Example, origins[i] = test.Example, test.Origin.Text
		}
		return origins
	}
	byRecipe := map[string]problems.Test{}
	for _, test := range tests {
		if !byRecipe[test.Recipe].Example {
			byRecipe[test.Recipe] = test
		}
	}
	for i, result := range j.Tests {
		now := byRecipe[result.Recipe]
		j.Tests[i].Example, origins[i] = result.Example && now.Example, now.Origin.Text
	}
	return origins
}

// disclose leaves what a pupil may know at a level of feedback.
func disclose(r Report, feedback string) Report {
	for i, verdict := range r.Tests {
		if feedback != EachTest && verdict != judge.Pending {
			r.Tests[i] = judge.OK
		}
	}
	j := &r.Judgement
	switch j.Verdict {
	case judge.Pending, judge.CompileFailed:
		return r
	case judge.JudgeError:
		j.Notes = judgeFailed
		j.Tests = nil
		return r
	}
	j.Skipped = j.Skipped && feedback == EachTest
	var tests []judge.TestResult
	for _, test := range j.Tests {
		if test.Example {
			tests = append(tests, test)
		} else if feedback == EachTest {
			tests = append(tests, hidden(test))
		}
	}
	j.Notes, j.Tests = openNotes(j.Notes, tests, feedback), tests
	if r.Withheld = feedback == ExamplesOnly; r.Withheld {
		j.Verdict, j.Score = judge.OK, units.Points{}
		// An example in a group has a part of its points, which depend on hidden tests.
		for i, test := range slices.Backward(tests) {
			tests[i].Score = (units.Points{})
			tests[i].MaxScore = (units.Points{})
			if test.Verdict != judge.Accepted {
				j.Verdict = test.Verdict
			}
		}
	}
	return r
}

// notHandedIn is the reason for a missing output. It names only the pupil's own file.
const notHandedIn = "task.no_output"

// openReasons are those that any hidden test may show, as they give away neither its input nor its answer.
var openReasons = []string{notHandedIn, "run.partner_failed"}

// hidden keeps a hidden test's verdict and figures, and the judge's own words on why a program was stopped.
func hidden(test judge.TestResult) judge.TestResult {
	var reason message.Text
	wasChecked := slices.Contains([]judge.Verdict{judge.Accepted, judge.Partial, judge.WrongAnswer}, test.Verdict)
	for said := range test.Reason.Each() {
		if !wasChecked || slices.Contains(openReasons, said.Code()) {
			reason = message.Join(reason, said.Public())
		}
	}
	return judge.TestResult{
		Name: test.Name, Verdict: test.Verdict, Score: test.Score, MaxScore: test.MaxScore, Share: test.Share,
		Usage: test.Usage, Reason: reason,
	}
}

// nearMemoryLimit is advice that quotes the memory used on a hidden test, so only the level EachTest shows it.
const nearMemoryLimit = "advice.near_memory_limit"

func openNotes(notes message.Text, shown []judge.TestResult, feedback string) (open message.Text) {
	for note := range notes.Each() {
		fromExample := slices.ContainsFunc(shown, func(test judge.TestResult) bool { return test.Advice == note })
		if fromExample || feedback == EachTest && note.Code() == nearMemoryLimit {
			open = message.Join(open, note)
		} else if feedback != ExamplesOnly {
			open = message.Join(open, note.Public())
		}
	}
	return open
}

// discloseFindings leaves of some findings what a pupil may know. A test is treated as an example only if the disclosed
// report shows it as one.
func discloseFindings(r Report, all []judge.Finding) (open []judge.Finding) {
	for _, f := range all {
		isShown := func(test judge.TestResult) bool { return test.Example && test.Name == f.Test }
		f.Example = f.IsDrawn() || f.Example && slices.ContainsFunc(r.Judgement.Tests, isShown)
		// A drawn input and a change that passes every test both tell how the hidden tests went.
		tellsOfHidden := f.IsDrawn() || f.Kind == judge.LogicFinding || f.Test != "" && !f.Example
		if !tellsOfHidden || !r.Withheld {
			open = append(open, f)
		}
	}
	return judge.PublicFindings(open)
}

// DiscloseResult leaves of a result, and of its findings, what an assignment shows its pupils.
// digest and tests are those of the problem as it is now.
func DiscloseResult(
	a *roster.Assignment, result store.Result, findings []judge.Finding, digest string, tests []problems.Test,
) (store.Result, []judge.Finding) {
	r := Report{Result: result}
	r.Judgement.Tests = slices.Clone(r.Judgement.Tests)
	matchTests(&r.Judgement, digest, tests)
	r = disclose(r, a.Feedback)
	verdict := r.Judgement.Verdict
	if !a.Explains || verdict == judge.Accepted || verdict == judge.OK {
		return r.Result, nil
	}
	return r.Result, discloseFindings(r, findings)
}
