package testgen

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/testgen/internal/draw"
)

var reserved = map[string]bool{
	"repeat": true, "permutation": true, "tree": true, "graph": true, "connected": true, "decimals": true,
	"distinct": true, "ascending": true, "descending": true,
	"random": true, "equal": true, "min": true, "max": true, "extremes": true, "path": true, "star": true,
}

var dashedRange = regexp.MustCompile(`^\d+-`)

var orders = map[string]draw.Order{"ascending": draw.Ascending, "descending": draw.Descending}

// Parse reads a description. It refuses, with an *Error, one that is malformed,
// that is impossible for some value of an earlier item, or that allows an
// oversized input.
func Parse(text string) (*Description, error) {
	lines, err := splitLines(text)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, errorAt(1, "the description is empty; write one line for each line of input, like n: 1..100")
	}
	d := &Description{}
	if lines, err = d.parseBlock(lines, outermost, 0); err != nil {
		return nil, err
	}
	if len(lines) > 0 {
		return nil, errorAt(lines[0].line, "this line is indented less than the first; line them up")
	}
	if err := d.analyse(); err != nil {
		return nil, err
	}
	return d, nil
}

// parseBlock takes the lines indented like the first and returns the others.
func (d *Description) parseBlock(lines []*tokens, parent, depth int) ([]*tokens, *Error) {
	indent := lines[0].indent
	for len(lines) > 0 && lines[0].indent >= indent {
		t := lines[0]
		lines = lines[1:]
		if t.indent > indent {
			return nil, errorAt(t.line, "this line is indented unlike the others of its block; indent only the lines under a repeat, all alike")
		}
		if !t.accept("repeat") {
			if d.parseLine(t, parent); t.err != nil {
				return nil, t.err
			}
			continue
		}
		position := len(d.steps)
		count := formulaParser{t, d, position, parent}.whole("the count of a repeat")
		t.accept(":")
		switch {
		case t.peek() != "":
			t.fail("found %s after the count; put the repeated items on the next line, indented", t.found())
		case len(lines) == 0 || lines[0].indent <= indent:
			t.fail("nothing is repeated; indent the lines that belong to this repeat")
		case depth == maxNesting:
			t.fail("repeats nest more than %d deep; write a generator program instead", maxNesting)
		}
		if t.err != nil {
			return nil, t.err
		}
		d.steps = append(d.steps, step{kind: repeatStep, name: "repeat", line: t.line, parent: parent, hi: count})
		var err *Error
		if lines, err = d.parseBlock(lines, position, depth+1); err != nil {
			return nil, err
		}
		d.steps[position].next = len(d.steps)
	}
	return lines, nil
}

func (d *Description) parseLine(t *tokens, parent int) {
	first := len(d.steps)
	for more := true; more; more = t.accept(",") {
		if len(d.steps) >= maxSteps {
			t.fail("the description has more than %d items; use an array or a repeat", maxSteps)
		}
		p := formulaParser{t, d, len(d.steps), parent}
		d.steps = append(d.steps, p.item())
	}
	d.steps[len(d.steps)-1].endsLine = true
	if t.err != nil || len(d.steps)-first == 1 {
		return
	}
	for i := first; i < len(d.steps); i++ {
		if s := &d.steps[i]; s.rows != nil {
			t.fail("%s takes several lines of input; describe it on a line of its own", s.name)
		} else if s.kind == textStep && s.lo != s.hi && !s.endsLine && (s.lo.op != constant || s.lo.value < 1) {
			t.fail("%s could be empty, which would hide where the next item starts; give it a least length like 1", s.name)
		}
	}
}

func (p formulaParser) item() step {
	s := step{line: p.line, parent: p.parent, next: p.position + 1, name: p.newName("")}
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
	case word == "tree" || word == "graph" || word == "connected":
		p.edge(&s, len(dimensions))
	case s.partner != "":
		p.fail("two names describe an edge; for two numbers write %s: 1..100, %s: 1..100", s.name, s.partner)
	case isQuoted(word):
		p.text(&s, dimensions)
	default:
		p.numbers(&s, dimensions)
	}
	if !p.atItemEnd() {
		p.fail("did not expect %s after %s; put a comma between items, and * between factors", p.found(), s.name)
	}
	return s
}

