package testgen

import (
	"io"

	"arbitru/testgen/internal/draw"
)

// Generate writes the valid input that seed names. It streams, and stops soon
// after w fails.
func (d *Description) Generate(w io.Writer, seed int64) error {
	return d.newGenerator(w, seed).run()
}

type generator struct {
	*Description
	printer
	source  *draw.Source
	values  []int64
	columns []func() int64 // by step; they last for one run of the repeat
	edges   []func() (u, v int64)
	written int64
	sampling
}

func (d *Description) newGenerator(w io.Writer, seed int64) *generator {
	return &generator{
		Description: d,
		printer:     printer{to: w},
		source:      draw.NewSource(uint64(seed)),
		values:      make([]int64, len(d.steps)),
		columns:     make([]func() int64, len(d.steps)),
		edges:       make([]func() (u, v int64), len(d.steps)),
	}
}

func (g *generator) run() error {
	if err := g.block(0, len(g.steps)); err != nil {
		return err
	}
	return g.flush()
}

func (g *generator) block(from, to int) error {
	for i := from; i < to && g.err == nil; i = g.steps[i].next {
		s := &g.steps[i]
		e, err := s.resolve(g.values)
		if err != nil {
			return g.fault(i, g.values, err)
		}
		switch {
		case s.kind == repeatStep:
			if err := g.repeat(i, e.hi); err != nil {
				return err
			}
		case s.kind == edgeStep:
			g.edge(i, e)
		case s.isScalar():
			g.values[i] = g.scalar(i, e)
			g.number(g.values[i], s.decimals)
		default:
			g.table(s, e)
		}
		if s.endsLine && s.rows == nil {
			g.endLine()
		}
		if g.written > maxValues {
			return errorAt(s.line, "with %s the input grows past the limit of %d values; narrow its size", s.name, maxValues)
		}
	}
	return g.err
}

func (g *generator) repeat(i int, count int64) error {
	end := g.steps[i].next
	if edge, err := g.enterRepeat(i, count, g.values); err != nil {
		return g.fault(edge, g.values, err)
	}
	clear(g.columns[i:end])
	clear(g.edges[i:end])
	for range count {
		if err := g.block(i+1, end); err != nil {
			return err
		}
	}
	return nil
}

func (g *generator) edge(i int, e extent) {
	if s := &g.steps[i]; g.edges[i] == nil {
		g.edges[i] = g.source.Edges(e.hi, g.values[s.parent], s.connected, g.varyBackbone(s))
	}
	u, v := g.edges[i]()
	g.number(u, 0)
	g.number(v, 0)
	g.written += 2
}

func (g *generator) scalar(i int, e extent) int64 {
	s := &g.steps[i]
	g.written++
	if s.isColumn() {
		if g.columns[i] == nil {
			g.columns[i] = g.sequence(s, g.values[s.parent], e.lo, e.hi)
		}
		return g.columns[i]()
	}
	if !s.controls || !g.irregular {
		return g.single(s, e)
	}
	const attempts = 32
	for range attempts {
		if g.values[i] = g.single(s, e); g.canFinish(i+1, g.blockEnd(i), g.values) {
			return g.values[i]
		}
	}
	// An earlier look ahead, or Parse, has seen one of these work.
	for _, g.values[i] = range g.candidates(s, e) {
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
	lo, hi := g.window(e.lo, e.hi, 1)
	if s.sizes {
		lo, hi = e.lo, g.capped(e.lo, e.hi)
	} else if s.controls {
		// A window here would only repeat the one applied to the values it bounds.
		lo, hi = e.lo, e.hi
	}
	if s.parent == outermost {
		return g.source.Leaning(lo, hi, 2)
	}
	return g.source.Leaning(lo, hi, 4)
}

// table writes an array, a matrix, a word or rows of words.
func (g *generator) table(s *step, e extent) {
	var next func() int64
	if s.kind == numberStep {
		next = g.sequence(s, e.rows*e.length, e.lo, e.hi)
	} else if e.lo == e.hi {
		next = g.sequence(s, e.rows*e.lo, 0, int64(len(s.alphabet)-1))
	}
	for row := int64(0); row < e.rows && g.err == nil && g.written <= maxValues; row++ {
		length := e.length
		if s.kind == textStep {
			if length = e.lo; e.lo < e.hi {
				length = g.source.Leaning(e.lo, g.capped(e.lo, e.hi), 2)
				next = g.sequence(s, length, 0, int64(len(s.alphabet)-1))
			}
		}
		for i := int64(0); i < length && g.err == nil; i++ {
			if s.kind == textStep {
				g.letter(s.alphabet[next()], i == 0)
			} else {
				g.number(next(), s.decimals)
			}
		}
		if g.written += length; s.rows != nil {
			g.endLine()
		}
	}
}

func (g *generator) sequence(s *step, count, lo, hi int64) func() int64 {
	if count == 0 {
		return nil
	}
	if s.shape.Fill == draw.Random {
		needed := int64(1)
		if s.shape.Distinct {
			needed = count
		}
		lo, hi = g.window(lo, hi, needed)
	}
	return g.source.Sequence(count, lo, hi, g.varyShape(s.shape))
}
