package testgen

import (
	"fmt"
	"io"
	"strings"

	"arbitru/testgen/internal/draw"
)

// Report is what Validate learned of a valid input.
type Report struct {
	// Bounds lists the description's bounds, in the same order for every input.
	Bounds []Bound
	// Holds says, for each claim given, whether it is true of the input.
	Holds []bool
}

// Bound is one end of a range in a description.
type Bound struct {
	Line    int    // of the description
	Text    string // such as "n = 10^5" or "length of s = 1"
	Reached bool   // some value of the input equals it
}

// Validate reads an input to its end and returns an *Error, with the input's
// line, unless it matches d exactly: single spaces, a line feed after every
// line, no leading zeros. It streams, keeping only the values that a claim
// mentions. The claims must come from this description or one it was narrowed from.
func (d *Description) Validate(r io.Reader, claims ...*Claim) (Report, error) {
	v := d.newValidator(r)
	for _, claim := range claims {
		for _, name := range claim.names {
			if i, found := d.find(name); found && v.states[i].kept == nil {
				v.states[i].kept = &keptValues{}
			}
		}
	}
	if err := v.run(); err != nil {
		return Report{}, err
	}
	report := Report{Bounds: v.bounds()}
	if len(claims) == 0 {
		return report, nil
	}
	environment := d.environment(func(i int) *keptValues { return v.states[i].kept })
	for _, claim := range claims {
		holds, err := claim.holds(environment)
		if err != nil {
			return Report{}, err
		}
		report.Holds = append(report.Holds, holds)
	}
	return report, nil
}

type validator struct {
	*Description
	scanner
	values []int64
	states []stepState
	read   int64
}

// stepState is what a validator remembers of one step.
type stepState struct {
	reachedLo, reachedHi bool
	kept                 *keptValues // nil unless someone needs the values

	// The sequence or graph being read.
	seen     int64
	previous int64
	twins    twinFinder
	parts    forest
	joined   int64
}

// keptValues is all that one step read, in order, and the length of each row or word.
type keptValues struct{ values, lengths []int64 }

func (k *keptValues) add(value int64) {
	if k != nil {
		k.values = append(k.values, value)
	}
}

func (k *keptValues) endRow(length int64) {
	if k != nil {
		k.lengths = append(k.lengths, length)
	}
}

func (d *Description) newValidator(r io.Reader) *validator {
	return &validator{Description: d, scanner: newScanner(r), values: make([]int64, len(d.steps)), states: make([]stepState, len(d.steps))}
}

func (v *validator) run() error {
	if err := v.block(0, len(v.steps)); err != nil {
		return err
	}
	return v.end()
}

func (v *validator) bounds() []Bound {
	var bounds []Bound
	for i := range v.steps {
		s := &v.steps[i]
		if s.lo == nil || s.lo.text == s.hi.text {
			continue
		}
		subject := s.name
		if s.kind == textStep {
			subject = "length of " + s.name
		}
		bounds = append(bounds,
			Bound{s.line, subject + " = " + s.lo.text, v.states[i].reachedLo},
			Bound{s.line, subject + " = " + s.hi.text, v.states[i].reachedHi})
	}
	return bounds
}

func (v *validator) block(from, to int) error {
	for i := from; i < to; i = v.steps[i].next {
		s, state := &v.steps[i], &v.states[i]
		e, err := s.resolve(v.values)
		switch {
		case err != nil:
			return v.fail("%v", err)
		case s.kind == repeatStep:
			err = v.repeat(i, e.hi)
		case s.kind == edgeStep:
			err = v.edge(s, state, e.hi)
		case s.isScalar():
			v.values[i], err = v.value(s, state, &e)
		default:
			err = v.table(s, state, &e)
		}
		if err == nil && s.endsLine && s.rows == nil {
			err = v.endLine(s.name)
		}
		if err != nil {
			return err
		}
		if v.read > maxValues {
			return v.fail("the input has more than %d values", maxValues)
		}
	}
	return nil
}

func (v *validator) repeat(i int, count int64) error {
	end := v.steps[i].next
	edge, err := v.enterRepeat(i, count, v.values)
	if err != nil {
		return v.fail("%v", err)
	}
	for j := i + 1; j < end; j++ {
		v.states[j].seen = 0
	}
	for range count {
		if err := v.block(i+1, end); err != nil {
			return err
		}
	}
	if graph := &v.states[edge]; edge != 0 && count > 0 && v.steps[edge].connected {
		if parts := int64(len(graph.parts)-1) - graph.joined; parts > 1 {
			return errorAt(v.line-1, "the graph that ends here is not connected: it falls into %d parts", parts)
		}
	}
	return nil
}

