package problems

import (
	"slices"
	"strconv"

	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/units"
)

// EachRule is that of a group which is scored test by test. Its points are shared among its tests as the problem is
// loaded, so after that it only names them and bounds them.
const EachRule = "each"

// readEachWorth is readWorth for a block in such a group.
func (l *loader) readEachWorth(t tomlfile.Table, b *block) {
	switch {
	case len(b.groups) > 1:
		t.Fail("groups", "loader.each_among_groups")
	case b.splits > 0 && (t.Has("points") || b.example):
		t.Fail("splits", "loader.splits_with_points")
	case !b.points.IsZero():
		t.Fail("points", "loader.grouped_points")
	}
	b.sharesGroup = !t.Has("points") && !b.example && b.splits == 0
}

// shareGroupPoints moves the points of each such group to its tests.
func (l *loader) shareGroupPoints() {
	for i, t := range l.top.Tables("groups") {
		group := &l.Groups[i]
		if group.Rule != EachRule {
			continue
		}
		if len(group.Needs) > 0 {
			t.Fail("needs", "loader.each_needs")
		}
		var sharers []*block
		var count int64
		for k := range l.blocks {
			if b := &l.blocks[k]; b.sharesGroup && slices.Contains(b.groups, group.Name) {
				sharers = append(sharers, b)
				count += int64(b.count)
			}
		}
		if count == 0 {
			t.Fail("", "loader.empty_group", "group", strconv.Quote(group.Name))
		}
		for _, b := range sharers {
			b.points = group.Points.Mul(units.Ratio(1, count))
		}
		group.Points = units.Points{}
	}
}
