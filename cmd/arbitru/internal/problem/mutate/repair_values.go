package mutate

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These are the repairs of a single value: a number, a text or a variable.

// checkAround names a change by where it is, if that says more than its own check does.
func checkAround(n *node, own Check) Check {
	for ; n != nothing && !isStatement(n); n = n.parent {
		switch {
		case n.parent.is("subscript_argument_list", "slice"), n.field == "subscript":
			return CheckIndex
		case n.parent.is("for_statement"), n.field == "condition" && n.parent.is("while_statement", "do_statement"):
			return CheckBounds
		case n.field == "condition" && own != CheckComparison:
			return CheckCondition
		}
	}
	return own
}

// isStart reports whether n is all that a variable is given.
func isStart(n *node) bool {
	return n.field == "value" && n.parent.is("init_declarator") ||
		n.field == "right" && n.parent.is("assignment_expression") && !strings.ContainsAny(n.parent.operator(), "+-*/%")
}

// extremes are the starts of a search for the greatest or the least.
var extremes = []string{"2147483647", "-2147483647"}

func (r *repairer) repairNumber(n *node, value float64) {
	check := checkAround(n, CheckConstant)
	if isStart(n) && check == CheckConstant {
		check = CheckStart
	}
	for _, other := range r.otherNumbers(value) {
		r.offer(n, other.text, check, other.oddness)
	}
	if check == CheckStart {
		for _, extreme := range extremes {
			r.offer(n, extreme, check, usual)
		}
	}
	for _, v := range r.nearestOfClass(n, integer) {
		r.offer(n, v.name, check, rare)
	}
}

type otherNumber struct {
	text    string
	oddness Oddness
}

func (r *repairer) otherNumbers(value float64) (others []otherNumber) {
	const mostBorrowed, greatest = 8, 1e18
	add := func(other float64, oddness Oddness) {
		text := strconv.FormatFloat(other, 'f', -1, 64)
		if other < 0 {
			text = "(" + text + ")"
		}
		if other != value && math.Abs(other) <= greatest {
			others = append(others, otherNumber{text, oddness})
		}
	}
	add(value+1, usual)
	add(value-1, usual)
	add(0, known)
	add(1, known)
	if math.Abs(value) >= 10 {
		add(value*10, usual)
		add(math.Trunc(value/10), usual)
	}
	for _, borrowed := range r.Numbers[:min(len(r.Numbers), mostBorrowed)] {
		add(float64(borrowed), rare)
	}
	return others
}

// constantIn gives the name and the value that a #define or a const declares in C.
func (r *repairer) constantIn(n *node) (name string, value *node) {
	if n.is("preproc_def") {
		return n.get("name").text, n.get("value")
	} else if r.typed {
		return definition(r.dialect, n)
	}
	return "", nothing
}

// repairNamedConstant changes a constant where it is declared. Behind the switch it changes wherever it is used.
func (r *repairer) repairNamedConstant(name string, declared *node) {
	value, isNumber := r.constants[name]
	if !isNumber {
		return
	}
	var uses []*node
	for n := range r.root.all() {
		if !n.is("identifier") || n.text != name || n.field == "name" || n.field == "declarator" {
			continue
		}
		if r.hostOf(n) == nothing || !r.runsAtRunTime(n) {
			return
		}
		uses = append(uses, n)
	}
	for _, other := range r.otherNumbers(value) {
		m := Mutant{Line: declared.line, Check: CheckConstant, Oddness: other.oddness}
		m.patch = []edit{{at: declared, text: other.text}}
		for _, use := range uses {
			m.edits = append(m.edits, edit{at: use, text: other.text})
		}
		if len(uses) > 0 && r.isNew(m) {
			r.found = append(r.found, m)
		}
	}
}

func (r *repairer) nearestOfClass(n *node, wanted class) []variable {
	same := slices.DeleteFunc(r.variablesAt(n), func(v variable) bool { return v.class != wanted || v.name == n.text })
	return same[:min(len(same), nearest)]
}

func (r *repairer) repairVariable(n *node) {
	own := r.variableNamed(n.text, n)
	isBound := n.field == "left" && n.parent.is("for_statement", "for_in_clause") || n.parent.is("pattern_list")
	if own.class == "" || isBound || n.field == "declarator" || n.field == "name" || n.field == "attribute" {
		return
	}
	// A function may want a reference or an address of that very type.
	isPassed := n.parent.is("argument_list", "pointer_expression") || !isNumber(own.class)
	for _, other := range r.nearestOfClass(n, own.class) {
		if !isPassed || other.written == own.written {
			r.offer(n, other.name, checkAround(n, CheckVariable), known)
		}
	}
}

