package strengthen

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/problems"
)

// Keep makes a test of an input on which a source is known to fail. The source's name goes into the test's comment.
func Keep(ctx context.Context, local *judge.Local, p *problems.Problem, input []byte, source string) (Change, error) {
	r := &run{Options: Options{Judge: local, Problem: p}, budget: countBudget(1)}
	defer r.close()
	if err := r.readBaseline(ctx); err != nil {
		return Change{}, err
	}
	digest := digestOf(input)
	if at := slices.IndexFunc(r.scored, func(test *oldTest) bool { return test.digest == digest }); at >= 0 {
		return Change{}, i18n.Refuse(i18n.Invalid, "strengthen.input_is_a_test", "name", r.scored[at].Name)
	}
	if err := r.judgeSolutions(ctx); err != nil {
		return Change{}, err
	}
	c := &candidate{input: input, catches: []*suspect{{Suspect: Suspect{File: source}}}}
	if err := r.findKindFor(ctx, c); err != nil {
		return Change{}, err
	}
	c.traits = nil // the source is the one reason for the test

	agreed, err := r.solve(ctx, c)
	if agreed {
		agreed, err = r.confirm(ctx, c)
	}
	switch {
	case err != nil:
		return Change{}, err
	case len(r.result.Disagreements) > 0:
		d := r.result.Disagreements[0]
		return Change{}, i18n.Refuse(i18n.Invalid, "strengthen.right_fails_input",
			"program", d.Program, "verdict", d.Verdict, "why", d.Reason)
	case !agreed:
		return Change{}, i18n.Refuse(i18n.Invalid, "strengthen.right_too_slow")
	}
	added, err := r.addTests(ctx, []*candidate{c})
	if err != nil {
		return Change{}, err
	}
	return added.finish(ctx, r.solutions)
}

// findKindFor gives a candidate the last kind of test in which it has hosts.
func (b *baseline) findKindFor(ctx context.Context, c *candidate) error {
	for _, kind := range slices.Backward(b.kinds) {
		if !kind.open {
			continue
		}
		c.kind = kind
		if err := b.findHosts(ctx, c); err != nil || len(c.hosts) > 0 {
			return err
		}
	}
	return i18n.Refuse(i18n.Invalid, "strengthen.input_fits_nowhere")
}
