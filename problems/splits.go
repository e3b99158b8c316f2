package problems

import "arbitru/problems/units"

// The number in splits counts only the tests that have points of their own. So adding an example does not change
// which test it names.

// checkSplits refuses a splits that names no test. It must run after sharePoints, which decides which tests have
// points.
func (l *loader) checkSplits() {
	hosts := 0
	for _, b := range l.blocks {
		if !b.points.IsZero() {
			hosts += b.count
		}
	}
	for _, b := range l.blocks {
		if b.splits > hosts {
			l.top.FailAt(b.line, "", "loader.bad_splits", "splits", b.splits, "hosts", hosts)
		}
	}
}

// Hosts lists the tests that have points of their own, which other tests may share. splits = 1 names the first of
// them.
func (p *Problem) Hosts() (hosts []Test) {
	tests := p.Tests(p.Seed)
	for _, family := range p.splitFamilies() {
		hosts = append(hosts, tests[family[0]])
	}
	return hosts
}

// splitFamilies gives the position of each host, followed by those of the tests that split its points.
func (p *Problem) splitFamilies() (families [][]int) {
	sharers := map[int][]int{}
	position := 0
	for _, b := range p.blocks {
		for range b.count {
			if b.splits > 0 {
				sharers[b.splits-1] = append(sharers[b.splits-1], position)
			} else if !b.points.IsZero() {
				families = append(families, []int{position})
			}
			position++
		}
	}
	for rank, others := range sharers {
		families[rank] = append(families[rank], others...)
	}
	return families
}

// splitPoints divides a test's points equally between it and those that split it.
func (p *Problem) splitPoints(tests []Test) {
	for _, family := range p.splitFamilies() {
		host := tests[family[0]]
		if len(family) > 1 {
			part := host.Points.Mul(units.Ratio(1, int64(len(family))))
			for _, i := range family {
				tests[i].Points = part
				tests[i].Unsplit = host.Points
				tests[i].Number = host.Number
				tests[i].Part = host.Part
			}
		}
	}
}

// OutOf returns the points that a checker is told a test is worth: those it had before any split, or its first
// group's if it has none.
func (p *Problem) OutOf(test Test) units.Points {
	switch {
	case !test.Unsplit.IsZero():
		return test.Unsplit
	case test.Points.IsZero() && len(test.Groups) > 0:
		return p.Groups[p.groupIndex(test.Groups[0])].Points
	}
	return test.Points
}
