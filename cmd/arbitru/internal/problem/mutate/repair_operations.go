package mutate

import (
	"slices"
	"strings"
)

// These are the repairs of what a program does with its values: operators and brackets.

// comparisons gives the others, the likeliest first.
var comparisons = map[string][]string{
	"<": {"<=", ">", ">=", "!=", "=="}, "<=": {"<", ">=", "==", ">", "!="},
	">": {">=", "<", "<=", "!=", "=="}, ">=": {">", "<=", "==", "<", "!="},
	"==": {"!=", "<=", ">=", "<", ">"}, "!=": {"==", "<", ">", "<=", ">="},
	"in": {"not in"}, "not in": {"in"}, "is": {"=="}, "is not": {"!="},
}

// operations does the same for arithmetic.
var operations = map[string][]string{
	"+": {"-", "*"}, "-": {"+"}, "*": {"+", "/"}, "/": {"%", "*"}, "%": {"/"}, "//": {"/", "%"},
}

var assignments = map[string][]string{
	"=": {"+=", "*="}, "+=": {"=", "-=", "*="}, "-=": {"+=", "="}, "*=": {"+=", "="},
	"/=": {"%=", "*="}, "%=": {"/="}, "//=": {"%=", "/="},
}

var connectives = map[string]string{"&&": "||", "||": "&&", "and": "or", "or": "and"}

func (r *repairer) repairExpression(n *node) {
	if n.field == "condition" {
		r.repairCondition(n.unbracketed())
	}
	switch n.kind {
	case "number_literal":
		if value, known := r.valueOf(n); known {
			r.repairNumber(n, value)
		}
		return
	case "true", "false":
		opposite := map[string]string{"true": "false", "false": "true", "True": "False", "False": "True"}[n.text]
		if opposite != "" {
			r.offer(n, opposite, checkAround(n, CheckConstant), usual)
		}
	case "identifier":
		r.repairVariable(n)
	case "binary_expression":
		r.repairComparison(n)
		r.repairConnective(n)
		r.repairArithmetic(n)
		r.repairStream(n)
	case "comparison_operator":
		r.repairComparison(n)
	case "assignment_expression":
		r.repairAssignment(n)
	case "update_expression":
		r.repairUpdate(n)
	case "call_expression":
		r.repairCall(n)
	}
	isSum := n.is("binary_expression") && operations[n.operator()] != nil
	if isSum && isStart(n) && isNumber(r.classOf(n)) && strings.Contains(n.text, "-") {
		r.offer(n, r.absolute(n), CheckFormula, known)
	}
	if isSum || n.is("identifier", "subscript_expression", "call_expression") {
		r.repairByOne(n)
	}
}

func (r *repairer) repairCondition(n *node) {
	if n.is("declaration", "condition_clause") {
		return
	}
	negation := "not "
	if r.typed {
		negation = "!"
	}
	if n.is("unary_expression", "not_operator") && strings.HasPrefix(n.text, negation) {
		r.offer(n, strings.TrimPrefix(n.text, negation), CheckCondition, usual)
	} else if comparisons[n.operator()] == nil && !n.is("comparison_operator") {
		r.offer(n, negation+enclosed(n), CheckCondition, known)
	}
}

func (r *repairer) repairComparison(n *node) {
	for _, operator := range n.children {
		others := comparisons[operator.text]
		if operator.named || others == nil {
			continue
		}
		if r.typed && unordered.MatchString(n.text) && (operator.text == "==" || operator.text == "!=") {
			others = others[:1]
		}
		for place, other := range others {
			r.offer(operator, other, checkAround(n, CheckComparison), Oddness(min(place, int(rare))))
		}
	}
	if !r.typed || comparisons[n.operator()] == nil {
		return
	}
	// In C, a negative number leaves a negative remainder.
	if left := n.get("left"); left.operator() == "%" && n.operator() == "==" && n.get("right").text == "1" {
		r.offer(n, left.text+" != 0", CheckCondition, classic)
	}
	// In C, a < b < c compares a truth value with c.
	if left := n.get("left"); comparisons[left.operator()] != nil {
		r.offer(left, left.text+" && "+left.get("right").text, CheckCondition, classic)
	}
	if n.operator() == "==" && n.parent.is("expression_statement") && n.get("left").is("identifier", "subscript_expression") {
		r.offer(n.get("operator"), "=", CheckFormula, classic)
	}
}

func (r *repairer) repairConnective(n *node) {
	other, joins := connectives[n.operator()]
	if !joins {
		return
	}
	left, right := n.get("left"), n.get("right")
	r.offer(n.get("operator"), other, CheckCondition, classic)
	r.offer(n, left.text, CheckCondition, rare)
	r.offer(n, right.text, CheckCondition, rare)
	r.regroup(n, CheckCondition)
	// As in x == 1 || 2.
	if len(left.children) == 3 && comparisons[left.children[1].text] != nil && len(right.parts()) <= 1 {
		r.offer(right, left.replacing(left.children[2], right.text), CheckCondition, classic)
	}
}

