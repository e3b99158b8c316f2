package people

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
)

const longestClassName = 40

func cleanClassName(name string) (string, error) {
	name = strings.Join(strings.Fields(names.Spelling(name)), " ")
	if !isPlain(name, longestClassName) || roster.ClassKey(name) == "" {
		return "", i18n.Refuse(i18n.Invalid, "refusal.bad_class", "most", longestClassName)
	}
	return name, nil
}

// A placing puts people in classes during one change, and makes the classes that are new.
type placing struct {
	roster.Change
	made map[string]int64
	// teacher is the id of the teacher who gets the new classes, or 0 for no one.
	teacher int64
}

func newPlacing(c roster.Change) placing { return placing{Change: c, made: map[string]int64{}} }

func (r placing) class(ctx context.Context, name string) (id int64, err error) {
	if c := r.Before.ClassNamed(name); c != nil && c.Archived {
		return 0, roster.ErrArchived(c)
	} else if c != nil {
		return c.ID, nil
	}
	if name, err = cleanClassName(name); err != nil || r.made[roster.ClassKey(name)] != 0 {
		return r.made[roster.ClassKey(name)], err
	}
	if id, err = r.AddClass(ctx, name, ""); err == nil && r.teacher != 0 {
		err = r.JoinClass(ctx, r.teacher, id, r.Now)
	}
	r.made[roster.ClassKey(name)] = id
	return id, err
}

func (r placing) join(ctx context.Context, person int64, classes ...string) error {
	for _, name := range classes {
		if strings.TrimSpace(name) == "" {
			continue
		}
		id, err := r.class(ctx, name)
		if err == nil {
			err = r.JoinClass(ctx, person, id, r.Now)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r placing) move(ctx context.Context, p *roster.Person, may func(*roster.Class) bool, classes ...string) error {
	r.Because(i18n.Text("move.because.moved"))
	for _, c := range r.Before.Classes {
		stays := slices.ContainsFunc(classes, func(name string) bool { return r.Before.ClassNamed(name) == c })
		if c.Archived || stays || !p.Removed && !may(c) {
			continue
		}
		if err := r.LeaveClass(ctx, r.Now, p.ID, c.ID); err != nil {
			return err
		}
	}
	return errors.Join(r.SetRemoved(ctx, false, p.ID), r.join(ctx, p.ID, classes...))
}

func freeClassName(r *roster.Roster, name string, own *roster.Class) (string, error) {
	name, err := cleanClassName(name)
	if other := r.ClassNamed(name); err == nil && other != nil && other != own {
		err = i18n.Refuse(i18n.Conflict, "refusal.class_taken", "name", other.Name)
	}
	return name, err
}

// AddClass makes an empty class, which is a teacher's unless that id is 0.
func (o Office) AddClass(ctx context.Context, name string, teacher int64) (id int64, err error) {
	err = o.Change(ctx, func(c roster.Change) error {
		if name, err = freeClassName(c.Before, name, nil); err == nil {
			id, err = placing{c, map[string]int64{}, teacher}.class(ctx, name)
		}
		return err
	})
	return id, err
}

// ClassSettings are what a teacher may change of a class.
type ClassSettings struct {
	Name, Scale string
	Teachers    []int64
}

// SaveClass replaces a class's settings.
func (o Office) SaveClass(ctx context.Context, id int64, s ClassSettings) error {
	return o.Change(ctx, func(c roster.Change) error {
		class := c.Before.Class(id)
		name, err := freeClassName(c.Before, s.Name, class)
		if err != nil {
			return err
		}
		for _, p := range c.Before.People {
			switch {
			case !p.Teacher:
			case slices.Contains(s.Teachers, p.ID):
				err = errors.Join(err, c.JoinClass(ctx, p.ID, id, c.Now))
			case p.In(class):
				err = errors.Join(err, c.LeaveClass(ctx, c.Now, p.ID, id))
			}
		}
		c.Because(i18n.Text("move.because.class"))
		return errors.Join(err, c.SaveClass(ctx, name, s.Scale, id))
	})
}

// EndYear archives a class as "9A (2027)", with its marks. Unless next is empty, its pupils and teachers
// move up to a new class of that name, whose id is returned.
func (o Office) EndYear(ctx context.Context, id int64, next string) (nextID int64, err error) {
	err = o.Change(ctx, func(c roster.Change) error {
		class := c.Before.Class(id)
		if class.Archived {
			return roster.ErrArchived(class)
		}
		archived := fmt.Sprintf("%s (%d)", class.Name, c.Now.Year())
		for n := 2; c.Before.ClassNamed(archived) != nil; n++ {
			archived = fmt.Sprintf("%s (%d-%d)", class.Name, c.Now.Year(), n)
		}
		if err := c.ArchiveClass(ctx, archived, c.Now, id); err != nil || next == "" {
			return err
		}
		if next, err = freeClassName(c.Before, next, class); err != nil {
			return err
		}
		if nextID, err = c.AddClass(ctx, next, class.Scale); err != nil {
			return err
		}
		err = c.SetClassRounds(ctx, class.Rounds, nextID)
		for _, p := range slices.Concat(class.Pupils, class.Teachers) {
			err = errors.Join(err, c.JoinClass(ctx, p.ID, nextID, c.Now))
		}
		return err
	})
	return nextID, err
}
