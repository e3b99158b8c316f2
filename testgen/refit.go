package testgen

import (
	"math"
	"slices"
)

// A cut says which elements to remove from the lists whose size was lowered. Without one, each loses its tail.
type cut struct {
	size    *node // the scalar that was lowered
	at      int64 // the first place removed, from 0
	removed int64
}

// A refitter copies an edited tree, trimming lists and clamping values until
// they agree with the description again. It is a best effort: what it returns
// must still be validated.
type refitter struct {
	*Description
	cut
	values  []int64
	sources []*node // by step, the node that each current value came from
	// counts holds the edge counts that had to drop with their graph's vertices.
	counts map[*node]int64
	// room is how many more elements the lists may have.
	room   int64
	failed bool
}

func (d *Description) refit(root *node, c cut) (node, bool) {
	return d.refitWithin(root, c, math.MaxInt64)
}

// refitWithin fails if the lists would have more than so many elements in all.
func (d *Description) refitWithin(root *node, c cut, room int64) (node, bool) {
	r := refitter{
		Description: d, cut: c, values: newValues(), sources: make([]*node, len(d.steps)), counts: map[*node]int64{},
		room: room,
	}
	fitted := r.block(root, 0)
	if r.failed && len(r.counts) > 0 {
		r.failed = false
		fitted = r.block(root, 0)
	}
	return fitted, !r.failed
}

func (r *refitter) block(old *node, i int) node {
	block := node{kids: make([]node, len(old.kids))}
	for k := 0; k < len(old.kids); k, i = k+1, r.steps[i].next {
		s := &r.steps[i]
		n := &old.kids[k]
		e, err := s.resolve(r.values)
		switch {
		case err != nil:
			r.failed = true
			return block
		case s.isOpen():
			block.kids[k] = r.repeat(i, n, min(max(int64(len(n.kids)), e.lo), e.hi))
		case s.kind == repeatStep:
			block.kids[k] = r.repeat(i, n, e.hi)
		case s.kind == edgeStep:
			block.kids[k] = node{kids: slices.Clone(n.kids)}
		case s.isScalar():
			value, lowered := r.counts[n]
			if !lowered {
				value = r.renumber(s, n.value)
			}
			r.values[i] = s.nearest(value, e)
			r.sources[i] = n
			block.kids[k].value = r.values[i]
		default:
			block.kids[k] = r.table(s, n, e)
		}
	}
	return block
}

// isCut reports whether f depends on the size that was lowered.
func (r *refitter) isCut(f *formula) (found bool) {
	if r.size != nil {
		f.eachSlot(func(slot int) { found = found || r.sources[slot] == r.size })
	}
	return found
}

// renumber keeps a value that looks like a position pointing at the same element.
func (r *refitter) renumber(s *step, value int64) int64 {
	if s.isPlaced() && (r.isCut(s.length) || s.length == nil && r.isCut(r.steps[s.loop].hi)) && value > r.at+1 {
		// Position 1 holds the parent of vertex 2.
		return max(value-r.removed, r.at+1)
	}
	if value <= r.at || s.sizes || s.permutation || !r.isCut(s.hi) {
		return value
	}
	return max(value-r.removed, r.at+1)
}

// trim brings a list to the length that its formula now gives.
func (r *refitter) trim(list []node, length int64, f *formula) []node {
	extra := int64(len(list)) - length
	r.room -= length
	switch {
	case extra < 0 && len(list) == 0, r.room < 0:
		r.failed = true
		return nil
	case extra < 0:
		return append(slices.Clone(list), slices.Repeat(list[len(list)-1:], int(-extra))...)
	case extra == 0 || !r.isCut(f):
		return list[:length]
	}
	// In a list of 2*n values, a cut in n stands twice as far along.
	at := min(r.at*max(extra/r.removed, 1), length)
	return slices.Concat(list[:at], list[at+extra:])
}

