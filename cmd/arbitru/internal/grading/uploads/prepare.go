package uploads

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// memory is what an assignment's earlier uploads decided.
type memory struct {
	// uploadID is that of this very download, or 0 if it is new.
	uploadID int64
	// rows has this download's first, and then the others from the latest.
	rows   []store.Participant
	placed map[placedFile]string
}

type placedFile struct {
	participant int64
	file        string
}

func (u *Upload) recall(ctx context.Context, db *store.Store) (m memory, err error) {
	m.uploadID, err = db.UploadByDigest(ctx, u.assignmentID(), u.Digest)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return m, err
	}
	rows, errRows := db.ParticipantsIn(ctx, u.assignmentID())
	files, errFiles := db.PlacedFilesIn(ctx, u.assignmentID())
	own := func(row store.Participant) bool { return row.UploadID == m.uploadID }
	m.rows = slices.Concat(roster.Where(rows, own), slices.DeleteFunc(rows, own))
	m.placed = map[placedFile]string{}
	for _, f := range files {
		m.placed[placedFile{f.ParticipantID, f.FileSha256}] = f.Problem
	}
	return m, errors.Join(errRows, errFiles)
}

// rivals lists the other participants of the platform whose work a pupil has been given.
func (m memory) rivals(p *Participant, pupil int64) []store.Participant {
	return roster.Where(m.rows, func(row store.Participant) bool {
		return row.PersonID.Int64 == pupil && p.ID != "" && row.PlatformID != "" && row.PlatformID != p.ID
	})
}

// Prepare says whose each name is, as far as that is sure or was chosen before.
func (u *Upload) Prepare(ctx context.Context, db *store.Store, r *roster.Roster) (err error) {
	u.roster = r
	if u.memory, err = u.recall(ctx, db); err != nil {
		return err
	}
	// One who has left is given work only by the teacher's choice.
	present := roster.Where(u.Candidates, func(p *roster.Person) bool {
		return u.Assignment == nil || u.Assignment.Includes(p)
	})
	former := roster.Where(u.Candidates, func(p *roster.Person) bool { return !slices.Contains(present, p) })
	for _, match := range matchAll(r, u.Pupils, present) {
		if left := bearers(r, match.Pupil, former); match.Sure != nil && len(left) > 0 {
			match.Sure, match.Maybe = nil, slices.Concat(match.Fitting, left)
		}
		p := &Participant{Match: match, decision: undecided}
		u.recallOwner(p)
		u.recallFiles(p)
		u.Participants = append(u.Participants, p)
	}
	for _, p := range u.Participants {
		if p.Undecided() && p.Sure != nil {
			u.acceptMatch(p)
		}
	}
	return nil
}

// reaches reports whether an earlier upload's row applies to this upload's files. Outside an assignment it does only
// for the same download, as the same file name may mean another problem next week.
func (u *Upload) reaches(row store.Participant) bool {
	return u.Assignment != nil || row.UploadID == u.memory.uploadID
}

func (u *Upload) recallOwner(p *Participant) {
	for _, row := range roster.Where(u.memory.rows, p.is) {
		owner := u.candidate(row.PersonID.Int64)
		sameDownload := row.UploadID == u.memory.uploadID
		switch {
		case row.Decision == leftOut && u.reaches(row) && knewAll(row, p.Fitting):
			p.LeftOut, p.Remembered = true, true
			return
		case owner == nil:
			if row.Decision == keptApart && p.apartID == 0 && isOnlyAName(u.roster.Person(row.PersonID.Int64)) {
				p.apartID = row.PersonID.Int64
			}
		case sameDownload:
			p.OwnerID, p.decision = owner.ID, matched
			p.Remembered = row.Decision != matched || p.Sure != owner
			return
		case row.Decision == matched:
		case p.ID == "" && p.Likelier != nil && p.Likelier != owner:
			// A remembered name is not trusted if everyone else in this download is of a namesake's class.
			return
		default:
			p.OwnerID, p.Remembered, p.decision = owner.ID, true, matched
			return
		}
	}
}

// knewAll reports whether all of these pupils were on offer when a name was left out. A colleague who left it out may
// have had other pupils to choose from.
func knewAll(row store.Participant, fitting []*roster.Person) bool {
	return !slices.ContainsFunc(fitting, func(p *roster.Person) bool {
		return !strings.Contains(row.Fitting, store.IDs(p.ID))
	})
}

// isOnlyAName is true of a record under which work is kept apart.
func isOnlyAName(p *roster.Person) bool {
	return p != nil && !p.Account && len(p.Classes)+len(p.Former) == 0
}

func (u *Upload) recallFiles(p *Participant) {
	rows := roster.Where(u.memory.rows, func(row store.Participant) bool { return p.is(row) && u.reaches(row) })
	for _, question := range p.Questions() {
		file := &File{Question: question}
		if question.Matched != homework.NoPlace {
			file.Problem = u.Problems[question.Matched].Name
		}
		problem, found := u.memory.problemOf(question.File, rows)
		if found && (problem == "" || u.ProblemNamed(problem) != homework.NoPlace) {
			file.Problem, file.Remembered = problem, true
		}
		p.Files = append(p.Files, file)
	}
}

// problemOf returns the problem that was chosen for a file, from the first of some rows that has a choice for it.
func (m memory) problemOf(file string, rows []store.Participant) (problem string, found bool) {
	for _, row := range rows {
		if problem, found := m.placed[placedFile{row.ID, store.Digest(file)}]; found {
			return problem, true
		}
	}
	return "", false
}

// acceptMatch takes the pupil who bears a name, unless the teacher has chosen that pupil for another participant.
func (u *Upload) acceptMatch(p *Participant) {
	taken := slices.ContainsFunc(u.Participants, func(other *Participant) bool { return other.OwnerID == p.Sure.ID })
	wasChosen := slices.ContainsFunc(u.memory.rivals(p, p.Sure.ID), func(row store.Participant) bool {
		return row.Decision != matched && u.reaches(row)
	})
	if taken || wasChosen {
		p.Sure, p.Maybe, p.Doubt = nil, []*roster.Person{p.Sure}, i18n.Text("upload.doubt.taken")
		return
	}
	p.OwnerID, p.decision = p.Sure.ID, matched
}

// StoreByName gives each one's work to whoever has the folder's very name, as it is done outside any class.
func StoreByName(ctx context.Context, office people.Office, participants []*Participant) error {
	var folders []string
	for _, p := range participants {
		folders = append(folders, p.User)
	}
	ids, err := office.OwnersOfFolders(ctx, folders)
	if err != nil {
		return err
	}
	for i, p := range participants {
		p.OwnerID, p.decision = ids[i], matched
	}
	return nil
}

// KeepApart stores an undecided participant's work under a record of its own, which counts for no one until
// it is merged into a pupil's. where is the class or the assignment.
func (u *Upload) KeepApart(ctx context.Context, office people.Office, p *Participant, where string) (err error) {
	p.OwnerID, p.decision = p.apartID, keptApart
	if p.OwnerID != 0 {
		return nil
	}
	p.OwnerID, err = office.OwnerApart(ctx, p.User, where)
	if err == nil && len(u.memory.rivals(p, p.OwnerID)) > 0 {
		// A namesake came in another download.
		p.OwnerID, err = office.OwnerApart(ctx, fmt.Sprintf("%s (%s)", p.Name, p.ID), where)
	}
	return err
}
