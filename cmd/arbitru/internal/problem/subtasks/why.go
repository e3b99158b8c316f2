package subtasks

import (
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// result says what s earned and why. It leaves the section's tests to its caller.
func (s Subtask) result(tests []problems.Test, results []judge.TestResult) Section {
	section := Section{Subtask: &s}
	weakest := s.weakest(results)
	share := results[weakest].Share
	switch s.group.Rule {
	case "sum", problems.EachRule:
		for _, i := range s.members {
			section.Earned = section.Earned.Add(results[i].Score)
		}
	case "worst":
		section.Earned = s.Points.Mul(share)
	default:
		if share.Equal(whole) {
			section.Earned = s.Points
		}
	}
	if s.needsExplaining(results, share, section.Earned) {
		section.Why = s.blame(tests[weakest], share)
	}
	if slices.ContainsFunc(s.members, func(i int) bool { return results[i].Verdict == judge.Skipped }) {
		section.Why = message.Join(section.Why, i18n.Text("subtask.skipped"))
	}
	return section
}

// weakest returns the first test with the lowest share, among those that were run. The subtask's own come first.
func (s Subtask) weakest(results []judge.TestResult) int {
	candidates := slices.Concat(s.members, s.group.Tests)
	wasRun := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return results[i].Verdict == judge.Skipped })
	if len(wasRun) == 0 {
		return candidates[0]
	}
	return slices.MinFunc(wasRun, func(a, b int) int { return results[a].Share.Cmp(results[b].Share) })
}

// needsExplaining is false if the subtask's own tests show at a glance where its points went.
func (s Subtask) needsExplaining(results []judge.TestResult, lowest, earned units.Points) bool {
	if earned.Equal(s.Points) || s.IsTestByTest() || s.group.Rule == "sum" && !lowest.IsZero() {
		return false
	}
	allFailed := len(s.members) > 0 && !slices.ContainsFunc(s.members, func(i int) bool {
		return !results[i].Share.IsZero() || results[i].Verdict == judge.Skipped
	})
	return !allFailed
}

// blame names the test that cost s its points, and the rule by which it did.
func (s Subtask) blame(test problems.Test, share units.Points) message.Text {
	percent := share.Mul(units.Ratio(100, 1))
	isOwn := slices.Contains(test.Groups, s.group.Name)
	keepsAPart := s.group.Rule == "worst" && !share.IsZero()
	switch {
	case isOwn && keepsAPart:
		return i18n.Text("subtask.lowest_share", "test", test.Name, "percent", percent)
	case isOwn && share.IsZero():
		return i18n.Text("subtask.failed", "test", test.Name)
	case isOwn:
		return i18n.Text("subtask.partly_right", "test", test.Name)
	case keepsAPart:
		return i18n.Text("subtask.needed_share", "test", test.Name, "percent", percent, "needed", nameOf(test.Groups[0]))
	}
	return i18n.Text("subtask.needed_failed", "test", test.Name, "needed", nameOf(test.Groups[0]))
}
