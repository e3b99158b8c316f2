package school

import (
	"slices"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A problem in the main part of an assignment counts for every pupil. One in any other part counts only for
// those who worked in that part.

// assignParts puts a problem in the main part when it is shown. Hiding it takes it out only if no one has worked on
// it, as when it was ticked by mistake. Leaving it out of the contest always does.
func (s *Settings) assignParts(old *roster.Assignment, attempted []string, ended bool) {
	leftOut := s.newPart()
	for i := range s.Problems {
		p := &s.Problems[i]
		before, known := old.Problem(p.Name)
		switch {
		case roster.IsShown(*p):
			if !known || before.Hidden || before.Unserved && !ended {
				p.Part = roster.MainPart
			}
		case p.Part != roster.MainPart:
		case p.Unserved && !before.Unserved:
			p.Part = leftOut
		case len(attempted) == 0, !known, p.Hidden && !before.Hidden && !slices.Contains(attempted, p.Name):
			p.Part = max(leftOut+1, s.newPart())
		}
	}
}

func (s *Settings) newPart() int64 {
	var last int64
	for _, p := range s.Problems {
		last = max(last, p.Part)
	}
	return last + 1
}

// Uncount lets a hidden problem count only for the pupils who worked on it.
func (s *Settings) Uncount(name string) {
	at := slices.IndexFunc(s.Problems, func(p store.AssignmentProblem) bool { return p.Name == name && p.Hidden })
	if at >= 0 {
		s.Problems[at].Part = s.newPart()
	}
}
