package school

import (
	"slices"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A problem in the main part of an assignment counts for every pupil. One in any other part counts only for
// those who worked in that part.

// assignParts puts a problem in the main part when it is shown. Hiding it takes it out only while no one has worked
// in the assignment, and so moves no mark; leaving it out of the contest always does.
func (s *Settings) assignParts(old *roster.Assignment, worked, ended bool) {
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
		case !worked, !known:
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
