// Package reference owns the Go solutions that a problem can name as its model,
// as in model = "builtin:gondola". Each is tested against an independent brute
// force. The package knows nothing of problem folders, limits or judging.
package reference

import (
	"io"
	"maps"
	"slices"
)

// Solution reads one input and writes its answer. It accepts sizes and values
// well beyond its statement's, since people edit copies of the built-in
// problems, and returns an error for an input that it cannot answer.
type Solution func(input io.Reader, answer io.Writer) error

var solutions = map[string]Solution{
	"gladiatori": gladiatori,
	"gondola":    gondola,
	"split":      split,
}

// Lookup returns the solution with the given name.
func Lookup(name string) (solution Solution, found bool) {
	solution, found = solutions[name]
	return solution, found
}

// Names lists the solutions in alphabetical order.
func Names() []string { return slices.Sorted(maps.Keys(solutions)) }
