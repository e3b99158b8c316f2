package web

import (
	"fmt"
	"net/url"
	"strings"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

func (s *Server) examRoutes() []route {
	return []route{
		{"GET /doors", signedIn, doorsPart},
		{"GET /teacher/assignments/{assignment}/test", teacher, in(examPage)},
		{"POST /teacher/assignments/{assignment}/test", teacher, in(changeExam)},
	}
}

// examPanel is what a teacher does while an exam runs.
type examPanel struct {
	// Asking are the places that are refused.
	Asking []askingPlace
	Pupils []examPupil
	// Entered counts the pupils who have a place.
	Entered int
	// Classes are those that can be given minutes: on the live page, only the one that it shows.
	Classes []*roster.Class
	// Until is the latest due time of those who sit it now, if that is after the assignment's.
	Until store.Time
}

type askingPlace struct {
	school.Place
	// Held is the address of the pupil's own place, or empty.
	Held string
}

type examPupil struct {
	*roster.Person
	Row int
	// Address is empty until they enter.
	Address string
}

// examPanel is nil for an assignment that is no exam and has no rows.
func (r *request) examPanel() (*examPanel, error) {
	if !r.in.Test && len(r.in.RowNumbers()) == 0 {
		return nil, nil
	}
	places, err := r.view.Places(r.Context(), r.in)
	if err != nil {
		return nil, err
	}
	sheet, err := r.view.Sheet(r.Context(), r.in)
	if err != nil {
		return nil, err
	}
	held := map[int64]string{}
	for _, place := range roster.Where(places, func(p school.Place) bool { return p.Allowed }) {
		held[place.PersonID] = place.Address
	}
	panel := &examPanel{Entered: len(held), Classes: r.view.LessonClasses(r.in)}
	if r.room.Class != nil {
		panel.Classes = []*roster.Class{r.room.Class}
	}
	for _, place := range places {
		if (!place.Allowed || place.Outside) && r.in.RunsFor(place.Pupil, r.view.Now) {
			panel.Asking = append(panel.Asking, askingPlace{place, held[place.PersonID]})
		}
	}
	for _, p := range r.view.Pupils(r.in) {
		if r.in.Includes(p) || sheet.Lists(p) {
			panel.Pupils = append(panel.Pupils, examPupil{p, r.in.RowOf(p.ID), held[p.ID]})
		}
		due := r.in.Due(p.ID)
		if r.in.RunsFor(p, r.view.Now) && due.After(r.in.DueAt.Time) && due.After(panel.Until.Time) {
			panel.Until = due
		}
	}
	return panel, nil
}

// ExamPanel is for the live page.
func (p page) ExamPanel() (*examPanel, error) { return p.request.examPanel() }

// ShownRow is the row that the viewer had when the page was shown, or 0. The page's notice sends it back.
func (p page) ShownRow() int {
	switch {
	case p.In == nil:
		return 0
	case p.Path == "/notice":
		return int(number(p.Form.Get("row")))
	default:
		return p.In.RowOf(p.Who.ID)
	}
}

func examPage(r *request) error {
	panel, err := r.examPanel()
	switch {
	case err != nil:
		return err
	case panel == nil:
		return school.ErrNotFound
	case r.wantedPart() == "places":
		return r.write("exam places", r.page(panel))
	default:
		return r.render("exam", panel)
	}
}

func changeExam(r *request) (err error) {
	form := r.PostForm
	switch r.action() {
	case "allow":
		err = r.view.Allow(r.Context(), r.in, number(form.Get("place")))
	case "minutes":
		err = r.addMinutes()
	case "rows":
		err = r.view.SetRows(r.Context(), r.in.ID, r.changedRows())
	default:
		err = school.ErrChoice
	}
	return r.conclude(err, r.examPanelAddress(), examPage)
}

// examPanelAddress leads back to the page whose panel sent a form.
func (r *request) examPanelAddress() string {
	from, err := url.Parse(r.cameFrom())
	if err != nil || from.Path != fmt.Sprintf("/teacher/assignments/%d/live", r.in.ID) {
		return r.URL.Path + "?saved=1"
	}
	query := url.Values{"saved": {"1"}}
	if class := from.Query().Get("class"); class != "" {
		query.Set("class", class)
	}
	return from.Path + "?" + query.Encode()
}

func (r *request) addMinutes() error {
	whose, minutes := r.PostForm.Get("pupil"), number(strings.TrimSpace(r.PostForm.Get("minutes")))
	if class, isClass := strings.CutPrefix(whose, "class-"); isClass {
		return r.view.AddClassMinutes(r.Context(), r.in.ID, number(class), minutes)
	}
	if number(whose) == 0 {
		return school.ErrChoice
	}
	return r.view.AddMinutes(r.Context(), r.in.ID, number(whose), minutes)
}

// changedRows has only what was changed in this form, so that one from an older page undoes nothing.
func (r *request) changedRows() map[int64]int {
	rows := map[int64]int{}
	for field := range r.PostForm {
		pupil, isRow := strings.CutPrefix(field, "row-")
		if chosen := r.PostForm.Get(field); isRow && chosen != r.PostForm.Get("was-"+pupil) {
			rows[number(pupil)] = int(number(chosen))
		}
	}
	return rows
}
