package web

import (
	"crypto/rand"
	"fmt"
	"net/url"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
)

// A draft is what the form for a problem holds.
type draft struct {
	Source, Language, Input string
	// File is sent in place of Source.
	File fileRef
}

// tried is kept for the page after a try, so that a reload or Back sends nothing again.
type tried struct {
	school.Try
	// File is what was tried in place of the typed source, and LeftOut its sources that were not used.
	File    fileRef
	LeftOut []string
	explained

	problem string
	draft   draft
}

// fillForm fills a problem's form with what was refused, what was tried, or the submission that is being edited.
func (s *Server) fillForm(r *request, data *problemData, refused *draft) error {
	kept, wasTried := s.tries.under(r.view.Who.ID, r.Form.Get("key"))
	edited := number(r.Form.Get("edit"))
	switch {
	case refused != nil:
		data.draft, data.Reopened = *refused, true
	case wasTried && kept.problem == data.Name:
		return s.showTry(r, data, *kept)
	case r.Form.Has("file"):
		// The try is no longer kept. The page must say so, or the pupil would think that their file is still chosen.
		data.Source, data.File = "", fileRef{Name: r.Form.Get("file")}
	case edited != 0:
		report, source, err := r.view.Source(r.Context(), edited)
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

func (s *Server) showTry(r *request, data *problemData, shown tried) (err error) {
	if _, kept := s.chosen.under(r.view.Who.ID, shown.File.Key); !kept {
		shown.File.Key, shown.draft.File.Key = "", ""
	}
	found := r.view.ExplainTry(r.Context(), r.in, shown.Try)
	shown.explained, err = r.explained(shown.Source(), found)
	shown.Reason = judge.Unexplained(shown.Reason, found.Findings)
	data.draft, data.Tried, data.Reopened = shown.draft, &shown, r.Form.Has("fresh")
	return err
}

func (s *Server) submitOrTry(r *request) error {
	nowAssigned := r.followClaim()
	problem := r.PathValue("name")
	p, err := r.view.Problem(r.Context(), r.in, problem)
	if err != nil {
		return err
	}
	work, form, err := s.postedWork(r, p.Problem)
	again := func(r *request) error { return s.problemPageWith(r, &form) }
	if err == nil && nowAssigned {
		err = errNowAssigned
	}
	if err != nil {
		return r.again(err, again)
	}
	if r.action() != "try" {
		id, err := r.view.Submit(r.Context(), r.in, problem, work.Source, r.action() == "practice")
		return r.conclude(err, fmt.Sprint("/submissions/", id), again)
	}
	try, err := r.view.Try(r.Context(), p, work.Source, form.Input)
	if err != nil {
		return r.again(err, again)
	}
	key := rand.Text()
	kept := &tried{Try: try, File: form.File, LeftOut: work.LeftOut, problem: problem, draft: form}
	s.tries.put(r.view.Who.ID, key, kept)
	address := fmt.Sprintf("%s?assignment=%d&key=%s", r.URL.EscapedPath(), r.in.ID, key)
	if form.File.Name != "" {
		// The script takes "fresh" off, so that only this first showing replaces the browser's draft.
		address += "&fresh&file=" + url.QueryEscape(form.File.Name)
	}
	r.redirect(address + "#try")
	return nil
}
