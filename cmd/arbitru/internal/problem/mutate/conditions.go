package mutate

import (
	"regexp"
	"slices"
	"strings"
)

// These are the mutants of what a program decides: bounds, ties, cases and steps.

var otherComparisons = map[string][]string{
	"<": {"<="}, "<=": {"<"}, ">": {">="}, ">=": {">"}, "==": {"<=", ">="}, "!=": {"<", ">"},
}

// unordered matches code whose values can be compared only for equality, such as iterators and null pointers.
var unordered = regexp.MustCompile(`\b(c?r?begin|c?r?end|find)\(|\b(npos|nullptr|NULL|None|EOF)\b|"`)

func (f *finder) changeComparison(n *node) {
	if unordered.MatchString(n.text) {
		return
	}
	for i, operator := range n.children {
		others := otherComparisons[operator.text]
		if others == nil || operator.named || i == 0 || i == len(n.children)-1 {
			continue
		}
		for _, other := range others {
			f.add(n, n.replacing(operator, other))
		}
		left, right := n.children[i-1], n.children[i+1]
		if step, isBound := map[string]string{"<": " - 1", ">": " + 1"}[operator.text]; isBound && endsLoop(n) {
			f.add(n, n.replacing(right, enclosed(right)+step))
		}
		for _, side := range []*node{left, right} {
			if others := f.readWith[side.text]; len(others) > 0 && others[0] != left.text && others[0] != right.text {
				f.add(n, n.replacing(side, others[0]))
			}
		}
	}
}

func endsLoop(n *node) bool {
	for n.parent.is("binary_expression", "condition_clause", "parenthesized_expression") {
		n = n.parent
	}
	return n.field == "condition" && n.parent.is("for_statement", "while_statement")
}

// enclosed gives the text of an expression, safe to put beside an operator.
func enclosed(n *node) string {
	if n.is("identifier", "number_literal", "call_expression", "subscript_expression", "parenthesized_expression") {
		return n.text
	}
	return "(" + n.text + ")"
}

// dropOperands leaves out one side of an "and" or an "or".
func (f *finder) dropOperands(n *node) {
	neutral, joins := map[string]string{"&&": f.yes, "and": f.yes, "||": f.no, "or": f.no}[n.operator()]
	for _, side := range []*node{n.get("left"), n.get("right")} {
		if joins && side.operator() != n.operator() && !f.boilerplate.MatchString(side.text) {
			f.add(side, neutral)
		}
	}
}

// dropCase makes the condition of an if always false, and always true.
func (f *finder) dropCase(n *node) {
	condition := n.get("condition").unbracketed()
	if parts := n.parts(); condition == nothing && len(parts) > 0 {
		condition = parts[len(parts)/2] // Python names no parts of "a if b else c"
	}
	isPlain := !condition.is("declaration", "condition_clause") && !strings.Contains(condition.text, "__name__")
	if isPlain && !f.boilerplate.MatchString(condition.text) && !strings.HasPrefix(n.text, "if constexpr") {
		f.add(condition, f.no)
		f.add(condition, f.yes)
	}
}

// loopOnce turns a while into an if.
func (f *finder) loopOnce(n *node) {
	if n.contains(func(inner *node) bool { return inner.is("break_statement", "continue_statement", "labeled_statement") }) {
		return
	}
	condition := brief(n.get("condition").text)
	f.found = append(f.found, Mutant{
		Line: n.line, Was: "while " + condition, Now: "if " + condition, edits: []edit{{at: n, text: n.replacing(n.children[0], "if")}},
	})
}

var printing = regexp.MustCompile(`^[\w:]+\s*<<[^=]|\b(f?printf|puts|putchar|print|write)\s*\(|^["']`)

func (f *finder) dropStatement(n *node) {
	inner := nothing
	if parts := n.parts(); len(parts) > 0 {
		inner = parts[0]
	}
	// Dropping the first assignment to a name in Python would only leave the name undefined.
	defines := !f.typed && inner.is("assignment_expression") && inner.operator() == "" &&
		!inner.get("left").is("subscript_expression") && n.within("for_statement", "while_statement") == nothing
	if n.text != f.skip && !defines && !printing.MatchString(n.text) {
		f.add(n, f.skip)
	}
}

// dropMemo turns "return memo[i] = value" into "return value", as in a search that forgets its results.
func (f *finder) dropMemo(n *node) {
	if f.typed && n.operator() == "=" && n.parent.is("return_statement", "conditional_expression") {
		f.add(n, n.get("right").text)
	}
}

var otherCalls = map[string]string{
	"lower_bound": "upper_bound", "upper_bound": "lower_bound", "stable_sort": "sort",
	"bisect_left": "bisect_right", "bisect_right": "bisect_left", "ceil": "floor", "floor": "ceil",
}

func (f *finder) changeCall(n *node) {
	name := n.called()
	function := n.get("function")
	arguments := n.get("arguments").parts()
	isAbs := slices.Contains([]string{"abs", "llabs", "labs", "fabs"}, name)
	switch {
	case isAbs && len(arguments) == 1, (name == "min" || name == "max") && len(arguments) == 2:
		for _, argument := range arguments {
			if !argument.is("keyword_argument") && !arguments[len(arguments)-1].is("keyword_argument", "lambda_expression") {
				f.add(n, enclosed(argument))
			}
		}
	case name == "range" && len(arguments) > 0:
		end := arguments[min(1, len(arguments)-1)]
		f.add(end, enclosed(end)+" - 1")
	case otherCalls[name] != "" && (f.typed || strings.Contains(function.text, ".")):
		f.add(n, n.replacing(function, strings.Replace(function.text, name, otherCalls[name], 1)))
	}
}
