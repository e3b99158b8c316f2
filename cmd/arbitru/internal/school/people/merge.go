package people

import (
	"context"
	"errors"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Merge gives one record's work, questions, hints, classes and arrangements to another, and deletes it.
func (o Office) Merge(ctx context.Context, id, into int64) error {
	return o.change(ctx, id, func(c roster.Change, giver *roster.Person) error {
		heir := c.Before.Person(into)
		switch {
		case heir == nil:
			return errGone
		case heir == giver, heir.Teacher != giver.Teacher && heir.Account && giver.Account:
			return i18n.Refuse(i18n.Invalid, "refusal.bad_merge")
		}
		c.Because(i18n.Text("move.because.merged"))
		c.Giver, c.Heir = id, into
		return errors.Join(
			// The row goes with the work, so this must look before that is given.
			c.GiveRows(ctx, into, id),
			c.GivePlaces(ctx, into, id),
			c.GiveSubmissions(ctx, into, id),
			c.GiveMessages(ctx, into, id),
			c.GiveMoves(ctx, into, id),
			c.GiveAppeals(ctx, into, id),
			c.GiveUploads(ctx, into, id),
			c.GiveHints(ctx, into, id),
			c.GiveDrafts(ctx, into, id),
			c.GiveHelpRequests(ctx, into, id),
			giveClasses(ctx, c, giver, heir),
			giveArrangements(ctx, c, giver, heir),
			giveAccount(ctx, c, giver, heir),
			c.DeletePerson(ctx, id),
		)
	})
}

// giveClasses gives the heir the giver's classes with their dates, so that the heir owes what either record owed.
func giveClasses(ctx context.Context, c roster.Change, giver, heir *roster.Person) error {
	if heir.Teacher != giver.Teacher {
		return nil
	}
	staysRemoved := heir.Removed && !givesAccount(giver, heir)
	for _, class := range giver.Classes {
		if !heir.In(class) && !staysRemoved {
			continue
		}
		if err := c.LeaveClass(ctx, c.Now, giver.ID, class.ID); err != nil {
			return err
		}
	}
	return c.GiveMemberships(ctx, heir.ID, giver.ID)
}

func giveArrangements(ctx context.Context, c roster.Change, giver, heir *roster.Person) error {
	for _, a := range c.Before.Assignments {
		given, has := a.Arrangements[giver.ID]
		if !has {
			continue
		}
		merged := mergeArrangements(a.Arrangements[heir.ID], given)
		merged.AssignmentID, merged.PersonID = a.ID, heir.ID
		if err := c.SaveArrangement(ctx, store.SaveArrangementParams(merged)); err != nil {
			return err
		}
	}
	return nil
}

// mergeArrangements keeps the heir's own mark if both have one, the later due time with its start, and both notes.
func mergeArrangements(kept, given store.Arrangement) store.Arrangement {
	if kept.OwnMark == "" {
		kept.OwnMark, kept.OwnScale = given.OwnMark, given.OwnScale
	}
	if given.Note != kept.Note {
		kept.Note = strings.TrimSpace(kept.Note + "\n" + given.Note)
	}
	if given.DueAt.After(kept.DueAt.Time) {
		kept.StartsAt, kept.DueAt = given.StartsAt, given.DueAt
	}
	// An own mark goes before an excuse, and the teacher's form takes only one of them.
	kept.Excused = (kept.Excused || given.Excused) && kept.OwnMark == ""
	return kept
}

// givesAccount reports whether only the giver can sign in. The heir then can, with the giver's password.
func givesAccount(giver, heir *roster.Person) bool {
	return giver.Account && !giver.Removed && (!heir.Account || heir.Removed)
}

func giveAccount(ctx context.Context, c roster.Change, giver, heir *roster.Person) error {
	if !givesAccount(giver, heir) {
		return nil
	}
	hash, err := c.PasswordHash(ctx, giver.ID)
	return errors.Join(
		err,
		c.SetPasswordHash(ctx, hash, heir.ID),
		c.SetTeacher(ctx, giver.Teacher, heir.ID),
		c.SetRemoved(ctx, false, heir.ID),
	)
}
