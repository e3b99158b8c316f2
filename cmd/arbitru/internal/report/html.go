package report

import (
	"fmt"
	"html/template"
	"io"
	"path"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Pages is a gradebook with what its pages need besides.
type Pages struct {
	Title string
	// Language is one of i18n.Languages, or empty for English. The CSV and the feedback do not depend on it.
	Language string
	Book     grading.Gradebook
	Copies   []similar.Comparison
	// Source fetches an entry's source when its turn comes, so that a large class is never in memory at once.
	Source func(*grading.Entry) ([]byte, error)
}

// Writer returns the function that writes the format of a file's extension, or nil for an unknown extension.
func (p Pages) Writer(name string) func(io.Writer) error {
	writers := map[string]func(io.Writer) error{".csv": p.WriteCSV, ".xlsx": p.WriteXLSX, ".html": p.WriteHTML}
	return writers[strings.ToLower(path.Ext(name))]
}

// A pageView is what the templates are given. A pupil's has only that pupil's row.
type pageView struct {
	Pages
	Summaries []summary
	forPupil  bool
}

type workView struct {
	*grading.Entry
	Explanation
	Reasons
	Sections []subtasks.Section
	// Withheld is set if no points may show.
	Withheld bool
	// Notes are those of the judgement that no finding repeats.
	Notes message.Text
}

// Work adds its source and its findings to a mark.
func (v pageView) Work(problem *problems.Problem, entry *grading.Entry, language string) (workView, error) {
	source, err := v.Source(entry)
	if err != nil {
		return workView{}, err
	}
	const mostLines = 2000
	lines := highlight.Source(source, entry.Result.Language, entry.FileName)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "…")
	}
	findings := entry.Findings
	if v.forPupil {
		findings = judge.PublicFindings(findings)
	}
	explanation, err := Explain(language, fmt.Sprint(language, entry.ID), lines, findings)
	notes := judge.Unexplained(entry.Judgement.Notes, entry.Findings)
	sections := subtasks.SectionsOf(problem, entry.Judgement)
	return workView{
		Entry: entry, Explanation: explanation, Reasons: ReasonsOf(entry.Judgement, sections).Beside(findings), Sections: sections,
		Withheld: v.forPupil && v.Book.Rows[0].Withheld, Notes: notes,
	}, err
}

// WriteHTML writes the teacher's report as one file that needs no other.
func (p Pages) WriteHTML(w io.Writer) error {
	view := pageView{Pages: p}
	for i, problem := range p.Book.Problems {
		s := summarise(problem, p.Book.Entries(i))
		s.Copies = sectionOf(p.Copies[i], fmt.Sprint("copies", i), similar.Threshold)
		view.Summaries = append(view.Summaries, s)
	}
	return render(w, p.Language, "report.html", view)
}

// WriteFeedback writes one pupil's page, in Romanian and English. It is given nothing of any other pupil's.
func (p Pages) WriteFeedback(w io.Writer, row grading.Row) error {
	book := grading.Gradebook{Problems: p.Book.Problems, Rows: []grading.Row{row}}
	own := pageView{Pages: Pages{Book: book, Source: p.Source}, forPupil: true}
	english, err := fragment("en", "feedback", own)
	if err != nil {
		return err
	}
	return render(w, "ro", "feedback.html", struct {
		Name    string
		Own     pageView
		English template.HTML
	}{row.Pupil.Name, own, english})
}
