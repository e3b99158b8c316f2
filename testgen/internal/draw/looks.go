package draw

import "math/bits"

// Look is a pattern along a sequence that is otherwise free. Its measures vary from seed to seed.
type Look int

// The looks.
const (
	Plain Look = iota
	Periodic
	Runs
	Outlier
	Skewed
	Mountain
	Valley
	Zigzag
	Sawtooth
	Mirrored
	Magnitudes // it and those after it are looks of each number by itself
	Prime
	Square // of a prime
	Power
	Smooth
	Digits
)

// IsOfNumber reports whether a single number can have the look.
func (l Look) IsOfNumber() bool { return l >= Magnitudes }

// UpTo returns a number from 1 to most, with each number of digits as likely as another.
func (s *Source) UpTo(most uint64) uint64 {
	most = max(most, 1)
	low := uint64(1) << s.Below(uint64(bits.Len64(most)))
	return low + s.Below(min(low, most-low+1))
}

func (s *Source) patterned(count, lo, hi int64, look Look) func() int64 {
	var at func(index uint64) int64
	switch look {
	case Periodic:
		key := s.Uint64()
		period := 1 + s.UpTo(s.UpTo(uint64(count)/2))
		at = func(index uint64) int64 { return lo + int64(scale(mix(key+index%period), Span(lo, hi))) }
	case Mirrored:
		key := s.Uint64()
		at = func(index uint64) int64 {
			fromEnd := uint64(count) - 1 - index
			return lo + int64(scale(mix(key+min(index, fromEnd)), Span(lo, hi)))
		}
	case Runs:
		value := s.Leaning(lo, hi, 4)
		length := 1 + s.UpTo(uint64(count)/2)
		at = func(uint64) int64 {
			if s.OneIn(length) {
				value = s.Leaning(lo, hi, 4)
			}
			return value
		}
	case Outlier:
		at = s.outlier(uint64(count), lo, hi)
	case Skewed:
		common := s.Leaning(lo, hi, 2)
		rarity := 1 + s.UpTo(30)
		at = func(uint64) int64 {
			if s.OneIn(rarity) {
				return s.Between(lo, hi)
			}
			return common
		}
	case Zigzag:
		middle := lo + int64((Span(lo, hi)-1)/2)
		halves := [2][2]int64{{lo, middle}, {middle + 1, hi}}
		at = func(index uint64) int64 { return s.Leaning(halves[index%2][0], halves[index%2][1], 4) }
	default:
		return s.slopes(count, lo, hi, look)
	}
	index := uint64(0)
	return func() int64 {
		index++
		return at(index - 1)
	}
}

// outlier has one bound everywhere, and another value first, last or somewhere between.
func (s *Source) outlier(count uint64, lo, hi int64) func(index uint64) int64 {
	common, other := lo, hi
	if s.OneIn(2) {
		common, other = hi, lo
	}
	place := [...]uint64{0, count - 1, s.Below(count)}[s.Below(3)]
	return func(index uint64) int64 {
		if index == place {
			return other
		}
		return common
	}
}

func (s *Source) anyMagnitude(lo, hi int64) int64 {
	zero := min(max(lo, 0), hi)
	if zero == hi || zero > lo && s.OneIn(2) {
		return zero - int64(s.UpTo(Span(lo, zero))-1)
	}
	return zero + int64(s.UpTo(Span(zero, hi))-1)
}

// slopes joins sorted stretches, with no value twice in one where the range has room.
func (s *Source) slopes(count, lo, hi int64, look Look) func() int64 {
	order := Ascending
	length := (count + 1) / 2
	switch look {
	case Valley:
		order = Descending
	case Sawtooth:
		order = [...]Order{Ascending, Descending}[s.Below(2)]
		length = int64(1 + s.UpTo(uint64(count)/2))
	}
	var next func() int64
	left := int64(0)
	return func() int64 {
		if left == 0 {
			next = s.sorted(length, lo, hi, Shape{Order: order, Distinct: Span(lo, hi) >= uint64(length)})
			left = length
			if look != Sawtooth {
				order = Ascending + Descending - order
			}
		}
		left--
		return next()
	}
}
