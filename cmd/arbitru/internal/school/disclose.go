package school

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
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

// notHandedIn names only a file that the pupil knows of.
const notHandedIn = "task.no_output"

// hidden keeps a hidden test's verdict and figures, and the judge's own words on why a program was stopped.
func hidden(test judge.TestResult) judge.TestResult {
	var reason message.Text
	if !slices.Contains([]judge.Verdict{judge.Accepted, judge.Partial, judge.WrongAnswer}, test.Verdict) ||
		test.Reason.Code() == notHandedIn {
		reason = test.Reason.Public()
	}
	return judge.TestResult{
		Name: test.Name, Verdict: test.Verdict, Score: test.Score, MaxScore: test.MaxScore, Share: test.Share,
		Usage: test.Usage, Reason: reason,
	}
}

// nearMemoryLimit quotes a hidden test's memory, which only EachTest shows.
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

// discloseFindings takes for examples only those that a disclosed report still shows as such.
func discloseFindings(r Report, all []judge.Finding) (open []judge.Finding) {
	for _, f := range all {
		f.Example = f.Example && slices.ContainsFunc(r.Judgement.Tests, func(test judge.TestResult) bool {
			return test.Example && test.Name == f.Test
		})
		if f.Example || f.Test == "" || !r.Withheld {
			open = append(open, f.Public())
		}
	}
	return open
}

// DiscloseBook leaves of a gradebook what the server would show each row's pupil at some time.
// One that is of no assignment has no rules to follow.
func DiscloseBook(book marks.Gradebook, now time.Time) marks.Gradebook {
	a := book.Assignment
	if a == nil {
		return book
	}
	open := marks.Gradebook{Assignment: a, Rule: book.Rule}
	for _, row := range book.Rows {
		withheld := a.Feedback == ExamplesOnly || !a.Started(now)
		open.Rows = append(open.Rows, marks.Row{User: row.User, Pupil: row.Pupil, Mark: row.Mark, Withheld: withheld})
	}
	for i, p := range book.Problems {
		if entry, _ := a.Problem(p.Name); entry.Hidden || !a.Started(now) {
			for at, row := range book.Rows {
				if work := row.Entries[i]; work != nil {
					open.Rows[at].HiddenPoints = open.Rows[at].HiddenPoints.Add(work.Judgement.Score)
				}
			}
			continue
		}
		open.Problems = append(open.Problems, p)
		var tests []problems.Test
		if p.FS != nil {
			tests = p.Tests(p.Seed)
		}
		for at, row := range book.Rows {
			own := &open.Rows[at]
			own.Entries = append(own.Entries, discloseEntry(row.Entries[i], a, p.Digest, tests))
			own.Refusals = append(own.Refusals, row.Refusals[i])
		}
	}
	return open
}

func discloseEntry(entry *marks.Entry, a *roster.Assignment, digest string, tests []problems.Test) *marks.Entry {
	if entry == nil {
		return nil
	}
	r := Report{Result: entry.Result}
	r.Judgement.Tests = slices.Clone(r.Judgement.Tests)
	matchTests(&r.Judgement, digest, tests)
	r = disclose(r, a.Feedback)
	open := &marks.Entry{Result: r.Result, Penalised: entry.Penalised}
	if verdict := r.Judgement.Verdict; a.Explains && verdict != judge.Accepted && verdict != judge.OK {
		open.Findings = discloseFindings(r, entry.Findings)
	}
	return open
}
