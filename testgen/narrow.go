package testgen

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/testgen/internal/draw"
)

var (
	fills = map[string]draw.Fill{
		"random": draw.Random, "equal": draw.Equal, "min": draw.Min, "max": draw.Max, "extremes": draw.Extremes,
	}
	backbones = map[string]draw.Backbone{
		"random": draw.RandomTree, "path": draw.Path, "star": draw.Star,
		"deep": draw.Deep, "caterpillar": draw.Caterpillar, "binary": draw.Binary, "layers": draw.Layers,
	}
	looks = map[string]draw.Look{
		"periodic": draw.Periodic, "runs": draw.Runs, "outlier": draw.Outlier, "skewed": draw.Skewed,
		"mountain": draw.Mountain, "valley": draw.Valley, "zigzag": draw.Zigzag, "sawtooth": draw.Sawtooth,
		"magnitudes": draw.Magnitudes, "prime": draw.Prime, "square": draw.Square, "power": draw.Power,
		"smooth": draw.Smooth, "digits": draw.Digits,
	}
)

// With returns d narrowed by a list such as "n: 900..1000, a: ascending". Every
// input of the result is an input of d. An impossible narrowing is an *Error.
// Narrowing again keeps what both allow.
func (d *Description) With(narrowing string) (*Description, error) {
	lines, err := splitLines(narrowing)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return d, nil
	}
	narrowed := d.unanalysed()
	if err := narrowed.narrow(lines); err != nil {
		return nil, err
	}
	return narrowed, nil
}

func (d *Description) unanalysed() *Description {
	return &Description{steps: slices.Clone(d.steps), described: d.described}
}

func (d *Description) narrow(lines []*tokens) *Error {
	named := map[int]bool{}
	for _, t := range lines {
		if t.condition != "" {
			t.fail("a narrowing cannot require; write a range or a shape, like n: 1..10")
		}
		for t.peek() != "" {
			d.narrowItem(t, named)
			t.accept(",")
		}
		if t.err != nil {
			return t.err
		}
	}
	if err := d.analyse(); err != nil {
		return &Error{Line: lines[0].line, Reason: err.Reason}
	}
	return nil
}

func (d *Description) narrowItem(t *tokens, named map[int]bool) {
	position, found := d.find(t.peek())
	if open := slices.IndexFunc(d.steps, func(s step) bool { return s.isOpen() }); open >= 0 && t.peek() == "repeat" {
		position, found = open, true
	}
	if !found {
		t.fail("%s is not in the description; name one of %s", t.found(), strings.Join(d.names(), ", "))
		return
	}
	s := &d.steps[position]
	t.take()
	if s.kind == edgeStep {
		t.accept(s.partner)
	}
	if named[position] {
		t.fail("%s is narrowed twice; write the range and the shape together, like a: 1..9 ascending", s.name)
	}
	named[position] = true
	t.expect(":", "n: 1..10, a: ascending")
	p := d.parserAt(t, position, s.parent)
	p.inArray = s.positional && s.kind == numberStep
	switch {
	case s.kind == edgeStep:
		narrowEdge(t, s)
		return
	case s.words != nil:
		p.narrowChoice(s)
	case p.atRange(s):
		p.narrowRange(s)
	}
	if s.kind == textStep && isQuoted(t.peek()) {
		p.narrowAlphabet(s)
	}
	if form := backbones[t.peek()]; form != draw.RandomTree && form != draw.Layers &&
		s.isPlaced() && s.shape == (draw.Shape{}) {
		t.take()
		s.backbone = form
	}
	narrowShape(t, s)
	if s.kind != repeatStep && t.accept("sum") {
		p.narrowSum(s)
		narrowShape(t, s)
	}
	isPlain := s.shape.Order == draw.Unsorted && s.shape.Fill != draw.Equal && s.shape.Fill != draw.Extremes
	switch look := s.shape.Look; {
	case look != draw.Plain && (s.shape != draw.Shape{Look: look} || s.sumHi != nil && s.kind == numberStep):
		t.fail("%s is %s, so it cannot have a sum or another shape; remove one", s.name, nameOf(looks, look))
	case look.IsOfNumber() && (s.kind != numberStep || s.words != nil):
		t.fail("%s is not a number, so it cannot be %s", s.name, nameOf(looks, look))
	case (s.pattern != nil || s.kind == repeatStep) && (!isPlain || look != draw.Plain):
		t.fail("%s can have a length, and the shape min, max or random", s.name)
	case s.backbone != draw.RandomTree && (s.shape != draw.Shape{} || s.sumHi != nil):
		t.fail("%s has the shape of a tree, so it cannot have another; remove one", s.name)
	}
	d.checkSequence(t, s)
}

// atRange tells a formula from a shape. An item may be named like the shapes that are not reserved.
func (p formulaParser) atRange(s *step) bool {
	word := p.peek()
	_, isItem := p.description.find(word)
	switch isCall := len(p.words) > 1 && p.words[1] == "("; {
	case isQuoted(word):
		return false
	case isItem || !isName(word):
		return true
	case looks[word] != draw.Plain:
		return false
	case word == "sum" || reserved[word] && !isCall || backbones[word] != draw.RandomTree && s.isPlaced():
		return false
	case !isCall:
		p.fail("%s is neither a shape nor an earlier value; %s", p.found(), shapeAdvice)
	}
	return true
}

