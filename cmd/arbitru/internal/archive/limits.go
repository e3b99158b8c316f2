package archive

import (
	"errors"
	"fmt"

	"arbitru/problems/units"
)

// Limits bound an archive together with the zips opened inside it. They are
// checked against the list of files, before any is unpacked.
type Limits struct {
	Entries   int // files and folders
	FileSize  units.Bytes
	TotalSize units.Bytes
	Nesting   int // how deep OpenNested may go
	// A zip that unpacks to more than BombSize may be at most BombRatio times
	// smaller than that. Below it no ratio is suspect: a test of equal numbers
	// packs as well as any bomb.
	BombSize  units.Bytes
	BombRatio int64
}

// DefaultLimits are well above any real set of tests.
func DefaultLimits() Limits {
	return Limits{Entries: 100_000, FileSize: units.GiB, TotalSize: 16 * units.GiB, Nesting: 3, BombSize: 4 * units.GiB, BombRatio: 100}
}

const (
	maxDepth      = 32
	maxNameLength = 1024
)

// ErrLimit matches every refusal on account of a limit.
var ErrLimit = errors.New("past a limit")

type limitError struct{ error }

func (limitError) Is(target error) bool { return target == ErrLimit }

func pastLimit(format string, args ...any) error { return limitError{fmt.Errorf(format, args...)} }

// A budget is what an archive and those nested in it have used of the limits.
type budget struct {
	Limits
	entries int
	size    units.Bytes
}

func (b *budget) allowEntries(entries int) error {
	if b.entries+entries > b.Entries {
		return pastLimit("it holds more than %d files and folders", b.Entries)
	}
	return nil
}

// charge takes all or nothing, so that one refused zip costs the others nothing.
func (b *budget) charge(files []File, entries int, packed units.Bytes) error {
	var size units.Bytes
	for _, f := range files {
		if f.Size > b.FileSize {
			return pastLimit("it holds %.200q, which is larger than %v", f.Name, b.FileSize)
		}
		size += f.Size
	}
	if b.size+size > b.TotalSize {
		return pastLimit("its files add up to more than %v", b.TotalSize)
	}
	if packed > 0 && size > b.BombSize && int64(size/packed) > b.BombRatio {
		return pastLimit("it looks like a zip bomb: it unpacks to more than %v, and to over %d times its size", b.BombSize, b.BombRatio)
	}
	b.entries, b.size = b.entries+entries, b.size+size
	return nil
}
