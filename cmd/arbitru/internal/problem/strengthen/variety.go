package strengthen

import (
	"math"
	"slices"
)

// A variety is the behaviours of the tests, old and chosen. It says how much a candidate would add to them.
type variety struct {
	// worth is what one more test with a feature would add. It is more, the fewer inputs and the fewer tests have it.
	worth map[feature]float64
	// labelled counts the tests whose answer has each label.
	labelled map[string]int
	// isAllLabels is set if every answer is a label, as in a problem that asks for yes or no.
	isAllLabels bool
}

func newVariety(found findings, tests []*oldTest) *variety {
	v := &variety{worth: map[feature]float64{}, labelled: map[string]int{}, isAllLabels: areAllLabelled(tests)}
	for f, times := range found.times {
		v.worth[f] = math.Log(float64(found.inputs) / float64(times))
	}
	for _, test := range tests {
		v.add(test.behaviour)
		if test.behaviour == nil {
			v.labelled[test.label]++
		}
	}
	for _, c := range found.candidates {
		v.isAllLabels = v.isAllLabels && (c.behaviour == nil || c.behaviour.label != "")
	}
	return v
}

func areAllLabelled(tests []*oldTest) bool {
	return !slices.ContainsFunc(tests, func(test *oldTest) bool { return test.label == "" })
}

func (v *variety) add(b *behaviour) {
	if b == nil {
		return
	}
	v.labelled[b.label]++
	for _, f := range b.features {
		v.worth[f] /= 3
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

// rarity weighs a candidate's features.
func (v *variety) rarity(of *candidate) (sum float64) {
	if of.behaviour == nil {
		return 0
	}
	for _, f := range of.behaviour.features {
		sum += v.worth[f]
	}
	return sum
}

// difference is a candidate's rarity, if that is worth a test.
func (v *variety) difference(of *candidate) float64 {
	const worthATest = 1
	if rarity := v.rarity(of); rarity >= worthATest {
		return rarity
	}
	return 0
}
