package web

import (
	"errors"
	"fmt"
	"slices"

	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// ofPerson gives a handler the person in the path, if the viewer manages them.
func ofPerson(handle func(*request, *roster.Person) error) func(*request) error {
	return func(r *request) error {
		if p := r.view.Roster().Person(r.id()); r.view.Manages(p) {
			return handle(r, p)
		}
		return school.ErrNotFound
	}
}

// personSeal is a digest of a person's name and classes, by which a form that is out of date is refused.
func personSeal(p *roster.Person) string {
	return store.Digest(fmt.Sprintln(p.Name, p.Describe(), p.Removed))
}

func (s *Server) personPage(r *request, p *roster.Person) error {
	data := struct {
		Person *roster.Person
		Marks  []marks.Mark
		// Alike and Rest are those whom the record may be merged into.
		Alike, Rest []*roster.Person
		Seal        string
	}{Person: p, Seal: personSeal(p)}
	for _, a := range r.view.Roster().Assignments {
		if !a.Included(p) || !r.view.Oversees(a, p) {
			continue
		}
		sheet, err := r.view.Sheet(r.Context(), a)
		if err != nil {
			return err
		}
		if sheet.Lists(p) {
			data.Marks = append(data.Marks, sheet.Mark(p, nil))
		}
	}
	slices.SortFunc(data.Marks, func(a, b marks.Mark) int { return roster.ByDue(b.Assignment, a.Assignment) })
	for _, other := range r.view.Roster().People {
		switch {
		case other == p, other.Teacher != p.Teacher, !r.view.Manages(other):
		case names.Alike(other.Name, p.Name):
			data.Alike = append(data.Alike, other)
		default:
			data.Rest = append(data.Rest, other)
		}
	}
	return r.render("person", data)
}

func (s *Server) changePerson(r *request, p *roster.Person) (err error) {
	ctx, next := r.Context(), r.URL.Path+"?saved=1"
	if r.PostForm.Has("seal") && r.PostForm.Get("seal") != personSeal(p) {
		return r.again(school.ErrStale, ofPerson(s.personPage))
	}
	switch r.action() {
	case "rename":
		err = s.school.Rename(ctx, p.ID, r.PostForm.Get("name"))
	case "move":
		err = r.view.Move(ctx, p, r.PostForm["class"])
		next = "/teacher/pupils?saved=1"
	case "reset":
		var made slips
		made.made, err = s.school.Reset(ctx, p)
		next = s.keepSlips(r, made)
	case "merge":
		into := number(r.PostForm.Get("into"))
		err, next = r.view.Merge(ctx, p, into), fmt.Sprintf("/teacher/pupils/%d?saved=1", into)
	case "remove":
		err, next = r.view.Dismiss(ctx, p), "/teacher/pupils?saved=1"
	case "erase":
		err, next = r.view.Erase(ctx, p, r.PostForm.Get("login")), "/teacher/pupils?saved=1"
		if errors.Is(err, store.ErrEraseUnfinished) {
			// Every teacher's page says that the erase is unfinished, until it is finished.
			err, next = nil, "/teacher/pupils"
		}
	default:
		err = school.ErrChoice
	}
	return r.conclude(err, next, ofPerson(s.personPage))
}
