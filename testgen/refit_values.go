package testgen

import (
	"cmp"
	"slices"

	"arbitru/testgen/internal/draw"
)

func (s *step) leaves(n *node) (leaves []*node) {
	s.eachValue(n, func(leaf *node) { leaves = append(leaves, leaf) })
	return leaves
}

// refitColumn copies the turns, with the values of step i distinct or at their sum again.
func (r *refitter) refitColumn(turns []node, i int) []node {
	s := &r.steps[i]
	e, err := s.resolve(r.values)
	// A size that was cut is known by its node, so it is copied only if its sum can fall short.
	if err != nil || s.sumHi != nil && (!s.steady || s.sumLo == nil) {
		return turns
	}
	place := r.placeInBlock(i)
	copies := make([]node, len(turns))
	var leaves []*node
	for turn := range turns {
		copies[turn].kids = slices.Clone(turns[turn].kids)
		item := &copies[turn].kids[place]
		item.kids = slices.Clone(item.kids)
		leaves = append(leaves, s.leaves(item)...)
	}
	switch {
	case s.graph == intervals:
		s.squeeze(leaves, extent{lo: 1, hi: e.hi})
	case s.sumHi == nil:
		s.squeeze(leaves, e)
	default:
		r.meetSum(s, leaves, e)
	}
	return copies
}

// squeeze moves distinct values into their range and keeps their order, which
// turns what is left of a permutation into a permutation.
func (s *step) squeeze(leaves []*node, e extent) {
	if !slices.ContainsFunc(leaves, func(leaf *node) bool { return s.nearest(leaf.value, e) != leaf.value }) {
		return
	}
	slices.SortStableFunc(leaves, func(a, b *node) int { return cmp.Compare(a.value, b.value) })
	for rank, leaf := range leaves {
		leaf.value = min(max(leaf.value, e.lo+int64(rank)), e.hi-int64(len(leaves)-1-rank))
		if !s.isSparse() {
			continue
		}
		if rank > 0 {
			leaf.value = max(leaf.value, leaves[rank-1].value+1)
		}
		leaf.value = s.atLeast(min(max(leaf.value, e.lo), e.hi))
	}
}

// meetSum makes up, from the last value back, for what a cut or a change took from a sum.
func (r *refitter) meetSum(s *step, leaves []*node, e extent) {
	least, most, _ := s.sumBounds(r.values) // resolve or enterRepeat has evaluated them
	sum := int64(0)
	for _, leaf := range leaves {
		leaf.value = min(max(leaf.value, e.lo), e.hi)
		sum = draw.Add(sum, leaf.value)
	}
	missing := draw.Add(min(max(sum, least), most), -sum)
	for _, leaf := range slices.Backward(leaves) {
		moved := min(max(draw.Add(leaf.value, missing), e.lo), e.hi)
		leaf.value, missing = moved, missing-(moved-leaf.value)
	}
}

// restoreOnce puts the letters that stand once, and were cut off, in the last free places.
func restoreOnce(s *step, leaves []*node) {
	first := int64(len(s.alphabet))
	for letter := first; letter < first+int64(len(s.once)); letter++ {
		if slices.ContainsFunc(leaves, func(leaf *node) bool { return leaf.value == letter }) {
			continue
		}
		for _, leaf := range slices.Backward(leaves) {
			if leaf.value < first {
				leaf.value = letter
				break
			}
		}
	}
}

// blankBlock is a turn of zeros for a variant that was not taken before. Refitting fills it out.
func (r *refitter) blankBlock(variant int) (block node) {
	for j := variant + 1; j < r.steps[variant].next; j = r.steps[j].next {
		var item node
		if s := &r.steps[j]; s.kind == textStep || s.length != nil {
			item.kids = []node{{kids: []node{{}}}}
		}
		block.kids = append(block.kids, item)
	}
	return block
}
