package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"arbitru/cmd/arbitru/internal/report"
	"arbitru/judge"
	"arbitru/problems/units"
)

// The routes and field names here are promised to scripts for good.

func (r *request) replyJSON(status int, value any) error {
	r.w.Header().Set("Content-Type", "application/json")
	r.w.WriteHeader(status)
	_ = json.NewEncoder(r.w).Encode(value) // only a client that has gone can fail it
	return nil
}

func (r *request) refuseJSON() {
	why, _ := refusalOf(r.fault)
	switch why.status {
	case http.StatusUnauthorized:
		r.w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		r.w.Header().Set("Retry-After", "10")
	}
	_ = r.replyJSON(why.status, map[string]string{"error": why.err.Error()})
}

func apiSubmit(r *request) error {
	var posted struct{ Problem, Filename, Source, Language string }
	body, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errTooLarge
	}
	if err != nil || json.Unmarshal([]byte(strings.TrimPrefix(string(body), "\ufeff")), &posted) != nil || posted.Problem == "" || posted.Filename == "" {
		return errBadJSON
	}
	id, err := r.view.Submit(r.Context(), posted.Problem, judge.Source{Name: posted.Filename, Data: []byte(posted.Source), Language: posted.Language})
	if err != nil {
		return err
	}
	r.w.Header().Set("Location", fmt.Sprint("/api/v1/submissions/", id))
	return r.replyJSON(http.StatusAccepted, map[string]int64{"id": id})
}

func apiSubmission(r *request) error {
	shown, err := r.view.Submission(r.Context(), r.id())
	if err != nil {
		return err
	}
	reply := struct {
		report.JudgementJSON
		Withheld bool `json:"withheld"`
	}{report.AsJSON(shown.Result), shown.Withheld}
	if shown.Withheld {
		reply.Score = nil
	}
	return r.replyJSON(http.StatusOK, reply)
}

func apiScoreboard(r *request) error {
	standings, err := r.view.Standings(r.Context())
	if err != nil {
		return err
	}
	type row struct {
		User   string                   `json:"user"`
		Total  units.Points             `json:"total"`
		Scores map[string]*units.Points `json:"scores"`
		Rank   int                      `json:"rank"`
	}
	rows := []row{}
	for _, standing := range standings.Rows {
		scores := map[string]*units.Points{}
		for i, cell := range standing.Cells {
			if name := standings.Problems[i].Name; cell.Counted != nil {
				scores[name] = &cell.Counted.Judgement.Score
			} else if cell.Unscored != "" {
				scores[name] = nil
			}
		}
		rows = append(rows, row{standing.User, standing.Total, scores, standing.Rank})
	}
	return r.replyJSON(http.StatusOK, rows)
}
