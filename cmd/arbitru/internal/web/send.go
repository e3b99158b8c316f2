package web

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// A draft is what the form for a problem holds.
type draft struct{ Source, Language, Input string }

// tried is kept for the page after a try, so that a reload or Back sends nothing again.
type tried struct {
	school.Try
	// File names the file that was tried in place of the typed source.
	File string
	explained

	problem string
	draft   draft
}

// postedSource prefers chosen files, whose names give their language.
func postedSource(r *request, p *problems.Problem) (judge.Source, error) {
	if files, err := r.chosenFiles(); err != nil {
		return judge.Source{}, err
	} else if len(files) > 0 {
		return r.view.Gather(r.Context(), p, files, "")
	} else if p.Task.Type == problems.OutputTask {
		return judge.Source{}, i18n.Refuse(i18n.Invalid, "refusal.no_outputs")
	}
	source := judge.Source{Name: p.Name, Data: []byte(r.PostForm.Get("source")), Language: r.PostForm.Get("language")}
	for _, l := range r.view.LanguagesFor(p) {
		if l.ID == source.Language && len(l.Extensions) > 0 {
			source.Name += l.Extensions[0]
		}
	}
	return source, nil
}

// postedDraft shows a chosen file only where nothing was typed.
func postedDraft(r *request, source judge.Source) (d draft, showsSource bool) {
	d = draft{r.PostForm.Get("source"), r.PostForm.Get("language"), r.PostForm.Get("input")}
	if strings.TrimSpace(d.Source) != "" {
		return d, d.Source == string(source.Data)
	}
	if bundle.Is(source.Data) {
		return d, false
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
		source, _ := postedSource(r, data.Problem.Problem) // what cannot be read leaves the typed text
		data.draft, _ = postedDraft(r, source)
	} else if kept, err := s.tries.get(r); err == nil && kept.problem == data.Name {
		shown := *kept
		found := r.view.ExplainTry(r.Context(), r.in, kept.Try)
		data.draft, data.Tried, shown.Reason = kept.draft, &shown, judge.Unexplained(kept.Reason, found.Findings)
		shown.explained, err = r.explained(kept.Source(), found)
		return err
	} else if id := number(r.Form.Get("edit")); id != 0 {
		report, source, err := r.view.Source(r.Context(), id)
		if err != nil {
			return err
		}
		if !bundle.Is(source) {
			data.Source, _ = plaintext.Decode(source) // only text is taken in
			data.Language, data.Reopened = report.Language, true
		}
	}
	return nil
}

func (s *Server) submitOrTry(r *request) error {
	problem := r.PathValue("name")
	p, err := r.view.Problem(r.Context(), r.in, problem)
	if err != nil {
		return err
	}
	source, err := postedSource(r, p.Problem)
	if err != nil {
		return r.again(err, s.problemPage)
	}
	if r.action() != "try" {
		id, err := r.view.Submit(r.Context(), r.in, problem, source, r.action() == "practice")
		return r.conclude(err, fmt.Sprint("/submissions/", id), s.problemPage)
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
