package web

import (
	"fmt"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
)

func (s *Server) countInMean(r *request) error {
	class := r.view.Roster().Class(number(r.PostForm.Get("class")))
	if !r.view.Teaches(class) {
		return school.ErrNotFound
	}
	err := s.school.CountInMean(r.Context(), class.ID, r.in.ID, r.action() == "count")
	return r.conclude(err, fmt.Sprintf("/teacher/assignments/%d/marks?saved=1", r.in.ID), s.marksPage)
}

func (s *Server) roundMarks(r *request, class *roster.Class) error {
	err := s.school.RoundMarks(r.Context(), class.ID, r.action() == "round")
	return r.conclude(err, fmt.Sprintf("/teacher/classes/%d?saved=1", class.ID), ofClass(s.classPage))
}
