package testgen

import (
	"fmt"
	"slices"

	"arbitru/testgen/internal/draw"
)

// Explore makes a case up at random, for a search. Its lengths and counts are at most size,
// or mostly at their greatest if size is 0. Unlike those of Cover, a seed's case may change in a later release.
func (d *Description) Explore(seed int64, size int) Case {
	e := explorer{newPlanner(d), draw.NewSource(uint64(seed)), size}
	var wishes []wish
	for i := range d.steps {
		wishes = append(wishes, e.wishesFor(i)...)
	}
	return e.caseOf(wishes)
}

// Vary returns a case of Explore or Cases with one of its items narrowed anew.
func (d *Description) Vary(c Case, seed int64) Case {
	e := explorer{newPlanner(d), draw.NewSource(uint64(seed)), c.Size}
	changed := int(e.Below(uint64(len(d.steps))))
	wishes := slices.DeleteFunc(slices.Clone(c.wishes), func(w wish) bool { return w.step == changed })
	return e.caseOf(append(wishes, e.wishesFor(changed)...))
}

// Pin is Explore with one item held at a value, or one word at that length. The value may be above size, as in many
// queries on a short list. If no item can take the value, none is held.
func (d *Description) Pin(seed int64, size int, value int64) Case {
	e := explorer{newPlanner(d), draw.NewSource(uint64(seed)), size}
	first := int(e.Below(uint64(len(d.steps))))
	for offset := range d.steps {
		pinned := (first + offset) % len(d.steps)
		s := &d.steps[pinned]
		if !s.mayTake(value) {
			continue
		}
		wishes := e.possible(nil, []wish{{step: pinned, span: s.within(fmt.Sprint(value))}})
		for i := range d.steps {
			if i != pinned {
				wishes = append(wishes, e.wishesFor(i)...)
			}
		}
		return e.caseOf(wishes)
	}
	return d.Explore(seed, size)
}

// mayTake reports whether a value lies in the range of a single number or a length, as far as its bounds are constants.
func (s *step) mayTake(value int64) bool {
	if s.lo == nil || s.words != nil || s.decimals > 0 || s.kind == numberStep && !s.isScalar() || s.lo.text == s.hi.text {
		return false
	}
	if s.hi.op != constant {
		return s.loop == outermost
	}
	return value <= s.hi.value && (s.lo.op != constant || s.lo.value <= value)
}

// Enlarge returns a case of Explore with the greatest sizes in the place of its small ones.
func (d *Description) Enlarge(c Case) Case {
	e := explorer{planner: newPlanner(d)}
	var wishes []wish
	for _, w := range c.wishes {
		if w.scales {
			w = e.fullSize(w.step)
		}
		wishes = append(wishes, w)
	}
	return e.caseOf(wishes)
}

type explorer struct {
	*planner
	*draw.Source
	size int
}

func (e explorer) caseOf(wishes []wish) Case {
	// In order, so that a size is settled before those that follow from it.
	slices.SortStableFunc(wishes, func(a, b wish) int { return a.step - b.step })
	wishes = e.possible(nil, wishes)
	return Case{With: e.narrowing(wishes), Size: e.size, wishes: wishes}
}

func (e explorer) pick(options ...string) string { return options[e.Below(uint64(len(options)))] }

func (e explorer) wishesFor(i int) (wishes []wish) {
	var w wish
	switch s := &e.steps[i]; {
	case s.kind == edgeStep:
		w.shape = e.pick("", "", "deep", "deep", "path", "star", "caterpillar", "binary", "layers", "layers")
	case s.isSize() && !s.isFixed():
		return []wish{e.sizeWish(i)}
	case s.kind == textStep:
		wishes = []wish{e.sizeWish(i)}
		w.shape = e.listShape(s)
		if s.pattern == nil && len(s.alphabet) > 2 && !e.OneIn(3) {
			from := e.Below(uint64(len(s.alphabet) - 1))
			w.span = quoted(s.alphabet[from:min(from+2+e.Below(2), uint64(len(s.alphabet)))])
		}
	case !s.isValue():
	case s.selects || s.words != nil:
		if values := s.variants(); len(values) > 0 && e.OneIn(3) {
			w.span = s.show(values[e.Below(uint64(len(values)))])
		}
	case treeShape("deep")(s) != wish{} && e.OneIn(2):
		w = treeShape(e.pick("deep", "star", "caterpillar", "binary"))(s)
	case s.isWideNumber() && (e.OneIn(6) || s.isSingle() && e.OneIn(3)):
		w = wish{span: e.someOf(s), shape: e.pick(numberLooks...)}
	case s.isList():
		w = wish{span: e.someOf(s), shape: e.listShape(s)}
	default:
		w = wish{span: e.someOf(s), shape: e.pick("", "", "min", "max", "max")}
	}
	w.step = i
	return append(wishes, w)
}

