package mutate

import (
	"regexp"
	"strings"
	"unsafe"

	cpp "github.com/tree-sitter/tree-sitter-cpp/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

// A dialect is how one language spells what the mutants need.
type dialect struct {
	grammar func() unsafe.Pointer
	// kinds gives the grammar's nodes the names that they have in C++.
	kinds map[string]string
	// typed is set where integers are declared with a width.
	typed bool

	// mostMutants and mostRepairs keep compiling, or starting an interpreter, from taking all the time.
	mostMutants, mostRepairs int

	// These spell true, false, an empty statement and integer division.
	yes, no, skip, divide string
	// narrowed formats a value that is cut to fewer bits. Its arguments are the value, the bits, and C's type for them.
	narrowed string
	// boilerplate matches a statement that only reads, or sets up the streams. It is never changed.
	boilerplate *regexp.Regexp

	write func(*Source) string
	watch func(*Watcher) string
	// marked gives a text to stand in the place of a node that prints, with a mark to print before it.
	marked func(n *node, begin string) (_ string, prints bool)
}

// The C++ grammar reads C too, but for the few names that C++ reserves.
var cFamily = &dialect{
	grammar: cpp.Language, typed: true, mostMutants: 500, mostRepairs: 700,
	yes: "1", no: "0", skip: ";", divide: "/", narrowed: "(%[3]s)(%[1]s)",
	boilerplate: regexp.MustCompile(`\b(f?scanf|fgets|getline|freopen|fopen|fclose|close|tie|sync_with_stdio|exit|assert|` +
		`setrlimit|reserve)\s*\(|^[\w:]+\s*>>[^=]`),
	write: writeSwitched, watch: watchInC, marked: markedInC,
}

var pythonDialect = &dialect{
	grammar: python.Language, mostMutants: 150, mostRepairs: 200,
	kinds: map[string]string{
		"binary_operator": "binary_expression", "boolean_operator": "binary_expression",
		"unary_operator": "unary_expression", "call": "call_expression", "integer": "number_literal",
		"float": "number_literal", "assignment": "assignment_expression", "augmented_assignment": "assignment_expression",
		"elif_clause": "if_statement", "subscript": "subscript_expression",
	},
	yes: "True", no: "False", skip: "pass", divide: "//", narrowed: "int%[2]d(%[1]s)",
	boilerplate: regexp.MustCompile(`\b(input|read|readline|readlines|open|close|exit|setrecursionlimit|stack_size)\s*\(|` +
		`^assert\b`),
	write: writeSpliced, watch: watchInPython, marked: markedInPython,
}

func dialectOf(language string) *dialect {
	switch {
	case language == "c", strings.HasPrefix(language, "cpp"):
		return cFamily
	case language == "python":
		return pythonDialect
	}
	return nil
}
