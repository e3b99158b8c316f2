package web

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/problems/plaintext"
)

// A draft is what the form for a problem holds.
type draft struct{ Source, Language, Input string }

// tried is kept for the page after a try, so that a reload or Back sends nothing again.
type tried struct {
	school.Try
	// File names the file that was tried in place of the typed source.
	File string

	problem string
	draft   draft
}

// postedSource prefers a chosen file, whose name gives its language.
func postedSource(r *request, problem string) judge.Source {
	if name, data := r.smallFile("file"); name != "" {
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

// postedDraft shows a chosen file only where nothing was typed.
func postedDraft(r *request, source judge.Source) (d draft, showsSource bool) {
	d = draft{r.PostForm.Get("source"), r.PostForm.Get("language"), r.PostForm.Get("input")}
	if strings.TrimSpace(d.Source) != "" {
		return d, d.Source == string(source.Data)
	}
	// A binary file leaves it empty.
	d.Source, _ = plaintext.Decode(source.Data[:min(len(source.Data), 4*int(school.LargestSource))])
	if language, err := r.view.Identify(source); err == nil {
		d.Language = language
	}
	return d, d.Source != ""
}

// fillForm takes what was refused, or tried, or the submission that is being edited.
func (s *Server) fillForm(r *request, data *problemData) error {
	if r.Method == http.MethodPost {
		data.draft, _ = postedDraft(r, postedSource(r, data.Name))
	} else if kept, err := s.tries.get(r); err == nil && kept.problem == data.Name {
		data.draft, data.Tried = kept.draft, kept
	} else if id := number(r.Form.Get("edit")); id != 0 {
		report, source, err := r.view.Source(r.Context(), id)
		if err != nil {
			return err
		}
		data.Source, _ = plaintext.Decode(source) // only text is taken in
		data.Language, data.Reopened = report.Language, true
	}
	return nil
}

func (s *Server) submitOrTry(r *request) error {
	problem := r.PathValue("name")
	source := postedSource(r, problem)
	if r.action() != "try" {
		id, err := r.view.Submit(r.Context(), r.in, problem, source, r.action() == "practice")
		return r.conclude(err, fmt.Sprint("/submissions/", id), s.problemPage)
	}
	p, err := r.view.Problem(r.Context(), r.in, problem)
	if err != nil {
		return err
	}
	kept, shown := &tried{problem: problem}, false
	if kept.draft, shown = postedDraft(r, source); !shown {
		kept.File = source.Name
	}
	if kept.Try, err = r.view.Try(r.Context(), p, source, kept.draft.Input); err != nil {
		return r.again(err, s.problemPage)
	}
	key := rand.Text()
	s.tries.put(r.view.Who.ID, key, kept)
	r.redirect(fmt.Sprintf("%s?assignment=%d&key=%s#try", r.URL.EscapedPath(), r.in.ID, key))
	return nil
}
