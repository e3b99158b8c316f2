package uploads

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path"
	"slices"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// errCorrects rolls back an upload that turns out to take work from someone, so that it can be made through the gate.
var errCorrects = errors.New("the upload corrects an earlier one")

// Store hands the work in, all of it or none. Adding work needs no yes. Taking any from a pupil or a problem
// to which the same download gave it before passes the school's gate.
func (u *Upload) Store(ctx context.Context, office people.Office) (grading.Homework, error) {
	u.placeFiles()
	sources, err := u.readSources(ctx)
	if err != nil {
		return grading.Homework{}, err
	}
	var w *writer
	write := func(q *store.Queries) error {
		w = &writer{Upload: u, q: q, now: store.At(office.Now()), sources: sources, ids: map[string]int64{}}
		return w.write(ctx)
	}
	err = office.Store.Write(ctx, func(q *store.Queries) error {
		err := write(q)
		if err == nil && (w.retimed || w.withdrew) {
			return errCorrects
		}
		return err
	})
	if errors.Is(err, errCorrects) {
		err = office.Change(ctx, func(c roster.Change) error {
			if err := write(c.Queries); err != nil {
				return err
			}
			c.Because(i18n.Text("upload.because.corrected", "id", w.uploadID))
			if !w.withdrew {
				c.Intended()
			}
			return nil
		})
	}
	if err != nil {
		return grading.Homework{}, err
	}
	return u.stored(w.ids), nil
}

func (u *Upload) stored(ids map[string]int64) grading.Homework {
	h := grading.Homework{Problems: u.Problems, Rule: u.Rule, Unused: u.Unused, Submissions: ids}
	for _, p := range u.Participants {
		if p.OwnerID != 0 {
			h.Pupils = append(h.Pupils, grading.Handed{Pupil: p.Pupil, OwnerID: p.OwnerID})
		}
	}
	return h
}

func (u *Upload) placeFiles() {
	for _, p := range u.Participants {
		for _, file := range p.Files {
			if file.chosen || file.Remembered {
				u.Place(p.Pupil, file.Question, u.ProblemNamed(file.Problem))
			}
		}
	}
}

// readSources unpacks, by their paths, the sources that could count, so that no writer waits on the archive.
func (u *Upload) readSources(ctx context.Context) (map[string]judge.Source, error) {
	sources := map[string]judge.Source{}
	for _, p := range u.Participants {
		if p.OwnerID == 0 {
			continue
		}
		for _, attempts := range p.Attempts {
			for _, attempt := range candidates(u.Rule, attempts) {
				source, err := attempt.Source(ctx)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", attempt.Path, err)
				}
				sources[attempt.Path] = source
			}
		}
	}
	return sources, nil
}

// A writer is one try at storing an upload.
type writer struct {
	*Upload
	q       *store.Queries
	now     store.Time
	sources map[string]judge.Source

	uploadID int64
	// ids has each source's submission, by its path.
	ids map[string]int64
	// retimed is set if late work became on time, and withdrew if anyone's work was taken away.
	retimed, withdrew bool
}

func orNull(id int64) sql.NullInt64 { return sql.NullInt64{Int64: id, Valid: id != 0} }

func (w *writer) write(ctx context.Context) error {
	if err := w.findOrAdd(ctx); err != nil {
		return err
	}
	earlier, err := w.q.ParticipantsOf(ctx, w.uploadID)
	if err != nil {
		return err
	}
	for _, p := range w.Participants {
		id, err := w.decide(ctx, p, roster.Where(earlier, p.is))
		if err == nil && p.OwnerID != 0 {
			err = w.writeWork(ctx, p, id)
		}
		if err != nil {
			return err
		}
	}
	if w.withdrew {
		return w.q.EraseUnusedSources(ctx)
	}
	return nil
}

func (w *writer) findOrAdd(ctx context.Context) (err error) {
	w.uploadID, err = w.q.UploadByDigest(ctx, w.assignmentID(), w.Digest)
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	row := store.AddUploadParams{
		AssignmentID: orNull(w.assignmentID()), Digest: w.Digest, TeacherID: orNull(w.TeacherID), UploadedAt: w.now,
	}
	if w.Assignment != nil {
		row.Name = w.Name
	}
	w.uploadID, err = w.q.AddUpload(ctx, row)
	return err
}

