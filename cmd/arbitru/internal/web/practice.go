package web

import (
	"fmt"
	"html/template"
	"net/url"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems/course"
)

func (s *Server) practiceRoutes() []route {
	return []route{
		{"GET /practice", signedIn, mapPage},
		{"POST /problems/{name}/hints", signedIn, inAny(openHint)},
		{"GET /teacher/practice", teacher, openingsPage},
		{"POST /teacher/practice", teacher, setPractice},
		{"GET /teacher/classes/{id}/practice", teacher, ofClass(classPracticePage)},
		{"GET /teacher/classes/{id}/practice/{practice}", teacher, ofClass(topicPage)},
	}
}

// inAny is "in" for the pages of a problem, which may be in a practice too.
func inAny(handle func(*request) error) func(*request) error {
	return func(r *request) error {
		if err := r.enterAny(); err != nil {
			return err
		}
		return handle(r)
	}
}

// enterAny enters a practice only if the request names it.
func (r *request) enterAny() error {
	if r.in = r.view.Practice(number(r.namedAssignment())); r.in != nil {
		return nil
	}
	return r.enter(r.PathValue("name"))
}

// followClaim moves a request from a practice to the pupil's assignment that has its problem, if there is one.
func (r *request) followClaim() bool {
	if !r.in.IsPractice() {
		return false
	}
	claim := r.view.ClaimOn(r.in, r.PathValue("name"))
	if claim.In == nil {
		return false
	}
	r.in = claim.In
	r.SetPathValue("name", claim.Name)
	return true
}

var errNowAssigned = i18n.Refuse(i18n.Conflict, "refusal.now_assigned")

// problemAddress is the page of the request's problem, with the submission that it asks to edit.
func (r *request) problemAddress() string {
	address := addressOf(r.in, r.PathValue("name"))
	if edited := number(r.Form.Get("edit")); edited != 0 {
		address += fmt.Sprint("&edit=", edited)
	}
	return address
}

func addressOf(a *roster.Assignment, problem string) string {
	return fmt.Sprintf("/problems/%s?assignment=%d", url.PathEscape(problem), a.ID)
}

// stepAddress is where a pupil works on a problem of their map.
func stepAddress(step school.Step) string {
	if step.Claim.In != nil {
		return addressOf(step.Claim.In, step.Claim.Name)
	}
	return addressOf(step.Practice, step.Name)
}

func title(a *roster.Assignment, language string) string {
	if a.IsPractice() {
		return topicTitle(a.Topic(), language)
	}
	return report.Title(language, a)
}

// topicTitle gives "4. Digits" for a chapter, and a tag as it is.
func topicTitle(topic roster.Topic, language string) string {
	if chapter := course.Shipped().Chapter(topic.Chapter); chapter != nil {
		return fmt.Sprintf("%d. %s", chapter.Number, chapter.Title.In(language))
	}
	return topic.Tag
}

func mapPage(r *request) error {
	if r.view.Who.Teacher {
		r.redirect("/teacher/practice")
		return nil
	}
	own, err := r.view.Map(r.Context())
	if err != nil {
		return err
	}
	return r.render("practice", own)
}

type shownHints struct {
	Opened []template.HTML
	Total  int
}

func (r *request) hints(p bank.Problem) (shownHints, error) {
	hints, err := r.view.Hints(r.Context(), r.in, p, r.language)
	if err != nil {
		return shownHints{}, err
	}
	shown := shownHints{Total: hints.Total}
	for _, hint := range hints.Opened {
		page, err := statement.Render(hint, "/")
		if err != nil {
			return shown, err
		}
		shown.Opened = append(shown.Opened, page.HTML)
	}
	return shown, nil
}

func openHint(r *request) error {
	// The problem may have become homework since its page was shown, and then the pupil must see that first.
	if r.followClaim() {
		r.redirect(r.problemAddress())
		return nil
	}
	err := r.view.OpenHint(r.Context(), r.in, r.PathValue("name"), r.language, number(r.PostForm.Get("hint")))
	if err == nil {
		r.redirect(r.problemAddress() + "#hints")
	}
	return err
}

// addNextStep shows a pupil the way on from a verdict in practice.
func (d *submissionData) addNextStep(r *request) error {
	if d.Live || r.view.Who.Teacher || !d.Assignment.IsPractice() {
		return nil
	}
	own, err := r.view.Map(r.Context())
	d.Onward, d.Next = true, own.After(d.Submission)
	return err
}

// NothingIsDue reports whether every open assignment has all of its points already.
func (d homeData) NothingIsDue() bool {
	return !slices.ContainsFunc(d.Open, func(own school.Own) bool {
		return !own.Mark.Marked() || own.Mark.Points.Cmp(own.Mark.MaxPoints) < 0
	})
}
