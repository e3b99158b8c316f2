// Package kilonova reads the archives that Kilonova takes and exports: numbered tests,
// grader.properties, attachments and submissions. It knows no other format and writes nothing.
package kilonova

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

type reader struct{ numbered.Reader }

// Detect looks for what only Kilonova puts beside its tests.
func Detect(c *incoming.Contents) bool {
	_, hasProperties := findProperties(c)
	return hasProperties || len(c.Under("attachments")) > 0 || slices.ContainsFunc(c.Files, isSubmission)
}

// Read fills in the problem from an archive that Detect accepted.
func Read(problem *incoming.Problem) error {
	p := &reader{numbered.Reader{Problem: problem}}
	p.Format = i18n.Verbatim("Kilonova")
	properties, hasProperties := findProperties(p.Contents)
	// Kilonova's score files and groups count tests without numbers in the order of their names' bytes.
	if _, err := p.ReadTests(hasProperties); err != nil {
		return err
	}
	if err := p.readProperties(properties); err != nil {
		return err
	}
	if err := p.ApplyGroupsOption(); err != nil {
		return err
	}
	protocols := map[string]string{"checker": "cms", "checker_legacy": "kilonova-legacy"}
	err := p.FindChecker(func(stem string) string { return protocols[stem] })
	if err == nil && p.Options.Checker == "" && p.Options.Protocol == "" {
		p.allowForTestlib()
	}
	hasChecker := p.Check.From != "" || p.Options.Checker != "" ||
		slices.ContainsFunc(p.Files, numbered.IsCompiledChecker)
	if !hasChecker && slices.ContainsFunc(p.Files, isSubmission) {
		p.Ask(questions.Checker, i18n.Text("import.private_checker"))
	}
	return err
}

// A source in Java keeps its own name, in a folder that has the score.
var scoredSubmission = regexp.MustCompile(`^(?i)submissions/\d+-(\d{1,6}(?:\.\d{1,8})?)p(?:\.\w+|/\w+\.java)$`)

func isSubmission(f archive.File) bool { return scoredSubmission.MatchString(f.Name) }

func (p *reader) readSubmissions() {
	for _, f := range p.Matching(isSubmission) {
		score, _ := units.ParsePoints(scoredSubmission.FindStringSubmatch(f.Name)[1]) // the pattern admits only points
		if incoming.ExtensionOf(f) != outputOnly || len(p.Solutions) == incoming.MaxEntries {
			p.AddSolution(f, "", incoming.Solution{Score: &score})
			continue
		}
		folder := "solutions/" + incoming.Slug(incoming.StemOf(f))
		for _, t := range p.Tests {
			p.Copy(f, path.Join(folder, path.Base(t.Stem)+".out"))
		}
		p.Solutions = append(p.Solutions, incoming.Solution{File: folder, Score: &score})
	}
}

// markExamples goes by the statement, which is where Kilonova keeps them. A test with points is never one.
func (p *reader) markExamples() {
	const longest = 4 * units.KiB
	var statements string
	for _, c := range p.Copies {
		if path.Ext(c.To) == ".md" {
			text, _ := p.Text(c.File) // one that cannot be read shows no example
			statements += text
		}
	}
	for _, t := range p.Tests {
		if statements != "" && t.Points.IsZero() && t.Input.Size <= longest {
			input, err := p.Text(t.Input)
			t.Example = err == nil && strings.Contains(statements, "```\n"+strings.TrimSpace(input)+"\n```")
		}
	}
}
