package school

import (
	"context"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/course"
)

// An exercise is kept in the bank when it is first used. A release that corrects it adds a version there,
// which an assignment takes only when its teacher accepts it. None of these may be called inside a change.

// PublicExercise returns an exercise's latest version, with the tests that are the same everywhere.
func (r Records) PublicExercise(ctx context.Context, name string) (bank.Problem, error) {
	version, err := r.keepExercise(ctx, name)
	if err != nil {
		return bank.Problem{}, err
	}
	return r.Bank.Version(ctx, version)
}

func (r Records) keepExercise(ctx context.Context, name string) (version int64, err error) {
	version, isNew, err := r.Bank.KeepExercise(ctx, name)
	if err != nil || !isNew {
		return version, err
	}
	return version, r.publishExercise(ctx, version)
}

// Exercise returns an exercise's latest version, with the tests that are secret to this school.
func (r Records) Exercise(ctx context.Context, name string) (bank.Problem, error) {
	p, err := r.PublicExercise(ctx, name)
	if err != nil {
		return p, err
	}
	everyone, err := r.Read(ctx)
	if err != nil {
		return p, err
	}
	entry := p.Entry()
	entry.Seed = seedOf(p.FullName(), everyone.Secret)
	return r.Bank.Of(ctx, entry)
}

// UpdateExercises brings in this release's corrections to the exercises that have been used.
func (r Records) UpdateExercises(ctx context.Context) error {
	everyone, err := r.Read(ctx)
	if err != nil {
		return err
	}
	for _, published := range everyone.Published {
		name, isExercise := strings.CutPrefix(published.Name, course.Prefix)
		if !isExercise {
			continue
		}
		if _, err := r.keepExercise(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// publishExercise makes a version the latest. Assignments take it at once only if it judges as theirs does,
// as when a statement is reworded.
func (r Records) publishExercise(ctx context.Context, version int64) error {
	p, err := r.Bank.Version(ctx, version)
	if err != nil {
		return err
	}
	// The version is no visitor's change, and moves no mark.
	return r.Change(As(ctx, Actor{}), func(c roster.Change) error {
		for _, a := range c.Before.Assignments {
			if entry, found := a.ProblemThat(p.Is); found {
				if err := reword(ctx, c, entry, p); err != nil {
					return err
				}
			}
		}
		return c.SetBankVersion(ctx, p.VersionID, p.BankID)
	})
}

func reword(ctx context.Context, c roster.Change, entry store.AssignmentProblem, p bank.Problem) error {
	given, err := c.BankVersionByID(ctx, entry.VersionID)
	if err != nil || given.Digest != p.Digest {
		return err
	}
	entry.VersionID, entry.Title = p.VersionID, p.Title
	return c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(entry))
}

// Entries gives problems as a new assignment lists them, by their full names. It takes each name once,
// and leaves out one that is no longer in the bank.
func (r Records) Entries(ctx context.Context, fullNames []string) (all []store.AssignmentProblem, err error) {
	offers, err := r.Bank.Offered(ctx)
	if err != nil {
		return nil, err
	}
	for i, fullName := range fullNames {
		if slices.Contains(fullNames[:i], fullName) {
			continue
		}
		if name, isExercise := strings.CutPrefix(fullName, course.Prefix); isExercise {
			p, err := r.Exercise(ctx, name)
			if err != nil {
				return all, err
			}
			all = append(all, p.Entry())
		} else if at := slices.IndexFunc(offers, func(o bank.Offer) bool { return o.Name == fullName }); at >= 0 {
			all = append(all, offers[at].AssignmentProblem)
		}
	}
	return all, nil
}
