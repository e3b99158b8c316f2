package mutate

import (
	"slices"
	"strings"
)

// These are the repairs of whole statements: one too many, one missing, or one in the wrong place.

var loops = []string{"for_statement", "for_range_loop", "while_statement", "do_statement"}

func isStatement(n *node) bool {
	isElif := n.is("if_statement") && n.field == "alternative"
	return !isElif && !n.is("compound_statement") && (strings.HasSuffix(n.kind, "_statement") || n.is("for_range_loop"))
}

// isSimple reports whether a statement has no others in it.
func isSimple(n *node) bool {
	return n.is("expression_statement", "return_statement", "break_statement", "continue_statement", "delete_statement") &&
		!strings.Contains(n.text, "\n")
}

func isBlock(n *node) bool { return n.is("compound_statement", "block", "module", "case_statement") }

// next gives the statement after n in its block.
func (n *node) next() *node {
	if !isBlock(n.parent) {
		return nothing
	}
	siblings := n.parent.parts()
	if at := slices.Index(siblings, n) + 1; at < len(siblings) {
		return siblings[at]
	}
	return nothing
}

// bodyOf lists the statements of a loop, or those that an if runs when its condition holds.
func bodyOf(n *node) []*node {
	body := n.get("body")
	if n.is("if_statement") {
		body = n.get("consequence")
	}
	statements := []*node{body}
	if isBlock(body) {
		statements = body.parts()
	}
	return slices.DeleteFunc(statements, func(inner *node) bool { return !isStatement(inner) })
}

