package similar

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// mostExamples bounds the examples of one reason.
const mostExamples = 4

// Reason is one kind of thing that a pair shares. Names, strings, comments and slips are given only if few others have
// them.
type Reason struct {
	Kind Kind
	// Count is of statements for Steps, of users for a Ring, and of tests for Outputs.
	Count int
	// OutOf is, for Steps, the statements of the longer source.
	OutOf int
	// Examples are the weightiest accidents of the kind.
	Examples []Example
}

// Example is an accident as A has it, with its line in each source.
type Example struct {
	Text string
	A, B int
}

// Reasons says what a pair shares: first its code, then its accidents. They are worked out on demand.
func (p Pair) Reasons() (reasons []Reason) {
	a, b := p.A.profile, p.B.profile
	var shared [kinds][]trait
	for _, t := range a.traits {
		if t.kind == Steps || !t.isRare {
			continue
		}
		if _, found := b.find(t.key); found {
			shared[t.kind] = append(shared[t.kind], t)
		}
	}
	steps := Reason{Kind: Steps, Count: sharedStatements(a, b), OutOf: max(len(a.own), len(b.own))}
	switch {
	case steps.Count == 0:
	case a.wording == b.wording:
		reasons = append(reasons, Reason{Kind: Wording})
	case steps.Count == steps.OutOf:
		reasons = append(reasons, Reason{Kind: Program})
	default:
		reasons = append(reasons, steps)
	}
	for _, kind := range []Kind{Comments, Strings, Names, Spacing} {
		if examples := examplesOf(shared[kind], a, b); len(examples) > 0 {
			reasons = append(reasons, Reason{Kind: kind, Examples: examples})
		}
	}
	if a.hasRareOutputs && slices.Equal(p.A.WrongOutputs, p.B.WrongOutputs) {
		reasons = append(reasons, Reason{Kind: Outputs, Count: len(p.A.WrongOutputs)})
	}
	if len(shared[Ring]) > 0 {
		reasons = append(reasons, Reason{Kind: Ring, Count: a.ring})
	}
	return reasons
}

func sharedStatements(a, b *profile) (count int) {
	unmatched := make(map[uint64]int, len(a.own))
	for _, s := range a.own {
		unmatched[s.shape]++
	}
	for _, s := range b.own {
		if unmatched[s.shape] > 0 {
			unmatched[s.shape]--
			count++
		}
	}
	return count
}

// examplesOf picks the weightiest of some shared traits, and gives them in A's order.
func examplesOf(shared []trait, a, b *profile) (examples []Example) {
	slices.SortFunc(shared, func(s, t trait) int {
		return cmp.Or(cmp.Compare(t.weight, s.weight), cmp.Compare(s.example, t.example))
	})
	for _, t := range shared {
		other, _ := b.find(t.key)
		e := Example{a.examples[t.example].text, a.examples[t.example].line, b.examples[other.example].line}
		// A name of one or two letters would convince no one.
		isTelling := t.kind != Names || len(e.Text) > 2
		// Phrases count as one if their words agree, but "step 1" must not be shown as the same as "step 2".
		isSame := lettersOf(e.Text) == lettersOf(b.examples[other.example].text)
		if isTelling && isSame && len(examples) < mostExamples && !slices.Contains(examples, e) {
			examples = append(examples, e)
		}
	}
	slices.SortStableFunc(examples, func(e, f Example) int { return cmp.Compare(e.A, f.A) })
	return examples
}

// lettersOf keeps only the letters and digits of a text, in lower case.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// markRareOutputs marks the sources whose wrong outputs at most two voters have.
func markRareOutputs(profiles []*profile) {
	keyOf := func(p *profile) (key uint64) {
		for _, output := range p.source.WrongOutputs {
			key = mix(key, hashOf(output))
		}
		return key
	}
	holders, _ := countHolders(profiles, func(p *profile) []uint64 { return []uint64{keyOf(p)} })
	for _, p := range profiles {
		p.hasRareOutputs = len(p.source.WrongOutputs) > 0 && holders[keyOf(p)] <= 2
	}
}

// InOrder returns the source that was sent first, and the other. known is false if the times do not tell.
func (p Pair) InOrder() (first, second *Source, known bool) {
	first, second = p.A, p.B
	if second.Sent.Before(first.Sent) {
		first, second = second, first
	}
	return first, second, !first.Sent.IsZero() && first.Sent.Before(second.Sent)
}
