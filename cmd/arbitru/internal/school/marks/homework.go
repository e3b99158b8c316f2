package marks

import (
	"context"
	"fmt"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// Grader makes gradebooks of homework.
type Grader struct{ judging.Judge }

// Grade stores a download's sources, each once, and judges those that have no current judgement.
func (g Grader) Grade(ctx context.Context, c homework.Download, all []*problems.Problem, rule Rule) (Gradebook, error) {
	book := Gradebook{Problems: all, Rule: rule, Unused: slices.Clone(c.Unused)}
	results, byPath := map[int64]*store.Result{}, map[string]*store.Result{}
	var stale []judging.Task
	for _, pupil := range c.Pupils {
		g.Status("storing the work of %s", pupil.User)
		for p, problem := range all {
			for _, attempt := range rule.candidates(pupil.Attempts[p]) {
				result, err := g.submit(ctx, pupil, problem, attempt)
				if err != nil {
					return book, err
				}
				if results[result.ID] == nil {
					if results[result.ID] = &result; g.Stale(ctx, result.Judgement, problem) {
						stale = append(stale, judging.Task{ID: result.ID, Problem: problem})
					}
				}
				byPath[attempt.Path] = results[result.ID]
			}
		}
	}
	err := g.UpdateAll(ctx, stale, func(i int, outcome judging.Outcome) { *results[stale[i].ID] = outcome.Result })
	if err != nil {
		return book, err
	}
	book.Sources, book.Judged = len(results), len(stale)
	for _, pupil := range c.Pupils {
		row := Row{pupil, make([]*Mark, len(all))}
		for p, attempts := range pupil.Attempts {
			row.Marks[p] = book.choose(attempts, byPath)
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

func (g Grader) submit(ctx context.Context, pupil *homework.Pupil, problem *problems.Problem, attempt homework.Attempt) (store.Result, error) {
	source, err := attempt.Source(ctx)
	if err != nil {
		return store.Result{}, fmt.Errorf("%s: %w", attempt.Path, err)
	}
	submission := store.Submission{User: pupil.User, Problem: problem.Name, FileName: source.Name, Language: source.Language, SubmittedAt: time.Now()}
	id, err := g.Store.SubmitOnce(ctx, submission, source.Data)
	if err != nil {
		return store.Result{}, err
	}
	return g.Store.Result(ctx, id)
}
