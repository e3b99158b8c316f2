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
	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
	"arbitru/testgen/internal/pattern"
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
	maxWords       = 100 // in a choice
	maxRequires    = 20
	// maxProbes bounds the steps that Parse tries. Only variants can reach it.
	maxProbes = 2_000_000
	// maxRemembered bounds what validation must hold: distinct values, vertices and edges.
	maxRemembered = 10_000_000
)

// Error is a fault in a text: the description for Parse and Draw, the
// narrowing for With, the input for Validate and Shrink.
type Error struct {
	Line   int // from 1
	Reason message.Text
}

// Message gives the line and the reason.
func (e *Error) Message() message.Text {
	return message.With("describe.at_line", "line", e.Line, "why", e.Reason)
}

// Error gives Message in English.
func (e *Error) Error() string { return e.Message().Clauses() }

// errorAt takes a code and its arguments as message.With does.
func errorAt(line int, code string, pairs ...any) *Error {
	return &Error{Line: line, Reason: message.With(code, pairs...)}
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
	// tried counts the steps that this took.
	tried int
	// settled is the step from which no draw can be turned down, so that the input streams.
	settled int
	// described holds the steps as they were before any narrowing.
	described []step
}

type stepKind int

const (
	numberStep stepKind = iota // a number, an array or a matrix; a choice of words counts from 0
	textStep                   // a word, or rows of them
	edgeStep                   // the two ends of an edge
	repeatStep                 // also a variant, which runs once or not at all
)

type graphKind int

const (
	simpleGraph graphKind = iota
	connectedGraph
	treeGraph
	directedGraph
	acyclicGraph
	intervals // edges that share no end, in order
)

func (k graphKind) isConnected() bool { return k == connectedGraph || k == treeGraph }
func (k graphKind) isDirected() bool  { return k >= directedGraph }

// A step is one named item or one repeat. Steps lie in a flat list, in the
// order written; a step's index is also the slot of its current value, which
// for a repeat is its count.
type step struct {
	kind    stepKind
	name    string
	partner string // an edge's second name
	line    int
	parent  int // the enclosing repeat or variant, or outermost
	loop    int // the enclosing repeat, or outermost
	next    int // the step after this one and its body

	endsLine bool
	// mayLackLine marks the end of a line of variants alone, which is left out if none is taken.
	mayLackLine bool

	// lo and hi bound a number's value or a word's length. For an edge hi is the
	// number of vertices, for a repeat the count, and for a variant the condition.
	// Only a repeat that runs to the end of the input has lo. A permutation has neither.
	lo, hi       *formula
	rows, length *formula // nil where the item lacks that dimension
	sumLo, sumHi *formula // sumHi is nil if the sum is free

	shape       draw.Shape // of a repeat, only Distinct and Fill
	permutation bool
	decimals    int // a real is held as an integer, times 10^decimals
	words       []string
	alphabet    string
	once        string
	pattern     *pattern.Pattern
	freeLength  bool // only the pattern bounds the length
	graph       graphKind
	backbone    draw.Backbone
	variant     bool

	prime    bool
	topPrime int64   // the greatest prime of the range, if that is the same in every input
	ending   *ending // of an array or a repeat with until
	lengthOf string  // the item, if the step is the unwritten length of such an array or repeat
	hasHole  bool    // the range may hold the first number of an end mark
	hole     int64   // that number

	requires []*requirement // those that can be decided once this step is done
	watched  []int          // the steps of this block whose values a requirement needs
	pivots   []int64        // the constants that conditions compare this value with

	controls   bool  // a later formula uses the value
	sizes      bool  // the value decides how long the input is
	scales     bool  // a later upper bound uses the value
	opens      bool  // a later lower bound uses it
	selects    bool  // a variant's condition uses the value
	positional bool  // a formula uses the position in this array or repeat
	steady     bool  // it comes in every turn of its repeat, with the same bounds
	tuples     bool  // the turns of this repeat differ by construction
	redraws    bool  // a turn of this block may be turned down
	summed     []int // the steps that add up over this repeat
}

const outermost = -1

// Positions have slots of their own, after those of the steps.
const positionSlots = maxSteps + maxNesting

func newValues() []int64 { return make([]int64, 2*positionSlots) }

func (s *step) isScalar() bool { return s.kind == numberStep && s.length == nil }

// isColumn reports whether a scalar's values over its repeat form one sequence.
func (s *step) isColumn() bool {
	return s.isScalar() && s.isShaped() && (s.loop != outermost || !s.shape.Look.IsOfNumber())
}

// isShaped reports whether each value of s depends on the others.
func (s *step) isShaped() bool {
	return s.shape.Distinct || s.shape.Order != draw.Unsorted ||
		s.shape.Fill == draw.Equal || s.shape.Look != draw.Plain
}

// isOpen reports whether s is a repeat whose count is not in the input.
func (s *step) isOpen() bool { return s.kind == repeatStep && s.lo != nil }

// sumsOverTurns reports whether s has a sum, to which each turn adds one number.
func (s *step) sumsOverTurns() bool { return s.sumHi != nil && s.length == nil }

// letters holds every letter of a word, which is kept as its place here.
func (s *step) letters() string { return s.alphabet + s.once }

func (s *step) formulas() []*formula {
	var present []*formula
	for _, f := range [...]*formula{s.lo, s.hi, s.rows, s.length, s.sumLo, s.sumHi} {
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

// depth counts the blocks round the steps whose parent is block.
func (d *Description) depth(block int) (depth int) {
	for ; block != outermost; block = d.steps[block].parent {
		depth++
	}
	return depth
}

// variesInLoop reports whether one of the formulas can change between the turns of a repeat.
func (d *Description) variesInLoop(loop int, formulas ...*formula) (varies bool) {
	for _, f := range formulas {
		f.each(variable, func(slot int) { varies = varies || slot > loop })
		f.each(position, func(owner int) { varies = varies || owner >= loop })
	}
	return varies
}

func (d *Description) find(name string) (index int, found bool) {
	for i := range d.steps {
		if s := &d.steps[i]; s.kind != repeatStep && (s.name == name || s.partner == name) {
			return i, true
		}
	}
	return 0, false
}
