package school

import (
	"context"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// justEnded is how long after its end an exam can still get minutes.
const justEnded = time.Hour

var errLongOver = i18n.Refuse(i18n.Conflict, "exam.long_over")

// canGetMinutes reports whether an exam has not ended for a pupil, or has only just. A person's id of 0 is the class.
func canGetMinutes(a *roster.Assignment, person int64, now time.Time) bool {
	return a.Test && !a.End(person).Passed(now.Add(-justEnded))
}

// sharesMinutes reports whether a pupil gets the minutes of their class. One whose make-up is yet to begin does not.
func sharesMinutes(a *roster.Assignment, person int64, now time.Time) bool {
	sitsLater := a.StartFor(person).After(a.StartsAt.Time) && !a.StartedFor(person, now)
	return canGetMinutes(a, person, now) && !sitsLater
}

// CanAddMinutes reports whether AddMinutes would work for anyone.
func (v View) CanAddMinutes(a *roster.Assignment) bool {
	return slices.ContainsFunc(v.Pupils(a), func(p *roster.Person) bool { return canGetMinutes(a, p.ID, v.Now) })
}

// AddMinutes makes an exam longer for a pupil.
func (v View) AddMinutes(ctx context.Context, id, person, minutes int64) error {
	return v.addMinutes(ctx, id, minutes, func(c roster.Change, a *roster.Assignment, more time.Duration) error {
		switch {
		case !v.mayArrange(a, c.Before.Person(person)):
			return ErrNotFound
		case !canGetMinutes(a, person, c.Now.Time):
			return errLongOver
		default:
			return extend(ctx, c, a, person, more)
		}
	})
}

// AddClassMinutes makes an exam longer for one of the viewer's classes. If another class has it too, its own times
// stay, and each pupil gets the minutes.
func (v View) AddClassMinutes(ctx context.Context, id, classID, minutes int64) error {
	return v.addMinutes(ctx, id, minutes, func(c roster.Change, a *roster.Assignment, more time.Duration) error {
		class := c.Before.Class(classID)
		if !v.Teaches(class) || !a.GivenTo(class) {
			return ErrNotFound
		}
		if len(a.Classes) == 1 && canGetMinutes(a, 0, c.Now.Time) {
			return extendAll(ctx, c, a, more)
		}
		pupils := roster.Where(c.Before.People, func(p *roster.Person) bool {
			return a.OwedBy(p) && slices.Contains(a.ClassesOf(p, false), class) && sharesMinutes(a, p.ID, c.Now.Time)
		})
		if len(pupils) == 0 {
			return errLongOver
		}
		for _, p := range pupils {
			if err := extend(ctx, c, a, p.ID, more); err != nil {
				return err
			}
		}
		return nil
	})
}

func (v View) addMinutes(
	ctx context.Context, id, minutes int64, add func(roster.Change, *roster.Assignment, time.Duration) error,
) error {
	if minutes < 1 || minutes > MostMinutes {
		return i18n.Refuse(i18n.Invalid, "exam.bad_minutes", "most", MostMinutes)
	}
	return v.school.Change(ctx, func(c roster.Change) error {
		a := c.Before.Assignment(id)
		if !v.Sees(a) {
			return ErrNotFound
		}
		err := add(c, a, time.Duration(minutes)*time.Minute)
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
		if !arranged.DueAt.After(a.DueAt.Time) || !sharesMinutes(a, person, c.Now.Time) {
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
