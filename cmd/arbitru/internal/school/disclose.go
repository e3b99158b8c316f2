package school

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge"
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

// WithholdsScores reports whether the viewer is kept from all scores.
func (v View) WithholdsScores() bool { return !v.Who.Teacher && v.Feedback == ExamplesOnly }

// A message about a hidden test may quote its answer, or whatever the program chose to say of its input: on
// standard error, as an exit status, as a file's name. So only words that the judge alone chose are let through.
var (
	plainCause = regexp.MustCompile(`^the (program (used|asked for) more than [\d.]+ \w+ of memory|program (ran for|wrote) more than [\d.]+ \w+` +
		`|program was still sleeping or waiting after [\d.]+ s|stack grew past[^:]*: the recursion is too deep or a local array too large` +
		`|program touched memory that is not its own \(\w+\); check array sizes and indices|program divided by zero|program aborted` +
		`|program crashed \(\w+\); check that every function returns a value)`)
	plainHint = regexp.MustCompile(`^(\S+ (was not created|is empty)(; the program printed to the screen|; check that the program writes .*)?` +
		`|the program printed nothing|the answer looks like a 32-bit overflow.*|the program and the judge waited .*` +
		`|the program (never )?opens .*|%I64d works .*|write int main.*|warning: the global variables .*)$`)
)

const (
	failedReturn = "the program did not end with return 0"
	judgeFailed  = "the judge could not run your program; that is not your fault, and it is not a zero"
)

// markExamples goes by what the problem makes public now, whatever it did when the judgement was made.
func markExamples(j *judge.Judgement, p *problems.Problem) {
	tests := p.Tests(p.Seed)
	for i := range j.Tests {
		result := &j.Tests[i]
		if j.ProblemDigest == p.Digest && len(j.Tests) == len(tests) {
			result.Example = tests[i].Example
			continue
		}
		result.Example = result.Example && slices.ContainsFunc(tests, func(test problems.Test) bool {
			return test.Example && test.Recipe == result.Recipe
		})
	}
}

func (v View) disclose(r Report) Report {
	if v.Who.Teacher {
		return r
	}
	if v.Feedback != EachTest {
		for i, verdict := range r.Tests {
			if verdict != judge.Pending {
				r.Tests[i] = judge.OK
			}
		}
	}
	j := &r.Judgement
	switch j.Verdict {
	case judge.Pending, judge.CompileFailed:
		return r
	case judge.JudgeError:
		j.Message, j.Tests = judgeFailed, nil
		return r
	}
	var tests []judge.TestResult
	for _, test := range j.Tests {
		if test.Example {
			tests = append(tests, test)
		} else if v.Feedback == EachTest {
			test.Message, test.Hint, test.Fingerprint = plainMessage(test), "", ""
			tests = append(tests, test)
		}
	}
	hints := slices.DeleteFunc(strings.Split(j.Message, "\n"), func(hint string) bool {
		return !slices.ContainsFunc(tests, func(test judge.TestResult) bool { return hint != "" && test.Hint == hint }) &&
			(v.Feedback == ExamplesOnly || !plainHint.MatchString(hint)) &&
			(v.Feedback != EachTest || !strings.HasPrefix(hint, "warning: the program used "))
	})
	j.Message, j.Tests = strings.Join(hints, "\n"), tests
	if r.Withheld = v.WithholdsScores(); r.Withheld {
		j.Verdict, j.Score = judge.OK, units.Points{}
		if failed := slices.IndexFunc(tests, func(test judge.TestResult) bool { return test.Verdict != judge.Accepted }); failed >= 0 {
			j.Verdict = tests[failed].Verdict
		}
		// An example in a group has a part of its points, which depend on hidden tests.
		for i := range tests {
			tests[i].Score, tests[i].MaxScore = units.Points{}, units.Points{}
		}
	}
	return r
}

func plainMessage(test judge.TestResult) string {
	switch test.Verdict {
	case judge.RuntimeError, judge.TimeLimit, judge.MemoryLimit, judge.OutputLimit:
		if strings.HasPrefix(test.Message, "the program returned ") {
			return failedReturn
		}
		return plainCause.FindString(test.Message)
	default:
		return ""
	}
}
