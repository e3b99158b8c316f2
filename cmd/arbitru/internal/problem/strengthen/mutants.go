package strengthen

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/mutate"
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
	of      *solution
	bold    bool
	program *judge.Program
}

// gatherMutants makes suspects of the mutants of the first few right solutions, and builds the watched solution.
func (r *run) gatherMutants(ctx context.Context) error {
	if !r.hasRightSolution() {
		r.warn(i18n.Text("strengthen.nothing_to_mutate"))
	}
	group, building := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	group.Go(func() error { return r.watch(building) })
	sets := r.findMutants()
	parts := make([][]*mutantSet, len(sets))
	for i, set := range sets {
		group.Go(func() (err error) {
			parts[i], err = r.buildParts(building, set)
			switch {
			case set.bold:
			case err != nil && ctx.Err() != nil:
				r.warn(i18n.Text("strengthen.no_time_for_mutants", "file", set.of.File))
			case len(parts[i]) == 0:
				r.warnNotMutated(set.of, i18n.Text("strengthen.unmutated.unbuilt"))
			}
			return err
		})
	}
	err := group.Wait()
	for _, set := range slices.Concat(parts...) {
		for i, m := range set.Mutants {
			named := Suspect{File: set.of.File, Line: m.Line, Was: m.Was, Now: m.Now}
			r.suspects = append(r.suspects, &suspect{Suspect: named, set: set, index: i})
		}
	}
	return err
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
