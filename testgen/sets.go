package testgen

import (
	"math"
	"math/bits"
)

// newSet returns a function that adds a key below span and reports whether it
// is new. It takes at most count keys, in the least memory of three layouts: a
// Go map of ten million keys would need several times as much.
func newSet(count int64, span uint64) func(key uint64) bool {
	switch {
	case span/32 <= uint64(count):
		seen := make([]uint64, span/64+1)
		return func(key uint64) bool {
			word, bit := &seen[key/64], uint64(1)<<(key%64)
			isNew := *word&bit == 0
			*word |= bit
			return isNew
		}
	case span < math.MaxUint32:
		return hashSet[uint32](count)
	default:
		return hashSet[uint64](count)
	}
}

// hashSet probes linearly, and stores key+1 so that 0 means a free slot.
func hashSet[Key uint32 | uint64](count int64) func(key uint64) bool {
	slots := make([]Key, count+max(count/8, min(count, 1<<20))+1)
	return func(key uint64) bool {
		hash := (key ^ key>>29) * 0x9e3779b97f4a7c15
		at, _ := bits.Mul64((hash^hash>>32)*0xd6e8feb86659fd93, uint64(len(slots)))
		for ; slots[at] != 0; at = (at + 1) % uint64(len(slots)) {
			if slots[at] == Key(key+1) {
				return false
			}
		}
		slots[at] = Key(key + 1)
		return true
	}
}

// A forest holds disjoint sets of the vertices 1 to n. A root's entry is 0.
type forest []int32

func (f forest) root(vertex int64) int64 {
	for f[vertex] != 0 {
		if grandparent := f[f[vertex]]; grandparent != 0 {
			f[vertex] = grandparent
		}
		vertex = int64(f[vertex])
	}
	return vertex
}

// join hangs u's set under v's and reports whether they were apart.
func (f forest) join(u, v int64) bool {
	u, v = f.root(u), f.root(v)
	if u != v {
		f[u] = int32(v)
	}
	return u != v
}
