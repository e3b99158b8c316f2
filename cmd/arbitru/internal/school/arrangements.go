package school

import (
	"context"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// Arrange stores a pupil's own times, excuse or mark. It refuses if these have changed since the teacher's form was
// shown.
func (v View) Arrange(ctx context.Context, next store.Arrangement, seen func(store.Arrangement) bool) (err error) {
	if next.Note, err = tidyMessage(next.Note, true); err != nil {
		return err
	}
	return v.school.Change(ctx, func(c roster.Change) error {
		a, p := c.Before.Assignment(next.AssignmentID), c.Before.Person(next.PersonID)
		if !v.mayArrange(a, p) {
			return ErrNotFound
		}
		before := a.Arrangements[p.ID]
		if !seen(before) {
			return ErrStale
		}
		scale := marks.ScaleOf(a, nil, p, v.Teaches)
		next.OwnScale = scale.String()
		if next.OwnMark, err = ownMark(next.OwnMark, scale); err != nil {
			return err
		}
		if next.Excused && next.OwnMark != "" {
			return i18n.Refuse(i18n.Invalid, "refusal.excused_and_marked")
		}
		extends := !next.DueAt.IsZero() && !next.DueAt.Equal(before.DueAt.Time)
		if extends && (a.DueAt.IsZero() || !next.DueAt.After(a.DueAt.Time)) {
			return i18n.Refuse(i18n.Invalid, "refusal.bad_extension")
		}
		if err := checkMakeUp(a, before, next); err != nil {
			return err
		}
		c.Because(i18n.Text("move.because.arranged"))
		return c.SaveArrangement(ctx, store.SaveArrangementParams(next))
	})
}

// checkMakeUp checks a pupil's own start.
func checkMakeUp(a *roster.Assignment, before, next store.Arrangement) error {
	isNew := !next.StartsAt.Equal(before.StartsAt.Time)
	switch {
	case next.StartsAt.IsZero():
		return nil
	case !next.DueAt.After(next.StartsAt.Time), isNew && (!a.Test || !next.StartsAt.After(a.Opening().Time)):
		return i18n.Refuse(i18n.Invalid, "exam.bad_make_up")
	case isNew && (next.Excused || next.OwnMark != ""):
		return i18n.Refuse(i18n.Invalid, "exam.idle_make_up")
	default:
		return nil
	}
}

// mayArrange reports whether the viewer may decide something for one pupil of an assignment. Either may be nil.
func (v View) mayArrange(a *roster.Assignment, p *roster.Person) bool {
	return a != nil && p != nil && a.Included(p) && v.MayMark(a, p)
}

// ownMark checks the mark that a teacher typed, and returns it in its stored form.
func ownMark(typed string, scale marks.Scale) (string, error) {
	if typed == "" {
		return "", nil
	}
	mark, err := units.ParsePoints(typed)
	if err != nil || len(typed) > 10 || mark.Cmp(scale.Lowest) < 0 || mark.Cmp(scale.Highest) > 0 {
		return "", i18n.Refuse(i18n.Invalid, "refusal.bad_mark", "lowest", scale.Lowest, "highest", scale.Highest)
	}
	return mark.String(), nil
}
