package author

import (
	"io"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// misfit says why an input does not belong in one of its test's groups, or returns "".
func misfit(p *problems.Problem, test problems.Test, input *io.SectionReader) message.Text {
	for _, group := range p.Groups {
		if group.With == "" || !slices.Contains(test.Groups, group.Name) {
			continue
		}
		narrowed, err := p.Description.With(group.With)
		if err == nil {
			err = narrowed.Fits(io.NewSectionReader(input, 0, input.Size()))
		}
		if err != nil {
			with := strings.Join(strings.Fields(group.With), " ")
			return i18n.Text("check.misfit", "group", group.Name, "with", with, "why", err)
		}
	}
	return ""
}

func narrowsGroups(p *problems.Problem) bool {
	return slices.ContainsFunc(p.Groups, func(group problems.Group) bool { return group.With != "" })
}

func verdictsOf(got judge.Judgement) func(test int) judge.Verdict {
	return func(test int) judge.Verdict {
		if got.Verdict == judge.CompileFailed {
			return got.Verdict
		}
		return got.Tests[test].Verdict
	}
}

// GroupVerdict is that of the group's first test that is not accepted.
func GroupVerdict(group problems.Group, got judge.Judgement) judge.Verdict {
	return groupVerdict(group, verdictsOf(got))
}

func groupVerdict(group problems.Group, verdictOf func(test int) judge.Verdict) judge.Verdict {
	for _, test := range group.Tests {
		if verdict := verdictOf(test); verdict != judge.Accepted {
			return verdict
		}
	}
	return judge.Accepted
}

// unstatedGroups lists the groups on which a solution does not get its stated verdict.
func unstatedGroups(
	p *problems.Problem, s problems.Solution, verdictOf func(test int) judge.Verdict,
) (wrong message.Text) {
	for _, group := range p.Groups {
		got := groupVerdict(group, verdictOf)
		if stated := s.Groups[group.Name]; !among(stated, got) {
			wrong += i18n.Text("check.group_verdict", "got", got, "group", group.Name, "stated", stated)
		}
	}
	return wrong
}

// among reports whether a verdict is one of those stated, like "RE|MLE", if any are.
func among(stated string, verdict judge.Verdict) bool {
	return stated == "" || slices.Contains(strings.Split(stated, "|"), string(verdict))
}
