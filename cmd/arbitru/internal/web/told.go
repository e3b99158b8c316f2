package web

import (
	"context"
	"net/http"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// told is what a teacher has said to one pupil alone, and the pupil has yet to read. Every page of theirs shows it.
type told struct {
	Notes    []school.Message
	Comments []commentedWork
}

// Told leaves out the comments on the submission that the page itself shows.
func (p page) Told() (told, error) {
	const mostNotes = 3
	r := p.request
	notes, err := r.view.UnreadNotes(r.Context())
	if err != nil {
		return told{}, err
	}
	shown, _ := p.Data.(submissionData)
	comments, err := r.commented(func(c school.Commented) bool { return c.Unread && c.ID != shown.ID })
	return told{notes[:min(len(notes), mostNotes)], comments}, err
}

// TitleOf is that of a problem in an assignment or a practice.
func (p page) TitleOf(a *roster.Assignment, problem string) string {
	return p.request.problemTitle(a, problem)
}

// Hands lists the lessons in which pupils wait for the teacher, but for the one that the page itself shows.
func (p page) Hands() ([]*school.Hands, error) {
	all, err := p.View.Hands(p.request.Context())
	isElsewhere := func(h *school.Hands) bool {
		return p.Watched() != p.LessonAddress(h.Assignment, h.Class) && p.Watched() != p.LessonAddress(h.Assignment, nil)
	}
	return roster.Where(all, isElsewhere), err
}

// Watched is the address of the live page, on that page and in its notice. Anywhere else it is empty.
func (p page) Watched() string {
	if lesson, isLive := p.Data.(*lessonData); isLive {
		return lesson.Address()
	}
	return p.Form.Get("watched")
}

// AsksForHelpOn reports whether the pupil's hand is up for a problem.
func (p page) AsksForHelpOn(problem string) (bool, error) {
	asked, err := p.HelpAskedOn(p.request.Context(), p.In)
	return asked == problem, err
}

// toldPart also has the button for help, if the request names a problem.
func toldPart(r *request) error {
	problem := r.Form.Get("problem")
	if problem != "" {
		if err := r.enterAny(); err != nil {
			problem = "" // the page has been open since before its assignment was closed
		}
	}
	return r.write("told part", r.page(problem))
}

// awaitTold answers as soon as there is news for the viewer since a moment, in microseconds. If there is none for a
// while, it answers with no content, before any proxy gives up on it.
func awaitTold(r *request) error {
	const patience = 40 * time.Second
	ctx, stop := context.WithTimeout(r.Context(), patience)
	defer stop()
	if !r.view.AwaitNews(ctx, time.UnixMicro(number(r.Form.Get("since")))) {
		r.w.WriteHeader(http.StatusNoContent)
	}
	return nil
}

func markNoteRead(r *request) error {
	err := r.view.MarkNoteRead(r.Context(), r.id())
	if err == nil {
		r.redirect(r.cameFrom())
	}
	return err
}

func askForHelp(r *request) (err error) {
	if r.action() == "withdraw" {
		err = r.view.WithdrawHelp(r.Context(), r.in)
	} else {
		err = r.view.AskForHelp(r.Context(), r.in, r.PathValue("name"))
	}
	if err == nil {
		r.redirect(r.problemAddress() + "#help")
	}
	return err
}
