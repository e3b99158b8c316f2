package web

import (
	"crypto/rand"
	"fmt"
	"html/template"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/problems"
)

// tried is kept for the page after a try, so that a reload or Back sends nothing again.
type tried struct {
	school.Try
	explained

	at         time.Time
	assignment int64
	problem    string
	form       draftForm
	language   string
}

// Compare shows a run's output beside the example's.
func (t tried) Compare(run school.Run) (template.HTML, error) {
	return report.Compare(t.language, run)
}

// keptTry gives the try that the request names, with what is known of its faults by now. It may be nil.
func (s *Server) keptTry(r *request) (*tried, error) {
	kept, found := s.tries.under(r.view.Who.ID, r.Form.Get("key"))
	if !found || kept.assignment != r.in.ID || kept.problem != r.PathValue("name") || r.view.PredatesExam(kept.at) {
		return nil, nil
	}
	shown, faults := *kept, r.view.ExplainTry(r.Context(), r.in, kept.Try)
	explanation, err := r.explained(shown.Source(), faults)
	shown.explained, shown.language = explanation, r.language
	shown.Reason = judge.Unexplained(shown.Reason, faults.Findings)
	return &shown, err
}

// fillForm fills a problem's form with what was posted, the submission that is being edited, or the draft.
func (r *request) fillForm(data *problemData, posted *draftForm) (err error) {
	if posted == nil && data.Tried != nil && !data.Tried.form.IsSaved {
		posted = &data.Tried.form
	}
	if data.Earlier, err = r.view.EarlierDrafts(r.Context(), r.in, data.Problem); err != nil {
		return err
	}
	if posted != nil {
		data.Draft = *posted
		return nil
	}
	if data.Draft, err = r.startingForm(data); err != nil {
		return err
	}
	if data.Tried != nil && data.Tried.form.Revision == data.Draft.Revision {
		data.Draft.Opened = data.Tried.form.Opened
	}
	if edited := number(r.Form.Get("edit")); edited != 0 {
		return data.Draft.reopen(r, edited)
	}
	return nil
}

func (s *Server) submitOrTry(r *request) error {
	nowAssigned := r.followClaim()
	problem := r.PathValue("name")
	p, err := r.view.Problem(r.Context(), r.in, problem)
	if err != nil {
		return err
	}
	form, err := r.postedDraft(p)
	again := func(r *request) error { return s.problemPageWith(r, &form) }
	if nowAssigned {
		// Its revision is that of another draft.
		form.Replaces = true
		return r.again(errNowAssigned, again)
	}
	if err != nil {
		return r.again(err, again)
	}
	source, err := form.handIn(r, p)
	if err != nil {
		return r.again(err, again)
	}
	if r.action() != "try" {
		id, err := r.view.Submit(r.Context(), r.in, problem, source, r.action() == "practice")
		return r.conclude(err, fmt.Sprint("/submissions/", id), again)
	}
	try, err := r.view.Try(r.Context(), r.in, p, source, form.Input)
	if err != nil {
		return r.again(err, again)
	}
	key := rand.Text()
	s.tries.put(r.view.Who.ID, key, &tried{Try: try, at: r.view.Now, assignment: r.in.ID, problem: problem, form: form})
	r.redirect(fmt.Sprintf("%s&key=%s#answer", addressOf(r.in, problem), key))
	return nil
}

// handIn gives the source that a form sends, and makes that the draft.
func (f *draftForm) handIn(r *request, p bank.Problem) (judge.Source, error) {
	work, isChosen, err := r.chosenWork(p)
	takesOutputs := p.Task.Type == problems.OutputTask
	switch {
	case err != nil, isChosen && takesOutputs:
		return work.Source, err
	case takesOutputs:
		return judge.Source{}, i18n.Refuse(i18n.Invalid, "refusal.no_outputs")
	case isChosen:
		// A file may be tried only if the next form holds it, so that what was tried is what is handed in.
		if err := f.open(r, p, work); err != nil && r.action() == "try" {
			return judge.Source{}, err
		}
		return work.Source, nil
	case r.wantedPart() == "":
		// The script saves for itself. A draft that cannot be saved stops nothing, and stays in the form.
		_ = f.save(r, p)
	}
	return f.source(r, p), nil
}