func (r *repairer) repairArithmetic(n *node) {
	operator, left, right := n.get("operator"), n.get("left"), n.get("right")
	check, class := checkAround(n, CheckFormula), r.classOfArithmetic(n)
	if operator.text == "^" && right.text == "2" {
		r.offer(n, "("+enclosed(left)+" * "+enclosed(left)+")", check, classic)
	}
	if operations[operator.text] == nil || r.typed && class == "" {
		return
	}
	for place, other := range operations[operator.text] {
		if other == "/" && operator.text != "//" {
			other = r.divide
		}
		if !r.typed || other != "%" || class == integer && !n.parent.is("binary_expression") {
			r.offer(operator, other, check, usual+Oddness(place))
		}
	}
	if operator.text != "+" && operator.text != "*" {
		r.offer(n, enclosed(right)+" "+operator.text+" "+enclosed(left), check, usual)
	}
	if operator.text == r.divide && (!r.typed || class == integer) {
		r.offer(n, enclosed(right)+" % "+enclosed(left), check, rare)
	}
	r.offer(n, left.text, check, known)
	r.offer(n, right.text, check, rare)
	r.regroup(n, check)
	r.repairWidth(n, class)
}

// repairWidth changes the type in which a division or a product is worked out.
func (r *repairer) repairWidth(n *node, class class) {
	left := n.get("left")
	// A real number cannot be an index, or have a remainder.
	mayBeReal := checkAround(n, "") != CheckIndex && !strings.Contains(r.hostOf(n).text, " % ")
	switch {
	case !r.typed && n.operator() == "/":
		r.offer(n.get("operator"), "//", CheckType, classic)
	case !r.typed || class != integer:
	case n.operator() == "/" && mayBeReal:
		r.offer(left, "(double)"+enclosed(left), CheckType, classic)
	case n.operator() == "*" && !r.isWide(n) && !n.parent.is("argument_list"):
		r.offer(left, "1LL * "+left.text, CheckType, usual)
	}
}

// regroup brackets two operations the other way round.
func (r *repairer) regroup(n *node, check Check) {
	left, right := n.get("left"), n.get("right")
	joins := func(side *node) bool {
		if connectives[n.operator()] != "" {
			return connectives[side.operator()] == n.operator()
		}
		return side.is("binary_expression") && operations[side.operator()] != nil &&
			(r.classOf(n) == integer || n.operator() != "%" && side.operator() != "%")
	}
	bracketed := func(first, last *node) string {
		start, end := first.start-n.start, last.end-n.start
		return n.text[:start] + "(" + n.text[start:end] + ")" + n.text[end:]
	}
	if joins(left) {
		r.offer(n, bracketed(left.get("right"), right), check, classic)
	}
	if joins(right) {
		r.offer(n, bracketed(left, right.get("left")), check, classic)
	}
}

func (r *repairer) repairAssignment(n *node) {
	left, right := n.get("left"), n.get("right")
	if right == nothing || n.get("type") != nothing {
		return
	}
	operator := n.children[1]
	if r.typed && operator.text == "=" && checkAround(n, CheckComparison) == CheckComparison && n.within("condition_clause") != nothing {
		r.offer(operator, "==", CheckAssigning, classic)
	}
	class := r.classOf(left)
	if !r.typed {
		r.repairPythonAssignment(n)
	} else if !isNumber(class) {
		return
	}
	_, isConstant := r.valueOf(right)
	isFirst := class == "" || isConstant && n.within("for_statement", "while_statement", "do_statement") == nothing
	for place, other := range assignments[operator.text] {
		if !isFirst && (other != "%=" || class == integer && r.classOf(right) == integer) {
			r.offer(operator, other, checkAround(n, CheckFormula), usual+Oddness(place))
		}
	}
	if operator.text == "=" && right.is("identifier", "subscript_expression") && r.variableNamed(right.text, n).class == class {
		r.offer(n, right.text+" = "+left.text, CheckVariable, usual)
	}
}

func (r *repairer) repairPythonAssignment(n *node) {
	right := n.get("right")
	switch {
	case n.operator() == "+=" && r.classOf(n.get("left")) != fraction:
		r.offer(right, "["+right.text+"]", CheckType, known)
	case n.operator() == "/=":
		r.offer(n.get("operator"), "//=", CheckType, classic)
	// A method that changes a list returns nothing.
	case slices.Contains([]string{"append", "extend", "sort", "reverse", "remove", "insert"}, right.called()):
		r.offer(n, right.text, CheckResult, classic)
	}
}

func (r *repairer) repairUpdate(n *node) {
	operator, changed := n.get("operator"), n.get("argument")
	check := checkAround(n, CheckFormula)
	r.offer(operator, map[string]string{"++": "--", "--": "++"}[operator.text], check, usual)
	switch {
	case n.parent.is("expression_statement", "for_statement", "comma_expression"):
	case operator.start == n.start:
		r.offer(n, changed.text+operator.text, check, usual)
	default:
		r.offer(n, operator.text+changed.text, check, usual)
	}
}
