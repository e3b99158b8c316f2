package problems

import (
	"maps"
	"slices"
	"strings"

	"arbitru/problems/internal/tomlfile"
)

var expectableVerdicts = []string{"AC", "PA", "WA", "TLE", "MLE", "OLE", "RE", "CE"}

// GroupVerdicts has a line like "large=TLE" for each group with a stated verdict.
// It is no map, so that solutions can still be compared with ==.
type GroupVerdicts string

// Of gives a group's verdicts as Solution.Verdict does, or "".
func (g GroupVerdicts) Of(group string) string {
	for line := range strings.SplitSeq(string(g), "\n") {
		if verdicts, found := strings.CutPrefix(line, group+"="); found && !strings.Contains(verdicts, "=") {
			return verdicts
		}
	}
	return ""
}

func (l *loader) readSolutions() {
	for _, t := range l.entries("solutions") {
		t.Require("file", `"solutions/fast.cpp"`)
		solution := Solution{
			File:    l.solutionFile(t),
			Verdict: readVerdicts(t),
			Groups:  l.readGroupVerdicts(t),
			Line:    t.Line(""),
		}
		if t.Has("score") {
			solution.Score = new(quantity(t, "score", parsePoints))
		} else if solution.Groups == "" {
			t.Require("verdict", `"AC"`)
		}
		l.Solutions = append(l.Solutions, solution)
	}
}

func readVerdicts(t tomlfile.Table) string {
	if !t.Has("verdict") {
		return ""
	}
	return parseVerdicts(t, "verdict", t.Text("verdict"))
}

func (l *loader) readGroupVerdicts(t tomlfile.Table) (verdicts GroupVerdicts) {
	stated := t.Lists("groups", `{ small = "AC", large = "TLE" }`)
	for _, name := range slices.Sorted(maps.Keys(stated)) {
		if l.groupIndex(name) < 0 {
			t.Fail("groups", "there is no group %.70q; add [[groups]] with that name", name)
		}
		verdicts += GroupVerdicts(name + "=" + parseVerdicts(t, "groups", strings.Join(stated[name], "|")) + "\n")
	}
	return verdicts
}

func parseVerdicts(t tomlfile.Table, key, text string) string {
	var verdicts []string
	for written := range strings.SplitSeq(text, "|") {
		if verdict := strings.ToUpper(strings.TrimSpace(written)); !slices.Contains(expectableVerdicts, verdict) {
			t.Fail(key, "%.40q is not a verdict; write one of %s, or several like \"RE|MLE\"",
				written, strings.Join(expectableVerdicts, ", "))
		} else if !slices.Contains(verdicts, verdict) {
			verdicts = append(verdicts, verdict)
		}
	}
	return strings.Join(verdicts, "|")
}
