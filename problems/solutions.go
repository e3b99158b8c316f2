package problems

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"arbitru/problems/internal/tomlfile"
)

var expectableVerdicts = []string{"AC", "PA", "WA", "TLE", "MLE", "OLE", "RE", "CE"}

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
		} else if len(solution.Groups) == 0 {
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

func (l *loader) readGroupVerdicts(t tomlfile.Table) map[string]string {
	verdicts := map[string]string{}
	stated := t.Lists("groups", `{ small = "AC", large = "TLE" }`)
	for _, name := range slices.Sorted(maps.Keys(stated)) {
		if l.groupIndex(name) < 0 {
			t.Fail("groups", "loader.unknown_group", "group", fmt.Sprintf("%.70q", name))
		}
		verdicts[name] = parseVerdicts(t, "groups", strings.Join(stated[name], "|"))
	}
	return verdicts
}

func parseVerdicts(t tomlfile.Table, key, text string) string {
	var verdicts []string
	for written := range strings.SplitSeq(text, "|") {
		if verdict := strings.ToUpper(strings.TrimSpace(written)); !slices.Contains(expectableVerdicts, verdict) {
			t.Fail(key, "loader.bad_verdict",
				"written", fmt.Sprintf("%.40q", written), "verdicts", strings.Join(expectableVerdicts, ", "))
		} else if !slices.Contains(verdicts, verdict) {
			verdicts = append(verdicts, verdict)
		}
	}
	return strings.Join(verdicts, "|")
}
