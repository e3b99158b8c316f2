// Package subtasks words a problem's groups for pupils: what each is worth, and why it was lost. It reads a judgement
// as it is given, so it tells nothing of tests that were left out of one. It never changes a score.
package subtasks

import (
	"regexp"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Subtask is a group as a pupil is told of it.
type Subtask struct {
	// Name starts with a small letter, as in "subtask 2".
	Name   message.Text
	Points units.Points
	// Bounds says what its inputs are like, if the problem knows.
	Bounds message.Text
	// Needs names the subtasks that must be solved with it.
	Needs message.Text

	group problems.Group
	// members are the tests that list the group.
	members []int
}

// IsTestByTest reports whether a failed test loses only its own points.
func (s Subtask) IsTestByTest() bool { return s.group.Rule == problems.EachRule }

// Outline is what a problem's page says of its subtasks.
type Outline struct {
	Subtasks []Subtask
	// OtherPoints are those of the tests in no subtask.
	OtherPoints units.Points
}

// Rule says how the subtasks are scored.
func (o Outline) Rule() message.Text {
	isJoint := func(s Subtask) bool { return !s.IsTestByTest() }
	switch {
	case !slices.ContainsFunc(o.Subtasks, Subtask.IsTestByTest):
		return i18n.Text("subtask.rule")
	case slices.ContainsFunc(o.Subtasks, isJoint):
		return i18n.Text("subtask.mixed_rules")
	default:
		return i18n.Text("subtask.each_rule")
	}
}

// OutlineOf lists the subtasks that have points. It is nil for a problem with none.
func OutlineOf(p *problems.Problem) *Outline {
	if !hasSubtasks(p) {
		return nil
	}
	tests := p.Tests(p.Seed)
	var outline Outline
	outline.Subtasks = slices.DeleteFunc(subtasksOf(p, tests), func(s Subtask) bool { return s.Points.IsZero() })
	for _, test := range tests {
		if len(test.Groups) == 0 {
			outline.OtherPoints = outline.OtherPoints.Add(test.Points)
		}
	}
	if len(outline.Subtasks) == 0 {
		return nil
	}
	return &outline
}

// hasSubtasks is false too where each group is only a way to score one test, as in some imports.
func hasSubtasks(p *problems.Problem) bool {
	return p != nil && slices.ContainsFunc(p.Groups, func(g problems.Group) bool { return len(g.Tests) > 1 || g.With != "" })
}

func subtasksOf(p *problems.Problem, tests []problems.Test) (all []Subtask) {
	members := map[string][]int{}
	for i, test := range tests {
		for _, name := range test.Groups {
			members[name] = append(members[name], i)
		}
	}
	for _, group := range p.Groups {
		s := Subtask{Name: nameOf(group.Name), Points: group.Points, group: group, members: members[group.Name]}
		for _, i := range s.members {
			s.Points = s.Points.Add(tests[i].Points)
		}
		if p.Description != nil {
			s.Bounds = message.Join(p.Description.Promises(group.With)...)
		}
		for _, needed := range group.Needs {
			s.Needs = message.Join(s.Needs, nameOf(needed))
		}
		all = append(all, s)
	}
	return all
}

var numbered = regexp.MustCompile(`(?i)^(?:subtask(?:ul)?|group)?[-_ ]?(\d+)$`)

func nameOf(group string) message.Text {
	if parts := numbered.FindStringSubmatch(group); parts != nil {
		return i18n.Text("subtask.numbered", "number", parts[1])
	}
	return i18n.Text("subtask.named", "name", group)
}
