package school

import (
	"context"
	"errors"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// MayAskForHelp reports whether the viewer would show on the lesson's page of an assignment or a practice.
func (v View) MayAskForHelp(a *roster.Assignment) bool {
	return a != nil && a.Includes(v.Who) && !a.IsArchivedFor(v.Who)
}

// AskForHelp raises the viewer's hand on a problem. If it is up for another problem, it keeps its place in the line.
func (v View) AskForHelp(ctx context.Context, a *roster.Assignment, problem string) error {
	p, err := v.Problem(ctx, a, problem)
	if err != nil {
		return err
	}
	if !v.MayAskForHelp(a) {
		return ErrNotFound
	}
	if !v.school.asking.Allow("help " + v.key()) {
		return ErrTooOften
	}
	return v.school.Store.Write(ctx, func(q *store.Queries) error {
		return q.AskForHelp(ctx, a.ID, v.Who.ID, p.Name, store.At(v.Now))
	})
}

// HelpAskedOn names the problem on which the viewer's hand is up, or is "".
func (v View) HelpAskedOn(ctx context.Context, a *roster.Assignment) (string, error) {
	request, err := v.school.Store.HelpRequestOf(ctx, a.ID, v.Who.ID)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return request.Problem, err
}

// WithdrawHelp lowers the viewer's hand, if it is up.
func (v View) WithdrawHelp(ctx context.Context, a *roster.Assignment) error {
	return v.school.Store.Write(ctx, func(q *store.Queries) error { return q.DeleteHelpRequest(ctx, a.ID, v.Who.ID) })
}

// ClearHelp is a teacher's end to a request. One that has gone already is no fault.
func (v View) ClearHelp(ctx context.Context, a *roster.Assignment, id int64) error {
	requests, err := v.school.Store.HelpRequestsIn(ctx, a.ID)
	for _, request := range requests {
		if request.ID != id {
			continue
		}
		if !v.Oversees(a, v.roster.Person(request.PersonID)) {
			return ErrNotFound
		}
		defer v.school.bell.ring(v.school.Now, request.PersonID)
		return v.school.Store.Write(ctx, func(q *store.Queries) error {
			return q.DeleteHelpRequest(ctx, a.ID, request.PersonID)
		})
	}
	return err
}

// Hands counts the pupils of one lesson who wait for help.
type Hands struct {
	Assignment *roster.Assignment
	// Class is nil if they are in none of LessonClasses.
	Class *roster.Class
	Count int
}

// Hands lists the lessons in which a teacher's pupils have lately asked for help.
func (v View) Hands(ctx context.Context) (all []*Hands, err error) {
	const fresh = 12 * time.Hour
	requests, err := v.school.Store.HelpRequestsSince(ctx, store.At(v.Now.Add(-fresh)))
	byLesson := map[Hands]*Hands{}
	for _, request := range requests {
		a, pupil := v.assignmentOrPractice(request.AssignmentID), v.roster.Person(request.PersonID)
		if !v.Oversees(a, pupil) || !a.Includes(pupil) {
			continue
		}
		lesson := Hands{Assignment: a}
		if classes := roster.Where(v.LessonClasses(a), func(c *roster.Class) bool { return pupil.In(c) }); classes != nil {
			lesson.Class = classes[0]
		}
		if byLesson[lesson] == nil {
			byLesson[lesson] = new(lesson)
			all = append(all, byLesson[lesson])
		}
		byLesson[lesson].Count++
	}
	return all, err
}

func (v View) assignmentOrPractice(id int64) *roster.Assignment {
	return v.roster.HomeOf(store.Submission{AssignmentID: id})
}
