// Package testgen owns input descriptions. One description, such as
//
//	n: 1..10^5, q: 1..n
//	a[n]: -1000..1000
//	repeat q
//	  l: 1..n, r: l..n
//
// generates inputs, validates them and shrinks a failing one. The package also
// holds the built-in generators. It knows nothing of problems, files or programs.
package testgen

import (
	"fmt"

	"arbitru/testgen/internal/draw"
)

// Version belongs in the key of every cached test. It is raised whenever the
// same description or built-in generator and the same seed give other bytes.
const Version = 1

// Limits on a description. They keep every operation on one quick.
const (
	maxTextBytes   = 16 << 10
	maxSteps       = 100
	maxNesting     = 4
	maxControlling = 12
	maxDecimals    = 12
	maxValues      = 50_000_000
	// maxRemembered bounds what validation must hold: distinct values, vertices and edges.
	maxRemembered = 10_000_000
)

// Error is a fault in a text: the description for Parse and Generate, the
// narrowing for With, the input for Validate and Shrink.
type Error struct {
	Line   int // from 1
	Reason string
}

// Error gives the line and the reason.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Reason: fmt.Sprintf(format, args...)}
}

// Description is a parsed input description. It never changes, so it is safe
// for concurrent use.
type Description struct {
	steps []step
	// irregular is set when trying the ends of each range does not prove that
	// every value between them works, so generation has to look ahead.
	irregular bool
	// probes is how many values of each controlling range are tried.
	probes int
}

type stepKind int

const (
	numberStep stepKind = iota // a number, an array or a matrix
	textStep                   // a word, or rows of them
	edgeStep                   // the two ends of an edge
	repeatStep
)

// A step is one named item or one repeat. Steps lie in a flat list, in the
// order written; a step's index is also the slot of its current value, which
// for a repeat is its count.
type step struct {
	kind     stepKind
	name     string
	partner  string // an edge's second name
	line     int
	parent   int // the enclosing repeat, or outermost
	next     int // the step after this one and its body
	endsLine bool

	// lo and hi bound a number's value or a word's length. For an edge hi is the
	// number of vertices, and for a repeat the count. A permutation has neither.
	lo, hi       *formula
	rows, length *formula // nil where the item lacks that dimension

	shape       draw.Shape
	permutation bool
	decimals    int // a real is held as an integer, times 10^decimals
	alphabet    string
	tree        bool
	connected   bool
	backbone    draw.Backbone

	controls bool // a later formula uses the value
	sizes    bool // the value decides how long the input is
}

const outermost = -1

func (s *step) isScalar() bool { return s.kind == numberStep && s.length == nil }

// isColumn reports whether a scalar's values over its repeat form one sequence.
func (s *step) isColumn() bool {
	return s.isScalar() && (s.shape.Distinct || s.shape.Order != draw.Unsorted || s.shape.Fill == draw.Equal)
}

func (s *step) formulas() []*formula {
	var present []*formula
	for _, f := range [...]*formula{s.lo, s.hi, s.rows, s.length} {
		if f != nil {
			present = append(present, f)
		}
	}
	return present
}

// blockEnd returns the index after the last step that can see step i.
func (d *Description) blockEnd(i int) int {
	if parent := d.steps[i].parent; parent != outermost {
		return d.steps[parent].next
	}
	return len(d.steps)
}

func (d *Description) find(name string) (index int, found bool) {
	for i := range d.steps {
		if s := &d.steps[i]; s.kind != repeatStep && (s.name == name || s.partner == name) {
			return i, true
		}
	}
	return 0, false
}
