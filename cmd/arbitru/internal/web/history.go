package web

import (
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
)

func unfinished(r school.Report) bool {
	return r.Judgement.Verdict == judge.Pending || r.Waiting || r.Running
}

func historyFilter(r *request) (school.HistoryFilter, error) {
	const perPage = 100
	filter := school.HistoryFilter{
		Before: number(r.Form.Get("before")), Size: perPage, PersonID: number(r.Form.Get("person")),
		Problem: r.Form.Get("problem"),
	}
	if r.Form.Get("assignment") == "" {
		return filter, nil
	}
	err := r.enterAny()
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
		// Problem is a title, if they are all on one.
		Problem string
	}{Reports: reports, Load: s.school.Load(), Live: r.view.Who.Teacher || slices.ContainsFunc(reports, unfinished)}
	if filter.PersonID != 0 && len(reports) > 0 && r.view.Who.Teacher {
		data.Whose = reports[0].User
	}
	data.Problem = filter.Problem
	if filter.Problem != "" && len(reports) > 0 {
		data.Problem = bank.TitleOf(r.view.EntryOf(reports[0].Submission), r.language)
	}
	query := r.URL.Query()
	if older != 0 {
		query.Set("before", strconv.FormatInt(older, 10))
		query.Del("queued")
		data.Older = "?" + query.Encode()
	}
	return r.render("history", data)
}
