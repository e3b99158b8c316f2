package mutate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// These are the mutants of what a program computes: widths, constants, starting values and sizes.

func (f *finder) changeArithmetic(n *node) {
	left, right := n.get("left"), n.get("right")
	constant, isConstant := f.valueOf(right)
	switch operator := n.operator(); {
	case left.is("string"):
	case operator == "%":
		f.add(n, enclosed(left))
	case operator == f.divide:
		f.add(n, fmt.Sprintf("(%s + %s - 1) %s %[2]s", left.text, enclosed(right), f.divide))
	case operator == "+" && isConstant && constant >= largeConstant:
		f.add(n, enclosed(left))
	case operator == "*", operator == "+", operator == "-" && !isConstant, operator == "<<" && left.is("number_literal"):
		for _, bits := range f.narrower(n) {
			f.addTooSmall(n, f.narrow(n.text, bits))
		}
	}
}

func (f *finder) narrow(value string, bits int) string {
	// Some solutions define int as long long, but none redefines signed. 54 bits stand for a double.
	types := map[int]string{16: "short", 32: "signed", 54: "long long)(double"}
	return fmt.Sprintf(f.narrowed, value, bits, types[bits])
}

// narrower lists the widths, in bits, that are narrower than the type of n.
// Python's integers are given C's widths, as those are what pupils overflow.
func (f *finder) narrower(n *node) (bits []int) {
	isIndex := n.field == "subscript" || n.parent.is("subscript_argument_list", "slice")
	isList := n.contains(func(inner *node) bool { return inner.is("list", "string", "string_literal", "char_literal") })
	switch {
	case isIndex || isList || unordered.MatchString(n.text):
		return nil
	case !f.typed:
		return []int{16, 32}
	case f.isWide(n):
		return []int{32, 54}
	case n.parent.is("argument_list") && !slices.Contains([]string{"min", "max"}, n.parent.parent.called()):
		return nil // it may be a pointer
	}
	return []int{16}
}

// narrowStatement keeps a sum or a count in fewer bits.
func (f *finder) narrowStatement(statement *node) {
	parts := statement.parts()
	if len(parts) != 1 {
		return
	}
	n := parts[0]
	target := n.get("left")
	operand := enclosed(n.get("right"))
	if n.is("update_expression") {
		target = n.get("argument")
		operand = "1"
	}
	hasEffects := target.contains(func(inner *node) bool { return inner.is("update_expression", "call_expression") })
	// A loop whose counter wraps round never ends. The mutants of its bound find the same inputs sooner.
	counts := slices.Contains(word.FindAllString(n.within("while_statement").get("condition").text, -1), target.text)
	if hasEffects || counts || !slices.Contains([]string{"+=", "-=", "*=", "++"}, n.operator()) {
		return
	}
	for _, bits := range f.narrower(n) {
		value := f.narrow(fmt.Sprintf("%s %s %s", target.text, n.operator()[:1], operand), bits)
		f.addTooSmall(statement, statement.replacing(n, target.text+" = "+value))
	}
}

// From this size on, a number is a limit or an infinity, and means the same wherever it stands.
const largeConstant = 1000

func (f *finder) changeConstant(n *node, value float64) {
	isModulus := n.field == "right" && strings.HasPrefix(n.parent.operator(), "%")
	switch {
	case isModulus && value >= largeConstant, n.parent.is("condition_clause"), n.field == "condition":
	case value != math.Trunc(value):
		f.add(n, "0")
	case math.Abs(value) >= largeConstant || n.is("identifier"):
		f.shared.add(n.text, n)
	default:
		f.add(n, numberText(value-1, n))
		f.add(n, numberText(value+1, n))
	}
}

// numberText writes a number so that it can stand in the place of n.
func numberText(value float64, n *node) string {
	text := strconv.FormatFloat(value, 'f', 0, 64)
	if value < 0 && n.parent.is("binary_expression", "unary_expression") {
		return "(" + text + ")"
	}
	return text
}

