package similar

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Kind is a kind of thing that two sources can share.
type Kind uint8

// Steps are what a program does. The other kinds are accidents, which a program that did the same need not have.
const (
	Steps Kind = iota
	// Wording is all the statements, token for token.
	Wording
	// Program is all the statements, apart from their names and their order.
	Program
	Names
	Strings
	Comments
	// Spacing is a slip: a blank that goes against the source's own habit.
	Spacing
	// Ring is a program that three or more users handed in.
	Ring
	kinds
	// Outputs are wrong outputs. They are given as a reason but weigh nothing, since honest pupils make one mistake too.
	Outputs
)

// What a trait weighs, where a statement weighs 1. The longer a name or a phrase is, the less likely two people are to
// choose it, up to a point.
const (
	statementWeight = 1
	linkWeight      = 0.5
	slipWeight      = 1.5
	letterWeight    = 0.375 // of a name
	mostLetters     = 6
	wordWeight      = 2 // of a string or a comment
	mostWords       = 8
)

// A trait is one small fact about a source.
type trait struct {
	key uint64
	// weight is at first what the trait would count if only two pupils had it. Then its rarity is applied.
	weight float32
	// example is an accident's place among its source's examples.
	example uint16
	kind    Kind
	// isRare is set if few enough have the trait for it to be given as a reason.
	isRare bool
}

// An example is an accident as a source has it.
type example struct {
	text string
	line int
}

// mostTraits bounds the traits that are kept of a giant source. The lowest keys are kept, so that its copies keep the
// same ones.
const mostTraits = 3000

// A collector gathers the traits of one source, but for those that the problem gives to everyone.
type collector struct {
	given    *given
	traits   []trait
	examples []example
	seen     map[uint64]int
}

func collect(r reading, g *given) *collector {
	c := &collector{given: g, seen: map[uint64]int{}}
	c.addSteps(r.statements)
	c.addWords(r.code)
	c.addComments(r.comments)
	c.addSlips(r.code)
	return c
}

func (c *collector) sorted() []trait {
	slices.SortFunc(c.traits, func(a, b trait) int { return cmp.Compare(a.key, b.key) })
	return slices.Clone(c.traits[:min(len(c.traits), mostTraits)])
}

// step adds a fact about the statements. Its second appearance is a trait of its own and weighs half, and so on.
func (c *collector) step(weight float32, values ...uint64) {
	fact := mix(values...)
	c.seen[fact]++
	if key := mix(fact, uint64(c.seen[fact])); !c.given.traits[key] {
		c.traits = append(c.traits, trait{key: key, weight: weight / float32(c.seen[fact]), kind: Steps})
	}
}

// accident adds a fact once, however often it appears.
func (c *collector) accident(kind Kind, weight float32, fact uint64, e example) {
	key := mix(uint64(kind), fact)
	if weight <= 0 || c.seen[key] > 0 || c.given.traits[key] || len(c.examples) == math.MaxUint16 {
		return
	}
	c.seen[key]++
	c.traits = append(c.traits, trait{key: key, weight: weight, kind: kind, example: uint16(len(c.examples))})
	c.examples = append(c.examples, e)
}

// addSteps adds each statement's shape, which statement it follows, and in which statement each of its
// variables was last used.
func (c *collector) addSteps(statements []statement) {
	const shape, succession, flow = 1, 2, 3
	lastUse := map[string]uint64{}
	for i, s := range statements {
		c.step(statementWeight, shape, s.shape)
		if i > 0 {
			c.step(linkWeight, succession, statements[i-1].shape, s.shape)
		}
		used := set{}
		for j, t := range s.tokens {
			if t.kind != name || used[t.text] {
				continue
			}
			used[t.text] = true
			here := mix(s.shape, uint64(j))
			if previous, found := lastUse[t.text]; found {
				c.step(linkWeight, flow, previous, here)
			}
			lastUse[t.text] = here
		}
	}
}

// addWords adds the names and strings.
func (c *collector) addWords(code []token) {
	for _, t := range code {
		e := example{t.text, t.line}
		switch t.kind {
		case name:
			c.accident(Names, letterWeight*float32(min(len(t.text), mostLetters)), hashOf(t.text), e)
		case quoted:
			c.addPhrase(Strings, e)
		}
	}
}

func (c *collector) addComments(comments []token) {
	for _, t := range withoutTemplates(comments) {
		for i, line := range strings.Split(t.text, "\n") {
			c.addPhrase(Comments, example{strings.TrimSpace(line), t.line + i})
		}
	}
}

// addPhrase adds a string or a line of a comment by its words, unless the problem's statement has them.
func (c *collector) addPhrase(kind Kind, e example) {
	phrase := wordsOf(e.text)
	if len(phrase) > 0 && len(c.examples) < mostTraits && !c.given.says(phrase) {
		c.accident(kind, wordWeight*float32(min(len(phrase), mostWords)), hashOf(strings.Join(phrase, " ")), e)
	}
}

// formats are the parts of a string such as %lld and \n, which no one chooses.
var formats = regexp.MustCompile(`%[-\d.]*[hlLI64]*[a-zA-Z]|\\[a-z]`)

// wordsOf gives the words of a text in lower case, but for single letters and formats.
func wordsOf(text string) []string {
	text = formats.ReplaceAllString(text, " ")
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 2 })
}

// addSlips adds the blanks that are doubled, that end a line, or that go against the source's habit between two such
// tokens. The habit itself is no trait: an editor or a teacher gives it to many.
func (c *collector) addSlips(code []token) {
	shapes := make([]uint64, len(code))
	for i := range code {
		shapes[i] = shapeOf(code[i : i+1])
	}
	placeOf := func(i int) uint64 { return mix(shapes[i-1], shapes[i]) }
	uses := map[uint64]int{}
	for i := 1; i < len(code); i++ {
		if !code[i].startsLine() {
			uses[placeOf(i)]++
			uses[mix(placeOf(i), hashOf(code[i].gap))]++
		}
	}
	for i := 1; i < len(code); i++ {
		gap, _, endsLine := strings.Cut(code[i].gap, "\n")
		isSlip := gap != ""
		if !endsLine {
			isSlip = len(gap) > 1 || 3*uses[mix(placeOf(i), hashOf(gap))] <= uses[placeOf(i)]
		}
		if isSlip {
			around := shapeOf(code[max(0, i-3):min(len(code), i+3)])
			c.accident(Spacing, slipWeight, mix(around, hashOf(gap)), example{line: code[i-1].line})
		}
	}
}