// indentOf gives the white space at the start of n's line.
func (r *repairer) indentOf(n *node) string {
	line := r.root.text[strings.LastIndex(r.root.text[:n.start], "\n")+1 : n.start]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// inPlaceOf is the edit that puts any number of statements in the place of one.
func (r *repairer) inPlaceOf(n *node, statements ...string) edit {
	text := strings.Join(statements, "\n"+r.indentOf(n))
	switch {
	case len(statements) == 0 && (!r.typed || !isBlock(n.parent)):
		text = r.skip
	case len(statements) > 1 && r.typed && !isBlock(n.parent):
		text = "{ " + strings.Join(statements, " ") + " }"
	}
	return edit{at: n, text: text}
}

func (r *repairer) repairStatement(n *node) {
	if !r.runsAtRunTime(n) || n.text == r.skip {
		return
	}
	switch {
	case isSimple(n):
		r.repairSimple(n)
	case n.is("if_statement"):
		r.repairIf(n)
		r.repairBody(n)
	case n.is(loops...):
		r.repairBody(n)
		r.repairLoop(n)
	}
	next := n.next()
	if isStatement(next) && (isSimple(n) || isSimple(next)) && !next.is("return_statement") {
		moved := n
		if !isSimple(n) {
			moved = next
		}
		r.offerAt(moved.line, CheckPlace, known, edit{at: n, text: next.text}, edit{at: next, text: n.text})
	}
}

func (r *repairer) repairSimple(n *node) {
	check, oddness := CheckNeeded, known
	if printing.MatchString(n.text) {
		oddness = usual
	}
	// A function must go on returning something.
	if !n.is("return_statement") || !isBlock(n.parent) || !n.parent.parent.is("function_definition") {
		r.offerAt(n.line, check, oddness, r.inPlaceOf(n))
	}
	if n.is("break_statement", "continue_statement") && n.within(loops...) != nothing {
		other := strings.NewReplacer("break", "continue", "continue", "break").Replace(n.text)
		r.offer(n, other, CheckRepeating, known)
	}
	call := n.children[0]
	if r.typed || !call.is("call_expression") || n.within("function_definition") == nothing {
		return
	}
	if arguments := call.get("arguments").parts(); call.called() == "print" && len(arguments) == 1 {
		r.offer(n, "return "+arguments[0].text, CheckResult, classic)
	} else {
		r.offer(n, "return "+n.text, CheckResult, known)
	}
}

func (r *repairer) repairIf(n *node) {
	alternative, next := n.get("alternative"), n.next()
	if alternative == nothing {
		r.offer(n, n.replacing(n.children[0], "while"), CheckRepeating, classic)
	}
	if body := bodyOf(n); len(body) > 0 && n.within(loops...) != nothing {
		last := body[len(body)-1]
		r.offerAt(last.line, CheckMissing, known, r.inPlaceOf(last, last.text, r.ended("break")))
		r.offerAt(last.line, CheckMissing, rare, r.inPlaceOf(last, last.text, r.ended("continue")))
	}
	hasElse := n.contains(func(inner *node) bool {
		isPlain := inner.is("else_clause") && !inner.children[len(inner.children)-1].is("if_statement")
		return isPlain && inner.end == n.end
	})
	switch {
	case hasElse:
	case next.is("if_statement") && r.typed:
		r.offerAt(next.line, CheckCases, classic, r.inPlaceOf(n, n.text, "else "+next.text), r.inPlaceOf(next))
	case next.is("if_statement"):
		r.offer(next.children[0], "elif", CheckCases, classic)
	case isSimple(next) && r.typed:
		r.offerAt(next.line, CheckCases, known, r.inPlaceOf(n, n.text, "else "+next.text), r.inPlaceOf(next))
	case isSimple(next):
		r.offer(next, "else: "+next.text, CheckCases, known)
	}
	r.repairElse(n, alternative)
}

// repairElse makes the case that follows an if a case of its own.
func (r *repairer) repairElse(n, alternative *node) {
	switch {
	case alternative == nothing:
	case !r.typed && alternative.is("if_statement"):
		r.offer(alternative.children[0], "if", CheckCases, usual)
	case r.typed && isBlock(n.parent):
		r.offerAt(alternative.line, CheckCases, known, edit{at: n, text: n.replacing(alternative.children[0], "")})
	}
}

// ended makes a statement of an expression or a keyword.
func (r *repairer) ended(code string) string {
	if r.typed {
		return code + ";"
	}
	return code
}

// repairBody moves a statement into or out of a loop or an if.
func (r *repairer) repairBody(n *node) {
	body, next := bodyOf(n), n.next()
	if len(body) == 0 {
		return
	}
	first, last := body[0], body[len(body)-1]
	switch {
	// As in "for (…);".
	case last.text == ";" && last.parent == n && (isStatement(next) || next.is("compound_statement")):
		r.offerAt(n.line, CheckBody, classic, edit{at: n, text: n.replacing(last, " "+next.text)}, r.inPlaceOf(next))
	case isSimple(next) && r.indentOf(next) == r.indentOf(last) && last.line != n.line:
		r.offerAt(next.line, CheckBody, classic, r.inPlaceOf(last, last.text, next.text), r.inPlaceOf(next))
	case isSimple(next):
		r.offerAt(next.line, CheckPlace, known, r.inPlaceOf(last, last.text, next.text), r.inPlaceOf(next))
	}
	without := func(moved *node) string { return n.replacing(moved, r.inPlaceOf(moved).text) }
	if r.canLeave(last, n) {
		r.offerAt(last.line, CheckPlace, usual, r.inPlaceOf(n, without(last), last.text))
	}
	if r.canLeave(first, n) {
		r.offerAt(first.line, CheckPlace, usual, r.inPlaceOf(n, first.text, without(first)))
	}
	if !n.is("if_statement") && last.is("if_statement") {
		r.repairEarlyAnswer(n, last)
	}
}

// canLeave reports whether a statement still makes sense outside the one that holds it.
func (r *repairer) canLeave(statement, holder *node) bool {
	usesInner := func(n *node) bool {
		return r.typed && n.is("identifier") && r.variableNamed(n.text, n) != r.variableNamed(n.text, holder)
	}
	return isSimple(statement) && !statement.is("break_statement", "continue_statement") && !statement.contains(usesInner)
}

// repairEarlyAnswer moves the else of a search to after its loop.
func (r *repairer) repairEarlyAnswer(loop, test *node) {
	alternative := test.children[len(test.children)-1]
	if !alternative.is("else_clause") {
		return
	}
	answer := alternative.children[len(alternative.children)-1]
	if isBlock(answer) && len(answer.parts()) == 1 {
		answer = answer.parts()[0]
	}
	if r.canLeave(answer, loop) {
		r.offerAt(answer.line, CheckPlace, usual, r.inPlaceOf(loop, loop.replacing(alternative, ""), answer.text))
	}
}

func (r *repairer) repairLoop(n *node) {
	body := bodyOf(n)
	if len(body) == 0 {
		return
	}
	hasJump := n.contains(func(inner *node) bool { return inner.is("break_statement", "continue_statement") })
	if n.is("while_statement") && !hasJump {
		r.offer(n, n.replacing(n.children[0], "if"), CheckRepeating, rare)
	}
	if gone := n.get("right"); !r.typed && gone.is("identifier") {
		r.offer(gone, gone.text+"[:]", CheckBounds, known)
	}
	first, last := body[0], body[len(body)-1]
	for _, total := range r.totalsIn(n, first) {
		for _, start := range []string{" = 0", " = 1"} {
			r.offerAt(first.line, CheckMissing, known, r.inPlaceOf(first, r.ended(total+start), first.text))
		}
	}
	for name := range n.get("condition").all() {
		if name.is("identifier") && r.variableNamed(name.text, last).class == integer && !n.is("for_statement") {
			for _, step := range []string{" += 1", " -= 1", " " + r.divide + "= 10"} {
				r.offerAt(last.line, CheckMissing, known, r.inPlaceOf(last, last.text, r.ended(name.text+step)))
			}
		}
	}
}

// totalsIn names the variables that a loop changes, and that can be set where its body starts.
func (r *repairer) totalsIn(loop, start *node) (names []string) {
	for n := range loop.get("body").all() {
		isChanged := n.parent.is("update_expression") || n.field == "left" && n.parent.is("assignment_expression")
		if n.is("identifier") && isChanged && isNumber(r.variableNamed(n.text, start).class) && !slices.Contains(names, n.text) {
			names = append(names, n.text)
		}
	}
	return names
}
