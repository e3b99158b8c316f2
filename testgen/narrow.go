package testgen

import (
	"slices"
	"strings"

	"arbitru/testgen/internal/draw"
)

var (
	fills     = map[string]draw.Fill{"random": draw.Random, "equal": draw.Equal, "min": draw.Min, "max": draw.Max, "extremes": draw.Extremes}
	backbones = map[string]draw.Backbone{"random": draw.RandomTree, "path": draw.Path, "star": draw.Star}
)

// With returns d narrowed by a list such as "n: 900..1000, a: ascending". Every
// input of the result is an input of d. An impossible narrowing is an *Error.
func (d *Description) With(narrowing string) (*Description, error) {
	lines, err := splitLines(narrowing)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return d, nil
	}
	narrowed := &Description{steps: slices.Clone(d.steps)}
	named := map[int]bool{}
	for _, t := range lines {
		for t.peek() != "" {
			narrowed.narrowItem(t, named)
			t.accept(",")
		}
		if t.err != nil {
			return nil, t.err
		}
	}
	if err := narrowed.analyse(); err != nil {
		return nil, &Error{Line: lines[0].line, Reason: err.Reason}
	}
	return narrowed, nil
}

func (d *Description) narrowItem(t *tokens, named map[int]bool) {
	position, found := d.find(t.peek())
	if !found {
		t.fail("%s is not in the description; name one of %s", t.found(), strings.Join(d.names(), ", "))
		return
	}
	s := &d.steps[position]
	if t.take(); s.kind == edgeStep {
		t.accept(s.partner)
	}
	if named[position] {
		t.fail("%s is narrowed twice; write the range and the shape together, like a: 1..9 ascending", s.name)
	}
	named[position] = true
	t.expect(":", "n: 1..10, a: ascending")
	if s.kind == edgeStep {
		narrowEdge(t, s)
		return
	}
	p := formulaParser{t, d, position, s.parent}
	isCall := len(t.words) > 1 && t.words[1] == "("
	if word := t.peek(); !isQuoted(word) && (!reserved[word] || isCall) {
		if _, known := d.find(word); isName(word) && !known && !isCall {
			t.fail("%s is neither a shape nor an earlier value; %s", t.found(), shapeAdvice)
		}
		p.narrowRange(s)
	}
	if s.kind == textStep && isQuoted(t.peek()) {
		letters := p.alphabet()
		if extra := strings.Trim(letters, s.alphabet); extra != "" {
			t.fail("%q is not in the alphabet of %s; use only described letters", extra[0], s.name)
		}
		s.alphabet = letters
	}
	narrowShape(t, s)
	d.checkColumn(t, s)
}

const shapeAdvice = "write a range, or one of random, equal, ascending, descending, distinct, min, max, extremes"

func (d *Description) names() []string {
	var names []string
	for i := range d.steps {
		if d.steps[i].kind != repeatStep {
			names = append(names, d.steps[i].name)
		}
	}
	return names
}

func narrowEdge(t *tokens, s *step) {
	form, known := backbones[t.take()]
	if !known || !t.atItemEnd() {
		t.fail("%s is an edge; its shape is path, star or random", s.name)
	} else if form != draw.RandomTree && !s.connected {
		t.fail("only a tree or a connected graph can be built on a path or a star; remove the shape of %s", s.name)
	}
	s.backbone = form
}

func (p formulaParser) narrowRange(s *step) {
	lo, hi := p.span()
	if s.permutation || s.kind == textStep && s.lo == s.hi {
		p.fail("%s has no range of its own to narrow; narrow its length instead", s.name)
		return
	}
	lo, hi = p.bound(lo, s), p.bound(hi, s)
	for _, f := range [...]*formula{lo, hi} {
		if f.op == constant && (s.lo.op == constant && f.value < s.lo.value || s.hi.op == constant && f.value > s.hi.value) {
			p.fail("%s is outside the range of %s; stay within %s..%s", f.text, s.name, s.lo.text, s.hi.text)
		}
	}
	s.lo, s.hi = p.combine(greatest, s.lo, lo), p.combine(least, s.hi, hi)
	s.lo.text, s.hi.text = lo.text, hi.text
}

func narrowShape(t *tokens, s *step) {
	for !t.atItemEnd() {
		word := t.peek()
		fill, isFill := fills[word]
		order, isOrder := orders[word]
		switch {
		case isFill && s.shape.Fill == draw.Random:
			s.shape.Fill = fill
		case isOrder && (s.shape.Order == draw.Unsorted || s.shape.Order == order):
			s.shape.Order = order
		case word == "distinct" && s.kind == numberStep:
			s.shape.Distinct = true
		case isFill || isOrder || word == "distinct":
			t.fail("%s cannot also be %s; remove that word", s.name, word)
		default:
			t.fail("%s is not a shape of %s; %s", t.found(), s.name, shapeAdvice)
		}
		t.take()
	}
	if s.shape.Distinct && (s.shape.Fill == draw.Equal || s.shape.Fill == draw.Extremes) {
		t.fail("the values of %s are distinct, so they cannot be equal or all extremes; choose another shape", s.name)
	}
}
