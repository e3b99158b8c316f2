package signature

import (
	"math"
	"slices"
	"strings"

	"arbitru/testgen"
)

// A kind is what one value is, whatever its type in C++.
type kind int

const (
	integer kind = iota
	fractional
	truth
	letter
	text
)

// A basic is a type that is no array, matrix or reference.
type basic struct {
	kind        kind
	cpp, python string
	// least and most bound an integer.
	least int64
	most  uint64
}

var basics = []basic{
	{integer, "int", "int", math.MinInt32, math.MaxInt32},
	{integer, "unsigned", "int", 0, math.MaxUint32},
	{integer, "short", "int", math.MinInt16, math.MaxInt16},
	{integer, "unsigned short", "int", 0, math.MaxUint16},
	{integer, "long", "int", math.MinInt64, math.MaxInt64},
	{integer, "unsigned long", "int", 0, math.MaxUint64},
	{integer, "long long", "int", math.MinInt64, math.MaxInt64},
	{integer, "unsigned long long", "int", 0, math.MaxUint64},
	{kind: fractional, cpp: "float", python: "float"},
	{kind: fractional, cpp: "double", python: "float"},
	{kind: fractional, cpp: "long double", python: "float"},
	{kind: truth, cpp: "bool", python: "bool", most: 1},
	{kind: letter, cpp: "char", python: "str"},
	{kind: text, cpp: "string", python: "str"},
}

func basicNamed(cpp string) (b basic, found bool) {
	at := slices.IndexFunc(basics, func(b basic) bool { return b.cpp == cpp })
	if at < 0 {
		return basic{}, false
	}
	return basics[at], true
}

// A parameter is one of the function's, or its result.
type parameter struct {
	basic
	name string
	// rank is 0 for a single value or a text, 1 for an array and 2 for a matrix.
	rank int
	// raw is set for an array, a matrix or a text in the manner of C, which does not know its own size.
	raw bool
	// declared holds the numbers in a raw one's brackets, with 0 for none. It is nil for a pointer.
	declared            []int64
	constant, reference bool

	// item is its place in the input, or nil if it is an output only.
	item *testgen.Item
	// checked is set if its value after the call is part of the answer.
	checked bool
	// before and after are the sizes of an array or a matrix. Only a raw one has after.
	before, after []size
}

// A size is the value of a parameter, or else a fixed number.
type size struct {
	of    *parameter
	fixed int64
}

func (p *parameter) isSingle() bool  { return p.rank == 0 && p.kind != text }
func (p *parameter) isInteger() bool { return p.rank == 0 && p.kind == integer }
func (p *parameter) isArray() bool   { return p.rank > 0 && p.raw }

// isWritable reports whether the caller sees what the function does to it.
func (p *parameter) isWritable() bool { return !p.constant && (p.raw || p.reference) }

// columns is the width of a raw matrix.
func (p *parameter) columns() int64 { return p.declared[1] }

// A function is a parsed signature, with what has been found out about it.
type function struct {
	Request
	name       string
	parameters []*parameter
	// result is nil for void.
	result *parameter
	// inPython is set if the signature was written in Python.
	inPython bool
	// inputs lists what is read, in order. A length that is no parameter is among them.
	inputs []*parameter
	// assumesChanges is set if its only outputs are checked because it would otherwise have none.
	assumesChanges bool
}

// resultName stands for the function's result in the key changes, and in a starting source.
const resultName = "result"

func find(parameters []*parameter, name string) *parameter {
	at := slices.IndexFunc(parameters, func(p *parameter) bool { return p.name == name })
	if at < 0 {
		return nil
	}
	return parameters[at]
}

func those(parameters []*parameter, wanted func(*parameter) bool) []*parameter {
	return slices.DeleteFunc(slices.Clone(parameters), func(p *parameter) bool { return !wanted(p) })
}

func each(parameters []*parameter, word func(*parameter) string) (words []string) {
	for _, p := range parameters {
		words = append(words, word(p))
	}
	return words
}

func listOf(parameters []*parameter, word func(*parameter) string) string {
	return strings.Join(each(parameters, word), ", ")
}

func namesOf(parameters []*parameter) []string {
	return each(parameters, func(p *parameter) string { return p.name })
}

func hasSize(sizes []size, p *parameter) bool {
	return slices.ContainsFunc(sizes, func(s size) bool { return s.of == p })
}

func (f *function) hasArrays() bool { return slices.ContainsFunc(f.parameters, (*parameter).isArray) }

func (f *function) firstIndex() int {
	if f.FromOne {
		return 1
	}
	return 0
}
