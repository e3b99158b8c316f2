package store

import "math/bits"

// RowSet is some of a test's rows, which count from 1.
type RowSet int64

// With adds a row.
func (s RowSet) With(row int) RowSet { return s | 1<<(row-1) }

// Has reports whether a row is in the set.
func (s RowSet) Has(row int) bool { return row > 0 && s.With(row) == s }

// Last is the highest row in the set, or 0.
func (s RowSet) Last() int { return bits.Len64(uint64(s)) }
