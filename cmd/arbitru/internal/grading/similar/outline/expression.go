package outline

import (
	"slices"
	"strconv"
)

// A node is an expression in a standard form: a > b is kept as b < a, and i++ as i = i + 1.
type node struct {
	kind     kind
	text     string // a name, a value or an operator
	operands []*node
}

// Operators that have no token of their own.
const (
	call     = "call"
	index    = "index"
	sequence = "sequence" // whatever stands side by side with no operator between
)

func operation(operator string, operands ...*node) *node {
	return &node{text: operator, operands: operands}
}

func (n *node) is(operator string) bool       { return n.kind == symbol && n.text == operator }
func (n *node) isBinary(operator string) bool { return n.is(operator) && len(n.operands) == 2 }
func (n *node) equals(value string) bool      { return n.kind == number && n.text == value }

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, operand := range n.operands {
		operand.walk(visit)
	}
}

// The levels of precedence that are named; the others are in the table.
const (
	looseComma = 1
	assignment = 2
	tightComma = 3
	prefix     = 15
)

var precedence = func() map[string]int {
	levels := map[string]int{}
	for i, operators := range []string{
		"= += -= *= /= //= %= &= |= ^= <<= >>=", "", "? : in to downto .. ..=", "||", "&&", "| ^ &", "== !=",
		"< > <= >=", "<< >>", "+ -", "* / // %", "**",
	} {
		for operator := range setOf(operators) {
			levels[operator] = assignment + i
		}
	}
	return levels
}()

var (
	commutative = setOf("+ * == != && || & | ^ max min")
	prefixes    = setOf("- + ! ~ * & ++ --")
)

// An expressionParser parses by precedence climbing. Whatever it does not understand becomes a sequence.
type expressionParser struct {
	*dialect
	tokens []token
}

func parseExpression(tokens []token, d *dialect) *node {
	p := expressionParser{d, tokens[:min(len(tokens), mostStatementTokens)]}
	return p.group()
}

func (p *expressionParser) next() token {
	t := at(p.tokens, 0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *expressionParser) atEnd() bool { return len(p.tokens) == 0 || p.tokens[0].nesting() < 0 }

// group reads through the next closing bracket.
func (p *expressionParser) group() *node {
	var parts []*node
	for !p.atEnd() {
		parts = append(parts, p.binary(looseComma))
	}
	p.next()
	if len(parts) == 1 {
		return parts[0]
	}
	return operation(sequence, parts...)
}

func (p *expressionParser) level(t token) int {
	switch {
	case t.is(",") && p.tuples:
		return tightComma
	case t.is(","):
		return looseComma
	case t.kind == symbol:
		return precedence[t.text]
	}
	return 0
}

func (p *expressionParser) binary(lowest int) *node {
	left := p.operand()
	for p.level(at(p.tokens, 0)) >= lowest {
		operator := p.next()
		level := p.level(operator)
		if level != assignment {
			level++
		}
		left = combine(operator.text, left, p.binary(level))
	}
	return left
}

func (p *expressionParser) operand() *node {
	if p.atEnd() || p.tokens[0].is(",") {
		return operation(sequence)
	}
	t := p.next()
	n := &node{kind: t.kind, text: t.text}
	switch {
	case t.is("++"), t.is("--"):
		return step(t.text, p.binary(prefix))
	case t.kind == symbol && prefixes[t.text]:
		return operation(t.text, p.binary(prefix))
	case t.nesting() > 0:
		n = p.group()
	case t.kind == symbol:
		return n
	}
	for {
		switch t := at(p.tokens, 0); {
		case t.is("("):
			p.next()
			n = callOf(n, p.group().list(","))
		case t.is("["):
			p.next()
			n = operation(index, n, p.group())
		case t.is("++"), t.is("--"):
			n = step(p.next().text, n)
		case (t.is(".") || t.is("::")) && at(p.tokens, 1).kind == name:
			p.next()
			n = operation(".", n, &node{kind: name, text: p.next().text})
		default:
			return n
		}
	}
}

// list returns the operands of a chain of one operator.
func (n *node) list(operator string) []*node {
	if n.is(operator) && len(n.operands) > 1 {
		return slices.Clip(n.operands)
	}
	return []*node{n}
}

// step turns ++ or -- into an assignment.
func step(operator string, target *node) *node {
	return combine(operator[:1]+"=", target, &node{kind: number, text: "1"})
}

func callOf(function *node, arguments []*node) *node {
	if function.isBinary(".") && function.operands[0].text == "Math" {
		function = function.operands[1]
	}
	switch {
	case function.kind != name:
	case function.text == "inc", function.text == "dec":
		operator := map[string]string{"inc": "+=", "dec": "-="}[function.text]
		amount := &node{kind: number, text: "1"}
		if len(arguments) > 1 {
			amount = arguments[1]
		}
		return combine(operator, arguments[0], amount)
	case commutative[function.text] && len(arguments) > 1:
		return operation(call, function, operation(function.text, arguments...))
	}
	return operation(call, append([]*node{function}, arguments...)...)
}

// combine makes a binary operation, in the standard form.
func combine(operator string, left, right *node) *node {
	switch {
	case operator == ">":
		return operation("<", right, left)
	case operator == ">=":
		return operation("<=", right, left)
	case operator == "*" && left.equals("1"), operator == "+" && left.equals("0"):
		return right
	case operator == "*" && right.equals("1"), operator == "+" && right.equals("0"):
		return left
	case precedence[operator] == assignment && operator != "=":
		// A large target is not repeated, or each nested update would double the tree.
		target := left
		if left.size() > mostStatementTokens/8 {
			target = &node{kind: name, text: left.variable()}
		}
		return operation("=", left, combine(operator[:len(operator)-1], target, right))
	case operator == "+", operator == "*", operator == "&&", operator == "||":
		return operation(operator, append(left.list(operator), right.list(operator)...)...)
	case operator == ",", operator == "<<", operator == ">>":
		return operation(operator, append(left.list(operator), right)...)
	}
	return operation(operator, left, right)
}

func (n *node) size() (size int) {
	n.walk(func(*node) { size++ })
	return size
}

// variable returns the name that an assignment to n changes, or "".
func (n *node) variable() string {
	for (n.is(index) || n.is(".")) && len(n.operands) > 0 {
		n = n.operands[0]
	}
	if n.kind != name {
		return ""
	}
	return n.text
}

// withoutNegation gives a condition and its negation one form, so that swapping the branches of an if changes nothing.
func withoutNegation(n *node) *node {
	switch {
	case n.is("!") && len(n.operands) == 1:
		return withoutNegation(n.operands[0])
	case n.isBinary("<="):
		return withoutNegation(operation("<", n.operands[1], n.operands[0]))
	case n.isBinary("<") && n.operands[0].kind == number:
		if bound, err := strconv.Atoi(n.operands[0].text); err == nil {
			return operation("<", n.operands[1], &node{kind: number, text: strconv.Itoa(bound + 1)})
		}
	case n.isBinary("=="), n.isBinary("!="):
		if zero := slices.IndexFunc(n.operands, func(o *node) bool { return o.equals("0") }); zero >= 0 {
			return n.operands[1-zero]
		}
		return operation("==", n.operands...)
	}
	return n
}
