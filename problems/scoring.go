package problems

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/units"
)

const sumRule = "sum"

var rules = []string{"worst", "all", sumRule, EachRule}

var hundred = units.Ratio(100, 1)

// parsePoints is units.ParsePoints with tighter limits, which keep the fractions small enough to add up quickly.
func parsePoints(text string) (units.Points, error) {
	points, err := units.ParsePoints(text)
	if err == nil && (len(text) > 20 || points.Cmp(units.Ratio(1_000_000, 1)) > 0) {
		err = message.NewError("loader.large_points", "written", fmt.Sprintf("%.40q", text))
	}
	return points, err
}

func (p *Problem) groupIndex(name string) int {
	return slices.IndexFunc(p.Groups, func(group Group) bool { return group.Name == name })
}

func (l *loader) readGroups() {
	tables := l.entries("groups")
	for _, t := range tables {
		t.Require("name", `"small"`)
		rule := cmp.Or(choice(t, "rule", rules), rules[0])
		if rule != sumRule {
			t.Require("points", "30")
		} else if t.Has("points") {
			t.Fail("points", "loader.sum_group_points")
		}
		name := t.Scalar("name")
		if name == "" || len(name) > 64 || strings.ContainsFunc(name, isInvisible) {
			t.Fail("name", "loader.bad_group_name")
		} else if earlier := l.groupIndex(name); earlier >= 0 {
			t.Fail("name", "loader.group_twice", "group", strconv.Quote(name), "line", tables[earlier].Line("name"))
		}
		points := quantity(t, "points", parsePoints)
		l.Groups = append(l.Groups, Group{Name: name, Points: points, Rule: rule, With: l.readGroupWith(t)})
	}
	for i, t := range tables {
		l.Groups[i].Needs = l.groupNames(t, "needs")
	}
}

// fillGroups gives each group its own tests and those of the groups that it needs.
func (l *loader) fillGroups() {
	index := map[string]int{}
	tables := l.top.Tables("groups")
	for i, group := range l.Groups {
		index[group.Name] = i
	}
	for i := range l.Groups {
		group := &l.Groups[i]
		needed := map[string]bool{}
		for pending := []string{group.Name}; len(pending) > 0; pending = pending[1:] {
			for _, name := range l.Groups[index[pending[0]]].Needs {
				if !needed[name] {
					needed[name] = true
					pending = append(pending, name)
				}
			}
		}
		if needed[group.Name] {
			tables[i].Fail("needs", "loader.group_needs_itself", "group", strconv.Quote(group.Name))
			return
		}
		needed[group.Name] = true
		test := 0
		for _, b := range l.blocks {
			belongs := slices.ContainsFunc(b.groups, func(name string) bool { return needed[name] })
			for range b.count {
				if belongs {
					group.Tests = append(group.Tests, test)
				}
				test++
			}
		}
		if len(group.Tests) == 0 {
			tables[i].Fail("", "loader.empty_group", "group", strconv.Quote(group.Name))
		}
	}
}

// sharePoints divides what is left of the total among the tests that state no points.
func (l *loader) sharePoints() {
	var sharers int64
	l.FreePoints = quantity(l.top, "free_points", parsePoints)
	l.MaxScore = l.FreePoints
	for _, group := range l.Groups {
		l.MaxScore = l.MaxScore.Add(group.Points)
	}
	for _, b := range l.blocks {
		l.MaxScore = l.MaxScore.Add(b.points.Mul(units.Ratio(int64(b.count), 1)))
		if b.shares {
			sharers += int64(b.count)
		}
	}
	if sharers == 0 {
		return
	}
	left := l.Total.Sub(l.MaxScore)
	for i := range l.blocks {
		if b := &l.blocks[i]; b.shares && l.MaxScore.Cmp(l.Total) >= 0 {
			l.top.FailAt(b.line, "", "loader.no_points_left", "total", l.Total, "taken", l.MaxScore)
		} else if b.shares {
			b.points = left.Mul(units.Ratio(1, sharers))
		}
	}
	l.MaxScore = l.Total
}
