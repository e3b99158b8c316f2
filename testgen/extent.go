package testgen

import (
	"strconv"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// An extent is a step with its formulas evaluated.
type extent struct {
	lo, hi       int64
	rows, length int64 // 1 where the step lacks that dimension
}

// count is the number of values in the sequence that a number step belongs to.
func (e *extent) count(s *step, values []int64) int64 {
	if s.isColumn() {
		return values[s.loop]
	}
	return e.rows * e.length
}

// resolve evaluates s for the current values, or says why it has no input.
func (s *step) resolve(values []int64) (e extent, err error) {
	if s.positional && s.kind == numberStep {
		return s.resolvePlaced(values)
	}
	e.rows, e.length = 1, 1
	if s.hi != nil {
		if e.hi, err = s.hi.eval(values); err != nil {
			return e, badFormula(s.hi, err)
		}
	}
	if s.lo != nil {
		if e.lo, err = s.lo.eval(values); err != nil {
			return e, badFormula(s.lo, err)
		}
	}
	if s.rows != nil {
		if e.rows, err = s.size(s.rows, values); err != nil {
			return e, err
		}
	}
	if s.length != nil {
		if e.length, err = s.size(s.length, values); err != nil {
			return e, err
		}
	}
	switch s.kind {
	case repeatStep:
		return e, s.checkLengths(e)
	case edgeStep:
		return e, s.checkGraph(e.hi, values[s.loop])
	case textStep:
		err = s.checkText(&e)
		return e, err
	}
	count := e.count(s, values)
	if s.permutation {
		e.lo, e.hi = 1, count
	}
	switch {
	case count == 0:
	case e.lo > e.hi:
		err = s.emptyRange(e)
	case s.shape.Distinct && uint64(count) > draw.Span(e.lo, e.hi):
		err = message.NewError("impossible.too_few_distinct",
			"name", s.name, "count", count, "lo", s.show(e.lo), "hi", s.show(e.hi), "available", draw.Span(e.lo, e.hi))
	case s.shape.Distinct && count > maxRemembered:
		err = message.NewError("impossible.too_many_distinct", "name", s.name, "count", count, "most", maxRemembered)
	case count > maxValues:
		err = s.checkSize(count)
	}
	if s.isSparse() && count > 0 && err == nil {
		return s.resolveSparse(e, count)
	}
	if s.sumHi != nil && s.length != nil && err == nil {
		err = s.sumFault(e, count, values)
	}
	return e, err
}

func (s *step) emptyRange(e extent) error {
	return message.NewError("impossible.no_value", "name", s.name, "lo", s.show(e.lo), "hi", s.show(e.hi))
}

// resolvePlaced tries the ends and the middle of an array whose bounds change with the position.
func (s *step) resolvePlaced(values []int64) (e extent, err error) {
	e.rows = 1
	e.length, err = s.size(s.length, values)
	for _, position := range [...]int64{1, (e.length + 1) / 2, e.length} {
		if e.length > 0 && err == nil {
			err = s.boundsAt(position, values, &e)
		}
	}
	return e, err
}

// boundsAt sets the bounds in e to those at a position of an array.
func (s *step) boundsAt(position int64, values []int64, e *extent) (err error) {
	values[positionSlots+s.next-1] = position
	if e.lo, err = s.lo.eval(values); err != nil {
		err = badFormula(s.lo, err)
	} else if e.hi, err = s.hi.eval(values); err != nil {
		err = badFormula(s.hi, err)
	} else if e.lo > e.hi {
		err = s.emptyRange(*e)
	}
	if err != nil {
		return message.NewError("impossible.at_position", "position", position, "why", err)
	}
	return nil
}

// checkLengths checks the range of a word's length or of a repeat's count.
func (s *step) checkLengths(e extent) error {
	switch {
	case e.lo > e.hi && s.lo != nil:
		return message.NewError("impossible.no_length", "name", s.name, "lo", e.lo, "hi", e.hi)
	case e.lo < 0:
		return s.checkSize(e.lo)
	}
	return s.checkSize(e.hi)
}

// checkText also brings the length within that of the pattern.
func (s *step) checkText(e *extent) error {
	if err := s.checkLengths(*e); err != nil {
		return err
	}
	if letters := e.rows * e.lo; letters < int64(len(s.once)) {
		return message.NewError("impossible.no_room_for_once", "name", s.name, "room", letters, "letters", len(s.once))
	}
	if p := s.pattern; p != nil {
		if e.lo > p.Longest || e.hi < p.Shortest {
			return message.NewError("impossible.pattern_length", "name", s.name, "lo", e.lo, "hi", e.hi)
		}
		e.lo, e.hi = max(e.lo, p.Shortest), min(e.hi, p.Longest)
	}
	return nil
}

func badFormula(f *formula, err error) error {
	return message.NewError("impossible.formula",
		"formula", f.text, "why", err)
}

func (s *step) size(f *formula, values []int64) (int64, error) {
	size, err := f.eval(values)
	if err != nil {
		return 0, badFormula(f, err)
	}
	return size, s.checkSize(size)
}

func (s *step) checkSize(size int64) error {
	if size < 0 {
		return message.NewError("impossible.negative_size", "name", s.name, "size", size)
	}
	if size > maxValues {
		return message.NewError("impossible.large_size", "name", s.name, "size", size, "count", maxValues)
	}
	return nil
}

func (s *step) checkGraph(vertices, edges int64) error {
	most := vertices * (vertices - 1) / 2
	switch s.graph {
	case directedGraph:
		most *= 2
	case intervals:
		if 2*edges > min(vertices, maxRemembered) {
			return message.NewError("impossible.intervals",
				"intervals", edges, "count", 2*edges, "available", min(vertices, maxRemembered))
		}
		return nil
	}
	switch {
	case vertices > maxRemembered || edges > maxRemembered:
		return message.NewError("impossible.large_graph", "vertices", vertices, "edges", edges, "most", maxRemembered)
	case vertices < 0:
		return message.NewError("impossible.negative_vertices", "vertices", vertices)
	case s.graph == treeGraph && edges != vertices-1:
		return message.NewError("impossible.tree_edges", "count", vertices, "needed", vertices-1, "edges", edges)
	case s.graph.isConnected() && edges < vertices-1:
		return message.NewError("impossible.connected_edges", "count", vertices, "needed", vertices-1, "edges", edges)
	case edges > most:
		kind := message.With("impossible.simple")
		if s.graph == directedGraph {
			kind = message.With("impossible.directed")
		}
		return message.NewError("impossible.too_many_edges",
			"kind", kind, "count", vertices, "most", most, "edges", edges)
	}
	return nil
}

// enterRepeat stores the count of the repeat at index i and checks what its turns must be
// together, which can be impossible even when there are none. With an error comes the step at fault.
func (d *Description) enterRepeat(i int, count int64, values []int64) (culprit int, err error) {
	s := &d.steps[i]
	values[i] = count
	if s.variant {
		return i, nil
	}
	for _, j := range s.summed {
		if err := d.steps[j].checkSumOfTurns(count, values); err != nil {
			return j, err
		}
	}
	if edge := d.edgeOf(i); edge != 0 {
		if _, err := d.steps[edge].resolve(values); err != nil {
			return edge, err
		}
	}
	if s.shape.Distinct && count > maxRemembered {
		return i, message.NewError("impossible.too_many_turns", "count", count, "most", maxRemembered)
	}
	if !s.tuples || count == 0 {
		return i, nil
	}
	possible := int64(1)
	for j := i + 1; j < s.next; j++ {
		e, err := d.steps[j].digit(values)
		if err != nil {
			return j, err
		}
		possible = min(possible*int64(min(draw.Span(e.lo, e.hi), maxRemembered)), maxRemembered)
	}
	if possible < count {
		return i, message.NewError("impossible.too_few_turns", "count", count, "possible", possible)
	}
	return i, nil
}

// edgeOf returns the index of the edge in the repeat at i, or 0 if there is none.
func (d *Description) edgeOf(i int) int {
	for j := i + 1; j < d.steps[i].next; j = d.steps[j].next {
		if d.steps[j].kind == edgeStep {
			return j
		}
	}
	return 0
}

func (s *step) show(value int64) string {
	if s.words != nil {
		return quoted(s.words[value])
	}
	return string(appendNumber(nil, value, s.decimals))
}

func appendNumber(text []byte, value int64, decimals int) []byte {
	if decimals == 0 {
		return strconv.AppendInt(text, value, 10)
	}
	if value < 0 {
		text = append(text, '-')
		value = -value
	}
	unit := tenTo(decimals)
	text = strconv.AppendInt(text, value/unit, 10)
	// The added unit keeps the leading zeros, and its 1 becomes the point.
	point := len(text)
	text = strconv.AppendInt(text, unit+value%unit, 10)
	text[point] = '.'
	return text
}
