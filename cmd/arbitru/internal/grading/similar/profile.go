package similar

import (
	"cmp"
	"slices"
)

// tenLines is the size of about ten lines, in tokens. Two people may write a shorter program alike by chance.
const tenLines = 45

// A token weighs wordingWeight towards the Wording, up to tenLines. From there it weighs programWeight towards the
// Program: the statements of a long one may each be common, and yet no one else has them all.
const (
	wordingWeight     = 0.4
	programWeight     = 0.1
	mostProgramTokens = 100
)

// A profile is what is kept of a source once it is read.
type profile struct {
	source *Source
	// traits are sorted by key.
	traits   []trait
	examples []example
	// own are the statements that the problem did not give, without their tokens. size counts their tokens.
	own  []statement
	size int
	// allGiven is set if the problem gave all of its code.
	allGiven bool
	whole    bool

	// program is equal for sources with the same statements, apart from names and order.
	program uint64
	// wording is equal for those with the same statements token for token, and typing for those that also have the
	// same blanks inside them, whatever the names.
	wording, typing uint64

	// voter is whom it counts for when a trait's holders are counted: its user, or the first user of its user's ring.
	voter string
	// ring is how many users are in its ring, or 0.
	ring int
	// hasRareOutputs is set if it printed wrong outputs that few others did.
	hasRareOutputs bool
}

func profileOf(s *Source, g *given) *profile {
	r := s.dialect().read(s.Text)
	p := &profile{source: s, whole: r.whole, wording: r.wording(), voter: s.User}
	for i, each := range r.statements {
		p.program += mix(each.shape)
		for _, t := range each.tokens[1:] {
			p.typing += mix(each.shape, shapeOf([]token{t}), hashOf(t.gapInLine()))
		}
		if !g.statements[each.wording] {
			each.tokens = nil
			each.followsGiven = i > 0 && g.statements[r.statements[i-1].wording]
			p.own = append(p.own, each)
			p.size += each.size
		}
	}
	p.allGiven = g.programs[p.wording] || len(p.own) == 0 && len(r.statements) > 0
	c := collect(r, g)
	c.accident(Wording, wordingWeight*float32(min(p.size, tenLines)), p.wording, example{})
	c.accident(Program, programWeight*float32(min(p.size-tenLines, mostProgramTokens)), p.program, example{})
	p.traits, p.examples = c.sorted(), c.examples
	return p
}

func (p *profile) isShort() bool { return p.size < tenLines }

// find returns the trait with a key.
func (p *profile) find(key uint64) (trait, bool) {
	i, found := slices.BinarySearchFunc(p.traits, key, byKey)
	if !found {
		return trait{}, false
	}
	return p.traits[i], true
}

func byKey(t trait, key uint64) int { return cmp.Compare(t.key, key) }
