package kilonova

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

func (p *reader) readGroups(s *incoming.Settings) {
	lists, weights := strings.Split(s.Take("groups"), ","), strings.Split(s.Take("weights"), ",")
	dependencies := s.Take("dependencies")
	needs := strings.Split(cmp.Or(dependencies, strings.Repeat(",", len(lists)-1)), ",")
	if len(weights) != len(lists) || len(needs) != len(lists) {
		s.Fail("groups", i18n.Fail("import.kilonova.unequal_lists", "groups", len(lists)))
	}
	if len(lists) > incoming.MaxEntries {
		s.Fail("groups", i18n.Fail("import.kilonova.many_groups", "most", incoming.MaxEntries))
	}
	if s.Err != nil {
		return
	}
	members, needed := make([][]*incoming.Test, len(lists)), make([][]int, len(lists))
	for i := range lists {
		points, err := units.ParsePoints(weights[i])
		s.Fail("weights", err)
		members[i], err = p.TestsListed(lists[i], ";")
		s.Fail("groups", err)
		needed[i], err = groupsListed(needs[i], i, len(lists))
		s.Fail("dependencies", err)
		p.AddGroup(incoming.Group{Name: strconv.Itoa(i + 1), Rule: "worst", Points: points}, members[i])
	}
	p.linkGroups(members, needed)
	p.Use(p.Matching(numbered.IsScoreFile)...) // with groups, Kilonova ignores the tests' own points
	p.PointsFrom = i18n.Text("import.points.from_file", "file", s.File)
	outside := slices.DeleteFunc(slices.Clone(p.Tests), func(t *incoming.Test) bool { return len(t.Groups) > 0 })
	if len(outside) > 0 {
		p.Advise(i18n.Text("import.kilonova.ungrouped", "tests", incoming.ListTests(outside)))
	}
}

// groupsListed returns indexes, without that of the group itself.
func groupsListed(list string, self, count int) (indexes []int, err error) {
	numbers, err := numbered.NumbersListed(list, ";")
	for _, number := range numbers {
		if number < 1 || number > count {
			return nil, i18n.Fail("import.kilonova.no_such_group", "group", number)
		}
		if number-1 != self && !slices.Contains(indexes, number-1) {
			indexes = append(indexes, number-1)
		}
	}
	return indexes, err
}

// linkGroups allows for Kilonova's dependencies, which bring a group's tests but not
// those of its own dependencies. Where needs would bring more, the tests are listed instead.
func (p *reader) linkGroups(members [][]*incoming.Test, needed [][]int) {
	for i, g := range p.Groups {
		direct := make([]bool, len(p.Groups))
		for _, j := range needed[i] {
			direct[j] = true
		}
		bringsMore := slices.ContainsFunc(needed[i], func(j int) bool {
			return slices.ContainsFunc(needed[j], func(k int) bool { return !direct[k] })
		})
		for _, j := range needed[i] {
			if bringsMore {
				g.Add(members[j])
			} else {
				g.Needs = append(g.Needs, p.Groups[j])
			}
		}
	}
}
