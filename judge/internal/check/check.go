// Package check says what share of a test an output earns, by comparing it with the answer or by asking
// the problem's checker. It knows nothing of how the output was made, and no protocol by name.
package check

import (
	"context"
	"fmt"
	"io"

	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
	"arbitru/problems"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

// Case is judge.Case.
type Case struct {
	Test          problems.Test
	Input, Answer *io.SectionReader
}

// Right reports whether the whole test was earned.
func (o Outcome) Right() bool { return o.Share.Equal(units.Ratio(1, 1)) }

// Output judges an output by the problem's rules or its checker.
func Output(ctx context.Context, k *setter.Programs, c Case, output *io.SectionReader) (Outcome, error) {
	if k.Problem.Check.Program != nil {
		return runChecker(ctx, k, c, output)
	}
	rules, err := RulesOf(k.Problem.Check, c.Test)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := Compare(stream.Rewound(output), stream.Rewound(c.Answer), rules)
	if err != nil {
		return Outcome{}, fmt.Errorf("compare the output with the answer: %w", err)
	}
	return outcome, nil
}

// RulesOf is for a problem that has no checker or interactor.
func RulesOf(stated problems.Check, test problems.Test) (rules Rules, err error) {
	if protocol.Named(stated.Protocol).Compares && stated.Program == nil && stated.Interactor == nil {
		rules.Kattis, err = ParseKattis(test.Flags)
	}
	rules.Lines, rules.Tolerance = stated.Lines, stated.Tolerance
	return rules, err
}
