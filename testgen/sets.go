package testgen

import (
	"math"
	"math/bits"
)

// A set holds up to a known count of keys below a known span, in the least
// memory of three layouts: a Go map of ten million keys would need several
// times as much.
type set interface {
	add(key uint64) (isNew bool)
	// warm reads the places of keys that will soon be added.
	warm(keys []uint64)
}

func newSet(count int64, span uint64) set {
	slots := count + max(count/8, min(count, 1<<20)) + 1
	switch {
	case span/32 <= uint64(count):
		return make(bitSet, span/64+1)
	case span < math.MaxUint32:
		return &hashSet[uint32]{slots: make([]uint32, slots)}
	default:
		return &hashSet[uint64]{slots: make([]uint64, slots)}
	}
}

type bitSet []uint64

func (s bitSet) add(key uint64) bool {
	word := &s[key/64]
	bit := uint64(1) << (key % 64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (bitSet) warm([]uint64) {} // small enough to stay near the processor

// A hashSet probes linearly, and stores key+1 so that 0 means a free slot.
type hashSet[Key uint32 | uint64] struct {
	slots  []Key
	warmed Key // keeps the compiler from dropping the reads of warm
}

func (s *hashSet[Key]) home(key uint64) int {
	hash := (key ^ key>>29) * 0x9e3779b97f4a7c15
	at, _ := bits.Mul64((hash^hash>>32)*0xd6e8feb86659fd93, uint64(len(s.slots)))
	return int(at)
}

func (s *hashSet[Key]) warm(keys []uint64) {
	for _, key := range keys {
		s.warmed |= s.slots[s.home(key)]
	}
}

func (s *hashSet[Key]) add(key uint64) bool {
	at := s.home(key)
	for s.slots[at] != 0 {
		if s.slots[at] == Key(key+1) {
			return false
		}
		at++
		if at == len(s.slots) {
			at = 0
		}
	}
	s.slots[at] = Key(key + 1)
	return true
}

// A twinFinder spots a key that comes twice. It checks keys in batches, so that
// their cache misses overlap, and always checks on the last key.
type twinFinder struct {
	seen  set
	left  int64
	keys  []uint64
	lines []int
}

func (f *twinFinder) start(count int64, span uint64) { f.seen, f.left = newSet(count, span), count }

// add may report an earlier key, with the line on which it came again.
func (f *twinFinder) add(key uint64, line int) (twin uint64, twinLine int, found bool) {
	const batch = 64
	f.keys = append(f.keys, key)
	f.lines = append(f.lines, line)
	f.left--
	if f.left > 0 && len(f.keys) < batch {
		return 0, 0, false
	}
	return f.flush()
}

// flush checks the keys that wait, for a sequence that ends before its count.
func (f *twinFinder) flush() (twin uint64, twinLine int, found bool) {
	if len(f.keys) > 0 {
		f.seen.warm(f.keys)
	}
	for i, key := range f.keys {
		if !f.seen.add(key) {
			return key, f.lines[i], true
		}
	}
	f.keys = f.keys[:0]
	f.lines = f.lines[:0]
	return 0, 0, false
}

// A forest holds disjoint sets of the vertices 1 to n. An entry is a vertex's
// parent, or for a root 1 less the size of its set, so a new forest is all zeros.
type forest []int32

func (f forest) root(vertex int64) int64 {
	for f[vertex] > 0 {
		if grandparent := f[f[vertex]]; grandparent > 0 {
			f[vertex] = grandparent
		}
		vertex = int64(f[vertex])
	}
	return vertex
}

// hang puts one root under another, if they differ, and reports whether they did.
func (f forest) hang(lower, upper int64) bool {
	if lower != upper {
		f[upper] += f[lower] - 1
		f[lower] = int32(upper)
	}
	return lower != upper
}

// join unites the sets of u and v and reports whether they were apart.
func (f forest) join(u, v int64) bool {
	u = f.root(u)
	v = f.root(v)
	if f[u] < f[v] {
		u, v = v, u
	}
	return f.hang(u, v)
}
