package testgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbitru/judge/message"
)

// The sizes of small and middling cases.
const tiny, small, middling = 4, 10, 300

// A wish asks for one step to be narrowed, to a range or a shape. The planner grants it if the description allows.
type wish struct {
	step        int
	span, shape string
	// scales is set if it only makes a size as large as the case is.
	scales bool
}

// A scale is how long the inputs of a case are, such as small or largest, with the wishes that make them so.
type scale struct {
	name   message.Text
	wishes []wish
	size   int
}

// and narrows a scale further, as far as the description allows.
func (s scale) and(p *planner, name message.Text, wishes []wish) scale {
	return scale{joinNames(s.name, name), p.possible(s.wishes, wishes), s.size}
}

// A planner collects the cases that a description allows.
type planner struct {
	*Description
	cases  []Case
	room   int
	effort int

	smallest, small, largest scale
}

func newPlanner(d *Description) *planner {
	p := &planner{Description: d}
	if least := p.each(sizeAt("min")); least != nil {
		p.smallest = scale{namePart("smallest"), p.possible(nil, least), 0}
		p.small = p.sized("small", small)
		p.largest = scale{namePart("largest"), p.possible(nil, p.balanced(p.each(sizeAt("max")))), 0}
	}
	return p
}

// sized is the scale whose sizes lie between a third of size and all of it, as far as they can.
func (p *planner) sized(name string, size int) scale {
	return scale{namePart(name), p.possible(nil, p.each(sizeUpTo(int64(size)))), size}
}

// shortest is the smallest scale that has values: a sequence before an end mark has one, even if it may be empty.
func (p *planner) shortest() scale {
	wishes := slices.Clone(p.smallest.wishes)
	for k, w := range wishes {
		if s := &p.steps[w.step]; s.isLength() && s.lo.op == constant && s.lo.value == 0 {
			wishes[k] = wish{step: w.step, span: "1"}
		}
	}
	if slices.Equal(wishes, p.smallest.wishes) {
		return p.smallest
	}
	return scale{namePart("next_to_smallest"), p.possible(nil, wishes), 0}
}

// middling is the scale of medium inputs. Its graphs have enough edges for several paths between most vertices.
func (p *planner) middling() scale { return p.withEdges(p.sized("middling", middling), "", "*3") }

// structured returns up to count cases. The order decides what a short plan has.
func (p *planner) structured(count int) []Case {
	p.room = count
	p.add(scale{wishes: p.smallest.wishes}, called("least_input"), p.each(valueAt("min")), true)
	p.add(scale{wishes: p.largest.wishes}, called("greatest_input"), p.each(valueAt("max")), true)
	p.add(p.largest, called("random_values"), nil, true)
	// More edges would hide a tree's shape.
	sparse := p.withEdges(p.largest, namePart("few_edges"), "-1")
	p.addShapes(sparse, treeShape, "deep", "star")
	p.addVariants(func(s *step) bool { return s.selects && s.loop == outermost })
	p.addShape(p.small, "ties", ties)
	p.add(p.shortest(), called("greatest_values"), p.each(valueAt("max")), false)
	p.add(p.largest, called("least_values"), p.each(valueAt("min")), false)
	p.addSorted("ascending", "descending")
	if deep := p.each(treeShape("deep")); deep != nil {
		p.add(sparse.and(p, namePart("deep"), deep), called("greatest_values"), p.each(valueAt("max")), false)
	}
	layered, layers := p.withEdges(p.largest, "", "*3"), p.each(inLayers)
	if layers != nil {
		p.add(layered.and(p, namePart("in_layers"), layers), called("least_values"), p.each(valueAt("min")), true)
	}
	p.add(p.largest, called("widest_ranges"), p.each(p.widest), false)
	p.addShape(p.middling(), "ties", ties)
	p.addShapes(sparse, treeShape, "caterpillar", "binary")
	p.addVariants(func(s *step) bool { return s.selects && s.loop != outermost })
	p.addLopsided(sizeAt("min"), "least", "largest", nil)
	p.addShapes(sparse, treeShape, "path")
	p.addShape(p.largest, "ties", ties)
	p.addShape(p.largest, "negative", negative)
	p.addLopsided(sizeUpTo(middling), "middling", "greatest", p.each(valueAt("max")))
	p.addShapes(p.largest, listShape, "extremes", "equal")
	p.addSingles(p.largest, valueAt, func(s *step) bool { return s.isSingle() && s.parent != outermost }, "min", "max")
	p.add(scale{}, called("next_to_smallest"), p.each(nextToLeast), false)
	p.addSingles(p.largest, valueAt, (*step).isSingle, "min", "max")
	p.add(layered, called("in_layers"), layers, false)
	p.addShapes(p.largest, numberShape, "prime", "square", "smooth", "power", "digits")
	p.addShapes(p.largest, listShape, "outlier", "mountain", "periodic", "distinct")
	p.addLopsided(nil, "any", "largest", nil)
	p.addShapes(p.small, listShape, "descending", "ascending", "extremes", "equal", "distinct")
	p.addShapes(p.small, treeShape, "deep", "star")
	p.addShape(p.small, "negative", negative)
	p.addVariants(func(s *step) bool { return s.words != nil })
	p.addSingles(p.largest, listShape, (*step).isList, "min", "max", "ascending", "descending", "equal")
	return p.cases
}

// random returns the kinds of random test, which take turns.
func (p *planner) random() []Case {
	cases := p.randomKinds()
	for i := range cases {
		cases[i].Random = true
	}
	return cases
}

