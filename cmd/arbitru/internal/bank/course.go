package bank

import (
	"context"
	"errors"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
	"arbitru/problems/course"
)

// An exercise that is used is kept as a problem of the bank, under its name with the course's prefix. So it has an id
// that no namesake shares, and its versions outlive the release that brought them. The bank's lists leave it out.

// NamesExercise reports whether a name has the course's prefix.
func NamesExercise(name string) bool { return strings.HasPrefix(name, course.Prefix) }

// IsExercise reports whether an assignment's problem is one of the course's. No other in the bank is given a seed.
func IsExercise(entry store.AssignmentProblem) bool { return entry.BankID != 0 && entry.Seed != 0 }

// FullName is an assignment's name for a problem, with the course's prefix if it is an exercise.
func FullName(entry store.AssignmentProblem) string {
	if IsExercise(entry) {
		return course.Prefix + entry.Name
	}
	return entry.Name
}

// FullName is the problem's name, with the course's prefix if it is an exercise.
func (p Problem) FullName() string {
	if p.Exercise {
		return course.Prefix + p.Name
	}
	return p.Name
}

// Called finds an assignment's problem by its name there, or by its full name.
func Called(name string) func(store.AssignmentProblem) bool {
	return func(entry store.AssignmentProblem) bool { return entry.Name == name || FullName(entry) == name }
}

// ErrNoExercise is the answer for a name that the course does not have.
func ErrNoExercise(name string) error {
	return i18n.Refuse(i18n.NotFound, "refusal.no_exercise", "name", name)
}

// Course returns the exercises that can be given.
func (b *Bank) Course() *course.Course {
	if b.OtherCourse != nil {
		return b.OtherCourse
	}
	return course.Shipped()
}

// Exercise loads one as the course has it, with its public tests. It needs no database.
func (b *Bank) Exercise(name string) (Problem, error) {
	e := b.Course().Find(name)
	if e == nil {
		return Problem{}, ErrNoExercise(name)
	}
	return b.once(e, func() (Problem, error) {
		p, err := e.Open(0)
		return Problem{Problem: p, Exercise: true}, err
	})
}

// KeepExercise returns the version that has an exercise's files as they are in the course, and saves it if need be.
// isNew is then set, and the caller must publish it. An exercise that has left the course keeps its last version.
func (b *Bank) KeepExercise(ctx context.Context, name string) (version int64, isNew bool, err error) {
	banked, err := b.Store.BankProblemByName(ctx, course.Prefix+name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return 0, false, err
	}
	if banked.VersionID != 0 {
		same := true
		if e := b.Course().Find(name); e != nil {
			same, err = b.holds(ctx, banked.VersionID, e.Files)
		}
		if same || err != nil {
			return banked.VersionID, false, err
		}
	}
	p, err := b.Exercise(name)
	if err != nil {
		return 0, false, err
	}
	saved, err := b.save(ctx, Draft{Name: p.FullName()}, p.Problem, "", func(*store.Queries) error { return nil })
	return saved.VersionID, true, err
}

// A seeded is one version of an exercise, with the tests of one seed.
type seeded struct{ version, seed int64 }

func (b *Bank) seeded(ctx context.Context, which seeded) (Problem, error) {
	public, err := b.Version(ctx, which.version)
	if err != nil {
		return public, err
	}
	return b.once(which, func() (_ Problem, err error) {
		secret := public
		secret.Secret = which.seed
		secret.Problem, err = problems.LoadSeeded(public.FS, which.seed)
		return secret, err
	})
}
