package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// openingsForm has a box for each topic and class. It also sends which were ticked when it was shown, so that saving
// closes nothing that a colleague has opened since.
type openingsForm struct {
	Classes []*roster.Class
	Rows    []openingsRow
	// Narrowed is set if it has only the chapters that were ticked in the course.
	Narrowed bool
}

type openingsRow struct {
	Topic    roster.Topic
	Problems int
	Boxes    []openingBox
}

type openingBox struct {
	school.Opening
	Ticked bool
}

// Value names the class and the topic, as "7/3/" or "7/0/graphs".
func (b openingBox) Value() string {
	return fmt.Sprintf("%d/%d/%s", b.Class.ID, b.Topic.Chapter, b.Topic.Tag)
}

func (r *request) openingOf(value string, open bool) school.Opening {
	class, topic, _ := strings.Cut(value, "/")
	chapter, tag, _ := strings.Cut(topic, "/")
	return school.Opening{
		Class: r.view.Roster().Class(number(class)), Topic: roster.Topic{Chapter: int(number(chapter)), Tag: tag}, Open: open,
	}
}

func newOpeningsForm(r *request, classes []*roster.Class, topics []roster.Topic) openingsForm {
	form := openingsForm{Classes: roster.Where(classes, func(c *roster.Class) bool { return !c.Archived })}
	for _, topic := range topics {
		row, practice := openingsRow{Topic: topic, Problems: len(r.view.Tasks(topic))}, r.view.Roster().PracticeOf(topic)
		for _, class := range form.Classes {
			open := practice != nil && practice.IsOpenTo(class)
			row.Boxes = append(row.Boxes, openingBox{school.Opening{Class: class, Topic: topic, Open: open}, open})
		}
		form.Rows = append(form.Rows, row)
	}
	return form
}

// tickedChapters lists those that were ticked on the course's page, or that have a ticked exercise.
func tickedChapters(r *request) []roster.Topic {
	return roster.Where(r.view.Topics(), func(topic roster.Topic) bool {
		isTicked := func(t school.Task) bool { return slices.Contains(r.Form["exercise"], t.Name) }
		return topic.Chapter != 0 &&
			(slices.Contains(r.Form["chapter"], strconv.Itoa(topic.Chapter)) || slices.ContainsFunc(r.view.Tasks(topic), isTicked))
	})
}

func openingsPage(r *request) error {
	ticked := tickedChapters(r)
	if len(ticked) == 0 {
		return r.render("openings", newOpeningsForm(r, r.view.Classes(), r.view.Topics()))
	}
	form := newOpeningsForm(r, r.view.Classes(), ticked)
	form.Narrowed = true
	if len(form.Classes) == 1 {
		for _, row := range form.Rows {
			row.Boxes[0].Ticked = true
		}
	}
	return r.render("openings", form)
}

func setPractice(r *request) error {
	ticked, was := r.PostForm["open"], r.PostForm["was"]
	// A ticked box always opens, so that a form which Back has brought again does what it shows.
	var openings []school.Opening
	for _, value := range ticked {
		openings = append(openings, r.openingOf(value, true))
	}
	for _, value := range was {
		if !slices.Contains(ticked, value) {
			openings = append(openings, r.openingOf(value, false))
		}
	}
	class := r.view.Roster().Class(number(r.PostForm.Get("class")))
	if !r.view.Teaches(class) {
		return r.conclude(r.view.SetPractice(r.Context(), openings), "/teacher/practice?saved=1", openingsPage)
	}
	if r.action() == "all" {
		for _, topic := range roster.Where(r.view.Topics(), func(t roster.Topic) bool { return t.Chapter != 0 }) {
			openings = append(openings, school.Opening{Class: class, Topic: topic, Open: true})
		}
	}
	next := fmt.Sprintf("/teacher/classes/%d/practice?saved=1", class.ID)
	return r.conclude(r.view.SetPractice(r.Context(), openings), next, func(r *request) error { return classPracticePage(r, class) })
}

type classPracticeData struct {
	Class *roster.Class
	school.ClassProgress
	Openings openingsForm
}

// practicesOf lists those that are open to a class, or were when it was archived.
func practicesOf(r *request, class *roster.Class) []*roster.Assignment {
	return roster.Where(r.view.Roster().Practices, func(a *roster.Assignment) bool { return slices.Contains(a.Classes, class) })
}

func classPracticePage(r *request, class *roster.Class) error {
	progress, err := r.view.ProgressOf(r.Context(), class, practicesOf(r, class))
	if err != nil {
		return err
	}
	openings := newOpeningsForm(r, []*roster.Class{class}, r.view.Topics())
	return r.render("class practice", classPracticeData{class, progress, openings})
}

func topicPage(r *request, class *roster.Class) error {
	practice := r.view.Practice(number(r.PathValue("practice")))
	if practice == nil {
		return school.ErrNotFound
	}
	progress, err := r.view.ProgressOf(r.Context(), class, []*roster.Assignment{practice})
	if err != nil {
		return err
	}
	return r.render("topic", classPracticeData{Class: class, ClassProgress: progress})
}
