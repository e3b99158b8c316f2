package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/course"
)

// settingsForm is an assignment's settings with what there is to choose from.
type settingsForm struct {
	school.Settings
	ClassChoices []*roster.Class
	// Offers are the problems that it does not have.
	Offers []bank.Offer
	// Ticked are the exercises that a new assignment starts with. Exercises has the rest of the course, by chapter.
	Ticked    []*course.Exercise
	Exercises []course.Chapter
	Health    []school.Health
	// OwnNetwork is offered as an exam's.
	OwnNetwork string
}

// Has reports whether the assignment is given to a class.
func (f settingsForm) Has(c *roster.Class) bool { return slices.Contains(f.Classes, c) }

// FullName is the value of a problem's box.
func (settingsForm) FullName(p store.AssignmentProblem) string { return bank.FullName(p) }

// settingsForm fills the form of an assignment. Settings that were refused are shown again, unless they were out of
// date.
func (s *Server) settingsForm(r *request, stored school.Settings) (form settingsForm, err error) {
	form.Settings, form.OwnNetwork = stored, s.ownNetwork(r)
	if errors.Is(r.fault, school.ErrStale) {
		r.Form = r.URL.Query()
	} else if r.Method == http.MethodPost && r.PostForm.Has("feedback") {
		form.Settings, _ = s.postedSettings(r, stored) // the page shows the fault
	}
	form.ClassChoices = roster.Where(r.view.Classes(), func(c *roster.Class) bool {
		return !c.Archived || form.Has(c)
	})
	if r.in != nil {
		if form.Health, err = s.school.Health(r.Context(), r.in); err != nil {
			return form, err
		}
	}
	form.offerCourse(r, s.school.Bank.Course())
	offers, err := s.school.Bank.Offered(r.Context())
	form.Offers = roster.Where(offers, func(o bank.Offer) bool {
		return !stored.Contest && !roster.HasProblem(form.Problems, o.Name)
	})
	return form, err
}

// postedTime keeps the seconds of a time that the form showed without them.
func postedTime(r *request, field string, stored store.Time) (store.Time, error) {
	typed := r.PostForm.Get(field)
	switch {
	case typed == timeField(stored):
		return stored, nil
	case field == "start", field == "freeze":
		return school.ParseTime(typed)
	default:
		return school.ParseDeadline(typed)
	}
}

// postedSettings reads as much of the form as it can, even if it fails.
func (s *Server) postedSettings(r *request, settings school.Settings) (_ school.Settings, fault error) {
	form := r.PostForm
	settings.Title = strings.Join(strings.Fields(form.Get("title")), " ")
	settings.Feedback, settings.Attempts = form.Get("feedback"), form.Get("attempts")
	settings.Scoreboard, settings.Scale = form.Has("scoreboard"), strings.TrimSpace(form.Get("scale"))
	settings.Explains, settings.Skips = form.Has("explains"), form.Has("skips")
	if form.Has("edition") {
		settings.Edition = number(form.Get("edition"))
	}
	settings.LatePenalty, fault = school.ParsePenalty(form.Get("penalty"))
	for field, stored := range map[string]*store.Time{
		"start": &settings.StartsAt, "end": &settings.DueAt, "late": &settings.LateUntil, "freeze": &settings.FreezesAt,
	} {
		t, err := postedTime(r, field, *stored)
		*stored, fault = t, cmp.Or(fault, err)
	}
	var errClasses, errProblems error
	settings.Classes, errClasses = postedClasses(r, settings)
	settings.Problems, errProblems = s.postedProblems(r, settings)
	postedExam(r, &settings)
	for _, name := range form["uncount"] {
		settings.Uncount(name)
	}
	return settings, cmp.Or(fault, errClasses, errProblems)
}

// postedClasses reads the ticked classes. Other teachers' classes stay as they are.
func postedClasses(r *request, stored school.Settings) ([]*roster.Class, error) {
	classes := roster.Where(stored.Classes, func(c *roster.Class) bool { return !r.view.Teaches(c) })
	for _, name := range roster.Where(r.PostForm["class"], func(name string) bool { return name != "" }) {
		class := r.view.Roster().ClassNamed(name)
		if !r.view.Teaches(class) {
			return classes, school.ErrChoice
		}
		classes = append(classes, class)
	}
	if len(classes) == 0 && !stored.Contest && (stored.ID == 0 || len(stored.Classes) > 0) {
		return nil, i18n.Refuse(i18n.Invalid, "refusal.no_classes")
	}
	return classes, nil
}

// postedProblems reads the ticked problems. Those that are no longer ticked are hidden.
func (s *Server) postedProblems(r *request, stored school.Settings) (all []store.AssignmentProblem, err error) {
	shown := r.PostForm["shown"]
	for _, p := range stored.Problems {
		if !p.Unserved {
			p.Hidden = !slices.Contains(shown, bank.FullName(p))
		}
		all = append(all, p)
	}
	if stored.Contest {
		return all, nil
	}
	added, err := s.school.Entries(r.Context(), roster.Where(shown, func(name string) bool {
		return !slices.ContainsFunc(all, func(p store.AssignmentProblem) bool { return bank.FullName(p) == name })
	}))
	return append(all, added...), err
}

func (s *Server) newAssignmentPage(r *request) error {
	settings := school.NewSettings()
	if model, err := r.view.Assignment(r.Context(), number(r.Form.Get("copy"))); err == nil {
		if settings, err = s.school.CopyOf(r.Context(), model); err != nil {
			return err
		}
	}
	if class := r.view.Roster().Class(number(r.Form.Get("for"))); r.view.Teaches(class) {
		settings.Classes = []*roster.Class{class}
	}
	form, err := s.settingsForm(r, settings)
	if err != nil {
		return err
	}
	return r.render("settings", form)
}

func (s *Server) addAssignment(r *request) error {
	var id int64
	settings, err := s.postedSettings(r, school.NewSettings())
	err = cmp.Or(err, r.doubtExamTimes(school.Settings{}, settings))
	if err == nil {
		id, err = s.school.Save(r.Context(), settings)
	}
	next := fmt.Sprintf("/assignments/%d?saved=1", id)
	if settings.IdlePenalty() {
		// The settings' page warns of it.
		next = "/teacher" + next
	}
	return r.conclude(err, next, s.newAssignmentPage)
}

func (s *Server) settingsPage(r *request) error {
	if r.in.Contest && s.school.ServesContest() {
		r.redirect("/teacher")
		return nil
	}
	form, err := s.settingsForm(r, school.SettingsOf(r.in))
	if err != nil {
		return err
	}
	return r.render("settings", form)
}

func (s *Server) changeAssignment(r *request) error {
	if r.in.Contest && s.school.ServesContest() {
		return school.ErrStale
	}
	if r.action() == "delete" {
		return r.conclude(r.view.Delete(r.Context(), r.in.ID), "/teacher/assignments", s.settingsPage)
	}
	settings, err := s.postedSettings(r, school.SettingsOf(r.in))
	err = cmp.Or(err, r.doubtExamTimes(school.SettingsOf(r.in), settings))
	if err == nil {
		_, err = s.school.Save(r.view.Editing(r.Context(), r.in), settings)
	}
	return r.conclude(err, r.URL.Path+"?saved=1", s.settingsPage)
}
