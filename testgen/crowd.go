package testgen

import (
	"slices"

	"arbitru/testgen/internal/draw"
)

// Crowd makes up an input of about some size, whose values are drawn evenly and mostly on one scale. Such values get in
// each other's way, so the input is seldom easy. It gives nil if it finds no short one that fits d.
func (d *Description) Crowd(seed int64, size int) []byte {
	e := explorer{newPlanner(d), draw.NewSource(uint64(seed)), size}
	var wishes []wish
	for i := range d.steps {
		switch s := &d.steps[i]; {
		case s.kind == edgeStep && e.OneIn(2):
			wishes = append(wishes, e.wishesFor(i)...)
		case s.isSize() && s.loop != outermost && s.lo != nil && e.OneIn(2):
			// Many short lists, as of each vertex's neighbours, differ more than a few long ones do.
			least := e.Between(0, 2)
			from, to := s.plus(s.lo, least), s.plus(s.lo, least+e.Between(1, 3))
			wishes = append(wishes, wish{step: i, span: s.within(from) + ".." + s.within(to)})
		case s.isSize() && (e.verticesFor(i) != "" || e.OneIn(4)):
			wishes = append(wishes, e.sizeWish(i))
		case s.isStretchy():
			wishes = append(wishes, e.fullSize(i))
		}
	}
	form := d.drawShort(e.caseOf(wishes), seed)
	if crowded := d.changed(form, seed, Hints{}, (*tweaker).crowd); crowded != nil {
		return crowded
	}
	return form
}

// drawShort gives nil if the case has no input, or only a long one.
func (d *Description) drawShort(c Case, seed int64) []byte {
	text := boundedBuffer{room: 32 << 10}
	if d.Draw(&text, c, seed, 0) != nil {
		return nil
	}
	return text.data
}

// A window says where in its range an item's values are drawn.
type window struct {
	// The values lie within reach of the centre, or of the nearest bound if the centre is outside the range.
	centre int64
	reach  uint64
	// favourite, unless it is -1, is a letter that is drawn in so many of 16 cases.
	favourite, favour int64
}

func (t *tweaker) crowd() {
	longest := len(slices.MaxFunc(t.cells, func(a, b []cell) int { return len(a) - len(b) }))
	shared := window{reach: t.UpTo(uint64(8*longest + 8))}
	if t.OneIn(3) {
		shared.reach = 1 + t.Below(uint64(4*longest+4))
	}
	if cells := t.cells[t.anyStep()]; len(cells) > 0 && t.OneIn(6) {
		shared.centre = t.Leaning(cells[0].lo, cells[0].hi, 2)
	}
	windows := make([]window, len(t.steps))
	for i, cells := range t.cells {
		if len(cells) > 0 && t.steps[i].isRedrawn() {
			windows[i] = t.windowFor(i, shared, longest)
		}
	}
	used := map[[2]int64]bool{}
	t.eachItem(&t.root, func(i int, cells []cell) {
		if s := &t.steps[i]; s.isRedrawn() {
			t.fill(i, cells, windows[i], used)
		}
	})
}

// isRedrawn is false of what gives an input its form.
func (s *step) isRedrawn() bool {
	return !s.sizes && !s.selects && !s.permutation && !s.isPlaced() && s.kind != edgeStep && s.pattern == nil
}

func (t *tweaker) windowFor(i int, shared window, longest int) window {
	s := &t.steps[i]
	first := t.cells[i][0]
	whole := min(draw.Span(first.lo, first.hi), 1<<62)
	w := shared
	w.favourite = -1
	switch {
	case s.kind == textStep || s.words != nil:
		w = window{reach: t.UpTo(whole), favourite: t.Between(0, min(first.hi, 1)), favour: t.Between(0, 14)}
	case s.isSingle() && t.OneIn(4):
		w.reach = t.UpTo(uint64(longest))
	case t.OneIn(4):
		w.reach = t.UpTo(whole)
	case t.OneIn(8) || s.hi.op != constant && t.OneIn(2):
		w.reach = whole
	case s.isSingle() && t.OneIn(2):
		// A single number is often a budget, which matters if it is about the sum of some of the values.
		w.reach *= 1 + t.Below(uint64(longest))
	}
	if s.shape.Distinct {
		w.reach = max(w.reach, uint64(2*len(t.cells[i])))
	}
	return w
}

func (t *tweaker) fill(i int, cells []cell, w window, used map[[2]int64]bool) {
	s := &t.steps[i]
	const triesForNew = 20
	for _, c := range cells {
		if s.standsOnce(c) {
			continue
		}
		for range triesForNew {
			c.set(t.within(w, c))
			if !s.shape.Distinct || !used[[2]int64{int64(i), c.value}] {
				break
			}
		}
		used[[2]int64{int64(i), c.value}] = true
	}
}

func (t *tweaker) within(w window, c cell) int64 {
	if w.favourite >= 0 && t.Between(0, 15) < w.favour {
		return w.favourite
	}
	centre := min(max(w.centre, c.lo), c.hi)
	reach := int64(min(w.reach, 1<<62))
	return t.Between(max(c.lo, draw.Add(centre, -reach)), min(c.hi, draw.Add(centre, reach)))
}
