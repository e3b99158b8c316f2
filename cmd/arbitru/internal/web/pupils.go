package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/classlist"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
)

func (s *Server) pupils(r *request) ([]store.Account, error) {
	all, err := s.db.Accounts(r.Context())
	return slices.DeleteFunc(all, func(a store.Account) bool { return a.Teacher || a.Removed }), err
}

func (s *Server) pupilsPage(r *request) error {
	pupils, err := s.pupils(r)
	if err != nil {
		return err
	}
	return r.render("pupils", pupils)
}

type slipsData struct {
	Slips     []people.Slip
	Addresses []string
	// Known counts the listed pupils who already had an account.
	Known   int
	Skipped []string
}

func (s *Server) changePupils(r *request) error {
	action := r.PostForm.Get("action")
	if action == "import" {
		return s.importPupils(r)
	}
	chosen, err := s.pupils(r)
	if err != nil {
		return err
	}
	if chosen = slices.DeleteFunc(chosen, func(a store.Account) bool { return !slices.Contains(r.PostForm["login"], a.Login) }); len(chosen) == 0 {
		return r.again(errNoPupils, s.pupilsPage)
	}
	if action == "remove" {
		for i := range chosen {
			chosen[i].Removed = true
		}
		return r.conclude(s.db.SaveAccounts(r.Context(), chosen...), "/teacher/pupils", s.pupilsPage)
	}
	slips, err := people.Reset(r.Context(), s.db, chosen...)
	if err != nil {
		return err
	}
	return r.render("slips", slipsData{Slips: slips, Addresses: s.addresses})
}

func (s *Server) importPupils(r *request) error {
	name, data := r.upload("file")
	if name == "" {
		data = []byte(r.PostForm.Get("names"))
	}
	list, err := classlist.Read(data)
	if err != nil {
		return r.again(fmt.Errorf("%w: %w", errBadList, err), s.pupilsPage)
	}
	for i, pupil := range list.Pupils {
		list.Pupils[i].Class = fmt.Sprintf("%.40s", cmp.Or(pupil.Class, strings.Join(strings.Fields(r.PostForm.Get("class")), " ")))
	}
	slips, known, err := people.Enrol(r.Context(), s.db, list.Pupils)
	if errors.Is(err, people.ErrBadName) {
		err = fmt.Errorf("%w: %w", errBadList, err)
	}
	if err != nil {
		return r.again(err, s.pupilsPage)
	}
	return r.render("slips", slipsData{slips, s.addresses, known, list.Skipped})
}
