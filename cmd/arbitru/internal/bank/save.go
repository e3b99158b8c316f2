package bank

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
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
	allow := func(q *store.Queries) error { return b.checkName(ctx, q, name, replace) }
	return b.save(ctx, Draft{Name: name}, p, "", allow)
}

// Draft says where a version from the browser goes.
type Draft struct {
	Name string
	// After is the version that its author started from, which must still be the newest, or 0 for a new problem.
	After int64
	// Owner is the teacher who gets a new problem.
	Owner int64
	// imported is the account of an upload, as JSON.
	imported string
	// findings are those that it takes over from the version before, if any.
	findings string
}

// ErrStale is the answer for a change to a version that is no longer the newest.
var ErrStale = i18n.Refuse(i18n.Conflict, "bank.stale")

func (b *Bank) saveDraft(ctx context.Context, d Draft, p *problems.Problem) (Problem, error) {
	defer b.updateChecks(ctx)
	return b.save(ctx, d, p, cmp.Or(d.findings, awaited), func(q *store.Queries) error {
		if d.After == 0 {
			return b.checkName(ctx, q, d.Name, false)
		}
		_, err := ifNewest(ctx, q, d.Name, d.After)
		return err
	})
}

// ifNewest refuses unless a version is still its problem's newest. It goes by the version's id, which no later problem
// of the same name can have.
func ifNewest(ctx context.Context, q *store.Queries, name string, version int64) (store.BankProblem, error) {
	var newest int64
	banked, err := q.BankProblemByName(ctx, name)
	if err == nil {
		newest, err = q.NewestVersionOf(ctx, banked.ID)
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && newest != version {
		return banked, ErrStale
	}
	return banked, err
}

// save asks allow before it stores the files, and again as it adds the version.
func (b *Bank) save(
	ctx context.Context, d Draft, p *problems.Problem, findings string, allow func(*store.Queries) error,
) (Problem, error) {
	if err := allow(b.Store.Queries); err != nil {
		return Problem{}, err
	}
	if err := b.CheckInputsKept(ctx, d.Name, p); err != nil {
		return Problem{}, err
	}
	version := store.AddBankVersionParams{
		CreatedAt: store.At(time.Now()), Title: p.Title, Tags: p.Tags,
		Digest: p.Digest, MaxPoints: store.Points{Points: p.MaxScore}, Findings: findings, Imported: d.imported,
	}
	var id int64
	err := b.Store.WhileSaving(ctx, func() error {
		files, err := b.storeFiles(ctx, p.FS)
		if err != nil {
			return err
		}
		return b.Store.Write(ctx, func(q *store.Queries) (err error) {
			if err := allow(q); err != nil {
				return err
			}
			id, err = addVersion(ctx, q, d, version, files)
			return err
		})
	})
	if err != nil {
		return Problem{}, err
	}
	return b.Version(ctx, id)
}

// addVersion makes the problem too, if it is new.
func addVersion(
	ctx context.Context, q *store.Queries, d Draft, version store.AddBankVersionParams, files []store.BankFile,
) (id int64, err error) {
	banked, err := q.BankProblemByName(ctx, d.Name)
	version.BankID = banked.ID
	if errors.Is(err, store.ErrNotFound) {
		version.BankID, err = q.AddBankProblem(ctx, d.Name, sql.NullInt64{Int64: d.Owner, Valid: d.Owner != 0})
	}
	if err != nil {
		return 0, err
	}
	if err := q.ForgoFindings(ctx, version.BankID); err != nil {
		return 0, err
	}
	id, err = q.AddBankVersion(ctx, version)
	for i := 0; err == nil && i < len(files); i++ {
		err = addFile(ctx, q, id, files[i])
	}
	return id, err
}

// addFile adds a file to a version. It checks that the content is still stored, as that goes if the only other problem
// with it has been removed meanwhile.
func addFile(ctx context.Context, q *store.Queries, version int64, file store.BankFile) error {
	if found, err := q.HasBankPiece(ctx, file.Sha256, 0); err != nil || found == 0 && file.Size > 0 {
		return cmp.Or(err, ErrStale)
	}
	return q.AddBankFile(ctx, version, file.Path, file.Size, file.Sha256)
}

func (b *Bank) checkName(ctx context.Context, q *store.Queries, name string, replace bool) error {
	if !problems.IsName(name) {
		return i18n.Refuse(i18n.Invalid, "refusal.bad_problem_name")
	}
	if slices.Contains(problems.Builtins(), name) {
		return InField("name", i18n.Refuse(i18n.Conflict, "refusal.builtin_name", "name", name))
	}
	switch _, err := q.BankProblemByName(ctx, name); {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil || replace:
		return err
	default:
		return InField("name", i18n.Refuse(i18n.Conflict, "refusal.bank_name", "name", name))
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
		isDatabase := databaseFile.MatchString(name) || strings.HasSuffix(name, store.BankLockSuffix)
		// A link that leads outside, or to nothing, is no file of the problem's.
		if info, _ := fs.Stat(folder, name); info != nil && info.Mode().IsRegular() && !isDatabase {
			names, size = append(names, name), size+units.Bytes(info.Size())
		}
		if len(names) > MostFiles || size > LargestSize {
			return i18n.Refuse(i18n.TooLarge, "refusal.problem_too_large", "files", MostFiles, "size", LargestSize)
		}
		return nil
	})
	return names, err
}
