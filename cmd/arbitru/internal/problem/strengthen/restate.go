package strengthen

import (
	"context"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/problems"
)

// Restated is a listed solution whose result the new tests change. Was and Now are as problem.toml states them.
type Restated struct{ File, Was, Now string }

// restateAll judges the solutions with the new tests, and brings what problem.toml says of them up to date.
func (a *addition) restateAll(ctx context.Context, solutions []*solution) error {
	tables := a.manifest.All("solutions")
	before := a.tools.Problem.Solutions
	for _, s := range solutions {
		got, err := a.judge(ctx, a.Problem, s)
		if err != nil {
			return err
		}
		if s.isRight() && got.Verdict != judge.Accepted {
			return i18n.Refuse(i18n.Invalid, "strengthen.right_fails_test", "file", s.File, "verdict", got.Verdict)
		}
		isThisOne := func(listed problems.Solution) bool {
			return listed.File == s.File && listed.Line == s.Line && author.Stated(listed) == author.Stated(s.Solution)
		}
		if at := slices.IndexFunc(before, isThisOne); at >= 0 {
			a.restate(tables[at], s, got)
		}
	}
	if err := a.load(); err != nil {
		return err
	}
	for i, after := range a.Problem.Solutions {
		if was, now := author.Stated(before[i]), author.Stated(after); was != now {
			a.Restated = append(a.Restated, Restated{File: after.File, Was: was, Now: now})
		}
	}
	return nil
}

// restate rewrites those keys of a solution's table that the new tests have made untrue.
func (a *addition) restate(table *manifest.Table, s *solution, got judge.Judgement) {
	if !s.asStated && got.Verdict == s.got.Verdict {
		return // it was untrue before, and that is for the setter to see
	}
	isUntrue := func(part problems.Solution) bool { return !author.AsStated(a.Problem, part, got) }
	if isUntrue(problems.Solution{Verdict: s.Verdict}) {
		table.Set("verdict", string(got.Verdict))
	}
	if isUntrue(problems.Solution{Score: s.Score}) {
		table.SetRaw("score", got.Score.String())
	}
	if isUntrue(problems.Solution{Groups: s.Groups}) {
		a.restateGroups(table, s, got)
	}
}

// restateGroups rewrites a solution's verdicts by group, which are either a table of their own or an inline one.
func (a *addition) restateGroups(table *manifest.Table, s *solution, got judge.Judgement) {
	ownTable := a.manifest.Under(table, "groups")
	var pairs []string
	for _, group := range a.Problem.Groups {
		stated := s.Groups[group.Name]
		if stated == "" {
			continue
		}
		if verdict := string(author.GroupVerdict(group, got)); !slices.Contains(strings.Split(stated, "|"), verdict) {
			stated = verdict
		}
		pairs = append(pairs, manifest.Pair(group.Name, stated))
		if ownTable != nil {
			ownTable.Set(group.Name, stated)
		}
	}
	if ownTable == nil {
		table.SetRaw("groups", "{ "+strings.Join(pairs, ", ")+" }")
	}
}
