package bank

import (
	"context"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
)

// Publish makes a version the one that pupils get. Every open assignment takes it, and is rejudged on it.
func Publish(ctx context.Context, c register.Change, p Problem) error {
	c.Because(i18n.Text("move.because.new_version", "problem", p.Name))
	c.Intended()
	for _, a := range c.Before.Assignments {
		if !p.IsIn(a) || !a.Open(c.Now.Time) {
			continue
		}
		entry, _ := a.Problem(p.Name)
		if _, err := Take(ctx, c, entry, p); err != nil {
			return err
		}
	}
	return c.SetBankVersion(ctx, p.VersionID, p.BankID)
}

// Take gives an assignment a version of one of its problems, and owes a rejudge to each submission that does not
// count on that version. It reports whether any of those has a score.
func Take(ctx context.Context, c register.Change, entry store.AssignmentProblem, p Problem) (scored bool, err error) {
	if err := c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(p.Renew(entry))); err != nil {
		return false, err
	}
	outdated, err := c.SubmissionsNotCountedOn(ctx, entry.AssignmentID, entry.Name, p.Digest)
	if err != nil {
		return false, err
	}
	for _, submission := range outdated {
		if err := c.OweRejudge(ctx, submission.ID, c.TeacherID, false, false); err != nil {
			return false, err
		}
		scored = scored || submission.Scored
	}
	return scored, nil
}
