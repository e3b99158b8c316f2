package polygon

import (
	"cmp"
	"fmt"
	"slices"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

type group struct {
	Name   string `xml:"name,attr"`
	Points string `xml:"points,attr"`
	Policy string `xml:"points-policy,attr"`
	Needs  []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

const completeGroup, eachTest = "complete-group", "each-test"

func (p *reader) readScoring(set testset) (err error) {
	if len(set.Groups) > incoming.MaxEntries {
		return i18n.Fail("import.polygon.many_groups", "groups", len(set.Groups), "most", incoming.MaxEntries)
	}
	members, scored := map[string][]*incoming.Test{}, false
	for i, t := range p.Tests {
		if t.Points, err = units.ParsePoints(cmp.Or(set.Tests[i].Points, "0")); err != nil {
			return i18n.Fail("import.polygon.test_points", "test", t.ID, "why", err)
		}
		members[set.Tests[i].Group] = append(members[set.Tests[i].Group], t)
		scored = scored || !t.Points.IsZero()
	}
	made := map[string]*incoming.Group{}
	for _, g := range set.Groups {
		if made[g.Name] != nil {
			return i18n.Fail("import.polygon.same_groups", "group", i18n.Clip(g.Name))
		}
		if made[g.Name], err = p.addGroup(g, members[g.Name]); err != nil {
			return i18n.Fail("import.polygon.in_group", "group", i18n.Clip(g.Name), "why", err)
		}
	}
	if !scored && !slices.ContainsFunc(p.Groups, func(g *incoming.Group) bool { return !g.Points.IsZero() }) {
		p.scorePassFail()
		return nil
	}
	p.PointsFrom = i18n.Text("import.points.from", "file", descriptor)
	for _, g := range set.Groups {
		if err := p.link(g, members[g.Name], made); err != nil {
			return err
		}
	}
	p.SettleOwnPoints()
	return nil
}

func (p *reader) scorePassFail() {
	p.PointsFrom = i18n.Text("import.points.pass_fail")
	p.Groups = nil
	for _, t := range p.Tests {
		t.Groups = nil
	}
	p.AddGroup(incoming.Group{Name: "all", Rule: "all", Points: incoming.Hundred}, p.Tests)
}

// addGroup returns nil for a group with no tests. Where each test earns alone, the group is only for others to need.
func (p *reader) addGroup(g group, tests []*incoming.Test) (*incoming.Group, error) {
	stated, err := units.ParsePoints(cmp.Or(g.Points, "0"))
	switch policy := cmp.Or(g.Policy, eachTest); {
	case err != nil:
		return nil, i18n.Fail("import.polygon.points", "why", err)
	case policy != completeGroup && policy != eachTest:
		return nil, i18n.Fail("import.polygon.policy",
			"policy", i18n.Clip(policy), "first", completeGroup, "second", eachTest)
	case len(tests) == 0:
		if !stated.IsZero() {
			p.Advise(i18n.Text("import.polygon.empty_group", "group", i18n.Clip(g.Name), "points", stated))
		}
		return nil, nil
	case policy == eachTest:
		return p.AddGroup(incoming.Group{Name: g.Name, Rule: "all"}, tests), nil
	}
	made := incoming.Group{Name: g.Name, Rule: "all"}
	if p.partialScores {
		made.Rule = "worst"
	}
	for _, t := range tests {
		made.Points, t.Points = made.Points.Add(t.Points), units.Points{}
	}
	if made.Points.IsZero() {
		made.Points = stated
	} else if !stated.IsZero() && !stated.Equal(made.Points) {
		p.Ask(questions.Points, i18n.Text("import.group_points",
			"group", fmt.Sprintf("%.60s", g.Name), "stated", stated, "points", made.Points))
	}
	return p.AddGroup(made, tests), nil
}

func (p *reader) link(g group, tests []*incoming.Test, made map[string]*incoming.Group) error {
	var needs []*incoming.Group
	for _, need := range g.Needs {
		if needed, listed := made[need.Group]; !listed {
			return i18n.Fail("import.polygon.unlisted_group",
				"group", i18n.Clip(g.Name), "needed", i18n.Clip(need.Group))
		} else if needed != nil {
			needs = append(needs, needed)
		}
	}
	if len(needs) == 0 || len(tests) == 0 {
		return nil
	}
	made[g.Name].Needs = needs
	for _, t := range tests {
		if !t.Points.IsZero() {
			own := incoming.Group{Name: fmt.Sprint("test-", t.ID), Rule: "worst", Points: t.Points, Needs: needs}
			p.AddGroup(own, []*incoming.Test{t})
			t.Points = units.Points{}
			slices.Reverse(t.Groups) // a checker's points are out of the first group's
		}
	}
	return nil
}