func (r *refitter) table(s *step, old *node, e extent) node {
	table := node{kids: slices.Clone(r.trim(old.kids, e.rows, s.rows))}
	for i := range table.kids {
		row := &table.kids[i]
		if s.kind == textStep {
			row.kids = slices.Clone(r.trim(row.kids, min(max(int64(len(row.kids)), e.lo), e.hi), s.hi))
		} else {
			row.kids = slices.Clone(r.trim(row.kids, e.length, s.length))
		}
	}
	switch {
	case s.once != "":
		restoreOnce(s, s.leaves(&table))
	case s.kind == textStep:
	case s.shape.Distinct:
		s.squeeze(s.leaves(&table), e)
	default:
		position := int64(0)
		s.eachValue(&table, func(leaf *node) {
			position++
			if s.positional && s.boundsAt(position, r.values, &e) != nil {
				r.failed = true
			}
			leaf.value = s.nearest(r.renumber(s, leaf.value), e)
		})
		if s.sumHi != nil {
			r.meetSum(s, s.leaves(&table), e)
		}
	}
	return table
}

func (r *refitter) repeat(i int, old *node, count int64) node {
	s := &r.steps[i]
	turns := old.kids
	_, err := r.enterRepeat(i, count, r.values)
	edge := r.edgeOf(i)
	if edge != 0 && r.steps[edge].graph != intervals && r.isCut(r.steps[edge].hi) {
		turns = r.contract(turns, r.placeInBlock(edge), r.steps[edge].graph.isDirected())
		if int64(len(turns)) < count {
			if s.hi.op == variable {
				r.counts[r.sources[s.hi.value]] = int64(len(turns))
			}
			r.failed = true
		}
	}
	if r.failed = r.failed || err != nil; r.failed {
		return node{}
	}
	if s.variant && len(turns) == 0 && count > 0 {
		turns = []node{r.blankBlock(i)}
	}
	turns = r.trim(turns, count, s.hi)
	for j := i + 1; j < s.next && len(turns) > 0; j = r.steps[j].next {
		item := &r.steps[j]
		if item.graph == intervals || item.isScalar() && (item.shape.Distinct || item.sumHi != nil) {
			turns = r.refitColumn(turns, j)
		}
	}
	fitted := node{kids: make([]node, len(turns))}
	for turn := range turns {
		r.values[positionSlots+i] = int64(turn) + 1
		fitted.kids[turn] = r.block(&turns[turn], i+1)
	}
	return fitted
}

func (r *refitter) placeInBlock(i int) (place int) {
	for j := r.steps[i].parent + 1; j < i; j = r.steps[j].next {
		place++
	}
	return place
}

// contract merges each removed vertex into a neighbour, so that a tree stays a
// tree and a connected graph connected, and drops the loops and repeats that
// this makes.
func (r *refitter) contract(turns []node, place int, directed bool) []node {
	endsOf := func(turn node) (u, v int64) { return turn.kids[place].kids[0].value, turn.kids[place].kids[1].value }
	isRemoved := func(vertex int64) bool { return vertex > r.at && vertex <= r.at+r.removed }
	highest := int64(0)
	for _, turn := range turns {
		u, v := endsOf(turn)
		highest = max(highest, u, v)
	}
	merged := make(forest, highest+1)
	for _, turn := range turns {
		u, v := endsOf(turn)
		u = merged.root(u)
		v = merged.root(v)
		if isRemoved(u) {
			merged.hang(u, v)
		} else if isRemoved(v) {
			merged.hang(v, u)
		}
	}
	var kept []node
	seen := newSet(int64(len(turns)), uint64((highest+1)*(highest+1)))
	for _, turn := range turns {
		u, v := endsOf(turn)
		u, v = merged.root(u), merged.root(v)
		key := min(u, v)*(highest+1) + max(u, v)
		if directed {
			key = u*(highest+1) + v
		}
		if u == v || !seen.add(uint64(key)) {
			continue
		}
		ends := []node{{value: u}, {value: v}}
		for k := range ends {
			if ends[k].value > r.at {
				ends[k].value -= r.removed
			}
		}
		turn.kids = slices.Clone(turn.kids)
		turn.kids[place].kids = ends
		kept = append(kept, turn)
	}
	return kept
}
