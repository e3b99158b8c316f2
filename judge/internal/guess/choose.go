package guess

import (
	"cmp"
	"slices"
)

// Candidate is an input that may become a test.
type Candidate struct {
	Profile
	// Digest is equal for equal inputs.
	Digest string
	// Input is nil for a test as it was drawn.
	Input []byte
}

// A Choice gives each test of a plan its input.
type Choice struct {
	Tests []Candidate

	// open marks the tests that may give way to a candidate.
	open []bool
	// taken holds the inputs of the problem's other tests.
	taken map[string]bool

	// fewAnswers is set if there are too few answers for each to have only a fifth of the tests.
	fewAnswers bool

	inputs  map[string]int
	guesses map[label]int
	traits  map[trait]int
	alike   map[likeness]int
}

// A likeness is shared by the tests that have one answer and about one size.
type likeness struct {
	answer label
	scale  int
	// uniform is set for one letter over and over, which gives an answer such as "palindrome" too cheaply.
	uniform bool
}

func likenessOf(c Candidate) likeness {
	const letterAndLineFeed = 2
	return likeness{c.answer, c.scale(), c.variety == letterAndLineFeed}
}

// Choose starts from the drawn tests. It replaces those that repeat an input, and those after the first named ones
// wherever a candidate has a rarer answer.
func Choose(drawn []Candidate, named int, candidates []Candidate, taken map[string]bool) *Choice {
	c := &Choice{
		Tests: slices.Clone(drawn), taken: taken, fewAnswers: countAnswers(slices.Concat(drawn, candidates)) < 5,
		inputs: map[string]int{}, guesses: map[label]int{}, traits: map[trait]int{}, alike: map[likeness]int{},
	}
	for k, test := range drawn {
		c.open = append(c.open, k >= named || c.isRepeat(test))
		c.count(test, 1)
	}
	// The random tests come last, and are the ones to lose first.
	for k := len(drawn) - 1; k >= 0; k-- {
		if c.open[k] {
			c.improve(k, candidates)
		}
	}
	c.breakUnanimity(candidates)
	return c
}

func countAnswers(all []Candidate) int {
	answers := map[label]bool{}
	for _, c := range all {
		answers[c.answer] = true
	}
	return len(answers)
}

func (c *Choice) isRepeat(test Candidate) bool {
	return c.taken[test.Digest] || c.inputs[test.Digest] > 0
}

func (c *Choice) count(test Candidate, by int) {
	c.inputs[test.Digest] += by
	c.alike[likenessOf(test)] += by
	for _, guess := range test.labels {
		c.guesses[guess] += by
	}
	for _, t := range test.traits {
		c.traits[t] += by
	}
}

func (c *Choice) put(k int, test Candidate) {
	c.count(c.Tests[k], -1)
	c.Tests[k] = test
	c.count(test, 1)
}

// fairShare is how many of the tests one guess may pass. With few answers the tests are paired whatever is chosen,
// so an answer may have more, and the room goes to having each answer at every size. So may a guess that prints its input: for an
// absolute value, say, it is right on one of the problem's two cases.
func (c *Choice) fairShare(guess label) int {
	if c.fewAnswers || guess.usesInput {
		return c.mostTests()
	}
	return max(1, len(c.Tests)/5)
}

func (c *Choice) mostTests() int { return max(1, 3*len(c.Tests)/5) }

// A merit says how well a candidate would fill an empty place. Each field counts only if those before it are equal.
type merit struct {
	repeats, newTraits, excess, alike int
}

func (m merit) compare(other merit) int {
	return cmp.Or(other.repeats-m.repeats, m.newTraits-other.newTraits, other.excess-m.excess, other.alike-m.alike)
}

func (c *Choice) meritOf(test Candidate) (m merit) {
	if c.isRepeat(test) {
		m.repeats = 1
	}
	for _, t := range test.traits {
		// A word is a case of the problem, and one test of it could be passed by luck.
		if c.traits[t] == 0 {
			m.newTraits += 2
		} else if c.traits[t] == 1 && t.isWord {
			m.newTraits++
		}
	}
	for _, guess := range test.labels {
		m.excess += max(0, c.guesses[guess]+1-c.fairShare(guess))
	}
	if c.fewAnswers {
		m.alike = c.alike[likenessOf(test)]
	}
	return m
}

// improve replaces test k if a candidate has more merit. Among equals it takes the greatest and least plain.
func (c *Choice) improve(k int, candidates []Candidate) {
	c.count(c.Tests[k], -1)
	best, most := c.Tests[k], c.meritOf(c.Tests[k])
	for _, candidate := range candidates {
		m := c.meritOf(candidate)
		order := m.compare(most)
		if order == 0 && best.Input != nil {
			order = cmp.Or(candidate.scale()-best.scale(), candidate.variety-best.variety)
		}
		if order > 0 {
			best, most = candidate, m
		}
	}
	c.Tests[k] = best
	c.count(best, 1)
}

// breakUnanimity repeats another test's input, where that is the only way to have two different answers.
func (c *Choice) breakUnanimity(candidates []Candidate) {
	last := len(c.Tests) - 1
	common := c.Tests[last].answer
	if last == 0 || c.guesses[common] < len(c.Tests) {
		return
	}
	if at := slices.IndexFunc(candidates, func(other Candidate) bool { return other.answer != common }); at >= 0 {
		c.put(last, candidates[at])
	}
}

// IsSettled reports whether more candidates are unlikely to be worth their time.
func (c *Choice) IsSettled(words []string) bool {
	for k, test := range c.Tests {
		isCommon := slices.ContainsFunc(test.labels, func(guess label) bool { return c.guesses[guess] > c.mostTests() })
		if c.open[k] && (isCommon || c.taken[test.Digest] || c.inputs[test.Digest] > 1) {
			return false
		}
	}
	// A model that prints some of its words probably prints the others too, for some input.
	isPrinted := func(word string) bool { return c.traits[trait{word, true}] > 0 }
	isMissing := func(word string) bool { return !isPrinted(word) }
	return !slices.ContainsFunc(words, isPrinted) || !slices.ContainsFunc(words, isMissing)
}
