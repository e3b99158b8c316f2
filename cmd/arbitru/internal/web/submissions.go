package web

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/report/highlight"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
)

func unfinished(r school.Report) bool {
	return r.Judgement.Verdict == judge.Pending || r.Waiting || r.Running
}

// historyFilter takes a pupil by id, or by name as older links do.
func historyFilter(r *request) (school.HistoryFilter, error) {
	const perPage = 100
	filter := school.HistoryFilter{
		Before: number(r.Form.Get("before")), Size: perPage, PersonID: number(r.Form.Get("person")), Problem: r.Form.Get("problem"),
	}
	if name := r.Form.Get("user"); name != "" && r.view.Who.Teacher {
		named := register.Where(r.view.Register().Namesakes(name), func(p *register.Person) bool {
			return p.Name == name && r.view.Oversees(p)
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
	if query := r.URL.Query(); older != 0 {
		query.Set("before", strconv.FormatInt(older, 10))
		query.Del("queued")
		data.Older = "?" + query.Encode()
	}
	return r.render("history", data)
}

type submissionData struct {
	school.Report
	Live    bool
	Load    judging.Load
	Lines   []template.HTML
	Earlier []store.Earlier
	// Editable is set for one file, which the form can hold.
	Editable bool
	// Failures has the first test that failed in each way, and Rows all of them. No reason is given twice.
	Failures []failure
	Rows     []testRow
}

type failure struct {
	judge.TestResult
	// Others counts the later tests that failed in the same way.
	Others int
}

type testRow struct {
	judge.TestResult
	// Origin is for a teacher, and a test that failed.
	Origin string
}

// Pace is how many milliseconds pass between two looks for a change, or 0 once there is a result.
func (d submissionData) Pace() int {
	switch {
	case !d.Live:
		return 0
	case d.Running:
		return 250
	case d.Load.Waiting < 10 && d.Load.Slots > 0:
		return 400
	default:
		return 2000
	}
}

func (d *submissionData) sortOutReasons() {
	said := map[string]bool{}
	unsaid := func(text message.Text) (fresh message.Text) {
		for one := range text.Each() {
			if wording := i18n.English(one); !said[wording] {
				said[wording], fresh = true, fresh+one
			}
		}
		return fresh
	}
	unsaid(d.Judgement.Notes)
	for i, test := range d.Judgement.Tests {
		row := testRow{TestResult: test}
		if row.Reason = unsaid(test.Reason); test.Verdict != judge.Accepted {
			if i < len(d.Origins) {
				row.Origin = d.Origins[i]
			}
			if at := slices.IndexFunc(d.Failures, func(f failure) bool { return f.Verdict == test.Verdict }); at >= 0 {
				d.Failures[at].Others++
			} else {
				d.Failures, row.Reason = append(d.Failures, failure{TestResult: row.TestResult}), ""
			}
		}
		d.Rows = append(d.Rows, row)
	}
}

func (s *Server) submissionPage(r *request) error {
	report, err := r.view.Submission(r.Context(), r.id())
	if err != nil {
		return err
	}
	r.in = report.Assignment
	data := submissionData{Report: report, Live: unfinished(report), Load: s.school.Load()}
	data.sortOutReasons()
	// The script asks several times a second, and needs only this part.
	if r.Header.Get("X-Part") == "result" {
		return r.render("result", data)
	}
	_, source, err := r.view.Source(r.Context(), r.id())
	if err != nil {
		return err
	}
	data.Lines, data.Editable = highlight.Source(source, report.Language, report.FileName), !bundle.Is(source)
	if r.view.Who.Teacher {
		if data.Earlier, err = s.school.Store.History(r.Context(), report.ID); err != nil {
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
	r.attach(report.FileName, "")
	_, _ = r.w.Write(source) // only a browser that has gone can fail it
	return nil
}

func (s *Server) annotate(r *request) error {
	form := r.PostForm
	err := r.view.Annotate(r.Context(), r.id(), form.Get("seal"), form.Get("comment"), store.Timing(form.Get("timing")))
	return r.conclude(err, fmt.Sprintf("/submissions/%d?saved=1", r.id()), s.submissionPage)
}
