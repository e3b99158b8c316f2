package school

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// A folder that "serve --problem" names is kept in the bank, and each edit of it is published there as a version.

// keepFolder puts a served folder in the bank, and returns it as the contest lists it.
func (r Records) keepFolder(ctx context.Context, p *problems.Problem) (store.AssignmentProblem, error) {
	everyone, err := r.Read(ctx)
	if err != nil {
		return store.AssignmentProblem{}, err
	}
	kept, err := r.publishFolder(ctx, bankedAs(everyone, p), p)
	if err != nil {
		return store.AssignmentProblem{}, err
	}
	entry := kept.Entry()
	entry.Name, entry.Folder = p.Name, p.Dir
	return entry, r.Change(ctx, func(c roster.Change) error { return bankOldEntries(ctx, c, entry, p.Digest) })
}

// bankedAs finds the problem in the bank that a folder is a version of, or 0. Another folder of the same name
// is another problem, unless it is the contest's own, moved and unchanged.
func bankedAs(r *roster.Roster, p *problems.Problem) (id int64) {
	if r.Contest != nil {
		entry, _ := r.Contest.Problem(p.Name)
		published := r.Published[entry.BankID]
		if published.Folder == p.Dir || published.Folder != "" && published.Digest == p.Digest {
			return entry.BankID
		}
	}
	for _, published := range r.Published {
		if published.Folder == p.Dir {
			id = max(id, published.ID)
		}
	}
	return id
}

func (r Records) publishFolder(ctx context.Context, id int64, p *problems.Problem) (bank.Problem, error) {
	kept, changed, err := r.Bank.KeepFolder(ctx, id, p)
	if err != nil || !changed {
		return kept, err
	}
	return kept, r.Change(ctx, func(c roster.Change) error { return publish(ctx, c, kept) })
}

// bankOldEntries links the assignments in which an earlier release served a folder to that folder's problem in the
// bank. Their scores and points stay as they are.
func bankOldEntries(ctx context.Context, c roster.Change, kept store.AssignmentProblem, digest string) error {
	for _, a := range c.Before.Assignments {
		entry, found := a.Problem(kept.Name)
		if !found || !bank.IsOnlyOnDisk(entry) {
			continue
		}
		outdated, err := c.SubmissionsNotCountedOn(ctx, a.ID, entry.Name, digest)
		if err != nil {
			return err
		}
		otherTests := slices.ContainsFunc(outdated, func(s store.SubmissionsNotCountedOnRow) bool { return s.Scored })
		moved := a.Contest && !otherTests
		// The first release kept no path.
		if entry.Folder != kept.Folder && entry.Folder != "" && !moved {
			continue
		}
		entry.BankID, entry.VersionID, entry.Folder, entry.Title = kept.BankID, kept.VersionID, kept.Folder, kept.Title
		err = errors.Join(
			c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(entry)),
			c.SetSubmissionsBank(ctx, entry.BankID, a.ID, entry.Name),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

// FollowFolder publishes a folder's edits if a contest has it, for a command that is given the folder.
func (r Records) FollowFolder(ctx context.Context, p *problems.Problem) error {
	everyone, err := r.Read(ctx)
	if err != nil {
		return err
	}
	served := slices.ContainsFunc(everyone.Assignments, func(a *roster.Assignment) bool {
		entry, found := a.Problem(p.Name)
		return found && (entry.Folder == p.Dir || entry.Folder == "" && bank.IsOnlyOnDisk(entry))
	})
	if served || bankedAs(everyone, p) != 0 {
		_, err = r.keepFolder(ctx, p)
	}
	return err
}

// followFolders publishes any edit of the served folders.
func (s *School) followFolders(ctx context.Context) {
	// The edit is no visitor's change, and must not be cut short by one who leaves.
	ctx = As(context.WithoutCancel(ctx), Actor{})
	for _, folder := range s.folders {
		err := folder.Follow(func(p *problems.Problem) error {
			_, err := s.publishFolder(ctx, folder.BankID, p)
			return err
		})
		if err != nil {
			s.Logf("warning: the folder of %s cannot be used, so the version before stays: %v", folder.Name, err)
		}
	}
}

// withFoldersFollowed gives an assignment with the served folders as they are now.
func (s *School) withFoldersFollowed(ctx context.Context, a *roster.Assignment) (*roster.Assignment, error) {
	if len(s.folders) == 0 || !a.Contest {
		return a, nil
	}
	s.followFolders(ctx)
	r, err := s.Read(ctx)
	if err != nil || r.Assignment(a.ID) == nil {
		return a, err
	}
	return r.Assignment(a.ID), nil
}

// folderFault is why the latest edit of an assignment's problem is not in use, or nil.
func (s *School) folderFault(entry store.AssignmentProblem) error {
	for _, folder := range s.folders {
		if folder.BankID == entry.BankID {
			return folder.Fault()
		}
	}
	return nil
}
