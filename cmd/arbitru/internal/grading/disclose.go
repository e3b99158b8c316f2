package grading

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// InUse finds, for a download that is graded by itself, the open assignments that have a problem of the same name.
func InUse(r *roster.Roster, all []*problems.Problem, now time.Time) map[string]*roster.Assignment {
	using := map[string]*roster.Assignment{}
	for _, a := range r.Assignments {
		for _, p := range all {
			if roster.HasProblem(a.Problems, p.Name) && a.Current() && a.Open(now) {
				using[p.Name] = a
			}
		}
	}
	return using
}

// withoutTestsInUse leaves only the verdicts of the hidden tests, for each problem that an open assignment has.
func (b Gradebook) withoutTestsInUse() Gradebook {
	verdictsOnly := &roster.Assignment{Assignment: store.Assignment{Feedback: school.EachTest, Explains: true}}
	b.Rows = slices.Clone(b.Rows)
	for at, row := range b.Rows {
		b.Rows[at].Entries = slices.Clone(row.Entries)
	}
	for i, p := range b.Problems {
		if b.InUse[p.Name] == nil {
			continue
		}
		tests := p.Tests(p.Seed)
		for _, row := range b.Rows {
			row.Entries[i] = discloseEntry(row.Entries[i], verdictsOnly, p.Digest, tests)
		}
	}
	return b
}

// Disclosed returns the gradebook with only what its pupils may see at some time. In an assignment, that is what the
// server would show them.
func (b Gradebook) Disclosed(now time.Time) Gradebook {
	a := b.Assignment
	if a == nil {
		return b.withoutTestsInUse()
	}
	open := Gradebook{Assignment: a, Rule: b.Rule}
	for _, row := range b.Rows {
		withheld := a.Feedback == school.ExamplesOnly || !a.Started(now)
		open.Rows = append(open.Rows, Row{
			User: row.User, Pupil: row.Pupil, Mark: row.Mark, Appeals: map[int]*marks.Appeal{}, Withheld: withheld,
		})
	}
	for i, p := range b.Problems {
		if entry, _ := a.Problem(p.Name); entry.Hidden || !a.Started(now) {
			for at, row := range b.Rows {
				open.Rows[at].HiddenPoints = open.Rows[at].HiddenPoints.Add(row.points(i))
			}
			continue
		}
		open.Problems = append(open.Problems, p)
		var tests []problems.Test
		if p.FS != nil {
			tests = p.Tests(p.Seed)
		}
		for at, row := range b.Rows {
			own := &open.Rows[at]
			if !own.Withheld {
				own.Appeals[len(own.Entries)] = row.Appeals[i]
			}
			own.Entries = append(own.Entries, discloseEntry(row.Entries[i], a, p.Digest, tests))
			own.Refusals = append(own.Refusals, row.Refusals[i])
		}
	}
	return open
}

func discloseEntry(entry *Entry, a *roster.Assignment, digest string, tests []problems.Test) *Entry {
	if entry == nil {
		return nil
	}
	open := &Entry{Penalised: entry.Penalised}
	open.Result, open.Findings = school.DiscloseResult(a, entry.Result, entry.Findings, digest, tests)
	return open
}
