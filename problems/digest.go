package problems

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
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
	for _, group := range p.Groups {
		parts = append(parts, fmt.Sprint("group ", group.Points.Exact(), group.Tests))
	}
	for _, test := range p.Tests(p.Seed) {
		parts = append(parts, fmt.Sprintf("test %s %s %s", test.Points.Exact(), test.Recipe, test.AnswerRecipe))
	}
	return digestOf(parts...)
}
