package school

import (
	"context"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// hidesDraft reports whether a draft was left in an exam before that began. A second exam that begins later hides none,
// or the pupil could not finish the first.
func (v View) hidesDraft(a *roster.Assignment, saved store.Time) bool {
	return v.InExam() && saved.Before(a.OpeningFor(v.Who.ID).Time)
}

// KeepClosedDraft stores what was typed in a page that an exam has closed, for after the exam. It gives nothing back but
// the draft's new revision, or 0 if the text became an earlier draft.
func (v View) KeepClosedDraft(ctx context.Context, id int64, problem string, change DraftChange) (int64, error) {
	free := v
	free.sittings = nil
	a := v.assignmentOrPractice(id)
	if !free.Sees(a) {
		return 0, ErrNotFound
	}
	p, err := free.Problem(ctx, a, problem)
	if err != nil {
		return 0, err
	}
	if !a.RunsFor(v.Who, v.Now) {
		saved, isTaken, err := free.SaveDraft(ctx, a, p, change)
		if !isTaken {
			return 0, err
		}
		return saved.Revision, err
	}
	// No other place may write into the exam, so the text is dated to before it.
	before := store.At(a.OpeningFor(v.Who.ID).Add(-time.Millisecond))
	return 0, v.writeDraft(ctx, change.Program, func(ctx context.Context, q *store.Queries) error {
		if err := q.DeleteEarlierDraftBy(ctx, v.Who.ID, a.ID, p.Name, change.Writer); err != nil {
			return err
		}
		return draftWriter{q, v, a, p}.setAside(ctx, change.Program, before, change.Writer)
	})
}
