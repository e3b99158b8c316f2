package school

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// IsFirstTeacher reports whether the viewer set the server up, or is the oldest account left of a teacher.
func (v View) IsFirstTeacher() bool { return v.first }

func isFirstTeacher(r *roster.Roster, who *roster.Person) bool {
	return who.Teacher && !slices.ContainsFunc(r.People, func(p *roster.Person) bool {
		return p.Teacher && !p.Removed && p.ID < who.ID
	})
}

// Teaches reports whether a class is the viewer's. A class with no teacher is the first teacher's.
func (v View) Teaches(c *roster.Class) bool {
	return v.Who.Teacher && c != nil && (v.Who.In(c) || len(c.Teachers) == 0 && v.first)
}

// teachesAny reports whether the viewer teaches one of a pupil's classes. A pupil with no class is the first teacher's.
func (v View) teachesAny(classes []*roster.Class) bool {
	return len(classes) == 0 && v.first || slices.ContainsFunc(classes, v.Teaches)
}

// Classes lists those that the viewer teaches.
func (v View) Classes() []*roster.Class { return roster.Where(v.roster.Classes, v.Teaches) }

// Manages reports whether the viewer may change a person, and so make them a password: a pupil of theirs this year,
// or one whose last class was theirs. The first teacher manages the other teachers.
func (v View) Manages(p *roster.Person) bool {
	switch {
	case p == nil, !v.Who.Teacher:
		return false
	case p.Teacher:
		return p != v.Who && v.first
	default:
		return v.teachesAny(v.roster.LatestClasses(p))
	}
}

// Oversees reports whether a teacher may read someone's work and mark in an assignment: they teach the class
// whose gradebook has that mark. A colleague's tries are open to the teachers of the assignment's classes.
func (v View) Oversees(a *roster.Assignment, p *roster.Person) bool {
	switch {
	case p == nil, !v.Who.Teacher, !v.Sees(a):
		return false
	case a.IsPractice():
		return p.ID == v.Who.ID || !p.Teacher && v.Manages(p)
	case p.Teacher:
		return p.ID == v.Who.ID || v.teachesAny(a.Classes)
	}
	if classes := a.ClassesOf(p, true); classes != nil {
		return slices.ContainsFunc(classes, v.Teaches)
	}
	return v.Manages(v.roster.Person(p.ID))
}

// MayMark reports whether a teacher may also change that mark. Once its class is archived and the pupil
// has other teachers, the mark can only be read.
func (v View) MayMark(a *roster.Assignment, p *roster.Person) bool {
	if !v.Oversees(a, p) {
		return false
	}
	current := func(c *roster.Class) bool { return !c.Archived && v.Teaches(c) }
	return p.Teacher || slices.ContainsFunc(a.ClassesOf(p, true), current) || v.Manages(v.roster.Person(p.ID))
}

// Sees reports whether an assignment is the viewer's to teach, or is or was given to them.
// A practice is the whole school's: every teacher sees it, and a pupil does while it is open to their class.
// A pupil who is sitting an exam sees nothing else.
func (v View) Sees(a *roster.Assignment) bool {
	switch {
	case a == nil, v.Shuts(a):
		return false
	case a.IsPractice():
		return v.Who.Teacher || a.IsOpenTo(v.Who.Classes...)
	case v.Who.Teacher:
		return len(a.Classes) == 0 || slices.ContainsFunc(a.Classes, v.Teaches)
	default:
		return a.Included(v.Who)
	}
}

// Pupils lists those of an assignment to whom a teacher may give work.
func (v View) Pupils(a *roster.Assignment) []*roster.Person {
	return roster.Where(v.roster.People, func(p *roster.Person) bool { return a.Included(p) && v.MayMark(a, p) })
}

// Editing gives the context in which the viewer changes an assignment's settings.
// A contest that names no class is the whole school's, so the first teacher may move all of its marks.
func (v View) Editing(ctx context.Context, a *roster.Assignment) context.Context {
	if len(a.Classes) > 0 {
		return ctx
	}
	return v.forTheSchool(ctx)
}

// forTheSchool lets the first teacher see and move everyone's marks.
func (v View) forTheSchool(ctx context.Context) context.Context {
	actor := actorOf(ctx)
	if v.first {
		actor.MayMove = nil
	}
	return As(ctx, actor)
}

// Actor is the viewer as one who makes changes, having agreed to the moves of a token, for the reason in a note.
func (v View) Actor(agreed, note string) Actor {
	mayMove := func(m marks.Mark) bool { return v.MayMark(m.Assignment, m.Person) }
	return Actor{TeacherID: v.Who.ID, MayMove: mayMove, Agreed: agreed, Note: note}
}
