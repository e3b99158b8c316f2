package guess

import (
	"cmp"
	"slices"

	"arbitru/problems"
	"arbitru/problems/units"
)

// Test is a problem's test with all that pairing needs of it.
type Test struct {
	problems.Test
	Profile
	// Worth is what it earns, with a group's points spread over the group's tests.
	Worth units.Points
	// Meets says, for each of the problem's claims, whether the input meets it.
	Meets []bool
}

// Result is the share of each test that a guess earns.
type Result struct {
	Guess  Guess
	Shares []units.Points
}

// Passed counts the tests on which the guess earns something.
func (r Result) Passed() (count int) {
	for _, share := range r.Shares {
		if !share.IsZero() {
			count++
		}
	}
	return count
}

// Partners gives each test the numbers of those that must be right for it to earn its points. While a guess earns more
// than the allowed points, each test that it passes gets a partner on which it does worse.
func Partners(tests []Test, results []Result, allowed units.Points) [][]int {
	p := pairing{
		tests: tests, partners: make([][]int, len(tests)), load: make([]int, len(tests)),
		opensWithChoice: opensWithChoice(tests),
	}
	// An answer that only one test has is no guess, since no one could know it.
	isHarmless := func(r Result) bool { return r.Passed() < 2 || p.earned(r).Cmp(allowed) <= 0 }
	p.gainful = slices.DeleteFunc(slices.Clone(results), isHarmless)
	slices.SortStableFunc(p.gainful, func(a, b Result) int { return p.earned(b).Cmp(p.earned(a)) })
	for _, result := range p.gainful {
		if isHarmless(result) {
			continue
		}
		for i, test := range tests {
			if test.HasOwnPoints() && !p.kept(result, i).IsZero() {
				p.addPartner(i, result)
			}
		}
	}
	return p.partners
}

type pairing struct {
	tests []Test
	// gainful are the guesses that earn too much if no test is paired.
	gainful  []Result
	partners [][]int
	// load counts, for each test, those that have it as their partner.
	load []int
	// opensWithChoice is set if the inputs seem to begin with the number of a requirement.
	opensWithChoice bool
}

func opensWithChoice(tests []Test) bool {
	const mostRequirements = 4
	openings := map[string]bool{}
	for _, test := range tests {
		openings[test.opening] = true
	}
	return len(openings) <= mostRequirements
}

// kept is the share of test i that a guess earns, with the partners that it has so far.
func (p pairing) kept(r Result, i int) units.Points {
	share := r.Shares[i]
	for _, partner := range p.partners[i] {
		if r.Shares[partner-1].Cmp(share) < 0 {
			share = r.Shares[partner-1]
		}
	}
	return share
}

func (p pairing) earned(r Result) (points units.Points) {
	for i, test := range p.tests {
		points = points.Add(test.Worth.Mul(p.kept(r, i)))
	}
	return points
}

// addPartner adds none if the guess does no worse on any test in the same part of the problem.
func (p pairing) addPartner(i int, r Result) {
	best := -1
	kept := p.kept(r, i)
	for j, other := range p.tests {
		if r.Shares[j].Cmp(kept) >= 0 || !mayPair(p.tests[i], other) {
			continue
		}
		if best < 0 || cmp.Or(r.Shares[j].Cmp(r.Shares[best]), p.compare(i, j, best)) < 0 {
			best = j
		}
	}
	if best >= 0 {
		p.load[best]++
		p.partners[i] = append(p.partners[i], best+1)
	}
}

// mayPair keeps the promises of subtasks: a program that is right on all of one must not lose points outside it.
func mayPair(test, partner Test) bool {
	for claim, holds := range test.Meets {
		if holds && !partner.Meets[claim] {
			return false
		}
	}
	return partner.HasOwnPoints() && (test.Part == "" || partner.Part == test.Part)
}

// shared counts the gainful guesses that pass both tests.
func (p pairing) shared(i, j int) (count int) {
	for _, r := range p.gainful {
		if !r.Shares[i].IsZero() && !r.Shares[j].IsZero() {
			count++
		}
	}
	return count
}

// compare puts first the partner for test i that costs an honest program least. One that stops other guesses too
// saves the test a second partner.
func (p pairing) compare(i, first, second int) int {
	test, a, b := p.tests[i], p.tests[first], p.tests[second]
	return cmp.Or(
		trueFirst(a.Part == test.Part, b.Part == test.Part),
		trueFirst(p.isSameChoice(test, a), p.isSameChoice(test, b)),
		p.risk(test, first)+p.shared(i, first)-p.risk(test, second)-p.shared(i, second),
		b.scale()-a.scale(),
	)
}

func (p pairing) isSameChoice(test, other Test) bool {
	return p.opensWithChoice && test.opening == other.opening
}

// risk grows with the tests that depend on a partner already, since one slip would cost them all. It also grows if
// the partner is the larger, since a slow program should keep the points of its small tests.
func (p pairing) risk(test Test, partner int) int {
	return p.load[partner] + 2*max(0, p.tests[partner].scale()-test.scale())
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
