package archive

import (
	"cmp"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// Limits bound an archive together with the archives opened inside it. They are
// checked against the list of files, before any is unpacked.
type Limits struct {
	Entries   int // files and folders
	FileSize  units.Bytes
	TotalSize units.Bytes
	Nesting   int // how deep OpenNested may go
	// An archive that unpacks to more than BombSize may be at most BombRatio times
	// smaller than that. Below it no ratio is suspect: a test of equal numbers
	// packs as well as any bomb.
	BombSize  units.Bytes
	BombRatio int64
	// SkipOversized lists the files past FileSize as Skipped, instead of refusing the archive.
	// Archives, which may hold small files, are kept as far as the other limits allow.
	SkipOversized bool
}

// DefaultLimits are well above any real set of tests.
func DefaultLimits() Limits {
	return Limits{
		Entries: 100_000, FileSize: units.GiB, TotalSize: 16 * units.GiB, Nesting: 3,
		BombSize: 4 * units.GiB, BombRatio: 100,
	}
}

const (
	maxDepth      = 32
	maxNameLength = 1024
)

// ErrLimit matches every refusal on account of a limit.
var ErrLimit = errors.New("past a limit")

type limitError struct{ error }

func (limitError) Is(target error) bool { return target == ErrLimit }

func (e limitError) Unwrap() error { return e.error }

func pastLimit(why error) error { return limitError{why} }

// A budget is what an archive and those nested in it have used of the limits.
type budget struct {
	Limits
	entries int
	size    units.Bytes
}

func (b *budget) allowEntries(entries int) error {
	if b.entries+entries > b.Entries {
		return pastLimit(i18n.Fail("archive.many_entries", "most", b.Entries))
	}
	return nil
}

// longestList bounds the memory that the names of one archive's entries take.
func (b *budget) longestList() units.Bytes {
	const bytesPerEntry = 256
	return units.Bytes(b.Entries)*bytesPerEntry + units.MiB
}

func (b *budget) listTooLong() error {
	return pastLimit(i18n.Fail("archive.long_list", "most", b.Entries))
}

// claimedSize caps the size that an archive claims for a file. The cap is above every limit, but low enough that a sum
// of sizes cannot overflow.
func claimedSize(size uint64) units.Bytes { return units.Bytes(min(size, 1<<45)) }

// allowSize checks what files add up to. packed is their archive's size, or 0.
func (b *budget) allowSize(size, packed units.Bytes) error {
	if b.size+size > b.TotalSize {
		return pastLimit(i18n.Fail("archive.large_total", "most", b.TotalSize))
	}
	return b.allowRatio(size, packed)
}

func (b *budget) allowRatio(size, packed units.Bytes) error {
	if packed > 0 && size > b.BombSize && int64(size/packed) > b.BombRatio {
		return pastLimit(i18n.Fail("archive.bomb", "size", b.BombSize, "ratio", b.BombRatio))
	}
	return nil
}

// charge counts files against the budget. If they do not fit it counts none, so a refused archive leaves room for the
// others.
func (b *budget) charge(files []File, entries int, packed units.Bytes) error {
	var size units.Bytes
	for _, f := range files {
		if f.Size > b.FileSize && !b.SkipOversized {
			return pastLimit(i18n.Fail("archive.holds_large_file", "file", i18n.Clip(f.Name), "most", b.FileSize))
		}
		size += f.Size
	}
	if err := b.allowSize(size, packed); err != nil {
		return err
	}
	b.entries, b.size = b.entries+entries, b.size+size
	return nil
}

// TooLarge is the Reason of a file that SkipOversized left out.
var TooLarge = i18n.Text("archive.too_large")

// skipOversized takes archives from the smallest up, so that a huge one costs the others nothing.
func (a *Archive) skipOversized(packed units.Bytes) {
	var size units.Bytes
	skipped := map[string]bool{}
	bySize := func(x, y File) int { return cmp.Compare(x.Size, y.Size) }
	for _, f := range slices.SortedStableFunc(slices.Values(a.Files), bySize) {
		b := a.budget
		mayHoldSmallFiles := IsArchiveName(f.Name) && f.Size <= b.TotalSize
		if f.Size <= b.FileSize || mayHoldSmallFiles && b.allowSize(size+f.Size, packed) == nil {
			size += f.Size
		} else {
			skipped[f.Name] = true
			a.skip(f.Name, TooLarge)
		}
	}
	a.Files = slices.DeleteFunc(a.Files, func(f File) bool { return skipped[f.Name] })
}
