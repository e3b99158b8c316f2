package web

import (
	"errors"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
)

func (s *Server) workersPage(r *request) error {
	workers, err := s.school.Store.Workers(r.Context())
	if err != nil {
		return err
	}
	return r.render("workers", workers)
}

func (s *Server) changeWorker(r *request) (err error) {
	if name, action := r.PostForm.Get("name"), r.PostForm.Get("action"); action == "revoke" {
		err = s.school.Store.RevokeWorker(r.Context(), name)
	} else {
		err = s.school.Store.AllowWorker(r.Context(), name, action == "allow")
	}
	if errors.Is(err, store.ErrNoWorker) {
		return school.ErrNotFound
	}
	return r.conclude(err, "/teacher/workers", s.workersPage)
}
