package author

import (
	"slices"

	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Advice compares a limit with the range of limits that work. A limit works if, in every round of measuring,
// each solution gets its stated result under it.
type Advice struct {
	Limit int64
	// From is the least limit that works, and Needs the solution that sets it.
	From  int64
	Needs string
	// Below is the least limit that is too generous, and LetsIn the solution that sets it.
	// LetsIn is empty if no limit that was tried lets a slow or greedy solution pass.
	Below  int64
	LetsIn string
	// Hopeless names a solution that gets its stated result under no limit.
	Hopeless string
	// ThinBelow and ThinAbove are set if the limit works, but too narrowly for another machine.
	ThinBelow, ThinAbove bool
}

// Exists reports whether any limit separates the solutions.
func (a Advice) Exists() bool { return a.Hopeless == "" && (a.LetsIn == "" || a.From < a.Below) }

// Fits reports whether the problem's limit does.
func (a Advice) Fits() bool {
	return a.Exists() && a.From <= a.Limit && (a.LetsIn == "" || a.Limit < a.Below)
}

// SpeedFactor is how many times slower or faster than this machine a school's may be.
const SpeedFactor = 2

// AtSpeed gives the advice on time for a machine that is speed times as fast as this one.
func (a Advice) AtSpeed(speed float64) Advice {
	scaled := func(used int64) int64 { return int64(float64(used) / speed) }
	return Advice{
		Limit: a.Limit, From: scaled(a.From), Needs: a.Needs, Below: scaled(a.Below), LetsIn: a.LetsIn,
		Hopeless: a.Hopeless,
	}
}

// margins are how far from the limit, as a factor, a solution should stay.
// Machines differ much in speed and little in memory.
var margins = [...]float64{Time: 1.5, Memory: 1 / 0.9}

// A scale works out the advice for one resource, time or memory.
type scale struct {
	problem  *problems.Problem
	tests    []problems.Test
	stated   judge.Limits
	resource Resource
}

func (s scale) advise(solutions []Measured) Advice {
	a := Advice{Limit: s.resource.Of(s.stated)}
	for _, m := range solutions {
		if other := 1 - s.resource; m.Verdict == string(other.exceeded()) {
			continue
		}
		from, below, ok := s.window(m)
		if !ok {
			a.Hopeless = m.File
			return a
		}
		if from > a.From {
			a.From = from
			a.Needs = m.File
		}
		if below > 0 && (a.LetsIn == "" || below < a.Below) {
			a.Below = below
			a.LetsIn = m.File
		}
	}
	if a.Fits() {
		a.ThinBelow = float64(a.From)*margins[s.resource] > float64(a.Limit)
		a.ThinAbove = a.LetsIn != "" && float64(a.Limit)*margins[s.resource] > float64(a.Below)
	}
	return a
}

// window finds the limits under which a solution gets its stated result; below is 0 if they have no end.
// It tries only the amounts that some run used, since the result cannot change between two of them.
func (s scale) window(m Measured) (from, below int64, ok bool) {
	steps := []int64{0}
	for _, round := range m.rounds {
		for _, run := range round {
			if run.verdict != s.resource.exceeded() {
				steps = append(steps, run.used[s.resource])
			}
		}
	}
	slices.Sort(steps)
	for _, limit := range slices.Compact(steps) {
		works := !slices.ContainsFunc(m.rounds, func(round []sample) bool { return !s.asStated(m, round, limit) })
		switch {
		case works && !ok:
			from = limit
			ok = true
		case !works && ok:
			return from, limit, true
		}
	}
	return from, 0, ok
}

// asStated replays a round under another limit.
func (s scale) asStated(m Measured, round []sample, limit int64) bool {
	other := 1 - s.resource
	verdict := judge.Accepted
	shares, verdicts := make([]units.Points, len(round)), make([]judge.Verdict, len(round))
	for i, run := range round {
		switch {
		case run.used[s.resource] > limit || run.verdict == s.resource.exceeded():
			if m.MeantToPass {
				return false
			}
			run.verdict = s.resource.exceeded()
		case run.used[other] > other.Of(s.stated):
			run.verdict = other.exceeded()
		default:
			shares[i] = run.share
		}
		verdicts[i] = run.verdict
		if verdict == judge.Accepted {
			verdict = run.verdict
		}
	}
	verdictOf := func(test int) judge.Verdict { return verdicts[test] }
	if !m.MeantToPass && unstatedGroups(s.problem, m.Solution, verdictOf) != "" {
		return false
	}
	score := judge.Score(s.problem, s.tests, shares).Add(s.problem.FreePoints)
	return m.MeantToPass || asStated(m.Solution, verdict, score)
}
