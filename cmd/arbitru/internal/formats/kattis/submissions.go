package kattis

import (
	"maps"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// Kattis has no MLE: such a program fails at run time there.
var (
	folderVerdicts = map[string]string{
		"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RE|MLE",
		"brute_force": "TLE|RE|MLE", "partially_accepted": incoming.AnyFailure, "rejected": incoming.AnyFailure,
	}
	ourVerdicts = map[string]string{"AC": "AC", "WA": "WA", "TLE": "TLE", "RTE": "RE|MLE"}
)

// An expectation is one entry of submissions.yaml.
type expectation struct {
	Permitted, Required words
	Score               words          // a number, or the two ends of a range
	Others              map[string]any `yaml:",inline"`
}

func (p *reader) readSubmissions() error {
	var expectations map[string]expectation
	if _, err := p.ReadYAML("submissions/submissions.yaml", &expectations); err != nil {
		return err
	}
	submissions := p.programsUnder("submissions", 2)
	for _, whole := range slices.Sorted(maps.Keys(submissions)) {
		_, name, _ := strings.Cut(whole, "/")
		files, expected := submissions[whole], p.expectedOf(name, expectations)
		p.Use(files...)
		switch {
		case expected == incoming.Solution{}:
			p.Lose(i18n.Text("import.kattis.no_verdict", "file", whole))
		case len(files) > 1:
			p.AddFolderSolution(files, whole, path.Dir(name), expected)
		default:
			p.AddSolution(files[0], path.Dir(name), expected)
		}
	}
	return nil
}

func (p *reader) expectedOf(name string, expectations map[string]expectation) incoming.Solution {
	expected := incoming.Solution{Verdict: folderVerdicts[strings.ToLower(path.Dir(name))]}
	for _, pattern := range slices.Sorted(maps.Keys(expectations)) {
		// A pattern that Go cannot read matches nothing.
		matchesName, _ := path.Match(pattern, name)
		if matchesFolder, _ := path.Match(pattern, path.Dir(name)); !matchesName && !matchesFolder {
			continue
		}
		e := expectations[pattern]
		if verdict := e.verdicts(); verdict != "" {
			expected.Verdict = verdict
		}
		if score, err := units.ParsePoints(strings.Join(e.Score, " ")); err == nil {
			expected.Score = &score
		} else if len(e.Score) > 0 {
			p.Lose(i18n.Text("import.kattis.score_ranges"))
		}
		if len(e.Others) > 0 {
			p.Lose(i18n.Text("import.kattis.expectations"))
		}
	}
	// Kattis accepts an output to which the validator gives a partial score.
	if p.partialScores && expected.Verdict != "" && !strings.Contains(expected.Verdict, "PA") {
		expected.Verdict += "|PA"
	}
	return expected
}

// verdicts lists those that the submission's first failed test may have, and AC if none has to fail.
func (e expectation) verdicts() string {
	permitted := e.Permitted
	if len(permitted) == 0 && len(e.Required) > 0 {
		permitted = slices.Sorted(maps.Keys(ourVerdicts))
	}
	var allowed []string
	for _, verdict := range permitted {
		mustFail := len(e.Required) > 0 && !slices.Contains(e.Required, "AC")
		if ours := ourVerdicts[verdict]; ours != "" && (verdict != "AC" || !mustFail) {
			allowed = append(allowed, ours)
		}
	}
	return strings.Join(allowed, "|")
}
