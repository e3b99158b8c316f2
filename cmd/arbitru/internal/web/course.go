package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems/course"
)

func (s *Server) courseRoutes() []route {
	return []route{
		{"GET /teacher/course", teacher, s.coursePage},
		{"GET /teacher/course/{name}", teacher, s.ofExercise(exercisePage)},
		{"POST /teacher/course/{name}", teacher, s.ofExercise(s.copyExercise)},
		{"GET /teacher/course/{name}/print", teacher, s.ofExercise(s.printExercise)},
	}
}

type courseData struct {
	Chapters []course.Chapter
	// Found has the chapters that have exercises which were looked for, with only those.
	Found []course.Chapter
	// Ticked are all the ticked exercises, and Aside those of them that this search did not find.
	Ticked, Aside []*course.Exercise
	// Narrowed is set if a chapter may be shown without some of its exercises.
	Narrowed bool
}

// Difficulties are those to choose from.
func (courseData) Difficulties() (all []int) {
	for i := range course.Hardest {
		all = append(all, i+1)
	}
	return all
}

type listedExercise struct {
	*course.Exercise
	Ticked bool
}

// Listing gives each exercise its box.
func (d courseData) Listing(exercises []*course.Exercise) (rows []listedExercise) {
	for _, e := range exercises {
		rows = append(rows, listedExercise{e, slices.Contains(d.Ticked, e)})
	}
	return rows
}

func (s *Server) coursePage(r *request) error {
	whole := s.school.Bank.Course()
	words, difficulty := strings.Fields(names.Unaccented(r.Form.Get("q"))), int(number(r.Form.Get("difficulty")))
	data := courseData{Chapters: whole.Chapters, Ticked: tickedIn(whole, r.Form), Narrowed: len(words) > 0 || difficulty != 0}
	var found []*course.Exercise
	for _, chapter := range whole.Chapters {
		if only := int(number(r.Form.Get("in"))); only != 0 && only != chapter.Number {
			continue
		}
		chapter.Exercises = roster.Where(chapter.Exercises, func(e *course.Exercise) bool {
			return (difficulty == 0 || e.Difficulty == difficulty) && mentions(chapter, e, words)
		})
		if len(chapter.Exercises) > 0 {
			data.Found = append(data.Found, chapter)
			found = append(found, chapter.Exercises...)
		}
	}
	data.Aside = roster.Where(data.Ticked, func(e *course.Exercise) bool { return !slices.Contains(found, e) })
	return r.render("course", data)
}

// mentions reports whether each word is in an exercise's name, its statements or its chapter's title.
func mentions(chapter course.Chapter, e *course.Exercise, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := names.Unaccented(strings.Join([]string{e.Name, e.Statement.Ro, e.Statement.En, chapter.Title.Ro, chapter.Title.En}, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// tickedIn lists, once each and in the course's order, the exercises that are ticked by themselves or by their chapter.
func tickedIn(whole *course.Course, query url.Values) []*course.Exercise {
	return roster.Where(whole.Exercises, func(e *course.Exercise) bool {
		return slices.Contains(query["exercise"], e.Name) || slices.Contains(query["chapter"], fmt.Sprint(e.Chapter))
	})
}

// offerCourse adds the course to an assignment's form: the exercises that were ticked on its page, and the others to
// choose from.
func (form *settingsForm) offerCourse(r *request, whole *course.Course) {
	if form.Contest {
		return
	}
	if form.ID == 0 && r.Method == http.MethodGet {
		form.Ticked = tickedIn(whole, r.Form)
	}
	if len(form.Ticked) > 0 {
		form.Title = titleFor(whole, form.Ticked, r.language)
		if len(form.ClassChoices) == 1 {
			form.Classes = form.ClassChoices
		}
	}
	for _, chapter := range whole.Chapters {
		chapter.Exercises = roster.Where(chapter.Exercises, func(e *course.Exercise) bool {
			return !slices.Contains(form.Ticked, e) && !slices.ContainsFunc(form.Problems, bank.Called(course.Prefix+e.Name))
		})
		if len(chapter.Exercises) > 0 {
			form.Exercises = append(form.Exercises, chapter)
		}
	}
}

// titleFor suggests a title for an assignment of some exercises, such as "Decisions (1, 2, 5)".
func titleFor(whole *course.Course, ticked []*course.Exercise, language string) string {
	if len(ticked) == 1 {
		return ticked[0].Title.In(language)
	}
	var parts []string
	for _, chapter := range whole.Chapters {
		var places []string
		for _, e := range ticked {
			if e.Chapter == chapter.Number {
				places = append(places, fmt.Sprint(e.Place))
			}
		}
		switch len(places) {
		case 0:
		case len(chapter.Exercises):
			parts = append(parts, chapter.Title.In(language))
		default:
			parts = append(parts, fmt.Sprintf("%s (%s)", chapter.Title.In(language), strings.Join(places, ", ")))
		}
	}
	title := strings.Join(parts, "; ")
	if utf8.RuneCountInString(title) > school.LongestTitle {
		return i18n.In(language).Say("page.course.mixed_title")
	}
	return title
}
