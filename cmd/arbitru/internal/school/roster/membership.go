package roster

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/store"
)

// A pupil's mark in an assignment belongs to the class that they were in when it fell due.
// Later moves, removals and ends of year therefore leave it where it is.

// began reports whether a stay in a class had begun at a moment. One with no known start always had.
func began(m store.Membership, moment store.Time) bool { return !m.JoinedAt.After(moment.Time) }

// covers reports whether a stay in a class includes a moment. A zero moment never comes.
func covers(m store.Membership, moment store.Time) bool {
	switch {
	case m.Undated:
		return false
	case moment.IsZero():
		return m.LeftAt.IsZero()
	default:
		return began(m, moment) && !m.LeftAt.Passed(moment.Time)
	}
}

// given is when a class got the assignment, or zero if that is not known.
func (a *Assignment) given(class int64) store.Time {
	if given, named := a.givenAt[class]; named {
		return given
	}
	return a.CreatedAt
}

// fallsDue returns a due time. If the class got the assignment only after that, it returns when the class got it.
func (a *Assignment) fallsDue(class int64, due store.Time) store.Time {
	given := a.given(class)
	if !due.IsZero() && given.After(due.Time) {
		return given
	}
	return due
}

// stays lists a pupil's memberships of the classes that have the assignment.
func (a *Assignment) stays(p *Person) []store.Membership {
	return Where(p.Memberships, func(m store.Membership) bool {
		if len(a.Classes) > 0 {
			_, given := a.givenAt[m.ClassID]
			return given
		}
		return !a.roster.Class(m.ClassID).ArchivedAt.Passed(a.CreatedAt.Time)
	})
}

// ClassesOf lists the classes whose gradebooks have a pupil's mark. involved says that the pupil has work,
// a mark or an excuse in the assignment. Such a pupil gets the nearest class, if they were in none when it fell due.
func (a *Assignment) ClassesOf(p *Person, involved bool) (classes []*Class) {
	stays := a.stays(p)
	for _, m := range stays {
		class := a.roster.Class(m.ClassID)
		// A stay with no dates comes from an earlier release, so it ended before any assignment whose time of giving is
		// known.
		belongs := covers(m, a.fallsDue(m.ClassID, a.DueAt)) || m.Undated && involved && a.given(m.ClassID).IsZero()
		if belongs && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	if classes != nil || len(stays) == 0 || !involved && !a.OwedBy(p) {
		return classes
	}
	return []*Class{a.roster.Class(a.nearest(stays).ClassID)}
}

// nearest is the last stay that began before the due time, or else the first.
func (a *Assignment) nearest(stays []store.Membership) store.Membership {
	slices.SortStableFunc(stays, func(x, y store.Membership) int { return x.JoinedAt.Compare(y.JoinedAt.Time) })
	nearest := stays[0]
	for _, m := range stays {
		if a.DueAt.IsZero() || began(m, a.DueAt) {
			nearest = m
		}
	}
	return nearest
}

// OwedBy reports whether a pupil must hand the assignment in: at the class's due time or their own, they are in
// a class that has it and is not archived. No one owes a contest that names no class.
func (a *Assignment) OwedBy(p *Person) bool {
	due := a.Due(p.ID)
	if len(a.Classes) == 0 || due.IsZero() || p.Teacher {
		return false
	}
	return slices.ContainsFunc(a.stays(p), func(m store.Membership) bool {
		moment := a.fallsDue(m.ClassID, due)
		present := covers(m, moment) || covers(m, a.fallsDue(m.ClassID, a.DueAt))
		return present && !a.roster.Class(m.ClassID).ArchivedAt.Passed(moment.Time)
	})
}

// IsArchivedFor reports whether a pupil's mark is only in the gradebooks of archived classes.
func (a *Assignment) IsArchivedFor(p *Person) bool {
	classes := a.ClassesOf(p, true)
	return len(classes) > 0 && !slices.ContainsFunc(classes, func(c *Class) bool { return !c.Archived })
}

// WasIn reports whether a pupil was in a class at some time, and it was not archived yet.
func (p *Person) WasIn(class *Class, at time.Time) bool {
	return !class.ArchivedAt.Passed(at) && slices.ContainsFunc(p.Memberships, func(m store.Membership) bool {
		return m.ClassID == class.ID && began(m, store.At(at)) && !m.LeftAt.Passed(at)
	})
}

// Lists reports whether a pupil has a row among the assignment's marks. involved is as for ClassesOf.
func (a *Assignment) Lists(p *Person, involved bool) bool {
	switch {
	case !a.Included(p):
		return false
	case involved, len(a.ClassesOf(p, false)) > 0:
		return true
	default:
		return len(a.Classes) == 0 && !p.Removed && !a.cameAfterTheEnd(p)
	}
}

func (a *Assignment) cameAfterTheEnd(p *Person) bool {
	inTime := func(m store.Membership) bool { return began(m, a.fallsDue(m.ClassID, a.DueAt)) }
	return !a.DueAt.IsZero() && len(p.Memberships) > 0 && !slices.ContainsFunc(p.Memberships, inTime)
}

// LatestClasses lists the classes that a pupil is in this year. If there are none, it lists those that ended last.
func (r *Roster) LatestClasses(p *Person) (classes []*Class) {
	if current := Where(p.Classes, func(c *Class) bool { return !c.Archived }); current != nil {
		return current
	}
	var last store.Time
	for _, m := range p.Memberships {
		class := r.Class(m.ClassID)
		end := m.LeftAt
		if class.Archived && !end.Passed(class.ArchivedAt.Time) {
			end = class.ArchivedAt
		}
		if end.After(last.Time) {
			classes, last = nil, end
		}
		if end.Equal(last.Time) {
			classes = append(classes, class)
		}
	}
	return classes
}
