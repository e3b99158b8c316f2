package web

import (
	"fmt"
	"html/template"
	"path"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
)

// A shownSource is one of those that a teacher opened from the lesson's page.
type shownSource struct {
	school.Report
	Owner *roster.Person
	Title string
	// Findings and Log are HTML, since names may have been covered in them.
	Findings, Log template.HTML
	Listing       listing
}

func sourcesPage(r *request) error {
	room, err := r.enterClassroom()
	if err != nil {
		return err
	}
	ids := numbers(r.URL.Query()["id"])
	chosen, err := r.view.Chosen(r.Context(), r.in, ids)
	if err != nil {
		return err
	}
	ownerOf := func(result store.Result) *roster.Person { return r.view.Roster().Person(result.PersonID) }
	sortAsShown(r, chosen, ownerOf)
	var cover mask
	if room.Hidden {
		// The whole class's names are covered, so that what is covered does not tell whose source it is.
		people := r.view.LessonPupils(r.in, room.Class)
		for _, result := range chosen {
			people = append(people, ownerOf(result))
		}
		cover = maskOf(people)
	}
	data := struct {
		classroom
		Sources []shownSource
		Toggle  string
	}{classroom: room, Toggle: room.Toggled().sourcesAddress(ids...)}
	for _, result := range chosen {
		shown, err := r.showSource(result.ID, cover)
		if err != nil {
			return err
		}
		shown.Listing.Action = room.sourcesAddress(ids...)
		data.Sources = append(data.Sources, shown)
	}
	return r.render("sources", data)
}

func (r *request) showSource(id int64, cover mask) (shownSource, error) {
	sent, source, err := r.view.Source(r.Context(), id)
	if err != nil {
		return shownSource{}, err
	}
	lines := highlight.Source(source, sent.Language, sent.FileName)
	if r.room.Hidden && !bundle.Is(source) {
		sent.FileName = "main" + path.Ext(sent.FileName)
	}
	found, err := r.view.Explain(r.Context(), &sent, source)
	if err != nil {
		return shownSource{}, err
	}
	findings := found.Findings
	if r.room.Hidden {
		// The class is watching, and must not see the hidden tests.
		findings = judge.PublicFindings(findings)
	}
	explanation, err := report.Explain(r.language, fmt.Sprintf("source-%d-line", id), lines, findings)
	if err != nil {
		return shownSource{}, err
	}
	shown := shownSource{
		Report: sent, Owner: r.view.Roster().Person(sent.PersonID), Title: r.problemTitle(r.in, sent.Problem),
		Findings: cover.html(explanation.List), Log: cover.text(sent.Judgement.CompileLog),
	}
	shown.Listing, err = r.listingOf(sent, explanation.Lines, cover)
	return shown, err
}

func commentAmongSources(r *request) error {
	room, err := r.enterClassroom()
	if err != nil {
		return err
	}
	id := number(r.PostForm.Get("submission"))
	next := fmt.Sprint(room.sourcesAddress(numbers(r.URL.Query()["id"])...), "#source-", id)
	return r.conclude(r.changeLineComment(id), next, sourcesPage)
}
