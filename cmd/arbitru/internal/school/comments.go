package school

import (
	"cmp"
	"context"
	"errors"
	"time"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

const mostLineComments = 100

// LineComments lists those on a report that the viewer was given, by file and line.
func (v View) LineComments(ctx context.Context, r Report) ([]store.LineComment, error) {
	return v.school.Store.LineComments(ctx, r.ID)
}

// AddLineComment stores a teacher's comment on a line of a source. If that has several files, file is the position of
// one, from 0.
func (v View) AddLineComment(ctx context.Context, submission int64, file, line int, text string) error {
	report, source, err := v.Source(ctx, submission)
	if err != nil || !v.MayAnnotate(report) {
		return cmp.Or(err, ErrNotFound)
	}
	lines := highlight.Source(source, report.Language, report.FileName)
	var fileName string
	if files := highlight.Files(lines); file >= 0 && file < len(files) {
		fileName = files[file]
	}
	if !highlight.Has(lines, fileName, line) {
		return i18n.Refuse(i18n.Invalid, "refusal.no_such_line")
	}
	if text, err = tidyMessage(text, false); err != nil {
		return err
	}
	return v.changeComments(ctx, report, func(q *store.Queries) error {
		others, err := q.LineComments(ctx, report.ID)
		if err != nil {
			return err
		}
		if len(others) >= mostLineComments {
			return i18n.Refuse(i18n.Invalid, "refusal.too_many_comments", "most", mostLineComments)
		}
		return errors.Join(
			q.AddLineComment(ctx, report.ID, fileName, int64(line), text),
			q.MarkCommented(ctx, report.ID, store.At(v.Now)),
		)
	})
}

// ChangeLineComment gives a comment other words.
func (v View) ChangeLineComment(ctx context.Context, submission, id int64, text string) error {
	report, err := v.Submission(ctx, submission)
	if err != nil || !v.MayAnnotate(report) {
		return cmp.Or(err, ErrNotFound)
	}
	if text, err = tidyMessage(text, false); err != nil {
		return err
	}
	return v.changeComments(ctx, report, func(q *store.Queries) error {
		changed, err := q.ChangeLineComment(ctx, text, id, submission)
		if err != nil || changed == 0 {
			return cmp.Or(err, i18n.Refuse(i18n.Conflict, "refusal.comment_is_gone"))
		}
		return q.MarkCommented(ctx, submission, store.At(v.Now))
	})
}

// DeleteLineComment removes a comment. One that has gone already is no fault.
func (v View) DeleteLineComment(ctx context.Context, submission, id int64) error {
	report, err := v.Submission(ctx, submission)
	if err != nil || !v.MayAnnotate(report) {
		return cmp.Or(err, ErrNotFound)
	}
	return v.changeComments(ctx, report, func(q *store.Queries) error { return q.DeleteLineComment(ctx, id, submission) })
}

func (v View) changeComments(ctx context.Context, r Report, change func(*store.Queries) error) error {
	defer v.school.bell.ring(v.school.Now, r.PersonID)
	return v.school.Store.Write(ctx, change)
}

// setComment stores the comment on a whole submission. If it says something new, the pupil will be told.
func setComment(ctx context.Context, c roster.Change, r Report, comment string) error {
	if err := c.SetComment(ctx, comment, r.ID); err != nil || comment == "" || comment == r.Comment {
		return err
	}
	return c.MarkCommented(ctx, r.ID, c.Now)
}

// Commented is one of a pupil's own submissions on which a teacher has commented.
type Commented struct {
	store.Submission
	Assignment *roster.Assignment
	WrittenAt  store.Time
	Unread     bool
}

// Commented lists those that a pupil may read now, the latest comment first.
func (v View) Commented(ctx context.Context) (all []Commented, err error) {
	if v.Who.Teacher {
		return nil, nil
	}
	rows, err := v.school.Store.CommentedOf(ctx, v.Who.ID)
	for _, row := range rows {
		s := store.Submission{
			ID: row.ID, PersonID: v.Who.ID, AssignmentID: row.AssignmentID, BankID: row.BankID, Problem: row.Problem,
			SubmittedAt: row.SubmittedAt.Time, Comment: row.Comment,
			TimeOverride: time.Duration(row.TimeOverrideNs), MemoryOverride: units.Bytes(row.MemoryOverrideBytes),
		}
		if v.MayRead(s) {
			all = append(all, Commented{s, v.roster.HomeOf(s), row.WrittenAt, row.Unread})
		}
	}
	return all, err
}

// MarkCommentsRead notes that the viewer has opened a submission, if it is their own and had unread comments.
func (v View) MarkCommentsRead(ctx context.Context, r Report) error {
	all, err := v.Commented(ctx)
	for _, c := range all {
		if c.ID == r.ID && c.Unread {
			return v.school.Store.Write(ctx, func(q *store.Queries) error { return q.MarkCommentsRead(ctx, r.ID) })
		}
	}
	return err
}
