package draw

import (
	"math"
	"math/bits"
)

// Add returns a+b, or the nearest number that fits and can be negated.
func Add(a, b int64) int64 {
	switch {
	case b > 0 && a > math.MaxInt64-b:
		return math.MaxInt64
	case b < 0 && a < -math.MaxInt64-b:
		return -math.MaxInt64
	}
	return a + b
}

// Times is to count*value what Add is to a sum. The count is not negative.
func Times(count, value int64) int64 {
	if high, low := bits.Mul64(uint64(count), uint64(max(value, -value))); high == 0 && low <= math.MaxInt64 {
		return count * value
	} else if value < 0 {
		return -math.MaxInt64
	}
	return math.MaxInt64
}

// Parts deals out values whose sum is bounded. Copying it saves its place.
type Parts struct {
	// Least and Most bound the sum of the values still to come.
	Least, Most int64
	// Floor and Ceiling are the bounds that those values can count on.
	Floor, Ceiling int64
	Fill           Fill

	goal, top int64
	giant     int64 // the part with this many after it takes all that it can; -1 if none does
}

// Aim chooses the sum that count values will have. Each value stays at most top, unless the sum needs more.
func (p *Parts) Aim(s *Source, count, top int64) {
	from := max(p.Least, Times(count, p.Floor))
	p.goal = s.Leaning(from, max(from, min(p.Most, Times(count, top))), 2)
	p.top = top
	p.giant = -1
	if s.OneIn(4) {
		p.giant = int64(s.Below(uint64(count)))
	}
}

// Next gives a value from lo to hi that leaves room for after more, if there is one.
// The more of its values have been refused, the less it takes.
func (p *Parts) Next(s *Source, after, lo, hi int64, refused int) (value int64, ok bool) {
	lo = max(lo, Add(p.Least, -Times(after, p.Ceiling)))
	hi = min(hi, Add(p.Most, -Times(after, p.Floor)))
	if lo > hi {
		return 0, false
	}
	switch p.Fill {
	case Min:
		value = lo
	case Max:
		value = hi
	default:
		value = min(max(Add(p.Floor, p.share(s, after)), lo), hi)
	}
	if refused > 0 {
		value = s.Between(lo, min(Add(lo, Add(Add(value, -lo)>>(refused-1), 2)), hi))
	}
	p.Least = Add(p.Least, -value)
	p.Most = Add(p.Most, -value)
	p.goal = Add(p.goal, -value)
	return value, true
}

// share is how far above the floor the next value would like to be.
func (p *Parts) share(s *Source, after int64) int64 {
	spare := max(Add(p.goal, -Times(after+1, p.Floor)), 0)
	room := max(Add(p.top, -p.Floor), 0)
	switch {
	case p.giant >= 0 && after > p.giant:
		return 0
	case after == p.giant || after == 0:
		return min(spare, room)
	}
	mean := spare / (after + 1)
	if int64(s.Below(uint64(after+1))) < spare%(after+1) {
		mean++
	}
	mean = min(mean, room)
	reach := min(mean, room-mean)
	return s.Between(mean-reach, mean+reach)
}
