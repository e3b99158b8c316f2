package people

import (
	"context"
	"slices"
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

// OwnersOfFolders is Owner for the names in a download. Work that could be any of several pupils' is kept apart from
// them.
func (o Office) OwnersOfFolders(ctx context.Context, folders []string) ([]int64, error) {
	return o.owners(ctx, folders, func(_ *roster.Roster, named []*roster.Person) (*roster.Person, error) {
		if len(named) > 1 {
			named = roster.Where(named, isOnlyAName)
		}
		return append(named, nil)[0], nil
	})
}

// OwnerApart is Owner for a name in a download that fits no one in a class. The work is kept as "Ana Pop (9A?)",
// which no namesake, now or later, is taken for.
func (o Office) OwnerApart(ctx context.Context, name, where string) (int64, error) {
	name += " (" + where + "?)"
	return o.owner(ctx, name, func(_ *roster.Roster, named []*roster.Person) (*roster.Person, error) {
		return append(roster.Where(named, isOnlyAName), nil)[0], nil
	})
}

func isOnlyAName(p *roster.Person) bool { return !p.Account && len(p.Classes) == 0 }

type chooser func(r *roster.Roster, named []*roster.Person) (*roster.Person, error)

func (o Office) owner(ctx context.Context, name string, choose chooser) (int64, error) {
	ids, err := o.owners(ctx, []string{name}, choose)
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

// owners adds all who are missing in one change, since each change waits for the disk.
func (o Office) owners(ctx context.Context, typed []string, choose chooser) (ids []int64, err error) {
	wanted := make([]string, len(typed))
	for i := range typed {
		if wanted[i], err = OwnersName(typed[i]); err != nil {
			return nil, err
		}
	}
	r, err := o.Read(ctx)
	if err != nil {
		return nil, err
	}
	ids, err = findOwners(r, wanted, choose)
	if err != nil || !slices.Contains(ids, 0) {
		return ids, err
	}
	err = o.Change(ctx, func(c roster.Change) (err error) {
		if ids, err = findOwners(c.Before, wanted, choose); err != nil {
			return err
		}
		return addOwners(ctx, c, wanted, ids)
	})
	return ids, err
}

// findOwners gives 0 for a name that has no owner.
func findOwners(r *roster.Roster, wanted []string, choose chooser) ([]int64, error) {
	ids := make([]int64, len(wanted))
	for i, name := range wanted {
		named := roster.Where(r.Namesakes(name), func(p *roster.Person) bool { return p.Name == name && !p.Removed })
		p, err := choose(r, named)
		if err != nil {
			return nil, err
		}
		if p != nil {
			ids[i] = p.ID
		}
	}
	return ids, nil
}

// addOwners fills in the ids that are 0. A name that comes twice gets one owner.
func addOwners(ctx context.Context, c roster.Change, wanted []string, ids []int64) error {
	for i, name := range wanted {
		ids[i] = ids[slices.Index(wanted, name)]
		if ids[i] != 0 {
			continue
		}
		login, err := c.FreeLogin(ctx, name, "")
		if err != nil {
			return err
		}
		if ids[i], err = c.AddPerson(ctx, name, login, false); err != nil {
			return err
		}
	}
	return nil
}
