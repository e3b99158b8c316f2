package web

import (
	"fmt"
	"html/template"
	"net/http"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/highlight"
)

const draftPattern = "POST /problems/{name}/draft"

func (s *Server) draftRoutes() []route {
	return []route{
		{"GET /problems/{name}/draft", signedIn, draftState},
		{draftPattern, signedIn, inAny(s.changeDraft)},
	}
}

// wantedPart is the part of a page that a script asks for. It is empty if the browser itself asks.
func (r *request) wantedPart() string { return r.Header.Get("X-Part") }

// draftState tells a page that has been left open who is signed in now, and whether the draft has changed.
func draftState(r *request) error {
	err := r.enterAny()
	if r.wantedPart() == "" {
		if err == nil {
			r.redirect(r.problemAddress())
		}
		return err
	}
	state := map[string]string{"owner": fmt.Sprint(r.view.Who.ID), "proof": r.proof()}
	var p bank.Problem
	if err == nil {
		p, err = r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	}
	if isRefusal(err) {
		// The next pupil at this computer may not have the problem.
		return r.replyJSON(http.StatusOK, state)
	} else if err != nil {
		return err
	}
	stored, err := r.view.Draft(r.Context(), r.in, p)
	if err != nil {
		return err
	}
	state["revision"] = fmt.Sprint(stored.Revision)
	return r.replyJSON(http.StatusOK, state)
}

// changeDraft saves the form. A script that asks only for the new revision gets the page too if there is a conflict.
func (s *Server) changeDraft(r *request) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	form, err := r.postedDraft(p)
	if err == nil {
		err = form.change(r, p)
	}
	show := func(r *request) error { return s.problemPageWith(r, &form) }
	switch {
	case err != nil:
		return r.again(err, show)
	case form.IsSaved && r.wantedPart() == "revision":
		r.replyRevision(form.Revision)
		return nil
	case form.IsSaved && form.Opened == nil && r.wantedPart() == "":
		r.redirect(r.problemAddress() + "#send")
		return nil
	default:
		return show(r)
	}
}

func (r *request) replyRevision(revision int64) {
	r.w.Header().Set("X-Revision", fmt.Sprint(revision))
	r.w.WriteHeader(http.StatusNoContent)
}

// change does what the form's button asks for.
func (f *draftForm) change(r *request, p bank.Problem) error {
	work, isChosen, err := r.chosenWork(p)
	switch {
	case err != nil:
		return err
	case isChosen:
		return f.open(r, p, work)
	case r.PostForm.Has("restore"):
		return f.restore(r, p, r.PostForm.Get("restore"))
	case r.action() == "keep":
		return f.replace(r, p, f.Program)
	default:
		return f.save(r, p)
	}
}

// restore brings back an earlier draft, or the one that another page saved.
func (f *draftForm) restore(r *request, p bank.Problem, digest string) error {
	kept, err := r.view.KeptProgram(r.Context(), r.in, p, digest)
	if err == nil {
		return f.replace(r, p, kept)
	}
	// If the other page has gone on meanwhile, the pupil must see that before they choose.
	if f.save(r, p) == nil && f.Rival != nil {
		return nil
	}
	return err
}

// RivalLines are those of the draft that another page saved.
func (f draftForm) RivalLines() []template.HTML {
	return highlight.Lines(f.Rival.Source, f.Rival.Language, "")
}
