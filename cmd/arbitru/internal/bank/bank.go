// Package bank is the problems that this installation knows: the built-in ones, the course's, and those kept in the
// database with all their versions. It does not know who may see them, or what a version does to marks.
package bank

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
	"arbitru/problems/course"
)

// Problem is a loaded problem with its place in the bank. Both ids are 0 for a built-in one or a folder.
type Problem struct {
	*problems.Problem
	BankID, VersionID int64
	// Edition is set for a built-in problem as an assignment has it. Secret is the seed of its tests there,
	// or of an exercise's.
	Edition, Secret int64
	// Exercise is set for one of the course's. It has ids only once it is kept in the database.
	Exercise bool
}

// Entry gives the problem as an assignment lists it.
func (p Problem) Entry() store.AssignmentProblem {
	return p.Renew(store.AssignmentProblem{Name: p.Name, BankID: p.BankID, Folder: p.Dir, Seed: p.Secret})
}

// Renew gives an assignment's entry this version of its problem.
func (p Problem) Renew(entry store.AssignmentProblem) store.AssignmentProblem {
	entry.VersionID, entry.Edition = p.VersionID, p.Edition
	entry.Title, entry.MaxPoints = p.Title, store.Points{Points: p.MaxScore}
	return entry
}

// IsVersionOf reports whether this is the version that an assignment's entry stands for.
func (p Problem) IsVersionOf(entry store.AssignmentProblem) bool {
	return p.Dir == "" && entry.BankID == p.BankID && entry.VersionID == p.VersionID &&
		entry.Edition == p.Edition && entry.Seed == p.Secret
}

// IsOnlyOnDisk reports whether an assignment's problem is a folder that an earlier release served,
// and that has not been served since.
func IsOnlyOnDisk(entry store.AssignmentProblem) bool { return entry.BankID == 0 && !IsBuiltin(entry) }

// IsBuiltin reports whether an assignment's problem is one of those in the binary.
func IsBuiltin(entry store.AssignmentProblem) bool {
	return entry.BankID == 0 && entry.Folder == "" && slices.Contains(problems.Builtins(), entry.Name)
}

// Is reports whether an assignment's entry is this problem, in any version, and not just a namesake.
// A folder goes by its name.
func (p Problem) Is(entry store.AssignmentProblem) bool {
	switch {
	case p.BankID != 0:
		return entry.BankID == p.BankID
	case p.Exercise:
		return entry.Name == p.Name && IsExercise(entry)
	case p.Dir != "":
		return entry.Name == p.Name && (entry.Folder != "" || IsOnlyOnDisk(entry))
	default:
		return entry.Name == p.Name && IsBuiltin(entry)
	}
}

// Loaded returns the problems without their places in the bank.
func Loaded(all []Problem) (loaded []*problems.Problem) {
	for _, p := range all {
		loaded = append(loaded, p.Problem)
	}
	return loaded
}

// Bank loads, saves and checks problems. It is safe for concurrent use.
type Bank struct {
	Store *store.Store
	// OtherCourse, if set, takes the place of the course in the binary.
	OtherCourse *course.Course

	loaded sync.Map // a version's id, a builtin, a seeded or a renamed, to a func that loads it once
	// jobs is nil in a command, which does nothing in the background.
	jobs *jobs
}

// ErrUnavailable is the answer for a problem that IsOnlyOnDisk.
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
	// The loaded problem is cached, so it must not depend on the context of the request that asked first.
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
		name, isExercise := strings.CutPrefix(banked.Name, course.Prefix)
		p.Name = name
		return Problem{Problem: p, BankID: banked.ID, VersionID: id, Exercise: isExercise}, nil
	})
}

// Named returns a built-in problem or else the published version of one in the bank, or store.ErrNotFound.
func (b *Bank) Named(ctx context.Context, name string) (Problem, error) {
	if slices.Contains(problems.Builtins(), name) {
		return b.builtin(builtin{name, problems.Edition(name), 0})
	}
	if NamesExercise(name) {
		return Problem{}, store.ErrNotFound
	}
	banked, err := b.Store.BankProblemByName(ctx, name)
	if err != nil {
		return Problem{}, err
	}
	return b.Version(ctx, banked.VersionID)
}

// A builtin is one edition of a built-in problem, with the tests of one seed.
type builtin struct {
	name          string
	edition, seed int64
}

func (b *Bank) builtin(which builtin) (Problem, error) {
	return b.once(which, func() (Problem, error) {
		p, err := problems.OpenBuiltin(which.name, which.edition, which.seed)
		return Problem{Problem: p, Edition: which.edition, Secret: which.seed}, err
	})
}

// Offered lists what a new assignment can have beside the course: the bank's published problems, then the built-in ones.
func (b *Bank) Offered(ctx context.Context) (all []Offer, err error) {
	published, err := b.Store.PublishedVersions(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range published {
		if NamesExercise(row.Name) {
			continue
		}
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

// Of returns the version of a problem that an assignment has, under the name that it has there.
func (b *Bank) Of(ctx context.Context, entry store.AssignmentProblem) (Problem, error) {
	switch {
	case IsBuiltin(entry):
		return b.builtin(builtin{entry.Name, entry.Edition, entry.Seed})
	case IsOnlyOnDisk(entry):
		return Problem{}, ErrUnavailable
	case IsExercise(entry):
		return b.seeded(ctx, seeded{entry.VersionID, entry.Seed})
	}
	p, err := b.Version(ctx, entry.VersionID)
	if err != nil || p.Name == entry.Name {
		return p, err
	}
	return b.once(renamed{entry.VersionID, entry.Name}, func() (Problem, error) {
		p.Problem = new(*p.Problem)
		p.Name = entry.Name
		return p, nil
	})
}

// A served folder has its own name in the contest, and another in the bank.
type renamed struct {
	version int64
	name    string
}

// Latest is Of for the newest version, which an assignment that has ended does not have by itself.
func (b *Bank) Latest(ctx context.Context, entry store.AssignmentProblem) (Problem, error) {
	if entry.BankID == 0 {
		return b.Newest(ctx, entry, 0)
	}
	banked, err := b.Store.BankProblemByID(ctx, entry.BankID)
	if err != nil {
		return Problem{}, err
	}
	return b.Newest(ctx, entry, banked.VersionID)
}

// Newest is Latest for a caller who knows which version in the bank is published.
func (b *Bank) Newest(ctx context.Context, entry store.AssignmentProblem, published int64) (Problem, error) {
	entry.VersionID = published
	if IsBuiltin(entry) {
		entry.Edition = problems.Edition(entry.Name)
	}
	return b.Of(ctx, entry)
}
