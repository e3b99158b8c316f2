package strengthen

import (
	"context"
	"fmt"
	"slices"

	"arbitru/judge"
	"arbitru/problems"
)

// Keep makes a test of an input on which a source is known to fail.
func Keep(ctx context.Context, local *judge.Local, p *problems.Problem, input []byte, source string) (Change, error) {
	r, err := begin(ctx, Options{Judge: local, Problem: p})
	if err != nil {
		return Change{}, err
	}
	defer r.close()
	digest := digestOf(input)
	if at := slices.IndexFunc(r.scored, func(test *oldTest) bool { return test.digest == digest }); at >= 0 {
		return Change{}, &Unfit{fmt.Sprintf("test %s has this input already", r.scored[at].Name)}
	}
	if err := r.judgeListed(ctx); err != nil {
		return Change{}, err
	}
	f := &find{input: input, catches: []*suspect{{Suspect: Suspect{File: source}}}}
	for _, f.kind = range slices.Backward(r.kinds) {
		if f.kind.open && err == nil && len(f.hosts) == 0 {
			err = r.place(ctx, f)
		}
	}
	if err != nil {
		return Change{}, err
	}
	f.traits = nil
	if len(f.hosts) == 0 {
		return Change{}, &Unfit{"the input fits no group, or no test meets the same claims, so it has no points to share"}
	}
	agreed, err := r.answer(ctx, f)
	if agreed {
		agreed, err = r.confirm(ctx, f)
	}
	switch {
	case err != nil:
		return Change{}, err
	case len(r.result.Disagreements) > 0:
		d := r.result.Disagreements[0]
		return Change{}, &Unfit{fmt.Sprintf("%s should be right, but gets %s on the input: %s", d.File, d.Verdict, d.Message)}
	case !agreed:
		return Change{}, &Unfit{"a right solution is too slow on the input, or too near the limit"}
	}
	return r.add(ctx, []*find{f}, r.listed)
}
