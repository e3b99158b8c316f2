package web

import (
	"cmp"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	problemdraft "arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/problems"
	"arbitru/problems/units"
)

// editor shows the form, or takes what it posted. save returns the name under which the problem is stored.
func (s *Server) editor(r *request, edit *bank.Edit, of *banked, save func(bank.Form) (string, error)) error {
	shown := edit.Form()
	d := &editorData{Form: shown, Of: of, r: r, shown: shown, stored: edit.Attachments()}
	if r.Method != http.MethodPost {
		return r.render("bank editor", d)
	}
	if r.isOverlong() {
		return errTooLarge
	}
	show := func(r *request) error { return r.render("bank editor", d) }
	d.Form, d.Posted = postedForm(r, d.Form), true
	err := s.takeFiles(r, d)
	isOfFiles := r.action() == "attach" || r.PostForm.Has("detach") || r.PostForm.Has("mention")
	switch {
	case err != nil, isOfFiles:
	case r.action() == "preview":
		err = d.preview(edit)
	default:
		var name string
		if err = s.readAttached(r, d); err == nil {
			name, err = save(d.Form)
		}
		return r.conclude(err, savedAddress(r, name), show)
	}
	if err != nil {
		return r.again(err, show)
	}
	return show(r)
}

// preview shows the statement as pupils will see it. It runs and stores nothing, so it works on a half-written problem.
func (d *editorData) preview(edit *bank.Edit) error {
	limits, err := d.Limits()
	if err != nil {
		return err
	}
	p := &problems.Problem{Title: d.Title, Limits: limits, IO: problems.IO{Input: d.Input, Output: d.Output}}
	p.FreePoints, _ = units.ParsePoints(d.Free) // saving says what is wrong with them
	var onlyPDF string
	if d.Of != nil {
		p.Limits.Source = d.Of.Limits.Source
		if name := statement.PDFOf(d.Of.Problem.Problem); d.hasNoText() && d.hasAttachment(name) {
			onlyPDF = statement.Mention(name)
		}
	}
	// Subtasks and a function's terms are shown once the rest makes a problem.
	if whole, err := edit.Trial(d.Form); err == nil {
		p, whole.Title = whole, d.Title
	}
	var examples []school.Example
	for _, test := range d.Examples {
		examples = append(examples, school.Example{Input: test.Input, Answer: cmp.Or(test.Answer, "…")})
	}
	for _, name := range slices.Sorted(maps.Keys(d.Statements)) {
		shown, err := asPupilsSee(p, cmp.Or(onlyPDF, d.Statements[name]), d.pathOf, examples)
		if err != nil {
			return err
		}
		shown.Terms = d.r.view.Terms(p)
		d.Previews = append(d.Previews, shown)
	}
	return nil
}

// asPupilsSee renders a statement with its examples, but for those that its text already shows.
func asPupilsSee(
	p *problems.Problem, markdown string, pathOf func(string) string, examples []school.Example,
) (problemData, error) {
	page, err := statement.RenderAt(markdown, pathOf)
	page.Title = cmp.Or(page.Title, p.Title)
	examples = slices.DeleteFunc(slices.Clone(examples), func(e school.Example) bool {
		return strings.Contains(markdown, "```\n"+strings.TrimSpace(e.Input)+"\n```")
	})
	return problemData{Problem: bank.Problem{Problem: p}, Statement: page, Examples: examples}, err
}

func previewPage(r *request, b banked) error {
	markdown, err := statement.Of(b.Problem.Problem)
	if err != nil {
		return err
	}
	var language string
	for _, language = range append([]string{r.language, "", "ro", "en"}, slices.Sorted(maps.Keys(markdown))...) {
		if _, written := markdown[language]; written {
			break
		}
	}
	examples := r.view.Examples(r.Context(), b.Problem.Problem)
	pathOf := func(name string) string { return b.FilesAddress() + name }
	shown, err := asPupilsSee(b.Problem.Problem, markdown[language], pathOf, examples)
	shown.StatementLang, shown.Terms = language, r.view.Terms(b.Problem.Problem)
	if err != nil {
		return err
	}
	return r.render("bank preview", struct {
		banked
		Shown problemData
	}{b, shown})
}

func (s *Server) writeProblem(r *request) error {
	return s.editor(r, s.school.Bank.New("unsaved"), nil, func(form bank.Form) (string, error) {
		fromTitle := strings.ToLower(problemdraft.Slug(form.Title))
		name := cmp.Or(strings.TrimSpace(r.PostForm.Get("name")), fromTitle)
		edit := s.school.Bank.New(name)
		err := edit.Apply(form)
		if err == nil {
			_, err = edit.Save(r.Context(), bank.Draft{Name: name, Owner: r.view.Who.ID})
		}
		return name, err
	})
}

func (s *Server) editProblem(r *request, b banked) error {
	edit, err := s.school.Bank.Edit(r.Context(), b.Problem)
	if err != nil {
		return err
	}
	return s.editor(r, edit, &b, func(form bank.Form) (string, error) {
		return b.Name, s.saveEdit(r, b, func(e *bank.Edit) error {
			if err := b.checkSeen(r); err != nil && !s.showedTheSame(r, b, e.Form()) {
				return err
			}
			return e.Apply(form)
		})
	})
}

// showedTheSame reports whether the form would look the same on the newest version as on the one that it was opened
// for. That is so, for example, if only a picture was added since.
func (s *Server) showedTheSame(r *request, newest banked, form bank.Form) bool {
	seen := number(r.PostForm.Get("version"))
	earlier, err := s.findBanked(r, newest.Name, seen)
	if err != nil || seen == 0 {
		return false
	}
	edit, err := s.school.Bank.Edit(r.Context(), earlier.Problem)
	return err == nil && reflect.DeepEqual(edit.Form(), form)
}

// saveEdit saves a form as a new version, unless nothing has changed.
func (s *Server) saveEdit(r *request, b banked, change func(*bank.Edit) error) error {
	edit, err := s.school.Bank.Edit(r.Context(), b.Problem)
	if err == nil {
		err = change(edit)
	}
	if err == nil && edit.Changed() {
		_, err = edit.Save(r.Context(), bank.Draft{Name: b.Name, After: b.VersionID})
	}
	return err
}
