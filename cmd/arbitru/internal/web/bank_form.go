package web

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/bank"
	problemdraft "arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/problems"
)

type editorData struct {
	bank.Form
	// Of is the version that is being edited, or nil for a new problem.
	Of        *banked
	Languages []sourceKind
	Previews  []problemData
	Stale     bool
}

// A sourceKind is a language, as a file's name tells it.
type sourceKind struct{ Extension, Name string }

// testRows are the examples of a form, or its tests.
type testRows struct {
	Kind string
	Rows []bank.PastedTest
}

// Rows gives the form's examples or tests, and a blank row to fill in.
func (d editorData) Rows(kind string) testRows {
	rows := d.Tests
	if kind == "example" {
		rows = d.Examples
	}
	return testRows{kind, append(slices.Clone(rows), bank.PastedTest{})}
}

// typed gives a textarea's text with the line ends of a file.
func typed(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), string(utf8.RuneError))
}

// postedForm returns the form with the values that were posted.
func postedForm(r *request, f bank.Form) bank.Form {
	form := r.PostForm
	for name, field := range map[string]*string{
		"title": &f.Title, "tags": &f.Tags, "time": &f.Time, "memory": &f.Memory,
		"input": &f.Input, "output": &f.Output,
		"extension": &f.Extension, "random": &f.Random,
	} {
		*field = strings.TrimSpace(typed(form.Get(name)))
	}
	f.Solution = typed(form.Get("solution"))
	f.Description = typed(form.Get("description"))
	// Blank lines at the start stay, so that a fault names the line that the teacher sees.
	f.Special = strings.TrimRight(typed(form.Get("special")), " \t\n")
	f.ShareEqually = form.Has("equally")
	f.Statements = map[string]string{}
	for name := range form {
		if strings.HasPrefix(name, "statement.") {
			f.Statements[name] = typed(form.Get(name))
		}
	}
	f.Examples = postedTests(r, "example")
	f.Tests = postedTests(r, "test")
	return f
}

func postedTests(r *request, kind string) (tests []bank.PastedTest) {
	files := r.PostForm[kind+"_file"]
	inputs := r.PostForm[kind+"_input"]
	answers := r.PostForm[kind+"_answer"]
	for i := range min(len(files), len(inputs), len(answers)) {
		test := bank.PastedTest{File: files[i], Input: typed(inputs[i]), Answer: typed(answers[i])}
		if test != (bank.PastedTest{}) {
			tests = append(tests, test)
		}
	}
	return tests
}

func sourceKinds(r *request, chosen string) (kinds []sourceKind) {
	for _, l := range r.view.Languages() {
		if slices.Contains(l.Extensions, chosen) {
			kinds = append(kinds, sourceKind{chosen, l.Name})
			chosen = ""
		} else if len(l.Extensions) > 0 {
			kinds = append(kinds, sourceKind{l.Extensions[0], l.Name})
		}
	}
	if chosen != "" {
		kinds = append(kinds, sourceKind{chosen, chosen})
	}
	return kinds
}

func editorPage(r *request, shown bank.Form, of *banked) error {
	data := editorData{Form: shown, Of: of, Stale: errors.Is(r.fault, bank.ErrStale)}
	if r.Method == http.MethodPost {
		data.Form = postedForm(r, shown)
	}
	data.Languages = sourceKinds(r, data.Extension)
	if r.action() == "preview" {
		if err := data.preview(); err != nil && !isRefusal(err) {
			return err
		} else if err != nil {
			r.fault = err
		}
	}
	return r.render("bank editor", data)
}

// preview shows the statement as pupils will see it. It runs and stores nothing, so it works on a half-written problem.
func (d *editorData) preview() error {
	limits, err := d.Limits()
	if err != nil {
		return err
	}
	p := &problems.Problem{Title: d.Title, Limits: limits, IO: problems.IO{Input: d.Input, Output: d.Output}}
	files := "/"
	if d.Of != nil {
		files = d.Of.FilesAddress()
		p.Limits.Source = d.Of.Limits.Source
	}
	var examples []school.Example
	for _, test := range d.Examples {
		examples = append(examples, school.Example{Input: test.Input, Answer: cmp.Or(test.Answer, "…")})
	}
	for _, name := range slices.Sorted(maps.Keys(d.Statements)) {
		shown, err := asPupilsSee(p, d.Statements[name], files, examples)
		if err != nil {
			return err
		}
		d.Previews = append(d.Previews, shown)
	}
	return nil
}

// asPupilsSee renders a statement with its examples, but for those that its text already shows.
func asPupilsSee(p *problems.Problem, markdown, files string, examples []school.Example) (problemData, error) {
	page, err := statement.Render(markdown, files)
	page.Title = cmp.Or(page.Title, p.Title)
	examples = slices.DeleteFunc(slices.Clone(examples), func(e school.Example) bool {
		return strings.Contains(markdown, "```\n"+strings.TrimSpace(e.Input)+"\n```")
	})
	return problemData{Problem: bank.Problem{Problem: p}, Statement: page, Examples: examples}, err
}

func previewPage(r *request, b banked) error {
	markdown, err := statements(b.Problem.Problem)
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
	shown, err := asPupilsSee(b.Problem.Problem, markdown[language], b.FilesAddress(), examples)
	shown.StatementLang, shown.Terms = language, r.view.Terms(b.Problem.Problem)
	if err != nil {
		return err
	}
	return r.render("bank preview", struct {
		banked
		Shown problemData
	}{b, shown})
}

func (s *Server) newProblemPage(r *request) error {
	return editorPage(r, s.school.Bank.New("").Form(), nil)
}

func (s *Server) addProblem(r *request) error {
	if r.action() == "preview" {
		return s.newProblemPage(r)
	}
	fromTitle := strings.ToLower(problemdraft.Slug(r.PostForm.Get("title")))
	name := cmp.Or(strings.TrimSpace(r.PostForm.Get("name")), fromTitle)
	edit := s.school.Bank.New(name)
	err := edit.Apply(postedForm(r, bank.Form{}))
	if err == nil {
		_, err = edit.Save(r.Context(), bank.Draft{Name: name, Owner: r.view.Who.ID})
	}
	return r.conclude(err, savedAddress(r, name), s.newProblemPage)
}

func (s *Server) editPage(r *request, b banked) error {
	edit, err := s.school.Bank.Edit(r.Context(), b.Problem)
	if err != nil {
		return err
	}
	return editorPage(r, edit.Form(), &b)
}

func (s *Server) editProblem(r *request, b banked) error {
	again := func(r *request) error { return s.editPage(r, b) }
	if r.action() == "preview" {
		return again(r)
	}
	err := s.saveEdit(r, b, func(e *bank.Edit) error {
		if err := b.checkSeen(r); err != nil && !s.showedTheSame(r, b, e.Form()) {
			return err
		}
		return e.Apply(postedForm(r, bank.Form{}))
	})
	return r.conclude(err, savedAddress(r, b.Name), again)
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
