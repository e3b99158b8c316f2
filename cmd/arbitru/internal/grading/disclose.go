package grading

import (
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems"
)

// Disclosed returns the gradebook with only what the server would show each pupil at some time. A gradebook that is of
// no assignment is returned whole.
func (b Gradebook) Disclosed(now time.Time) Gradebook {
	a := b.Assignment
	if a == nil {
		return b
	}
	open := Gradebook{Assignment: a, Rule: b.Rule}
	for _, row := range b.Rows {
		withheld := a.Feedback == school.ExamplesOnly || !a.Started(now)
		open.Rows = append(open.Rows, Row{User: row.User, Pupil: row.Pupil, Mark: row.Mark, Withheld: withheld})
	}
	for i, p := range b.Problems {
		if entry, _ := a.Problem(p.Name); entry.Hidden || !a.Started(now) {
			for at, row := range b.Rows {
				if work := row.Entries[i]; work != nil {
					open.Rows[at].HiddenPoints = open.Rows[at].HiddenPoints.Add(work.Judgement.Score)
				}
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
