package testgen

import (
	"slices"
	"sort"

	"arbitru/judge/message"
)

// addShapes gives each shape a case, in which every item that can have it does.
func (p *planner) addShapes(at scale, shaped func(shape string) wisher, shapes ...string) {
	for _, shape := range shapes {
		p.add(at, shapeName(shape), p.each(shaped(shape)), false)
	}
}

// addSorted adds the sorted cases. Their values are distinct where the range has room, as other cases test ties.
func (p *planner) addSorted(orders ...string) {
	for _, order := range orders {
		wishes := p.each(listShape(order))
		for i, w := range wishes {
			w.shape += " distinct"
			if p.allows(p.narrowing(append(slices.Clip(p.largest.wishes), w))) {
				wishes[i] = w
			}
		}
		p.add(p.largest, shapeName(order), wishes, false)
	}
}

// withEdges sets how many edges the graphs of a scale have. formula follows the number of vertices, so "*3" is
// three edges for each vertex. name is added to the scale's name if that changes anything.
func (p *planner) withEdges(at scale, name message.Text, formula string) scale {
	wishes := slices.Clone(at.wishes)
	for k, w := range wishes {
		if vertices := p.verticesFor(w.step); vertices != "" {
			wishes[k] = wish{step: w.step, span: p.steps[w.step].within(vertices + formula)}
		}
	}
	if slices.Equal(wishes, at.wishes) {
		return at
	}
	return scale{joinNames(at.name, name), p.possible(nil, wishes), at.size}
}

// verticesFor gives the number of vertices of the graph whose edges step i counts, or "".
func (p *planner) verticesFor(i int) string {
	for _, edge := range p.steps {
		if edge.kind == edgeStep && edge.loop != outermost && p.steps[edge.loop].hi.text == p.steps[i].name {
			return edge.hi.text
		}
	}
	return ""
}

// addSingles shapes one item at a time, and leaves the others random.
func (p *planner) addSingles(at scale, shaped func(shape string) wisher, wanted func(*step) bool, shapes ...string) {
	for i := range p.steps {
		for _, shape := range shapes {
			if w := shaped(shape)(&p.steps[i]); w.shape != "" && wanted(&p.steps[i]) && len(p.cases) < p.room {
				reaching := scale{at.name, p.possible(at.wishes, p.reaching(i)), at.size}
				p.add(reaching, shapeName(shape), []wish{{step: i, shape: w.shape}}, false)
			}
		}
	}
}

// reaching returns the wishes that make the input take each when that step i lies under. It handles conditions on
// one value.
func (p *planner) reaching(i int) (wishes []wish) {
	for block := p.steps[i].parent; block != outermost; block = p.steps[block].parent {
		values := newValues()
		selector := outermost
		p.steps[block].hi.eachSlot(func(slot int) { selector = slot })
		if !p.steps[block].variant || selector == outermost {
			continue
		}
		for _, values[selector] = range p.steps[selector].variants() {
			if taken, _ := p.steps[block].hi.eval(values); taken == 1 {
				wishes = append(wishes, wish{step: selector, span: p.steps[selector].show(values[selector])})
				break
			}
		}
	}
	return wishes
}

// addLopsided adds a case for each size, in which the other sizes are at their greatest. That one size is as ask
// wishes, or random if ask is nil.
func (p *planner) addLopsided(ask wisher, name, otherwise string, values []wish) {
	sizes := p.each(sizeAt("max"))
	for k := 0; k < len(sizes) && len(sizes) > 1 && len(p.cases) < p.room; k++ {
		var first []wish
		if ask != nil {
			first = slices.DeleteFunc(p.each(ask), func(w wish) bool { return w.step != sizes[k].step })
		}
		wishes := p.possible(p.possible(nil, first), slices.Delete(slices.Clone(sizes), k, k+1))
		oneSize := namePart("one_"+name, "items", p.steps[sizes[k].step].sizeName())
		p.add(scale{oneSize, wishes, 0}, called("otherwise_"+otherwise), values, true)
	}
}

func (p *planner) addVariants(wanted func(s *step) bool) {
	for i := range p.steps {
		s := &p.steps[i]
		if !wanted(s) {
			continue
		}
		at := p.largest
		isOwn := func(w wish) bool { return w.step == i }
		at.wishes = p.possible(nil, slices.DeleteFunc(slices.Clone(at.wishes), isOwn))
		for _, value := range s.variants() {
			name := called("equals", "what", s.name, "value", s.show(value))
			p.add(at, name, []wish{{step: i, span: s.show(value)}}, false)
		}
	}
}

// balanced makes sizes that a require bounds together, as n*m <= 10^6 does, grow alike.
// Otherwise the first would take everything.
func (p *planner) balanced(wishes []wish) []wish {
	m := p.newMemory()
	isUnfit := func(u use) bool {
		s := &p.steps[u.step]
		return !s.isSize() || s.permutation || s.lo.op != constant || s.hi.op != constant
	}
	for i := range p.steps {
		for _, r := range p.steps[i].requires {
			if !r.scalars || slices.ContainsFunc(r.uses, isUnfit) {
				continue
			}
			isOver := func(size int) bool {
				for _, u := range r.uses {
					m.values[u.step] = max(min(int64(size), p.steps[u.step].hi.value), p.steps[u.step].lo.value)
				}
				holds, _ := m.holds(r) // one that cannot be decided does not hold
				return !holds
			}
			if !isOver(maxValues) || isOver(0) {
				continue
			}
			isOver(sort.Search(maxValues, isOver) - 1)
			for k, w := range wishes {
				if w.step != i && slices.ContainsFunc(r.uses, func(u use) bool { return u.step == w.step }) {
					wishes[k] = wish{step: w.step, span: p.steps[w.step].show(m.values[w.step])}
				}
			}
		}
	}
	return wishes
}
