package mutate

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// facts are what a source says of its names. Scopes are ignored, as a mistake here costs only a mutant.
type facts struct {
	constants map[string]float64
	// wide holds the types and the variables that have 64 bits.
	wide map[string]bool
	// compound holds the aliases of types such as pair<long, long>, which mention a wide type but are not numbers.
	compound map[string]bool
	// readWith lists, for a variable, the others that are read from the input in the same statement, as n and m are.
	readWith map[string][]string
}

func learn(d *dialect, root *node) facts {
	f := facts{
		constants: map[string]float64{
			"INT_MAX": math.MaxInt32, "INT_MIN": math.MinInt32, "UINT_MAX": math.MaxUint32,
			"LONG_MAX": math.MaxInt64, "LONG_MIN": math.MinInt64, "LLONG_MAX": math.MaxInt64, "LLONG_MIN": math.MinInt64,
			"INT64_MAX": math.MaxInt64, "INT64_MIN": math.MinInt64, "math.inf": math.MaxInt64, "sys.maxsize": math.MaxInt64,
		},
		wide:     map[string]bool{"long": true, "int64_t": true, "uint64_t": true, "__int128": true},
		compound: map[string]bool{},
		readWith: map[string][]string{},
	}
	for n := range root.all() {
		switch {
		case n.is("preproc_def"):
			f.learnMacro(d, n.get("name").text, n.get("value").text)
		case n.is("alias_declaration"):
			f.wide[n.get("name").text] = f.namesWide(n.get("type").text)
		case n.field == "declarator" && f.namesWide(n.parent.get("type").text):
			f.wide[declared(n).text] = true
		case n.is("expression_statement") && d.boilerplate.MatchString(n.text):
			f.learnReading(n)
		}
		if n.is("alias_declaration", "type_definition", "preproc_def") && strings.Contains(n.text, "<") {
			f.compound[n.get("name").text+n.get("declarator").text] = true
		}
		if name, value := definition(d, n); name != "" {
			if known, isKnown := f.valueOf(value); isKnown {
				f.constants[name] = known
			}
		}
	}
	return f
}

func (f facts) learnMacro(d *dialect, name, text string) {
	f.wide[name] = f.namesWide(text)
	if root, err := parse(d, "auto macro = "+text+"\n;"); err == nil && !root.broken && len(root.children) > 0 {
		if value, known := f.valueOf(root.children[0].get("declarator").get("value")); known {
			f.constants[name] = value
		}
	}
}

func (f facts) learnReading(statement *node) {
	var names []string
	for n := range statement.all() {
		isTarget := n.field == "right" && n.parent.operator() == ">>" || n.parent.is("pointer_expression", "pattern_list")
		if n.is("identifier") && isTarget {
			names = append(names, n.text)
		}
	}
	for i, name := range names {
		f.readWith[name] = slices.Delete(slices.Clone(names), i, i+1)
	}
}

// declared is the name that a declarator declares.
func declared(n *node) *node {
	if inner := n.get("declarator"); inner != nothing {
		return declared(inner)
	} else if parts := n.parts(); len(parts) == 1 {
		return parts[0]
	}
	return n
}

var constQualifier = regexp.MustCompile(`^[\w\s]*\b(const|constexpr)\b`)

// definition gives the name and the value of a constant. In Python that is a name in capitals, or inf.
func definition(d *dialect, n *node) (name string, value *node) {
	name = n.get("left").text
	switch {
	case n.is("init_declarator") && constQualifier.MatchString(n.parent.text):
		return n.get("declarator").text, n.get("value")
	case n.is("enumerator"):
		return n.get("name").text, n.get("value")
	case !d.typed && n.is("assignment_expression") && n.operator() == "" && n.get("left").is("identifier") &&
		(name == "inf" || len(name) > 1 && name == strings.ToUpper(name)):
		return name, n.get("right")
	}
	return "", nothing
}

var word = regexp.MustCompile(`\w+`)

func (f facts) namesWide(text string) bool {
	return slices.ContainsFunc(word.FindAllString(text, -1), func(name string) bool { return f.wide[name] })
}

// isWide reports whether an expression is worked out in 64 bits.
func (f facts) isWide(n *node) bool {
	switch {
	case n.is("number_literal"):
		return strings.HasSuffix(strings.ToLower(n.text), "l")
	case n.is("cast_expression"):
		return f.namesWide(n.get("type").text)
	case n.is("subscript_argument_list"):
		return false
	}
	return f.wide[n.text] || slices.ContainsFunc(n.children, f.isWide)
}

var (
	numericLimit = regexp.MustCompile(`numeric_limits<([\w ]+)>::(max|min)\(\)$`)
	infinity     = regexp.MustCompile(`(?i)^float\(['"](-?)inf(inity)?['"]\)$`)
)

// valueOf works out an expression of constants, roughly.
func (f facts) valueOf(n *node) (value float64, known bool) {
	if value, known = f.constants[n.text]; known && !n.is("field_identifier") {
		return value, true
	}
	n = n.unbracketed()
	switch n.kind {
	case "number_literal":
		digits := strings.NewReplacer("'", "", "_", "").Replace(strings.TrimRight(n.text, "lLuU"))
		if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return float64(whole), true
		}
		value, err := strconv.ParseFloat(digits, 64)
		return value, err == nil
	case "identifier":
		value, known = f.constants[n.text]
		return value, known
	case "cast_expression":
		return f.valueOf(n.get("value"))
	case "unary_expression":
		value, known = f.valueOf(n.get("argument"))
		return -value, known && n.operator() == "-"
	case "call_expression":
		return f.valueOfCall(n)
	case "binary_expression":
		if left, known := f.valueOf(n.get("left")); known {
			right, known := f.valueOf(n.get("right"))
			value, isArithmetic := map[string]float64{
				"+": left + right, "-": left - right, "*": left * right, "/": math.Trunc(left / right),
				"//": math.Floor(left / right), "<<": left * math.Exp2(right), "**": math.Pow(left, right),
			}[n.operator()]
			return value, known && isArithmetic && !math.IsInf(value, 0) && !math.IsNaN(value)
		}
	}
	return 0, false
}

func (f facts) valueOfCall(n *node) (value float64, known bool) {
	limit := numericLimit.FindStringSubmatch(n.text)
	endless := infinity.FindStringSubmatch(n.text)
	arguments := n.get("arguments").parts()
	switch {
	case limit != nil && f.namesWide(limit[1]), endless != nil:
		value = math.MaxInt64
	case limit != nil:
		value = math.MaxInt32
	case n.get("function").text == "int" && len(arguments) == 1:
		return f.valueOf(arguments[0])
	default:
		return 0, false
	}
	if limit != nil && limit[2] == "min" || endless != nil && endless[1] == "-" {
		value = -value
	}
	return value, true
}
