package testgen

import (
	"slices"
	"strings"

	"arbitru/testgen/internal/draw"
)

// These are the tweaks of more than one value: of a list's order, its length, and a word's letters.

// rearrange swaps, sorts, reverses, mirrors or repeats values, in a whole list or in a stretch of it.
func (t *tweaker) rearrange(cells []cell) {
	if !t.OneIn(3) {
		from := t.Below(uint64(len(cells) - 1))
		cells = cells[from:][:2+t.Below(uint64(len(cells))-from-1)]
	}
	values := valuesIn(cells)
	last := len(values) - 1
	switch t.Below(6) {
	case 0, 1:
		values[0], values[last] = values[last], values[0]
	case 2:
		slices.Sort(values)
	case 3:
		slices.Reverse(values)
	case 4:
		for i := range len(values) / 2 {
			values[last-i] = values[i]
		}
	default:
		period := int(t.UpTo(uint64(last / 2)))
		for i := range values {
			values[i] = values[i%period]
		}
	}
	for i, c := range cells {
		c.value = values[i]
	}
}

// resize changes a size. The lists that it shortens lose a stretch anywhere, and those that it lengthens get values
// like those that they have.
func (t *tweaker) resize(size cell) {
	was := size.value
	switch choice := t.Below(8); {
	case choice == 0 && len(t.Numbers) > 0:
		size.set(t.near(oneOf(t.Source, t.Numbers)))
	case choice == 1:
		size.set(t.near(t.anyValue()))
	case choice == 2:
		size.set(t.Between(0, 2))
	default:
		size.set(draw.Add(was, t.step(size)))
	}
	var removal cut
	if size.value < was {
		removal = cut{size: size.node, at: t.Between(0, size.value), removed: was - size.value}
	}
	fitted, ok := t.refitWithin(&t.root, removal, mostChangedValues)
	if !ok {
		size.value = was
		return
	}
	before := t.cells
	t.adopt(fitted)
	for i, cells := range t.cells {
		switch s, old := &t.steps[i], before[i]; {
		case len(old) == 0 || len(cells) <= len(old):
		case s.kind == edgeStep:
			t.addEdges(s, cells[len(old):])
		case s.isRedrawn():
			t.fillLike(s, cells[len(old):], valuesIn(old))
		}
	}
}

// addEdges draws the ends of new edges. In a tree, each hangs one of the new vertices from an earlier one.
func (t *tweaker) addEdges(s *step, ends []cell) {
	for at := 0; at+1 < len(ends); at += 2 {
		vertices := ends[at].hi
		to := t.Between(1, vertices)
		if s.graph == treeGraph {
			to = vertices - int64(at/2)
		}
		ends[at].set(t.Between(1, max(to-1, 1)))
		ends[at+1].set(to)
	}
}

func (t *tweaker) fillLike(s *step, cells []cell, values []int64) {
	least := draw.Add(slices.Min(values), -1)
	most := draw.Add(slices.Max(values), 1)
	if s.shape.Distinct {
		most = draw.Add(most, int64(4*len(cells)))
	}
	for _, c := range cells {
		c.set(t.Between(least, most))
	}
}

// respell takes letters out of one word of step i, or puts in some of its own or a word of the hints.
func (t *tweaker) respell(i int) {
	var words []*node
	t.walk(&t.root, 0, func(j int, n *node) {
		for row := 0; j == i && row < len(n.kids); row++ {
			words = append(words, &n.kids[row])
		}
	})
	word := oneOf(t.Source, words)
	from := int(t.Below(uint64(len(word.kids) + 1)))
	to := min(from+int(t.UpTo(uint64(len(word.kids)-from))), len(word.kids))
	var letters []node
	switch choice := t.Below(4); {
	case choice == 0 && len(t.Words) > 0:
		letters = t.steps[i].spell(oneOf(t.Source, t.Words))
		if t.OneIn(2) {
			from, to = 0, len(word.kids)
		}
	case choice <= 2:
		other := oneOf(t.Source, words).kids
		start := t.Below(uint64(len(other) + 1))
		letters = other[start:][:t.Below(uint64(len(other))-start+1)]
		to = from
	}
	word.kids = slices.Concat(word.kids[:from], letters, word.kids[to:])
	t.adopt(t.root)
}

// spell gives the letters of a text that s has.
func (s *step) spell(text string) (letters []node) {
	for _, letter := range []byte(text) {
		if place := strings.IndexByte(s.alphabet, letter); place >= 0 {
			letters = append(letters, node{value: int64(place)})
		}
	}
	return letters
}

// moveTurn swaps two turns of an outer repeat, or writes one over another.
// If the repeat runs to the end of the input, it may also add a turn or drop one.
func (t *tweaker) moveTurn() {
	for k, i := 0, 0; k < len(t.root.kids); k, i = k+1, t.steps[i].next {
		s := &t.steps[i]
		repeat := &t.root.kids[k]
		if s.kind != repeatStep || len(repeat.kids) == 0 {
			continue
		}
		turns := repeat.kids
		a, b := int(t.Below(uint64(len(turns)))), int(t.Below(uint64(len(turns))))
		switch choice := t.Below(4); {
		case choice == 0 && s.isOpen():
			repeat.kids = slices.Insert(turns, a, turns[b].copied())
		case choice == 1 && s.isOpen():
			repeat.kids = slices.Delete(turns, a, a+1)
		case choice == 2:
			turns[a] = turns[b].copied()
		default:
			turns[a], turns[b] = turns[b], turns[a]
		}
	}
	t.adopt(t.root)
}

func (n node) copied() node {
	n.kids = slices.Clone(n.kids)
	for i, kid := range n.kids {
		n.kids[i] = kid.copied()
	}
	return n
}
