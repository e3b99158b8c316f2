package testgen

import (
	"bytes"
	"iter"
	"slices"

	"arbitru/testgen/internal/draw"
)

// An input is a series of picks, one for each value, letter and length. A pick's rank is 0 for the plainest thing
// that it may take, 1 for the next, and so on. Tiny goes through the inputs by the sum of their ranks.

// Tiny is bounded by effort and never by the clock, so it gives the same on every machine.
const (
	mostTinyTries = 100_000
	mostTinyPicks = 2_000_000 // in all the tries together
	longestTiny   = 5_000     // picks in one input
)

// Tiny yields valid inputs, each once, with the shortest and those nearest to 0 first. If the description has few
// inputs, it yields them all, and if it has a shape that cannot be checked, none. Fair plans are made from this order,
// so it must never change.
func (d *Description) Tiny() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if d.hasUncheckedShape() {
			return
		}
		queue := []*raise{nil}
		seen := map[string]bool{}
		picks := 0
		for next := 0; next < len(queue) && picks < mostTinyPicks; next++ {
			input, ranks, spans := d.pickInput(queue[next])
			picks += len(spans)
			// Raising no pick before the last one that was raised reaches each series of ranks by one way only.
			for at := queue[next].last(); at < len(spans) && len(queue) < mostTinyTries; at++ {
				if ranks[at]+1 < spans[at] {
					queue = append(queue, &raise{at, queue[next]})
				}
			}
			if input == nil || seen[string(input)] {
				continue
			}
			seen[string(input)] = true
			if d.Fits(bytes.NewReader(input)) == nil && !yield(input) {
				return
			}
		}
	}
}

func (d *Description) hasUncheckedShape() bool {
	return slices.ContainsFunc(d.steps, func(s step) bool {
		return s.shape.Look != draw.Plain || s.backbone != draw.RandomTree
	})
}

// A raise adds to the rank of one pick, on top of earlier raises. With nil, every rank is 0.
type raise struct {
	pick    int
	earlier *raise
}

func (r *raise) last() int {
	if r == nil {
		return 0
	}
	return r.pick
}

// A picker writes the input that some ranks name. It leaves it to Fits to check sums, graphs and requirements.
type picker struct {
	*Description
	printer
	values []int64
	ranks  map[int]uint64
	// spans holds, for each pick so far, how many ranks it has.
	spans []uint64
}

// pickInput returns a nil input if the ranks lead to a dead end.
func (d *Description) pickInput(raises *raise) (input []byte, ranks map[int]uint64, spans []uint64) {
	p := picker{Description: d, printer: printer{held: true}, values: newValues(), ranks: map[int]uint64{}}
	for r := raises; r != nil; r = r.earlier {
		p.ranks[r.pick]++
	}
	if !p.block(0, len(d.steps)) {
		return nil, p.ranks, p.spans
	}
	return p.buffer, p.ranks, p.spans
}

func (p *picker) isFull() bool { return len(p.spans) > longestTiny }

func (p *picker) rank(span uint64) uint64 {
	p.spans = append(p.spans, span)
	return p.ranks[len(p.spans)-1]
}

// number ranks a range by the distance from 0, as in 0, 1, -1, 2, -2.
func (p *picker) number(lo, hi int64) int64 {
	rank := int64(p.rank(draw.Span(lo, hi)))
	bothSides := min(-lo, hi)
	switch {
	case lo >= 0:
		return lo + rank
	case hi <= 0:
		return hi - rank
	case rank-bothSides <= bothSides:
		return [2]int64{-rank / 2, (rank + 1) / 2}[rank%2]
	case hi > bothSides:
		return rank - bothSides
	}
	return bothSides - rank
}

func (p *picker) block(from, to int) bool {
	for i := from; i < to; i = p.steps[i].next {
		s := &p.steps[i]
		e, err := s.resolve(p.values)
		if err != nil || !p.step(i, e) || p.isFull() {
			return false
		}
		p.finish(s)
	}
	return true
}

func (p *picker) step(i int, e extent) bool {
	switch s := &p.steps[i]; {
	case s.kind == repeatStep:
		return p.repeat(i, e)
	case s.kind == edgeStep:
		p.edge(s, e)
	case s.kind == textStep:
		p.text(s, e)
	case s.length == nil:
		p.values[i] = p.scalar(s, e)
		p.value(s, p.values[i])
	default:
		return p.table(s, e)
	}
	return true
}

func (p *picker) scalar(s *step, e extent) int64 {
	switch s.shape.Fill {
	case draw.Min:
		return e.lo
	case draw.Max:
		return e.hi
	}
	return s.nearest(p.number(e.lo, e.hi), e)
}

func (p *picker) repeat(i int, e extent) bool {
	s := &p.steps[i]
	count := e.hi
	if s.isOpen() {
		count = p.scalar(s, e)
	}
	if _, err := p.enterRepeat(i, count, p.values); err != nil || count > longestTiny {
		return false
	}
	for turn := int64(1); turn <= count; turn++ {
		p.values[positionSlots+i] = turn
		if !p.block(i+1, s.next) {
			return false
		}
	}
	return true
}

// edge starts from a star, so that the plainest graph is a valid tree.
func (p *picker) edge(s *step, e extent) {
	turn := p.values[positionSlots+s.loop]
	p.value(s, p.number(1, e.hi))
	p.value(s, 1+(turn+p.number(0, e.hi-1))%e.hi)
}

func (p *picker) text(s *step, e extent) {
	for row := int64(0); row < e.rows && !p.isFull(); row++ {
		for column, letter := range p.word(s, p.number(e.lo, e.hi)) {
			p.letter(letter, column == 0)
		}
		if s.rows != nil {
			p.endLine()
		}
	}
}

func (p *picker) word(s *step, length int64) (word []byte) {
	if s.pattern != nil {
		// A pattern's texts have no order, so a rank names a random one.
		const textsOfOneLength = 1000
		return s.pattern.Append(nil, draw.NewSource(p.rank(textsOfOneLength)), length, draw.Random)
	}
	letters := s.letters()
	for int64(len(word)) < length && !p.isFull() {
		word = append(word, letters[p.rank(uint64(len(letters)))])
	}
	return word
}

func (p *picker) table(s *step, e extent) bool {
	values, ok := p.sequence(s, e)
	if !ok || e.rows > longestTiny {
		return false
	}
	for row := range e.rows {
		for _, value := range values[row*e.length:][:e.length] {
			p.value(s, value)
		}
		if s.rows != nil {
			p.endLine()
		}
	}
	return true
}

// sequence picks sorted and distinct values as such, since few series of free picks would be valid.
func (p *picker) sequence(s *step, e extent) (values []int64, ok bool) {
	for position := int64(1); position <= e.rows*e.length; position++ {
		if s.positional && s.boundsAt(position, p.values, &e) != nil || p.isFull() {
			return nil, false
		}
		value := s.nearest(p.number(e.lo, e.hi), e)
		for s.shape.Distinct && slices.Contains(values, value) {
			if value == e.hi {
				return nil, false
			}
			value = s.atLeast(value + 1)
		}
		if s.shape.Order != draw.Unsorted {
			e.lo = value
		}
		values = append(values, value)
	}
	if s.shape.Order == draw.Descending {
		slices.Reverse(values)
	}
	return values, true
}
