package outline

import (
	"regexp"
	"slices"
	"strings"
)

// A clause is a simple statement or the header of an if or a loop.
type clause struct {
	expression  *node
	first, last int
	// guard is the header that the clause is under, or nil.
	guard    *clause
	isHeader bool
	function *function
}

type function struct {
	name string
	// names holds the words of its header, and so its parameters.
	names []token
}

// A parser lists a source's clauses. It needs no valid program: pupils copy sources that do not compile too.
type parser struct {
	*dialect
	tokens    []token
	clauses   []*clause
	functions []*function
	function  *function
	guard     *clause
}

func parse(tokens []token, d *dialect) *parser {
	p := &parser{dialect: d, tokens: tokens}
	for len(p.tokens) > 0 {
		p.block("}")
	}
	return p
}

func (p *parser) accept(text string) bool {
	found := len(p.tokens) > 0 && p.tokens[0].is(text)
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

// until takes tokens until stop holds for one that is outside all brackets, or until the block's closing brace.
func (p *parser) until(stop func(i int) bool) []token {
	n, depth := 0, 0
	for ; n < len(p.tokens) && (depth > 0 || !p.tokens[n].is("}") && !stop(n)); n++ {
		depth = max(0, depth+p.tokens[n].nesting())
	}
	taken := p.tokens[:n]
	p.tokens = p.tokens[n:]
	return taken
}

func (p *parser) block(end string) {
	for len(p.tokens) > 0 && !p.accept(end) && !p.accept("}") {
		p.statement()
	}
}

func (p *parser) statement() {
	first := at(p.tokens, 0)
	switch {
	case p.accept(";"):
	case p.accept("{"):
		p.block("}")
	case p.accept("if"), p.accept("elif"):
		p.conditional()
	case p.accept("switch"):
		p.under(p.header("switch", p.condition()), p.statement)
	case p.accept("while"), p.accept("for"):
		p.loop()
	case p.accept("repeat"):
		p.loopTestedLast(func() { p.block("until") })
	case p.accept("do"):
		p.loopTestedLast(func() {
			p.statement()
			p.accept("while")
		})
	case p.accept("case"), p.accept("default"):
		p.until(func(i int) bool { return p.tokens[i].is(":") || p.tokens[i].is(";") })
		p.accept(":")
	case p.accept("else"), p.accept("until"):
	case first.is("import"):
		p.until(func(i int) bool { return p.tokens[i].is(";") })
	default:
		p.plain()
	}
}

func (p *parser) condition() []token {
	if p.headerEnds == nil && at(p.tokens, 0).is("(") {
		end := closing(p.tokens, 0)
		inside := p.tokens[1:end]
		p.tokens = p.tokens[min(end+1, len(p.tokens)):]
		return inside
	}
	taken := p.until(func(i int) bool { return p.headerEnds[p.tokens[i].text] || p.tokens[i].is("{") })
	if end := at(p.tokens, 0); !end.is("{") && !end.is("}") {
		p.accept(end.text)
	}
	return taken
}

func (p *parser) add(expression *node, tokens []token) *clause {
	c := &clause{
		expression: expression, first: at(tokens, 0).line, last: at(tokens, len(tokens)-1).line, guard: p.guard,
		function: p.function,
	}
	p.clauses = append(p.clauses, c)
	return c
}

func (p *parser) header(keyword string, condition []token) *clause {
	expression := parseExpression(condition, p.dialect)
	if keyword == "if" {
		expression = withoutNegation(expression)
	}
	c := p.add(operation(keyword, expression), condition)
	c.isHeader = true
	return c
}

func (p *parser) under(header *clause, read func()) {
	outer := p.guard
	p.guard = header
	read()
	p.guard = outer
}

func (p *parser) conditional() {
	parts := split(p.condition(), ";")
	for _, setUp := range parts[:len(parts)-1] {
		p.simple(setUp)
	}
	condition := parts[len(parts)-1]
	header := p.header("if", condition)
	p.under(header, func() {
		start := len(p.clauses)
		p.statement()
		if never := len(condition) == 1 && condition[0].text == "0"; never {
			p.clauses = p.clauses[:start]
		}
		if p.accept("else") || at(p.tokens, 0).is("elif") {
			p.accept(":")
			p.statement()
		}
	})
}

// loop reads a three-part for as the while loop that it stands for.
func (p *parser) loop() {
	parts := split(p.condition(), ";")
	if len(parts) != 3 {
		parts = [][]token{nil, parts[0], nil}
	}
	p.simple(parts[0])
	p.under(p.header("loop", parts[1]), func() {
		p.statement()
		start := len(p.clauses)
		p.simple(parts[2])
		for _, step := range p.clauses[start:] {
			step.first, step.last = 0, 0 // the header has shown this line
		}
	})
}

func (p *parser) loopTestedLast(body func()) {
	header := p.header("loop", nil)
	p.under(header, body)
	condition := p.until(func(i int) bool { return p.tokens[i].is(";") })
	header.expression = operation("loop", parseExpression(condition, p.dialect))
}

var startsStatement = setOf("else until for while")

// plain reads a simple statement, or what stands before a block: the header of a function, a class or the like.
func (p *parser) plain() {
	tokens := p.until(func(i int) bool {
		t, before := p.tokens[i], at(p.tokens, i-1)
		opensBlock := t.is("{") && (p.indented && before.is(":") || !p.indented && !before.is("=") && !before.is("]"))
		return t.is(";") || i > 0 && (opensBlock || !p.indented && t.kind == symbol && startsStatement[t.text])
	})
	first, next := at(tokens, 0), at(p.tokens, 0)
	switch {
	case first.is("func") && p.ignoreCase:
		// Pascal's declarations stand between a header and its body.
		p.until(func(i int) bool { return p.tokens[i].is("{") || p.tokens[i].is("func") })
		p.define(at(tokens, 1).text, tokens)
	case first.is("func") && next.is("{"):
		p.define(at(tokens, 1).text, tokens)
	case p.typeFirst && next.is("{") && first.kind == name && at(tokens, 1).is("("):
		p.define(first.text, tokens)
	case next.is("{"):
		p.statement()
	case p.typeFirst && p.function == nil && at(tokens, 1).is("("): // a prototype, or a global's constructor
	case p.lifetimes && next.is("}") && !first.is("return") && !slices.ContainsFunc(tokens, assigns):
		// Rust returns a block's last expression.
		p.simple(append([]token{{text: "return", line: first.line}}, tokens...))
	default:
		p.simple(tokens)
	}
	p.accept(";")
}

func assigns(t token) bool { return precedence[t.text] == assignment }

func (p *parser) define(functionName string, header []token) {
	outer := p.function
	p.function = &function{functionName, header}
	p.functions = append(p.functions, p.function)
	if at(p.tokens, 0).is("{") {
		p.under(nil, p.statement)
	}
	p.function = outer
}

var (
	// routine names the calls that open, close and tune files, which every solution to a problem shares.
	routine  = setOf("freopen fopen open close fclose Close assign reset rewrite sync_with_stdio tie flush Flush")
	dataFile = regexp.MustCompile(`\.(in|out|txt)["']$`)
)

// simple adds the clauses of a statement that holds no other.
func (p *parser) simple(tokens []token) {
	for i, t := range tokens {
		isRoutine := t.kind == name && routine[t.text] && at(tokens, i+1).is("(")
		namesDataFile := t.kind == quoted && dataFile.MatchString(t.text)
		if isRoutine || namesDataFile {
			return
		}
	}
	if at(tokens, 0).is("return") {
		if value := parseExpression(tokens[1:], p.dialect); !value.equals("0") {
			p.add(operation("return", value), tokens)
		}
		return
	}
	for _, part := range separate(parseExpression(tokens, p.dialect)) {
		if hasEffect(part) {
			p.addSpeltOut(part, tokens)
		}
	}
}

// separate takes apart what could as well be written as several statements.
func separate(n *node) (parts []*node) {
	switch {
	case n.is(",") && len(n.operands) > 1:
		for _, operand := range n.operands {
			parts = append(parts, separate(operand)...)
		}
	case (n.is("<<") || n.is(">>")) && len(n.operands) > 1:
		for _, item := range n.operands[1:] {
			if item.text != "endl" && (item.kind != quoted || strings.Trim(item.text, `"'\n `) != "") {
				parts = append(parts, operation(n.text, n.operands[0], item))
			}
		}
	case n.isBinary("=") && n.operands[1].isBinary("="):
		inner := n.operands[1]
		return append(separate(inner), operation("=", n.operands[0], inner.operands[1]))
	case n.isBinary("=") && len(n.operands[0].list(",")) == len(n.operands[1].list(",")):
		for i, target := range n.operands[0].list(",") {
			parts = append(parts, operation("=", target, n.operands[1].list(",")[i]))
		}
	default:
		return []*node{n}
	}
	return parts
}

var effects = setOf("= << >> call break continue goto yield")

// hasEffect reports whether an expression does anything. A bare declaration does not. Nor does setting a variable to
// zero, as a global starts at zero anyway.
func hasEffect(n *node) (found bool) {
	if n.isBinary("=") && (n.operands[0].kind == number || n.operands[0].kind == name && n.operands[1].equals("0")) {
		return false
	}
	n.walk(func(part *node) { found = found || part.kind == symbol && effects[part.text] })
	return found
}
