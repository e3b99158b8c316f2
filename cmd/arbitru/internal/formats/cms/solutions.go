package cms

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// ResultsFile states the results of the sources in sol/, by their names. Export writes it, as the format has none.
const ResultsFile = "results.yaml"

// Result is an entry of ResultsFile.
type Result struct {
	Verdict string `yaml:",omitempty"`
	Score   string `yaml:",omitempty"`
}

var check = regexp.MustCompile(`@check-([a-z-]+):(.*)`)

func (p *reader) readSolutions() error {
	var results map[string]Result
	if _, err := p.ReadYAML(ResultsFile, &results); err != nil {
		return err
	}
	graders := p.readGraders()
	var unstated []archive.File
	for _, f := range p.Under("sol") {
		stem := incoming.StemOf(f)
		if slices.ContainsFunc(graders, func(g archive.File) bool { return g.Name == f.Name }) ||
			!p.IsSource(f) || stem == "" || stem[0] == '.' || strings.HasPrefix(stem, "template") {
			continue
		}
		isOfficial, listed := stem == "solution" || stem == "soluzione", len(p.Solutions)
		expected, err := p.expectedOf(f, results[path.Base(f.Name)], isOfficial)
		if err != nil {
			return err
		} else if expected == (incoming.Solution{}) {
			p.Copy(f, "solutions/unstated/"+incoming.Slug(stem)+incoming.ExtensionOf(f))
			unstated = append(unstated, f)
			continue
		}
		p.AddSolution(f, "", expected)
		if isOfficial && p.Model == "" && len(p.Solutions) > listed {
			p.Model = p.Solutions[listed].File
		}
	}
	if len(unstated) > 0 {
		p.Lose(i18n.Text("import.cms.unstated", "files", incoming.ListFiles(unstated)))
	}
	at := slices.IndexFunc(p.Tests, func(t *incoming.Test) bool { return t.Answer.Name == "" })
	if at < 0 {
		p.Model = ""
	} else if p.Model == "" {
		return i18n.Fail("import.cms.no_answer", "test", at)
	}
	return nil
}

func (p *reader) readGraders() []archive.File {
	all := p.named("sol/grader")
	if len(all) == 0 || p.OutputOnly {
		return all
	}
	for _, f := range all {
		p.Use(f)
		if !p.IsSource(f) {
			p.Lose(i18n.Text("import.cms.grader", "file", f.Name))
		}
	}
	files := p.sourcesAmong(all)
	for _, f := range p.Under("sol") {
		if incoming.IsHeader(f) || strings.HasSuffix(strings.ToLower(f.Name), "lib.pas") {
			files = append(files, f)
		}
	}
	p.TakeGraders(files, strings.ReplaceAll(incoming.Slug(p.Problem.Name), "-", "_"))
	return files
}

func (p *reader) expectedOf(f archive.File, stated Result, isOfficial bool) (expected incoming.Solution, err error) {
	expected.Verdict = stated.Verdict
	if stated.Score != "" {
		score, err := units.ParsePoints(stated.Score)
		expected.Score = &score
		if err != nil {
			return expected, i18n.Fail("import.cms.bad_score", "results", ResultsFile, "file", f.Name, "why", err)
		}
	}
	text, _ := p.Text(f) // AddSolution tells of one that cannot be read
	if checks := check.FindAllStringSubmatch(text, -1); stated == (Result{}) && len(checks) > 0 {
		return p.fromChecks(checks), nil
	} else if stated == (Result{}) && isOfficial {
		expected.Verdict = "AC"
	}
	return expected, nil
}

// fromChecks reads task-maker's comments, which give a score if they settle every subtask.
func (p *reader) fromChecks(checks [][]string) (expected incoming.Solution) {
	outcomes := map[*subtask]string{}
	for _, match := range checks {
		for pattern := range strings.FieldsSeq(match[2]) {
			for _, s := range p.subtasksNamed(pattern) {
				outcomes[s] = match[1]
			}
		}
	}
	var score units.Points
	isSettled := len(outcomes) == len(p.subtasks)
	for s, outcome := range outcomes {
		if outcome == "accepted" {
			score = score.Add(s.points)
			continue
		}
		// Where tests earn alone, a failed subtask may still have points.
		expected.Verdict, isSettled = incoming.AnyFailure, isSettled && outcome != "partial-score" && len(p.Groups) > 0
	}
	if isSettled {
		expected.Score = &score
		if expected.Verdict == "" {
			expected.Verdict = "AC"
		}
	}
	return expected
}
