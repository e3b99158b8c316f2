package grading

import (
	"context"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Grade judges stored homework without a server. In an assignment, which may be nil, the gradebook
// has the assignment's own results. skip leaves out the tests that cannot change a score.
func (g Grader) Grade(
	ctx context.Context, r school.Records, h Homework, a *roster.Assignment, skip bool,
) (Gradebook, error) {
	if a == nil {
		book, err := g.gradeAlone(ctx, h, skip)
		if err != nil {
			return book, err
		}
		// The work may have joined the contest.
		return book, countRejudged(ctx, r, h)
	}
	judged, err := g.judgeHomework(ctx, r, h, a, skip)
	if err != nil {
		return Gradebook{}, err
	}
	everyone, err := r.Read(ctx)
	if err != nil {
		return Gradebook{}, err
	}
	if a, err = everyone.FindAssignment(a.ID, nil); err != nil {
		return Gradebook{}, err
	}
	sheet, err := r.Sheets.Of(ctx, everyone, a, marks.Reading{})
	if err != nil {
		return Gradebook{}, err
	}
	graded, err := loadGraded(ctx, r.Bank, sheet.Graded, h.Problems)
	if err != nil {
		return Gradebook{}, err
	}
	book, err := g.bookOfDownload(ctx, sheet, graded, h)
	book.Judged = judged
	return book, err
}

// judgeHomework judges what has no score and, while the assignment is open, what is stale. It counts those.
func (g Grader) judgeHomework(
	ctx context.Context, r school.Records, h Homework, a *roster.Assignment, skip bool,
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
		err = countRejudged(ctx, r, h)
	}
	return len(due), err
}

func countRejudged(ctx context.Context, r school.Records, h Homework) error {
	for _, p := range h.Problems {
		if err := r.CountRejudged(ctx, p); err != nil {
			return err
		}
	}
	return nil
}
