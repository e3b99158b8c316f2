package school

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// A teacher's changes to a person never reach into the classes of other teachers.

// shares reports whether a pupil is also in another teacher's class this year.
func (v View) shares(p *roster.Person) bool {
	return !p.Teacher && slices.ContainsFunc(p.Classes, func(c *roster.Class) bool {
		return !c.Archived && !v.Teaches(c)
	})
}

// Move sets which of the viewer's classes a person is in. A pupil may also be sent to any other class.
func (v View) Move(ctx context.Context, p *roster.Person, classes []string) error {
	for _, name := range classes {
		if c := v.roster.ClassNamed(name); c == nil || c.Archived {
			return ErrChoice
		}
	}
	return v.school.Move(ctx, p.ID, classes, func(c *roster.Class) bool { return p.Teacher || v.Teaches(c) })
}

// Dismiss ends people's accounts. One who is in another teacher's class only leaves the viewer's.
func (v View) Dismiss(ctx context.Context, people ...*roster.Person) error {
	leaving := roster.Where(people, v.shares)
	removed := roster.Where(people, func(p *roster.Person) bool { return !v.shares(p) })
	return v.school.Dismiss(ctx, roster.IDs(removed), roster.IDs(leaving), v.Teaches)
}

// mayUndo refuses to merge away or erase a pupil who has been in another teacher's class. The first teacher is exempt.
func (v View) mayUndo(p *roster.Person) error {
	others := func(c *roster.Class) bool { return !v.Teaches(c) }
	if !v.IsFirstTeacher() && slices.ContainsFunc(slices.Concat(p.Classes, p.Former), others) {
		return i18n.Refuse(i18n.Forbidden, "refusal.shared_pupil", "name", p.Name)
	}
	return nil
}

// Merge makes one person of two whom the viewer manages.
func (v View) Merge(ctx context.Context, p *roster.Person, into int64) error {
	if heir := v.roster.Person(into); !v.Manages(heir) || heir.Teacher != p.Teacher {
		return ErrChoice
	}
	if err := v.mayUndo(p); err != nil {
		return err
	}
	return v.school.Merge(v.forTheSchool(ctx), p.ID, into)
}

// Erase deletes a person for good. It cannot be undone, so the teacher must type the person's login.
func (v View) Erase(ctx context.Context, p *roster.Person, login string) error {
	if login != p.Login {
		return i18n.Refuse(i18n.Invalid, "refusal.type_login", "login", p.Login)
	}
	if err := v.mayUndo(p); err != nil {
		return err
	}
	return v.school.Erase(v.forTheSchool(ctx), p.ID)
}
