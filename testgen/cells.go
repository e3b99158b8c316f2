package testgen

import (
	"bytes"
	"cmp"
	"slices"

	"arbitru/testgen/internal/draw"
)

// A cell is one number, letter or vertex of an input that is held as a tree, with the range that it has there.
type cell struct {
	*node
	lo, hi int64
}

func (c cell) set(value int64) { c.value = min(max(value, c.lo), c.hi) }

// eachItem visits, in the input's order, the cells of each number, list, word or edge.
// A visit may change them, and the ranges of later cells follow.
func (d *Description) eachItem(root *node, visit func(step int, cells []cell)) {
	d.eachItemIn(root, 0, newValues(), visit)
}

func (d *Description) eachItemIn(block *node, i int, values []int64, visit func(int, []cell)) {
	for k := 0; k < len(block.kids); k, i = k+1, d.steps[i].next {
		s := &d.steps[i]
		n := &block.kids[k]
		if s.kind == repeatStep {
			values[i] = int64(len(n.kids))
			for turn := range n.kids {
				values[positionSlots+i] = int64(turn) + 1
				d.eachItemIn(&n.kids[turn], i+1, values, visit)
			}
			continue
		}
		if cells := s.cellsOf(n, values); len(cells) > 0 {
			visit(i, cells)
		}
		values[i] = n.value
	}
}

// cellsOf gives nothing if an earlier change has left s no range.
func (s *step) cellsOf(n *node, values []int64) (cells []cell) {
	e, err := s.resolve(values)
	if err != nil {
		return nil
	}
	switch s.kind {
	case textStep:
		e.lo, e.hi = 0, int64(len(s.alphabet))-1
	case edgeStep:
		e.lo = 1
	}
	for place, leaf := range s.leaves(n) {
		if s.isPlaced() && s.boundsAt(int64(place)+1, values, &e) != nil {
			return nil
		}
		cells = append(cells, cell{leaf, e.lo, e.hi})
	}
	return cells
}

// cellsByStep lists the cells of each step, over all its turns.
func (d *Description) cellsByStep(root *node) [][]cell {
	all := make([][]cell, len(d.steps))
	d.eachItem(root, func(i int, cells []cell) { all[i] = append(all[i], cells...) })
	return all
}

// standsOnce reports whether a cell holds a letter that may be moved, but not changed.
func (s *step) standsOnce(c cell) bool { return s.kind == textStep && c.value > c.hi }

// sortAgain puts back in order the lists that must be sorted.
func (d *Description) sortAgain(root *node) {
	d.eachItem(root, func(i int, cells []cell) { sortCells(cells, d.steps[i].shape.Order) })
	for i, cells := range d.cellsByStep(root) {
		if s := &d.steps[i]; s.isScalar() && d.depth(s.parent) == 1 {
			sortCells(cells, s.shape.Order)
		}
	}
}

func sortCells(cells []cell, order draw.Order) {
	if order == draw.Unsorted {
		return
	}
	values := valuesIn(cells)
	slices.SortFunc(values, cmp.Compare)
	if order == draw.Descending {
		slices.Reverse(values)
	}
	for i, c := range cells {
		c.value = values[i]
	}
}

func valuesIn(cells []cell) []int64 {
	values := make([]int64, len(cells))
	for i, c := range cells {
		values[i] = c.value
	}
	return values
}

// A changed input may have so many values. A search tries thousands, so each must be quick to make and to run.
const mostChangedValues = 20_000

// mended writes an edited tree as an input that fits d. It gives nil if that cannot be done.
func (d *Description) mended(root *node) []byte {
	d.sortAgain(root)
	fitted, ok := d.refitWithin(root, cut{}, mostChangedValues)
	if !ok {
		return nil
	}
	return d.written(&fitted)
}

// written gives the input that a tree holds, or nil if that does not fit d.
func (d *Description) written(root *node) []byte {
	out := printer{held: true}
	d.writeBlock(&out, root, 0)
	if d.Fits(bytes.NewReader(out.buffer)) != nil {
		return nil
	}
	return out.buffer
}