func (p formulaParser) narrowAlphabet(s *step) {
	letters := p.alphabet()
	extra := without(letters, p.description.described[p.position].letters())
	if s.pattern != nil {
		p.fail("%s has a pattern, so only its length can be narrowed", s.name)
	} else if extra != "" {
		p.fail("%q is not in the alphabet of %s; use only described letters", extra[0], s.name)
	}
	if s.alphabet = without(s.alphabet, without(s.alphabet, letters)); s.alphabet == "" {
		p.fail("that leaves %s no letters; keep one", s.name)
	}
}

func (p formulaParser) narrowChoice(s *step) {
	if p.atRange(s) {
		p.fail("%s is a word; narrow it like %[1]s: %q", s.name, s.words[0])
	}
	if !isQuoted(p.peek()) {
		return
	}
	described := &p.description.described[p.position]
	var chosen []string
	isLetters := !slices.ContainsFunc(described.words, func(word string) bool { return len(word) > 1 })
	if isLetters && (len(p.words) == 1 || p.words[1] != "|") {
		chosen = strings.Split(p.alphabet(), "")
	} else {
		chosen = p.choice()
	}
	for _, word := range chosen {
		if !slices.Contains(described.words, word) {
			p.fail("%s is never %q; it is %s", s.name, word, described.choices())
		}
	}
	words := slices.DeleteFunc(slices.Clone(s.words), func(word string) bool { return !slices.Contains(chosen, word) })
	if len(words) == 0 {
		p.fail("that leaves %s no words; it is %s", s.name, s.choices())
		return
	}
	s.setWords(words)
	for i := range p.description.steps {
		if later := &p.description.steps[i]; later.variant {
			later.hi = later.hi.renumbered(p.position, words)
		}
	}
}

func (p formulaParser) narrowSum(s *step) {
	lo, hi := s.sumLo, s.sumHi
	p.sumRange(s)
	s.sumLo, s.sumHi = p.tighter(greatest, lo, p.bound(s.sumLo, s)), p.tighter(least, hi, p.bound(s.sumHi, s))
}

// tighter joins an old bound and a new one, of which either may be nil.
func (p formulaParser) tighter(op operator, old, narrowed *formula) *formula {
	if old == nil || narrowed == nil {
		return cmp.Or(old, narrowed)
	}
	f := p.combine(op, old, narrowed)
	f.text = narrowed.text
	if f.op == constant && f.value == old.value {
		f.text = old.text
	}
	return f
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
	switch {
	case !known || !t.atItemEnd():
		t.fail("%s is an edge; its shape is deep, caterpillar, binary, layers, path, star or random", s.name)
	case form == draw.RandomTree:
	case s.graph == intervals:
		t.fail("only a tree or a graph can be built on a path or a star; remove the shape of %s", s.name)
	case s.graph == treeGraph && form == draw.Layers:
		t.fail("a tree has too few edges for layers; choose another shape for %s", s.name)
	case s.backbone != draw.RandomTree && s.backbone != form:
		t.fail("%s is already %s; remove one of the shapes", s.name, nameOf(backbones, s.backbone))
	default:
		s.backbone = form
	}
}

func (p formulaParser) narrowRange(s *step) {
	lo, hi := p.span()
	if s.permutation || s.kind == textStep && s.lo == s.hi {
		p.fail("%s has no range of its own to narrow; narrow its length instead", s.name)
		return
	}
	lo, hi = p.bound(lo, s), p.bound(hi, s)
	whole := &p.description.described[p.position]
	for _, f := range [...]*formula{lo, hi} {
		isUnder := whole.lo.op == constant && f.value < whole.lo.value
		isOver := whole.hi.op == constant && f.value > whole.hi.value
		if f.op == constant && (isUnder || isOver) {
			p.fail("%s is outside the range of %s; stay within %s..%s", f.text, s.name, whole.lo.text, whole.hi.text)
		}
	}
	s.lo, s.hi, s.freeLength = p.tighter(greatest, s.lo, lo), p.tighter(least, s.hi, hi), false
}

func narrowShape(t *tokens, s *step) {
	for !t.atItemEnd() && t.peek() != "sum" {
		word := t.peek()
		fill, isFill := fills[word]
		order, isOrder := orders[word]
		switch {
		case isFill && (s.shape.Fill == draw.Random || s.shape.Fill == fill):
			s.shape.Fill = fill
		case isOrder && (s.shape.Order == draw.Unsorted || s.shape.Order == order):
			s.shape.Order = order
		case looks[word] != draw.Plain && (s.shape.Look == draw.Plain || s.shape.Look == looks[word]):
			s.shape.Look = looks[word]
		case word == "distinct" && s.kind == numberStep:
			s.shape.Distinct = true
		case isFill || isOrder || word == "distinct" || looks[word] != draw.Plain:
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
