package web

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A markRow is one pupil in an assignment.
type markRow struct {
	marks.Mark
	Work     marks.Work
	Arranged store.Arrangement
}

func rowOf(sheet *marks.Sheet, p *roster.Person) markRow {
	return markRow{sheet.Mark(p, nil), sheet.Work[p.ID], sheet.Arrangements[p.ID]}
}

func (s *Server) marksPage(r *request) error {
	sheet, err := r.view.Sheet(r.Context(), r.in)
	if err != nil {
		return err
	}
	data := struct {
		Problems []store.AssignmentProblem
		Rows     []markRow
		Live     bool
		Uploads  uploadsData
		// Stale is set if a mark has a fix waiting, and Rejudging if that needs nothing more of the teacher.
		Stale, Rejudging bool
		// Later are the pupils who joined after it was due.
		Later []*roster.Person
		// Gradebooks are the viewer's classes that can have it in their means.
		Gradebooks []*roster.Class
	}{Problems: sheet.Graded, Uploads: uploadsData{largestUpload, r, s.school.Store}}
	for _, p := range sheet.Listed() {
		row := rowOf(sheet, p)
		data.Rows, data.Live = append(data.Rows, row), data.Live || row.State == marks.Pending
		data.Stale = data.Stale || row.Stale
	}
	if data.Stale {
		state, err := s.reviewState(r)
		if err != nil {
			return err
		}
		data.Rejudging = state.Queued > 0 && r.in.Open(r.view.Now)
		data.Live = data.Live || data.Rejudging
	}
	data.Later = roster.Where(r.in.Pupils(), func(p *roster.Person) bool {
		return len(r.in.Classes) > 0 && !sheet.Lists(p) && r.view.MayMark(r.in, p)
	})
	data.Gradebooks = roster.Where(r.view.Classes(), func(c *roster.Class) bool {
		return r.in.GivenTo(c) && (len(r.in.Classes) > 0 || sheet.WasTakenBy(c))
	})
	return r.render("marks", data)
}

// seal is a digest of an arrangement, by which a form that is out of date is refused.
func seal(a store.Arrangement) string {
	return store.Digest(fmt.Sprintln(a.StartsAt.UnixMilli(), a.DueAt.UnixMilli(), a.Excused, a.OwnMark, a.Note))
}

func (s *Server) arrangementPage(r *request) error {
	sheet, err := r.view.Sheet(r.Context(), r.in)
	person := r.view.Roster().Person(r.id())
	if err != nil || !r.view.Oversees(r.in, person) || !r.in.Included(person) {
		return cmp.Or(err, school.ErrNotFound)
	}
	row, forms := rowOf(sheet, person), appealForms(r, sheet, person)
	if errors.Is(r.fault, school.ErrStale) || r.PostForm.Has("problem") {
		r.Form = r.URL.Query()
	}
	return r.render("arrangement", struct {
		markRow
		// OfAppeal is set if the fault is that of an appeal's form.
		OfAppeal bool
		Seal     string
		Forms    []appealForm
	}{row, slices.ContainsFunc(forms, func(f appealForm) bool { return f.Refused }), seal(row.Arranged), forms})
}

func (s *Server) arrange(r *request) error {
	if !r.view.MayMark(r.in, r.view.Roster().Person(r.id())) {
		return school.ErrNotFound
	}
	stored := r.in.Arrangements[r.id()]
	start, errStart := postedTime(r, "start", stored.StartsAt)
	due, errDue := postedTime(r, "due", stored.DueAt)
	arranged := store.Arrangement{
		AssignmentID: r.in.ID, PersonID: r.id(), StartsAt: start, DueAt: due, Excused: r.PostForm.Has("excused"),
		OwnMark: strings.Replace(strings.TrimSpace(r.PostForm.Get("mark")), ",", ".", 1), Note: r.PostForm.Get("note"),
	}
	err := cmp.Or(errStart, errDue, r.doubtOwnTimes(stored, arranged))
	if err == nil {
		seen := func(before store.Arrangement) bool { return seal(before) == r.PostForm.Get("seal") }
		err = r.view.Arrange(r.Context(), arranged, seen)
	}
	return r.conclude(err, fmt.Sprintf("/teacher/assignments/%d/marks?saved=1", r.in.ID), s.arrangementPage)
}

func (s *Server) reportOf(r *request, withCopies bool) (pages report.Pages, err error) {
	grader := grading.Grader{Judge: s.school.Judge}
	pages = report.Pages{Title: report.Title(r.language, r.in), Language: r.language}
	pages.Source = func(entry *grading.Entry) ([]byte, error) { return grader.Source(r.Context(), entry) }
	if pages.Book, err = grading.OfAssignment(r.Context(), s.school, r.view, r.in); err == nil && withCopies {
		pages.Copies, err = grader.Copies(r.Context(), pages.Book)
	}
	return pages, err
}

func (s *Server) similarPage(r *request) error {
	pages, err := s.reportOf(r, true)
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

func (s *Server) gradebook(r *request) error {
	file := r.PathValue("file")
	if !slices.Contains([]string{"marks.csv", "marks.xlsx", "report.html"}, file) {
		return school.ErrNotFound
	}
	pages, err := s.reportOf(r, file == "report.html")
	if err != nil {
		return err
	}
	return r.download(assignmentsFile(r)+path.Ext(file), pages.Writer(file))
}

// assignmentsFile names a download for its classes and title.
func assignmentsFile(r *request) string {
	return strings.Join(append(roster.ClassNames(r.in.Classes), report.Title(r.language, r.in)), " ")
}
