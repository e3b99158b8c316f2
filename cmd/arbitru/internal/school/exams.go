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
	// justEnded is how long after its end an exam can still get minutes.
	justEnded = time.Hour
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
// the pupils who have sent nothing. old is nil for a new one.
func (s *Settings) followExam(ctx context.Context, c roster.Change, old *roster.Assignment) error {
	if s.Test && (old == nil || !old.Test) {
		s.TickedAt = c.Now
	}
	if count := roster.RowCount(s.Problems); old != nil && count != roster.RowCount(old.Problems) {
		return c.ForgetUnusedExamRows(ctx, s.ID, int64(count))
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

// canGetMinutes reports whether an exam has not ended for a pupil, or has only just. A person's id of 0 is the class.
func canGetMinutes(a *roster.Assignment, person int64, now time.Time) bool {
	return a.Test && !a.End(person).Passed(now.Add(-justEnded))
}

// CanAddMinutes reports whether AddMinutes would work for anyone.
func (v View) CanAddMinutes(a *roster.Assignment) bool {
	return slices.ContainsFunc(v.Pupils(a), func(p *roster.Person) bool { return canGetMinutes(a, p.ID, v.Now) })
}

// AddMinutes makes an exam longer for a pupil, or for all if that id is 0.
func (v View) AddMinutes(ctx context.Context, id, person, minutes int64) error {
	if minutes < 1 || minutes > MostMinutes {
		return i18n.Refuse(i18n.Invalid, "exam.bad_minutes", "most", MostMinutes)
	}
	return v.school.Change(ctx, func(c roster.Change) error {
		a, more := c.Before.Assignment(id), time.Duration(minutes)*time.Minute
		var err error
		switch {
		case !v.Who.Teacher, !v.Sees(a), person != 0 && !v.mayArrange(a, c.Before.Person(person)):
			return ErrNotFound
		case !canGetMinutes(a, person, c.Now.Time):
			return i18n.Refuse(i18n.Conflict, "exam.long_over")
		case person == 0:
			err = extendAll(ctx, c, a, more)
		default:
			err = extend(ctx, c, a, person, more)
		}
		c.Because(i18n.Text("exam.because.minutes"))
		return err
	})
}

// extended counts from now if the time has passed, so that pupils really get all of the minutes.
func extended(due, now store.Time, more time.Duration) store.Time {
	if due.Passed(now.Time) {
		return store.At(now.Add(more)).ThroughTheMinute()
	}
	return store.At(due.Add(more))
}

func extend(ctx context.Context, c roster.Change, a *roster.Assignment, person int64, more time.Duration) error {
	arranged := a.Arrangements[person]
	arranged.AssignmentID, arranged.PersonID, arranged.DueAt = a.ID, person, extended(a.Due(person), c.Now, more)
	return c.SaveArrangement(ctx, store.SaveArrangementParams(arranged))
}

// extendAll keeps the late time as long as it was, and the lead of each pupil who has more time than the class.
func extendAll(ctx context.Context, c roster.Change, a *roster.Assignment, more time.Duration) error {
	for person, arranged := range a.Arrangements {
		if !arranged.DueAt.After(a.DueAt.Time) {
			continue
		}
		if err := extend(ctx, c, a, person, more); err != nil {
			return err
		}
	}
	s := SettingsOf(a)
	s.DueAt = extended(a.DueAt, c.Now, more)
	if !s.LateUntil.IsZero() {
		s.LateUntil = store.At(a.LateUntil.Add(s.DueAt.Sub(a.DueAt.Time)))
	}
	_, err := save(ctx, c, s)
	return err
}
