package score

import (
	"slices"

	"arbitru/problems"
	"arbitru/problems/units"
)

// Outlook knows which tests can still change anyone's points, given the shares that others have earned.
type Outlook struct {
	tests  []problems.Test
	groups []problems.Group
	// of lists for each test the groups that depend on it, also through their needs.
	of   [][]int
	lost []bool
}

// NewOutlook starts with no share known.
func NewOutlook(tests []problems.Test, groups []problems.Group) *Outlook {
	o := &Outlook{tests, groups, make([][]int, len(tests)), make([]bool, len(groups))}
	for g, group := range groups {
		o.lost[g] = group.Rule != "sum" && group.Points.IsZero()
		for _, test := range group.Tests {
			o.of[test] = append(o.of[test], g)
		}
	}
	return o
}

// Record takes in a test's share.
func (o *Outlook) Record(test int, share units.Points) {
	for _, g := range o.of[test] {
		o.lost[g] = o.lost[g] || share.IsZero() || o.groups[g].Rule == "all" && !share.Equal(whole)
	}
}

// Matters is false if Points gives the same for every share of a test.
func (o *Outlook) Matters(test int) bool {
	hasPoints := !o.tests[test].Points.IsZero()
	for _, g := range o.of[test] {
		if !o.lost[g] {
			return true
		}
		if o.groups[g].Rule == "sum" && slices.Contains(o.tests[test].Groups, o.groups[g].Name) {
			hasPoints = false
		}
	}
	return hasPoints
}
