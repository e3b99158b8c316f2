package web

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
)

// timeField is how a browser's date picker writes a time, which is in the server's zone.
const timeField = "2006-01-02T15:04"

func (s *Server) contestPage(r *request) error {
	health, err := r.view.Health(r.Context())
	if err != nil {
		return err
	}
	accounts, err := s.db.Accounts(r.Context())
	if err != nil {
		return err
	}
	data := struct {
		// Draft is the view under the settings that the form holds.
		Draft     school.View
		Health    []school.Health
		Classes   []string
		Load      judging.Load
		Addresses []string
	}{Draft: r.view, Health: health, Load: s.contest.Load(), Addresses: s.addresses}
	if r.Method == http.MethodPost {
		data.Draft.Settings, _ = postedSettings(r) // the page shows the fault
	}
	for _, a := range accounts {
		if (!a.Removed || a.Class == r.view.Class) && a.Class != "" && !slices.Contains(data.Classes, a.Class) {
			data.Classes = append(data.Classes, a.Class)
		}
	}
	return r.render("contest", data)
}

func postedSettings(r *request) (s store.Settings, fault error) {
	form := r.PostForm
	moment := func(field string) time.Time {
		typed := strings.Replace(strings.TrimSpace(form.Get(field)), " ", "T", 1)
		t, err := time.ParseInLocation(timeField, typed, time.Local)
		if err != nil {
			t, err = time.ParseInLocation(timeField+":05", typed, time.Local)
		}
		if typed != "" && (err != nil || t.Year() < 2000) {
			fault = errBadTime
		}
		return t
	}
	s = store.Settings{
		Title: fmt.Sprintf("%.100s", strings.Join(strings.Fields(strings.ToValidUTF8(form.Get("title"), "")), " ")), Class: form.Get("class"),
		Start: moment("start"), Freeze: moment("freeze"), End: moment("end"),
		Feedback: form.Get("feedback"), Attempts: form.Get("attempts"), Scoreboard: form.Has("scoreboard"), Language: form.Get("language"),
	}
	if s.Language != "" && !slices.Contains(languages, s.Language) {
		fault = school.ErrChoice
	}
	// A problem that is not served today stays as it was.
	s.HiddenProblems = slices.Clone(r.view.HiddenProblems)
	for _, p := range r.view.Problems() {
		if s.HiddenProblems = slices.DeleteFunc(s.HiddenProblems, func(name string) bool { return name == p.Name }); !slices.Contains(form["shown"], p.Name) {
			s.HiddenProblems = append(s.HiddenProblems, p.Name)
		}
	}
	return s, fault
}

func (s *Server) configure(r *request) error {
	settings, err := postedSettings(r)
	if err == nil {
		err = s.contest.Configure(r.Context(), settings)
	}
	return r.conclude(err, "/teacher?saved=1", s.contestPage)
}

func rejudge(r *request) error {
	id, _ := strconv.ParseInt(r.PostForm.Get("id"), 10, 64) // 0 stands for the whole problem
	queued, err := r.view.Rejudge(r.Context(), store.Filter{ID: id, Problem: r.PostForm.Get("problem")}, r.PostForm.Has("afresh"))
	if err == nil && id != 0 {
		r.redirect(fmt.Sprint("/submissions/", id))
	} else if err == nil {
		r.redirect(fmt.Sprint("/submissions?queued=", queued))
	}
	return err
}

func similarPage(r *request) error {
	pages, err := r.view.Gradebook(r.Context(), true)
	if err != nil {
		return err
	}
	type section struct {
		Title string
		HTML  template.HTML
	}
	var sections []section
	for i, comparison := range pages.Copies {
		html, err := report.SimilarSection(pages.Language, fmt.Sprint("copies", i), comparison)
		if err != nil {
			return err
		}
		sections = append(sections, section{pages.Book.Problems[i].Title, html})
	}
	return r.render("similar", sections)
}

func gradebook(r *request) error {
	name := r.PathValue("file")
	format, known := map[string]struct {
		contentType string
		write       func(report.Pages, io.Writer) error
	}{
		"marks.csv":   {"text/csv; charset=utf-8", report.Pages.WriteCSV},
		"marks.xlsx":  {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", report.Pages.WriteXLSX},
		"report.html": {"text/html; charset=utf-8", report.Pages.WriteHTML},
	}[name]
	if !known {
		return school.ErrNotFound
	}
	pages, err := r.view.Gradebook(r.Context(), name == "report.html")
	if err != nil {
		return err
	}
	pages.Title = cmp.Or(pages.Title, "arbitru")
	var file bytes.Buffer
	if err := format.write(pages, &file); err != nil {
		return err
	}
	return r.download(name, format.contentType, file.Bytes())
}
