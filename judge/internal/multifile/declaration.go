package multifile

import (
	"regexp"
	"slices"
	"strings"
)

// Declaration is a function as a text declares it. It is found by pattern, so no verdict may depend on it.
type Declaration struct {
	Name string
	// Text is the signature, on one line.
	Text string
	// Defined is false for a prototype, and Nested is set inside braces.
	Defined, Nested bool

	// scope is the class or the namespace that it is declared in, or "".
	scope      string
	result     string
	parameters []string
}

var (
	directive = regexp.MustCompile(`(?m)^[ \t]*#.*`)
	statement = regexp.MustCompile(`\b(?:return|else|new|throw|do|if|for|while|switch|catch)\b`)
	builtin   = regexp.MustCompile(`\b(?:void|bool|boolean|char|short|int|long|float|double|unsigned)\b`)
	// typed tells a parameter from the argument in "vector<int> v(n);".
	typed = regexp.MustCompile(builtin.String() + `|^\s*(?:$|[A-Za-z_][\w:]*(?:<|\s*[*&]|\s+\w)|(?:std::)?string)`)
)

// Declarations lists the functions of a text, in order.
func (f *Family) Declarations(text string) (all []Declaration) {
	if f.declaration == nil {
		return nil
	}
	code := directive.ReplaceAllString(f.Code(text), ";")
	var open scopes
	counted := 0
	for _, span := range f.declaration.FindAllStringSubmatchIndex(code, -1) {
		group := func(name string) string {
			if at := 2 * f.declaration.SubexpIndex(name); at > 0 && span[at] >= 0 {
				return code[span[at]:span[at+1]]
			}
			return ""
		}
		open.follow(code, counted, span[0])
		counted = span[0]
		d := Declaration{
			Name: group("name"), Text: strings.Join(strings.Fields(code[span[0]:span[1]-len(group("end"))]), " "),
			Defined: !strings.HasSuffix(group("end"), ";"), Nested: len(open) > 0,
			result: group("head"), parameters: splitParameters(group("parameters")),
		}
		d.scope = open.of(d.result)
		isCall := !d.Defined && slices.ContainsFunc(d.parameters, func(p string) bool { return !typed.MatchString(p) })
		if !isCall && !statement.MatchString(d.result+" "+d.Name) {
			all = append(all, d)
		}
	}
	return all
}

// Signature reads one that stands alone.
func (f *Family) Signature(text string) Declaration {
	if all := f.Declarations(strings.TrimRight(text, "; ") + " {"); len(all) > 0 {
		// The pattern stops before what a function of Python returns.
		if f.Interpreted {
			all[0].Text = strings.TrimRight(text, ": ")
		}
		return all[0]
	}
	before, _, _ := strings.Cut(text, "(")
	words := append([]string{""}, word.FindAllString(before, -1)...)
	return Declaration{Name: words[len(words)-1], Text: text, parameters: []string{"..."}}
}

// splitParameters passes over the commas inside brackets.
func splitParameters(list string) (parameters []string) {
	depth, start := 0, 0
	for i, r := range list + "," {
		switch {
		case r == '<' || r == '[':
			depth++
		case r == '>' || r == ']':
			depth--
		case depth == 0 && (r == ',' || r == ';'):
			if parameter := strings.TrimSpace(list[start:i]); parameter != "" && parameter != "void" {
				parameters = append(parameters, parameter)
			}
			start = i + 1
		}
	}
	return parameters
}

// Clashes reports whether d surely cannot be called as wanted is. A type with a name of its own could be any.
func (d Declaration) Clashes(wanted Declaration) bool {
	anyNumber := func(p string) bool { return strings.HasPrefix(p, "*") || strings.Contains(p, "...") }
	if slices.ContainsFunc(slices.Concat(d.parameters, wanted.parameters), anyNumber) {
		return false
	}
	required := func(parameters []string) int {
		return len(slices.DeleteFunc(slices.Clone(parameters), func(p string) bool { return strings.Contains(p, "=") }))
	}
	if required(d.parameters) > len(wanted.parameters) || len(d.parameters) < required(wanted.parameters) {
		return true
	}
	if d.result == "" {
		return false
	}
	ours, theirs := append([]string{d.result}, d.parameters...), append([]string{wanted.result}, wanted.parameters...)
	for i := range min(len(ours), len(theirs)) {
		if a, b := builtinType(ours[i]), builtinType(theirs[i]); a != b && a != "" && b != "" {
			return true
		}
	}
	return false
}

func builtinType(text string) string {
	words := builtin.FindAllString(text, -1)
	if len(words) > 1 {
		words = slices.DeleteFunc(words, func(w string) bool { return w == "int" })
	}
	return strings.Join(words, " ")
}
