package draw

import (
	"math/big"
	"strconv"
)

// A pool holds numbers of one look. A prime is slow to find, so long lists, and many short ones, repeat their values.
type pool struct {
	look   Look
	lo, hi int64
	found  [256]int64 // 0 until it is first needed
}

// numbers gives values from lo to hi that each have a look, or random ones where the range has none.
func (s *Source) numbers(look Look, lo, hi int64) func() int64 {
	if look == Magnitudes {
		return func() int64 { return s.anyMagnitude(lo, hi) }
	}
	if last := s.lastPool; last == nil || last.look != look || last.lo != lo || last.hi != hi {
		s.lastPool = &pool{look: look, lo: lo, hi: hi}
	}
	found := &s.lastPool.found
	return func() int64 {
		const attempts = 20
		slot := &found[s.Below(uint64(len(found)))]
		for attempt := 0; *slot == 0 && attempt < attempts && hi >= 2; attempt++ {
			if value := s.number(look, max(lo, 1), hi); lo <= value && value <= hi {
				*slot = value
			}
		}
		if *slot == 0 {
			*slot = s.Between(lo, hi)
		}
		return *slot
	}
}

// number may miss the range.
func (s *Source) number(look Look, lo, hi int64) int64 {
	large := s.Between(max(lo, hi/2), hi)
	switch look {
	case Prime:
		return primeUpTo(large)
	case Square:
		root := primeUpTo(new(big.Int).Sqrt(big.NewInt(large)).Int64())
		return root * root
	case Power:
		return s.product([...]int64{hi, s.anyMagnitude(lo, hi)}[s.Below(2)], [...]int64{2, 2, 3, 10}[s.Below(4)])
	case Smooth:
		return s.product(hi, 2, 2, 2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13)
	}
	return s.ofTwoDigits(len(strconv.FormatInt(s.anyMagnitude(large/1000+1, hi), 10)))
}

// primeUpTo gives 2 if there is none. Below 2^64 the library's test is exact, and uses no random choice.
func primeUpTo(most int64) int64 {
	for most > 2 && !big.NewInt(most).ProbablyPrime(0) {
		most--
	}
	return max(most, 2)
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
	digits, mirrored := make([]byte, length), s.OneIn(2)
	for i := range digits {
		if digits[i] = pair[min(uint64(i), s.Below(2))]; mirrored && 2*i >= length {
			digits[i] = digits[length-1-i]
		}
	}
	value, err := strconv.ParseInt(string(digits), 10, 64)
	if err != nil {
		return 0
	}
	return value
}
