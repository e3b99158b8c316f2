package strengthen

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/judge"
	"arbitru/problems"
)

// A solution is the model or one that problem.toml lists, with what it gets before any test is added.
type solution struct {
	problems.Solution
	source judge.Source
	got    judge.Judgement
	// asStated is set if it gets what problem.toml says that it should.
	asStated bool
	// program is nil unless it passes every test.
	program *judge.Program
	// quickest and slowest are its times on the tests.
	quickest, slowest time.Duration
}

// isRight reports whether it passes every test, and is meant to.
func (s *solution) isRight() bool { return s.got.Verdict == judge.Accepted && s.asStated }

func (r *run) hasRightSolution() bool { return slices.ContainsFunc(r.solutions, (*solution).isRight) }

// judgeSolutions judges the model and the listed solutions on today's tests.
func (r *run) judgeSolutions(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	for _, listed := range r.tools.Solutions() {
		s := &solution{Solution: listed, quickest: r.limits.Time}
		r.solutions = append(r.solutions, s)
		group.Go(func() error { return r.prepareSolution(ctx, s) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if r.Problem.Model == nil && !r.hasRightSolution() {
		return i18n.Refuse(i18n.Invalid, "strengthen.no_right_solution")
	}
	return nil
}

// prepareSolution judges a solution. If it passes, it is also compiled, to run on the new inputs.
func (r *run) prepareSolution(ctx context.Context, s *solution) (err error) {
	if s.source, err = r.tools.Source(s.File); err != nil {
		return err
	}
	if s.got, err = r.judge(ctx, r.Problem, s); err != nil {
		return err
	}
	s.asStated = author.AsStated(r.Problem, s.Solution, s.got)
	if s.got.Verdict != judge.Accepted {
		return nil
	}
	for _, test := range s.got.Tests {
		s.quickest = min(s.quickest, test.CPU)
		s.slowest = max(s.slowest, test.CPU)
	}
	s.program, err = r.compile(ctx, s.source)
	return err
}

// judge judges a solution on a problem. Tests that it has run on already are not run again.
func (b *baseline) judge(ctx context.Context, p *problems.Problem, s *solution) (judge.Judgement, error) {
	got, err := b.tools.Judge.Judge(ctx, judge.Job{Problem: p, Source: s.source, Previous: &s.got})
	if err == nil && got.Verdict == judge.JudgeError {
		err = &failure{text: i18n.Text("strengthen.solution_unjudged", "file", s.File, "why", got.Notes)}
	}
	return got, err
}

// compile builds a program that is closed when the run ends.
func (r *run) compile(ctx context.Context, source judge.Source) (*judge.Program, error) {
	program, err := r.bench.Compile(ctx, source)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.programs = append(r.programs, program)
	return program, nil
}