func (p *planner) randomKinds() []Case {
	free := Case{Name: namePart("random"), looser: []Case{{Size: small}}}
	if p.largest.name == "" {
		// An even draw would give only numbers of the greatest length.
		anyLength := p.newCase(scale{}, namePart("random_lengths"), p.possible(nil, p.each(numberShape("magnitudes"))))
		smallValues := Case{Name: joinNames(namePart("small"), namePart("random_values")), Size: small}
		return []Case{free, anyLength, smallValues}
	}
	at := func(at scale) Case { return p.newCase(at, namePart("random_values"), at.wishes) }
	return []Case{at(p.small), at(p.middling()), free, at(p.sized("tiny", tiny)), at(p.largest)}
}

// each asks every step what it wishes.
func (p *planner) each(ask wisher) (wishes []wish) {
	for i := range p.steps {
		if w := ask(&p.steps[i]); w != (wish{}) {
			w.step = i
			wishes = append(wishes, w)
		}
	}
	return wishes
}

// possible adds to granted as many of the wishes as the description allows.
func (p *planner) possible(granted, wishes []wish) []wish {
	allowed := func(more ...wish) bool { return p.allows(p.narrowing(slices.Concat(granted, more))) }
	if allowed(wishes...) {
		return slices.Concat(granted, wishes)
	}
	for _, w := range wishes {
		if len(wishes) > 1 && allowed(w) {
			granted = append(slices.Clip(granted), w)
		}
	}
	return granted
}

// allows says no to everything once the planner's effort is spent, so that a problem always loads quickly.
func (p *planner) allows(narrowing string) bool {
	const mostEffort, effortOfStep = 10_000_000, 100
	if p.effort > mostEffort || narrowing == "" {
		return narrowing == ""
	}
	lines, err := splitLines(narrowing)
	narrowed := p.unanalysed()
	if err == nil {
		err = narrowed.narrow(lines)
	}
	p.effort += narrowed.tried + effortOfStep*len(p.steps)
	return err == nil
}

func (p *planner) narrowing(wishes []wish) string {
	var items []string
	for i := range p.steps {
		var span, shape string
		for _, w := range wishes {
			if w.step == i {
				span = strings.TrimSpace(span + " " + w.span)
				shape = cmp.Or(w.shape, shape)
			}
		}
		if text := strings.TrimSpace(span + " " + shape); text != "" {
			items = append(items, p.steps[i].name+": "+text)
		}
	}
	return strings.Join(items, ", ")
}

// add makes a case of the wishes that are possible. If none is, it makes no case, unless needsNone is set.
func (p *planner) add(at scale, name namer, wishes []wish, needsNone bool) {
	if len(p.cases) >= p.room || wishes == nil && !needsNone {
		return
	}
	granted := p.possible(at.wishes, wishes)
	var items []string
	for _, w := range granted[len(at.wishes):] {
		items = append(items, p.steps[w.step].name)
	}
	c := p.newCase(at, name(items), granted)
	isSame := func(other Case) bool { return other.With == c.With && other.Size == c.Size }
	if (items != nil || needsNone) && !slices.ContainsFunc(p.cases, isSame) {
		p.cases = append(p.cases, c)
	}
}

// newCase makes a case, with the looser ones to fall back on if too few of its inputs are accepted. In order, those
// drop the wishes for values that a require ties together, drop all wishes but the sizes, halve the sizes, leave
// them free, and make them small.
func (p *planner) newCase(at scale, name message.Text, wishes []wish) Case {
	c := Case{Name: joinNames(at.name, name), With: p.narrowing(wishes), Size: at.size}
	c.wishes = wishes
	free := slices.DeleteFunc(slices.Clone(wishes[len(at.wishes):]), func(w wish) bool { return p.isTied(w.step) })
	ladder := []Case{{With: c.With, Size: c.Size}, {With: p.narrowing(at.wishes), Size: at.size}}
	if len(free) > 0 && len(at.wishes)+len(free) < len(wishes) {
		ladder = slices.Insert(ladder, 1, Case{With: p.narrowing(p.possible(at.wishes, free)), Size: at.size})
	}
	if at.size == 0 && !slices.Equal(at.wishes, p.smallest.wishes) {
		ladder = append(ladder, Case{With: p.narrowing(p.halved(at.wishes))}, Case{})
	}
	ladder = append(ladder, Case{Size: small})
	c.looser = slices.CompactFunc(ladder, func(a, b Case) bool { return a.With == b.With && a.Size == b.Size })[1:]
	return c
}

// halved lets the sizes that were at their greatest fall to half of it.
func (p *planner) halved(wishes []wish) []wish {
	wishes = slices.Clone(wishes)
	for k, w := range wishes {
		if s := &p.steps[w.step]; w.shape == "max" && s.lo != nil {
			wishes[k] = wish{step: w.step, span: fmt.Sprintf("max(%s, (%s)/2)..%[2]s", s.lo.text, s.hi.text)}
		}
	}
	return p.possible(nil, wishes)
}

// isTied reports whether step i must also meet a require, or lies in a repeat whose turns are distinct.
func (p *planner) isTied(i int) bool {
	for j := range p.steps {
		for _, r := range p.steps[j].requires {
			if slices.ContainsFunc(r.uses, func(u use) bool { return u.step == i }) {
				return true
			}
		}
		if s := &p.steps[j]; s.kind == repeatStep && s.shape.Distinct && j < i && i < s.next {
			return true
		}
	}
	return false
}

func (p *planner) addShape(at scale, shape string, ask wisher) {
	p.add(at, shapeName(shape), p.each(ask), false)
}