// decide stores whose a name is, in place of what the same download said of it before, and returns its row.
// A row that gave the work to a pupil who is not on offer is another teacher's, and stays.
func (w *writer) decide(ctx context.Context, p *Participant, earlier []store.Participant) (id int64, err error) {
	if p.decision == undecided && len(earlier) > 0 {
		return 0, nil
	}
	for _, row := range earlier {
		person := row.PersonID.Int64
		switch {
		case person != 0 && person == p.OwnerID:
			id = row.ID
		case person == 0, w.Assignment == nil:
			err = w.q.DeleteParticipant(ctx, row.ID)
		case w.candidate(person) != nil, isOnlyAName(w.roster.Person(person)):
			w.withdrew = true
			err = withdraw(ctx, w.q, row)
		}
		if err != nil {
			return 0, err
		}
	}
	if id != 0 && p.decision == chosen {
		return id, w.q.SetDecision(ctx, chosen, id)
	}
	if id != 0 || p.LeftOut && p.Remembered {
		return id, nil
	}
	return w.q.AddParticipant(ctx, store.AddParticipantParams{
		UploadID: w.uploadID, NameSha256: store.Digest(p.Key()), PlatformID: p.ID, PersonID: orNull(p.OwnerID),
		Decision: p.decision, Fitting: store.IDs(roster.IDs(p.Fitting)...),
	})
}

func (w *writer) writeWork(ctx context.Context, p *Participant, participant int64) error {
	for _, file := range p.Files {
		if !file.chosen {
			continue
		}
		if err := w.place(ctx, participant, file); err != nil {
			return err
		}
	}
	for i := range w.Problems {
		for _, attempt := range candidates(w.Rule, p.Attempts[i]) {
			if err := w.hold(ctx, p, participant, i, attempt); err != nil {
				return err
			}
		}
	}
	if w.Assignment == nil {
		return nil
	}
	return w.writeRefusals(ctx, p, participant)
}

// place remembers a file's problem, and takes the file from the one that it had.
func (w *writer) place(ctx context.Context, participant int64, file *File) error {
	digest := store.Digest(file.File)
	held, err := w.q.HeldBy(ctx, participant)
	if err != nil {
		return err
	}
	for _, h := range held {
		if w.Assignment == nil || h.FileSha256 != digest || h.Problem == file.Problem {
			continue
		}
		w.withdrew = true
		if err := release(ctx, w.q, participant, h.SubmissionID); err != nil {
			return err
		}
	}
	return w.q.PlaceFile(ctx, participant, digest, file.Problem)
}

// writeRefusals changes only the rows that differ, so that the same upload again touches no one's work.
func (w *writer) writeRefusals(ctx context.Context, p *Participant, participant int64) error {
	var wanted []store.RefusedFile
	for i, problem := range w.Problems {
		for _, refusal := range p.Refusals(i) {
			row := store.RefusedFile{
				ParticipantID: participant, Problem: problem.Name,
				FileName: path.Base(refusal.File), Fault: string(refusal.Fault),
			}
			sameName := func(other store.RefusedFile) bool {
				return other.Problem == row.Problem && other.FileName == row.FileName
			}
			if len(p.Attempts[i]) == 0 && !slices.ContainsFunc(wanted, sameName) {
				wanted = append(wanted, row)
			}
		}
	}
	stored, err := w.q.RefusedFilesOf(ctx, participant)
	for _, row := range stored {
		if w.ProblemNamed(row.Problem) >= 0 && !slices.Contains(wanted, row) {
			err = errors.Join(err, w.q.DeleteRefusedFile(ctx, participant, row.Problem, row.FileName))
		}
	}
	for _, row := range wanted {
		if !slices.Contains(stored, row) {
			err = errors.Join(err, w.q.AddRefusedFile(ctx, participant, row.Problem, row.FileName, row.Fault))
		}
	}
	return err
}
