package marks

import (
	"context"
	"fmt"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/store"
)

// Grader makes gradebooks of homework.
type Grader struct{ judging.Judge }

// Homework is a download with where it is to be stored.
type Homework struct {
	homework.Download
	Problems []bank.Problem
	Rule     Rule
	// Owners gives each pupil's id as a person. The work of one who has none is not stored.
	Owners map[*homework.Pupil]int64
	// AssignmentID is 0 for none. Work in one is on time, unless Late is set or the platform says otherwise.
	AssignmentID int64
	Late         bool
	// Skip leaves out the tests that cannot change a score.
	Skip bool
}

// File stores the sources that could count, each once, and calls stored with each one's problem, path and id.
func (g Grader) File(ctx context.Context, h Homework, stored func(p bank.Problem, path string, id int64) error) error {
	for _, pupil := range h.Pupils {
		if h.Owners[pupil] == 0 {
			continue
		}
		g.Status("storing the work of %s", pupil.User)
		for i, problem := range h.Problems {
			for _, attempt := range h.Rule.candidates(pupil.Attempts[i]) {
				id, err := g.submit(ctx, h, h.Owners[pupil], problem, attempt)
				if err == nil {
					err = stored(problem, attempt.Path, id)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (g Grader) submit(
	ctx context.Context, h Homework, owner int64, p bank.Problem, a homework.Attempt,
) (int64, error) {
	source, err := a.Source(ctx)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", a.Path, err)
	}
	submission := store.Submission{
		PersonID: owner, AssignmentID: h.AssignmentID, Problem: p.Name, BankID: p.BankID,
		FileName: source.Name, Language: source.Language, SubmittedAt: time.Now(),
	}
	switch {
	case h.AssignmentID == 0:
	case h.Late || a.Late:
		submission.Timing = store.Late
	default:
		submission.Timing = store.OnTime
	}
	return g.Store.SubmitOnce(ctx, submission, source.Data)
}

// Grade files homework in which every pupil has an owner, and judges what has no current judgement.
func (g Grader) Grade(ctx context.Context, h Homework) (Gradebook, error) {
	book := Gradebook{Problems: bank.Loaded(h.Problems), Rule: h.Rule, Unused: slices.Clone(h.Unused)}
	results, byPath := map[int64]*store.Result{}, map[string]*store.Result{}
	var stale []judging.Task
	err := g.File(ctx, h, func(p bank.Problem, path string, id int64) error {
		if results[id] == nil {
			result, err := g.Store.Result(ctx, id, store.Latest)
			if err != nil {
				return err
			}
			task := judging.Task{ID: id, Problem: p.Problem, Skip: h.Skip}
			if results[id] = &result; g.Stale(ctx, result.Judgement, task) {
				stale = append(stale, task)
			}
		}
		byPath[path] = results[id]
		return nil
	})
	if err == nil {
		err = g.UpdateAll(ctx, stale, func(i int, outcome judging.Outcome) { *results[stale[i].ID] = outcome.Result })
	}
	if err != nil {
		return book, err
	}
	book.Sources, book.Judged = len(results), len(stale)
	for _, pupil := range h.Pupils {
		row := Row{pupil, make([]*Entry, len(h.Problems))}
		for p, attempts := range pupil.Attempts {
			row.Entries[p] = book.choose(pupil.User, book.Problems[p], attempts, byPath)
		}
		book.Rows = append(book.Rows, row)
	}
	return book, nil
}

// candidates spares the judge the attempts that cannot count.
func (r Rule) candidates(attempts []homework.Attempt) []homework.Attempt {
	switch {
	case r == Best || len(attempts) == 0:
		return attempts
	case r == First:
		return attempts[:1]
	default:
		return attempts[len(attempts)-1:]
	}
}
