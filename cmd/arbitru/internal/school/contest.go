package school

import (
	"context"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// The contest is the assignment that "serve --problem" keeps. It differs from other assignments only in that the
// command line names its problems. Once pupils have worked in it, a new start time or class begins a new contest.

// ServesContest reports whether the server was started with problems.
func (s *School) ServesContest() bool { return len(s.served) > 0 }

// serve makes the first contest, or gives the present one the problems that the command names.
func (s *School) serve(ctx context.Context, named []bank.Problem) error {
	for _, p := range named {
		entry := p.Entry()
		if p.Dir != "" {
			var err error
			if entry, err = s.keepFolder(ctx, p.Problem); err != nil {
				return err
			}
			s.folders = append(s.folders, &bank.Folder{Name: p.Name, Dir: p.Dir, BankID: entry.BankID})
		}
		s.served = append(s.served, entry)
	}
	if !s.ServesContest() {
		return nil
	}
	return s.Change(ctx, func(c roster.Change) error {
		if c.Before.Contest != nil {
			return s.saveContest(ctx, c, SettingsOf(c.Before.Contest))
		}
		first := NewSettings()
		first.Contest, first.Scoreboard, first.Explains = true, true, false
		first.Problems = s.served
		_, err := save(ctx, c, first)
		return err
	})
}

// ContestSettings returns the contest's settings. They include the served problems that wait for the next contest.
func (s *School) ContestSettings(contest *roster.Assignment) Settings {
	settings := SettingsOf(contest)
	for _, entry := range s.served {
		if !roster.HasProblem(settings.Problems, entry.Name) {
			settings.Problems = append(settings.Problems, entry)
		}
	}
	return settings
}

// SaveContest is Save for the contest.
func (s *School) SaveContest(ctx context.Context, next Settings) error {
	return s.Change(ctx, func(c roster.Change) error {
		old := c.Before.Contest
		if old == nil || old.ID != next.ID || old.Edition != next.Edition {
			return ErrStale
		}
		return s.saveContest(ctx, c, next)
	})
}

func (s *School) saveContest(ctx context.Context, c roster.Change, next Settings) error {
	old := c.Before.Contest
	attempted, err := c.AttemptedProblems(ctx, old.ID)
	if err != nil {
		return err
	}
	worked := len(attempted) > 0
	ended := (&roster.Assignment{Assignment: next.Assignment}).Ended(c.Now.Time)
	otherClasses := !slices.Equal(roster.ClassNames(old.Classes), roster.ClassNames(next.Classes))
	otherStart := !old.StartsAt.Equal(next.StartsAt.Time)
	switch {
	case worked && (otherClasses || otherStart || !ended && s.replacesAProblem(old, attempted)):
		if _, err := save(ctx, c, closed(old, attempted, c.Now)); err != nil {
			return err
		}
		next.ID = 0
		next.Problems = s.servedAs(next.Problems)
	case worked && ended:
		next.Problems = s.keptAfterTheEnd(old, next.Problems)
	default:
		next.Problems = append(s.servedAs(next.Problems), s.leftOut(next.Problems, attempted)...)
	}
	_, err = save(ctx, c, next)
	if len(next.Problems) != len(old.Problems) {
		c.Because(i18n.Text("move.because.served"))
	}
	return err
}

// isServed reports whether the command names this problem, and not just another with the same name.
func (s *School) isServed(entry store.AssignmentProblem) bool {
	return !bank.IsOnlyOnDisk(entry) && slices.ContainsFunc(s.served, func(served store.AssignmentProblem) bool {
		return served.Name == entry.Name && served.BankID == entry.BankID
	})
}

// replacesAProblem reports whether the command names another problem under the name of one that pupils have worked on.
func (s *School) replacesAProblem(contest *roster.Assignment, attempted []string) bool {
	return slices.ContainsFunc(contest.Problems, func(entry store.AssignmentProblem) bool {
		return slices.Contains(attempted, entry.Name) && roster.HasProblem(s.served, entry.Name) && !s.isServed(entry)
	})
}

// workedIn reports whether pupils have attempted any problem of a part.
func workedIn(all []store.AssignmentProblem, attempted []string, part int64) bool {
	return slices.ContainsFunc(all, func(p store.AssignmentProblem) bool {
		return p.Part == part && slices.Contains(attempted, p.Name)
	})
}

// servedAs lists the served problems. Each takes from the earlier problem of its name whether it is hidden and how it
// counts.
func (s *School) servedAs(others []store.AssignmentProblem) []store.AssignmentProblem {
	served := slices.Clone(s.served)
	for i := range served {
		for _, other := range others {
			if other.Name == served[i].Name {
				served[i].Hidden, served[i].Part = other.Hidden, other.Part
			}
		}
	}
	return served
}

// leftOut lists the problems that are no longer served. The contest remembers those that have work or were hidden.
func (s *School) leftOut(all []store.AssignmentProblem, attempted []string) (kept []store.AssignmentProblem) {
	for _, entry := range all {
		remembered := entry.Hidden || workedIn(all, attempted, entry.Part)
		if remembered && !roster.HasProblem(s.served, entry.Name) {
			entry.Unserved = true
			kept = append(kept, entry)
		}
	}
	return kept
}

// keptAfterTheEnd gives the problems of a contest that has ended. It adds none, so that pupils do not see the next
// contest's problems before it starts.
func (s *School) keptAfterTheEnd(
	contest *roster.Assignment, all []store.AssignmentProblem,
) (kept []store.AssignmentProblem) {
	for _, entry := range all {
		if roster.HasProblem(contest.Problems, entry.Name) {
			entry.Unserved = entry.Unserved && !s.isServed(entry)
			kept = append(kept, entry)
		}
	}
	return kept
}

// closed gives a contest the settings of an ordinary assignment that has ended.
func closed(contest *roster.Assignment, attempted []string, at store.Time) Settings {
	s := SettingsOf(contest)
	s.Contest = false
	// A submission of this very millisecond still counts.
	now := store.At(at.Add(time.Millisecond))
	switch {
	case contest.Ended(now.Time):
	case s.DueAt.Passed(now.Time):
		s.LateUntil = now
	default:
		s.DueAt, s.LateUntil = now, store.Time{}
	}
	if !s.StartsAt.Before(s.DueAt.Time) {
		s.StartsAt = store.At(s.DueAt.Add(-time.Millisecond))
	}
	if s.FreezesAt.After(s.DueAt.Time) {
		s.FreezesAt = store.Time{}
	}
	s.Problems = roster.Where(s.Problems, func(p store.AssignmentProblem) bool {
		return workedIn(contest.Problems, attempted, p.Part)
	})
	for i := range s.Problems {
		s.Problems[i].Unserved = false
	}
	return s
}
