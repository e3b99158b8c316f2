package draw

import (
	"math/bits"
	"slices"
	"sync"
)

// listedBelow is where the table of primes ends.
const listedBelow = 1 << 22

var listedPrimes = sync.OnceValue(func() []int32 {
	primes := []int32{2}
	isStruck := make([]bool, listedBelow/2) // the odd numbers
	for n := int64(3); n < listedBelow; n += 2 {
		if isStruck[n/2] {
			continue
		}
		primes = append(primes, int32(n))
		for multiple := n * n; multiple < listedBelow; multiple += 2 * n {
			isStruck[multiple/2] = true
		}
	}
	return primes
})

// listedUpTo counts the primes of the table that are at most n.
func listedUpTo(n int64) int {
	count, _ := slices.BinarySearch(listedPrimes(), int32(min(max(n, 0), listedBelow)+1))
	return count
}

// IsPrime is Miller and Rabin's test, with bases that are proved to be enough for n.
// It is many times quicker than math/big's, which matters in an array.
func IsPrime(n int64) bool {
	smallPrimes := []int64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	for _, p := range smallPrimes {
		if n <= p || n%p == 0 {
			return n == p
		}
	}
	bases := smallPrimes
	if n < 3_215_031_751 {
		bases = smallPrimes[:4]
	}
	return !slices.ContainsFunc(bases, func(base int64) bool { return provesComposite(uint64(base), uint64(n)) })
}

func provesComposite(base, n uint64) bool {
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		_, remainder := bits.Div64(high, low, n)
		return remainder
	}
	twos := bits.TrailingZeros64(n - 1)
	power := uint64(1)
	for exponent := (n - 1) >> twos; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			power = times(power, base)
		}
		base = times(base, base)
	}
	if power == 1 {
		return false
	}
	for range twos {
		if power == n-1 {
			return false
		}
		power = times(power, power)
	}
	return true
}

// PrimeAtMost returns the greatest prime that is not above n, or 0 if there is none.
func PrimeAtMost(n int64) int64 {
	switch {
	case n < 2:
		return 0
	case n < listedBelow:
		return int64(listedPrimes()[listedUpTo(n)-1])
	}
	for !IsPrime(n) {
		n--
	}
	return n
}

// PrimeAtLeast returns the least prime that is not below n. There must be one in 64 bits.
func PrimeAtLeast(n int64) int64 {
	n = max(n, 2)
	for !IsPrime(n) {
		n++
	}
	return n
}

// SurePrimes says how many primes there surely are from lo to hi. It is exact within the table.
// Past that, counting would be slow, so it relies on the greatest known gap between two primes.
func SurePrimes(lo, hi int64) uint64 {
	count := uint64(listedUpTo(hi) - listedUpTo(lo-1))
	if hi < listedBelow {
		return count
	}
	gap := uint64(1550)
	if hi <= 2_000_000_000 {
		gap = 300
	}
	return count + Span(max(lo, listedBelow), hi)/gap
}
