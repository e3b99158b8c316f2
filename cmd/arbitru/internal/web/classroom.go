package web

import (
	"fmt"
	"net/url"
	"slices"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// A classroom is whom a lesson's pages show, and how.
type classroom struct {
	Assignment *roster.Assignment
	// Class is nil for all of the teacher's pupils.
	Class *roster.Class
	// Hidden is set for the projector.
	Hidden bool
}

// enterClassroom reads a classroom from the request's address. One that names no class gets the teacher's first.
func (r *request) enterClassroom() (classroom, error) {
	room, classes := classroom{Assignment: r.in, Hidden: r.hidesNames()}, r.view.LessonClasses(r.in)
	if named := r.URL.Query().Get("class"); named != "" {
		if room.Class = r.view.Roster().Class(number(named)); !slices.Contains(classes, room.Class) {
			return room, school.ErrNotFound
		}
	} else if len(r.in.Classes) > 0 && len(classes) > 0 {
		room.Class = classes[0]
	}
	r.room = room
	return room, nil
}

func (c classroom) address(page string, query url.Values) string {
	if c.Class != nil {
		query.Set("class", fmt.Sprint(c.Class.ID))
	}
	if c.Hidden {
		query.Set("names", "hidden")
	}
	address := url.URL{Path: fmt.Sprintf("/teacher/assignments/%d/%s", c.Assignment.ID, page), RawQuery: query.Encode()}
	return address.String()
}

// Address is that of the live page.
func (c classroom) Address() string { return c.address("live", url.Values{}) }

// Of gives the same page for another class.
func (c classroom) Of(class *roster.Class) classroom {
	c.Class = class
	return c
}

// Whole gives the same page for all of the teacher's pupils.
func (c classroom) Whole() classroom { return c.Of(nil) }

// Toggled gives the same page with the names shown if they are hidden, and hidden if they are shown.
func (c classroom) Toggled() classroom {
	c.Hidden = !c.Hidden
	return c
}

func (c classroom) sourcesAddress(ids ...int64) string {
	query := url.Values{}
	for _, id := range ids {
		query.Add("id", fmt.Sprint(id))
	}
	return c.address("live/sources", query)
}

// SourceAddress is where a submission opens without showing more names than this page does.
func (c classroom) SourceAddress(id int64) string {
	if c.Hidden {
		return c.sourcesAddress(id)
	}
	return fmt.Sprint("/submissions/", id)
}

// LessonAddress is that of the live page of an assignment or a practice, for a class that may be nil.
func (page) LessonAddress(a *roster.Assignment, class *roster.Class) string {
	return classroom{Assignment: a, Class: class}.Address()
}
