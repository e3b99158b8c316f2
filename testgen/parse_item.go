package testgen

import (
	"regexp"
	"slices"
	"strconv"

	"arbitru/testgen/internal/draw"
)

var dashedRange = regexp.MustCompile(`^\d+-`)

var orders = map[string]draw.Order{"ascending": draw.Ascending, "descending": draw.Descending}

func (p formulaParser) item() step {
	s := step{line: p.line, parent: p.parent, loop: p.loop(), next: p.position + 1, name: p.newName("")}
	if isName(p.peek()) && len(p.words) > 1 && p.words[1] == ":" {
		s.partner = p.newName(s.name)
	}
	var dimensions [][2]*formula
	for p.accept("[") {
		lo, hi := p.span()
		if lo.decimals > 0 || hi.decimals > 0 {
			p.fail("the length of %s must be a whole number", s.name)
		}
		dimensions = append(dimensions, [2]*formula{lo, hi})
		p.expect("]", "a[n] or a[n][m]")
	}
	if len(dimensions) > 2 {
		p.fail("%s has more than two dimensions; put a matrix under a repeat", s.name)
	}
	p.expect(":", "n: 1..100, or a[n]: 1..100")

	switch word := p.peek(); {
	case word == "tree" || word == "graph" || word == "connected",
		s.partner != "" && (word == "directed" || word == "dag" || word == "intervals"):
		p.edge(&s, len(dimensions))
	case s.partner != "":
		p.fail("two names describe an edge; for two numbers write %s: 1..100, %s: 1..100", s.name, s.partner)
	case isQuoted(word) && (len(p.words) == 1 || p.words[1] != "|"), isPattern(word):
		p.text(&s, dimensions)
	default:
		p.numbers(&s, dimensions)
	}
	if p.peek() == "|" {
		p.fail("only words in quotes can be a choice; write it like %s: \"1\" | \"5\"", s.name)
	} else if !p.atItemEnd() {
		p.fail("did not expect %s after %s; put a comma between items, and * between factors", p.found(), s.name)
	}
	return s
}

func (p formulaParser) newName(sibling string) string {
	name := p.peek()
	earlier, taken := p.description.find(name)
	switch {
	case !isName(name):
		p.fail("expected a name but found %s; write an item like n: 1..100000, with no commas inside numbers",
			p.found())
	case reserved[name]:
		p.fail("%s is a word of the language; choose another name", name)
	case taken:
		p.fail("%s is already described on line %d; choose another name", name, p.description.steps[earlier].line)
	case name == sibling:
		p.fail("both ends of the edge are called %s; choose two names", name)
	}
	return p.take()
}

var graphKinds = map[string]graphKind{
	"graph": simpleGraph, "connected": connectedGraph, "tree": treeGraph,
	"directed": directedGraph, "dag": acyclicGraph, "intervals": intervals,
}

func (p formulaParser) edge(s *step, dimensions int) {
	word := p.take()
	s.kind, s.graph = edgeStep, graphKinds[word]
	if s.graph == connectedGraph || s.graph == directedGraph {
		p.expect("graph", "u v: "+word+" graph n")
	}
	s.hi = p.whole("the number of vertices")
	d := p.description
	isSibling := func(other step) bool { return other.kind == edgeStep && other.parent == s.parent }
	switch {
	case s.partner == "" || dimensions > 0 || s.parent == outermost:
		p.fail("an edge is two names under a repeat; write \"repeat n-1\" and under it \"u v: tree n\"")
	case !d.isCounted(s):
		p.fail("a graph needs an edge in every turn of a repeat with a count; put it right under one")
	case d.variesInLoop(s.loop, s.hi):
		p.fail("the number of vertices changes from edge to edge; describe it before the repeat")
	case slices.ContainsFunc(d.steps, isSibling):
		p.fail("this repeat already has an edge; give each graph its own repeat")
	}
}

// isCounted reports whether it is known, when its repeat starts, how often s will come.
func (d *Description) isCounted(s *step) bool {
	return s.loop != outermost && s.parent == s.loop && !d.steps[s.loop].isOpen()
}

func (p formulaParser) exact(s *step, dimension [2]*formula) *formula {
	if dimension[0] != dimension[1] {
		p.fail("only the length of a word may be a range; describe the size first, then write %s[n]", s.name)
	}
	return dimension[0]
}

func (p formulaParser) numbers(s *step, dimensions [][2]*formula) {
	if len(dimensions) > 0 {
		s.length = p.exact(s, dimensions[len(dimensions)-1])
	}
	if len(dimensions) == 2 {
		s.rows = p.exact(s, dimensions[0])
	}
	switch {
	case p.accept("permutation"):
		s.permutation, s.shape.Distinct = true, true
	case isQuoted(p.peek()):
		s.setWords(p.choice())
		s.shape.Distinct = p.accept("distinct")
	default:
		p.inArray = s.length != nil
		lo, hi := p.span()
		if lo == hi && dashedRange.MatchString(lo.text) {
			p.fail("%s is a subtraction; write a range with two dots, like 1..100", lo.text)
		}
		p.qualities(s)
		s.lo, s.hi = p.bound(lo, s), p.bound(hi, s)
		if s.sumHi != nil {
			s.sumLo, s.sumHi = p.bound(s.sumLo, s), p.bound(s.sumHi, s)
		}
	}
	p.description.checkSequence(p.tokens, s)
}

func (p formulaParser) qualities(s *step) {
	for {
		switch word := p.peek(); {
		case p.accept("distinct"):
			s.shape.Distinct = true
		case orders[word] != draw.Unsorted && s.shape.Order == draw.Unsorted:
			s.shape.Order = orders[p.take()]
		case s.sumHi == nil && p.accept("sum"):
			p.sumRange(s)
		case p.accept("decimals"):
			count, err := strconv.Atoi(p.take())
			if err != nil || count < 1 || count > maxDecimals {
				p.fail("decimals needs a number from 1 to %d; write it like x: 0..1 decimals 3", maxDecimals)
				return
			}
			s.decimals = count
		default:
			return
		}
	}
}

// checkSequence refuses what the values of s cannot be together.
func (d *Description) checkSequence(t *tokens, s *step) {
	isShaped := s.isShaped()
	switch placed := s.length != nil && s.isPlaced(); {
	case placed && s.rows != nil:
		t.fail("%s has rows and columns, so @ is unclear; write an array under a repeat", s.name)
	case placed && (isShaped || s.sumHi != nil):
		t.fail("the range of %s changes with @, so it cannot be distinct, equal, sorted or have a sum", s.name)
	case !s.isColumn():
	case s.loop == outermost:
		t.fail("%s is a single number, so it cannot be distinct, equal, sorted or a permutation; "+
			"that needs an array or a repeat", s.name)
	case d.variesInLoop(s.loop, s.lo, s.hi):
		t.fail("the range of %s changes within its repeat, so it cannot be distinct, equal, sorted or of a kind; "+
			"bound it by values from before the repeat", s.name)
	case (s.permutation || s.sumHi != nil) && !d.isCounted(s):
		t.fail("how often %s comes is not known beforehand, so it cannot be a permutation, "+
			"or both sorted and summed; put it right under a repeat with a count", s.name)
	}
	d.checkSum(t, s)
}

// isPlaced reports whether the range of a number changes with its position.
func (s *step) isPlaced() bool {
	return s.kind == numberStep && (s.lo.usesPosition() || s.hi.usesPosition())
}