func (f *finder) changeSharedConstants() {
	for _, text := range f.shared.keys {
		uses := f.shared.nodes[text]
		value, _ := f.valueOf(uses[0])
		for _, size := range tooSmall(math.Abs(value)) {
			var edits []edit
			for _, use := range uses {
				edits = append(edits, edit{at: use, text: numberText(math.Copysign(size, value), use)})
			}
			f.addTooSmall(uses[0], edits[0].text, edits...)
		}
	}
}

// tooSmall gives the smaller values that a pupil might think are enough, in the place of a size or an infinity.
func tooSmall(value float64) []float64 {
	switch {
	case value > 1e13:
		return []float64{1e12, math.MaxInt32, 1e9}
	case value > math.MaxUint32:
		return []float64{math.MaxInt32, 1e9}
	case value >= 1e9:
		return []float64{1e9 - 1, 1e6}
	case value < 8:
		return []float64{value - 1}
	case value < 100:
		return []float64{value - 1, math.Floor(value / 2)}
	}
	unit := math.Pow(10, math.Floor(math.Log10(value))-1)
	round := math.Floor(value/unit) * unit
	return slices.DeleteFunc([]float64{round, round - 1, math.Floor(round / 2)}, func(v float64) bool { return v == value })
}

// changeStart makes a variable start from 0 instead of an infinity or an element such as a[0], and flips a flag.
func (f *finder) changeStart(n *node) {
	value, isConstant := f.valueOf(n)
	_, isFirst := f.valueOf(indexOf(n))
	switch {
	case n == nothing:
	case n.is("true"):
		f.add(n, f.no)
	case n.is("false"):
		f.add(n, f.yes)
	case n.parent.operator() != "" && n.parent.operator() != "=", n.parent.get("declarator").is("reference_declarator"):
	case isConstant && math.Abs(value) > 1, isFirst && n.parent.parent.get("type").text != "auto":
		f.add(n, "0")
	}
}

// changeGlobal is changeStart outside any function, where only a constant can stand.
func (f *finder) changeGlobal(n *node) {
	name := n.parent.get("declarator")
	value, isConstant := f.valueOf(n)
	if !isConstant || !name.is("identifier") || n.parent.parent.parent.parent != nothing {
		return
	}
	for _, start := range []float64{0, 1} {
		if start != value && (start == 0 || value == 0) {
			f.add(n, numberText(start, n))
		}
	}
}

func indexOf(n *node) *node {
	if parts := n.get("indices").parts(); len(parts) == 1 {
		return parts[0]
	}
	return n.get("subscript")
}

// noteIndex files an index under the array's name, with a pair of brackets for each dimension before its own.
func (f *finder) noteIndex(n *node) {
	array := n.get("argument")
	before := ""
	for ; array.is("subscript_expression"); array = array.get("argument") {
		before += "[]"
	}
	if index := indexOf(n); index != nothing {
		f.indexes.add(array.text+before, index)
	}
}

// shrinkArrays makes mutants that crash as soon as an index passes a smaller size. A real array that is too small may
// survive being overrun, but a test can do no more than overrun it.
func (f *finder) shrinkArrays(root *node) {
	for n := range root.all() {
		size, isConstant := f.valueOf(n.get("size"))
		if !n.is("array_declarator") || !isConstant || size < 8 || n.within("parameter_list") != nothing {
			continue
		}
		uses := f.indexes.nodes[declared(n).text+strings.Repeat("[]", strings.Count(n.get("declarator").text, "["))]
		for _, smaller := range tooSmall(size) {
			var edits []edit
			for _, index := range uses {
				edits = append(edits, edit{at: index, text: fmt.Sprintf("arbitru_within(%s, %.0f)", index.text, smaller)})
			}
			if edits != nil {
				f.addTooSmall(n.get("size"), numberText(smaller, n), edits...)
			}
		}
	}
}
