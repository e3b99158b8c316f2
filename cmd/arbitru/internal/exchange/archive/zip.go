package archive

import (
	"archive/zip"
	"compress/bzip2"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"arbitru/problems/units"
)

const (
	encryptedFlag    = 1 << 0
	unicodeFlag      = 1 << 11
	bzip2Method      = 12
	unicodePathField = 0x7075
	maxLinkSteps     = 8
)

func (a *Archive) listZip(data io.ReaderAt, size int64) error {
	a.Name = strings.TrimSuffix(a.Name, path.Ext(a.Name))
	entries, err := a.readDirectory(data, size)
	if err != nil {
		return err
	}
	byName := map[string]*zip.File{}
	var links []string
	for i, written := range entryNames(entries) {
		entry := entries[i]
		if entry.Mode().IsDir() || strings.HasSuffix(written, `\`) {
			a.addFolder(written)
			continue
		}
		switch name, ok := a.admit(written); {
		case !ok:
		case entry.Mode()&fs.ModeSymlink != 0:
			byName[name], links = entry, append(links, name)
		default:
			byName[name] = entry
			a.addEntry(name, entry)
		}
	}
	for _, name := range links {
		if target := follow(name, byName); target != nil {
			a.addEntry(name, target)
		} else {
			a.skip(name, linkOutside)
		}
	}
	return a.finish(len(entries), units.Bytes(size))
}

func (a *Archive) readDirectory(data io.ReaderAt, size int64) ([]*zip.File, error) {
	// The zip package holds the whole directory in memory, so it may read only so much of one.
	const bytesPerEntry, slack = 256, 1 << 20
	metered := &meteredReader{data, int64(a.budget.Entries)*bytesPerEntry + slack}
	directory, err := zip.NewReader(metered, size)
	switch {
	case errors.Is(err, ErrLimit):
		return nil, pastLimit("its list of files is longer than that of %d files and folders", a.budget.Entries)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, explainNotZip(data)
	}
	metered.left = math.MaxInt64
	directory.RegisterDecompressor(bzip2Method, func(packed io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(packed)) })
	left := uint64(size)
	for _, entry := range directory.File {
		if entry.CompressedSize64 > left {
			return nil, pastLimit("it is damaged or a zip bomb: its files overlap")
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
		if m.left -= int64(len(buffer)); m.left < 0 {
			return 0, ErrLimit
		}
	}
	return m.ReaderAt.ReadAt(buffer, offset)
}

func explainNotZip(data io.ReaderAt) error {
	start := make([]byte, 512)
	_, _ = data.ReadAt(start, 0) // a short file matches nothing
	if strings.HasPrefix(string(start), "PK") {
		return errors.New("the zip is damaged or incomplete; download or pack it again")
	}
	for _, other := range []struct {
		kind, mark string
		offset     int
	}{{"RAR", "Rar!", 0}, {"7z", "7z\xbc\xaf", 0}, {"gzip", "\x1f\x8b", 0}, {"xz", "\xfd7zXZ", 0}, {"bzip2", "BZh", 0}, {"tar", "ustar", 257}} {
		if strings.HasPrefix(string(start[other.offset:]), other.mark) {
			return fmt.Errorf("it is a %s archive, not a zip; unpack it first", other.kind)
		}
	}
	return errors.New("it is not a zip")
}

func isDamage(err error) bool {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	return corrupt || errors.Is(err, zip.ErrChecksum) || errors.Is(err, zip.ErrFormat) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

func (a *Archive) addEntry(name string, entry *zip.File) {
	switch {
	case entry.Flags&encryptedFlag != 0:
		a.skip(name, "it is locked with a password; unpack the zip first")
	case !slices.Contains([]uint16{zip.Store, zip.Deflate, bzip2Method}, entry.Method):
		a.skip(name, fmt.Sprintf("it is packed by an unusual method (%d); unpack the zip first", entry.Method))
	// Zips made from a pipe mark their files as pipes.
	case entry.Mode().Type()&^fs.ModeNamedPipe != 0:
		a.skip(name, "it is not a regular file")
	default:
		a.Files = append(a.Files, File{name, units.Bytes(min(entry.UncompressedSize64, math.MaxInt64)), modified(entry), entry.Open})
	}
}

// modified takes a time with no zone, which the zip package calls UTC, as local.
func modified(entry *zip.File) time.Time {
	t := entry.Modified
	if t.Location() != time.UTC {
		return t
	}
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.Local)
}

// follow returns the entry that a link leads to, or nil.
func follow(name string, byName map[string]*zip.File) *zip.File {
	for range maxLinkSteps {
		entry := byName[name]
		if entry == nil || entry.Mode()&fs.ModeSymlink == 0 {
			return entry
		}
		content, err := entry.Open()
		if err != nil {
			return nil
		}
		target, err := io.ReadAll(io.LimitReader(content, maxNameLength))
		if content.Close(); err != nil || path.IsAbs(string(target)) {
			return nil
		}
		name = path.Join(path.Dir(name), decodeName(string(target), codePages[0]))
	}
	return nil
}

// entryNames decodes all the names with one code page, as one program wrote them.
func entryNames(entries []*zip.File) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		if names[i] = unicodePath(entry); names[i] == "" {
			names[i] = entry.Name
		}
	}
	page := bestCodePage(names)
	for i, entry := range entries {
		if entry.Flags&unicodeFlag != 0 && utf8.ValidString(names[i]) {
			names[i] = decodeName(names[i], nil)
		} else {
			names[i] = decodeName(names[i], page)
		}
	}
	return names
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
		if id == unicodePathField && length > nameAt && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[nameAt:])
		}
		extra = extra[heading+length:]
	}
	return ""
}
