package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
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
	status := r.status()
	if status == http.StatusUnauthorized {
		r.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	_ = r.replyJSON(status, map[string]string{"error": i18n.English(message.TextOf(r.fault))})
}

func apiAssignments(r *request) error {
	seen, err := r.view.Assignments(r.Context())
	if err != nil {
		return err
	}
	all := []any{}
	for _, a := range seen {
		all = append(all, report.AssignmentAsJSON(a, r.view.Problems(a), a.Due(r.view.Who.ID)))
	}
	return r.replyJSON(http.StatusOK, all)
}

var errBadJSON = i18n.Refuse(i18n.Invalid, "refusal.bad_json")

func apiSubmit(r *request) error {
	var posted struct {
		Problem, Filename, Source, Language string
		Assignment                          json.Number
		Practice                            bool
		Files                               []postedFile
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return unreadable(err)
	}
	text, err := plaintext.Decode(body)
	if err != nil || json.Unmarshal([]byte(text), &posted) != nil || posted.Problem == "" ||
		(posted.Filename == "") == (len(posted.Files) == 0) {
		return errBadJSON
	}
	if posted.Assignment != "" {
		r.Form.Set("assignment", posted.Assignment.String())
	}
	if err := r.enter(posted.Problem); err != nil {
		return err
	}
	if posted.Filename != "" {
		posted.Files = []postedFile{{Filename: posted.Filename, Source: posted.Source}}
	}
	source, err := r.gather(posted.Problem, posted.Files, posted.Language)
	if err != nil {
		return err
	}
	id, err := r.view.Submit(r.Context(), r.in, posted.Problem, source, posted.Practice)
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

func (s *Server) apiScoreboard(r *request) error {
	if err := r.enter(""); errors.Is(err, school.ErrNotFound) && s.school.ServesContest() && !r.Form.Has("assignment") {
		return school.ErrNoScoreboard
	} else if err != nil {
		return err
	}
	standings, err := r.view.Standings(r.Context(), r.in)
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
			name := standings.Problems[i].Name
			if cell.Scored() {
				scores[name] = new(cell.Points())
			} else if cell.Unscored != nil {
				scores[name] = nil
			}
		}
		rows = append(rows, row{standing.Name, standing.Total, scores, standing.Rank})
	}
	return r.replyJSON(http.StatusOK, rows)
}
