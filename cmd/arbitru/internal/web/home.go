package web

import (
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// homeData has what is due soonest first, and what ended last.
type homeData struct {
	Open, Coming, Ended []school.Own
	// Pace is how many milliseconds pass between two looks for a change.
	Pace int
}

// enterContest puts a page that names no assignment in the contest, if one is served for the viewer.
func (s *Server) enterContest(r *request) {
	if contest := r.view.Roster().Contest; s.school.ServesContest() && contest != nil {
		r.in, _ = r.view.Assignment(r.Context(), contest.ID) // it may be another class's
	}
}

func (s *Server) homePage(r *request) error {
	seen, err := r.view.Assignments(r.Context())
	if err != nil {
		return err
	}
	s.enterContest(r)
	data := homeData{Pace: 30_000}
	for _, a := range seen {
		// A contest with no end is not listed as work to do unless it is being served.
		unserved := a.Contest && a != r.in && a.DueAt.IsZero()
		over := unserved || !a.Current() || r.view.Timing(a) == store.Practice
		if r.view.Who.Teacher && over && a != r.in {
			continue
		}
		data.Pace = paceFor(data.Pace, a, r.view.Who.ID, r.view.Now)
		started := a.StartedFor(r.view.Who.ID, r.view.Now)
		own, err := r.view.Own(r.Context(), a)
		switch {
		case err != nil:
			return err
		case !started && !a.Current():
			// It will never start for this class.
		case !started:
			data.Coming = append(data.Coming, own)
			if a == r.in || a.StartFor(r.view.Who.ID).Sub(r.view.Now) < time.Hour {
				data.Pace = min(data.Pace, 3000)
			}
		case a == r.in:
			data.Open = slices.Insert(data.Open, 0, own)
		case over:
			data.Ended = slices.Insert(data.Ended, 0, own)
		default:
			data.Open = append(data.Open, own)
		}
	}
	return r.render("home", data)
}

func noticePart(r *request) error {
	if r.Form.Get("assignment") == "" {
		r.server.enterContest(r)
	} else if err := r.enterAny(); err != nil {
		return err
	}
	return r.render("notice", nil)
}

func assignmentPage(r *request) error {
	own, errOwn := r.view.Own(r.Context(), r.in)
	messages, err := r.view.Messages(r.Context(), r.in)
	if err := errors.Join(errOwn, err); err != nil {
		return err
	}
	return r.render("assignment", struct {
		school.Own
		Announcements []school.Message
	}{own, roster.Where(messages, school.Message.IsAnnouncement)})
}

func assignmentsPage(r *request) error {
	seen, err := r.view.Assignments(r.Context())
	if err != nil {
		return err
	}
	slices.Reverse(seen)
	if !r.Form.Has("all") {
		seen = roster.Where(seen, (*roster.Assignment).Current)
	}
	return r.render("assignments", seen)
}
