package strengthen

import "math"

// A variety is the behaviours of the tests, old and chosen. It says how much a candidate would add to them.
type variety struct {
	*atlas
	// tested counts the tests that have each feature, and labelled those whose answer has each label.
	tested   map[feature]int
	labelled map[string]int
	// isAllLabels is set if every answer is a label, as in a problem that asks for yes or no.
	isAllLabels bool
}

func newVariety(found findings, tests []*oldTest) *variety {
	v := &variety{atlas: found.atlas, tested: map[feature]int{}, labelled: map[string]int{}, isAllLabels: true}
	for _, test := range tests {
		v.add(test.behaviour)
		if test.behaviour == nil {
			v.labelled[test.label]++
		}
		v.isAllLabels = v.isAllLabels && test.label != ""
	}
	for _, c := range found.candidates {
		v.isAllLabels = v.isAllLabels && (c.behaviour == nil || c.behaviour.label != "")
	}
	return v
}

func (v *variety) add(b *behaviour) {
	if b == nil {
		return
	}
	v.labelled[b.label]++
	for _, f := range b.features {
		v.tested[f]++
	}
}

// missingLabel counts how many more tests should have a candidate's answer. One is not enough for a rare answer:
// a program could know that one input.
func (v *variety) missingLabel(of *candidate) float64 {
	if of.behaviour == nil {
		return 0
	}
	wanted := 0
	switch label := of.behaviour.label; {
	case v.isAllLabels:
		wanted = 6
	case label != "" && label != "0" && label != "1":
		wanted = 3
	}
	return float64(max(0, wanted-v.labelled[of.behaviour.label]))
}

// rarity weighs a candidate's features. Each counts for more, the fewer inputs and the fewer tests have it.
func (v *variety) rarity(of *candidate) (sum float64) {
	if of.behaviour == nil {
		return 0
	}
	for _, f := range of.behaviour.features {
		sum += math.Ldexp(math.Log(float64(v.inputs)/float64(v.times[f])), -2*v.tested[f])
	}
	return sum
}

// difference is a candidate's rarity, if that is worth a test.
func (v *variety) difference(of *candidate) float64 {
	const worthATest = 2
	if rarity := v.rarity(of); rarity >= worthATest {
		return rarity
	}
	return 0
}
