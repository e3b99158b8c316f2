package uploads

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Reach is the part of an assignment's uploads that someone may list and take back.
type Reach struct {
	// TeacherID is 0 in a terminal.
	TeacherID int64
	// Has says whose work is in reach. If it is nil, everyone's is.
	Has func(*roster.Person) bool
}

// within picks an upload's participants that are in reach. Names that were given to no pupil are in reach only if all
// of the upload's pupils are. If the upload never had a pupil, they are in its uploader's reach.
func (reach Reach) within(r *roster.Roster, u store.Upload, all []store.Participant) []store.Participant {
	if reach.Has == nil {
		return all
	}
	pupils := roster.Where(all, func(row store.Participant) bool {
		p := r.Person(row.PersonID.Int64)
		return p != nil && !isOnlyAName(p)
	})
	own := roster.Where(pupils, func(row store.Participant) bool { return reach.Has(r.Person(row.PersonID.Int64)) })
	if len(own) == len(pupils) && (len(own) > 0 || u.TeacherID.Int64 == reach.TeacherID) {
		return all
	}
	return own
}

// Listed is an upload, as far as it is in reach.
type Listed struct {
	store.Upload
	// These count its names: those given to a pupil, those given to no one yet, and those left out.
	Pupils, Waiting, LeftOut int
	// Sources counts its submissions, and Late those of them that are late.
	Sources, Late int
}

// List gives an assignment's uploads, oldest first.
func List(
	ctx context.Context, db *store.Store, r *roster.Roster, a *roster.Assignment, reach Reach,
) (listed []Listed, err error) {
	all, err := db.UploadsIn(ctx, orNull(a.ID))
	if err != nil {
		return nil, err
	}
	for _, u := range all {
		rows, err := db.ParticipantsOf(ctx, u.ID)
		if err != nil {
			return nil, err
		}
		entry, reached := Listed{Upload: u}, reach.within(r, u, rows)
		for _, row := range reached {
			if err := entry.count(ctx, db, r.Person(row.PersonID.Int64), row); err != nil {
				return nil, err
			}
		}
		if len(reached) > 0 {
			listed = append(listed, entry)
		}
	}
	return listed, nil
}

func (l *Listed) count(ctx context.Context, db *store.Store, p *roster.Person, row store.Participant) error {
	switch {
	case row.Decision == leftOut:
		l.LeftOut++
	case p == nil || isOnlyAName(p):
		l.Waiting++
	default:
		l.Pupils++
	}
	held, err := db.HeldBy(ctx, row.ID)
	for _, h := range held {
		l.Sources++
		if store.Timing(h.Timing) == store.Late {
			l.Late++
		}
	}
	return err
}

// TakeBack deletes the part of an upload that is in reach, with its choices, and with its submissions unless
// another upload holds them too. An assignment that is not nil is the one that it must be in.
func TakeBack(ctx context.Context, office people.Office, a *roster.Assignment, id int64, reach Reach) error {
	errUnknown := i18n.Refuse(i18n.Invalid, "upload.unknown", "id", id)
	return office.Change(ctx, func(c roster.Change) error {
		u, err := c.UploadByID(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			return errUnknown
		} else if err != nil {
			return err
		}
		all, err := c.ParticipantsOf(ctx, id)
		if err != nil {
			return err
		}
		reached := reach.within(c.Before, u, all)
		if len(reached) == 0 || !u.AssignmentID.Valid || a != nil && a.ID != u.AssignmentID.Int64 {
			return errUnknown
		}
		c.Because(i18n.Text("upload.because.taken_back", "id", id))
		for _, row := range reached {
			if err := withdraw(ctx, c.Queries, row); err != nil {
				return err
			}
		}
		if len(reached) == len(all) {
			err = c.DeleteUpload(ctx, id)
		}
		return errors.Join(err, c.EraseUnusedSources(ctx))
	})
}

// withdraw deletes a participant with all that only it holds.
func withdraw(ctx context.Context, q *store.Queries, row store.Participant) error {
	held, errHeld := q.HeldBy(ctx, row.ID)
	refused, err := q.RefusedFilesOf(ctx, row.ID)
	err = errors.Join(errHeld, err)
	for _, h := range held {
		err = errors.Join(err, release(ctx, q, row.ID, h.SubmissionID))
	}
	// These go before their participant, through which the sheets learn whose they were.
	for _, file := range refused {
		err = errors.Join(err, q.DeleteRefusedFile(ctx, row.ID, file.Problem, file.FileName))
	}
	err = errors.Join(err, q.DeleteParticipant(ctx, row.ID))
	if row.Decision == keptApart {
		err = errors.Join(err, q.DeleteUnusedName(ctx, row.PersonID.Int64))
	}
	return err
}

// release deletes a submission that no other participant holds. One that stays has the timing that those gave it.
func release(ctx context.Context, q *store.Queries, participant, submission int64) error {
	if err := q.Release(ctx, participant, submission); err != nil {
		return err
	}
	holders, err := q.Holders(ctx, submission)
	switch {
	case err != nil:
		return err
	case holders == 0:
		return q.DeleteSubmission(ctx, submission)
	default:
		_, err = q.RetimeHeld(ctx, submission)
		return err
	}
}