func (p formulaParser) newName(sibling string) string {
	name := p.peek()
	earlier, taken := p.description.find(name)
	switch {
	case !isName(name):
		p.fail("expected a name but found %s; write an item like n: 1..100000, with no commas inside numbers", p.found())
	case reserved[name]:
		p.fail("%s is a word of the language; choose another name", name)
	case taken:
		p.fail("%s is already described on line %d; choose another name", name, p.description.steps[earlier].line)
	case name == sibling:
		p.fail("both ends of the edge are called %s; choose two names", name)
	}
	return p.take()
}

func (p formulaParser) edge(s *step, dimensions int) {
	s.kind = edgeStep
	s.tree = p.accept("tree")
	s.connected = s.tree || p.accept("connected")
	if !s.tree {
		p.expect("graph", "u v: connected graph n")
	}
	s.hi = p.whole("the number of vertices")
	if s.partner == "" || dimensions > 0 || s.parent == outermost {
		p.fail("an edge is two names under a repeat; write \"repeat n-1\" and under it \"u v: tree n\"")
	}
	if p.description.variesInBlock(s) {
		p.fail("the number of vertices changes from edge to edge; describe it before the repeat")
	}
	if slices.ContainsFunc(p.description.steps, func(other step) bool { return other.kind == edgeStep && other.parent == s.parent }) {
		p.fail("this repeat already has an edge; give each graph its own repeat")
	}
}

func (p formulaParser) text(s *step, dimensions [][2]*formula) {
	s.kind = textStep
	s.alphabet = p.alphabet()
	s.lo = &formula{op: constant, value: 1, text: "1"}
	s.hi = s.lo
	if len(dimensions) > 0 {
		last := dimensions[len(dimensions)-1]
		s.lo, s.hi = last[0], last[1]
	}
	if len(dimensions) == 2 {
		s.rows = p.exact(s, dimensions[0])
	}
}

// alphabet expands "a-z_" and sorts it, so that ascending means by character code.
func (p formulaParser) alphabet() string {
	quoted := p.take()
	written := quoted[1 : len(quoted)-1]
	if written == "" || strings.ContainsFunc(written, func(r rune) bool { return r <= ' ' || r > '~' }) {
		p.fail("the alphabet %.30s must hold visible ASCII characters and no spaces, like \"a-z\" or \".#\"", quoted)
		return "a"
	}
	var letters []byte
	for i := 0; i < len(written); i++ {
		from, to := written[i], written[i]
		if i+2 < len(written) && written[i+1] == '-' {
			i += 2
			to = written[i]
			if from > to || characterClass(from) != characterClass(to) || characterClass(from) == "" {
				p.fail("%c-%c is not a run of letters or digits; write runs like a-z, and a minus sign last", from, to)
			}
		}
		for letter := from; letter <= to; letter++ {
			letters = append(letters, letter)
		}
	}
	slices.Sort(letters)
	return string(slices.Compact(letters))
}

func characterClass(c byte) string {
	for _, class := range [...]string{"az", "AZ", "09"} {
		if c >= class[0] && c <= class[1] {
			return class
		}
	}
	return ""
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
	if p.accept("permutation") {
		s.permutation, s.shape.Distinct = true, true
	} else {
		lo, hi := p.span()
		if lo == hi && dashedRange.MatchString(lo.text) {
			p.fail("%s is a subtraction; write a range with two dots, like 1..100", lo.text)
		}
		p.qualities(s)
		s.lo, s.hi = p.bound(lo, s), p.bound(hi, s)
	}
	p.description.checkColumn(p.tokens, s)
}

func (p formulaParser) qualities(s *step) {
	for {
		switch word := p.peek(); {
		case p.accept("distinct"):
			s.shape.Distinct = true
		case orders[word] != draw.Unsorted && s.shape.Order == draw.Unsorted:
			s.shape.Order = orders[p.take()]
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

func (d *Description) checkColumn(t *tokens, s *step) {
	switch {
	case !s.isColumn():
	case s.parent == outermost:
		t.fail("%s is a single number, so it cannot be distinct, equal, sorted or a permutation; that needs an array or a repeat", s.name)
	case d.variesInBlock(s):
		t.fail("the range of %s changes within its repeat, so it cannot be distinct, equal or sorted; bound it by values from before the repeat", s.name)
	}
}

func (d *Description) variesInBlock(s *step) (varies bool) {
	for _, f := range s.formulas() {
		f.eachSlot(func(slot int) { varies = varies || d.steps[slot].parent == s.parent })
	}
	return varies
}
