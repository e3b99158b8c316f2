// Package marks says which attempt counts, and gathers a class's scores into a gradebook.
// It knows nothing of who may see them, or of how they are shown.
package marks

import (
	"cmp"
	"context"

	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Gradebook is a class's scores, problem by problem.
type Gradebook struct {
	// Assignment is nil for a download that is graded by itself.
	Assignment *roster.Assignment
	Problems   []*problems.Problem
	Rows       []Row
	Unused     []homework.Unused
	Rule       Rule
	// Judged counts the sources that the database did not already have a judgement for.
	Sources, Judged int

	// attempts holds all that were judged, those that do not count too.
	attempts []store.Result
}

// Row is a pupil with an entry for each problem, which is nil where nothing was graded.
type Row struct {
	User    string
	Entries []*Entry
	// Refusals has, for each problem, the files that may have been meant for it and could not be graded.
	Refusals [][]homework.Refusal
	// Pupil is nil unless the gradebook is of a download, and Mark unless it is of an assignment.
	Pupil *homework.Pupil
	Mark  *Mark
	// Withheld is set if the row is as its pupil may see it, and that is with no score.
	Withheld bool
	// HiddenPoints were earned on problems that the pupil may no longer see.
	HiddenPoints units.Points
}

// Entry is the attempt that counts.
type Entry struct {
	// Attempt is the zero value unless the source is in a download.
	homework.Attempt
	store.Result
	// Penalised is set if the score is what lateness has left of it.
	Penalised bool
	// Counterexample is set by FindCounterexamples, if it finds one.
	Counterexample *store.Counterexample
	// Findings are set by Explain.
	Findings []judge.Finding
}

// Refused returns the files that were handed in, and not graded, where a problem has no mark.
func (r Row) Refused(problem int) []homework.Refusal {
	if r.Entries[problem] != nil {
		return nil
	}
	return r.Refusals[problem]
}

// Total is a pupil's points. They are not known while any entry has no score.
func (r Row) Total() (total units.Points, known bool) {
	for _, entry := range r.Entries {
		if entry == nil {
			continue
		}
		if !entry.Judgement.Verdict.Scored() {
			return units.Points{}, false
		}
		total = total.Add(entry.Judgement.Score)
	}
	return total.Add(r.HiddenPoints), true
}

// Known reports whether every entry has its score.
func (r Row) Known() bool {
	_, known := r.Total()
	return known
}

// OutOf is the most that a row's total can be.
func (b Gradebook) OutOf(row Row) units.Points {
	if row.Mark != nil {
		return row.Mark.MaxPoints
	}
	return b.MaxScore()
}

// MaxScore is the points of all the problems together.
func (b Gradebook) MaxScore() (total units.Points) {
	for _, p := range b.Problems {
		total = total.Add(p.MaxScore)
	}
	return total
}

// Entries returns those that there are for one problem.
func (b Gradebook) Entries(problem int) (entries []*Entry) {
	for _, row := range b.Rows {
		if row.Entries[problem] != nil {
			entries = append(entries, row.Entries[problem])
		}
	}
	return entries
}

// addsUp reports whether a result is of outputs that count together with the pupil's others.
func addsUp(rule Rule, r store.Result) bool {
	return rule == Best && r.Language == bundle.OutputLanguage
}

// shown is the attempt that stands for a cell where only one can. One that waits for a score may yet count.
func (c Cell) shown() *Attempt { return cmp.Or(c.Unscored, c.Counted) }

// Book makes a gradebook of an assignment's sheet. all are the problems that it grades.
func (g Grader) Book(ctx context.Context, sheet *Sheet, all []*problems.Problem) (Gradebook, error) {
	book := Gradebook{Assignment: sheet.Assignment, Problems: all, Rule: Rule(sheet.Attempts)}
	users := map[int64]string{}
	for _, person := range sheet.Listed() {
		row, err := g.row(ctx, sheet, person, all)
		if err != nil {
			return book, err
		}
		book.Rows, users[person.ID] = append(book.Rows, row), row.User
	}
	return book, g.gatherAttempts(ctx, &book, sheet, users)
}

// row adds the details of their judgements to what a sheet has of a pupil.
func (g Grader) row(ctx context.Context, sheet *Sheet, person *roster.Person, all []*problems.Problem) (Row, error) {
	mark := sheet.Mark(person, nil)
	row := Row{
		User: sheet.roster.Label(person), Mark: &mark,
		Entries: make([]*Entry, len(all)), Refusals: make([][]homework.Refusal, len(all)),
	}
	for i, p := range all {
		attempt := sheet.Work[person.ID][p.Name].shown()
		if attempt == nil {
			continue
		}
		result, err := g.Store.Result(ctx, attempt.ID, store.Counted)
		if err != nil {
			return row, err
		}
		if attempt.Judgement.Tests != nil {
			result.Judgement = attempt.Judgement // the best of several submissions' outputs
		}
		if attempt.Judgement.Verdict.Scored() {
			result.Judgement.Score, result.Judgement.MaxScore = attempt.Judgement.Score, attempt.Judgement.MaxScore
		} else if result.Judgement.Verdict.Scored() {
			// It was judged after the sheet was made, and the mark does not have it yet.
			result.Judgement = attempt.Judgement
		}
		row.Entries[i] = &Entry{Result: result, Penalised: attempt.Late && !sheet.LatePenalty.IsZero()}
	}
	return row, nil
}

// gatherAttempts keeps, to compare them, the submissions that count of some users, who are given by their ids.
func (g Grader) gatherAttempts(ctx context.Context, book *Gradebook, sheet *Sheet, users map[int64]string) error {
	return g.Store.Results(ctx, store.Filter{AssignmentID: sheet.ID}, func(r store.Result) error {
		r.User = users[r.PersonID]
		if r.User != "" && sheet.Timing(r.PersonID, r.Submission) != store.Practice {
			book.attempts = append(book.attempts, r)
		}
		return nil
	})
}
