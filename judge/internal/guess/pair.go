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

// Partners gives each test the number of the test that must be right for it to earn its points, or 0.
// A test has a partner if a guess that passes it would earn more than the allowed points.
func Partners(tests []Test, allowed units.Points) []int {
	p := pairing{tests: tests, gainful: gainfulGuesses(tests, allowed), load: make([]int, len(tests))}
	p.opensWithChoice = opensWithChoice(tests)
	partners := make([]int, len(tests))
	for i, test := range tests {
		if test.standsAlone() && slices.ContainsFunc(test.Guesses, func(g Guess) bool { return p.gainful[g] }) {
			partners[i] = p.partnerOf(test)
		}
	}
	return partners
}

// standsAlone reports whether the test has points of its own. Such a test is never skipped.
func (t Test) standsAlone() bool { return !t.Joint && !t.Points.IsZero() }

// Earnings adds up, for each guess, the tests on which it earns something.
func Earnings(tests []Test) map[Guess]units.Points {
	earned := map[Guess]units.Points{}
	for _, test := range tests {
		for _, guess := range test.Guesses {
			earned[guess] = earned[guess].Add(test.Worth)
		}
	}
	return earned
}

// gainfulGuesses leaves out an answer that only one hidden test has, since no one could guess it.
func gainfulGuesses(tests []Test, allowed units.Points) map[Guess]bool {
	passed := map[Guess]int{}
	for _, test := range tests {
		for _, guess := range test.Guesses {
			passed[guess]++
		}
	}
	gainful := map[Guess]bool{}
	for guess, points := range Earnings(tests) {
		gainful[guess] = points.Cmp(allowed) > 0 && (passed[guess] > 1 || guess.IsEcho())
	}
	return gainful
}

type pairing struct {
	tests   []Test
	gainful map[Guess]bool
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

// partnerOf returns 0 if the test's part of the problem has no test that its guesses fail.
func (p pairing) partnerOf(test Test) int {
	best := -1
	for i, other := range p.tests {
		if mayPair(test, other) && (best < 0 || p.compare(test, i, best) < 0) {
			best = i
		}
	}
	if best >= 0 && p.shared(test, p.tests[best]) < p.shared(test, test) {
		p.load[best]++
		return best + 1
	}
	return 0
}

// mayPair keeps the promises of subtasks: a program that is right on all of one must not lose points outside it.
func mayPair(test, partner Test) bool {
	for claim, holds := range test.Meets {
		if holds && !partner.Meets[claim] {
			return false
		}
	}
	return partner.standsAlone() && (test.Part == "" || partner.Part == test.Part) && partner.Name != test.Name
}

// shared counts the gainful guesses that pass both tests.
func (p pairing) shared(test, other Test) (count int) {
	for _, guess := range test.Guesses {
		if p.gainful[guess] && slices.Contains(other.Guesses, guess) {
			count++
		}
	}
	return count
}

// compare puts first the partner that stops more guesses, and then the one that costs an honest program least.
func (p pairing) compare(test Test, i, j int) int {
	a, b := p.tests[i], p.tests[j]
	return cmp.Or(
		p.shared(test, a)-p.shared(test, b),
		trueFirst(a.Part == test.Part, b.Part == test.Part),
		trueFirst(p.isSameChoice(test, a), p.isSameChoice(test, b)),
		p.risk(test, i)-p.risk(test, j),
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
