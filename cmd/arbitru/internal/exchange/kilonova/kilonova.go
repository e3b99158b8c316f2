// Package kilonova reads the archives that Kilonova takes and exports: numbered tests,
// grader.properties, attachments and submissions. It knows no other format and writes nothing.
package kilonova

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/exchange/draft"
	"arbitru/cmd/arbitru/internal/exchange/numbered"
	"arbitru/problems/units"
)

type reader struct{ numbered.Reader }

// Detect looks for what only Kilonova puts beside its tests.
func Detect(c *draft.Contents) bool {
	_, hasProperties := findProperties(c)
	return hasProperties || len(c.Under("attachments")) > 0 || slices.ContainsFunc(c.Files, isSubmission)
}

// Read fills in the problem from an archive that Detect accepted.
func Read(problem *draft.Problem) error {
	p := &reader{numbered.Reader{Problem: problem}}
	p.Format = "Kilonova"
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
	hasChecker := p.Check.From != "" || p.Options.Checker != "" ||
		slices.ContainsFunc(p.Files, numbered.IsCompiledChecker)
	if !hasChecker && slices.ContainsFunc(p.Files, isSubmission) {
		p.Warn("Kilonova exports no private checker; " +
			"if arbitru verify finds other scores than those of the submissions, " +
			"give one with --checker FILE --protocol cms")
	}
	return err
}

// readAttachments looks for graders, which Kilonova compiles into each submission.
func (p *reader) readAttachments() {
	for _, f := range p.Under("attachments") {
		if draft.ExtensionOf(f) != ".att_props" {
			continue
		}
		flags, _ := p.Text(f) // flags that cannot be read mark nothing
		attached, found := p.Find(strings.TrimSuffix(f.Name, path.Ext(f.Name)))
		isCompiled := found && executable.MatchString(flags) && p.IsSource(attached)
		if isCompiled && !p.IsChecker(attached) && !strings.HasPrefix(draft.StemOf(attached), "_") {
			p.Use(attached)
			p.Lose("the grader %q: Kilonova compiles it into each submission, "+
				"and here a submission must be a whole program", attached.Name)
		}
	}
}

var (
	executable       = regexp.MustCompile(`"exec"\s*:\s*true`)
	scoredSubmission = regexp.MustCompile(`^(?i)submissions/\d+-(\d{1,6}(?:\.\d{1,8})?)p\.\w+$`)
)

func isSubmission(f archive.File) bool { return scoredSubmission.MatchString(f.Name) }

func (p *reader) readSubmissions(gift units.Points) {
	for _, f := range p.Matching(isSubmission) {
		score, _ := units.ParsePoints(scoredSubmission.FindStringSubmatch(f.Name)[1]) // the pattern admits only points
		score = slices.MaxFunc([]units.Points{score.Sub(gift), {}}, units.Points.Cmp)
		p.AddSolution(f, "", draft.Solution{Score: &score})
	}
}
