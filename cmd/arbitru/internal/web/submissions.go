package web

import (
	"fmt"
	"html/template"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
)

type submissionData struct {
	school.Report
	Live bool
	Load judging.Load
	explained
	Earlier []store.Earlier
	// Editable is set for one file, which the form can hold.
	Editable bool
	// Onward is set for a pupil's verdict in practice. Next is nil if nothing else is left to do.
	Onward bool
	Next   *school.Step
	report.Reasons
	language string
}

// Above gives the rows that head a section of the tests.
func (d submissionData) Above(section subtasks.Section) (template.HTML, error) {
	return report.SectionHead(d.language, section)
}

// Pace is how many milliseconds pass between two looks for a change, or 0 once there is a result.
func (d submissionData) Pace() int {
	switch {
	case !d.Live && d.Awaited:
		return 700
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

// explained is a source with its faulty lines marked.
type explained struct {
	report.Explanation
	Awaited bool
}

func (r *request) explained(source judge.Source, found school.Explanation) (explained, error) {
	lines := highlight.Source(source.Data, source.Language, source.Name)
	shown, err := report.Explain(r.language, "line", lines, found.Findings)
	return explained{shown, found.Awaited}, err
}

func (d *submissionData) addSource(r *request) error {
	// The view has given the report, so the source may be read.
	source, err := r.server.school.Store.Source(r.Context(), d.ID)
	if err != nil {
		return err
	}
	found, err := r.view.Explain(r.Context(), &d.Report, source.Data)
	if err != nil {
		return err
	}
	d.Editable, d.Judgement.Notes = !bundle.Is(source.Data), judge.Unexplained(d.Judgement.Notes, found.Findings)
	d.Reasons = d.Beside(found.Findings)
	d.explained, err = r.explained(source, found)
	return err
}

// Origin tells a teacher where a test that failed comes from.
func (d submissionData) Origin(test int) message.Text {
	if test >= len(d.Origins) || d.Rows[test].Verdict == judge.Accepted {
		return ""
	}
	return d.Origins[test]
}

func (s *Server) submissionPage(r *request) error {
	shown, err := r.view.Submission(r.Context(), r.id())
	if err != nil {
		return err
	}
	r.in = shown.Assignment
	data := submissionData{Report: shown, Live: unfinished(shown), Load: s.school.Load(), language: r.language}
	data.Reasons = report.ReasonsOf(shown.Judgement, shown.Sections)
	// The script asks several times a second, and until there is a verdict needs nothing of the source.
	onlyResult := r.wantedPart() == "result"
	if !onlyResult || !data.Live {
		if err := data.addSource(r); err != nil {
			return err
		}
	}
	if err := data.addNextStep(r); err != nil {
		return err
	}
	if onlyResult {
		return r.render("result", data)
	}
	if r.view.Who.Teacher {
		if data.Earlier, err = s.school.Store.History(r.Context(), shown.ID); err != nil {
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
	err := r.view.Annotate(r.Context(), r.id(), form.Get("seal"), school.Annotation{
		Comment: form.Get("comment"), Timing: store.Timing(form.Get("timing")), Owner: number(form.Get("owner")),
	})
	return r.conclude(err, fmt.Sprintf("/submissions/%d?saved=1", r.id()), s.submissionPage)
}
