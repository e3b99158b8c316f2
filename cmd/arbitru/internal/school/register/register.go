// Package register is the school at one moment: its people, classes and assignments, and what follows
// from them alone. It knows nothing of submissions.
package register

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/cmd/arbitru/internal/store"
)

// Register is never changed once read, so requests share it. People and classes are in alphabetical order.
type Register struct {
	store.SchoolRow
	People      []*Person
	Classes     []*Class
	Assignments []*Assignment
	// Contest is the assignment that "serve --problem" runs, or nil.
	Contest *Assignment

	people      map[int64]*Person
	classes     map[int64]*Class
	assignments map[int64]*Assignment
	// namesakes lists people by names.Unordered.
	namesakes map[string][]*Person
}

// Person is a pupil or a teacher. One with no account is known only by their work.
type Person struct {
	store.PeopleRow
	// Classes are those that a pupil is in, or that are a teacher's. Former are those that a pupil has left.
	Classes, Former []*Class
}

// Class is a class or a club in one school year.
type Class struct {
	store.Class
	// Former holds those who have left it or been removed.
	Pupils, Former, Teachers []*Person
}

// Keeper reads the register again only when it has changed, in this process or another.
type Keeper struct {
	Store  *store.Store
	latest atomic.Pointer[Register]
}

// Read returns the register as it is now.
func (k *Keeper) Read(ctx context.Context) (r *Register, err error) {
	school, err := k.Store.School(ctx)
	if r = k.latest.Load(); err != nil || r != nil && r.Revision == school.Revision {
		return r, err
	}
	// A change that comes between the queries raises the revision, and they are made again.
	for r = nil; err == nil && (r == nil || r.Revision != school.Revision); {
		if r, err = load(ctx, k.Store.Queries, school); err == nil {
			school, err = k.Store.School(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(r.People, (*Person).awaitsLogin) {
		if err := k.Change(ctx, func(c Change) error { return c.giveLogins(ctx) }); err != nil {
			return nil, err
		}
		return k.Read(ctx)
	}
	k.latest.Store(r)
	return r, nil
}

// Change is a transaction, with the register as it was at its start.
type Change struct {
	*store.Queries
	Before *Register
}

// Change runs work with no other writer, so what it checks in the register still holds when it is stored.
func (k *Keeper) Change(ctx context.Context, work func(Change) error) error {
	return k.Store.Write(ctx, func(q *store.Queries) error {
		school, err := q.School(ctx)
		r := k.latest.Load()
		if err == nil && (r == nil || r.Revision != school.Revision) {
			r, err = load(ctx, q, school)
		}
		if err == nil {
			err = work(Change{q, r})
		}
		if err != nil {
			return err
		}
		// A new account, class or time may bring stored work into the contest.
		adopted, err := q.AdoptSubmissions(ctx, 0)
		if err == nil && adopted > 0 {
			return q.Recount(ctx)
		}
		return cmp.Or(err, q.RaiseRevision(ctx))
	})
}

func load(ctx context.Context, q *store.Queries, school store.SchoolRow) (*Register, error) {
	r := &Register{
		SchoolRow: school, people: map[int64]*Person{}, classes: map[int64]*Class{},
		assignments: map[int64]*Assignment{}, namesakes: map[string][]*Person{},
	}
	if err := r.loadPeople(ctx, q); err != nil {
		return nil, err
	}
	return r, r.loadAssignments(ctx, q)
}

func (r *Register) loadPeople(ctx context.Context, q *store.Queries) error {
	people, errPeople := q.People(ctx)
	classes, errClasses := q.Classes(ctx)
	memberships, err := q.Memberships(ctx)
	order := names.Order()
	slices.SortStableFunc(people, func(a, b store.PeopleRow) int { return order(a.Name, b.Name) })
	slices.SortFunc(classes, func(a, b store.Class) int { return order(a.Name, b.Name) })
	for _, row := range classes {
		r.classes[row.ID] = &Class{Class: row}
		r.Classes = append(r.Classes, r.classes[row.ID])
	}
	byPerson := map[int64][]store.Membership{}
	for _, m := range memberships {
		byPerson[m.PersonID] = append(byPerson[m.PersonID], m)
	}
	for _, row := range people {
		p, key := &Person{PeopleRow: row}, names.Unordered(row.Name)
		r.People, r.people[p.ID], r.namesakes[key] = append(r.People, p), p, append(r.namesakes[key], p)
		for _, m := range byPerson[p.ID] {
			switch c := r.classes[m.ClassID]; {
			case c == nil, p.Teacher && (m.Former || p.Removed):
			case p.Teacher:
				p.Classes, c.Teachers = append(p.Classes, c), append(c.Teachers, p)
			case m.Former || p.Removed:
				p.Former, c.Former = append(p.Former, c), append(c.Former, p)
			default:
				p.Classes, c.Pupils = append(p.Classes, c), append(c.Pupils, p)
			}
		}
	}
	return errors.Join(errPeople, errClasses, err)
}

func (r *Register) loadAssignments(ctx context.Context, q *store.Queries) error {
	assignments, errAssignments := q.Assignments(ctx)
	classes, errClasses := q.AssignmentClasses(ctx)
	problems, errProblems := q.AssignmentProblems(ctx)
	arrangements, err := q.Arrangements(ctx)
	for _, row := range assignments {
		a := &Assignment{Assignment: row, Arrangements: map[int64]store.Arrangement{}, register: r}
		if r.Assignments, r.assignments[a.ID] = append(r.Assignments, a), a; a.Contest {
			r.Contest = a
		}
	}
	for _, given := range classes {
		if a, c := r.assignments[given.AssignmentID], r.classes[given.ClassID]; a != nil && c != nil {
			a.Classes = append(a.Classes, c)
		}
	}
	for _, problem := range problems {
		if a := r.assignments[problem.AssignmentID]; a != nil {
			a.Problems = append(a.Problems, problem)
		}
	}
	for _, arrangement := range arrangements {
		if a := r.assignments[arrangement.AssignmentID]; a != nil {
			a.Arrangements[arrangement.PersonID] = arrangement
		}
	}
	return errors.Join(errAssignments, errClasses, errProblems, err)
}

// Person returns nil if no one has the id.
func (r *Register) Person(id int64) *Person { return r.people[id] }

// Class returns nil if none has the id.
func (r *Register) Class(id int64) *Class { return r.classes[id] }

// Assignment returns nil if none has the id.
func (r *Register) Assignment(id int64) *Assignment { return r.assignments[id] }
