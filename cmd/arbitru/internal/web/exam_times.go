package web

import (
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// An exam closes all of its pupils' other work and shows its problems, so a form asks about times that may be a slip.

// doubtExamTimes asks before a long exam, and before a copy that would begin at once. stored is empty for a new one.
func (r *request) doubtExamTimes(stored, next school.Settings) error {
	sameTimes := stored.StartsAt.Equal(next.StartsAt.Time) && stored.End().Equal(next.End().Time)
	addsClass := slices.ContainsFunc(next.Classes, func(c *roster.Class) bool { return !slices.Contains(stored.Classes, c) })
	isCopy := r.PostForm.Has("copied")
	switch {
	case !next.Test, !next.End().After(r.view.Now), stored.Test && sameTimes && !addsClass:
		return nil
	case isCopy && !next.StartsAt.After(r.view.Now), school.IsLongSitting(next.StartsAt, next.End(), r.view.Now):
		return r.doubt(next.StartsAt, next.End())
	default:
		return nil
	}
}

// doubtOwnTimes asks before one pupil's long sitting.
func (r *request) doubtOwnTimes(stored, next store.Arrangement) error {
	start := next.StartsAt
	if start.IsZero() {
		start = r.in.StartsAt
	}
	sameTimes := stored.StartsAt.Equal(next.StartsAt.Time) && stored.DueAt.Equal(next.DueAt.Time)
	isKept := sameTimes && !stored.Excused
	if !r.in.Test || next.Excused || isKept || !school.IsLongSitting(start, next.DueAt, r.view.Now) {
		return nil
	}
	return r.doubt(start, next.DueAt)
}

// doubt refuses a form, unless the teacher has ticked the box that agrees to just these times.
func (r *request) doubt(start, end store.Time) error {
	times := timeField(start) + " " + timeField(end)
	if r.PostForm.Get("sure") == times {
		return nil
	}
	until := clock(r.language, end, r.view.Now)
	question := i18n.Refuse(i18n.Conflict, "exam.starts_now", "until", until)
	if start.After(r.view.Now) {
		question = i18n.Refuse(i18n.Conflict, "exam.lasts_long", "from", clock(r.language, start, r.view.Now), "until", until)
	}
	return doubtedTimes{question, times}
}

// doubtedTimes is a refusal that the teacher can overrule.
type doubtedTimes struct {
	error
	times string
}

func (d doubtedTimes) Unwrap() error { return d.error }

// DoubtedTimes is the value of the box that agrees, or empty if the form was not asked about.
func (p page) DoubtedTimes() string {
	doubted, _ := errors.AsType[doubtedTimes](p.Fault)
	return doubted.times
}
