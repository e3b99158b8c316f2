// Package bank is the problems that this installation knows: those kept in the database with all their
// versions, and the folders that are being served. It does not know who may see them.
package bank

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// Problem is a loaded problem with its place in the bank. Both ids are 0 for a built-in one or a folder.
type Problem struct {
	*problems.Problem
	BankID, VersionID int64
}

// Entry gives the problem as an assignment lists it.
func (p Problem) Entry() store.AssignmentProblem {
	return store.AssignmentProblem{
		Name: p.Name, BankID: p.BankID, VersionID: p.VersionID, Folder: p.Dir,
		Title: p.Title, MaxPoints: store.Points{Points: p.MaxScore},
	}
}

// IsIn reports whether an assignment has this problem, in any version, and not just a namesake.
func (p Problem) IsIn(a *register.Assignment) bool {
	entry, found := a.Problem(p.Name)
	return found && entry.BankID == p.BankID
}

// Loaded leaves out the places.
func Loaded(all []Problem) (loaded []*problems.Problem) {
	for _, p := range all {
		loaded = append(loaded, p.Problem)
	}
	return loaded
}

// Bank is safe for concurrent use.
type Bank struct {
	Store *store.Store

	folders []*Folder
	loaded  sync.Map // a version's id or a built-in name, to a func that loads it once
	// checks wakes the verifier. What it has to do is in the database, and so outlives a restart.
	checks         signal
	strengthenings strengthenings
}

// Serve makes those of some problems that are folders known. It comes before any other use of the bank.
func (b *Bank) Serve(all []Problem, logf func(format string, args ...any)) {
	for _, p := range all {
		if p.Dir != "" {
			b.folders = append(b.folders, watch(p.Problem, logf))
		}
	}
}

// ErrUnavailable is the answer for a problem whose folder is not being served.
var ErrUnavailable = i18n.Refuse(i18n.NotFound, "refusal.unavailable")

func (b *Bank) once(key any, load func() (Problem, error)) (Problem, error) {
	stored, _ := b.loaded.LoadOrStore(key, sync.OnceValues(load))
	p, err := stored.(func() (Problem, error))()
	if err != nil {
		b.loaded.Delete(key)
	}
	return p, err
}

// Version loads one version of a problem, under its name in the bank.
func (b *Bank) Version(ctx context.Context, id int64) (Problem, error) {
	// What is loaded outlives the request that asked first.
	ctx = context.WithoutCancel(ctx)
	return b.once(id, func() (Problem, error) {
		version, err := b.Store.BankVersionByID(ctx, id)
		if err != nil {
			return Problem{}, err
		}
		banked, errName := b.Store.BankProblemByID(ctx, version.BankID)
		files, err := b.Files(ctx, id)
		if err := errors.Join(errName, err); err != nil {
			return Problem{}, err
		}
		p, err := problems.Load(files)
		if err != nil {
			return Problem{}, fmt.Errorf("%s in the bank: %w", banked.Name, err)
		}
		p.Name = banked.Name
		return Problem{p, banked.ID, id}, nil
	})
}

// Named returns a built-in problem or else the published version of one in the bank, or store.ErrNotFound.
func (b *Bank) Named(ctx context.Context, name string) (Problem, error) {
	if slices.Contains(problems.Builtins(), name) {
		return b.once(name, func() (Problem, error) {
			p, err := problems.Open(name)
			return Problem{Problem: p}, err
		})
	}
	banked, err := b.Store.BankProblemByName(ctx, name)
	if err != nil {
		return Problem{}, err
	}
	return b.Version(ctx, banked.VersionID)
}

// Offered lists what a new assignment can have: the bank's published problems, then the built-in ones.
func (b *Bank) Offered(ctx context.Context) (all []Offer, err error) {
	published, err := b.Store.PublishedVersions(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range published {
		v := row.BankVersion
		entry := store.AssignmentProblem{
			Name: row.Name, BankID: v.BankID, VersionID: v.ID, Title: v.Title, MaxPoints: v.MaxPoints,
		}
		all = append(all, Offer{entry, v.Tags})
	}
	for _, name := range problems.Builtins() {
		p, err := b.Named(ctx, name)
		if err != nil {
			return nil, err
		}
		all = append(all, Offer{p.Entry(), p.Tags})
	}
	return all, nil
}

// Offer is a problem that need not be loaded.
type Offer struct {
	store.AssignmentProblem
	Tags []string
}

// Folder returns nil unless an assignment's problem is a folder that is being served.
func (b *Bank) Folder(entry store.AssignmentProblem) *Folder {
	for _, f := range b.folders {
		if entry.BankID == 0 && f.name == entry.Name && f.dir == entry.Folder {
			return f
		}
	}
	return nil
}

// Of returns the version of a problem that an assignment has.
func (b *Bank) Of(ctx context.Context, entry store.AssignmentProblem) (Problem, error) {
	switch folder := b.Folder(entry); {
	case entry.BankID != 0:
		return b.Version(ctx, entry.VersionID)
	case folder != nil:
		return Problem{Problem: folder.Current()}, nil
	case entry.Folder == "" && slices.Contains(problems.Builtins(), entry.Name):
		return b.Named(ctx, entry.Name)
	default:
		return Problem{}, ErrUnavailable
	}
}

// Latest is Of for the newest version, which an assignment that has ended does not have by itself.
// It looks at all the files of a folder.
func (b *Bank) Latest(ctx context.Context, entry store.AssignmentProblem) (Problem, error) {
	if folder := b.Folder(entry); folder != nil {
		folder.Refresh()
	}
	if entry.BankID != 0 {
		banked, err := b.Store.BankProblemByID(ctx, entry.BankID)
		if entry.VersionID = banked.VersionID; err != nil {
			return Problem{}, err
		}
	}
	return b.Of(ctx, entry)
}
