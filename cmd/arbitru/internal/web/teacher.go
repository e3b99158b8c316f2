package web

import (
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// serverPage also has the contest's settings, if one is being served.
func (s *Server) serverPage(r *request) error {
	backups, err := s.school.Backups(r.Context())
	if err != nil {
		return err
	}
	data := struct {
		Contest   *settingsForm
		Load      judging.Load
		Addresses []string
		Backups   school.Backups
	}{Load: s.school.Load(), Addresses: s.config.Addresses(), Backups: backups}
	s.enterContest(r)
	if r.in == nil && s.school.ServesContest() {
		// Any teacher may begin the next contest once another's has ended.
		next, err := s.settingsForm(r, s.nextContest(r))
		data.Contest = &next
		if err != nil {
			return err
		}
	} else if r.in != nil && r.wantedPart() == "" {
		form, err := s.settingsForm(r, s.school.ContestSettings(r.in))
		data.Contest = &form
		if err != nil {
			return err
		}
	}
	return r.render("server", data)
}

func (s *Server) nextContest(r *request) school.Settings {
	var none store.Time
	settings := s.school.ContestSettings(r.view.Roster().Contest)
	if !r.view.Sees(r.view.Roster().Contest) {
		settings.Title, settings.LatePenalty = "", store.Points{}
		settings.StartsAt, settings.DueAt, settings.LateUntil, settings.FreezesAt = none, none, none, none
	}
	settings.Classes = roster.Where(settings.Classes, r.view.Teaches)
	return settings
}

func (s *Server) configure(r *request) (err error) {
	language := r.PostForm.Get("language")
	if language != "" && !slices.Contains(i18n.Languages, language) {
		return r.again(school.ErrChoice, s.serverPage)
	}
	if s.school.ServesContest() && r.action() != "language" {
		err = s.saveContest(r)
	}
	if err == nil && r.PostForm.Has("language") {
		err = s.school.Change(r.Context(), func(c roster.Change) error {
			return c.SetLanguage(r.Context(), language)
		})
	}
	return r.conclude(err, "/teacher?saved=1", s.serverPage)
}

func (s *Server) saveContest(r *request) error {
	contest := r.view.Roster().Contest
	settings, err := s.postedSettings(r, s.nextContest(r))
	if err != nil {
		return err
	}
	if !contest.Ended(r.view.Now) && !r.view.Sees(contest) {
		return i18n.Refuse(i18n.Conflict, "refusal.others_contest")
	}
	if r.PostForm.Has("id") && number(r.PostForm.Get("id")) != contest.ID {
		return school.ErrStale
	}
	return s.school.SaveContest(r.view.Editing(r.Context(), contest), settings)
}
