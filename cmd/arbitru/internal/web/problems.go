package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/problems"
)

type problemData struct {
	bank.Problem
	Statement statement.Page
	// StatementLang is empty if the statement does not say.
	StatementLang string
	Examples      []school.Example
	History       []school.Report
	Hints         shownHints
	taskData
	Draft   draftForm
	Earlier []school.EarlierDraft
	Tried   *tried
}

// Subtasks is nil for a problem that has none.
func (d problemData) Subtasks() *subtasks.Outline { return subtasks.OutlineOf(d.Problem.Problem) }

func (s *Server) problemPage(r *request) error {
	if r.followClaim() {
		r.redirect(r.problemAddress())
		return nil
	}
	if r.wantedPart() != "tried" {
		return s.problemPageWith(r, nil)
	}
	shown, err := s.keptTry(r)
	if err != nil {
		return err
	}
	if shown == nil {
		return errExpired
	}
	return r.render("tried", shown)
}

// problemPageWith shows a problem's page. If it is given a form that was posted, it shows that form again.
func (s *Server) problemPageWith(r *request, posted *draftForm) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	data := problemData{Problem: p}
	markdown, err := statement.Of(p.Problem)
	if err != nil {
		return err
	}
	preferred := append([]string{r.language, "", "ro", "en"}, slices.Sorted(maps.Keys(markdown))...)
	for _, data.StatementLang = range preferred {
		if _, written := markdown[data.StatementLang]; written {
			break
		}
	}
	if data.Statement, err = renderStatement(r, p.Problem, markdown[data.StatementLang]); err != nil {
		return err
	}
	data.Examples = slices.DeleteFunc(r.view.Examples(r.Context(), p.Problem), func(e school.Example) bool {
		return strings.Contains(markdown[data.StatementLang], "```\n"+strings.TrimSpace(e.Input)+"\n```")
	})
	own := school.HistoryFilter{Size: 5, AssignmentID: r.in.ID, PersonID: r.view.Who.ID, Problem: p.Name}
	if data.History, _, err = r.view.History(r.Context(), own); err != nil {
		return err
	}
	if data.Hints, err = r.hints(p); err != nil {
		return err
	}
	if err := r.fillTask(&data); err != nil {
		return err
	}
	if data.Tried, err = s.keptTry(r); err != nil {
		return err
	}
	if err := r.fillForm(&data, posted); err != nil {
		return err
	}
	return r.render("problem", data)
}

func renderStatement(r *request, p *problems.Problem, markdown string) (statement.Page, error) {
	page, err := statement.Render(markdown, fmt.Sprintf("/assignments/%d/problems/%s/files/", r.in.ID, p.Name))
	page.Title = cmp.Or(page.Title, p.Title)
	return page, err
}

// statementFile serves only what a statement refers to: an editorial may lie in the same folder.
func statementFile(r *request) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	markdown, err := statement.Of(p.Problem)
	name, shown := r.PathValue("path"), false
	for _, text := range markdown {
		page, failure := renderStatement(r, p.Problem, text)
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
	r.w.Header().Set("Content-Type", statement.TypeOf(name))
	// A drawing needs its own styles, and gets no script.
	r.w.Header().Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; img-src data:; object-src 'self'; form-action 'none'")
	_, _ = io.Copy(r.w, file) // it is too late for an error page
	return nil
}
