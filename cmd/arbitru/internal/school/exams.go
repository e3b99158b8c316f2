package school

import (
	"context"
	"maps"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// The limits on an exam.
const (
	MostRows    = 8
	MostMinutes = 180
	// longSitting is the most that an exam lasts without its teacher being asked, or warned.
	longSitting = 4 * time.Hour
)

func (s Settings) checkExam() error {
	switch {
	case s.Test && (s.Contest || len(s.Classes) == 0):
		return i18n.Refuse(i18n.Invalid, "exam.needs_class")
	case s.Test && s.DueAt.IsZero():
		return i18n.Refuse(i18n.Invalid, "exam.needs_due")
	}
	if _, err := roster.ParseNetworks(s.Networks); err != nil {
		return err
	}
	return s.checkRows()
}

func (s Settings) checkRows() error {
	count := roster.RowCount(s.Problems)
	switch {
	case count == 1, count > MostRows:
		return i18n.Refuse(i18n.Invalid, "exam.bad_rows", "most", MostRows)
	case count > 0 && s.Scoreboard:
		return i18n.Refuse(i18n.Invalid, "exam.rows_and_scoreboard")
	}
	for row := 1; row <= count; row++ {
		isOffered := func(p store.AssignmentProblem) bool { return roster.IsShown(p) && roster.InRow(p, row) }
		if !slices.ContainsFunc(s.Problems, isOffered) {
			return i18n.Refuse(i18n.Invalid, "exam.empty_row", "row", row)
		}
	}
	return nil
}

// followExam notes when an assignment becomes an exam. If its rows become more or fewer, they are dealt again among
// the pupils who have not begun. old is nil for a new one.
func (s *Settings) followExam(ctx context.Context, c roster.Change, old *roster.Assignment) error {
	if s.Test && (old == nil || !old.Test) {
		s.TickedAt = c.Now
	}
	if count := roster.RowCount(s.Problems); old != nil && count != roster.RowCount(old.Problems) {
		return c.FreeRows(ctx, old, count)
	}
	return nil
}

// IdlePenalty reports whether there is a penalty that no work sent through the pages can get.
func (s Settings) IdlePenalty() bool { return !s.LatePenalty.IsZero() && s.LateUntil.IsZero() }

// SetRows puts pupils, by their ids, in rows.
func (v View) SetRows(ctx context.Context, id int64, rows map[int64]int) error {
	return v.school.Change(ctx, func(c roster.Change) error {
		c.Because(i18n.Text("exam.because.row"))
		a := c.Before.Assignment(id)
		for _, person := range slices.Sorted(maps.Keys(rows)) {
			if !v.mayArrange(a, c.Before.Person(person)) {
				return ErrNotFound
			}
			if !slices.Contains(a.RowNumbers(), rows[person]) {
				return ErrChoice
			}
			if err := c.SetExamRow(ctx, id, person, int64(rows[person])); err != nil {
				return err
			}
		}
		return nil
	})
}

// IsLongSitting reports whether an exam with these times would still keep its pupils from all else for many hours.
func IsLongSitting(start, end store.Time, now time.Time) bool {
	return end.Sub(now) > longSitting && end.Sub(start.Time) > longSitting
}

// End is when the class's work stops counting, or zero for never.
func (s Settings) End() store.Time { return (&roster.Assignment{Assignment: s.Assignment}).End(0) }
