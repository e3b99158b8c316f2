package school

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/register"
)

// follow fits new settings to the work that pupils have done, and refuses to take off a class that has any.
func (s *Settings) follow(ctx context.Context, c register.Change, old *register.Assignment) error {
	attempted, errProblems := c.AttemptedProblems(ctx, old.ID)
	entrants, err := c.Entrants(ctx, old.ID)
	if err := errors.Join(errProblems, err); err != nil {
		return err
	}
	next := register.Assignment{Assignment: s.Assignment, Classes: s.Classes}
	for _, id := range append(entrants, old.MarkedByHand()...) {
		if p := c.Before.Person(id); p != nil && old.Included(p) && !next.Included(p) {
			return i18n.Refuse(i18n.Conflict, "refusal.class_has_work", "name", p.Name)
		}
	}
	if closing := old.Contest && !s.Contest; !closing {
		s.assignParts(old, len(attempted) > 0, next.Ended(c.Now.Time))
	}
	s.keepVersions(old, attempted, c.Before.Secret)
	return nil
}

// assignParts keeps the main part what it was for those who have worked in it. So a problem that is hidden
// afterwards still counts, and after the end a change in what is served changes nothing.
func (s *Settings) assignParts(old *register.Assignment, worked, ended bool) {
	last := s.lastPart()
	unserved, hidden := last+1, last+2
	for i := range s.Problems {
		p := &s.Problems[i]
		before, known := old.Problem(p.Name)
		switch {
		case p.Hidden && (!worked || !known || p.Part == register.NextPart):
			p.Part = hidden
		case p.Unserved && p.Part == register.MainPart && !ended:
			p.Part = unserved
		case p.Hidden, p.Unserved, register.IsShown(before) && known: // it stays in its part
		case !s.Contest || !worked || !ended:
			p.Part = register.MainPart
		case !known:
			p.Part = register.NextPart
		}
	}
}

func (s *Settings) lastPart() (last int64) {
	for _, p := range s.Problems {
		last = max(last, p.Part)
	}
	return last
}

// Uncount lets a hidden problem count only for the pupils who worked on it.
func (s *Settings) Uncount(name string) {
	last := s.lastPart()
	for i, p := range s.Problems {
		if p.Name == name && p.Hidden {
			s.Problems[i].Part = last + 1
		}
	}
}
