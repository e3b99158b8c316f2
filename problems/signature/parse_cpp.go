package signature

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// cppShape has the groups result, name and parameters. A semicolon or an empty body may follow.
var cppShape = regexp.MustCompile(`^\s*([^()]*[\s*&>])([\pL\pN_]+)\s*\(([^()]*)\)\s*(?:;|\{\s*\}?)?\s*$`)

// mostDeclared bounds the values of an array or a matrix, as its brackets give them.
const mostDeclared = 100_000_000

func parseCpp(written string) (*function, error) {
	parts := cppShape.FindStringSubmatch(written)
	if parts == nil || strings.TrimSpace(parts[1]) == "" {
		return nil, fail("signature.unreadable")
	}
	f := &function{name: parts[2]}
	var err error
	if f.result, err = parseCppResult(strings.TrimSpace(parts[1])); err != nil {
		return nil, err
	}
	if strings.TrimSpace(parts[3]) != "void" {
		f.parameters, err = parseEach(parts[3], parseCppParameter)
	}
	return f, err
}

func parseCppResult(written string) (*parameter, error) {
	if written == "void" {
		return nil, nil
	}
	t, result := tokensOf(written), &parameter{name: resultName, checked: true}
	known := t.cppType(result)
	if result.kind == letter && result.rank == 0 && t.accept("*") {
		result.kind, result.raw = text, true
	}
	if !known || len(t) > 0 || result.kind == letter && result.rank > 0 || result.kind == text && result.rank > 1 {
		return nil, fail("signature.result_type", "written", quoted(written))
	}
	return result, nil
}

func parseCppParameter(written string) (*parameter, error) {
	t, p := tokensOf(written), &parameter{}
	if !t.cppType(p) {
		return nil, fail("signature.cpp_type", "written", quoted(written))
	}
	pointers := 0
	for t.accept("*") {
		pointers++
	}
	p.reference = t.accept("&")
	if p.name = t.take(); p.name == "" || p.name == "[" {
		return nil, fail("signature.unnamed", "written", quoted(written))
	}
	if err := t.brackets(p); err != nil {
		return nil, err
	}
	if len(t) > 0 {
		return nil, fail("signature.cpp_type", "written", quoted(written))
	}
	return p, p.settleShape(pointers)
}

var typeWords = []string{"unsigned", "signed", "short", "long", "int", "char", "bool", "float", "double", "string"}

// cppType reads a type, up to any * or &. It reports whether that is one that we know.
func (t *tokens) cppType(p *parameter) bool {
	p.constant = t.accept("const")
	for t.accept("std", "::", "vector", "<") || t.accept("vector", "<") {
		p.rank++
	}
	t.accept("std", "::")
	var words []string
	for slices.Contains(typeWords, t.peek()) {
		words = append(words, t.take())
	}
	for range p.rank {
		if !t.accept(">") {
			return false
		}
	}
	p.constant = t.accept("const") || p.constant
	var known bool
	p.basic, known = basicNamed(shortestSpelling(words))
	return known && p.rank <= 2
}

// shortestSpelling makes "unsigned long long" of "long long unsigned int", and "int" of "signed".
func shortestSpelling(words []string) string {
	slices.SortStableFunc(words, func(a, b string) int { return slices.Index(typeWords, a) - slices.Index(typeWords, b) })
	spelling := strings.Join(words, " ")
	if spelling == "signed" {
		return "int"
	}
	if spelling != "signed char" {
		spelling = strings.TrimPrefix(spelling, "signed ")
	}
	return strings.TrimSuffix(spelling, " int")
}

// brackets reads the sizes after a parameter's name.
func (t *tokens) brackets(p *parameter) error {
	values := int64(1)
	for t.accept("[") {
		if t.accept("]") {
			p.declared = append(p.declared, 0)
			continue
		}
		written := t.take()
		count, err := strconv.ParseInt(written, 10, 32)
		values *= count
		// C++ would read a number that starts with 0 as octal.
		if err != nil || written[0] == '0' || values > mostDeclared || !t.accept("]") {
			return fail("signature.bad_size", "name", p.name, "most", mostDeclared)
		}
		p.declared = append(p.declared, count)
	}
	return nil
}

// settleShape makes an array, a matrix or a text of what has pointers or brackets.
func (p *parameter) settleShape(pointers int) error {
	dimensions := pointers + len(p.declared)
	switch rank := p.rank + dimensions; {
	case p.kind == letter && (p.rank > 0 || rank > 1), p.kind == text && (dimensions > 0 || rank > 1):
		return fail("signature.text_shape", "name", p.name)
	case dimensions == 0:
		return nil
	case p.rank > 0, rank > 2, p.reference, rank == 2 && (pointers > 0 || p.columns() == 0):
		return fail("signature.array_shape", "name", p.name, "type", p.cpp)
	case p.kind == letter:
		p.kind, p.raw = text, true
	default:
		p.rank, p.raw = rank, true
	}
	return nil
}
