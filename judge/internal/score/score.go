// Package score turns the shares that tests earned into exact points. It knows
// nothing of verdicts or of how a share was found.
package score

import (
	"slices"

	"arbitru/problems"
	"arbitru/problems/units"
)

// Points gives what each test earned, from its share between 0 and 1. A test earns no greater share than its
// partners. What a group earns is spread evenly over the tests that list it, so the tests' points always add up to the
// total.
func Points(tests []problems.Test, groups []problems.Group, shares []units.Points) []units.Points {
	earned := make([]units.Points, len(tests))
	for i, test := range tests {
		share := shares[i]
		for _, partner := range test.Partners {
			if shares[partner-1].Cmp(share) < 0 {
				share = shares[partner-1]
			}
		}
		earned[i] = test.Points.Mul(share)
	}
	for _, group := range groups {
		worst := whole
		var members []int
		for _, i := range group.Tests {
			if shares[i].Cmp(worst) < 0 {
				worst = shares[i]
			}
			if slices.Contains(tests[i].Groups, group.Name) {
				members = append(members, i)
			}
		}
		if len(members) == 0 && group.Rule != "sum" {
			members = group.Tests
		}
		for _, i := range members {
			switch {
			case group.Rule == "sum" && worst.IsZero():
				earned[i] = units.Points{}
			case group.Rule == "worst", group.Rule == "all" && worst.Equal(whole):
				earned[i] = earned[i].Add(group.Points.Mul(worst).Mul(units.Ratio(1, int64(len(members)))))
			}
		}
	}
	return earned
}

var whole = units.Ratio(1, 1)

// Worth gives what each test earns when all are right.
func Worth(tests []problems.Test, groups []problems.Group) []units.Points {
	return Points(tests, groups, slices.Repeat([]units.Points{whole}, len(tests)))
}
