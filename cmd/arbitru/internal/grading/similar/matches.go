package similar

import (
	"cmp"
	"slices"
)

// mostMatched bounds the statements of a source in which passages are looked for.
const mostMatched = 1000

// Lines is a range of lines, counted from 1, with both ends included.
type Lines struct{ First, Last int }

// Match is a passage of A and one of B that have the same statements in the
// same order. Comments and unused code between those statements are included.
type Match struct{ A, B Lines }

// A run is a stretch of statements, starting at a in one source and b in the other.
type run struct{ a, b, length int }

// Matches returns the pair's matching passages in A's order, but for what the problem gave. They are worked
// out on demand, as a class has many pairs and few are looked at.
func (p Pair) Matches() []Match {
	a, b := p.A.profile.own, p.B.profile.own
	a, b = a[:min(len(a), mostMatched)], b[:min(len(b), mostMatched)]
	takenA, takenB := make([]bool, len(a)), make([]bool, len(b))
	var matches []Match
	for _, r := range commonRuns(a, b) {
		// Longer runs may have taken parts of this one, so each part that is still free is matched by itself.
		for start, end := 0, 0; start < r.length; start = end + 1 {
			end = start
			for end < r.length && !takenA[r.a+end] && !takenB[r.b+end] {
				end++
			}
			inA, inB := a[r.a+start:r.a+end], b[r.b+start:r.b+end]
			isAmbiguous := len(inA) == 1 && (!unique(a, inA[0]) || !unique(b, inB[0]))
			if len(inA) == 0 || isAmbiguous {
				continue
			}
			for i := start; i < end; i++ {
				takenA[r.a+i], takenB[r.b+i] = true, true
			}
			matches = append(matches, Match{linesOf(inA), linesOf(inB)})
		}
	}
	slices.SortStableFunc(matches, func(m, n Match) int { return cmp.Compare(m.A.First, n.A.First) })
	return matches
}

// commonRuns returns the stretches of equal statements, longest first.
func commonRuns(a, b []statement) []run {
	// continues reports whether a[i] and b[j] carry on a run that the two statements before them are in.
	continues := func(i, j int) bool {
		if i == 0 || j == 0 || i >= len(a) || j >= len(b) {
			return false
		}
		bothMatch := a[i].shape == b[j].shape && a[i-1].shape == b[j-1].shape
		return bothMatch && !a[i].followsGiven && !b[j].followsGiven
	}
	var runs []run
	for i := range a {
		alone := unique(a, a[i]) && unique(b, a[i])
		for j := range b {
			if a[i].shape != b[j].shape || continues(i, j) {
				continue
			}
			r := run{i, j, 1}
			for continues(i+r.length, j+r.length) {
				r.length++
			}
			if r.length > 1 || alone {
				runs = append(runs, r)
			}
		}
	}
	slices.SortStableFunc(runs, func(r, s run) int { return cmp.Compare(s.length, r.length) })
	return runs
}

// unique reports whether only one of the statements has the shape of s. Only then can s be matched by itself.
func unique(statements []statement, s statement) bool {
	count := 0
	for i := 0; i < len(statements) && count < 2; i++ {
		if statements[i].shape == s.shape {
			count++
		}
	}
	return count == 1
}

func linesOf(statements []statement) Lines {
	return Lines{statements[0].lines.First, statements[len(statements)-1].lines.Last}
}
