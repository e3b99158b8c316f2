package mutate

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/problems/plaintext"
)

// A finder collects the mutants of one source.
type finder struct {
	*dialect
	facts
	bold       bool
	dimensions map[string]int
	found      []Mutant
	// shared holds the uses of each named or large constant.
	shared groups
	// indexes holds the index expressions of each array.
	indexes groups
}

// groups keeps nodes by a key, in the order of the source.
type groups struct {
	keys  []string
	nodes map[string][]*node
}

func (g *groups) add(key string, n *node) {
	if g.nodes == nil {
		g.nodes = map[string][]*node{}
	}
	if g.nodes[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.nodes[key] = append(g.nodes[key], n)
}

func (f *finder) findAll(root *node) {
	f.learnDimensions(root)
	f.find(root)
	f.changeSharedConstants()
	f.shrinkArrays(root)
}

func (f *finder) find(n *node) {
	if f.isFixed(n) {
		return
	}
	value, isConstant := f.valueOf(n)
	isChangeable := !n.broken && f.runsAtRunTime(n)
	switch {
	case f.bold && isChangeable && !isConstant:
		f.changeBoldly(n)
	case f.bold:
		// The changes below are slips.
	case isChangeable && isConstant && isValue(n):
		f.changeConstant(n, value)
		return
	case isChangeable:
		f.change(n)
	case n.field == "value" && n.parent.is("init_declarator") && !n.parent.parent.broken:
		f.changeGlobal(n)
	}
	for _, child := range n.children {
		f.find(child)
	}
}

// runsAtRunTime reports whether a switch can be put round n. In C and C++ it must be inside a function.
func (f *finder) runsAtRunTime(n *node) bool {
	return !f.typed || n.within("compound_statement") != nothing
}

var notAtRunTime = regexp.MustCompile(`^[\w\s]*\b(constexpr|consteval)\b`)

// isFixed reports whether n must be left alone: the compiler needs it constant, or it does not help solve the problem.
func (f *finder) isFixed(n *node) bool {
	name, value := definition(f.dialect, n)
	_, isConstant := f.valueOf(value)
	switch n.kind {
	case "expression_statement", "assert_statement":
		return f.boilerplate.MatchString(n.text)
	case "declaration", "function_definition":
		return notAtRunTime.MatchString(n.text) || n.is("declaration") && strings.HasPrefix(n.text, "static") && f.runsAtRunTime(n)
	case "return_statement":
		return declared(n.within("function_definition", "lambda_expression")).text == "main"
	case "array_declarator", "template_argument_list", "parameter_list", "parameters", "enum_specifier", "sizeof_expression",
		"static_assert_declaration", "bitfield_clause", "lambda_capture_specifier", "type_descriptor", "string", "ERROR",
		"decorator", "case_pattern", "import_statement", "import_from_statement", "global_statement", "preproc_def":
		return true
	}
	return name != "" && isConstant || n.field == "value" && n.parent.is("case_statement") ||
		n.field == "condition" && (n.parent.is("preproc_if", "preproc_elif") || strings.Contains(n.text, "__name__"))
}

// isValue reports whether n is read, as against declared or assigned.
func isValue(n *node) bool {
	isAssigned := n.field == "left" && n.parent.is("assignment_expression", "for_statement")
	return !isAssigned && !n.parent.is("pattern_list", "pointer_expression", "qualified_identifier") &&
		!slices.Contains([]string{"declarator", "attribute", "name"}, n.field) && !n.is("condition_clause")
}

func (f *finder) change(n *node) {
	switch n.kind {
	case "binary_expression":
		f.changeComparison(n)
		f.changeArithmetic(n)
		f.dropOperands(n)
	case "comparison_operator":
		f.changeComparison(n)
	case "call_expression":
		f.changeCall(n)
	case "if_statement", "conditional_expression", "if_clause":
		f.dropCase(n)
	case "while_statement":
		f.loopOnce(n)
	case "expression_statement", "break_statement", "continue_statement":
		f.dropStatement(n)
		f.narrowStatement(n)
	case "assignment_expression":
		f.dropMemo(n)
		f.changeStart(n.get("right"))
	case "init_declarator":
		f.changeStart(n.get("value"))
	case "subscript_expression":
		f.noteIndex(n)
	}
}

// add makes a mutant that has a text in the place of n.
func (f *finder) add(n *node, text string) { f.addAs(Mutant{}, n, text) }

// addTooSmall is add for a mutant that fails only on large inputs.
// If edits are given, they make the change, and the text is only what the user is shown.
func (f *finder) addTooSmall(n *node, text string, edits ...edit) {
	f.addAs(Mutant{edits: edits, NeedsLargeInput: true}, n, text)
}

// addAs completes a mutant, and keeps it unless it changes nothing or is known already.
// A fragment is shown with the code round it.
func (f *finder) addAs(m Mutant, n *node, text string) {
	if m.edits == nil {
		m.edits = []edit{{at: n, text: text}}
	}
	const tooMuch = 70
	shown := n
	for outer := n.parent; isFragment(shown) && len(outer.text) < tooMuch; outer = outer.parent {
		if outer.line != n.line || strings.Contains(outer.text, "\n") || strings.HasSuffix(outer.kind, "_statement") {
			break
		}
		shown = outer
	}
	m.Line = n.line
	m.Was = brief(shown.text)
	m.Now = brief(shown.replacing(n, text))
	isSame := func(other Mutant) bool { return slices.Equal(other.edits, m.edits) }
	if m.Was != m.Now && (f.bold || !slices.ContainsFunc(f.found, isSame)) {
		f.found = append(f.found, m)
	}
}

// isFragment reports whether a piece of code says too little by itself, as a number does.
func isFragment(n *node) bool {
	return len(n.children) == 0 || n.is("unary_expression", "subscript_argument_list", "argument_list", "initializer_list")
}

// longestShown is how many letters of code a change quotes.
const longestShown = 100

func brief(code string) string { return plaintext.Brief(code, longestShown) }
