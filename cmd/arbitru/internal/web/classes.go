package web

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// ofClass gives a handler the class in the path, if it is the viewer's.
func ofClass(handle func(*request, *roster.Class) error) func(*request) error {
	return func(r *request) error {
		if class := r.view.Roster().Class(r.id()); r.view.Teaches(class) {
			return handle(r, class)
		}
		return school.ErrNotFound
	}
}

func classesPage(r *request) error {
	return r.render("classes", roster.Where(r.view.Classes(), func(c *roster.Class) bool { return c.Archived }))
}

func (s *Server) addClass(r *request) error {
	id, err := s.school.AddClass(r.Context(), r.PostForm.Get("name"), r.view.Who.ID)
	return r.conclude(err, fmt.Sprint("/teacher/pupils?in=", id), classesPage)
}

func teachers(r *request) []*roster.Person {
	return roster.Where(r.view.Roster().People, func(p *roster.Person) bool { return p.Teacher && !p.Removed })
}

// classSeal is a digest of a class's settings, by which a form that is out of date is refused.
func classSeal(c *roster.Class) string {
	text := fmt.Sprintln(c.Class)
	for _, p := range c.Teachers {
		text += fmt.Sprintln(p.ID)
	}
	return store.Digest(text)
}

func (s *Server) classPage(r *request, class *roster.Class) error {
	book, err := s.school.Sheets.OfClass(r.Context(), r.view.Roster(), class, nil)
	if err != nil {
		return err
	}
	if errors.Is(r.fault, school.ErrStale) {
		r.Form = r.URL.Query()
	}
	type row struct {
		marks.PupilRow
		Progress marks.Progress
	}
	const hardest = 12
	data := struct {
		marks.ClassMarks
		// Weakest lists the pupils who have had work due, the furthest behind first.
		Pupils, Weakest []row
		Hardest         []marks.Difficulty
		Teachers        []*roster.Person
		Seal            string
	}{ClassMarks: book, Hardest: book.Difficulties(), Teachers: teachers(r), Seal: classSeal(class)}
	for _, pupil := range book.Rows {
		data.Pupils = append(data.Pupils, row{pupil, book.Progress(pupil)})
	}
	data.Weakest = roster.Where(data.Pupils, func(p row) bool { return !p.Former && p.Progress.Percent >= 0 })
	slices.SortStableFunc(data.Weakest, func(a, b row) int { return a.Progress.Percent - b.Progress.Percent })
	data.Hardest = data.Hardest[:min(len(data.Hardest), hardest)]
	return r.render("class", data)
}

func (s *Server) changeClass(r *request, class *roster.Class) (err error) {
	next := r.URL.Path + "?saved=1"
	switch name := strings.TrimSpace(r.PostForm.Get("next")); {
	case r.PostForm.Get("seal") != classSeal(class):
		err = school.ErrStale
	case r.action() == "archive":
		_, err = s.school.EndYear(r.Context(), class.ID, "")
	case r.action() == "up" && name == "":
		err = i18n.Refuse(i18n.Invalid, "refusal.no_next_name")
	case r.action() == "up":
		var id int64
		id, err = s.school.EndYear(r.Context(), class.ID, name)
		next = fmt.Sprintf("/teacher/classes/%d?saved=1", id)
	default:
		settings := people.ClassSettings{
			Name: r.PostForm.Get("name"), Scale: strings.TrimSpace(r.PostForm.Get("scale")),
		}
		for _, id := range r.PostForm["teacher"] {
			settings.Teachers = append(settings.Teachers, number(id))
		}
		if !slices.Contains(settings.Teachers, r.view.Who.ID) {
			next = "/teacher/classes?saved=1"
		}
		if _, err = marks.ParseScale(settings.Scale); err == nil {
			err = s.school.SaveClass(r.Context(), class.ID, settings)
		}
	}
	return r.conclude(err, next, ofClass(s.classPage))
}

func (s *Server) classMarks(r *request, class *roster.Class) error {
	return s.downloadMarks(r, class, class.Name)
}

func (s *Server) assignmentMarks(r *request) error {
	return s.downloadMarks(r, nil, assignmentsFile(r))
}

func (s *Server) downloadMarks(r *request, class *roster.Class, name string) error {
	file := path.Base(r.URL.Path)
	if file != "marks.csv" && file != "marks.xlsx" {
		return school.ErrNotFound
	}
	book, err := s.marksToDownload(r, class)
	if err != nil {
		return err
	}
	table := report.ClassTable(r.language, r.view.Roster(), book)
	return r.download(name+path.Ext(file), report.ClassWriter(file, r.language, table))
}

func (s *Server) marksToDownload(r *request, class *roster.Class) (marks.ClassMarks, error) {
	if class != nil {
		return s.school.Sheets.OfClass(r.Context(), r.view.Roster(), class, nil)
	}
	sheet, err := r.view.Sheet(r.Context(), r.in)
	if err != nil {
		return marks.ClassMarks{}, err
	}
	return marks.OfSheet(sheet), nil
}
