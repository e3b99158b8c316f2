// Package draw owns every random choice behind a generated test: numbers,
// sequences, trees and graphs. It uses integer arithmetic and no library
// generator, so a seed means the same on every machine and Go version, and it
// keeps no list of what it drew, so memory does not grow with the test. It
// knows nothing of descriptions or of text.
package draw

import "math/bits"

// Source is a stream of random numbers (the SplitMix64 construction).
type Source struct {
	state  uint64
	primes map[int64]int64
}

// NewSource returns the stream that seed names.
func NewSource(seed uint64) *Source { return &Source{state: mix(seed)} }

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Fold adds a value to the digest of a list.
func Fold(digest, value uint64) uint64 { return mix(mix(digest+0x9e3779b97f4a7c15) ^ value) }

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	s.state += 0x9e3779b97f4a7c15
	return mix(s.state)
}

// Below returns a number from 0 to n-1. Its bias, at most n in 2^64, harms no test.
func (s *Source) Below(n uint64) uint64 { return scale(s.Uint64(), n) }

func scale(random, n uint64) uint64 {
	high, _ := bits.Mul64(random, n)
	return high
}

// OneIn is true once in n calls.
func (s *Source) OneIn(n uint64) bool { return s.Below(n) == 0 }

// Span counts the integers from lo to hi. It fits because lo is never the least int64.
func Span(lo, hi int64) uint64 { return uint64(hi-lo) + 1 }

// Between returns a number from lo to hi, each as likely as another.
func (s *Source) Between(lo, hi int64) int64 { return lo + int64(s.Below(Span(lo, hi))) }

// NearBound returns lo, hi or a close neighbour of one, and now and then the
// zero between them.
func (s *Source) NearBound(lo, hi int64) int64 {
	inward := int64(min(1+s.Below(2), Span(lo, hi)-1))
	switch choice := s.Below(8); {
	case choice == 0 && lo < 0 && hi > 0:
		return 0
	case choice <= 1:
		return lo
	case choice == 2:
		return lo + inward
	case choice == 3:
		return hi - inward
	default:
		return hi
	}
}

// Leaning returns a number from lo to hi that is near a bound once in rate calls.
func (s *Source) Leaning(lo, hi int64, rate uint64) int64 {
	if s.OneIn(rate) {
		return s.NearBound(lo, hi)
	}
	return s.Between(lo, hi)
}
