package testgen

import (
	"bytes"
	"math/bits"
)

// A node is part of an input, held whole for shrinking. A number or a letter
// (by its place in the alphabet) is a value. The kids of a block are its steps;
// of a repeat, its turns, which are blocks; of a table, its rows, even if there
// is only one; of a row or an edge, its values.
type node struct {
	value int64
	kids  []node
}

func (d *Description) readTree(input []byte) (node, error) {
	v := d.newValidator(bytes.NewReader(input))
	for i := range v.kept {
		v.kept[i] = &keptValues{}
	}
	if err := v.run(); err != nil {
		return node{}, err
	}
	return v.replay(0, len(d.steps)), nil
}

// replay deals the kept values of a valid input out into a tree.
func (v *validator) replay(from, to int) node {
	var block node
	for i := from; i < to; i = v.steps[i].next {
		s := &v.steps[i]
		kept := v.kept[i]
		e, _ := s.resolve(v.values) // it succeeded on these very values
		var n node
		switch {
		case s.kind == repeatStep:
			v.values[i] = kept.values[0]
			kept.values = kept.values[1:]
			n.kids = make([]node, v.values[i])
			for turn := range n.kids {
				v.values[positionSlots+i] = int64(turn) + 1
				n.kids[turn] = v.replay(i+1, s.next)
			}
		case s.kind == edgeStep:
			n = kept.takeRow(2)
		case s.isScalar():
			n.value = kept.values[0]
			kept.values = kept.values[1:]
			v.values[i] = n.value
		default:
			for _, length := range kept.lengths[:e.rows] {
				n.kids = append(n.kids, kept.takeRow(length))
			}
			kept.lengths = kept.lengths[e.rows:]
		}
		block.kids = append(block.kids, n)
	}
	return block
}

func (k *keptValues) takeRow(length int64) node {
	row := node{kids: convert(k.values[:length], func(value int64) node { return node{value: value} })}
	k.values = k.values[length:]
	return row
}

// walk visits, in the input's order, every step of the block that starts at step from.
func (d *Description) walk(block *node, from int, visit func(step int, n *node)) {
	for k := range block.kids {
		n := &block.kids[k]
		if d.steps[from].kind == repeatStep {
			for turn := range n.kids {
				d.walk(&n.kids[turn], from+1, visit)
			}
		} else {
			visit(from, n)
		}
		from = d.steps[from].next
	}
}

// eachValue visits the numbers, letters or vertices of one step's node.
func (s *step) eachValue(n *node, visit func(leaf *node)) {
	if s.isScalar() {
		visit(n)
	}
	for i := range n.kids {
		if s.kind == edgeStep {
			visit(&n.kids[i])
		}
		for j := range n.kids[i].kids {
			visit(&n.kids[i].kids[j])
		}
	}
}

// writeBlock prints the block that starts at step i.
func (d *Description) writeBlock(out *printer, block *node, i int) {
	for k := 0; k < len(block.kids); k, i = k+1, d.steps[i].next {
		s := &d.steps[i]
		n := &block.kids[k]
		switch {
		case s.kind == repeatStep:
			for turn := range n.kids {
				d.writeBlock(out, &n.kids[turn], i+1)
			}
		case s.isScalar() || s.kind == edgeStep:
			s.eachValue(n, func(leaf *node) { out.value(s, leaf.value) })
		default:
			s.writeRows(out, n.kids)
		}
		out.finish(s)
	}
}

func (s *step) writeRows(out *printer, rows []node) {
	letters := s.letters()
	for _, row := range rows {
		for j, leaf := range row.kids {
			if s.kind == textStep {
				out.letter(letters[leaf.value], j == 0)
			} else {
				out.value(s, leaf.value)
			}
		}
		if s.rows != nil {
			out.endLine()
		}
	}
}

// A cost orders inputs: fewer values first, then a smaller 128-bit sum of magnitudes.
type cost [3]uint64

func (d *Description) costOf(root *node) (c cost) {
	d.walk(root, 0, func(i int, n *node) {
		d.steps[i].eachValue(n, func(leaf *node) {
			var carry uint64
			c[2], carry = bits.Add64(c[2], magnitude(leaf.value), 0)
			c[0], c[1] = c[0]+1, c[1]+carry
		})
	})
	return c
}
