// Package grading gathers a class's work into a gradebook, problem by problem, for a download or an assignment.
// It adds what a teacher wants beside the scores: explanations, failing inputs and copies. Marks come from school.
package grading

import (
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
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
	Rule       marks.Rule
	// Judged counts the sources that the database did not already have a judgement for.
	Sources, Judged int

	// InUse has, by a problem's name, an open assignment whose pupils must not learn its hidden tests.
	InUse map[string]*roster.Assignment

	// attempts holds all that were judged, those that do not count too.
	attempts    []store.Result
	whereabouts Whereabouts
}

// Row is a pupil with an entry for each problem, which is nil where nothing was graded.
type Row struct {
	User    string
	Entries []*Entry
	// Refusals has, for each problem, the files that may have been meant for it and could not be graded.
	Refusals [][]homework.Refusal
	// Appeals has, by a problem's index, the appeal whose points count. There may be one where there is no entry.
	Appeals map[int]*marks.Appeal
	// Pupil is nil unless the gradebook is of a download, and Mark unless it is of an assignment.
	Pupil *homework.Pupil
	Mark  *marks.Mark
	// Withheld is set if the row is meant for its pupil, and the assignment shows pupils no scores.
	Withheld bool
	// HiddenPoints were earned on problems that the pupil may no longer see.
	HiddenPoints units.Points
}

// Entry is the attempt that counts.
type Entry struct {
	// Attempt is the zero value unless the source is in a download.
	homework.Attempt
	store.Result
	// Penalised is set if a penalty for lateness has been taken off the score.
	Penalised bool
	// Findings are set by Explain.
	Findings []judge.Finding
}

// Has reports whether a problem is the pupil's to solve. In an exam with rows, some are not.
func (r Row) Has(p *problems.Problem) bool {
	return r.Mark == nil || r.Mark.Assignment == nil || r.Mark.Assignment.GivesNamed(r.Mark.Person.ID, p.Name)
}

// Refused returns the files that were handed in, and not graded, where a problem has no mark.
func (r Row) Refused(problem int) []homework.Refusal {
	if r.Entries[problem] != nil || r.Appeals[problem] != nil {
		return nil
	}
	return r.Refusals[problem]
}

// Total is a pupil's points. They are not known while any entry has no score.
func (r Row) Total() (total units.Points, known bool) {
	for i, entry := range r.Entries {
		if entry != nil && !entry.Judgement.Verdict.Scored() {
			return units.Points{}, false
		}
		total = total.Add(r.points(i))
	}
	return total.Add(r.HiddenPoints), true
}

func (r Row) points(problem int) units.Points {
	switch {
	case r.Appeals[problem] != nil:
		return r.Appeals[problem].Points
	case r.Entries[problem] != nil:
		return r.Entries[problem].Judgement.Score
	default:
		return units.Points{}
	}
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

// HasRows reports whether pupils have different problems, and so may have different totals.
func (b Gradebook) HasRows() bool { return b.Assignment != nil && len(b.Assignment.RowNumbers()) > 0 }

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
func addsUp(rule marks.Rule, r store.Result) bool {
	return rule == marks.Best && r.Language == bundle.OutputLanguage
}

// Grader makes gradebooks.
type Grader struct{ judging.Judge }
