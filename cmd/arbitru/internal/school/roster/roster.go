// Package roster is the school at one moment: its people, classes and assignments, and what follows
// from them alone. It knows nothing of submissions.
package roster

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/store"
)

// Roster is never changed once read, so requests share it. People and classes are in alphabetical order.
type Roster struct {
	store.SchoolRow
	People      []*Person
	Classes     []*Class
	Assignments []*Assignment
	// Practices has the topics that have ever been opened, the chapters first.
	Practices []*Assignment
	// Contest is the assignment that "serve --problem" runs, or nil.
	Contest *Assignment
	// Published has the version that pupils get of each problem in the bank, by the problem's id.
	Published map[int64]store.PublishedRow

	people      map[int64]*Person
	classes     map[int64]*Class
	assignments map[int64]*Assignment
	// publishedIDs has the keys of Published, by name.
	publishedIDs map[string]int64
	// namesakes lists people by names.Unordered.
	namesakes map[string][]*Person
}

// Person is a pupil or a teacher. One with no account is known only by their work.
type Person struct {
	store.PeopleRow
	// Classes are those that a pupil is in, or that are a teacher's. Former are those that a pupil has left.
	Classes, Former []*Class
	// Memberships has each of a pupil's stays in a class.
	Memberships []store.Membership
}

// Class is a class or a club in one school year.
type Class struct {
	store.Class
	// Former holds those who have left it or been removed.
	Pupils, Former, Teachers []*Person
	// LeftOut has the ids of the assignments that do not count in its means.
	LeftOut []int64
}

func load(ctx context.Context, q *store.Queries) (*Roster, error) {
	school, err := q.School(ctx)
	if err != nil {
		return nil, err
	}
	r := &Roster{
		SchoolRow: school, Published: map[int64]store.PublishedRow{}, publishedIDs: map[string]int64{},
		people: map[int64]*Person{}, classes: map[int64]*Class{},
		assignments: map[int64]*Assignment{}, namesakes: map[string][]*Person{},
	}
	published, err := q.Published(ctx)
	for _, row := range published {
		r.Published[row.ID], r.publishedIDs[row.Name] = row, row.ID
	}
	return r, errors.Join(err, r.loadPeople(ctx, q), r.loadLeftOut(ctx, q), r.loadAssignments(ctx, q))
}

func (r *Roster) loadPeople(ctx context.Context, q *store.Queries) error {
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
		r.place(p, byPerson[p.ID])
	}
	return errors.Join(errPeople, errClasses, err)
}

// place puts a person in their classes. The memberships are in the order of their classes and times.
func (r *Roster) place(p *Person, memberships []store.Membership) {
	memberships = Where(memberships, func(m store.Membership) bool { return r.classes[m.ClassID] != nil })
	present := func(c *Class) bool {
		return !p.Removed && slices.ContainsFunc(memberships, func(m store.Membership) bool {
			return m.ClassID == c.ID && m.LeftAt.IsZero()
		})
	}
	for i, m := range memberships {
		switch c := r.classes[m.ClassID]; {
		case i > 0 && memberships[i-1].ClassID == c.ID, p.Teacher && !present(c):
		case p.Teacher:
			p.Classes, c.Teachers = append(p.Classes, c), append(c.Teachers, p)
		case present(c):
			p.Classes, c.Pupils = append(p.Classes, c), append(c.Pupils, p)
		default:
			p.Former, c.Former = append(p.Former, c), append(c.Former, p)
		}
	}
	if !p.Teacher {
		p.Memberships = memberships
	}
}

func (r *Roster) loadAssignments(ctx context.Context, q *store.Queries) error {
	assignments, errAssignments := q.Assignments(ctx)
	classes, errClasses := q.AssignmentClasses(ctx)
	problems, errProblems := q.AssignmentProblems(ctx)
	rows, errRows := q.ExamRows(ctx)
	arrangements, err := q.Arrangements(ctx)
	for _, row := range assignments {
		a := &Assignment{
			Assignment: row, Arrangements: map[int64]store.Arrangement{}, roster: r, givenAt: map[int64]store.Time{},
			rowOf: map[int64]int{},
		}
		r.assignments[a.ID] = a
		if a.IsPractice() {
			r.Practices = append(r.Practices, a)
		} else {
			r.Assignments = append(r.Assignments, a)
		}
		if a.Contest {
			r.Contest = a
		}
	}
	slices.SortFunc(r.Practices, byTopic)
	for _, given := range classes {
		if a, c := r.assignments[given.AssignmentID], r.classes[given.ClassID]; a != nil && c != nil {
			a.Classes = append(a.Classes, c)
			a.givenAt[c.ID] = given.GivenAt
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
	for _, row := range rows {
		if a := r.assignments[row.AssignmentID]; a != nil {
			a.rowOf[row.PersonID] = int(row.Number)
		}
	}
	return errors.Join(errAssignments, errClasses, errProblems, errRows, err)
}

// Person finds a person by id, or returns nil.
func (r *Roster) Person(id int64) *Person { return r.people[id] }

// Class finds a class by id, or returns nil.
func (r *Roster) Class(id int64) *Class { return r.classes[id] }

// Assignment finds an assignment by id, or returns nil. It never finds a practice.
func (r *Roster) Assignment(id int64) *Assignment {
	if a := r.assignments[id]; !a.IsPractice() {
		return a
	}
	return nil
}
