package mutate

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// A class says what can stand in the place of a value without a compile error. An array's is that of its elements,
// with [] after it. Any other type is its own class, and one that is not known is "".
type class = string

const (
	integer  class = "integer"
	fraction class = "real"
)

var (
	realType = regexp.MustCompile(`^(long\s+)?(float|double)$`)
	charType = regexp.MustCompile(`^(unsigned\s+)?(char|bool)$`)
)

func (f *finder) classOfType(typeName string) class {
	element, isVector := strings.CutPrefix(strings.TrimPrefix(typeName, "std::"), "vector<")
	switch {
	case isVector:
		return f.classOfType(strings.TrimSpace(strings.TrimSuffix(element, ">"))) + "[]"
	case realType.MatchString(typeName):
		return fraction
	case f.isInteger(typeName), charType.MatchString(typeName):
		return integer
	case typeName == "auto":
		return ""
	}
	return typeName
}

// A variable is one that some code can use.
type variable struct {
	name  string
	class class
	// written is its type as it is declared, without the stars and brackets.
	written string
}

// variablesAt lists those that code in the place of n can use, the nearest first.
func (f *finder) variablesAt(n *node) (all []variable) {
	if !f.typed {
		return assignedBefore(n)
	}
	for _, declarator := range declaratorsAt(n) {
		written := declarator.parent.get("type").text
		v := variable{declared(declarator).text, f.classOfType(written), written}
		for inner := declarator; inner != nothing; inner = inner.get("declarator") {
			if inner.is("array_declarator", "pointer_declarator") {
				v.class += "[]"
			} else if inner.is("function_declarator") {
				v.class = ""
			}
		}
		if _, isConstant := f.constants[v.name]; v.class != "" && !isConstant {
			all = append(all, v)
		}
	}
	return all
}

// assignedBefore is variablesAt for Python. Its variables have no types, so only those that are indexed are set apart.
func assignedBefore(n *node) (all []variable) {
	scope := n.within("function_definition")
	if scope == nothing {
		scope = n.within("module")
	}
	sequences := map[string]bool{}
	for inner := range scope.all() {
		isIndexed := inner.field == "value" && inner.parent.is("subscript_expression")
		isGoneThrough := inner.field == "right" && inner.parent.is("for_statement", "for_in_clause")
		if isIndexed || isGoneThrough || inner.field == "object" || inner.parent.parent.called() == "len" {
			sequences[inner.text] = true
		}
		isBound := !isValue(inner) && inner.field != "name" && inner.field != "attribute" || inner.parent.is("parameters")
		isOwn := inner.within("function_definition") == n.within("function_definition")
		if inner.is("identifier") && isBound && isOwn && inner.start < n.start {
			all = slices.DeleteFunc(all, func(v variable) bool { return v.name == inner.text })
			all = slices.Insert(all, 0, variable{name: inner.text, class: integer})
		}
	}
	for i, v := range all {
		if sequences[v.name] {
			all[i].class = integer + "[]"
		}
	}
	return all
}

func (f *finder) variableNamed(name string, at *node) variable {
	for _, v := range f.variablesAt(at) {
		if v.name == name {
			return v
		}
	}
	return variable{}
}

var classOfCall = map[string]class{
	"sqrt": fraction, "pow": fraction, "fabs": fraction, "floor": fraction, "ceil": fraction, "round": fraction,
	"abs": integer, "strlen": integer, "getchar": integer, "size": integer, "length": integer, "len": integer,
}

// classOf works out an expression's class, as far as that is easy.
func (f *finder) classOf(n *node) class {
	n = n.unbracketed()
	switch n.kind {
	case "char_literal":
		return integer
	case "number_literal":
		if strings.ContainsAny(n.text, ".e") {
			return fraction
		}
		return integer
	case "identifier":
		if value, isConstant := f.constants[n.text]; isConstant && value == math.Trunc(value) {
			return integer
		}
		return f.variableNamed(n.text, n).class
	case "subscript_expression":
		if element, isArray := strings.CutSuffix(f.classOf(n.children[0]), "[]"); isArray {
			return element
		}
	case "cast_expression":
		return f.classOfType(n.get("type").text)
	case "unary_expression", "update_expression":
		return f.classOf(n.get("argument"))
	case "call_expression":
		return classOfCall[n.called()]
	case "binary_expression":
		return f.classOfArithmetic(n)
	}
	return ""
}

func (f *finder) classOfArithmetic(n *node) class {
	left, right := f.classOf(n.get("left")), f.classOf(n.get("right"))
	switch {
	case !isNumber(left) || !isNumber(right):
		return ""
	case left == fraction || right == fraction:
		return fraction
	}
	return integer
}

func isNumber(c class) bool { return c == integer || c == fraction }
