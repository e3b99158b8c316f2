package school

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/school/uploads"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// ProblemsOf loads the problems that an assignment shows, each in the version that it has.
func (r Records) ProblemsOf(ctx context.Context, a *roster.Assignment) (all []bank.Problem, err error) {
	for _, entry := range a.Shown() {
		p, err := r.Bank.Of(ctx, entry)
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

// HandIn stores an upload, queues what has no score yet, and counts the sources.
func (s *School) HandIn(ctx context.Context, u *uploads.Upload) (sources int, err error) {
	h, err := u.Store(ctx, s.Office)
	if err != nil {
		return 0, err
	}
	tasks := h.Tasks(false)
	for _, task := range tasks {
		// What is stored must be judged, even if the browser has gone.
		stored, err := s.Store.Brief(context.WithoutCancel(ctx), task.ID, store.Latest)
		if err != nil {
			return 0, err
		}
		if !stored.Judgement.Verdict.Scored() {
			s.queue.Add(judging.Entry{ID: task.ID})
		}
	}
	return len(tasks), nil
}

// Uploads lists an assignment's uploads that hold work of the viewer's pupils.
func (v View) Uploads(ctx context.Context, a *roster.Assignment) ([]uploads.Listed, error) {
	return uploads.List(ctx, v.school.Store, v.roster, a, v.reach(a))
}

// TakeBack takes back one of Uploads, as far as it is of the viewer's pupils.
func (v View) TakeBack(ctx context.Context, a *roster.Assignment, upload int64) error {
	return uploads.TakeBack(ctx, v.school.Office, a, upload, v.reach(a))
}

func (v View) reach(a *roster.Assignment) uploads.Reach {
	return uploads.Reach{TeacherID: v.Who.ID, Has: func(p *roster.Person) bool { return v.MayMark(a, p) }}
}

// Grade judges stored homework without a server. In an assignment, which may be nil, the gradebook
// has the assignment's own results. skip leaves out the tests that cannot change a score.
func (r Records) Grade(
	ctx context.Context, g marks.Grader, h marks.Homework, a *roster.Assignment, skip bool,
) (marks.Gradebook, error) {
	if a == nil {
		book, err := g.Grade(ctx, h, skip)
		if err != nil {
			return book, err
		}
		// The work may have joined the contest.
		return book, r.countRejudged(ctx, h)
	}
	judged, err := r.judgeHomework(ctx, g, h, a, skip)
	if err != nil {
		return marks.Gradebook{}, err
	}
	everyone, err := r.Read(ctx)
	if err != nil {
		return marks.Gradebook{}, err
	}
	if a, err = everyone.FindAssignment(a.ID, nil); err != nil {
		return marks.Gradebook{}, err
	}
	sheet, err := r.Sheets.Of(ctx, everyone, a, marks.Reading{})
	if err != nil {
		return marks.Gradebook{}, err
	}
	graded, err := r.load(ctx, sheet.Graded, h.Problems)
	if err != nil {
		return marks.Gradebook{}, err
	}
	book, err := g.BookOf(ctx, sheet, graded, h)
	book.Judged = judged
	return book, err
}

// judgeHomework judges what has no score and, while the assignment is open, what is stale. It counts those.
func (r Records) judgeHomework(
	ctx context.Context, g marks.Grader, h marks.Homework, a *roster.Assignment, skip bool,
) (int, error) {
	var due []judging.Task
	rejudges := false
	for _, task := range h.Tasks(skip) {
		counted, err := r.Store.Result(ctx, task.ID, store.Counted)
		if err != nil {
			return 0, err
		}
		scored := counted.Judgement.Verdict.Scored()
		if !scored || a.Open(r.Now()) && g.Stale(ctx, counted.Judgement, task) {
			due, rejudges = append(due, task), rejudges || scored
		}
	}
	err := g.UpdateAll(ctx, due, func(int, judging.Outcome) {})
	if err == nil && rejudges {
		err = r.countRejudged(ctx, h)
	}
	return len(due), err
}

func (r Records) countRejudged(ctx context.Context, h marks.Homework) error {
	for _, p := range h.Problems {
		if err := r.CountRejudged(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// load gives an assignment's problems, with the points that they have in it. Some may be loaded already.
func (r Records) load(
	ctx context.Context, entries []store.AssignmentProblem, loaded []bank.Problem,
) (all []*problems.Problem, err error) {
	for _, entry := range entries {
		var p bank.Problem
		if at := slices.IndexFunc(loaded, func(p bank.Problem) bool { return p.Name == entry.Name }); at >= 0 {
			p, err = loaded[at], nil
		} else {
			p, err = r.Bank.Of(ctx, entry)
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

// Gradebook gives an assignment's scores, problem by problem. That of a contest has what is served today.
func (v View) Gradebook(ctx context.Context, a *roster.Assignment) (marks.Gradebook, error) {
	s := v.school
	sheet, err := v.Sheet(ctx, a)
	if err != nil {
		return marks.Gradebook{}, err
	}
	entries := roster.Where(sheet.Graded, func(entry store.AssignmentProblem) bool {
		return !entry.Unserved || !s.ServesContest()
	})
	graded, err := s.load(ctx, entries, nil)
	if err != nil {
		return marks.Gradebook{}, err
	}
	return marks.Grader{Judge: s.Judge}.Book(ctx, sheet, graded)
}
