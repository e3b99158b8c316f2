package archive

import (
	"archive/zip"
	"cmp"
	"compress/bzip2"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

const (
	encryptedFlag    = 1 << 0
	unicodeFlag      = 1 << 11
	bzip2Method      = 12
	unicodePathField = 0x7075
)

func (a *Archive) listZip(data io.ReaderAt, size int64) error {
	files, err := a.readDirectory(data, size)
	if err != nil {
		return err
	}
	entries := make([]entry, len(files))
	for i, f := range files {
		e := &entries[i]
		e.File = File{Name: entryName(f), Size: claimedSize(f.UncompressedSize64), Modified: modified(f), open: f.Open}
		e.mode = f.Mode() &^ fs.ModeNamedPipe // zips made from a pipe mark their files as pipes
		if f.Flags&encryptedFlag != 0 {
			e.fault = i18n.Text("archive.locked_file")
		} else if !slices.Contains([]uint16{zip.Store, zip.Deflate, bzip2Method}, f.Method) {
			e.fault = i18n.Text("archive.odd_method", "method", f.Method)
		}
	}
	return a.addEntries(entries, units.Bytes(size))
}

func (a *Archive) readDirectory(data io.ReaderAt, size int64) ([]*zip.File, error) {
	// The zip package holds the whole directory in memory, so it may read only so much of one.
	metered := &meteredReader{data, int64(a.budget.longestList())}
	directory, err := zip.NewReader(metered, size)
	switch {
	case errors.Is(err, ErrLimit):
		return nil, a.budget.listTooLong()
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, explainNotZip(data)
	}
	metered.left = math.MaxInt64
	directory.RegisterDecompressor(bzip2Method, func(packed io.Reader) io.ReadCloser {
		return io.NopCloser(bzip2.NewReader(packed))
	})
	left := uint64(size)
	for _, entry := range directory.File {
		if entry.CompressedSize64 > left {
			return nil, pastLimit(i18n.Fail("archive.overlap"))
		}
		left -= entry.CompressedSize64
	}
	return directory.File, a.budget.allowEntries(len(directory.File))
}

// A meteredReader counts nothing once left is the largest int64, so that files can be read concurrently.
type meteredReader struct {
	io.ReaderAt
	left int64
}

func (m *meteredReader) ReadAt(buffer []byte, offset int64) (int, error) {
	if m.left != math.MaxInt64 {
		m.left -= int64(len(buffer))
		if m.left < 0 {
			return 0, ErrLimit
		}
	}
	return m.ReaderAt.ReadAt(buffer, offset)
}

func explainNotZip(data io.ReaderAt) error {
	start := make([]byte, 2)
	if _, err := data.ReadAt(start, 0); err == nil && string(start) == "PK" {
		return errDamagedZip
	}
	return errUnknownKind
}

func isDamage(err error) bool {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	return corrupt || errors.Is(err, zip.ErrChecksum) || errors.Is(err, zip.ErrFormat) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// modified takes a time with no zone, which the zip package calls UTC, as local.
func modified(entry *zip.File) time.Time {
	t := entry.Modified
	if t.Location() != time.UTC {
		return t
	}
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.Local)
}

// entryName returns an entry's name as UTF-8.
func entryName(entry *zip.File) string {
	name := cmp.Or(unicodePath(entry), entry.Name)
	if entry.Flags&unicodeFlag != 0 && utf8.ValidString(name) {
		return norm.NFC.String(name)
	}
	return decodeName(name)
}

// unicodePath returns the UTF-8 name that WinRAR and Info-ZIP store beside the legacy one.
func unicodePath(entry *zip.File) string {
	const heading, nameAt = 4, 5 // an id and a length; a version and a checksum of the legacy name
	for extra := entry.Extra; len(extra) >= heading; {
		id, length := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if length > len(extra)-heading {
			break
		}
		field := extra[heading : heading+length]
		if id == unicodePathField && length > nameAt &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[nameAt:])
		}
		extra = extra[heading+length:]
	}
	return ""
}
