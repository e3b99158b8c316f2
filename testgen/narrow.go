package testgen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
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
		"smooth": draw.Smooth, "digits": draw.Digits, "mirrored": draw.Mirrored,
	}
)

// With returns d narrowed by a list such as "n: 900..1000, a: ascending". Every
// input of the result is an input of d. An impossible narrowing is an *Error.
// Narrowing again keeps what both allow.
func (d *Description) With(narrowing string) (*Description, error) {
	narrowed, err := d.with(narrowing)
	if err != nil {
		return nil, d.respellNarrowing(narrowing, err)
	}
	return narrowed, nil
}

func (d *Description) with(narrowing string) (*Description, *Error) {
	lines, err := splitLines(narrowing)
	if err != nil || len(lines) == 0 {
		return d, err
	}
	narrowed := d.unanalysed()
	return narrowed, narrowed.narrow(lines)
}

func (d *Description) unanalysed() *Description {
	return &Description{steps: slices.Clone(d.steps), described: d.described}
}

func (d *Description) narrow(lines []*tokens) *Error {
	if err := d.narrowSteps(lines); err != nil {
		return err
	}
	if err := d.analyse(); err != nil {
		return &Error{Line: lines[0].line, Reason: err.Reason}
	}
	return nil
}

func (d *Description) narrowSteps(lines []*tokens) *Error {
	named := map[int]bool{}
	for _, t := range lines {
		if t.condition != "" {
			t.fail("narrow.require")
		}
		for t.peek() != "" {
			d.narrowItem(t, named)
			t.accept(",")
		}
		if t.err != nil {
			return t.err
		}
	}
	return nil
}

func (d *Description) narrowItem(t *tokens, named map[int]bool) {
	t.refuseInequality()
	t.joinLengthName()
	position, found := d.find(t.peek())
	if open := slices.IndexFunc(d.steps, func(s step) bool { return s.isOpen() }); open >= 0 && t.peek() == "repeat" {
		position = open
		found = true
	}
	if !found {
		t.fail("narrow.unknown_name", "found", t.found(), "names", strings.Join(d.names(), ", "))
		return
	}
	s := &d.steps[position]
	t.take()
	if s.kind == edgeStep {
		t.accept(s.partner)
	}
	if named[position] {
		t.fail("narrow.twice", "name", s.name)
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
		t.fail("narrow.second_shape", "name", s.name, "shape", nameOf(looks, look))
	case s.prime && look > draw.Prime:
		t.fail("narrow.clashing_shape", "name", s.name, "shape", nameOf(looks, look))
	case look.IsOfNumber() && (s.kind != numberStep || s.words != nil):
		t.fail("narrow.not_a_number", "name", s.name, "shape", nameOf(looks, look))
	case (s.pattern != nil || s.kind == repeatStep) && (!isPlain || look != draw.Plain):
		t.fail("narrow.only_length", "name", s.name)
	case s.backbone != draw.RandomTree && (s.shape != draw.Shape{} || s.sumHi != nil):
		t.fail("narrow.tree_shape", "name", s.name)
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
		p.fail("narrow.unknown_word", "found", p.found(), "advice", shapeAdvice)
	}
	return true
}

func (p formulaParser) narrowAlphabet(s *step) {
	letters := p.alphabet()
	extra := without(letters, p.description.described[p.position].letters())
	if s.pattern != nil {
		p.fail("narrow.pattern", "name", s.name)
	} else if extra != "" {
		p.fail("narrow.foreign_letter", "letter", fmt.Sprintf("%q", extra[0]), "name", s.name)
	}
	if s.alphabet = without(s.alphabet, without(s.alphabet, letters)); s.alphabet == "" {
		p.fail("narrow.no_letters", "name", s.name)
	}
}

func (p formulaParser) narrowChoice(s *step) {
	if p.atRange(s) {
		p.fail("narrow.is_word", "name", s.name, "word", strconv.Quote(s.words[0]))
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
			p.fail("narrow.foreign_word", "name", s.name, "word", strconv.Quote(word), "choices", described.choices())
		}
	}
	words := slices.DeleteFunc(slices.Clone(s.words), func(word string) bool { return !slices.Contains(chosen, word) })
	if len(words) == 0 {
		p.fail("narrow.no_words", "name", s.name, "choices", s.choices())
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

var shapeAdvice = message.With("narrow.shapes")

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
		t.fail("narrow.is_edge", "name", s.name)
	case form == draw.RandomTree:
	case s.graph == intervals:
		t.fail("narrow.not_a_graph", "name", s.name)
	case s.graph == treeGraph && form == draw.Layers:
		t.fail("narrow.tree_layers", "name", s.name)
	case s.backbone != draw.RandomTree && s.backbone != form:
		t.fail("narrow.already_shaped", "name", s.name, "shape", nameOf(backbones, s.backbone))
	default:
		s.backbone = form
	}
}

func (p formulaParser) narrowRange(s *step) {
	lo, hi := p.span()
	if s.permutation || s.kind == textStep && s.lo == s.hi {
		p.fail("narrow.no_range", "name", s.name)
		return
	}
	lo, hi = p.bound(lo, s), p.bound(hi, s)
	whole := &p.description.described[p.position]
	for _, f := range [...]*formula{lo, hi} {
		isUnder := whole.lo.op == constant && f.value < whole.lo.value
		isOver := whole.hi.op == constant && f.value > whole.hi.value
		if f.op == constant && (isUnder || isOver) {
			p.fail("narrow.outside", "value", f.text, "name", s.name, "lo", whole.lo.text, "hi", whole.hi.text)
		}
	}
	s.lo = p.tighter(greatest, s.lo, lo)
	s.hi = p.tighter(least, s.hi, hi)
	s.freeLength = false
}

func narrowShape(t *tokens, s *step) {
	for !t.atItemEnd() && t.peek() != "sum" {
		word := t.peek()
		fill, isFill := fills[word]
		order, isOrder := orders[word]
		switch {
		case word == "prime" && s.prime:
		case isFill && (s.shape.Fill == draw.Random || s.shape.Fill == fill):
			s.shape.Fill = fill
		case isOrder && (s.shape.Order == draw.Unsorted || s.shape.Order == order):
			s.shape.Order = order
		case looks[word] != draw.Plain && (s.shape.Look == draw.Plain || s.shape.Look == looks[word]):
			s.shape.Look = looks[word]
		case word == "distinct" && s.kind == numberStep:
			s.shape.Distinct = true
		case isFill || isOrder || word == "distinct" || looks[word] != draw.Plain:
			t.fail("narrow.clashing_shape", "name", s.name, "shape", word)
		default:
			t.fail("narrow.not_a_shape", "found", t.found(), "name", s.name, "advice", shapeAdvice)
		}
		t.take()
	}
	if s.shape.Distinct && (s.shape.Fill == draw.Equal || s.shape.Fill == draw.Extremes) {
		t.fail("narrow.distinct_and_equal", "name", s.name)
	}
}
