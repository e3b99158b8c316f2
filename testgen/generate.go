package testgen

import (
	"io"

	"arbitru/testgen/internal/draw"
)

type generator struct {
	memory
	printer
	source *draw.Source
	states []drawing
	word   []byte
	sampling
	redrawing
}

// A drawing is what one step needs for one run of its repeat.
type drawing struct {
	next  func() int64
	edges func() (u, v int64)
	parts draw.Parts
	// A sequence cannot be rewound. So its last values are kept, for a turn that is turned down and drawn again.
	turn int64
	last [2]int64
	// parentOf gives the tree shape of values that are bounded by their position.
	parentOf func(child uint64) uint64
}

func (d *Description) newGenerator(w io.Writer, seed int64) *generator {
	return &generator{
		memory:    d.newMemory(),
		printer:   printer{to: w},
		source:    draw.NewSource(uint64(seed)),
		states:    make([]drawing, len(d.steps)),
		redrawing: redrawing{patience: fullPatience, attempts: inputAttempts},
	}
}

func (g *generator) run() error {
	if err := g.settle(); err != nil {
		return err
	}
	if err := g.block(g.settled, len(g.steps)); err != nil {
		return err
	}
	return g.flush()
}

func (g *generator) block(from, to int) error {
	for i := from; i < to && g.err == nil; i = g.steps[i].next {
		s := &g.steps[i]
		e, err := s.resolve(g.values)
		switch {
		case err != nil:
			return g.deadEnd(i, err)
		case s.kind == repeatStep:
			err = g.repeat(i, e)
		case s.kind == edgeStep:
			g.edge(i, e)
		case s.kind == textStep:
			err = g.text(i, e)
		case s.length == nil:
			if g.values[i], err = g.scalar(i, e); err == nil {
				g.write(i, g.values[i])
			}
		default:
			err = g.table(i, e)
		}
		if err == nil && s.requires != nil {
			err = g.checkRequires(s)
		}
		if err != nil {
			return err
		}
		g.finish(s)
		if g.count > maxValues {
			return errorAt(s.line, "impossible.drawn_too_large", "name", s.name, "count", maxValues)
		}
	}
	return g.err
}

func (g *generator) write(i int, value int64) {
	g.value(&g.steps[i], value)
	g.kept[i].add(value)
	g.count++
}

func (g *generator) edge(i int, e extent) {
	s := &g.steps[i]
	state := &g.states[i]
	count := g.values[s.loop]
	if state.edges == nil {
		switch {
		case s.graph == intervals:
			state.edges = g.source.Intervals(e.hi, count)
		case s.graph.isDirected():
			state.edges = g.source.Arcs(e.hi, count, s.graph == acyclicGraph, g.varyBackbone(s))
		case s.graph == simpleGraph && s.backbone != draw.RandomTree:
			state.edges = g.source.EitherWay(g.source.Arcs(e.hi, count, true, s.backbone))
		default:
			state.edges = g.source.Edges(e.hi, count, s.graph.isConnected(), g.varyBackbone(s))
		}
	}
	if turn := g.values[positionSlots+s.loop]; state.turn != turn {
		state.turn = turn
		state.last[0], state.last[1] = state.edges()
	} else if !s.graph.isDirected() && g.source.OneIn(2) {
		state.last[0], state.last[1] = state.last[1], state.last[0]
	}
	g.write(i, state.last[0])
	g.write(i, state.last[1])
}

func (g *generator) scalar(i int, e extent) (int64, error) {
	s := &g.steps[i]
	state := &g.states[i]
	if state.next == nil && s.isColumn() {
		state.next = g.sequence(s, g.values[s.loop], e)
	}
	switch {
	case state.next != nil:
		if turn := g.values[positionSlots+s.loop]; state.turn != turn {
			state.turn, state.last[0] = turn, state.next()
		}
		return state.last[0], nil
	case s.sumHi != nil:
		return g.part(s, state, e)
	case s.backbone != draw.RandomTree:
		return g.parent(s, state, e, g.values[positionSlots+s.loop], g.values[s.loop]), nil
	case s.requires != nil && (s.shape.Fill == draw.Min || s.shape.Fill == draw.Max):
		return g.nearest(i, e), nil
	case s.controls && g.irregular:
		return g.lookingAhead(i, e), nil
	}
	return g.single(s, e), nil
}

