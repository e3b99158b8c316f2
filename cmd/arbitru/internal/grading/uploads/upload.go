// Package uploads hands in a download of homework: it says whose each name is, remembers what the teacher chose,
// stores the work whole or not at all, and takes it back. It judges nothing, and does not know who is asking.
package uploads

import (
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Upload is a download with where it is to be stored. Prepare fills in its participants, the teacher may then
// correct them, and Store ends it. The download must stay open until then.
type Upload struct {
	homework.Download
	// Name is that of the file or folder.
	Name string
	// Assignment is nil for none. Work in one is on time, unless Late is set or the platform says otherwise.
	Assignment *roster.Assignment
	Late       bool
	Problems   []bank.Problem
	Rule       marks.Rule
	// Candidates are the pupils to whom a name may be given.
	Candidates []*roster.Person
	// TeacherID is 0 in a terminal.
	TeacherID int64

	Participants []*Participant

	roster *roster.Roster
	memory memory
}

// The decisions on a name, as they are stored.
const (
	undecided = "undecided"
	matched   = "matched"
	chosen    = "chosen"
	keptApart = "apart"
	leftOut   = "left out"
)

// Participant is a name in a download.
type Participant struct {
	Match
	// OwnerID is the person who gets the work, or 0.
	OwnerID int64
	// LeftOut is set if the teacher wants none of it.
	LeftOut bool
	// Remembered is set if one of those two comes from an earlier upload.
	Remembered bool
	// Files are the sources whose problem is in doubt.
	Files []*File

	// decision is what this upload adds to the memory. A choice that was only recalled adds nothing.
	decision string
	// apartID is the record under which an earlier upload kept this name apart, or 0.
	apartID int64
}

// File is a source whose problem is the teacher's to choose.
type File struct {
	homework.Question
	// Problem is empty while it has none.
	Problem    string
	Remembered bool

	chosen bool
}

// Undecided reports whether the teacher has yet to say whose work it is.
func (p *Participant) Undecided() bool { return p.OwnerID == 0 && !p.LeftOut }

// Give makes the work a pupil's, now and in a later upload.
func (p *Participant) Give(pupil *roster.Person) {
	if !p.Remembered || p.OwnerID != pupil.ID {
		p.OwnerID, p.LeftOut, p.Remembered, p.decision = pupil.ID, false, false, chosen
	}
}

// LeaveOut stores none of the work, now or in a later upload.
func (p *Participant) LeaveOut() {
	if !p.LeftOut {
		p.OwnerID, p.LeftOut, p.Remembered, p.decision = 0, true, false, leftOut
	}
}

// Postpone stores none of the work, and decides nothing.
func (p *Participant) Postpone() {
	p.OwnerID, p.LeftOut, p.Remembered, p.decision = 0, false, false, undecided
}

// Place chooses a file's problem, or none if the name is empty.
func (f *File) Place(problem string) {
	if !f.Remembered || f.Problem != problem {
		f.Problem, f.Remembered, f.chosen = problem, false, true
	}
}

// ProblemNamed returns homework.NoPlace if the upload has no such problem.
func (u *Upload) ProblemNamed(name string) int {
	return slices.IndexFunc(u.Problems, func(p bank.Problem) bool { return p.Name == name })
}

func (u *Upload) assignmentID() int64 {
	if u.Assignment == nil {
		return 0
	}
	return u.Assignment.ID
}

func (u *Upload) candidate(id int64) *roster.Person {
	if at := slices.IndexFunc(u.Candidates, func(p *roster.Person) bool { return p.ID == id }); at >= 0 {
		return u.Candidates[at]
	}
	return nil
}

// Owner returns the person who gets a participant's work. It is nil if there is none, or if they were added after
// Prepare.
func (u *Upload) Owner(p *Participant) *roster.Person { return u.roster.Person(p.OwnerID) }

// is reports whether a stored row is of this name and platform id.
func (p *Participant) is(row store.Participant) bool {
	return row.NameSha256 == store.Digest(p.Key()) && row.PlatformID == p.ID
}

// CheckOwners refuses a choice that gives one pupil the work of two participants, here or in an earlier upload.
func (u *Upload) CheckOwners() error {
	for _, p := range u.Participants {
		if p.decision != chosen {
			continue
		}
		pupil := u.roster.Label(u.Owner(p))
		for _, other := range u.Participants {
			if other != p && other.OwnerID == p.OwnerID {
				return i18n.Refuse(i18n.Conflict, "upload.chosen_twice",
					"pupil", pupil, "first", p.User, "second", other.User)
			}
		}
		for _, row := range u.memory.rivals(p, p.OwnerID) {
			// A participant of this very download may be given to someone else now.
			if row.UploadID != u.memory.uploadID {
				return i18n.Refuse(i18n.Conflict, "upload.chosen_before",
					"pupil", pupil, "name", p.User, "id", row.PlatformID)
			}
		}
	}
	return nil
}