var (
	numberLooks = []string{"magnitudes", "prime", "square", "power", "smooth", "digits"}
	listLooks   = []string{
		"magnitudes", "mountain", "outlier", "periodic", "runs", "sawtooth", "skewed", "valley", "zigzag",
	}
)

func (e explorer) listShape(s *step) string {
	switch e.Below(3) {
	case 0:
		return ""
	case 1:
		if s.steady || !s.isScalar() {
			return e.pick(listLooks...)
		}
	}
	return e.pick("min", "max", "max", "equal", "extremes", "ascending", "descending", "distinct",
		"ascending distinct", "descending distinct")
}

// sizeWish leaves most sizes as large as the case allows.
func (e explorer) sizeWish(i int) wish {
	s := &e.steps[i]
	switch choice := e.Below(10); {
	case !s.isStretchy():
	case choice > 4 && e.verticesFor(i) != "":
		return wish{step: i, span: s.within(e.verticesFor(i) + e.pick("-1", "+1", "*3/2", "*2", "*4"))}
	case choice == 0:
		w := sizeAt("min")(s)
		w.step = i
		return w
	case choice == 1 && s.lo != nil:
		return wish{step: i, span: e.lowest(s)}
	case choice <= 3 && s.hi != nil:
		// About as many edges as vertices, or as many columns as rows.
		for _, earlier := range e.steps[:i] {
			if earlier.isSize() && earlier.isSingle() {
				near := earlier.name + e.pick("", "-1", "-1", "+1", "/2", "*2")
				return wish{step: i, span: s.within(near)}
			}
		}
	}
	return e.fullSize(i)
}

func (e explorer) fullSize(i int) (w wish) {
	if e.size > 0 {
		w = sizeUpTo(int64(e.size))(&e.steps[i])
	} else if at := slices.IndexFunc(e.largest.wishes, func(w wish) bool { return w.step == i }); at >= 0 {
		w = e.largest.wishes[at]
	}
	w.step = i
	w.scales = true
	return w
}

// someOf gives a part of the range of s, or "" for all of it.
func (e explorer) someOf(s *step) string {
	switch choice := e.Below(8); {
	case s.permutation || choice < 3:
		return ""
	case s.crossesZero() && s.decimals == 0 && s.lo.op == constant && s.hi.op == constant && e.OneIn(2):
		reach := int64(e.reach(s))
		from, to := fmt.Sprint(max(s.lo.value, -reach)), fmt.Sprint(min(s.hi.value, reach))
		return e.pick(from+".."+to, from+".."+to, from+"..-1", from+"..0", "0.."+to)
	case choice < 7:
		return e.lowest(s)
	case s.lo.op == constant && s.hi.op == constant:
		return s.plus(s.hi, -int64(e.reach(s))) + ".." + s.hi.text
	}
	return fmt.Sprintf("max(%s, %s-%d)..%[2]s", s.lo.text, s.hi.text, e.reach(s))
}

func (e explorer) lowest(s *step) string {
	top := s.plus(s.lo, int64(e.reach(s)))
	if s.lo.op != constant || s.hi.op != constant {
		top = fmt.Sprintf("min(%s, %s)", s.hi.text, top)
	}
	return s.lo.text + ".." + top
}

// reach is the width of a part of the range of s. Half of the time it is narrow enough for ties.
func (e explorer) reach(s *step) uint64 {
	widest := uint64(100_000)
	if s.lo.op == constant && s.hi.op == constant {
		widest = (draw.Span(s.lo.value, s.hi.value) - 1) / uint64(tenTo(s.decimals))
	}
	if e.OneIn(2) {
		widest = min(widest, uint64(3*max(e.size, small)))
	}
	return e.UpTo(min(widest, 1<<62))
}
