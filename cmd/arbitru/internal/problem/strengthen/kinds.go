package strengthen

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"arbitru/judge"
	"arbitru/problems"
	"arbitru/testgen"
)

// A testKind is the tests that are in the same groups, and give the same arguments to the checker and the validator.
// Each new test joins one kind, and copies those settings from it.
type testKind struct {
	tests []*oldTest
	// description is the problem's, narrowed by the with of each of the groups. It may be nil.
	description *testgen.Description
	// open is set if any valid input that fits the description may join the kind.
	open bool
}

// example returns a test whose settings stand for all of the kind.
func (k *testKind) example() problems.Test { return k.tests[0].Test }

// takesChanges reports whether any input that fits the description may join the kind, however it was made.
func (k *testKind) takesChanges() bool { return k.open && k.description != nil }

func (b *baseline) describedKinds() []*testKind {
	return slices.DeleteFunc(slices.Clone(b.kinds), func(k *testKind) bool { return !k.takesChanges() })
}

func (k *testKind) matches(test problems.Test) bool {
	example := k.example()
	return slices.Equal(example.Groups, test.Groups) &&
		slices.Equal(example.Flags, test.Flags) &&
		slices.Equal(example.ValidatorArgs, test.ValidatorArgs)
}

// findKinds sorts the scored tests, but for the statement's examples, into kinds.
func (b *baseline) findKinds() {
	p := b.tools.Problem
	for _, test := range b.scored {
		if test.Example {
			continue
		}
		at := slices.IndexFunc(b.kinds, func(k *testKind) bool { return k.matches(test.Test) })
		if at < 0 {
			at = len(b.kinds)
			b.kinds = append(b.kinds, &testKind{description: p.Description, open: true})
		}
		b.kinds[at].tests = append(b.kinds[at].tests, test)
	}
	unrestricted := b.unrestrictedGroup()
	for _, kind := range b.kinds {
		for _, group := range p.Groups {
			if slices.Contains(kind.example().Groups, group.Name) {
				kind.restrictTo(group, unrestricted)
			}
		}
	}
}

// restrictTo narrows a kind to the inputs that one of its groups allows, or closes it if those are not known.
func (k *testKind) restrictTo(group problems.Group, unrestricted string) {
	if group.With == "" {
		validatorKnows := len(k.example().ValidatorArgs) > 0
		if group.Name != unrestricted && !validatorKnows {
			k.open = false
		}
	} else if k.description != nil {
		k.description, _ = k.description.With(group.With) // it is nil if no input is in all the groups
		if k.description == nil {
			k.open = false
		}
	}
}

// unrestrictedGroup names the group that is taken to allow every input. A group that has no with may still promise
// something in the statement, so only one of them is trusted: the last whose inputs are about the largest.
func (b *baseline) unrestrictedGroup() (name string) {
	groups := slices.DeleteFunc(slices.Clone(b.tools.Problem.Groups), func(g problems.Group) bool { return g.With != "" })
	largestIn := map[string]int64{}
	var largest int64
	for _, group := range groups {
		for _, test := range b.scored {
			if slices.Contains(test.Groups, group.Name) && !test.Example {
				largestIn[group.Name] = max(largestIn[group.Name], test.size)
				largest = max(largest, test.size)
			}
		}
	}
	for _, group := range groups {
		if size := largestIn[group.Name]; size > 0 && 2*size >= largest {
			name = group.Name
		}
	}
	return name
}

// findHosts lists the tests of a candidate's kind that it could join, and notes the bounds that it reaches.
// An input that is not valid for the kind has no hosts.
func (b *baseline) findHosts(ctx context.Context, c *candidate) error {
	kind := c.kind
	if !c.isDrawn() && kind.description != nil && kind.description.Fits(bytes.NewReader(c.input)) != nil {
		return nil //nolint:nilerr // an input that does not fit has no hosts
	}
	err := b.bench.Validate(ctx, judge.Case{Test: kind.example(), Input: judge.Content(c.input)})
	if errors.Is(err, judge.ErrInvalidInput) {
		return nil
	} else if err != nil {
		return err
	}
	report, err := b.claimsAndBounds(judge.Content(c.input))
	if err != nil {
		return nil //nolint:nilerr // a claim that takes too long on this input would fail verify
	}
	c.traits = boundsReached(report.Bounds)
	for _, test := range kind.tests {
		if test.mayHost(report.Holds) {
			c.hosts = append(c.hosts, test)
		}
	}
	return nil
}

// mayHost reports whether every claim keeps its points if an input that meets the given claims joins the test.
func (t *oldTest) mayHost(meets []bool) bool {
	for i, testMeets := range t.meets {
		// A claim that fails on one test of a group has lost that group's points, whatever joins it.
		isLostAnyway := !testMeets && t.Points.IsZero()
		if testMeets != meets[i] && !isLostAnyway {
			return false
		}
	}
	return true
}