func (v *validator) table(s *step, state *stepState, e *extent) error {
	state.seen = 0
	for row := int64(0); row < e.rows && v.read <= maxValues; row++ {
		if s.kind == textStep {
			if err := v.word(s, state, e); err != nil {
				return err
			}
		} else {
			for range e.length {
				if _, err := v.value(s, state, e); err != nil {
					return err
				}
			}
			state.kept.endRow(e.length)
		}
		if s.rows != nil {
			if err := v.endLine("a row of " + s.name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *validator) value(s *step, state *stepState, e *extent) (int64, error) {
	value, ok := v.number(s.decimals)
	if !ok {
		return 0, v.fail("expected %s, %s, but found %s", label(s, state, e), spelling(s), v.found())
	}
	if value <= e.lo || value >= e.hi {
		if value < e.lo || value > e.hi {
			return 0, v.fail("%s is %s, outside %s..%s", label(s, state, e), s.show(value), s.show(e.lo), s.show(e.hi))
		}
		state.reachedLo = state.reachedLo || value == e.lo
		state.reachedHi = state.reachedHi || value == e.hi
	}
	if s.shape.Distinct || s.shape.Order != draw.Unsorted {
		if err := v.checkShape(s, state, e, value); err != nil {
			return 0, err
		}
	}
	state.kept.add(value)
	state.previous = value
	state.seen++
	v.read++
	return value, nil
}

func (v *validator) checkShape(s *step, state *stepState, e *extent, value int64) error {
	var must string
	switch {
	case s.shape.Order == draw.Unsorted:
		if state.seen == 0 {
			state.twins.start(e.count(s, v.values), draw.Span(e.lo, e.hi))
		}
		if twin, line, found := state.twins.add(uint64(value-e.lo), v.line); found {
			return errorAt(line, "the value %s of %s came before; the values must be distinct", s.show(e.lo+int64(twin)), s.name)
		}
	case state.seen == 0:
	case value == state.previous && s.shape.Distinct:
		must = "distinct"
	case value < state.previous && s.shape.Order == draw.Ascending:
		must = "ascending"
	case value > state.previous && s.shape.Order == draw.Descending:
		must = "descending"
	}
	if must == "" {
		return nil
	}
	return v.fail("%s is %s, after %s; the values must be %s", label(s, state, e), s.show(value), s.show(state.previous), must)
}

// label names the value being read, counting from 1.
func label(s *step, state *stepState, e *extent) string {
	switch {
	case s.isScalar():
		return s.name
	case s.rows == nil:
		return fmt.Sprintf("value %d of the %d in %s", state.seen+1, e.length, s.name)
	default:
		return fmt.Sprintf("value %d in row %d of %s", state.seen%e.length+1, state.seen/e.length+1, s.name)
	}
}

func spelling(s *step) string {
	if s.decimals > 0 {
		return fmt.Sprintf("a number with at most %d decimals", s.decimals)
	}
	return "a plainly written integer"
}

func (v *validator) word(s *step, state *stepState, e *extent) error {
	length := int64(0)
	isAbsent := e.hi == 0 || e.lo == 0 && v.peek() == '\n'
	if !isAbsent {
		if !v.separator() || v.peek() <= ' ' {
			return v.fail("expected the word %s but found %s", s.name, v.found())
		}
		for ; v.peek() > ' '; v.skip() {
			letter := strings.IndexByte(s.alphabet, v.unread[0])
			if length++; letter < 0 {
				return v.fail("letter %d of %s is %q, which is not in its alphabet", length, s.name, v.unread[:1])
			}
			if length > e.hi {
				return v.fail("%s has more than %d letters", s.name, e.hi)
			}
			state.kept.add(int64(letter))
		}
	}
	if length < e.lo {
		return v.fail("%s has %d letters, fewer than %d", s.name, length, e.lo)
	}
	state.reachedLo = state.reachedLo || length == e.lo
	state.reachedHi = state.reachedHi || length == e.hi
	state.kept.endRow(length)
	v.read += length
	return nil
}

func (v *validator) edge(s *step, state *stepState, vertices int64) error {
	var ends [2]int64
	for i, name := range [...]string{s.name, s.partner} {
		vertex, ok := v.number(0)
		if !ok {
			return v.fail("expected the vertex %s but found %s", name, v.found())
		}
		if vertex < 1 || vertex > vertices {
			return v.fail("%s is %d, outside 1..%d", name, vertex, vertices)
		}
		ends[i] = vertex
		state.kept.add(vertex)
	}
	if state.seen == 0 {
		state.joined = 0
		if !s.tree {
			state.twins.start(v.values[s.parent], uint64(vertices*vertices))
		}
		if s.connected {
			state.parts = make(forest, vertices+1)
		}
	}
	state.seen++
	v.read += 2
	low, high := min(ends[0], ends[1]), max(ends[0], ends[1])
	switch {
	case low == high:
		return v.fail("the edge %d %d is a loop", low, high)
	case s.connected && state.parts.join(high, low):
		state.joined++
	case s.tree:
		return v.fail("the edge %d %d closes a cycle, so this is not a tree", ends[0], ends[1])
	}
	if !s.tree {
		if twin, line, found := state.twins.add(uint64((low-1)*vertices+high-1), v.line); found {
			return errorAt(line, "the edge between %d and %d came before", int64(twin)/vertices+1, int64(twin)%vertices+1)
		}
	}
	return nil
}
