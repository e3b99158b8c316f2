// Package people adds, changes and removes people and classes, and checks passwords. It never takes
// two people for one unless it is told to. It does not know who is asking.
package people

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// Office changes the records of people and classes.
type Office struct {
	*roster.Keeper
	// Change makes a change through the school's gate. It may run the work twice: to show its moves, and once agreed.
	Change func(ctx context.Context, work func(roster.Change) error) error
}

// LongestName is in characters.
const LongestName = 200

// These refusals have names so that callers can tell them apart.
var (
	ErrBadName = i18n.Refuse(i18n.Invalid, "refusal.bad_name", "most", LongestName)
	// ErrHasTeacher refuses to make a first teacher when there already is a teacher.
	ErrHasTeacher = errors.New("there is already a teacher")
	errGone       = i18n.Refuse(i18n.NotFound, "refusal.gone")
)

func isPlain(name string, longest int) bool {
	return name != "" && utf8.ValidString(name) && !strings.ContainsFunc(name, names.Invisible) &&
		utf8.RuneCountInString(name) <= longest
}

// CleanName returns a name as it is stored.
func CleanName(name string) (string, error) {
	if name = names.Spelling(name); !isPlain(name, LongestName) || names.Login(name) == "" {
		return "", ErrBadName
	}
	return name, nil
}

// Newcomer is someone to give an account to.
type Newcomer struct {
	Name     string
	Teacher  bool
	Classes  []string
	Password Password
	// First makes the account only if there is no teacher yet.
	First bool
}

// Add makes an account. A namesake in another class or another role is a second person; any other is refused.
func (o Office) Add(ctx context.Context, n Newcomer) (id int64, err error) {
	if n.Name, err = CleanName(n.Name); err != nil {
		return 0, err
	}
	err = o.Change(ctx, func(c roster.Change) error {
		id = 0
		if n.First && HasTeacher(c.Before) {
			return ErrHasTeacher
		}
		for _, p := range c.Before.Namesakes(n.Name) {
			switch {
			case p.Removed, names.Login(p.Name) != names.Login(n.Name), isElsewhere(c.Before, p, n.Classes):
			case p.Teacher != n.Teacher && (p.Account || len(p.Memberships) > 0):
				// A teacher and a pupil are two people, whatever their names.
			case p.Account:
				return i18n.Refuse(i18n.Conflict, "refusal.name_taken", "login", p.Login)
			case p.Name == n.Name && id == 0:
				// Work that was stored under this very name is the newcomer's own.
				id = p.ID
			}
		}
		if id == 0 {
			if id, err = addAccount(ctx, c, n.Name, strings.Join(n.Classes, " "), n.Teacher); err != nil {
				return err
			}
		}
		return errors.Join(
			c.SetTeacher(ctx, n.Teacher, id),
			setPassword(ctx, c, id, n.Password),
			newPlacing(c).join(ctx, id, n.Classes...),
		)
	})
	return id, err
}

// isElsewhere reports whether a person has classes, and none of these.
func isElsewhere(r *roster.Roster, p *roster.Person, classes []string) bool {
	return len(classes) > 0 && len(p.Classes) > 0 &&
		!slices.ContainsFunc(classes, func(name string) bool { return p.In(r.ClassNamed(name)) })
}

// addAccount adds a person who can sign in. They take the plain login from a namesake who has no account.
func addAccount(ctx context.Context, c roster.Change, name, class string, teacher bool) (int64, error) {
	login, err := c.FreeLogin(ctx, name, class)
	if holder := c.Before.ByLogin(names.Login(name)); err == nil && holder != nil && !holder.Account &&
		len(holder.Classes) == 0 {
		var spare string
		if spare, err = c.FreeLogin(ctx, name, ""); err == nil {
			err = c.YieldLogin(ctx, spare, holder.ID, holder.Login)
		}
		if err == nil {
			login, err = c.FreeLogin(ctx, name, class)
		}
	}
	if err != nil {
		return 0, err
	}
	return c.AddPerson(ctx, name, login, teacher)
}

// HasTeacher reports whether anyone can sign in as a teacher.
func HasTeacher(r *roster.Roster) bool {
	return slices.ContainsFunc(r.People, func(p *roster.Person) bool { return p.Teacher && !p.Removed })
}

// change works on a person as they are when the transaction starts.
func (o Office) change(ctx context.Context, id int64, work func(roster.Change, *roster.Person) error) error {
	return o.Change(ctx, func(c roster.Change) error {
		if p := c.Before.Person(id); p != nil {
			return work(c, p)
		}
		return errGone
	})
}

// Rename changes a person's name. The login stays, since it is printed on their slip. They can also sign in with the
// new name.
func (o Office) Rename(ctx context.Context, id int64, name string) (err error) {
	if name, err = CleanName(name); err != nil {
		return err
	}
	return o.change(ctx, id, func(c roster.Change, _ *roster.Person) error { return c.RenamePerson(ctx, name, id) })
}

// Move puts a person in these classes, and takes them out of those others that may returns true for.
// Archived classes stay as they are. It brings back someone who was removed.
func (o Office) Move(ctx context.Context, id int64, classes []string, may func(*roster.Class) bool) error {
	return o.change(ctx, id, func(c roster.Change, p *roster.Person) error {
		return newPlacing(c).move(ctx, p, may, classes...)
	})
}

// Remove ends people's accounts. Their work and marks stay.
func (o Office) Remove(ctx context.Context, ids ...int64) error { return o.Dismiss(ctx, ids, nil, nil) }

// Dismiss is Remove for some people, while others only leave the classes that may returns true for.
func (o Office) Dismiss(ctx context.Context, removed, leaving []int64, may func(*roster.Class) bool) error {
	return o.Change(ctx, func(c roster.Change) error {
		for _, id := range leaving {
			p := c.Before.Person(id)
			if p == nil {
				return errGone
			}
			if err := newPlacing(c).move(ctx, p, may); err != nil {
				return err
			}
		}
		c.Because(i18n.Text("move.because.removed"))
		for _, id := range removed {
			if err := remove(ctx, c, c.Before.Person(id)); err != nil {
				return err
			}
		}
		return nil
	})
}

func remove(ctx context.Context, c roster.Change, p *roster.Person) error {
	if p == nil {
		return errGone
	}
	hash, err := c.PasswordHash(ctx, p.ID)
	for _, m := range p.Memberships {
		err = errors.Join(err, c.LeaveClass(ctx, c.Now, p.ID, m.ClassID))
	}
	return errors.Join(err, setPassword(ctx, c, p.ID, Password{hash: hash}), c.SetRemoved(ctx, true, p.ID))
}

// readersWait is how long an erase waits for other programs to finish reading the database.
const readersWait = 3 * time.Second

// Erase deletes a person with their sources, judgements and questions, from the database's files too.
// If the files cannot be rewritten now, it returns store.ErrEraseUnfinished, and that is done later.
func (o Office) Erase(ctx context.Context, id int64) error {
	err := o.change(ctx, id, func(c roster.Change, _ *roster.Person) error {
		c.Because(i18n.Text("move.because.erased"))
		return errors.Join(
			c.EraseTestResults(ctx, id), c.EraseJudgements(ctx, id),
			c.EraseSubmissions(ctx, id), c.EraseUnusedSources(ctx), c.EraseMessages(ctx, id),
			c.DeletePerson(ctx, id), c.OweErasure(ctx),
		)
	})
	if err != nil {
		return err
	}
	return o.Store.FinishErasures(ctx, readersWait)
}
