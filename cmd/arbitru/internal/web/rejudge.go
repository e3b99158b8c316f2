package web

import (
	"errors"
	"fmt"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
)

// rejudge takes one submission, or else a problem of an assignment, or all of them.
func (s *Server) rejudge(r *request) error {
	problem, afresh := r.PostForm.Get("problem"), r.PostForm.Has("afresh")
	if id := number(r.PostForm.Get("id")); id != 0 {
		report, err := r.view.Submission(r.Context(), id)
		if err == nil {
			s.school.RejudgeOne(report.Submission, afresh)
			r.redirect(fmt.Sprint("/submissions/", id))
		}
		return err
	}
	if err := r.enter(problem); err != nil {
		return err
	}
	queued, err := s.school.Rejudge(r.Context(), r.in, problem, afresh)
	if err == nil && r.in.Ended(r.view.Now) {
		r.redirect(fmt.Sprintf("/teacher/assignments/%d/review", r.in.ID))
	} else if err == nil {
		r.redirect(fmt.Sprintf("/submissions?assignment=%d&queued=%d", r.in.ID, queued))
	}
	return err
}

type reviewData struct {
	school.Review
	// Queued counts the submissions that are being judged again, and Stale those that have yet to be.
	Queued, Stale int
	// Differs is set if accepting would change anything, though perhaps no mark.
	Differs bool
}

func (s *Server) review(r *request) (data reviewData, err error) {
	health, errHealth := s.school.Health(r.Context(), r.in)
	for _, h := range health {
		data.Queued, data.Stale = data.Queued+h.Queued, data.Stale+h.Outdated
		data.Differs = data.Differs || h.Pinned > 0 || h.Superseded
	}
	data.Review, err = s.school.Review(r.Context(), r.view.Register(), r.in, "")
	return data, errors.Join(errHealth, err)
}

func (s *Server) reviewPage(r *request) error {
	data, err := s.review(r)
	if err != nil {
		return err
	}
	return r.render("review", data)
}

func (s *Server) acceptReview(r *request) error {
	data, err := s.review(r)
	if err == nil && (data.Token != r.PostForm.Get("token") || data.Queued > 0) {
		err = i18n.Refuse(i18n.Conflict, "refusal.review_moved")
	} else if err == nil {
		err = s.school.Accept(r.Context(), r.in, data.Review)
	}
	return r.conclude(err, fmt.Sprintf("/teacher/assignments/%d/marks?saved=1", r.in.ID), s.reviewPage)
}
