package problems

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"arbitru/problems/protocol"
)

// digestOf hashes a list, so that no two lists give the same bytes.
func digestOf(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// digest is stored with judgements, so a new key must add to it only when set:
// otherwise every old judgement would look out of date.
func (p *Problem) digest() string {
	limits := p.Limits
	parts := []string{
		p.IO.Input, p.IO.Output,
		fmt.Sprintf("limits %d %d %d %d %d", limits.Time, limits.Memory, limits.Output, limits.Source, limits.Stack),
		fmt.Sprintf("tolerance %x", p.Check.Tolerance),
	}
	for _, share := range p.Check.Lines {
		parts = append(parts, "line "+share.Exact())
	}
	if len(p.BuildFlags) > 0 {
		parts = append(parts, p.flagsRecipe())
	}
	if !p.FreePoints.IsZero() {
		parts = append(parts, "free "+p.FreePoints.Exact())
	}
	if p.Task.Digest != "" {
		parts = append(parts, "task "+p.Task.Digest)
	}
	if rules := p.Task.Rules.Digest(); rules != "" {
		parts = append(parts, "rules "+rules)
	}
	if slices.ContainsFunc(p.blocks, func(b block) bool { return b.drawn != nil && b.drawn.omitsValidator }) {
		parts = append(parts, "validator "+p.Validator.Digest)
	}
	for _, group := range p.Groups {
		parts = append(parts, fmt.Sprint("group ", group.Points.Exact(), group.Tests))
		if group.Rule != rules[0] {
			parts = append(parts, "rule "+group.Rule)
		}
	}
	for _, test := range p.Tests(p.Seed) {
		parts = append(parts, fmt.Sprintf("test %s %s %s", test.Points.Exact(), test.Recipe, test.AnswerRecipe))
		parts = append(parts, p.checkingParts(test)...)
	}
	return digestOf(slices.Concat(parts, p.checkerParts(), p.pairingParts())...)
}

func (p *Problem) flagsRecipe() string { return fmt.Sprintf("build %q", p.BuildFlags) }

func (p *Problem) checkerParts() (parts []string) {
	c := p.Check
	if c.Protocol != "" {
		parts = append(parts, "protocol "+c.Protocol+" "+c.Scale)
	}
	if c.Program != nil {
		parts = append(parts, "checker "+c.Program.Digest)
	}
	if c.Interactor != nil {
		parts = append(parts, "interactor "+c.Interactor.Digest)
	}
	// These checkers open files named after the problem.
	if protocol.Named(c.Protocol).UsesProblemName && (p.IO.Input == "" || p.IO.Output == "") {
		parts = append(parts, "name "+p.Name)
	}
	return parts
}

// checkingParts lists, for the digest, what a checker or a group's rule is told of one test.
func (p *Problem) checkingParts(test Test) (parts []string) {
	if test.Stem != "" {
		parts = append(parts, "output "+test.Stem)
	}
	if !test.Unsplit.IsZero() {
		parts = append(parts, "unsplit "+test.Unsplit.Exact())
	}
	for _, flag := range test.Flags {
		parts = append(parts, "flag "+flag)
	}
	if protocol.Named(p.Check.Protocol).UsesNumber {
		parts = append(parts, fmt.Sprint("number ", test.Number))
	}
	for _, name := range test.Groups {
		if i := p.groupIndex(name); p.Check.Protocol != "" || p.Groups[i].Rule == sumRule {
			parts = append(parts, fmt.Sprint("member ", i))
		}
	}
	return parts
}
