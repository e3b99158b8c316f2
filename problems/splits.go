package problems

import "arbitru/problems/units"

// checkSplits comes after the points are shared.
func (l *loader) checkSplits() {
	var hasPoints []bool
	for _, b := range l.blocks {
		for range b.count {
			hasPoints = append(hasPoints, !b.points.IsZero())
		}
	}
	for _, b := range l.blocks {
		if b.splits > len(hasPoints) || b.splits > 0 && !hasPoints[b.splits-1] {
			l.top.FailAt(b.line, "there is no test %d with points of its own to split; name another in splits", b.splits)
		}
	}
}

// splitPoints divides a test's points equally between it and those that split it.
func (p *Problem) splitPoints(tests []Test) {
	sharers, position := map[int][]int{}, 0
	for _, b := range p.blocks {
		for range b.count {
			if b.splits > 0 {
				sharers[b.splits-1] = append(sharers[b.splits-1], position)
			}
			position++
		}
	}
	for host, others := range sharers {
		part := tests[host].Points.Mul(units.Ratio(1, int64(1+len(others))))
		for _, i := range append(others, host) {
			tests[i].Points = part
		}
	}
}
