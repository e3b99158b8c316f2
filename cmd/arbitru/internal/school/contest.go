package school

import (
	"context"
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
)

// The contest is the assignment that "serve --problem" runs. Its problems are those that the command names.

// ServesContest reports whether the server was started with problems.
func (s *School) ServesContest() bool { return len(s.served) > 0 }

// serveContest makes the first contest, or gives the present one today's problems.
// Those of an earlier start stay, out of sight, if pupils have worked on them or the teacher hid them.
func (s *School) serveContest(ctx context.Context) error {
	if !s.ServesContest() {
		return nil
	}
	err := s.Change(ctx, func(c register.Change) error {
		settings := NewSettings()
		settings.Contest, settings.Scoreboard, settings.Explains = true, true, false
		if c.Before.Contest != nil {
			settings = SettingsOf(c.Before.Contest)
		}
		attempted, err := c.AttemptedProblems(ctx, settings.ID)
		if err != nil {
			return err
		}
		earlier := settings.Problems
		settings.Problems = nil
		for _, p := range s.served {
			settings.Problems = append(settings.Problems, p.Entry())
		}
		for _, old := range earlier {
			settings.carryOver(old, workedIn(c.Before.Contest, attempted, old.Part), c.Before.Contest.Ended(c.Now.Time))
		}
		_, err = save(ctx, c, settings)
		return err
	})
	if err != nil {
		return err
	}
	return s.followServedFolders(ctx)
}

func (s *School) followServedFolders(ctx context.Context) error {
	r, err := s.Read(ctx)
	if err != nil {
		return err
	}
	for _, p := range s.served {
		entry, _ := r.Contest.Problem(p.Name)
		err = errors.Join(err, s.followFolder(ctx, r.Contest, entry, p))
	}
	return err
}

// workedIn reports whether pupils have attempted any problem of a part.
func workedIn(a *register.Assignment, attempted []string, part int64) bool {
	return slices.ContainsFunc(a.Problems, func(p store.AssignmentProblem) bool {
		return p.Part == part && slices.Contains(attempted, p.Name)
	})
}

// carryOver keeps what an earlier start's problem had: its part, its being hidden, and after the end its version.
func (s *Settings) carryOver(old store.AssignmentProblem, worked, ended bool) {
	for i := range s.Problems {
		if served := &s.Problems[i]; served.Name == old.Name {
			if served.Hidden, served.Part = old.Hidden, old.Part; ended && worked && old.BankID == served.BankID {
				served.VersionID, served.MaxPoints = old.VersionID, old.MaxPoints
			}
			return
		}
	}
	if old.Hidden || worked {
		old.Unserved = true
		s.Problems = append(s.Problems, old)
	}
}

// SaveContest is Save for the contest. A new start time or class closes one in which pupils have worked,
// with its history, and begins the next.
func (s *School) SaveContest(ctx context.Context, next Settings) error {
	return s.Change(ctx, func(c register.Change) error {
		old, next := c.Before.Contest, next
		if old == nil || old.ID != next.ID || old.Edition != next.Edition {
			return ErrStale
		}
		attempted, err := c.AttemptedProblems(ctx, old.ID)
		if err != nil {
			return err
		}
		sameClasses := slices.Equal(register.ClassNames(old.Classes), register.ClassNames(next.Classes))
		if len(attempted) > 0 && (!sameClasses || !old.StartsAt.Equal(next.StartsAt.Time)) {
			if _, err := save(ctx, c, closed(old, attempted, c.Now)); err != nil {
				return err
			}
			next.ID = 0
			next.Problems = register.Where(next.Problems, func(p store.AssignmentProblem) bool { return !p.Unserved })
			for i, entry := range next.Problems {
				if p, err := s.Bank.Latest(ctx, entry); err == nil {
					next.Problems[i] = p.Renew(entry)
				}
			}
		}
		_, err = save(ctx, c, next)
		return err
	})
}

// closed gives a contest the settings of an ordinary assignment that has ended.
func closed(contest *register.Assignment, attempted []string, at store.Time) Settings {
	// A submission of this very millisecond still counts.
	s, now := SettingsOf(contest), store.At(at.Add(time.Millisecond))
	if s.Contest = false; !contest.Ended(now.Time) {
		if s.LateUntil = (store.Time{}); s.DueAt.Passed(now.Time) {
			s.LateUntil = now
		} else {
			s.DueAt = now
		}
	}
	if !s.StartsAt.Before(s.DueAt.Time) {
		s.StartsAt = store.At(s.DueAt.Add(-time.Millisecond))
	}
	if s.FreezesAt.After(s.DueAt.Time) {
		s.FreezesAt = store.Time{}
	}
	s.Problems = register.Where(s.Problems, func(p store.AssignmentProblem) bool {
		return workedIn(contest, attempted, p.Part)
	})
	for i := range s.Problems {
		s.Problems[i].Unserved = false
	}
	return s
}

// followFolder takes an edit of a served folder as a published fix, while its assignment is open.
func (s *School) followFolder(
	ctx context.Context, a *register.Assignment, entry store.AssignmentProblem, p bank.Problem,
) error {
	if a == nil || p.Dir == "" || !a.Open(s.Now()) || entry.Title == p.Title && entry.FolderDigest == p.Digest {
		return nil
	}
	return s.Change(ctx, func(c register.Change) error {
		a := c.Before.Assignment(a.ID)
		if a == nil || !p.IsIn(a) {
			return nil
		}
		entry, _ := a.Problem(p.Name)
		c.Because(i18n.Text("move.because.new_version", "problem", p.Name))
		c.Intended()
		// Where no digest was kept, nothing shows that the folder was edited.
		if entry.FolderDigest == "" || entry.FolderDigest == p.Digest {
			return c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(p.Renew(entry)))
		}
		_, err := bank.Take(ctx, c, entry, p)
		return err
	})
}
