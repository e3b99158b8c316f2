package signature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A list of Python knows its own length, so an array's length is neither passed nor returned. A function cannot
// change a number or a text that it was given, so it returns those, and whatever is an output only.

// withLengths lists the parameters that have a value before the call.
func (f *function) withLengths() []*parameter {
	return those(f.parameters, func(p *parameter) bool { return p.item != nil })
}

// passed lists the parameters of the function in Python.
func (f *function) passed() []*parameter {
	return those(f.withLengths(), func(p *parameter) bool {
		return !slices.ContainsFunc(f.parameters, func(array *parameter) bool { return array.raw && hasSize(array.before, p) })
	})
}

func (f *function) isReturned(output *parameter) bool {
	return !f.sizesOutput(output) && (output.rank == 0 || output.item == nil)
}

func (f *function) returned() []*parameter { return those(f.outputs(), f.isReturned) }

func (p *parameter) annotation() string {
	return strings.Repeat("list[", p.rank) + p.python + strings.Repeat("]", p.rank)
}

func (f *function) pythonSignature(annotated bool) string {
	if !annotated {
		return "def " + f.name + "(" + listOf(f.passed(), pythonName) + ")"
	}
	parameters := listOf(f.passed(), func(p *parameter) string { return pythonName(p) + ": " + p.annotation() })
	result := cmp.Or(listOf(f.returned(), (*parameter).annotation), "None")
	if len(f.returned()) > 1 {
		result = "tuple[" + result + "]"
	}
	return "def " + f.name + "(" + parameters + ") -> " + result
}

func (f *function) pythonStarter() string {
	// An exercise may rule out str or list, which a pupil must then not find in the first line.
	isForbidden := func(word string) bool { return slices.Contains(f.Forbid, word) }
	starter := script{f.pythonSignature(!slices.ContainsFunc(tokensOf(f.pythonSignature(true)), isForbidden)) + ":"}
	returned := f.returned()
	for _, p := range returned {
		if p.item == nil && p != f.result {
			starter.add("    %s = %s", pythonName(p), p.pythonZero())
		}
	}
	values := listOf(returned, func(p *parameter) string {
		if p == f.result {
			return p.pythonZero()
		}
		return pythonName(p)
	})
	if values == "" {
		starter.add("    pass")
	} else {
		starter.add("    return %s", values)
	}
	return strings.Join(starter, "\n") + "\n"
}

func (p *parameter) pythonZero() string {
	if p.rank > 0 {
		return "[]"
	}
	return map[kind]string{integer: "0", fractional: "0.0", truth: "False", letter: `" "`, text: `""`}[p.kind]
}

func (f *function) pythonGrader() string {
	var run script
	if f.InputFile != "" {
		run.add(`sys.stdin = open(%q, encoding="utf-8", errors="surrogateescape")`, f.InputFile)
	}
	if f.OutputFile != "" {
		run.add(`sys.stdout = open(%q, "w", encoding="utf-8", errors="surrogateescape")`, f.OutputFile)
	}
	run.add("read = Reader(sys.stdin)")
	for _, p := range f.inputs {
		run.add("%s = %s", f.variable(p), f.pythonRead(p))
	}
	run.add("read.finish()")
	run.add("returned, took_lengths = call([%s], [%s])",
		listOf(f.passed(), f.variable), listOf(f.withLengths(), f.variable))
	f.pythonWrite(&run)
	run.add("sys.stdout.flush()")
	return f.fill("grader.py", map[string]any{"Statements": run})
}

// pythonRead is an expression that reads a whole parameter.
func (f *function) pythonRead(p *parameter) string {
	switch {
	case p.rank == 0 && p.kind == text && p.textReader() == "rest":
		return fmt.Sprintf("read.rest(%q)", p.name)
	case p.rank == 0:
		return p.pythonValues("1") + "[0]"
	case p.rank == 1:
		return p.pythonValues(f.sizeIn(p.before[0]))
	default:
		return "[" + p.pythonValues(f.sizeIn(p.before[1])) + " for _ in range(" + f.sizeIn(p.before[0]) + ")]"
	}
}

// pythonValues is an expression that reads a list of values.
func (p *parameter) pythonValues(count string) string {
	switch p.kind {
	case integer:
		return fmt.Sprintf("read.integers(%q, %s, %d, %d)", p.name, count, p.least, p.most)
	case fractional:
		return fmt.Sprintf("read.numbers(%q, %s, float)", p.name, count)
	case truth:
		return fmt.Sprintf("read.truths(%q, %s)", p.name, count)
	case letter:
		return fmt.Sprintf("read.letters(%q, %s)", p.name, count)
	default:
		return fmt.Sprintf("read.%ss(%q, %s)", p.textReader(), p.name, count)
	}
}

var pythonShows = map[kind]string{integer: "integer", fractional: "real", truth: "truth", letter: "text", text: "text"}

func (f *function) pythonWrite(run *script) {
	outputs, returned := f.outputs(), f.returned()
	if len(outputs) == 0 {
		run.add("if returned is not None and not has_printed():")
		run.add(`    tell("not_printed")`)
		return
	}
	run.add("end_own_output()")
	if len(returned) > 0 {
		run.add("[%s] = unpack(returned, %d)", listOf(returned, f.variable), len(returned))
	} else {
		run.add("if isinstance(returned, list):")
		run.add(`    tell("not_in_place")`)
		f.pythonCut(run)
	}
	for i, p := range outputs {
		if array := f.sizedBy(p); array == nil {
			pythonPut(run, p, f.variable(p))
		} else if f.sharesLine(outputs, i) {
			run.add(`print(%s, end=" ")`, f.pythonLength(array, p))
		} else {
			run.add("print(%s)", f.pythonLength(array, p))
		}
	}
}

// pythonCut lets a function that takes a list's length, as in C++, return its new one.
func (f *function) pythonCut(run *script) {
	resized := those(f.parameters, func(p *parameter) bool { return slices.ContainsFunc(p.after, size.varies) })
	if len(resized) == 1 && resized[0].rank == 1 {
		run.add("if took_lengths and type(returned) is int:")
		run.add("    del %s[returned:]", f.variable(resized[0]))
	}
}

// pythonLength is an expression for the size of an array that a parameter stands for.
func (f *function) pythonLength(array, length *parameter) string {
	if array.after[0].of == length {
		return "len(sequence(" + f.variable(array) + "))"
	}
	return "columns(" + f.variable(array) + ")"
}

func pythonPut(run *script, p *parameter, variable string) {
	show := pythonShows[p.kind]
	switch p.rank {
	case 0:
		run.add("print(%s(%s))", show, variable)
	case 1:
		if !p.raw {
			run.add("print(len(sequence(%s)))", variable)
		}
		run.add("put_row(%s, %s)", variable, show)
	default:
		if !p.raw {
			run.add("print(len(sequence(%s)), columns(%[1]s))", variable)
		}
		run.add("put_rows(%s, %s)", variable, show)
	}
}
