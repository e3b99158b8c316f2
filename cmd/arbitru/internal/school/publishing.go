package school

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// AddProblem saves a problem in the bank and publishes it at once.
func (r Records) AddProblem(ctx context.Context, name string, p *problems.Problem, replace bool) (bank.Problem, error) {
	saved, err := r.Bank.Save(ctx, name, p, replace)
	if err != nil {
		return saved, err
	}
	return saved, r.Change(ctx, func(c roster.Change) error { return publish(ctx, c, saved) })
}

// PublishDraft publishes a version that the bank finds ready. despiteFaults lets one with faults through.
func (r Records) PublishDraft(ctx context.Context, p bank.Problem, despiteFaults bool) error {
	if err := r.Bank.CheckInputsKept(ctx, p.Name, p.Problem); err != nil {
		return err
	}
	return r.Change(ctx, func(c roster.Change) error {
		if err := bank.CheckReady(ctx, c.Queries, p, despiteFaults); err != nil {
			return err
		}
		return publish(ctx, c, p)
	})
}

// publish makes a version the one that pupils get. Every open assignment takes it, and is rejudged on it.
func publish(ctx context.Context, c roster.Change, p bank.Problem) error {
	c.Intended()
	for _, a := range c.Before.Assignments {
		for _, entry := range a.Problems {
			if entry.BankID != p.BankID || !a.Open(c.Now.Time) {
				continue
			}
			c.Because(i18n.Text("move.because.new_version", "problem", entry.Name))
			everyone := func(*roster.Person) bool { return true }
			if _, err := (fix{c, a, entry, p, everyone}).take(ctx); err != nil {
				return err
			}
		}
	}
	return c.SetBankVersion(ctx, p.VersionID, p.BankID)
}

// A fix is a version of one of an assignment's problems, for some of its pupils.
type fix struct {
	roster.Change
	assignment *roster.Assignment
	entry      store.AssignmentProblem
	version    bank.Problem
	isFor      func(*roster.Person) bool
}

// renew gives the assignment the version. New points would move everyone's mark, so the problem keeps its points
// if the fix leaves anyone out.
func (f fix) renew(ctx context.Context) error {
	entrants, err := f.Entrants(ctx, f.assignment.ID)
	if err != nil {
		return err
	}
	renewed := f.version.Renew(f.entry)
	if slices.ContainsFunc(entrants, func(id int64) bool { return !f.reaches(id) }) {
		renewed.MaxPoints = f.entry.MaxPoints
	}
	return f.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(renewed))
}

// reaches reports whether the fix applies to a person. It always does to one who has no mark, such as a teacher.
func (f fix) reaches(person int64) bool {
	p := f.Before.Person(person)
	return p == nil || !f.assignment.Included(p) || f.isFor(p)
}

// take gives the assignment the fix, and records a rejudge for each submission whose counted judgement is on another
// version. Archived classes are left alone. It returns the pupils who have a score among those submissions.
func (f fix) take(ctx context.Context) (pupils []*roster.Person, err error) {
	chosen := f.isFor
	f.isFor = func(p *roster.Person) bool { return chosen(p) && !f.assignment.IsArchivedFor(p) }
	if err := f.renew(ctx); err != nil {
		return nil, err
	}
	outdated, err := f.SubmissionsNotCountedOn(ctx, f.assignment.ID, f.entry.Name, f.version.Digest)
	if err != nil {
		return nil, err
	}
	for _, submission := range outdated {
		if !f.reaches(submission.PersonID) {
			continue
		}
		if err := f.OweRejudge(ctx, submission.ID, f.TeacherID, false, false); err != nil {
			return nil, err
		}
		p := f.Before.Person(submission.PersonID)
		if submission.Scored && p != nil && f.assignment.Included(p) && !slices.Contains(pupils, p) {
			pupils = append(pupils, p)
		}
	}
	return pupils, nil
}
