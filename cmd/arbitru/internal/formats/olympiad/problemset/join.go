package problemset

import (
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/formats/olympiad/document"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
)

// Joined is what Join found, beside what it put in the problem.
type Joined struct {
	// Facts say what was read, and from where.
	Facts []incoming.Fact
	// Texts are the files to write, by their paths in the problem.
	Texts   map[string]string
	Sources []Source
	// HasStatement is set if one was found, even one that pupils may not see.
	HasStatement bool
	// IOName is the NAME of the NAME.in that the statement speaks of, if it does.
	IOName string
	// These quote the statement of a problem with no checker, where it says that more than one output is right.
	SeveralAnswers, AllowedError string

	scoredByCMS bool
}

// Source is one of the jury's.
type Source struct {
	File archive.File
	Text string
	// IOName is the NAME of the NAME.in and NAME.out in it, if it has just one.
	IOName string
}

// Join gives a problem whose tests have been read its statement and limits, and finds its jury's sources.
func (p *Problem) Join(to *incoming.Problem) (*Joined, error) {
	j := &Joined{Texts: map[string]string{}}
	for _, d := range p.doubts {
		to.Ask(d.topic, d.why)
	}
	for _, s := range p.copies() {
		j.note("copy", i18n.Text("import.fact.copy", "folder", s.folder))
	}
	var statements []*paper
	for _, d := range p.year.papers {
		switch {
		case d.kind == source && d.err == nil && p.owns(d):
			j.Sources = append(j.Sources, Source{d.file, d.Text, only(d.names)})
		case d.kind == source && p.owns(d):
			to.Use(d.file)
			to.Lose(i18n.Text("import.olympiad.source", "file", d.file.Name, "why", d.err))
		case d.kind == settings && d.err != nil:
			to.Ask(questions.Limits, i18n.Text("import.unread_limits", "file", d.file.Name, "why", d.err))
		case d.isStatement && p.owns(d):
			statements = append(statements, d)
		}
	}
	slices.SortStableFunc(statements, func(a, b *paper) int { return slices.Compare(p.worth(b), p.worth(a)) })
	if slices.Contains(p.year.known, p.Name) {
		to.Name = p.Name
	}
	notes := p.cmsNotes()
	j.scoredByCMS = scoreAsCMS(to, notes)
	numbered.Reader{Problem: to}.GroupByNames()
	j.HasStatement = len(statements) > 0 || slices.ContainsFunc(to.Copies, isOurStatement)
	if len(statements) > 0 {
		p.keepStatement(to, statements[0], j)
		doubtStatement(to, statements)
	} else if p.options().Prove && !slices.ContainsFunc(to.Copies, isOurStatement) {
		j.note("statement", i18n.Text("import.fact.no_statement"))
	}
	return j, p.settleLimits(to, notes, statements, j)
}

func (j *Joined) note(subject string, text message.Text) {
	j.Facts = append(j.Facts, incoming.Fact{Subject: subject, Text: text})
}

// isRomanian goes by all the words, since a translation often keeps the Romanian headings.
func (d *paper) isRomanian() bool { return document.Language(d.Text) == "ro" }

// worth ranks a statement. The best is one that pupils may see, is in Romanian, lies near the tests, is of one
// problem, and is whole. Between equals a PDF wins, as it keeps its pictures.
func (p *Problem) worth(d *paper) []int {
	one := map[bool]int{true: 1}
	return []int{
		one[!d.isEditorial], one[d.isRomanian()], one[d.err == nil], p.depthShared(d.file.Name),
		one[p.sharesGrade(d.file.Name)], one[len(d.names) == 1],
		one[timeLabel.MatchString(d.Text)], one[statementWord.MatchString(fold(d.file.Name))],
		one[incoming.ExtensionOf(d.file) == ".pdf"],
	}
}

func isOurStatement(c incoming.Copied) bool { return markdownStatement.MatchString(c.To) }

// doubtStatement asks about a statement that may be of another problem with the same name.
// Unlike a copy or a draft, such a statement shares few words with the first.
func doubtStatement(to *incoming.Problem, statements []*paper) {
	wordsOf := func(d *paper) []string {
		return slices.Compact(slices.Sorted(slices.Values(strings.Fields(strings.ToLower(d.Text)))))
	}
	taken := wordsOf(statements[0])
	for _, d := range statements[1:] {
		if d.isEditorial || len(d.names) != 1 || !d.isRomanian() {
			continue
		}
		words := wordsOf(d)
		isNew := func(word string) bool { _, found := slices.BinarySearch(taken, word); return !found }
		if all := len(words); 2*len(slices.DeleteFunc(words, isNew)) < all {
			to.Ask(questions.Statement, i18n.Text("import.other_statement",
				"taken", statements[0].file.Name, "other", d.file.Name))
		}
	}
}

func (p *Problem) keepStatement(to *incoming.Problem, d *paper, j *Joined) {
	if at := slices.IndexFunc(d.names, p.answersTo); at >= 0 {
		j.IOName = d.names[at]
	}
	j.settleFreePoints(to, d)
	if len(d.names) < 2 {
		j.noteScoring(to, d.Text)
	}
	original := "statement" + incoming.ExtensionOf(d.file)
	switch {
	case slices.ContainsFunc(to.Copies, isOurStatement):
		return
	case d.isEditorial:
		to.Lose(i18n.Text("import.olympiad.editorial", "file", d.file.Name))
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
	j.note("statement", i18n.Text("import.fact.file", "file", d.file.Name))
	if d.HasPictures {
		to.Lose(i18n.Text("import.olympiad.pictures", "file", original))
	}
	if d.Caveat != "" {
		to.Ask(questions.Statement, i18n.Text("import.lost_signs", "why", d.Caveat))
	}
	if len(d.names) > 1 {
		to.Ask(questions.Statement, i18n.Text("import.several_problems", "file", d.file.Name))
	}
}
