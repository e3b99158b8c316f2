package testgen

import (
	"regexp"
	"slices"
	"strconv"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

var dashedRange = regexp.MustCompile(`^\d+-`)

var (
	arrayExample = message.With("describe.either", "first", "a[n]", "second", "a[n][m]")
	itemExample  = message.With("describe.example_of_item")
)

var orders = map[string]draw.Order{"ascending": draw.Ascending, "descending": draw.Descending}

func (p formulaParser) item() step {
	p.refuseInequality()
	s := step{line: p.line, parent: p.parent, loop: p.loop(), next: p.position + 1, name: p.newName("")}
	if isName(p.peek()) && len(p.words) > 1 && p.words[1] == ":" {
		s.partner = p.newName(s.name)
	}
	var dimensions [][2]*formula
	for p.accept("[") {
		lo, hi := p.span()
		if lo.decimals > 0 || hi.decimals > 0 {
			p.fail("describe.length_not_whole", "name", s.name)
		}
		dimensions = append(dimensions, [2]*formula{lo, hi})
		p.expect("]", arrayExample)
	}
	if len(dimensions) > 2 {
		p.fail("describe.too_many_dimensions", "name", s.name)
	}
	p.expect(":", itemExample)

	switch word := p.peek(); {
	case word == "tree" || word == "graph" || word == "connected",
		s.partner != "" && (word == "directed" || word == "dag" || word == "intervals"):
		p.edge(&s, len(dimensions))
	case s.partner != "":
		p.fail("describe.two_names", "name", s.name, "partner", s.partner)
	case isQuoted(word) && (len(p.words) == 1 || p.words[1] != "|"), isPattern(word):
		p.text(&s, dimensions)
	default:
		p.numbers(&s, dimensions)
	}
	switch {
	case p.peek() == "|":
		p.fail("describe.unquoted_choice", "name", s.name)
	case p.peek() == "until":
		p.fail("describe.until_needs_range", "name", s.name)
	case !p.atItemEnd():
		p.fail("describe.unexpected_after", "found", p.found(), "name", s.name)
	}
	return s
}

func (p formulaParser) newName(sibling string) string {
	name := p.peek()
	earlier, taken := p.description.find(name)
	switch {
	case !isName(name):
		p.fail("describe.expected_name", "found", p.found())
	case reserved[name]:
		p.fail("describe.reserved_name", "name", name)
	case taken:
		p.fail("describe.taken_name", "name", name, "line", p.description.steps[earlier].line)
	case name == sibling:
		p.fail("describe.same_ends", "name", name)
	}
	return p.take()
}

var graphKinds = map[string]graphKind{
	"graph": simpleGraph, "connected": connectedGraph, "tree": treeGraph,
	"directed": directedGraph, "dag": acyclicGraph, "intervals": intervals,
}

func (p formulaParser) edge(s *step, dimensions int) {
	word := p.take()
	s.kind = edgeStep
	s.graph = graphKinds[word]
	if s.graph == connectedGraph || s.graph == directedGraph {
		p.expect("graph", "u v: "+word+" graph n")
	}
	s.hi = p.whole(message.With("describe.vertex_count"))
	d := p.description
	isSibling := func(other step) bool { return other.kind == edgeStep && other.parent == s.parent }
	switch {
	case s.partner == "" || dimensions > 0 || s.parent == outermost:
		p.fail("describe.misplaced_edge")
	case !d.isCounted(s):
		p.fail("describe.uncounted_edge")
	case d.variesInLoop(s.loop, s.hi):
		p.fail("describe.vertices_vary")
	case slices.ContainsFunc(d.steps, isSibling):
		p.fail("describe.second_edge")
	}
}

// isCounted reports whether it is known, when its repeat starts, how often s will come.
func (d *Description) isCounted(s *step) bool {
	return s.loop != outermost && s.parent == s.loop && !d.steps[s.loop].isOpen() &&
		d.steps[s.loop].ending == nil
}

func (p formulaParser) exact(s *step, dimension [2]*formula) *formula {
	if dimension[0] != dimension[1] {
		p.fail("describe.ranged_length", "name", s.name)
	}
	return dimension[0]
}

func (p formulaParser) numbers(s *step, dimensions [][2]*formula) {
	if len(dimensions) > 0 {
		s.length = dimensions[len(dimensions)-1][0]
	}
	if len(dimensions) == 2 {
		s.rows = dimensions[0][0]
	}
	switch {
	case p.accept("permutation"):
		s.permutation = true
		s.shape.Distinct = true
	case isQuoted(p.peek()):
		s.setWords(p.choice())
		s.shape.Distinct = p.accept("distinct")
	default:
		p.inArray = s.length != nil
		lo, hi := p.span()
		if lo == hi && dashedRange.MatchString(lo.text) {
			p.fail("describe.subtraction", "written", lo.text)
		}
		p.qualities(s)
		s.lo, s.hi = p.bound(lo, s), p.bound(hi, s)
		if s.sumHi != nil {
			s.sumLo, s.sumHi = p.bound(s.sumLo, s), p.bound(s.sumHi, s)
		}
	}
	if s.ending != nil {
		p.endArray(s, dimensions)
	} else {
		for _, dimension := range dimensions {
			p.exact(s, dimension)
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
		case p.accept("prime"):
			s.prime = true
		case s.ending == nil && p.accept("until"):
			s.ending = p.ending()
		case s.sumHi == nil && p.accept("sum"):
			p.sumRange(s)
		case p.accept("decimals"):
			count, err := strconv.Atoi(p.take())
			if err != nil || count < 1 || count > maxDecimals {
				p.fail("describe.bad_decimals", "most", maxDecimals)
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
		t.fail("describe.position_in_matrix", "name", s.name)
	case placed && (isShaped || s.sumHi != nil):
		t.fail("describe.placed_shape", "name", s.name)
	case !s.isColumn():
	case s.loop == outermost:
		t.fail("describe.single_shape", "name", s.name)
	case d.variesInLoop(s.loop, s.lo, s.hi):
		t.fail("describe.varying_shape", "name", s.name)
	case (s.permutation || s.sumHi != nil) && !d.isCounted(s):
		t.fail("describe.uncounted_shape", "name", s.name)
	}
	d.checkSum(t, s)
	checkSparse(t, s)
}

// isPlaced reports whether the range of a number changes with its position.
func (s *step) isPlaced() bool {
	return s.kind == numberStep && (s.lo.usesPosition() || s.hi.usesPosition())
}
