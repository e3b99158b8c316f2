package grading

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// OfAssignment gives the scores of the viewer's pupils. A contest's gradebook has the problems served today.
func OfAssignment(ctx context.Context, s *school.School, v school.View, a *roster.Assignment) (Gradebook, error) {
	sheet, err := v.Sheet(ctx, a)
	if err != nil {
		return Gradebook{}, err
	}
	entries := roster.Where(sheet.Graded, func(entry store.AssignmentProblem) bool {
		return !entry.Unserved || !s.ServesContest()
	})
	graded, err := loadGraded(ctx, s.Bank, entries, nil)
	if err != nil {
		return Gradebook{}, err
	}
	book, err := Grader{Judge: s.Judge}.book(ctx, sheet, graded)
	book.whereabouts.Oversees = v.Oversees
	return book, err
}

// loadGraded gives an assignment's problems, with the points that they have in it. Some may be loaded already.
func loadGraded(
	ctx context.Context, from *bank.Bank, entries []store.AssignmentProblem, loaded []bank.Problem,
) (all []*problems.Problem, err error) {
	for _, entry := range entries {
		var p bank.Problem
		if at := slices.IndexFunc(loaded, func(p bank.Problem) bool { return p.Name == entry.Name }); at >= 0 {
			p, err = loaded[at], nil
		} else {
			p, err = from.Of(ctx, entry)
		}
		if errors.Is(err, bank.ErrUnavailable) {
			p.Problem = &problems.Problem{Name: entry.Name, Title: entry.Title}
		} else if err != nil {
			return nil, err
		}
		assigned := *p.Problem
		assigned.MaxScore = entry.MaxPoints.Points
		all = append(all, &assigned)
	}
	return all, nil
}

// book makes a gradebook of an assignment's sheet. all are the problems that it grades.
func (g Grader) book(ctx context.Context, sheet *marks.Sheet, all []*problems.Problem) (Gradebook, error) {
	book := Gradebook{Assignment: sheet.Assignment, Problems: all, Rule: marks.Rule(sheet.Attempts)}
	book.whereabouts.Roster = sheet.Roster()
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
func (g Grader) row(ctx context.Context, sheet *marks.Sheet, person *roster.Person, all []*problems.Problem) (Row, error) {
	mark := sheet.Mark(person, nil)
	row := Row{
		User: sheet.Roster().Label(person), Mark: &mark, Appeals: map[int]*marks.Appeal{},
		Entries: make([]*Entry, len(all)), Refusals: make([][]homework.Refusal, len(all)),
	}
	for i, p := range all {
		cell := sheet.Work[person.ID][p.Name]
		attempt, appeal := cell.Shown(), cell.Awarded()
		if appeal != nil {
			row.Appeals[i] = appeal
		}
		if attempt == nil {
			row.Refusals[i] = refusalsOf(mark, p.Name)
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
			result.Judgement.Score, result.Judgement.MaxScore = cell.Points(), attempt.Judgement.MaxScore
		} else if result.Judgement.Verdict.Scored() {
			// It was judged after the sheet was made, and the mark does not have it yet.
			result.Judgement = attempt.Judgement
		}
		row.Entries[i] = &Entry{Result: result, Penalised: attempt.Late && appeal == nil && !sheet.LatePenalty.IsZero()}
	}
	return row, nil
}

// gatherAttempts collects the submissions that Copies will compare. users has the name of each pupil who is in the
// book, by id. Practice is left out.
func (g Grader) gatherAttempts(ctx context.Context, book *Gradebook, sheet *marks.Sheet, users map[int64]string) error {
	return g.Store.Results(ctx, store.Filter{AssignmentID: sheet.ID}, func(r store.Result) error {
		r.User = users[r.PersonID]
		if r.User != "" && sheet.Timing(r.PersonID, r.Submission) != store.Practice {
			book.attempts = append(book.attempts, r)
		}
		return nil
	})
}

// bookOfDownload has only the pupils of a download, under the names that it gives them. Their results are still
// the assignment's, so earlier attempts and penalties count.
func (g Grader) bookOfDownload(
	ctx context.Context, sheet *marks.Sheet, all []*problems.Problem, h Homework,
) (Gradebook, error) {
	book := Gradebook{
		Assignment: sheet.Assignment, Problems: all, Rule: marks.Rule(sheet.Attempts), Unused: slices.Clone(h.Unused),
	}
	results := map[int64]*store.Result{}
	for _, task := range h.Tasks(false) {
		result, err := g.Store.Brief(ctx, task.ID, store.Counted)
		if err != nil {
			return book, err
		}
		results[task.ID] = &result
	}
	book.Sources = len(results)
	users := map[int64]string{}
	for _, pupil := range h.Pupils {
		row, err := g.row(ctx, sheet, sheet.Roster().Person(pupil.OwnerID), all)
		if err != nil {
			return book, err
		}
		row.User, row.Pupil, users[pupil.OwnerID] = pupil.User, pupil.Pupil, pupil.User
		for from, p := range h.Problems {
			i := slices.IndexFunc(all, func(graded *problems.Problem) bool { return graded.Name == p.Name })
			if i < 0 || !row.Has(all[i]) {
				continue
			}
			book.account(h, row.Entries[i], pupil.Attempts[from], results)
			// The download knows more of its own files than was stored.
			if refusals := pupil.Refusals(from); len(refusals) > 0 {
				row.Refusals[i] = refusals
			}
		}
		book.Rows = append(book.Rows, row)
	}
	return book, g.gatherAttempts(ctx, &book, sheet, users)
}

// refusalsOf gives a mark's refused files for one problem, as a download would.
func refusalsOf(mark marks.Mark, problem string) (refusals []homework.Refusal) {
	for _, f := range mark.Refused {
		if slices.Contains(f.Problems, problem) {
			refusals = append(refusals, homework.Refusal{
				Path: f.Name, File: f.Name, Fault: homework.Fault(f.Fault), Reason: f.Reason(),
			})
		}
	}
	return refusals
}
