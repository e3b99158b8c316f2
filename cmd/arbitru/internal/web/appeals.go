package web

import (
	"fmt"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// An appealForm is for one of a pupil's problems.
type appealForm struct {
	Problem store.AssignmentProblem
	marks.Cell
	// Typed and Note fill its fields. Refused is set if it is the form that was just refused.
	Typed, Note string
	Refused     bool
}

func appealForms(r *request, sheet *marks.Sheet, p *roster.Person) (forms []appealForm) {
	for _, problem := range sheet.ProblemsOf(p.ID) {
		form := appealForm{Problem: problem, Cell: sheet.Work[p.ID][problem.Name]}
		form.Refused = r.fault != nil && r.PostForm.Get("problem") == problem.Name
		switch {
		case form.Refused && r.PostForm.Has("points"):
			form.Typed, form.Note = r.PostForm.Get("points"), r.PostForm.Get(whyField)
		case form.Appeal != nil:
			form.Typed, form.Note = i18n.In(r.language).Decimal(form.Appeal.Points.String()), form.Appeal.Note
		}
		forms = append(forms, form)
	}
	return forms
}

// decideAppeal takes the note from the field that a yes to moves has too, so the teacher is not asked why twice.
func (s *Server) decideAppeal(r *request) error {
	if !r.view.MayMark(r.in, r.view.Roster().Person(r.id())) {
		return school.ErrNotFound
	}
	err := s.school.DecideAppeal(r.Context(), school.Appeal{
		AssignmentID: r.in.ID, PersonID: r.id(), Problem: r.PostForm.Get("problem"),
		Points: r.PostForm.Get("points"), Note: r.PostForm.Get(whyField),
		Undo: r.action() == "undo", Replaces: new(number(r.PostForm.Get("replaces"))),
	})
	return r.conclude(err, fmt.Sprintf("/teacher/assignments/%d/pupils/%d?saved=1", r.in.ID, r.id()), s.arrangementPage)
}
