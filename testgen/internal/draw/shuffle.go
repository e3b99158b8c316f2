package draw

import "math/bits"

// A shuffle is a random order of the numbers below size. A small one is a
// table. A large one is a Feistel network over the next power of two, applied
// until it lands below size, which takes no memory.
type shuffle struct {
	size              uint64
	table             []uint8
	keys              [4]uint64
	lowBits, highBits int
}

func newShuffle(source *Source, size uint64) *shuffle {
	s := &shuffle{size: size}
	if size <= 256 {
		s.table = make([]uint8, size)
		for i := range s.table {
			j := source.Below(uint64(i) + 1)
			s.table[i] = s.table[j]
			s.table[j] = uint8(i)
		}
		return s
	}
	width := bits.Len64(size - 1)
	s.lowBits, s.highBits = width/2, width-width/2
	for i := range s.keys {
		s.keys[i] = source.Uint64()
	}
	return s
}

func (s *shuffle) at(index uint64) uint64 {
	if s.table != nil {
		return uint64(s.table[index])
	}
	for {
		low, high := index&(1<<s.lowBits-1), index>>s.lowBits
		low ^= mix(high+s.keys[0]) >> (64 - s.lowBits)
		high ^= mix(low+s.keys[1]) >> (64 - s.highBits)
		low ^= mix(high+s.keys[2]) >> (64 - s.lowBits)
		high ^= mix(low+s.keys[3]) >> (64 - s.highBits)
		if index = high<<s.lowBits | low; index < s.size {
			return index
		}
	}
}
