package school

import (
	"context"
	"errors"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// The limits on one person's drafts. A draft's program may be as large as a source.
const (
	// mostEarlier is how many earlier drafts are kept for one problem.
	mostEarlier      = 10
	largestKeptInput = 64 * units.KiB
	burstOfSaves     = 60
	saveInterval     = time.Second
)

// A Program is what the editor holds: a text, or else several files.
type Program struct {
	Language, Source string
	// Files is a bundle, whose name is FilesName.
	Files     []byte
	FilesName string
}

// Digest names the program's text or files. A submission of them has the same one.
func (p Program) Digest() string {
	if p.FilesName != "" {
		return store.Digest(p.Files)
	}
	return store.Digest(p.Source)
}

// IsEmpty reports whether there is nothing to run.
func (p Program) IsEmpty() bool { return p.FilesName == "" && strings.TrimSpace(p.Source) == "" }

// ProgramOf opens a source for the editor. Language is empty for a text in no language that the problem takes.
func (v View) ProgramOf(p bank.Problem, source judge.Source) (Program, error) {
	admitted, refusal := v.admit(p.Problem, source)
	if bundle.Is(source.Data) {
		return Program{Language: admitted.Language, Files: source.Data, FilesName: admitted.Name}, refusal
	}
	if refusal != nil {
		admitted.Language = ""
	}
	text, _ := plaintext.Decode(source.Data) // checkContent refuses what is not text
	return Program{Language: admitted.Language, Source: text}, checkContent(source.Data)
}

// A Draft is what someone is writing for one problem of one assignment. No one else can read it.
type Draft struct {
	Program
	// Input is their own, for a try.
	Input string
	// Revision rises with each change to the program. It is 0 if none was ever saved.
	Revision int64
}

func draftOf(row store.Draft) Draft {
	return Draft{Program{row.Language, row.Source, row.Files, row.FilesName}, row.Input, row.Revision}
}

// Draft returns the viewer's for an open problem. It is empty if they have none.
func (v View) Draft(ctx context.Context, a *roster.Assignment, p bank.Problem) (Draft, error) {
	row, err := v.school.Store.DraftOf(ctx, v.Who.ID, a.ID, p.Name)
	if v.hidesDraft(a, row.SavedAt) {
		row = store.Draft{Revision: row.Revision}
	}
	return draftOf(row), unlessNotFound(err)
}

// UsualLanguage is the one that the viewer last wrote in, or "".
func (v View) UsualLanguage(ctx context.Context) (string, error) {
	language, err := v.school.Store.LatestDraftLanguage(ctx, v.Who.ID)
	return language, unlessNotFound(err)
}

func unlessNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// An EarlierDraft is an unsent program that something else took the place of.
type EarlierDraft = store.EarlierDraftsOfRow

// EarlierDrafts lists the viewer's for an open problem, the latest first.
func (v View) EarlierDrafts(ctx context.Context, a *roster.Assignment, p bank.Problem) ([]EarlierDraft, error) {
	all, err := v.school.Store.EarlierDraftsOf(ctx, v.Who.ID, a.ID, p.Name)
	return roster.Where(all, func(d EarlierDraft) bool { return !v.hidesDraft(a, d.SavedAt) }), err
}

var errDraftGone = i18n.Refuse(i18n.Conflict, "refusal.draft_gone")

// KeptProgram finds the viewer's draft for an open problem, or an earlier one, by its Digest.
func (v View) KeptProgram(ctx context.Context, a *roster.Assignment, p bank.Problem, digest string) (Program, error) {
	current, err := v.Draft(ctx, a, p)
	if err != nil || current.Digest() == digest {
		return current.Program, err
	}
	row, err := v.school.Store.EarlierDraftWith(ctx, v.Who.ID, a.ID, p.Name, digest)
	if errors.Is(err, store.ErrNotFound) || err == nil && v.hidesDraft(a, row.SavedAt) {
		return Program{}, errDraftGone
	}
	return Program{row.Language, row.Source, row.Files, row.FilesName}, err
}

// A DraftChange is what a page wants the draft to be. Its Revision is the one that the page started from.
type DraftChange struct {
	Draft
	// Writer names the page. Its own saves never conflict, though it may not have heard that they arrived.
	Writer string
	// Replaces is set if the program is no edit of the stored one, but is to take its place whatever that is.
	Replaces bool
}

// checkDraft refuses a program that is too large to keep.
func checkDraft(p Program) error {
	if p.FilesName != "" {
		return checkContent(p.Files)
	}
	if units.Bytes(len(p.Source)) > LargestSource {
		return i18n.Refuse(i18n.TooLarge, "refusal.source_too_large", "limit", LargestSource)
	}
	return nil
}

// SaveDraft stores a change to the viewer's draft for an open problem, and returns the draft as it then is.
// If another page has changed the draft meanwhile, that stays, and isTaken is false. Either way, a program that loses
// its place becomes an earlier draft.
func (v View) SaveDraft(
	ctx context.Context, a *roster.Assignment, p bank.Problem, change DraftChange,
) (saved Draft, isTaken bool, err error) {
	if units.Bytes(len(change.Input)) > largestKeptInput {
		change.Input = ""
	}
	err = v.writeDraft(ctx, change.Program, func(ctx context.Context, q *store.Queries) (err error) {
		saved, isTaken, err = draftWriter{q, v, a, p}.save(ctx, change)
		return err
	})
	return saved, isTaken, err
}

// writeDraft runs the transaction that stores a program, if that is within the limits.
func (v View) writeDraft(ctx context.Context, p Program, write func(context.Context, *store.Queries) error) error {
	if err := checkDraft(p); err != nil {
		return err
	}
	if !v.school.saving.Allow(v.key()) {
		return ErrTooOften
	}
	// A page that is being closed does not wait for its last save.
	ctx = context.WithoutCancel(ctx)
	return v.school.Store.WriteDraft(ctx, func(q *store.Queries) error { return write(ctx, q) })
}

// A draftWriter changes one draft, within a transaction.
type draftWriter struct {
	*store.Queries
	view    View
	in      *roster.Assignment
	problem bank.Problem
}

func (w draftWriter) save(ctx context.Context, change DraftChange) (saved Draft, isTaken bool, err error) {
	person, name, now := w.view.Who.ID, w.problem.Name, store.At(w.view.Now)
	row, err := w.DraftOf(ctx, person, w.in.ID, name)
	if unlessNotFound(err) != nil {
		return Draft{}, false, err
	}
	if w.view.hidesDraft(w.in, row.SavedAt) {
		if err := w.setAside(ctx, draftOf(row).Program, row.SavedAt, ""); err != nil {
			return Draft{}, false, err
		}
		row = store.Draft{Revision: row.Revision}
	}
	stored, digest := draftOf(row), change.Digest()
	differs := digest != row.Digest || change.Language != row.Language
	isOwn := change.Writer != "" && change.Writer == row.Writer
	if differs && !change.Replaces && !isOwn && change.Revision != row.Revision && !stored.IsEmpty() {
		if err := w.DeleteEarlierDraftBy(ctx, person, w.in.ID, name, change.Writer); err != nil {
			return Draft{}, false, err
		}
		return stored, false, w.setAside(ctx, change.Program, now, change.Writer)
	}
	if err := w.DeleteEarlierDraftWith(ctx, person, w.in.ID, name, digest); err != nil {
		return Draft{}, false, err
	}
	if digest != row.Digest && (change.Replaces || row.FilesName != "") {
		if err := w.setAside(ctx, stored.Program, row.SavedAt, ""); err != nil {
			return Draft{}, false, err
		}
	}
	if differs {
		row.Revision, row.Writer = row.Revision+1, change.Writer
	}
	change.Revision = row.Revision
	return change.Draft, true, w.PutDraft(ctx, store.PutDraftParams{
		PersonID: person, AssignmentID: w.in.ID, Problem: name, SavedAt: now, TriedAt: row.TriedAt,
		Revision: row.Revision, Writer: row.Writer, Digest: digest, Input: change.Input,
		Language: change.Language, Source: change.Source, Files: change.Files, FilesName: change.FilesName,
	})
}

// setAside makes an earlier draft of a program. It leaves out what can be had elsewhere, so that this never crowds
// out unsent work. Several files stay even if they were sent, as another page may still name them.
func (w draftWriter) setAside(ctx context.Context, program Program, at store.Time, writer string) error {
	person, name, digest := w.view.Who.ID, w.problem.Name, program.Digest()
	if program.FilesName == "" {
		text := strings.TrimSpace(program.Source)
		isStart := text == strings.TrimSpace(w.view.Start(w.problem.Problem, program.Language))
		sent, err := w.CountSubmissionsOfSource(ctx, person, w.in.ID, name, digest)
		if err != nil || text == "" || isStart || sent > 0 {
			return err
		}
	}
	return errors.Join(
		w.DeleteEarlierDraftWith(ctx, person, w.in.ID, name, digest),
		w.AddEarlierDraft(ctx, store.AddEarlierDraftParams{
			PersonID: person, AssignmentID: w.in.ID, Problem: name, SavedAt: at, Writer: writer, Digest: digest,
			Language: program.Language, Source: program.Source, Files: program.Files, FilesName: program.FilesName,
		}),
		w.TrimEarlierDrafts(ctx, person, w.in.ID, name, mostEarlier),
	)
}
