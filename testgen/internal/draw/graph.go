package draw

// Backbone is the form of a tree, or of the tree that keeps a graph connected.
type Backbone int

// The backbones.
const (
	RandomTree Backbone = iota
	Path
	Star
)

// Edges returns a function that gives, one a call, count edges of a simple
// graph on the vertices 1 to n. If connected, they include a spanning tree of
// the given form. The count must be possible.
func (s *Source) Edges(n, count int64, connected bool, form Backbone) func() (u, v int64) {
	vertices := uint64(n)
	labels := newShuffle(s, vertices)
	pairs := newShuffle(s, vertices*(vertices-1)/2)
	parent := s.parents(form)
	left, treeLeft, pairsTried := uint64(count), uint64(0), uint64(0)
	if connected && n > 0 {
		treeLeft = vertices - 1
	}
	children := newShuffle(s, treeLeft)

	unlabelled := func() (a, b uint64) {
		left--
		if s.Below(left+1) < treeLeft {
			treeLeft--
			child := children.at(treeLeft) + 1
			return parent(child), child
		}
		for {
			// Numbering pairs by their distance round a circle needs no square root.
			pair := pairs.at(pairsTried)
			pairsTried++
			a = pair % vertices
			b = (a + pair/vertices + 1) % vertices
			if !connected || parent(max(a, b)) != min(a, b) {
				return a, b
			}
		}
	}
	return func() (u, v int64) {
		a, b := unlabelled()
		if s.OneIn(2) {
			a, b = b, a
		}
		return int64(labels.at(a)) + 1, int64(labels.at(b)) + 1
	}
}

// parents gives each vertex above 0 an earlier one, by hashing rather than by
// table. A random tree is bushy or deep according to how far back it may reach.
func (s *Source) parents(form Backbone) func(child uint64) uint64 {
	key, reach := s.Uint64(), uint64(1)<<62
	switch {
	case form == Star:
		return func(uint64) uint64 { return 0 }
	case form == Path:
		reach = 1
	case s.OneIn(2):
		reach = 4 << s.Below(6)
	}
	return func(child uint64) uint64 { return child - 1 - scale(mix(child+key), min(child, reach)) }
}