// isWritten reports whether the program may store into n.
func isWritten(n *node) bool {
	isRead := n.field == "right" && n.parent.operator() == ">>"
	isPassed := n.parent.is("argument_list") && !byValue.MatchString(n.parent.parent.called())
	return !isValue(n) || n.parent.is("update_expression") || isRead || isPassed
}

var byValue = regexp.MustCompile(`^(f?printf|putchar|print|range|sqrt|abs)$`)

// repairByOne adds or takes 1 where a whole number is a bound, an index or a result.
func (r *repairer) repairByOne(n *node) {
	if r.classOf(n) != integer || isWritten(n) {
		return
	}
	check, oddness := checkAround(n, CheckFormula), rare
	isCompared := comparisons[n.parent.operator()] != nil || n.parent.is("comparison_operator")
	switch {
	case check == CheckIndex, n.parent.parent.called() == "range":
		oddness = usual
	case isCompared:
		oddness = known
	case n.parent.is("binary_expression") && n.parent.operator() != "<<":
		oddness = odd
	}
	for _, step := range []string{" + 1", " - 1"} {
		r.offer(n, fitted(n, n.text+step), check, oddness)
	}
	if check == CheckFormula && !n.parent.is("argument_list") {
		r.offer(n, r.absolute(n), check, odd)
	}
}

func (r *repairer) absolute(n *node) string {
	if r.typed {
		return "(" + enclosed(n) + " < 0 ? -" + enclosed(n) + " : " + n.text + ")"
	}
	return "abs(" + n.text + ")"
}

// fitted brackets a sum that takes the place of n, unless it stands alone there.
func fitted(n *node, sum string) string {
	if n.parent.is("binary_expression", "unary_expression", "cast_expression") && comparisons[n.parent.operator()] == nil {
		return "(" + sum + ")"
	}
	return sum
}

var conversion = regexp.MustCompile(`%\d*[hlL]*[a-z]`)

// repairText puts another of the source's texts in the place of one, or leaves in a format only what it reads.
func (r *repairer) repairText(n *node) {
	if !r.runsAtRunTime(n) || n.parent.is("concatenated_string", "expression_statement", "init_declarator") {
		return
	}
	if strings.HasSuffix(n.parent.parent.called(), "scanf") {
		conversions := conversion.FindAllString(n.text, -1)
		r.offer(n, `"`+strings.Join(conversions, "")+`"`, CheckReading, classic)
		r.offer(n, `" `+strings.Join(conversions, " ")+`"`, CheckReading, usual)
		r.offer(n, strings.Replace(n.text, "%s", ` %[^\n]`, 1), CheckReading, usual)
		return
	}
	check := checkAround(n, CheckConstant)
	if printing.MatchString(n.within("expression_statement").text) {
		check = CheckPrinting
	}
	offered := 0
	for other := range r.root.all() {
		isPlain := other.kind == n.kind && !strings.ContainsAny(other.text+n.text, "%{") && !other.parent.is("preproc_include")
		if isPlain && offered < nearest && other.text != n.text {
			r.offer(n, other.text, check, rare)
			offered++
		}
	}
}

// repairDeclaration changes a type, or the start of a global variable.
func (r *repairer) repairDeclaration(n *node) {
	typeName := n.get("type")
	class := r.classOfType(typeName.text)
	for _, declarator := range declaratorsIn(n) {
		isScalar := declarator.is("identifier") || declarator.get("declarator").is("identifier") && declarator.is("init_declarator")
		if isNumber(class) && isScalar && !r.runsAtRunTime(n) && !constQualifier.MatchString(n.text) {
			r.repairGlobal(declarator)
		}
	}
	// With scanf, another type needs another format too.
	if strings.Contains(r.root.text, "scanf") || n.parent.is("for_statement") {
		return
	}
	wider := ""
	switch {
	case typeName.text == "float", class == integer && r.HasReals:
		wider = "double"
	case typeName.text == "int":
		wider = "long long"
	default:
		return
	}
	r.rebuilt = append(r.rebuilt, Mutant{
		Line: n.line, Check: CheckType, Oddness: usual, patch: []edit{{at: typeName, text: wider}},
	})
}

func (r *repairer) repairGlobal(declarator *node) {
	name := declared(declarator).text
	for _, start := range append([]string{"0", "1"}, extremes...) {
		m := Mutant{Line: declarator.line, Check: CheckStart, Oddness: usual}
		m.patch = []edit{{at: declarator, text: name + " = " + start}}
		m.edits = []edit{{at: declarator, text: start}}
		if r.isNew(m) {
			r.found = append(r.found, m)
		}
	}
}
