package people

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// OwnersName checks the name under which work is stored. It is looser than CleanName, as no one need sign in with it.
func OwnersName(name string) (string, error) {
	name = names.Spelling(name)
	if name == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) ||
		utf8.RuneCountInString(name) > LongestName {
		return "", ErrBadName
	}
	return name, nil
}

// Owner returns the person whose work is stored under a login or an exact name, and adds one without an
// account if there is none. Where several have the name, it refuses.
func (o Office) Owner(ctx context.Context, typed string) (int64, error) {
	return o.owner(ctx, typed, func(r *roster.Roster, named []*roster.Person) (*roster.Person, error) {
		if p := r.ByLogin(typed); p != nil && !p.Removed &&
			(p.Account || len(named) != 1 && p.Login != names.Login(p.Name)) {
			return p, nil
		}
		if len(named) > 1 {
			return nil, roster.Ambiguous(typed, named)
		}
		return append(named, nil)[0], nil
	})
}

// OwnerOfFolder is Owner for a name in a download. Work that could be any of several pupils' is kept apart from them.
func (o Office) OwnerOfFolder(ctx context.Context, name string) (int64, error) {
	return o.owner(ctx, name, func(_ *roster.Roster, named []*roster.Person) (*roster.Person, error) {
		if len(named) > 1 {
			named = roster.Where(named, isOnlyAName)
		}
		return append(named, nil)[0], nil
	})
}

// OwnerApart is OwnerOfFolder for a name that fits no one in a class. The work is kept as "Ana Pop (9A?)",
// which no namesake, now or later, is taken for.
func (o Office) OwnerApart(ctx context.Context, name, where string) (int64, error) {
	name += " (" + where + "?)"
	return o.owner(ctx, name, func(_ *roster.Roster, named []*roster.Person) (*roster.Person, error) {
		return append(roster.Where(named, isOnlyAName), nil)[0], nil
	})
}

func isOnlyAName(p *roster.Person) bool { return !p.Account && len(p.Classes) == 0 }

type chooser func(r *roster.Roster, named []*roster.Person) (*roster.Person, error)

func (o Office) owner(ctx context.Context, name string, choose chooser) (id int64, err error) {
	if name, err = OwnersName(name); err != nil {
		return 0, err
	}
	find := func(r *roster.Roster) error {
		p, err := choose(r, roster.Where(r.Namesakes(name), func(p *roster.Person) bool {
			return p.Name == name && !p.Removed
		}))
		if p != nil {
			id = p.ID
		}
		return err
	}
	r, err := o.Read(ctx)
	if err == nil {
		err = find(r)
	}
	if err != nil || id != 0 {
		return id, err
	}
	err = o.Change(ctx, func(c roster.Change) error {
		if err := find(c.Before); err != nil || id != 0 {
			return err
		}
		login, err := c.FreeLogin(ctx, name, "")
		if err == nil {
			id, err = c.AddPerson(ctx, name, login, false)
		}
		return err
	})
	return id, err
}
