package testgen

import (
	"fmt"
	"strconv"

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
		return values[s.parent]
	}
	return e.rows * e.length
}

// resolve evaluates s for the current values, or says why it has no input.
func (s *step) resolve(values []int64) (e extent, err error) {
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
		return e, s.checkSize(e.hi)
	case edgeStep:
		return e, s.checkGraph(e.hi, values[s.parent])
	case textStep:
		if e.lo > e.hi {
			return e, fmt.Errorf("%s has no length, because %d..%d is empty", s.name, e.lo, e.hi)
		}
		if e.lo < 0 {
			return e, s.checkSize(e.lo)
		}
		return e, s.checkSize(e.hi)
	}
	count := e.count(s, values)
	if s.permutation {
		e.lo, e.hi = 1, count
	}
	switch {
	case count == 0:
	case e.lo > e.hi:
		err = fmt.Errorf("%s has no value, because %s..%s is empty", s.name, s.show(e.lo), s.show(e.hi))
	case s.shape.Distinct && uint64(count) > draw.Span(e.lo, e.hi):
		err = fmt.Errorf("%s needs %d distinct values, but %s..%s has only %d", s.name, count, s.show(e.lo), s.show(e.hi), draw.Span(e.lo, e.hi))
	case s.shape.Distinct && count > maxRemembered:
		err = fmt.Errorf("%s has %d distinct values, over the limit of %d", s.name, count, maxRemembered)
	case count > maxValues:
		err = s.checkSize(count)
	}
	return e, err
}

func badFormula(f *formula, err error) error { return fmt.Errorf("%s %w", f.text, err) }

func (s *step) size(f *formula, values []int64) (int64, error) {
	size, err := f.eval(values)
	if err != nil {
		return 0, badFormula(f, err)
	}
	return size, s.checkSize(size)
}

func (s *step) checkSize(size int64) error {
	if size < 0 {
		return fmt.Errorf("the size of %s is %d, which is negative", s.name, size)
	}
	if size > maxValues {
		return fmt.Errorf("the size of %s is %d, over the limit of %d values", s.name, size, maxValues)
	}
	return nil
}

func (s *step) checkGraph(vertices, edges int64) error {
	switch {
	case vertices > maxRemembered || edges > maxRemembered:
		return fmt.Errorf("the graph has %d vertices and %d edges, over the limit of %d each", vertices, edges, maxRemembered)
	case vertices < 0:
		return fmt.Errorf("the graph has %d vertices, which is negative", vertices)
	case s.tree && edges != vertices-1:
		return fmt.Errorf("a tree on %d vertices has %d edges, but the repeat gives %d", vertices, vertices-1, edges)
	case s.connected && edges < vertices-1:
		return fmt.Errorf("a connected graph on %d vertices needs %d edges, but the repeat gives %d", vertices, vertices-1, edges)
	case edges > vertices*(vertices-1)/2:
		return fmt.Errorf("a simple graph on %d vertices has at most %d edges, but the repeat gives %d", vertices, vertices*(vertices-1)/2, edges)
	}
	return nil
}

// enterRepeat stores the count of the repeat at index i and checks its graph,
// which can be impossible even when no edge follows. It returns the index of
// that graph's edge step, or 0 if there is none.
func (d *Description) enterRepeat(i int, count int64, values []int64) (edge int, err error) {
	values[i] = count
	for j := i + 1; j < d.steps[i].next; j = d.steps[j].next {
		if d.steps[j].kind == edgeStep {
			_, err = d.steps[j].resolve(values)
			return j, err
		}
	}
	return 0, nil
}

func (s *step) show(value int64) string { return string(appendNumber(nil, value, s.decimals)) }

func appendNumber(text []byte, value int64, decimals int) []byte {
	if decimals == 0 {
		return strconv.AppendInt(text, value, 10)
	}
	if value < 0 {
		text, value = append(text, '-'), -value
	}
	unit := tenTo(decimals)
	text = strconv.AppendInt(text, value/unit, 10)
	// The added unit keeps the leading zeros, and its 1 becomes the point.
	point := len(text)
	text = strconv.AppendInt(text, unit+value%unit, 10)
	text[point] = '.'
	return text
}
