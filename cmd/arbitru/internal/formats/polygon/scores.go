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
		return fmt.Errorf("it has %d groups; a problem may have %d", len(set.Groups), incoming.MaxEntries)
	}
	members, scored := map[string][]*incoming.Test{}, false
	for i, t := range p.Tests {
		if t.Points, err = units.ParsePoints(cmp.Or(set.Tests[i].Points, "0")); err != nil {
			return fmt.Errorf("problem.xml: test %d: points %w", t.ID, err)
		}
		members[set.Tests[i].Group] = append(members[set.Tests[i].Group], t)
		scored = scored || !t.Points.IsZero()
	}
	made := map[string]*incoming.Group{}
	for _, g := range set.Groups {
		if made[g.Name] != nil {
			return fmt.Errorf("problem.xml has two groups named %.60q", g.Name)
		}
		if made[g.Name], err = p.addGroup(g, members[g.Name]); err != nil {
			return fmt.Errorf("problem.xml: the group %.60q: %w", g.Name, err)
		}
	}
	if !scored && !slices.ContainsFunc(p.Groups, func(g *incoming.Group) bool { return !g.Points.IsZero() }) {
		p.scorePassFail()
		return nil
	}
	p.PointsFrom = "from problem.xml"
	for _, g := range set.Groups {
		if err := p.link(g, members[g.Name], made); err != nil {
			return err
		}
	}
	p.SettleOwnPoints()
	return nil
}

func (p *reader) scorePassFail() {
	p.PointsFrom, p.Groups = "pass-fail: all or nothing", nil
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
		return nil, fmt.Errorf("points %w", err)
	case policy != completeGroup && policy != eachTest:
		return nil, fmt.Errorf("points-policy %.40q is neither %s nor %s", policy, completeGroup, eachTest)
	case len(tests) == 0:
		if !stated.IsZero() {
			p.Warn("the group %.60q has no tests, so its %v points are left out", g.Name, stated)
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
			return fmt.Errorf("problem.xml: the group %.60q depends on %.60q, which is not listed", g.Name, need.Group)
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
