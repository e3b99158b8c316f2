package strengthen

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/problems"
)

// listed is the model or a listed solution, with what it gets before any test is added.
type listed struct {
	problems.Solution
	source judge.Source
	got    judge.Judgement
	// asStated is false for a solution that is listed as wrong, and passes.
	asStated bool
	program  *judge.Program
	// quickest and slowest are its times on the tests.
	quickest, slowest time.Duration
}

func (l *listed) isRight() bool { return l.got.Verdict == judge.Accepted && l.asStated }

// judgeListed also compiles those that pass, which will meet the new inputs.
func (r *run) judgeListed(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	for _, solution := range r.tools.Solutions() {
		l := &listed{Solution: solution, quickest: r.limits.Time}
		r.listed = append(r.listed, l)
		group.Go(func() (err error) {
			if l.source, err = r.tools.Source(l.File); err != nil {
				return err
			}
			if l.got, err = r.judge(ctx, r.Problem, l); err != nil {
				return err
			}
			l.asStated = author.AsStated(r.Problem, solution, l.got)
			if l.got.Verdict != judge.Accepted {
				return nil
			}
			for _, test := range l.got.Tests {
				l.quickest, l.slowest = min(l.quickest, test.CPU), max(l.slowest, test.CPU)
			}
			l.program, err = r.compile(ctx, l.source)
			return err
		})
	}
	if err := group.Wait(); err != nil || r.Problem.Model != nil || slices.ContainsFunc(r.listed, (*listed).isRight) {
		return err
	}
	return &Unfit{"only a right solution can show that a new test is fair; list one under [[solutions]]"}
}

// judge runs only the tests that a solution has not met.
func (s *baseline) judge(ctx context.Context, p *problems.Problem, l *listed) (judge.Judgement, error) {
	got, err := s.tools.Judge.Judge(ctx, judge.Job{Problem: p, Source: l.source, Previous: &l.got})
	if err == nil && got.Verdict == judge.JudgeError {
		err = fmt.Errorf("%s could not be judged: %s", l.File, got.Notes.Lines())
	}
	return got, err
}

// Restated is a listed solution whose stated result the new tests change.
type Restated struct{ File, Was, Now string }

// restate rewrites what a solution's table says, where the new tests have made it untrue.
func restate(p *problems.Problem, table *manifest.Table, groups *manifest.Table, l *listed, got judge.Judgement) {
	isUntrue := func(part problems.Solution) bool { return !author.AsStated(p, part, got) }
	if !l.asStated && got.Verdict == l.got.Verdict {
		return // it was untrue before, and that is for the setter to see
	}
	if isUntrue(problems.Solution{Verdict: l.Verdict}) {
		table.Set("verdict", string(got.Verdict))
	}
	if isUntrue(problems.Solution{Score: l.Score}) {
		table.SetRaw("score", got.Score.String())
	}
	if !isUntrue(problems.Solution{Groups: l.Groups}) {
		return
	}
	var pairs []string
	for _, group := range p.Groups {
		stated, verdict := l.Groups[group.Name], string(author.GroupVerdict(group, got))
		if stated == "" {
			continue
		} else if !slices.Contains(strings.Split(stated, "|"), verdict) {
			stated = verdict
		}
		pairs = append(pairs, manifest.Pair(group.Name, stated))
		if groups != nil {
			groups.Set(group.Name, stated)
		}
	}
	if groups == nil {
		table.SetRaw("groups", "{ "+strings.Join(pairs, ", ")+" }")
	}
}
