package web

import (
	"html/template"
	"net/url"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/report/highlight"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/plaintext"
)

func unfinished(r school.Report) bool {
	return r.Judgement.Verdict == judge.Pending || r.Waiting || r.Running
}

func (s *Server) historyPage(r *request) error {
	const perPage = 100
	query := r.URL.Query()
	reports, err := r.view.History(r.Context(), store.Filter{User: query.Get("user"), Problem: query.Get("problem")})
	if err != nil {
		return err
	}
	if before, err := strconv.ParseInt(query.Get("before"), 10, 64); err == nil {
		reports = slices.DeleteFunc(reports, func(r school.Report) bool { return r.ID >= before })
	}
	data := struct {
		Reports []school.Report
		Load    judging.Load
		Live    bool
		// Older is the address of the next page, if there is one.
		Older string
	}{Reports: reports[:min(len(reports), perPage)], Load: s.contest.Load()}
	if len(reports) > perPage {
		data.Older = "?" + url.Values{"user": query["user"], "problem": query["problem"], "before": {strconv.FormatInt(reports[perPage-1].ID, 10)}}.Encode()
	}
	data.Live = r.view.Who.Teacher || slices.ContainsFunc(data.Reports, unfinished)
	return r.render("history", data)
}

type submissionData struct {
	school.Report
	Live    bool
	Load    judging.Load
	Lines   []template.HTML
	Earlier []store.Earlier
}

func (s *Server) submissionPage(r *request) error {
	report, source, err := r.view.Source(r.Context(), r.id())
	if err != nil {
		return err
	}
	data := submissionData{Report: report, Live: unfinished(report), Load: s.contest.Load()}
	// The script asks several times a second, and needs only this part.
	if r.Header.Get("X-Part") == "result" {
		return r.render("result", data)
	}
	text, _ := plaintext.Decode(source) // only text is taken in
	data.Lines = highlight.Lines(text, report.Language, report.FileName)
	if r.view.Who.Teacher {
		if data.Earlier, err = s.db.History(r.Context(), report.ID); err != nil {
			return err
		}
	}
	return r.render("submission", data)
}

func sourceFile(r *request) error {
	report, source, err := r.view.Source(r.Context(), r.id())
	if err != nil {
		return err
	}
	return r.download(report.FileName, "application/octet-stream", source)
}

func scoreboardPage(r *request) error {
	standings, err := r.view.Standings(r.Context())
	if err != nil {
		return err
	}
	return r.render("scoreboard", standings)
}
