package draw

import (
	"cmp"
	"slices"
)

// Backbone is the form of a tree, or of the tree that keeps a graph connected.
type Backbone int

// The backbones.
const (
	RandomTree Backbone = iota
	Path
	Star
	Deep // a path from vertex 1; it and the forms after it have their root there
	Caterpillar
	Binary
	Layers // no tree: each layer is joined to the next in many ways
)

// Edges returns a function that gives, one a call, count edges of a simple
// graph on the vertices 1 to n. If connected, they include a spanning tree of
// the given form. The count must be possible.
func (s *Source) Edges(n, count int64, connected bool, form Backbone) func() (u, v int64) {
	if form == Layers {
		if arcs := s.layers(n, count); arcs != nil {
			return s.EitherWay(arcs)
		}
	}
	vertices := uint64(n)
	label := s.labels(vertices, form)
	pairs := newShuffle(s, vertices*(vertices-1)/2)
	parent := s.Parents(form, vertices)
	left := uint64(count)
	treeLeft := uint64(0)
	pairsTried := uint64(0)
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
			a, b = ends(pairs.at(pairsTried), vertices)
			pairsTried++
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
		return label(a), label(b)
	}
}

// ends numbers pairs by their distance round a circle, which needs no square root.
// The first half of the numbers gives every pair, and the second half reverses them.
func ends(pair, vertices uint64) (a, b uint64) {
	a = pair % vertices
	return a, (a + pair/vertices + 1) % vertices
}

// Arcs is Edges for a directed graph. Unless the form is RandomTree, the arcs
// include as much of that tree as they can, leading away from its root.
func (s *Source) Arcs(n, count int64, acyclic bool, form Backbone) func() (u, v int64) {
	if form == Layers {
		if arcs := s.layers(n, count); arcs != nil {
			return arcs
		}
	}
	vertices := uint64(n)
	left := uint64(count)
	possible := vertices * (vertices - 1)
	treeSize := uint64(0)
	if acyclic {
		possible /= 2
	}
	if form != RandomTree {
		treeSize = min(left, vertices-1)
	}
	label := s.labels(vertices, form)
	parent := s.Parents(form, vertices)
	pairs := newShuffle(s, possible)
	children := newShuffle(s, treeSize)
	treeLeft := treeSize
	pairsTried := uint64(0)
	return func() (u, v int64) {
		left--
		if s.Below(left+1) < treeLeft {
			treeLeft--
			child := children.at(treeLeft) + 1
			return label(parent(child)), label(child)
		}
		for {
			a, b := ends(pairs.at(pairsTried), vertices)
			pairsTried++
			if acyclic {
				a, b = min(a, b), max(a, b)
			}
			if b == 0 || b > treeSize || parent(b) != a {
				return label(a), label(b)
			}
		}
	}
}

// layers leads from vertex 1 through the narrowest layers that have room for count arcs, so that there are very many
// routes of one length. It returns nil if the graph is too dense for any.
func (s *Source) layers(n, count int64) func() (u, v int64) {
	width := int64(1)
	for ; width*(n-width) < count; width++ {
		if 2*width >= n {
			return nil
		}
	}
	label := s.labels(uint64(n), Layers)
	order := newShuffle(s, uint64(count))
	given := uint64(0)
	return func() (u, v int64) {
		// The first n-1 arcs reach every vertex. Each later round adds one to those past the first layer.
		arc := int64(order.at(given))
		round := int64(0)
		given++
		to := arc + 1
		if extra, later := arc-(n-1), n-1-width; extra >= 0 {
			to = width + 1 + extra%later
			round = 1 + extra/later
		}
		from := int64(0)
		if to > width {
			from = 1 + ((to-1)/width-1)*width + (to-1+round)%width
		}
		return label(uint64(from)), label(uint64(to))
	}
}

// EitherWay turns half of some arcs round.
func (s *Source) EitherWay(arcs func() (u, v int64)) func() (u, v int64) {
	return func() (u, v int64) {
		u, v = arcs()
		if s.OneIn(2) {
			return v, u
		}
		return u, v
	}
}

// Intervals gives count pairs of numbers up to n, all different, each rising and
// in order of their first. They are as long as those of a random pairing, or short.
func (s *Source) Intervals(n, count int64) func() (from, to int64) {
	next := s.Sequence(2*count, 1, n, Shape{Order: Ascending, Distinct: true})
	reach := uint64(2 * count)
	if s.OneIn(2) {
		reach = 1 << s.Below(8)
	}
	unused := make([]int64, 2*count)
	for i := range unused {
		unused[i] = next()
	}
	if reach < uint64(len(unused)) {
		return func() (from, to int64) {
			at := 1 + s.Below(min(reach, uint64(len(unused)-1)))
			from, to = unused[0], unused[at]
			copy(unused[2:at+1], unused[1:at])
			unused = unused[2:]
			return from, to
		}
	}
	pairs := make([][2]int64, count)
	order := newShuffle(s, uint64(2*count))
	for i := range pairs {
		a, b := unused[order.at(uint64(2*i))], unused[order.at(uint64(2*i+1))]
		pairs[i] = [2]int64{min(a, b), max(a, b)}
	}
	slices.SortFunc(pairs, func(a, b [2]int64) int { return cmp.Compare(a[0], b[0]) })
	return func() (from, to int64) {
		from = pairs[0][0]
		to = pairs[0][1]
		pairs = pairs[1:]
		return from, to
	}
}

// labels numbers the vertices from 1 at random. A rooted form keeps its first and last.
func (s *Source) labels(vertices uint64, form Backbone) func(vertex uint64) int64 {
	if form < Deep {
		order := newShuffle(s, vertices)
		return func(vertex uint64) int64 { return int64(order.at(vertex)) + 1 }
	}
	order := newShuffle(s, max(vertices, 2)-2)
	return func(vertex uint64) int64 {
		if vertex == 0 || vertex == vertices-1 {
			return int64(vertex) + 1
		}
		return int64(order.at(vertex-1)) + 2
	}
}

// Parents gives each vertex above 0 an earlier one, by hashing rather than by
// table. A random tree is bushy or deep according to how far back it may reach.
func (s *Source) Parents(form Backbone, vertices uint64) func(child uint64) uint64 {
	key := s.Uint64()
	reach := uint64(1) << 62
	switch {
	case form == Star:
		return func(uint64) uint64 { return 0 }
	case form == Binary:
		return func(child uint64) uint64 { return (child - 1) / 2 }
	case form == Caterpillar:
		spine := max(vertices/2, 1)
		return func(child uint64) uint64 {
			if child < spine {
				return child - 1
			}
			return scale(mix(child+key), spine)
		}
	case form == Path || form == Deep || form == Layers:
		reach = 1
	case s.OneIn(2):
		reach = 4 << s.Below(6)
	}
	return func(child uint64) uint64 { return child - 1 - scale(mix(child+key), min(child, reach)) }
}
