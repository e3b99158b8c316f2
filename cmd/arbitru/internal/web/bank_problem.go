package web

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

type bankedData struct {
	banked
	Findings bank.Findings
	Report   *importer.Report
	// Questions are the open ones.
	Questions questions.List
	Uploads   uploadLimits
	// Files are the first of those that match the search, and More counts the rest.
	Files           []bank.File
	More, TestCount int
	Uses            []bankUse
	// Elsewhere counts other teachers' assignments that have the problem.
	Elsewhere int
}

// A bankUse is one of the viewer's assignments that has the problem.
type bankUse struct {
	*roster.Assignment
	Health school.Health
}

func (s *Server) bankedPage(r *request, b banked) error {
	data := bankedData{banked: b, Uploads: limitsOnUploads, TestCount: len(b.Tests(b.Seed))}
	if at := slices.IndexFunc(b.Versions, func(v store.BankVersion) bool { return v.ID == b.VersionID }); at >= 0 {
		data.Findings, data.Report = bank.FindingsOf(b.Versions[at]), bank.ReportOf(b.Versions[at])
	}
	asked, _ := questions.Read(b.FS) // the findings tell of a file that cannot be read
	data.Questions = asked.Open()
	// The live part has only the findings.
	if r.wantedPart() == "" {
		if err := cmp.Or(data.listFiles(r.Form.Get("find")), s.listUses(r, &data)); err != nil {
			return err
		}
	}
	return r.render("banked", data)
}

// HasStatement reports whether the problem has a statement, as text or as a PDF.
func (d bankedData) HasStatement() bool {
	markdown, _ := statement.Of(d.Problem.Problem) // one that cannot be read is as good as none
	return len(markdown) > 0
}

var fieldsByTopic = map[questions.Topic]string{
	questions.Limits: "time", questions.Files: "input", questions.Statement: "statement", questions.Tests: "pasted",
	questions.Checker: "checking", questions.Answers: "checking", questions.Partial: "checking",
	questions.Points: "subtasks", questions.Build: "task",
}

// FieldFor is the part of the editor in which the answer to a question is changed.
func (bankedData) FieldFor(topic questions.Topic) string { return fieldsByTopic[topic] }

// PDFs lists those at the top of the folder, of which one may be meant as the statement.
func (d bankedData) PDFs() []string {
	names, _ := fs.Glob(d.FS, "*.[pP][dD][fF]") // the pattern is valid
	return names
}

func (d *bankedData) listFiles(search string) error {
	const most = 100
	all, err := d.Contents()
	all = roster.Where(all, func(f bank.File) bool { return strings.Contains(f.Path, strings.TrimSpace(search)) })
	slices.SortStableFunc(all, func(a, b bank.File) int {
		folderA, _, deepA := strings.Cut(a.Path, "/")
		folderB, _, deepB := strings.Cut(b.Path, "/")
		if !deepA || !deepB {
			return strings.Count(a.Path, "/") - strings.Count(b.Path, "/")
		}
		stem := func(path string) int { return strings.LastIndexByte(path, '.') }
		return cmp.Or(strings.Compare(folderA, folderB), stem(a.Path)-stem(b.Path))
	})
	d.Files, d.More = all[:min(len(all), most)], max(0, len(all)-most)
	return err
}

func (s *Server) listUses(r *request, data *bankedData) error {
	for _, a := range slices.Backward(r.view.Roster().Assignments) {
		entry, found := a.ProblemThat(data.Is)
		if !found {
			continue
		} else if !r.view.Sees(a) {
			data.Elsewhere++
			continue
		}
		health, err := s.school.Health(r.Context(), a)
		if err != nil {
			return err
		}
		for _, h := range health {
			if h.Name == entry.Name {
				data.Uses = append(data.Uses, bankUse{a, h})
			}
		}
	}
	return nil
}

func (s *Server) changeBanked(r *request, b banked) error {
	again := func(r *request) error { return s.bankedPage(r, b) }
	if r.action() == "copy" {
		name := strings.TrimSpace(r.PostForm.Get("name"))
		return r.conclude(s.copyProblem(r, b, name), savedAddress(r, name), again)
	}
	if !b.MayEdit {
		return errNotYours
	}
	ctx, next, err := r.Context(), b.Address(), b.checkSeen(r)
	switch action := r.action(); {
	case err != nil:
	case action == "publish":
		next += "?published=1"
		err = s.school.PublishDraft(ctx, b.Problem, r.PostForm.Has("anyway"))
	case action == "confirm":
		err = s.saveEdit(r, b, func(e *bank.Edit) error { return e.Confirm(r.PostForm["topic"]) })
	case r.PostForm.Has("statement"):
		err = s.saveEdit(r, b, func(e *bank.Edit) error { return e.MakeStatement(r.PostForm.Get("statement")) })
	case action == "check":
		err = s.school.Bank.AskFindings(ctx, b.VersionID)
	case action == "discard" && b.Published != 0:
		err = s.school.Bank.Discard(ctx, b.Problem)
	case action == "remove":
		next, err = "/teacher/bank?removed=1", s.school.Bank.Remove(ctx, b.Problem)
	case action == "restore":
		err = s.resave(r, b.Name, func(*bank.Edit) {}, bank.Draft{Name: b.Name, After: b.VersionID})
	default:
		err = school.ErrChoice
	}
	return r.conclude(err, next, again)
}

func (s *Server) copyProblem(r *request, b banked, name string) error {
	return s.resave(r, b.Name, func(e *bank.Edit) { e.Rename(name) }, bank.Draft{Name: name, Owner: r.view.Who.ID})
}

// resave makes a draft of the version of a problem that the page showed.
func (s *Server) resave(r *request, name string, change func(*bank.Edit), as bank.Draft) error {
	shown, err := s.findBanked(r, name, number(r.PostForm.Get("shown")))
	if errors.Is(err, school.ErrNotFound) {
		return bank.ErrStale
	} else if err != nil {
		return err
	}
	edit, err := s.school.Bank.Edit(r.Context(), shown.Problem)
	if err != nil {
		return err
	}
	change(edit)
	_, err = edit.Save(r.Context(), as)
	return err
}
