package roster

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
)

// Where returns the items that pass a test.
func Where[T any](all []T, passes func(T) bool) (found []T) {
	for _, item := range all {
		if passes(item) {
			found = append(found, item)
		}
	}
	return found
}

// Namesakes returns all who bear a name, in either order and with or without its accents, the removed too.
func (r *Roster) Namesakes(name string) []*Person { return r.namesakes[names.Unordered(name)] }

// ByLogin finds the person with a login, or returns nil.
func (r *Roster) ByLogin(login string) *Person {
	if at := slices.IndexFunc(r.People, func(p *Person) bool { return p.Login == login }); at >= 0 {
		return r.People[at]
	}
	return nil
}

// Find takes a login, or a name that only one person has. An exact spelling goes before a looser one,
// and anyone before the removed.
func (r *Roster) Find(typed string) (*Person, error) {
	if p := r.ByLogin(typed); p != nil {
		return p, nil
	}
	found := r.Namesakes(typed)
	if present := Where(found, func(p *Person) bool { return !p.Removed }); present != nil {
		found = present
	}
	if exact := Where(found, func(p *Person) bool { return p.Name == names.Spelling(typed) }); exact != nil {
		found = exact
	}
	if p := r.ByLogin(strings.ToLower(typed)); p != nil && (len(found) == 0 || strings.Contains(typed, ".")) {
		return p, nil
	}
	switch len(found) {
	case 0:
		return nil, i18n.Refuse(i18n.NotFound, "refusal.no_user", "name", typed)
	case 1:
		return found[0], nil
	default:
		return nil, Ambiguous(typed, found)
	}
}

// Ambiguous is the refusal of a name that several people have.
func Ambiguous(name string, people []*Person) error {
	var logins []string
	for _, p := range people {
		logins = append(logins, p.Describe())
	}
	return i18n.Refuse(i18n.Invalid, "refusal.namesakes",
		"name", name, "logins", strings.Join(logins, ", "))
}

// FindAssignment is Assignment for one that must exist, and be given to a class unless that is nil.
func (r *Roster) FindAssignment(id int64, class *Class) (*Assignment, error) {
	a := r.Assignment(id)
	switch {
	case a == nil:
		return nil, i18n.Refuse(i18n.NotFound, "refusal.no_assignment", "id", id)
	case class != nil && !a.GivenTo(class):
		return nil, i18n.Refuse(i18n.NotFound, "refusal.not_given", "id", id, "class", class.Name)
	}
	return a, nil
}

// Describe gives what tells a person from a namesake: "ana.pop (9A)".
func (p *Person) Describe() string {
	if len(p.Classes) == 0 {
		return p.Login
	}
	return p.Login + " (" + ClassList(p.Classes) + ")"
}

// Label is a name, with the login if someone else has that very name.
func (r *Roster) Label(p *Person) string {
	namesake := func(other *Person) bool { return other != p && other.Name == p.Name }
	if slices.ContainsFunc(r.Namesakes(p.Name), namesake) {
		return p.Name + " (" + p.Login + ")"
	}
	return p.Name
}

// In reports whether a pupil is in one of the classes, or a teacher has one.
func (p *Person) In(classes ...*Class) bool { return shareAny(p.Classes, classes) }

// shareAny reports whether two lists have a class in common. It compares ids, as the lists may come from rosters that
// were read at different times.
func shareAny(some, others []*Class) bool {
	for _, c := range others {
		if c != nil && slices.ContainsFunc(some, func(own *Class) bool { return own.ID == c.ID }) {
			return true
		}
	}
	return false
}

// ClassNames returns the names of some classes. The result is never nil, so that JSON shows a list.
func ClassNames(classes []*Class) []string {
	all := []string{}
	for _, c := range classes {
		all = append(all, c.Name)
	}
	return all
}

// ClassList gives "9A, club".
func ClassList(classes []*Class) string { return strings.Join(ClassNames(classes), ", ") }

// IDs returns the ids of some people. The result is never nil, as a nil filter would select everyone.
func IDs(people []*Person) []int64 {
	ids := []int64{}
	for _, p := range people {
		ids = append(ids, p.ID)
	}
	return ids
}

// ClassKey is the form in which names of classes are compared. It is the same for "9A", "9 a" and "9-A".
func ClassKey(name string) string { return strings.ReplaceAll(names.Login(name), ".", "") }

// ClassNamed finds a class by its name, or returns nil.
func (r *Roster) ClassNamed(name string) *Class {
	at := slices.IndexFunc(r.Classes, func(c *Class) bool { return c.Name == name })
	if at < 0 {
		at = slices.IndexFunc(r.Classes, func(c *Class) bool { return ClassKey(c.Name) == ClassKey(name) })
	}
	if at < 0 {
		return nil
	}
	return r.Classes[at]
}

// ErrArchived is the refusal to give a class anything once its year has ended.
func ErrArchived(c *Class) error {
	return i18n.Refuse(i18n.Conflict, "refusal.archived", "name", c.Name)
}

// FindClass is ClassNamed for a class that must exist.
func (r *Roster) FindClass(name string) (*Class, error) {
	if c := r.ClassNamed(name); c != nil {
		return c, nil
	}
	return nil, i18n.Refuse(i18n.NotFound, "refusal.no_class",
		"name", name, "classes", ClassList(r.Classes))
}

// awaitsLogin reports whether a person has no login yet, because a migration made them from a name in old submissions.
func (p *Person) awaitsLogin() bool { return strings.HasPrefix(p.Login, "#") }

func (c Change) giveLogins(ctx context.Context) error {
	for _, p := range Where(c.Before.People, (*Person).awaitsLogin) {
		login, err := c.FreeLogin(ctx, p.Name, "")
		if err == nil {
			err = c.SetLogin(ctx, login, p.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// FreeLogin gives ana.pop or, for a namesake, ana.pop.9b or ana.pop.2.
func (c Change) FreeLogin(ctx context.Context, name, class string) (string, error) {
	base := cmp.Or(names.Login(name), "user")
	for attempt := 0; ; attempt++ {
		login := base
		if attempt > 1 {
			login += "." + strconv.Itoa(attempt)
		} else if attempt == 1 && ClassKey(class) != "" {
			login += "." + ClassKey(class)
		}
		if taken, err := c.LoginTaken(ctx, login); err != nil || !taken {
			return login, err
		}
	}
}
