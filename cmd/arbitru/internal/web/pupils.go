package web

import (
	"crypto/rand"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// pupilsPage lists one class, or all whom the viewer manages.
func pupilsPage(r *request) error {
	data := struct {
		Class *roster.Class
		// Others have no account, or no longer.
		Pupils, Others, Teachers []*roster.Person
	}{Teachers: teachers(r)}
	if class := r.view.Roster().Class(number(r.Form.Get("in"))); r.view.Teaches(class) {
		data.Class = class
	}
	for _, p := range r.view.Roster().People {
		switch {
		case !r.view.Manages(p), p.Teacher && !p.Removed:
		case data.Class != nil && !p.In(data.Class) && !slices.Contains(p.Former, data.Class):
		case p.Account && !p.Removed && (data.Class == nil || p.In(data.Class)):
			data.Pupils = append(data.Pupils, p)
		default:
			data.Others = append(data.Others, p)
		}
	}
	return r.render("pupils", data)
}

func (s *Server) changePupils(r *request) error {
	switch r.action() {
	case "preview", "import":
		return s.takeList(r)
	case "teacher":
		return s.addTeacher(r)
	}
	chosen := roster.Where(r.view.Roster().People, func(p *roster.Person) bool {
		return !p.Teacher && !p.Removed && slices.Contains(r.PostForm["login"], p.Login) && r.view.Manages(p)
	})
	if len(chosen) == 0 {
		return r.again(i18n.Refuse(i18n.Invalid, "refusal.no_pupils"), pupilsPage)
	}
	if r.action() == "remove" {
		return r.conclude(r.view.Dismiss(r.Context(), chosen...), r.URL.RequestURI(), pupilsPage)
	}
	made, err := s.school.Reset(r.Context(), chosen...)
	return r.conclude(err, s.keepSlips(r, slips{made: made}), pupilsPage)
}

func (s *Server) addTeacher(r *request) error {
	if !r.view.IsFirstTeacher() {
		return errTeachersOnly
	}
	passwords, err := people.Draw(r.Context(), 1)
	if err != nil {
		return err
	}
	id, err := s.school.Add(r.Context(), people.Newcomer{
		Name: r.PostForm.Get("name"), Teacher: true, Password: passwords[0],
	})
	if err != nil {
		return r.again(err, pupilsPage)
	}
	r.redirect(s.keepSlips(r, slips{made: []people.Slip{{PersonID: id, Password: passwords[0].Text}}}))
	return nil
}

// slips are kept in memory alone, for the session that made them.
type slips struct {
	made []people.Slip
	// Known counts the listed pupils who already had an account.
	Known   int
	Skipped []string
	session string
}

// keepSlips keeps new passwords in memory, and returns the address of the page that shows them.
func (s *Server) keepSlips(r *request, kept slips) string {
	key := rand.Text()
	kept.session = r.session
	s.slips.put(r.view.Who.ID, key, kept)
	return "/teacher/slips/" + key
}

func (s *Server) slipsPage(r *request) error {
	kept, err := s.slips.get(r)
	if err != nil || kept.session != r.session {
		return errExpired
	}
	type slip struct {
		*roster.Person
		Password string
	}
	data := struct {
		slips
		Slips     []slip
		Addresses []string
	}{slips: kept, Addresses: s.config.Addresses()}
	for _, made := range kept.made {
		if p := r.view.Roster().Person(made.PersonID); p != nil {
			data.Slips = append(data.Slips, slip{p, made.Password})
		}
	}
	return r.render("slips", data)
}
