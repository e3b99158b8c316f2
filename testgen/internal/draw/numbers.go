package draw

import (
	"math/big"
	"math/bits"
	"strconv"
)

// numbers gives values from lo to hi that each have a look, or random ones where the range has none.
func (s *Source) numbers(look Look, lo, hi int64) func() int64 {
	if look == Magnitudes {
		return func() int64 { return s.anyMagnitude(lo, hi) }
	}
	found := false
	hopeless := hi < 2
	return func() int64 {
		const attempts = 20
		for attempt := 0; attempt < attempts && !hopeless; attempt++ {
			if value := s.number(look, max(lo, 1), hi); lo <= value && value <= hi {
				found = true
				return value
			}
		}
		hopeless = !found
		return s.Between(lo, hi)
	}
}

// number may miss the range.
func (s *Source) number(look Look, lo, hi int64) int64 {
	large := max(lo, hi/2)
	switch look {
	case Prime:
		return s.prime(large, hi)
	case Square:
		root := s.prime(rootOf(large), rootOf(hi))
		return root * root
	case Power:
		return s.product([...]int64{hi, s.anyMagnitude(lo, hi)}[s.Below(2)], [...]int64{2, 2, 3, 10}[s.Below(4)])
	case Smooth:
		return s.product(hi, 2, 2, 2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13)
	}
	return s.ofTwoDigits(len(strconv.FormatInt(s.anyMagnitude(large/1000+1, hi), 10)))
}

func rootOf(value int64) int64 { return new(big.Int).Sqrt(big.NewInt(value)).Int64() }

// prime may fall below lo. One is slow to find, so it is sought below only a few hundred round numbers, and remembered.
func (s *Source) prime(lo, hi int64) int64 {
	const mostRemembered = 1 << 16
	from := s.Between(lo, hi) &^ (1<<bits.Len64(Span(lo, hi)/256) - 1)
	if s.primes[from] == 0 {
		if s.primes == nil || len(s.primes) == mostRemembered {
			s.primes = map[int64]int64{}
		}
		found := max(from, 2)
		for !IsPrime(found) {
			found--
		}
		s.primes[from] = found
	}
	return s.primes[from]
}

// product multiplies factors, chosen at random, until even the first would take it past most.
func (s *Source) product(most int64, factors ...int64) int64 {
	value := int64(1)
	for value <= most/factors[0] {
		if factor := factors[s.Below(uint64(len(factors)))]; value <= most/factor {
			value *= factor
		}
	}
	return value
}

// ofTwoDigits writes a number with two digits, of which one is mostly 0 or 9. Half are palindromes.
func (s *Source) ofTwoDigits(length int) int64 {
	pair := [2]byte{'1' + byte(s.Below(9)), "0009918"[s.Below(7)]}
	digits := make([]byte, length)
	mirrored := s.OneIn(2)
	for i := range digits {
		digits[i] = pair[min(uint64(i), s.Below(2))]
		if mirrored && 2*i >= length {
			digits[i] = digits[length-1-i]
		}
	}
	value, err := strconv.ParseInt(string(digits), 10, 64)
	if err != nil {
		return 0
	}
	return value
}
