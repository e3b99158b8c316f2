package bank

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
	"arbitru/problems/units"
)

// The limits on one version.
const (
	MostFiles   = 25_000
	LargestSize = 2 * units.GiB
)

// Save stores a problem's folder as a new version, which no pupil gets until it is published.
// It is a new problem unless replace is set and the bank has that name.
func (b *Bank) Save(ctx context.Context, name string, p *problems.Problem, replace bool) (Problem, error) {
	if err := b.checkName(ctx, b.Store.Queries, name, replace); err != nil {
		return Problem{}, err
	}
	names, err := listFiles(p.FS)
	files := make([]store.BankFile, len(names))
	for i := 0; err == nil && i < len(names); i++ {
		files[i], err = b.storeFile(ctx, p.FS, names[i])
	}
	if err != nil {
		return Problem{}, err
	}
	version := store.AddBankVersionParams{
		CreatedAt: store.At(time.Now()), Title: p.Title, Tags: p.Tags,
		Digest: p.Digest, MaxPoints: store.Points{Points: p.MaxScore},
	}
	var id int64
	err = b.Store.Write(ctx, func(q *store.Queries) error {
		if err := b.checkName(ctx, q, name, replace); err != nil {
			return err
		}
		banked, err := q.BankProblemByName(ctx, name)
		if version.BankID = banked.ID; errors.Is(err, store.ErrNotFound) {
			version.BankID, err = q.AddBankProblem(ctx, name)
		}
		if err == nil {
			id, err = q.AddBankVersion(ctx, version)
		}
		for _, file := range files {
			err = errors.Join(err, q.AddBankFile(ctx, id, file.Path, file.Size, file.Sha256))
		}
		return err
	})
	if err != nil {
		return Problem{}, err
	}
	return b.Version(ctx, id)
}

func (b *Bank) checkName(ctx context.Context, q *store.Queries, name string, replace bool) error {
	if !problems.IsName(name) {
		return i18n.Refuse(i18n.Invalid, "refusal.bad_problem_name")
	}
	if slices.Contains(problems.Builtins(), name) {
		return i18n.Refuse(i18n.Conflict, "refusal.builtin_name", "name", name)
	}
	switch _, err := q.BankProblemByName(ctx, name); {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil || replace:
		return err
	default:
		return i18n.Refuse(i18n.Conflict, "refusal.bank_name", "name", name)
	}
}

// listFiles leaves out hidden files, and a database that is kept in the folder.
func listFiles(folder fs.FS) (names []string, err error) {
	var size units.Bytes
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") && entry.IsDir() {
			return fs.SkipDir
		}
		// A link that leads outside, or to nothing, is no file of the problem's.
		if info, _ := fs.Stat(folder, name); info != nil && info.Mode().IsRegular() && !databaseFile.MatchString(name) {
			names, size = append(names, name), size+units.Bytes(info.Size())
		}
		if len(names) > MostFiles || size > LargestSize {
			return i18n.Refuse(i18n.TooLarge, "refusal.problem_too_large", "files", MostFiles, "size", LargestSize)
		}
		return nil
	})
	return names, err
}

// Publish makes a version the one that pupils get, in every assignment that has not ended.
func Publish(ctx context.Context, c register.Change, p Problem) error {
	return errors.Join(
		c.SetBankVersion(ctx, p.VersionID, p.BankID),
		c.UpdateOpenAssignments(ctx, store.UpdateOpenAssignmentsParams{
			VersionID: p.VersionID, Title: p.Title, MaxPoints: store.Points{Points: p.MaxScore},
			BankID: p.BankID, Now: store.At(time.Now()),
		}),
	)
}
