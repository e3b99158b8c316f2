package web

import (
	"errors"

	"arbitru/cmd/arbitru/internal/store"
)

func questionsPage(r *request) error {
	messages, err := r.view.Messages(r.Context())
	if err != nil {
		return err
	}
	return r.render("questions", messages)
}

func post(r *request) error {
	return r.conclude(r.view.Post(r.Context(), r.PostForm.Get("problem"), r.PostForm.Get("text")), "/questions", questionsPage)
}

func (s *Server) answer(r *request) (err error) {
	if action := r.PostForm.Get("action"); action != "delete" {
		err = s.contest.Answer(r.Context(), r.id(), r.PostForm.Get("answer"), action == "public")
	} else if err = s.db.DeleteMessage(r.Context(), r.id()); errors.Is(err, store.ErrNoMessage) {
		err = nil
	}
	return r.conclude(err, "/questions", questionsPage)
}
