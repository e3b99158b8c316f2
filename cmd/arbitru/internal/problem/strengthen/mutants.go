package strengthen

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/strengthen/mutate"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Mutating more solutions than this would leave the search no time.
const mostMutated = 3

// A mutantSet is the mutants of a right solution, built as one program with a switch for each.
// The bold mutants are a set of their own, so that their many switches do not slow the runs on large inputs.
type mutantSet struct {
	*mutate.Source
	of   *solution
	bold bool
	// program is nil if the set could not be built.
	program *judge.Program
}

// gatherMutants makes suspects of the mutants of the first few right solutions.
func (r *run) gatherMutants(ctx context.Context) error {
	if !r.hasRightSolution() {
		r.warn(i18n.Text("strengthen.nothing_to_mutate"))
	}
	sets := r.findMutants()
	group, ctx := errgroup.WithContext(ctx)
	for _, set := range sets {
		group.Go(func() error { return r.build(ctx, set) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, set := range sets {
		if set.program == nil {
			if !set.bold {
				r.warnNotMutated(set.of, i18n.Text("strengthen.unmutated.unbuilt"))
			}
			continue
		}
		for i, m := range set.Mutants {
			named := Suspect{File: set.of.File, Line: m.Line, Was: m.Was, Now: m.Now}
			r.suspects = append(r.suspects, &suspect{Suspect: named, set: set, index: i})
		}
	}
	return nil
}

func (r *run) findMutants() (sets []*mutantSet) {
	mutated := 0
	for _, s := range r.solutions {
		if !s.isRight() || mutated == mostMutated {
			continue
		}
		// With an interactor, most bold mutants would wait for a reply until their time ran out.
		withBold := mutated == 0 && r.Problem.Check.Interactor == nil
		if own := r.mutantsOf(s, withBold); len(own) > 0 {
			sets = append(sets, own...)
			mutated++
		}
	}
	return sets
}

// mutantsOf returns nothing, and warns, if a solution cannot be mutated.
func (r *run) mutantsOf(s *solution, withBold bool) []*mutantSet {
	if bundle.Is(s.source.Data) {
		r.warnNotMutated(s, i18n.Text("strengthen.unmutated.several_files"))
		return nil
	}
	text, err := plaintext.Decode(s.source.Data)
	if err != nil {
		r.warnNotMutated(s, i18n.Text("strengthen.unmutated.not_text"))
		return nil
	}
	slips, err := mutate.Slips(s.got.Language, text)
	if err != nil {
		r.warnNotMutated(s, whyNoMutants(err))
		return nil
	}
	sets := []*mutantSet{{Source: slips, of: s}}
	if withBold {
		if bold, err := mutate.BoldChanges(s.got.Language, text); err == nil {
			sets = append(sets, &mutantSet{Source: bold, of: s, bold: true})
		}
	}
	return sets
}

func whyNoMutants(err error) message.Text {
	switch {
	case errors.Is(err, mutate.ErrLanguage):
		return i18n.Text("strengthen.unmutated.language")
	case errors.Is(err, mutate.ErrTooLong):
		return i18n.Text("strengthen.unmutated.too_long", "size", units.Bytes(mutate.LongestSource))
	case errors.Is(err, mutate.ErrTangled):
		return i18n.Text("strengthen.unmutated.tangled")
	}
	return message.TextOf(err)
}

func (r *run) warnNotMutated(s *solution, why message.Text) {
	r.warn(i18n.Text("strengthen.not_mutated", "file", s.File, "why", why))
}

// build compiles a set, without the mutants that the compiler refuses. If that fails, the set has no program.
func (r *run) build(ctx context.Context, set *mutantSet) error {
	const mostCompiles = 5
	for range mostCompiles {
		source := judge.Source{Name: set.of.File, Language: set.of.got.Language, Data: []byte(set.Program())}
		program, err := r.compile(ctx, source)
		if refusal, refused := errors.AsType[*judge.CompileError](err); refused {
			if set.DropRefused(refusal.Log) {
				continue
			}
			return nil
		} else if err != nil {
			return err
		}
		// With no switch on it must behave as the solution does, or a fault of ours would count as a catch.
		passes, err := r.passesSmallestTest(ctx, program.With(set.Setting()))
		if passes {
			set.program = program
		}
		return err
	}
	return nil
}

func (r *run) passesSmallestTest(ctx context.Context, program *judge.Program) (bool, error) {
	files, err := r.bench.Files(ctx, r.scored[0].Test)
	if err != nil {
		return false, err
	}
	defer files.Close()
	trial, err := r.tryProgram(ctx, program, 3*r.limits.Time, files.Case)
	return trial.Verdict == judge.Accepted, err
}
