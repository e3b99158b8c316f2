package testgen

import (
	"fmt"
	"slices"
	"strings"
)

// condition reads what follows when: comparisons, joined by and and or.
func (p formulaParser) condition() *formula {
	before := p.words
	conjunction := func() *formula { return p.joined("and", least, p.comparison) }
	f := *p.joined("or", greatest, conjunction)
	used := before[:len(before)-len(p.words)]
	if len(used) > maxFormulaTokens {
		p.fail("describe.long_condition", "count", maxFormulaTokens)
	}
	f.text = strings.Join(used, " ")
	return &f
}

func (p formulaParser) joined(word string, op operator, operand func() *formula) *formula {
	f := operand()
	for p.accept(word) {
		next := operand()
		f = &formula{op: op, left: f, right: next, probed: f.isLinear() && next.isLinear()}
	}
	return f
}

func (p formulaParser) comparison() *formula {
	if len(p.words) > 2 && isQuoted(p.words[2]) {
		return p.wordComparison()
	}
	left := p.sum()
	sign := p.peek()
	if !slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, sign) {
		p.fail("describe.expected_comparison", "found", p.found())
	}
	p.take()
	right := p.sum()
	decimals := max(left.decimals, right.decimals)
	left, right = p.rescale(left, decimals), p.rescale(right, decimals)
	f := &formula{op: below, left: left, right: right}
	if left.op == variable && right.op == constant && p.err == nil {
		s := &p.description.steps[left.value]
		s.pivots = append(s.pivots, right.value)
		f.probed = !s.permutation && s.lo.op == constant && s.hi.op == constant
	}
	switch sign {
	case "==", "!=":
		f.op = same
	case ">", "<=":
		f.left, f.right = right, left
	}
	return negatedIf(sign == "!=" || sign == "<=" || sign == ">=", f)
}

func negatedIf(negate bool, f *formula) *formula {
	if negate {
		return &formula{op: '-', left: fixed(1), right: f}
	}
	return f
}

// wordComparison reads op == "add".
func (p formulaParser) wordComparison() *formula {
	name := p.take()
	sign := p.take()
	word := unquote(p.take())
	// A single letter becomes a choice among its alphabet, which gives it a value.
	if i, found := p.description.find(name); found {
		if s := &p.description.steps[i]; s.isLetter() {
			s.setWords(strings.Split(s.alphabet, ""))
		}
	}
	subject := p.variable(name)
	if p.err != nil {
		return fixed(0)
	}
	s := &p.description.steps[subject.value]
	place := slices.Index(s.words, word)
	switch {
	case s.words == nil:
		p.fail("describe.number_in_quotes", "name", name)
	case sign != "==" && sign != "!=":
		p.fail("describe.word_comparison", "sign", sign)
	case place < 0:
		p.fail("describe.foreign_word", "name", name, "word", fmt.Sprintf("%.40q", word), "choices", s.choices())
	}
	wanted := &formula{op: constant, value: int64(place), text: word}
	return negatedIf(sign == "!=", &formula{op: same, left: subject, right: wanted, probed: true})
}

func (s *step) isLetter() bool {
	return s.kind == textStep && s.pattern == nil && s.once == "" && s.sumHi == nil && s.rows == nil &&
		s.lo == s.hi && s.lo.op == constant && s.lo.value == 1
}

func (s *step) choices() string { return `"` + strings.Join(s.words, `" | "`) + `"` }

// renumbered returns the condition f for a choice at slot that now has these words.
func (f *formula) renumbered(slot int, words []string) *formula {
	if f == nil {
		return nil
	}
	copied := *f
	copied.left, copied.right = f.left.renumbered(slot, words), f.right.renumbered(slot, words)
	if f.op == same && f.left.op == variable && f.left.value == int64(slot) {
		copied.right.value = int64(slices.Index(words, f.right.text))
	}
	return &copied
}
