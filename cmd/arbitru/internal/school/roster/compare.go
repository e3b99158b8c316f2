package roster

import (
	"maps"
	"slices"

	"arbitru/cmd/arbitru/internal/store"
)

// CountsLike reports whether two readings of an assignment count each submission in the same way.
func (a *Assignment) CountsLike(other *Assignment) bool {
	sameProblem := func(x, y store.AssignmentProblem) bool {
		samePoints := x.MaxPoints.Equal(y.MaxPoints.Points)
		y.MaxPoints = x.MaxPoints
		return samePoints && x == y
	}
	return a.Edition == other.Edition && slices.EqualFunc(a.Problems, other.Problems, sameProblem) &&
		maps.Equal(a.Arrangements, other.Arrangements) && maps.Equal(a.rowOf, other.rowOf)
}

// Touched lists the ids of the assignments that are new in a later roster,
// or whose settings, classes or pupils differ there.
func (r *Roster) Touched(later *Roster) (ids []int64) {
	people := slices.Concat(r.unlike(later), later.unlike(r))
	for _, a := range r.Assignments {
		next := later.Assignment(a.ID)
		if next != nil && (!a.CountsLike(next) || slices.ContainsFunc(people, a.Included)) {
			ids = append(ids, a.ID)
		}
	}
	for _, a := range later.Assignments {
		if r.Assignment(a.ID) == nil {
			ids = append(ids, a.ID)
		}
	}
	return ids
}

// unlike lists the people who are missing from another roster, or differ there in anything but their names.
func (r *Roster) unlike(other *Roster) []*Person {
	return Where(r.People, func(p *Person) bool {
		twin := other.Person(p.ID)
		if twin == nil || !slices.Equal(p.Memberships, twin.Memberships) {
			return true
		}
		classChanged := func(m store.Membership) bool { return r.Class(m.ClassID).Class != other.Class(m.ClassID).Class }
		return p.Teacher != twin.Teacher || p.Removed != twin.Removed || p.Account != twin.Account ||
			slices.ContainsFunc(p.Memberships, classChanged)
	})
}
