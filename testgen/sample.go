package testgen

import "arbitru/testgen/internal/draw"

// sample makes g draw as a Case with this Size does.
func (g *generator) sample(size int) {
	g.maxSize = int64(max(size, 1))
	if g.source.OneIn(2) {
		g.spread = int64(1 + g.source.Below(1<<(1+g.source.Below(5))))
		g.atTop = g.source.OneIn(4)
	}
}

// MaxSize returns the largest length or count that d allows, at least 1: the
// Size at which a Case covers the full range.
func (d *Description) MaxSize() int {
	return int(min(d.largestSize(0, newValues()), maxValues))
}

func (d *Description) largestSize(i int, values []int64) int64 {
	largest := int64(1)
	for i < len(d.steps) {
		s := &d.steps[i]
		e, err := s.resolve(values)
		if err != nil {
			break
		}
		if s.sizes || s.kind == textStep || s.isOpen() {
			largest = max(largest, e.hi)
		}
		if s.controls {
			for _, values[i] = range d.candidates(s, e, values) {
				largest = max(largest, d.largestSize(i+1, values))
			}
			break
		}
		values[i], values[positionSlots+i] = e.hi, e.hi
		i++
		if s.kind == repeatStep && e.hi == 0 {
			i = s.next
		}
	}
	return largest
}

// sampling is how a draw with a Size departs from one without. The zero value changes nothing.
type sampling struct {
	maxSize int64
	spread  int64 // if not 0, values stay this close together
	atTop   bool  // crowd them under the upper bound rather than around zero
}

// loosen gives a sample more room, after some draws in which the requirements could not be met.
func (s *sampling) loosen(attempts int) {
	if attempts%16 == 0 && s.maxSize > 0 {
		s.maxSize = min(2*s.maxSize, maxValues)
		s.spread = 0
	}
}

func (s *sampling) capped(lo, hi int64) int64 {
	if s.maxSize == 0 {
		return hi
	}
	return max(lo, min(hi, s.maxSize))
}

// window narrows a range to the sample's spread, leaving room for needed values.
func (s *sampling) window(lo, hi, needed int64) (from, to int64) {
	width := s.spread + needed - 1
	switch {
	case s.spread == 0 || draw.Span(lo, hi) <= uint64(width):
		return lo, hi
	case s.atTop:
		return hi - width, hi
	default:
		from = min(max(lo, -width/2), hi-width)
		return from, from + width
	}
}

// varyShape fills in at random what the description leaves free.
func (g *generator) varyShape(shape draw.Shape) draw.Shape {
	if g.maxSize == 0 || shape.Look != draw.Plain {
		return shape
	}
	if shape.Order == draw.Unsorted && g.source.OneIn(4) {
		shape.Order = [...]draw.Order{draw.Ascending, draw.Descending}[g.source.Below(2)]
	}
	if shape.Fill == draw.Random && !shape.Distinct && g.source.OneIn(5) {
		shape.Fill = [...]draw.Fill{draw.Equal, draw.Min, draw.Max, draw.Extremes, draw.Extremes}[g.source.Below(5)]
	}
	return shape
}

func (g *generator) varyBackbone(s *step) draw.Backbone {
	if g.maxSize == 0 || s.backbone != draw.RandomTree || g.source.OneIn(2) {
		return s.backbone
	}
	return [...]draw.Backbone{draw.Path, draw.Star}[g.source.Below(2)]
}
