package school

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Lesson is how one class stands in an assignment or a practice at this moment, for its teacher.
type Lesson struct {
	// Problems are those that any of the pupils has.
	Problems []store.AssignmentProblem
	Pupils   []*Seat
	// Groups has the failures by problem and mistake, the largest first.
	Groups []*Group
}

// Seat is one pupil in a lesson.
type Seat struct {
	*roster.Person
	// Efforts has one for each of the lesson's problems.
	Efforts []*Effort
	// Current is the one that they last worked on, or nil if they have not begun.
	Current *Effort
	// Help is their request, or nil.
	Help    *store.HelpRequest
	Trouble Trouble
	Excused bool
}

// LessonClasses lists those of an assignment's classes that the viewer teaches, without the archived ones unless all
// are. For an assignment that is given to every pupil, it lists all of the viewer's.
func (v View) LessonClasses(a *roster.Assignment) []*roster.Class {
	if a.IsPractice() && len(a.Classes) == 0 {
		return nil
	}
	classes := roster.Where(v.Classes(), a.GivenTo)
	current := roster.Where(classes, func(c *roster.Class) bool { return !c.Archived })
	if len(current) > 0 || len(a.Classes) == 0 {
		return current
	}
	return classes
}

// LessonPupils lists the pupils of an assignment whom the viewer oversees: those of a class, or all if that is nil.
func (v View) LessonPupils(a *roster.Assignment, class *roster.Class) []*roster.Person {
	if a.IsPractice() && class == nil {
		return nil
	}
	people := v.roster.People
	if class != nil {
		people = class.Pupils
	}
	return roster.Where(people, func(p *roster.Person) bool { return a.Includes(p) && v.Oversees(a, p) })
}

// lessonTick is how stale the times on a lesson's page may get while nothing else changes.
const lessonTick = 15 * time.Second

// LessonVersion changes with any state, request for help or explanation, and with each lessonTick. It does not change
// with each key that a pupil presses, and reads no submission.
func (v View) LessonVersion(ctx context.Context, a *roster.Assignment) (string, error) {
	changes, err := v.school.Store.LessonChanges(context.WithoutCancel(ctx), a.ID)
	return store.Digest(fmt.Sprintln(changes, v.roster.Revision, v.Now.Truncate(lessonTick).Unix()))[:16], err
}

// Lesson returns the work of LessonPupils. It starts the search for at most one failure's explanation.
func (v View) Lesson(ctx context.Context, a *roster.Assignment, class *roster.Class) (Lesson, error) {
	lesson := v.blankLesson(a, v.LessonPupils(a, class))
	if err := errors.Join(v.addWork(ctx, a, lesson), v.addHelp(ctx, a, lesson)); err != nil {
		return lesson, err
	}
	for _, seat := range lesson.Pupils {
		seat.assess(v.Now, a.End(seat.ID).Passed(v.Now))
	}
	var err error
	lesson.Groups, err = v.groups(ctx, a, lesson.Pupils)
	return lesson, err
}

// lessonProblems lists the problems that an assignment or a practice shows.
func (v View) lessonProblems(a *roster.Assignment) (all []store.AssignmentProblem) {
	if !a.IsPractice() {
		return a.Shown()
	}
	for _, t := range v.Tasks(a.Topic()) {
		all = append(all, store.AssignmentProblem{Name: t.Name, Title: t.Title.Ro})
	}
	return all
}

func (v View) blankLesson(a *roster.Assignment, pupils []*roster.Person) Lesson {
	lesson := Lesson{Problems: v.lessonProblems(a)}
	for _, pupil := range pupils {
		seat := &Seat{Person: pupil, Excused: a.Arrangements[pupil.ID].Excused}
		for _, problem := range lesson.Problems {
			effort := &Effort{Problem: problem.Name, State: NotBegun}
			if !a.Gives(pupil.ID, problem) {
				effort.State = NotGiven
			}
			seat.Efforts = append(seat.Efforts, effort)
		}
		lesson.Pupils = append(lesson.Pupils, seat)
	}
	return lesson
}

func (l Lesson) seat(person int64) *Seat {
	if at := slices.IndexFunc(l.Pupils, func(s *Seat) bool { return s.ID == person }); at >= 0 {
		return l.Pupils[at]
	}
	return nil
}

// effort is nil unless the pupil is in the lesson and has the problem.
func (l Lesson) effort(person int64, problem string) *Effort {
	seat := l.seat(person)
	at := slices.IndexFunc(l.Problems, func(p store.AssignmentProblem) bool { return p.Name == problem })
	if seat == nil || at < 0 || seat.Efforts[at].State == NotGiven {
		return nil
	}
	return seat.Efforts[at]
}

func (v View) addWork(ctx context.Context, a *roster.Assignment, lesson Lesson) error {
	var people []int64
	for _, seat := range lesson.Pupils {
		people = append(people, seat.ID)
	}
	results, err := v.school.Store.LessonResults(ctx, a.ID, people)
	if err != nil {
		return err
	}
	for i, result := range results {
		if effort := lesson.effort(result.PersonID, result.Problem); effort != nil {
			effort.addAttempt(&results[i], marks.Rule(a.Attempts))
		}
	}
	drafts, err := v.school.Store.DraftTimesIn(context.WithoutCancel(ctx), a.ID, store.IDs(people...))
	for _, draft := range drafts {
		if effort := lesson.effort(draft.PersonID, draft.Problem); effort != nil {
			effort.addDraft(draft)
		}
	}
	return err
}

func (v View) addHelp(ctx context.Context, a *roster.Assignment, lesson Lesson) error {
	requests, err := v.school.Store.HelpRequestsIn(context.WithoutCancel(ctx), a.ID)
	for i, request := range requests {
		if seat := lesson.seat(request.PersonID); seat != nil {
			seat.Help = &requests[i]
		}
	}
	return err
}
