package report

import (
	"fmt"
	"html/template"
	"slices"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
)

// The field names are promised to scripts for good.
type findingJSON struct {
	Kind    string `json:"kind"`
	Line    *int   `json:"line"`
	File    string `json:"file,omitempty"`
	Test    string `json:"test"`
	Name    string `json:"name"`
	Message string `json:"message"`
	*caseJSON
	Change *changeJSON `json:"change,omitempty"`
}

type caseJSON struct {
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Output   string `json:"output"`
}

type changeJSON struct {
	Was string `json:"was"`
	Now string `json:"now"`
}

// FindingAsJSON puts a finding in its promised form, worded in one of i18n.Languages.
func FindingAsJSON(f judge.Finding, language string) any {
	promised := findingJSON{
		Kind: f.Kind, File: f.File, Test: f.Test, Name: f.Name, Message: i18n.In(language).Sentence(f.Text),
	}
	if f.Line > 0 {
		promised.Line = &f.Line
	}
	if f.Kind == judge.CaseFinding {
		promised.caseJSON = &caseJSON{f.Input, f.Expected, f.Output}
	}
	if f.Was != "" {
		promised.Change = &changeJSON{f.Was, f.Now}
	}
	return promised
}

// Explanation is a source with its findings, for a page that has FindingsCSS.
type Explanation struct {
	// List tells of each finding, and links to its line. It is empty if there is none.
	List template.HTML
	// Lines are the source's, with those at fault marked.
	Lines []template.HTML
}

// FindingsCSS styles an Explanation whose lines are each in a code element.
func FindingsCSS() template.CSS { return style("findings.css") }

// Explain shows all that the findings hold, so a pupil's page must give their Public forms. The lines come from
// highlight.Source. The id of a marked line starts with anchor, which tells apart the sources of one page.
func Explain(language, anchor string, lines []template.HTML, findings []judge.Finding) (Explanation, error) {
	type entry struct {
		judge.Finding
		// ID and Code are empty if the page does not show the line.
		ID   string
		Code template.HTML
		// Outputs is set for a case.
		Outputs *comparison
	}
	var entries []entry
	marked := slices.Clone(lines)
	for _, f := range findings {
		e := entry{Finding: f}
		if at, shown := highlight.Find(lines, f.File, f.Line); shown {
			e.ID, e.Code = fmt.Sprintf("%s-%d", anchor, at+1), lines[at]
			start := `<mark class="faulty" id="` + template.HTMLEscapeString(e.ID) + `">`
			marked[at] = template.HTML(start) + e.Code + "</mark>"
		}
		if f.Kind != judge.CaseFinding {
			entries = append(entries, e)
			continue
		}
		// The lines are read against the case, so it comes first.
		outputs := compare(f.Expected, f.Output, f.Agreed, f.OneOfSeveral)
		e.Outputs = &outputs
		entries = slices.Insert(entries, 0, e)
	}
	list, err := fragment(language, "findings", entries)
	return Explanation{list, marked}, err
}
