package subtasks

import (
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Section is some of a judgement's tests that are shown together.
type Section struct {
	// Subtask is nil for tests that are in none.
	Subtask *Subtask
	Earned  units.Points
	// Why says why right tests earned less than their points, and why others were not run.
	Why message.Text
	// Tests holds indexes into the judgement's. A test of several subtasks is only in the section of the first.
	Tests []int
}

var whole = units.Ratio(1, 1)

// Verdict sums a subtask up as right, partly right or wrong.
func (s Section) Verdict() judge.Verdict {
	switch {
	case s.Subtask.Points.IsZero():
		return judge.OK
	case s.Earned.Equal(s.Subtask.Points):
		return judge.Accepted
	case s.Earned.IsZero():
		return judge.WrongAnswer
	}
	return judge.Partial
}

// ScoresEachTest is false where the points are the whole subtask's, so that a test has none of its own to show.
func (s Section) ScoresEachTest() bool {
	return s.Subtask == nil || s.Subtask.group.Rule == "sum" || s.Subtask.IsTestByTest()
}

// SectionsOf puts a judgement's tests under their subtasks. If p is nil, or does not score as the judgement was scored,
// they stay in one section.
func SectionsOf(p *problems.Problem, j judge.Judgement) []Section {
	if len(j.Tests) == 0 {
		return nil
	}
	if !hasSubtasks(p) || !j.Verdict.Scored() {
		return []Section{plainSection(j)}
	}
	tests := p.Tests(p.Seed)
	if !scoresAlike(p, tests, j) {
		return []Section{plainSection(j)}
	}
	var sections []Section
	isShown := make([]bool, len(tests))
	for _, subtask := range subtasksOf(p, tests) {
		if p.Digest != j.ProblemDigest {
			subtask.Bounds = "" // they may have been others then
		}
		section := subtask.result(tests, j.Tests)
		for _, i := range subtask.members {
			if !isShown[i] {
				section.Tests, isShown[i] = append(section.Tests, i), true
			}
		}
		sections = append(sections, section)
	}
	return withOtherTests(sections, isShown)
}

// withOtherTests puts the tests that come before all subtasks first, such as the examples, and the rest last.
func withOtherTests(sections []Section, isShown []bool) []Section {
	var before, after Section
	first := slices.Index(isShown, true)
	for i, shown := range isShown {
		if i < first {
			before.Tests = append(before.Tests, i)
		} else if !shown {
			after.Tests = append(after.Tests, i)
		}
	}
	isEmpty := func(s Section) bool { return s.Subtask == nil && s.Tests == nil }
	return slices.DeleteFunc(slices.Concat([]Section{before}, sections, []Section{after}), isEmpty)
}

// scoresAlike reports whether j has all the tests of p, and the points that p gives them.
func scoresAlike(p *problems.Problem, tests []problems.Test, j judge.Judgement) bool {
	isWorth := func(points units.Points, result judge.TestResult) bool { return points.Equal(result.MaxScore) }
	if !slices.EqualFunc(judge.Worth(p), j.Tests, isWorth) {
		return false
	}
	var shares []units.Points
	var earned units.Points
	for _, result := range j.Tests {
		shares, earned = append(shares, result.Share), earned.Add(result.Score)
	}
	return p.Digest == j.ProblemDigest || judge.Score(p, tests, shares).Equal(earned)
}

// plainSection has all the tests. Without their subtasks, it can only say in general why a right one lost points.
func plainSection(j judge.Judgement) (all Section) {
	for i, result := range j.Tests {
		all.Tests = append(all.Tests, i)
		isUnexplained := result.Verdict == judge.Accepted && !result.Example && result.Reason == ""
		if j.Verdict.Scored() && isUnexplained && result.Score.Cmp(result.MaxScore) < 0 {
			all.Why = i18n.Text("subtask.scored_together")
		}
	}
	return all
}
