package mutate

import (
	"fmt"
	"slices"
)

// These are the mutants that stand for other ways of thinking: a wrong variable, a missing term,
// a step that is skipped in one special case.

func (f *finder) changeBoldly(n *node) {
	switch n.kind {
	case "identifier":
		f.swapVariable(n)
	case "binary_expression":
		f.dropTerm(n)
	case "if_statement", "while_statement":
		if condition := n.get("condition").unbracketed(); !condition.is("declaration", "condition_clause") &&
			!f.boilerplate.MatchString(condition.text) {
			f.replaceInSpecialCases(condition, f.no)
			if n.is("if_statement") {
				f.replaceInSpecialCases(condition, f.yes)
			}
		}
	case "expression_statement":
		if !printing.MatchString(n.text) {
			f.replaceInSpecialCases(n, f.skip)
		}
	}
}

// Only so many of the nearest variables are tried in one place.
const nearest = 6

func (f *finder) swapVariable(n *node) {
	names := f.numbersAt(n)
	isRead := isValue(n) && !n.parent.is("update_expression", "argument_list", "keyword_argument") && n.field != "function"
	if !isRead || !slices.Contains(names, n.text) {
		return
	}
	for _, other := range slices.Concat(names[:min(len(names), nearest)], []string{"0", "1"}) {
		f.add(n, other)
	}
}

func (f *finder) dropTerm(n *node) {
	if slices.Contains([]string{"+", "-", "*"}, n.operator()) && !unordered.MatchString(n.text) &&
		!n.parent.is("argument_list") {
		f.add(n, enclosed(n.get("left")))
		f.add(n, enclosed(n.get("right")))
	}
}

// replaceInSpecialCases makes mutants that put a text in the place of a condition or a statement,
// each in only one case, such as x == 0 or x < y.
func (f *finder) replaceInSpecialCases(n *node, text string) {
	names := f.numbersAt(n)
	values := slices.Concat(f.elementsIn(n), names[:min(len(names), nearest)])
	for i, value := range values {
		for _, relation := range []string{" == 0", " == 1", " < 0"} {
			f.addSpecialCase(n, text, value+relation)
		}
		for _, other := range values[:i] {
			for _, relation := range []string{" == ", " < ", " > "} {
				f.addSpecialCase(n, text, other+relation+value)
			}
		}
	}
}

func (f *finder) addSpecialCase(n *node, text, when string) {
	form := map[string]string{f.no: "(%s) && !(%s)", f.yes: "(%s) || %s", f.skip: "if (!(%[2]s)) %[1]s"}[text]
	shown := brief(fmt.Sprintf(form, n.text, when))
	f.found = append(f.found, Mutant{Line: n.line, Was: brief(n.text), Now: shown, edits: []edit{{n, text, when}}})
}