// lookingAhead draws a value that leaves the rest of the input possible.
func (g *generator) lookingAhead(i int, e extent) int64 {
	const attempts = 32
	s := &g.steps[i]
	for range attempts {
		g.values[i] = g.single(s, e)
		if g.canFinish(i+1, g.blockEnd(i), g.values) {
			return g.values[i]
		}
	}
	// One of the candidates must work, as Parse or the look-ahead for an earlier value has checked.
	for _, g.values[i] = range g.candidates(s, e, g.values) {
		if g.canFinish(i+1, g.blockEnd(i), g.values) {
			break
		}
	}
	return g.values[i]
}

func (g *generator) single(s *step, e extent) int64 {
	switch fill := s.shape.Fill; {
	case fill == draw.Min || fill == draw.Extremes && g.source.OneIn(2):
		return e.lo
	case fill != draw.Random:
		return e.hi
	}
	if s.isSparse() {
		return s.nearest(g.anyWithin(s, e, g.sparseWindow(s, e, 1)), e)
	}
	window := e
	window.lo, window.hi = g.window(e.lo, e.hi, 1)
	return g.anyWithin(s, e, window)
}

// anyWithin draws a value of e. Where it can, it keeps to the sample's window.
func (g *generator) anyWithin(s *step, e, window extent) int64 {
	lo, hi := window.lo, window.hi
	if s.sizes || s.kind == repeatStep {
		lo, hi = e.lo, g.capped(e.lo, e.hi)
	} else if s.controls || g.refused > 0 {
		// A window here would only repeat the one applied to the values it bounds.
		lo, hi = e.lo, e.hi
	}
	switch {
	case s.shape.Look != draw.Plain:
		return g.source.Sequence(1, lo, hi, s.shape)()
	case s.words != nil || s.selects && hi-lo < 10 || g.refused > 0:
		return g.source.Between(lo, hi)
	case s.loop == outermost && s.length == nil:
		return g.source.Leaning(lo, hi, 2)
	}
	return g.source.Leaning(lo, hi, 4)
}

// parent gives the value at a position as its vertex's parent in a tree, counted from the lower bound.
func (g *generator) parent(s *step, state *drawing, e extent, position, count int64) int64 {
	if s.backbone == draw.Deep || s.backbone == draw.Path {
		return e.hi
	}
	if state.parentOf == nil {
		state.parentOf = g.source.Parents(s.backbone, uint64(count)+1)
	}
	return min(draw.Add(e.lo, int64(state.parentOf(uint64(position)))), e.hi)
}

// table writes an array or a matrix.
func (g *generator) table(i int, e extent) error {
	s := &g.steps[i]
	if s.positional {
		return g.placedArray(i, e)
	}
	next := g.sequence(s, e.rows*e.length, e)
	for row := int64(0); row < e.rows && g.err == nil && g.count <= maxValues; row++ {
		for column := int64(0); column < e.length && g.err == nil; column++ {
			g.write(i, next())
		}
		g.kept[i].endRow(e.length)
		if s.rows != nil {
			g.endLine()
		}
	}
	return nil
}

// placedArray writes an array whose bounds change with the position.
func (g *generator) placedArray(i int, e extent) error {
	s := &g.steps[i]
	state := &drawing{}
	for position := int64(1); position <= e.length && g.err == nil; position++ {
		if err := s.boundsAt(position, g.values, &e); err != nil {
			return g.deadEnd(i, err)
		}
		if s.backbone == draw.RandomTree {
			g.write(i, g.single(s, e))
		} else {
			g.write(i, g.parent(s, state, e, position, e.length))
		}
	}
	g.kept[i].endRow(e.length)
	return nil
}

func (g *generator) sequence(s *step, count int64, e extent) func() int64 {
	if count == 0 {
		return nil
	}
	if s.sumHi != nil && s.kind == numberStep {
		return g.summedSequence(s, count, e)
	}
	if s.isSparse() {
		return g.sparseSequence(s, count, e)
	}
	if s.shape.Fill == draw.Random {
		needed := int64(1)
		if s.shape.Distinct {
			needed = count
		}
		e.lo, e.hi = g.window(e.lo, e.hi, needed)
	}
	return g.source.Sequence(count, e.lo, e.hi, g.varyShape(s.shape))
}
