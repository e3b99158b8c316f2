package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/web/statement"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

func homePage(r *request) error {
	own, err := r.view.OwnStanding(r.Context())
	if err != nil {
		return err
	}
	return r.render("home", own)
}

type problemData struct {
	*problems.Problem
	Statement statement.Page
	// StatementLang is empty if the statement does not say.
	StatementLang string
	Examples      []school.Example
	History       []school.Report
	Languages     []judge.Language
	// These are what the form holds.
	Source, Language, Input string
	Tryout                  *school.Tryout
}

func problemPage(r *request) error { return showProblem(r, nil) }

func showProblem(r *request, tryout *school.Tryout) error {
	p, err := r.view.Statement(r.PathValue("name"))
	if err != nil {
		return err
	}
	data := problemData{Problem: p, Tryout: tryout, Language: "cpp"}
	data.Languages = slices.DeleteFunc(r.view.Languages(), func(l judge.Language) bool { return len(l.Extensions) == 0 })
	markdown, err := statements(p)
	if err != nil {
		return err
	}
	for _, data.StatementLang = range append([]string{r.language, "", "ro", "en"}, slices.Sorted(maps.Keys(markdown))...) {
		if _, written := markdown[data.StatementLang]; written {
			break
		}
	}
	if data.Statement, err = renderStatement(p, markdown[data.StatementLang]); err != nil {
		return err
	}
	if data.Examples = r.view.Examples(r.Context(), p); len(data.Examples) > 0 {
		data.Input = data.Examples[0].Input
	}
	data.Examples = slices.DeleteFunc(data.Examples, func(e school.Example) bool {
		return strings.Contains(markdown[data.StatementLang], "```\n"+strings.TrimSpace(e.Input)+"\n```")
	})
	if data.History, err = r.view.History(r.Context(), store.Filter{User: r.view.Who.Name, Problem: p.Name}); err != nil {
		return err
	}
	if data.History = data.History[:min(len(data.History), 5)]; len(data.History) > 0 {
		data.Language = data.History[0].Language
	}
	if r.Method == http.MethodPost {
		source := postedSource(r, p.Name)
		data.Source, _ = plaintext.Decode(source.Data[:min(len(source.Data), 4*int(school.LargestSource))]) // a binary file leaves it empty
		language, _ := r.view.Identify(source)
		data.Language, data.Input = cmp.Or(language, data.Language), r.PostForm.Get("input")
	}
	return r.render("problem", data)
}

// statements stands in a link for a statement that is only a PDF.
func statements(p *problems.Problem) (map[string]string, error) {
	markdown, err := p.Statements()
	if _, missing := fs.Stat(p.FS, "statement.pdf"); err == nil && len(markdown) == 0 && missing == nil {
		markdown[""] = "[statement.pdf](statement.pdf)"
	}
	return markdown, err
}

func renderStatement(p *problems.Problem, markdown string) (statement.Page, error) {
	page, err := statement.Render(markdown, "/problems/"+p.Name+"/files/")
	page.Title = cmp.Or(page.Title, p.Title)
	return page, err
}

// statementFile serves only what a statement refers to: an editorial may lie in the same folder.
func statementFile(r *request) error {
	p, err := r.view.Problem(r.PathValue("name"))
	if err != nil {
		return err
	}
	markdown, err := statements(p)
	name, shown := r.PathValue("path"), false
	for _, text := range markdown {
		page, failure := renderStatement(p, text)
		shown, err = shown || slices.Contains(page.Files, name), errors.Join(err, failure)
	}
	if err != nil {
		return err
	}
	if info, err := fs.Stat(p.FS, name); !shown || err != nil || !info.Mode().IsRegular() {
		return school.ErrNotFound
	}
	file, err := p.FS.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	r.w.Header().Set("Content-Type", mime.TypeByExtension(strings.ToLower(path.Ext(name))))
	// A drawing needs its own styles, and gets no script.
	r.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; object-src 'self'; form-action 'none'")
	_, _ = io.Copy(r.w, file) // it is too late for an error page
	return nil
}

// postedSource prefers a chosen file, whose name gives its language.
func postedSource(r *request, problem string) judge.Source {
	if name, data := r.upload("file"); name != "" {
		return judge.Source{Name: name, Data: data}
	}
	source := judge.Source{Name: problem, Data: []byte(r.PostForm.Get("source")), Language: r.PostForm.Get("language")}
	for _, l := range r.view.Languages() {
		if l.ID == source.Language && len(l.Extensions) > 0 {
			source.Name += l.Extensions[0]
		}
	}
	return source
}

func submitOrTry(r *request) error {
	problem := r.PathValue("name")
	if r.PostForm.Get("action") != "try" {
		id, err := r.view.Submit(r.Context(), problem, postedSource(r, problem))
		return r.conclude(err, fmt.Sprint("/submissions/", id), problemPage)
	}
	tryout, err := r.view.Try(r.Context(), problem, postedSource(r, problem), r.PostForm.Get("input"))
	if err != nil {
		return r.again(err, problemPage)
	}
	return showProblem(r, &tryout)
}
