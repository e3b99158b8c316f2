package web

import (
	"fmt"

	"arbitru/cmd/arbitru/internal/school"
)

// rejudge takes one submission, or else a problem of an assignment, or all of them.
func (s *Server) rejudge(r *request) error {
	problem, afresh := r.PostForm.Get("problem"), r.PostForm.Has("afresh")
	if id := number(r.PostForm.Get("id")); id != 0 {
		err := r.view.RejudgeOne(r.Context(), id, afresh)
		if err == nil {
			r.redirect(fmt.Sprint("/submissions/", id))
		}
		return err
	}
	if err := r.enter(problem); err != nil {
		return err
	}
	what := school.Rejudging{Problem: problem, Afresh: afresh, Preview: r.PostForm.Has("preview")}
	count, previews, err := r.view.Rejudge(r.Context(), r.in, what)
	switch {
	case err != nil:
		return err
	case previews:
		r.redirect(fmt.Sprintf("/teacher/assignments/%d/review", r.in.ID))
	default:
		r.redirect(fmt.Sprintf("/submissions?assignment=%d&queued=%d", r.in.ID, count))
	}
	return nil
}

type reviewData struct {
	// Moves is nil until all is judged again.
	*school.Moves
	// Queued counts the submissions that are being judged again, and Stale those that have yet to be.
	Queued, Stale int
	// Differs is set if accepting would change anything, though perhaps no mark.
	Differs bool
	// Failures are why some could not be judged again.
	Failures []school.Failure
}

func (s *Server) reviewState(r *request) (data reviewData, err error) {
	health, err := s.school.Health(r.Context(), r.in)
	for _, h := range health {
		data.Queued += h.Queued
		data.Stale += h.Outdated
		data.Differs = data.Differs || h.Pinned > 0 || h.Superseded
		if h.Failure != nil {
			data.Failures = append(data.Failures, *h.Failure)
		}
	}
	return data, err
}

func (d reviewData) ready() bool { return d.Queued == 0 && d.Stale == 0 }

func (s *Server) reviewPage(r *request) error {
	data, err := s.reviewState(r)
	if err == nil && data.ready() {
		data.Moves, err = s.school.Review(r.Context(), r.in.ID, "")
	}
	if err != nil {
		return err
	}
	return r.render("review", data)
}

func (s *Server) acceptReview(r *request) error {
	data, err := s.reviewState(r)
	if err == nil && !data.ready() {
		err = errMovesChanged
	} else if err == nil {
		err = s.school.Accept(r.Context(), r.in.ID, "")
	}
	return r.conclude(err, fmt.Sprintf("/teacher/assignments/%d/marks?saved=1", r.in.ID), s.reviewPage)
}
