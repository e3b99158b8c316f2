package draw

import "slices"

// Order says how a sequence is sorted. Neighbours may be equal.
type Order int

// The orders.
const (
	Unsorted Order = iota
	Ascending
	Descending
)

// Fill says which values of its range a sequence takes.
type Fill int

// The fills.
const (
	Random Fill = iota
	Equal
	Min
	Max
	Extremes
)

// Shape is the look of a sequence. Distinct excludes Equal and Extremes, and a Look all else.
type Shape struct {
	Order    Order
	Fill     Fill
	Distinct bool
	Look     Look
}

// Sequence returns a function that gives count values from lo to hi, one a
// call. A distinct sequence must fit in its range.
func (s *Source) Sequence(count, lo, hi int64, shape Shape) func() int64 {
	room := int64(0)
	if shape.Distinct {
		room = max(count-1, 0)
	}
	switch shape.Fill {
	case Min:
		hi = lo + room
	case Max:
		lo = hi - room
	case Equal:
		lo = s.Leaning(lo, hi, 3)
		hi = lo
	case Extremes:
		side := s.Sequence(count, 0, 1, Shape{Order: shape.Order})
		return func() int64 { return [2]int64{lo, hi}[side()] }
	}
	switch {
	case lo == hi || count == 0:
		return func() int64 { return lo }
	case shape.Look.IsOfNumber():
		return s.numbers(shape.Look, lo, hi)
	case shape.Look != Plain:
		return s.patterned(count, lo, hi, shape.Look)
	case shape.Order != Unsorted:
		return s.sorted(count, lo, hi, shape)
	case shape.Distinct:
		return s.distinct(count, lo, hi)
	default:
		return s.scattered(count, lo, hi)
	}
}

// scattered leans by a rate chosen once. If every long array held both bounds,
// its minimum and maximum would be the same in every test.
func (s *Source) scattered(count, lo, hi int64) func() int64 {
	if s.OneIn(4) || Span(lo, hi) == 2 {
		return func() int64 { return s.Between(lo, hi) }
	}
	rate := uint64(4)
	if s.OneIn(2) {
		rate += uint64(count) / 8
	}
	return func() int64 { return s.Leaning(lo, hi, rate) }
}

// distinct reads a shuffle of the range, in which each bound may trade places
// with a value that will be drawn.
func (s *Source) distinct(count, lo, hi int64) func() int64 {
	order := newShuffle(s, Span(lo, hi))
	var trades [][2]uint64
	at := func(index uint64) uint64 {
		offset := order.at(index)
		for _, trade := range trades {
			switch offset {
			case trade[0]:
				offset = trade[1]
			case trade[1]:
				offset = trade[0]
			}
		}
		return offset
	}
	for _, bound := range [2]uint64{0, order.size - 1} {
		if s.OneIn(2) {
			trades = append(trades, [2]uint64{bound, at(s.Below(uint64(count)))})
		}
	}
	drawn := uint64(0)
	return func() int64 {
		drawn++
		return lo + int64(at(drawn-1))
	}
}

// sorted makes a distinct sequence by adding 0, 1, 2, … to an ascending one in
// a shorter range, and a descending one by mirroring.
func (s *Source) sorted(count, lo, hi int64, shape Shape) func() int64 {
	top := hi
	stride := int64(0)
	if shape.Distinct {
		top = hi - (count - 1)
		stride = 1
	}
	rising := ascent{source: s, pending: []stretch{{count, lo, top}}}
	startsLow, endsHigh := s.OneIn(2), s.OneIn(2)
	index := int64(-1)
	return func() int64 {
		index++
		value := rising.next()
		if index == 0 && startsLow {
			value = lo
		} else if index == count-1 && endsHigh {
			value = top
		}
		value += index * stride
		if shape.Order == Descending {
			return hi - (value - lo)
		}
		return value
	}
}

// A stretch is count values still to be drawn from lo to hi.
type stretch struct{ count, lo, hi int64 }

// An ascent yields sorted values by halving the range until a stretch is short
// enough to draw and sort at once.
type ascent struct {
	source  *Source
	pending []stretch
	batch   []int64
	used    int
}

func (a *ascent) next() int64 {
	const batchSize = 64
	for a.used == len(a.batch) {
		part := a.pending[len(a.pending)-1]
		a.pending = a.pending[:len(a.pending)-1]
		if part.count <= batchSize {
			a.batch = a.batch[:0]
			a.used = 0
			for range part.count {
				a.batch = append(a.batch, a.source.Between(part.lo, part.hi))
			}
			slices.Sort(a.batch)
			continue
		}
		span := Span(part.lo, part.hi)
		if span == 1 {
			a.pending = append(a.pending,
				stretch{part.count - batchSize, part.lo, part.hi}, stretch{batchSize, part.lo, part.hi})
			continue
		}
		share := part.count / 2
		if span < 1<<20 {
			share = part.count * int64(span/2) / int64(span)
		}
		share += a.source.Between(-share/8, share/8)
		middle := part.lo + int64(span/2)
		a.pending = append(a.pending, stretch{part.count - share, middle, part.hi}, stretch{share, part.lo, middle - 1})
	}
	a.used++
	return a.batch[a.used-1]
}
