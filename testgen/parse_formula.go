package testgen

import (
	"fmt"
	"strconv"
	"strings"

	"arbitru/judge/message"
)

// A formulaParser reads the formulas of one step, which sees the scalars
// written before it in its own and the enclosing blocks.
type formulaParser struct {
	*tokens
	description *Description
	position    int // the step's index
	parent      int
	// inArray makes @ the position in the step itself, and not in its repeat.
	inArray bool
}

func (d *Description) parserAt(t *tokens, position, parent int) formulaParser {
	return formulaParser{tokens: t, description: d, position: position, parent: parent}
}

// loop returns the repeat that the step is in, or outermost.
func (p formulaParser) loop() int {
	if p.parent != outermost && p.description.steps[p.parent].variant {
		return p.description.steps[p.parent].loop
	}
	return p.parent
}

// maxFormulaTokens keeps evaluation, which runs once per generated value, cheap.
const maxFormulaTokens = 60

func (p formulaParser) formula() *formula {
	before := p.words
	f := *p.sum()
	used := before[:len(before)-len(p.words)]
	if len(used) > maxFormulaTokens {
		p.fail("describe.long_formula", "count", maxFormulaTokens)
	}
	f.text = strings.ReplaceAll(strings.Join(used, ""), ",", ", ")
	return &f
}

func (p formulaParser) whole(what message.Text) *formula {
	f := p.formula()
	if f.decimals > 0 {
		p.fail("describe.not_whole", "what", what, "formula", f.text)
	}
	return f
}

// span reads "lo..hi", or one formula that stands for both.
func (p formulaParser) span() (lo, hi *formula) {
	lo = p.formula()
	if p.accept("..") {
		return lo, p.formula()
	}
	return lo, lo
}

func (p formulaParser) sum() *formula {
	f := p.product()
	for p.peek() == "+" || p.peek() == "-" {
		f = p.combine(operator(p.take()[0]), f, p.product())
	}
	return f
}

func (p formulaParser) product() *formula {
	f := p.signed()
	for p.peek() == "*" || p.peek() == "/" || p.peek() == "%" {
		f = p.combine(operator(p.take()[0]), f, p.signed())
	}
	return f
}

// signed binds a power tighter than a minus, so -10^9 is negative.
func (p formulaParser) signed() *formula {
	if p.accept("-") {
		return p.combine('-', &formula{op: constant}, p.signed())
	}
	f := p.atom()
	if p.accept("^") {
		return p.combine('^', f, p.signed())
	}
	return f
}

func (p formulaParser) atom() *formula {
	switch word := p.peek(); {
	case isNumber(word):
		return p.number(p.take())
	case p.accept("@"):
		if p.inArray {
			return &formula{op: position, value: int64(p.position)}
		} else if p.loop() != outermost {
			return &formula{op: position, value: int64(p.loop())}
		}
		p.fail("describe.no_position")
	case p.accept("("):
		f := p.sum()
		p.expect(")", "(n-1)*2")
		return f
	case word == "min" || word == "max":
		op := map[string]operator{"min": least, "max": greatest}[p.take()]
		example := word + "(n, 100)"
		p.expect("(", example)
		first := p.sum()
		p.expect(",", example)
		f := p.combine(op, first, p.sum())
		p.expect(")", example)
		return f
	case isName(word) && !reserved[word]:
		f := p.variable(p.take())
		if f.op == variable && p.description.steps[f.value].words != nil {
			p.fail("describe.word_in_formula",
				"name", word, "word", strconv.Quote(p.description.steps[f.value].words[0]))
		}
		return f
	}
	p.fail("describe.expected_number", "found", p.found())
	return &formula{op: constant}
}

func (p formulaParser) number(word string) *formula {
	mantissa, exponentText, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(word, "_", "")), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	value, err := strconv.ParseInt(whole+fraction, 10, 64)
	exponent, exponentErr := strconv.Atoi("0" + exponentText)
	if err != nil || exponentErr != nil || exponent > 18 || len(fraction) > maxDecimals {
		p.fail("describe.too_many_digits", "written", fmt.Sprintf("%.30s", word), "count", maxDecimals)
		return &formula{op: constant}
	}
	f := &formula{op: constant, value: value, decimals: max(len(fraction)-exponent, 0)}
	return p.combine('*', f, &formula{op: constant, value: tenTo(max(exponent-len(fraction), 0))})
}

func (p formulaParser) variable(name string) *formula {
	slot, found := p.description.find(name)
	if !found || slot >= p.position {
		p.fail("describe.not_earlier", "name", name)
		return &formula{op: constant}
	}
	s := &p.description.steps[slot]
	block := p.parent
	for block != s.parent && block != outermost {
		block = p.description.steps[block].parent
	}
	if !s.isScalar() {
		p.fail("describe.not_single", "name", name)
	} else if block != s.parent {
		owner := &p.description.steps[s.parent]
		p.fail("describe.out_of_block", "name", name, "block", owner.name, "line", owner.line)
	}
	return &formula{op: variable, value: int64(slot), decimals: s.decimals}
}

// combine lines up decimal points and folds constants.
func (p formulaParser) combine(op operator, left, right *formula) *formula {
	decimals := max(left.decimals, right.decimals)
	switch op {
	case '*':
		decimals = left.decimals + right.decimals
	case '/', '%', '^':
		if decimals > 0 {
			p.fail("describe.whole_operator", "sign", string(rune(op)))
		}
	default:
		left, right = p.rescale(left, decimals), p.rescale(right, decimals)
	}
	if decimals > maxDecimals {
		p.fail("describe.formula_decimals", "count", maxDecimals)
		return &formula{op: constant}
	}
	if left.op != constant || right.op != constant {
		return &formula{op: op, left: left, right: right, decimals: decimals}
	}
	value, err := apply(op, left.value, right.value)
	if err != nil {
		p.fail("describe.bad_formula", "why", err)
	}
	return &formula{op: constant, value: value, decimals: decimals}
}

func (p formulaParser) rescale(f *formula, decimals int) *formula {
	if f == nil || f.decimals >= decimals {
		return f
	}
	scaled := p.combine('*', f, &formula{op: constant, value: tenTo(decimals - f.decimals)})
	scaled.decimals = decimals
	scaled.text = f.text
	return scaled
}

// bound brings f to the decimals of the step that it bounds.
func (p formulaParser) bound(f *formula, s *step) *formula {
	if f != nil && f.decimals > s.decimals {
		p.fail("describe.bound_decimals", "bound", f.text, "name", s.name, "decimals", f.decimals)
	}
	return p.rescale(f, s.decimals)
}
