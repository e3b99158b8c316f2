package signature

import (
	"fmt"
	"slices"
	"strings"
)

// cppType is the type without const, & or brackets. prefix is "std::" or "".
func (p *parameter) cppType(prefix string) string {
	if p.raw {
		return p.cpp
	}
	element := p.cpp
	if p.kind == text {
		element = prefix + element
	}
	return strings.Repeat(prefix+"vector<", p.rank) + element + strings.Repeat(">", p.rank)
}

// declaration writes a parameter, or a function with its result, as the signature has it.
func (p *parameter) declaration(prefix, name string) string {
	switch {
	case p.reference:
		name = "&" + name
	case p.raw && p.declared == nil:
		name = "*" + name
	}
	for _, count := range p.declared {
		name += strings.Replace(fmt.Sprintf("[%d]", count), "[0]", "[]", 1)
	}
	if p.constant {
		return "const " + p.cppType(prefix) + " " + name
	}
	return p.cppType(prefix) + " " + name
}

func (f *function) prototype(prefix string, nameOf func(*parameter) string) string {
	parameters := listOf(f.parameters, func(p *parameter) string { return p.declaration(prefix, nameOf(p)) })
	head := f.name + "(" + parameters + ")"
	if f.result == nil {
		return "void " + head
	}
	return f.result.declaration(prefix, head)
}

func (f *function) cppSignature() string {
	return f.prototype("", func(p *parameter) string { return p.name })
}

// cppIncludes lists the headers that the signature's types need.
func (f *function) cppIncludes() (headers []string) {
	all := slices.Concat(f.parameters, f.outputs())
	if slices.ContainsFunc(all, func(p *parameter) bool { return p.cpp == "string" }) {
		headers = append(headers, "string")
	}
	if slices.ContainsFunc(all, func(p *parameter) bool { return p.rank > 0 && !p.raw }) {
		headers = append(headers, "vector")
	}
	return headers
}

func (f *function) cppStarter() string {
	var starter script
	headers := f.cppIncludes()
	if len(f.outputs()) == 0 {
		headers = slices.Insert(headers, 0, "iostream")
	}
	for _, header := range headers {
		starter.add("#include <%s>", header)
	}
	if len(headers) > 0 {
		starter.add("using namespace std;\n")
	}
	for _, p := range those(f.parameters, (*parameter).isArray) {
		starter.add("// %s", f.extent(p))
	}
	starter.add("%s {", f.cppSignature())
	if f.result == nil {
		starter.add("")
	} else {
		starter.add("    return %s;", f.result.cppZero())
	}
	return strings.Join(starter, "\n") + "\n}\n"
}

// extent shows where an array's values are, as in "a[1] ... a[n]". It needs no words, so it suits any language.
func (f *function) extent(p *parameter) string {
	sizes, first, last := p.before, p.name, p.name
	if sizes == nil {
		sizes = p.after
	}
	for _, s := range sizes {
		first += fmt.Sprintf("[%d]", f.firstIndex())
		switch {
		case s.of == nil:
			last += fmt.Sprintf("[%d]", s.fixed-1+int64(f.firstIndex()))
		case f.FromOne:
			last += "[" + s.of.name + "]"
		default:
			last += "[" + s.of.name + "-1]"
		}
	}
	return first + " ... " + last
}

func (p *parameter) cppZero() string {
	if p.rank > 0 {
		return "{}"
	}
	if p.raw && !p.constant {
		return "nullptr"
	}
	return map[kind]string{integer: "0", fractional: "0", truth: "false", letter: "' '", text: `""`}[p.kind]
}

// callPrototype is that of the function by which the grader reaches the submission. It hands over everything as
// writable, so that it does not matter which of it the submission makes const.
func (f *function) callPrototype() string {
	parameters := listOf(f.parameters, func(p *parameter) string {
		handed := *p
		handed.constant, handed.reference = false, !p.raw && (p.checked || !p.isSingle())
		return handed.declaration("std::", f.variable(p))
	})
	head := "arbitru_call(" + parameters + ")"
	if f.result == nil {
		return "void " + head
	}
	result := *f.result
	result.constant = result.raw
	return result.declaration("std::", head)
}

// A copyTrial is a call that compiles only if the submission cannot change one of the checked parameters.
type copyTrial struct{ Type, Arguments string }

func (f *function) copyTrial(checked *parameter) copyTrial {
	trial := copyTrial{Type: checked.cppType("std::")}
	if checked.raw {
		trial.Type = "const " + checked.lvalueType()
	}
	trial.Arguments = listOf(f.parameters, func(p *parameter) string {
		if p == checked {
			return "arbitru_value<arbitru_t>()"
		}
		return "arbitru_value<" + p.lvalueType() + ">()"
	})
	return trial
}

func (p *parameter) lvalueType() string {
	switch {
	case !p.raw:
		return p.cppType("std::") + " &"
	case p.rank == 2:
		return fmt.Sprintf("%s (*)[%d]", p.cpp, p.columns())
	default:
		return p.cpp + " *"
	}
}

func (f *function) cppCall() string {
	var copies []copyTrial
	for _, p := range f.parameters {
		if p.checked {
			copies = append(copies, f.copyTrial(p))
		}
	}
	// A text or a vector that converts to the one asked for has the same value.
	exactResult := ""
	if f.result == nil {
		exactResult = "void"
	} else if f.result.isSingle() {
		exactResult = f.result.cpp
	}
	exactArguments := listOf(f.parameters, func(p *parameter) string {
		if p.isSingle() {
			return "arbitru_only<" + p.cpp + ">()"
		}
		return f.variable(p)
	})
	return f.fill("call.cpp", map[string]any{
		"Includes": f.cppIncludes(), "Copies": copies, "CallPrototype": f.callPrototype(),
		"Arguments": listOf(f.parameters, f.variable), "ExactArguments": exactArguments, "ExactResult": exactResult,
	})
}
