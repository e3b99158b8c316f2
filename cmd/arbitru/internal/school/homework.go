package school

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// ProblemsOf loads the problems that an assignment shows, each in the version that it has.
func (r Records) ProblemsOf(ctx context.Context, a *register.Assignment) (all []bank.Problem, err error) {
	for _, entry := range a.Shown() {
		p, err := r.Bank.Of(ctx, entry)
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

// HandIn stores homework, queues what has no score yet, and counts the sources.
func (s *School) HandIn(ctx context.Context, h marks.Homework) (sources int, err error) {
	err = marks.Grader{Judge: s.Judge}.File(ctx, h, func(_ bank.Problem, _ string, id int64) error {
		stored, err := s.Store.Brief(ctx, id, store.Latest)
		if sources++; err == nil && !stored.Judgement.Verdict.Scored() {
			s.queue.Add(judging.Entry{ID: id})
		}
		return err
	})
	return sources, err
}

// Gradebook gives an assignment's scores, problem by problem. That of a contest has what is served today.
func (v View) Gradebook(ctx context.Context, a *register.Assignment) (marks.Gradebook, error) {
	s := v.school
	sheet, err := v.Sheet(ctx, a)
	if err != nil {
		return marks.Gradebook{}, err
	}
	var graded []*problems.Problem
	for _, entry := range sheet.Graded {
		if entry.Unserved && s.ServesContest() {
			continue
		}
		p, err := s.Bank.Of(ctx, entry)
		if errors.Is(err, bank.ErrUnavailable) {
			p.Problem = &problems.Problem{Name: entry.Name, Title: entry.Title, MaxScore: entry.MaxPoints.Points}
		} else if err != nil {
			return marks.Gradebook{}, err
		}
		graded = append(graded, p.Problem)
	}
	return marks.Grader{Judge: s.Judge}.Book(ctx, sheet, graded)
}
