package web

import (
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge"
)

func unfinished(r school.Report) bool {
	return r.Judgement.Verdict == judge.Pending || r.Waiting || r.Running
}

// historyFilter takes a pupil by id, or by name as older links do.
func historyFilter(r *request) (school.HistoryFilter, error) {
	const perPage = 100
	filter := school.HistoryFilter{
		Before: number(r.Form.Get("before")), Size: perPage, PersonID: number(r.Form.Get("person")),
		Problem: r.Form.Get("problem"),
	}
	if name := r.Form.Get("user"); name != "" && r.view.Who.Teacher {
		named := roster.Where(r.view.Roster().Namesakes(name), func(p *roster.Person) bool {
			return p.Name == name && (p == r.view.Who || r.view.Manages(p))
		})
		if len(named) != 1 {
			return filter, school.ErrNotFound
		}
		filter.PersonID = named[0].ID
	}
	if r.Form.Get("assignment") == "" {
		return filter, nil
	}
	err := r.enter("")
	if err == nil {
		filter.AssignmentID = r.in.ID
	}
	return filter, err
}

func (s *Server) historyPage(r *request) error {
	filter, err := historyFilter(r)
	if err != nil {
		return err
	}
	reports, older, err := r.view.History(r.Context(), filter)
	if err != nil {
		return err
	}
	data := struct {
		Reports []school.Report
		Load    judging.Load
		Live    bool
		// Whose is set for one pupil's. Older is the address of the next page, if there is one.
		Whose, Older string
	}{Reports: reports, Load: s.school.Load(), Live: r.view.Who.Teacher || slices.ContainsFunc(reports, unfinished)}
	if filter.PersonID != 0 && len(reports) > 0 && r.view.Who.Teacher {
		data.Whose = reports[0].User
	}
	query := r.URL.Query()
	if older != 0 {
		query.Set("before", strconv.FormatInt(older, 10))
		query.Del("queued")
		data.Older = "?" + query.Encode()
	}
	return r.render("history", data)
}
