package year

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/exchange/draft"
)

// Joined is what Join found, beside what it put in the problem.
type Joined struct {
	// Facts are pairs of a subject and where it was read from.
	Facts [][2]string
	// Texts are the files to write, by their paths in the problem.
	Texts   map[string]string
	Sources []Source
	// IOName is the NAME of the NAME.in that the statement speaks of, if it does.
	IOName string
	// These quote the statement of a problem with no checker, where it says that more than one output is right.
	SeveralAnswers, AllowedError string
}

// Source is one of the jury's.
type Source struct {
	File archive.File
	Text string
	// IOName is the NAME of the NAME.in and NAME.out in it, if it has just one.
	IOName string
}

// Join gives a problem whose tests have been read its statement and limits, and finds its jury's sources.
func (p *Problem) Join(to *draft.Problem) (*Joined, error) {
	j := &Joined{Texts: map[string]string{}}
	for _, warning := range p.warnings {
		to.Warn("%s", warning)
	}
	for _, s := range p.copies() {
		j.note("copy", "%q repeats these tests", s.folder)
	}
	var statements []*paper
	for _, d := range p.year.papers {
		switch {
		case d.kind == source && d.err == nil && p.owns(d):
			j.Sources = append(j.Sources, Source{d.file, d.Text, only(d.names)})
		case d.kind == settings && d.err != nil:
			to.Warn("%q cannot be read, and may state limits: %v", d.file.Name, d.err)
		case d.isStatement && p.owns(d):
			statements = append(statements, d)
		}
	}
	slices.SortStableFunc(statements, func(a, b *paper) int { return slices.Compare(p.worth(b), p.worth(a)) })
	if slices.Contains(p.year.known, p.Name) {
		to.Name = p.Name
	}
	if len(statements) > 0 {
		p.keepStatement(to, statements[0], j)
	}
	return j, p.settleLimits(to, statements, j)
}

func (j *Joined) note(subject, format string, args ...any) {
	j.Facts = append(j.Facts, [2]string{subject, fmt.Sprintf(format, args...)})
}

var romanian = regexp.MustCompile(`(?i)\bintrare\b`)

// worth puts first the statement that pupils may see, that is in Romanian, near the tests,
// of one problem and whole. Last, a PDF keeps its pictures.
func (p *Problem) worth(d *paper) []int {
	one := map[bool]int{true: 1}
	return []int{
		one[!d.isEditorial], one[romanian.MatchString(d.Text)], one[d.err == nil], p.depthShared(d.file.Name),
		one[len(d.names) == 1], one[timeLabel.MatchString(d.Text)], one[statementWord.MatchString(fold(d.file.Name))],
		one[draft.ExtensionOf(d.file) == ".pdf"],
	}
}

var (
	severalAnswers = regexp.MustCompile(`(?i)(nu\s+(este\s+|e\s+)?(neap\pL+\s+)?unic|mai\s+multe\s+(solu|variante|` +
		`r[aă]spunsuri|posibilit)[^.]{0,120}(oricare|una\s+dintre|doar\s+una|una\s+singur)|ori(ce|care)\s+solu)\pL*`)
	partialPoints = regexp.MustCompile(`(?i)\d+\s*%\s+din\s+punctaj\pL*`)
	allowedError  = regexp.MustCompile(`(?i)(eroare|precizie|difer[aăe])[^\n]{0,160}?(0[.,]0*1\b|10\s*[-–−]\s*\d)`)
	byTests       = regexp.MustCompile(`(?i)\bteste\b|[≤<]`)
)

// noteScoring finds what a statement promises and plain comparison does not give.
func (j *Joined) noteScoring(to *draft.Problem, text string) {
	j.SeveralAnswers = strings.Join(strings.Fields(severalAnswers.FindString(text)), " ")
	j.AllowedError = strings.Join(strings.Fields(allowedError.FindString(text)), " ")
	for line := range strings.Lines(text) {
		if words := partialPoints.FindString(line); words != "" && !byTests.MatchString(line) {
			to.Warn("the statement gives part of a test's points (%q), which needs a checker or lines "+
				"under [check]; here a test earns all or nothing", words)
			return
		}
	}
}

func (p *Problem) keepStatement(to *draft.Problem, d *paper, j *Joined) {
	if at := slices.IndexFunc(d.names, p.answersTo); at >= 0 {
		j.IOName = d.names[at]
	}
	if len(d.names) < 2 && to.Check.Program == "" {
		j.noteScoring(to, d.Text)
	}
	original := "statement" + draft.ExtensionOf(d.file)
	switch isOurs := func(c draft.Copied) bool { return markdownStatement.MatchString(c.To) }; {
	case slices.ContainsFunc(to.Copies, isOurs):
		return
	case d.isEditorial:
		to.Lose("the statement %q, as it may hold the solution too", d.file.Name)
		return
	case original == "statement.md" || original == "statement.pdf":
		to.Copy(d.file, original)
	case original == "statement.txt":
		to.Use(d.file)
		j.Texts["statement.md"] = d.Markdown
	default:
		// Drawings, and formulas that are objects, are only in the original.
		j.Texts["statement.md"] = fmt.Sprintf("%s\n[%s](%[2]s)\n", d.Markdown, to.Copy(d.file, original))
	}
	if j.note("statement", "%q", d.file.Name); d.HasPictures {
		to.Lose("the statement's pictures; pupils can download %s, which has them", original)
	}
	if d.Caveat != "" {
		to.Warn("check the statement: %s", d.Caveat)
	}
	if len(d.names) > 1 {
		to.Warn("the statement %q also holds other problems, which pupils will see", d.file.Name)
	}
}
