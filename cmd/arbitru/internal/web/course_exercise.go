package web

import (
	"html/template"
	"io/fs"
	"path"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/course"
)

// An exercise is one of the course's as the binary has it. Reading it stores nothing.
type exercise struct {
	*course.Exercise
	Within *course.Chapter
	loaded bank.Problem
}

func (s *Server) ofExercise(handle func(*request, exercise) error) func(*request) error {
	return func(r *request) error {
		whole := s.school.Bank.Course()
		e := whole.Find(r.PathValue("name"))
		if e == nil {
			return school.ErrNotFound
		}
		p, err := s.school.Bank.Exercise(e.Name)
		if err != nil {
			return err
		}
		return handle(r, exercise{e, whole.Chapter(e.Chapter), p})
	}
}

type exerciseData struct {
	exercise
	Shown        problemData
	ShownHints   []template.HTML
	ShownNote    template.HTML
	Right, Wrong []shownSolution
}

type shownSolution struct {
	problems.Solution
	Name  string
	Lines []template.HTML
}

// Verdicts are those that the solution may get.
func (s shownSolution) Verdicts() (all []judge.Verdict) {
	for verdict := range strings.FieldsFuncSeq(s.Verdict, func(r rune) bool { return r == '|' }) {
		all = append(all, judge.Verdict(verdict))
	}
	return all
}

func exercisePage(r *request, e exercise) (err error) {
	p, data := e.loaded.Problem, exerciseData{exercise: e}
	// No exercise has a picture.
	ownPath := func(name string) string { return name }
	data.Shown, err = asPupilsSee(p, e.Statement.In(r.language), ownPath, r.view.Examples(r.Context(), p))
	if err != nil {
		return err
	}
	data.Shown.Terms = r.view.Terms(p)
	if err := data.addAdvice(r.language); err != nil {
		return err
	}
	if err := data.addSolutions(p); err != nil {
		return err
	}
	return r.render("exercise", data)
}

func (d *exerciseData) addAdvice(language string) error {
	for _, hint := range d.Hints(language) {
		page, err := statement.Render(hint, "/")
		if err != nil {
			return err
		}
		d.ShownHints = append(d.ShownHints, page.HTML)
	}
	note, err := statement.Render(d.Note(language), "/")
	d.ShownNote = note.HTML
	return err
}

func (d *exerciseData) addSolutions(p *problems.Problem) error {
	for _, solution := range p.Solutions {
		source, err := fs.ReadFile(p.FS, solution.File)
		if err != nil {
			return err
		}
		shown := shownSolution{solution, path.Base(solution.File), highlight.Lines(string(source), "", solution.File)}
		if solution.Verdict == string(judge.Accepted) {
			d.Right = append(d.Right, shown)
		} else {
			d.Wrong = append(d.Wrong, shown)
		}
	}
	return nil
}

func (s *Server) copyExercise(r *request, e exercise) error {
	name := strings.TrimSpace(r.PostForm.Get("name"))
	edit, err := s.school.Bank.Edit(r.Context(), e.loaded)
	if err == nil {
		edit.Rename(name)
		_, err = edit.Save(r.Context(), bank.Draft{Name: name, Owner: r.view.Who.ID})
	}
	return r.conclude(err, savedAddress(r, name), func(r *request) error { return exercisePage(r, e) })
}

func (s *Server) printExercise(r *request, e exercise) error {
	return s.printBanked(r, banked{Problem: e.loaded})
}
