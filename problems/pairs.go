package problems

import (
	"fmt"
	"strings"

	"arbitru/testgen"
)

func (l *loader) readPairing() {
	const key = "pair_tests"
	l.PairsTests = l.top.Has(key) && l.top.Bool(key)
	if l.PairsTests && l.Task.Type == OutputTask {
		l.top.Fail(key, "loader.not_for_outputs", "key", key)
	}
}

// IsPaired reports whether the test has a partner.
func (t Test) IsPaired() bool { return len(t.Partners) > 0 }

// part names the part of the problem that a block's tests stand for, or is "" for the problem at large. Several
// tests of one narrowing or generator may be a subtask, and so may one that states its points.
func (b *block) part() string {
	if len(b.groups) > 0 {
		return "group " + b.groups[0]
	}
	isPlain := b.files != nil || b.drawn != nil && b.origin == ""
	if isPlain || b.count == 1 && (b.shares || b.splits > 0) {
		return ""
	}
	return b.identity
}

// isJoint reports whether a block's tests earn their points together with others, by a group's rule.
func (p *Problem) isJoint(b *block) bool {
	return len(b.groups) > 0 && p.Groups[p.groupIndex(b.groups[0])].Rule != EachRule
}

// pairingParts lists, for the digest, what decides which tests may be paired.
func (p *Problem) pairingParts() (parts []string) {
	if !p.PairsTests {
		return nil
	}
	for _, test := range p.Tests(p.Seed) {
		parts = append(parts, fmt.Sprintf("paired %t %s", test.Joint, test.Part))
	}
	for _, claim := range p.Claims {
		parts = append(parts, "claim "+strings.Join(strings.Fields(claim.Holds), " "))
	}
	return parts
}

// Conditions lists what the problem's claims hold of an input, for Description.Validate.
func (p *Problem) Conditions() (conditions []*testgen.Claim) {
	for _, claim := range p.Claims {
		conditions = append(conditions, claim.Condition)
	}
	return conditions
}
