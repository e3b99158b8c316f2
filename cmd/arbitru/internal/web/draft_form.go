package web

import (
	"crypto/rand"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
)

// A draftForm is what the form for a problem holds.
type draftForm struct {
	school.DraftChange
	// Rival is the stored draft, if another page has changed that since this one read it.
	Rival *school.Draft
	// Opened is set if a file has just taken the place of the text.
	Opened *openedFile
	// Reopened is the submission that has just done so, or 0.
	Reopened int64
	// TriesAtOnce asks the script to run a try as soon as the page is shown.
	TriesAtOnce bool
	// IsSaved is set if the stored draft is the same.
	IsSaved bool
}

type openedFile struct {
	Name string
	// Language is the name of the one that the file is in. It is empty if that is unknown, or not offered.
	Language string
	// LeftOut names the sources that the program does not seem to use.
	LeftOut []string
}

// formOf starts a new page on a stored draft.
func formOf(stored school.Draft) draftForm {
	return draftForm{DraftChange: school.DraftChange{Draft: stored, Writer: rand.Text()}, IsSaved: true}
}

// FileNames lists the files of a draft that has several.
func (f draftForm) FileNames() (names []string) {
	files, _ := bundle.Files(f.Files) // a text has none
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

// postedText reads the form, but for its files.
func (r *request) postedText() draftForm {
	const longestName = 40
	posted := r.PostForm
	name := func(field string) string { return typed(posted.Get(field)[:min(len(posted.Get(field)), longestName)]) }
	var f draftForm
	f.Source, f.Language, f.Input = typed(posted.Get("source")), name("language"), typed(posted.Get("input"))
	f.Revision, f.Writer = number(posted.Get("revision")), name("writer")
	f.Replaces = posted.Get("replaces") != "" || !posted.Has("revision")
	return f
}

// postedDraft reads the form. It names several files by their digest, and any text takes their place.
func (r *request) postedDraft(p bank.Problem) (draftForm, error) {
	f, posted := r.postedText(), r.PostForm
	if posted.Get("files") == "" || !f.IsEmpty() {
		return f, nil
	}
	kept, err := r.view.KeptProgram(r.Context(), r.in, p, posted.Get("files"))
	f.Source, f.Files, f.FilesName = "", kept.Files, kept.FilesName
	return f, err
}

func (f *draftForm) save(r *request, p bank.Problem) error {
	stored, isTaken, err := r.view.SaveDraft(r.Context(), r.in, p, f.DraftChange)
	f.Rival, f.IsSaved = nil, isTaken && err == nil
	if f.IsSaved {
		f.Revision, f.Replaces = stored.Revision, false
	} else if err == nil {
		f.Rival = &stored
	}
	return err
}

// replace puts another program in the form and in the draft, once what the form held is safe.
func (f *draftForm) replace(r *request, p bank.Problem, with school.Program) error {
	if err := f.save(r, p); err != nil {
		return err
	}
	// If this answer is lost, the page still holds the old text. As another writer, it cannot save that over the new.
	next := *f
	next.Program, next.Replaces, next.Writer = with, true, rand.Text()
	if err := next.save(r, p); err != nil {
		return err
	}
	*f = next
	return nil
}

// open puts chosen files in the form: one as its text, and several as they are.
func (f *draftForm) open(r *request, p bank.Problem, work school.Gathered) error {
	program, err := r.view.ProgramOf(p, work.Source)
	if err != nil {
		return err
	}
	opened := &openedFile{Name: plaintext.Printable(work.Source.Name), LeftOut: work.LeftOut}
	offered := r.languages(p.Problem)
	if at := slices.IndexFunc(offered, called(program.Language)); at >= 0 {
		opened.Language = offered[at].Name
	} else {
		program.Language = f.Language
	}
	if err := f.replace(r, p, program); err != nil {
		return err
	}
	f.Opened = opened
	return nil
}

// source is what the form hands in.
func (f draftForm) source(r *request, p bank.Problem) judge.Source {
	if f.FilesName != "" {
		return judge.Source{Name: f.FilesName, Data: f.Files, Language: f.Language}
	}
	source := judge.Source{Name: p.Name, Data: []byte(f.Source), Language: f.Language}
	for _, l := range r.view.LanguagesFor(p.Problem) {
		if l.ID == source.Language && len(l.Extensions) > 0 {
			source.Name += l.Extensions[0]
		}
	}
	return source
}

// startingForm holds the viewer's draft. With none, it has the problem's starting source in the language that they
// last used.
func (r *request) startingForm(data *problemData) (draftForm, error) {
	stored, err := r.view.Draft(r.Context(), r.in, data.Problem)
	if err != nil || len(data.Languages) == 0 {
		return formOf(stored), err
	}
	f := formOf(stored)
	if f.Language == "" && len(data.History) > 0 {
		f.Language = data.History[0].Language
	} else if f.Language == "" {
		f.Language, err = r.view.UsualLanguage(r.Context())
	}
	if f.IsEmpty() {
		chosen := data.Languages[max(0, slices.IndexFunc(data.Languages, called(f.Language)))]
		f.Language, f.Source = chosen.ID, chosen.Start
	}
	return f, err
}

// reopen puts a submission in the form. The stored draft is set aside only when the form is saved.
func (f *draftForm) reopen(r *request, id int64) error {
	report, source, err := r.view.Source(r.Context(), id)
	if err != nil || bundle.Is(source) {
		return err
	}
	text, _ := plaintext.Decode(source) // only text is taken in
	f.Program, f.Reopened = school.Program{Language: report.Language, Source: text}, id
	f.Replaces, f.IsSaved = true, false
	if !r.Form.Has("case") {
		return nil
	}
	found, err := r.view.Findings(r.Context(), &report)
	for _, finding := range found.Findings {
		if finding.Kind == judge.CaseFinding {
			f.Input, f.TriesAtOnce = finding.Input, true
		}
	}
	return err
}
