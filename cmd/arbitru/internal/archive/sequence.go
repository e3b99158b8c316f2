package archive

import (
	"context"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/bodgit/sevenzip"
	"github.com/mholt/archives"
	"github.com/nwaples/rardecode/v2"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// A sequence is a RAR, a 7z or a tar, where reaching a file may mean unpacking all those before it.
// So it is walked twice: for its list, and then, if the limits allow, to copy its files to a spool.
type sequence struct {
	format archives.Format
	data   *io.SectionReader
	budget *budget
}

func (a *Archive) listSequence(ctx context.Context, s sequence) error {
	entries, err := s.entries(ctx)
	if err != nil {
		return err
	}
	spool, err := a.newSpool()
	if err != nil {
		return err
	}
	if err := a.addEntries(entries, units.Bytes(s.data.Size())); err != nil {
		return err
	}
	// A link and its target are read from the same place in the spool.
	starts := map[int]int64{}
	for _, f := range a.Files {
		starts[f.index] = 0
	}
	for i, f := range a.Files {
		a.Files[i].open = func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(spool, starts[f.index], int64(f.Size))), nil
		}
	}
	var end int64
	return s.walk(ctx, func(index int, info archives.FileInfo) error {
		if _, wanted := starts[index]; !wanted {
			return nil
		}
		starts[index], end = end, end+info.Size()
		return unpack(ctx, spool, info, entries[index].Size)
	})
}

func (s sequence) entries(ctx context.Context) (entries []entry, err error) {
	var size, listLength units.Bytes
	err = s.walk(ctx, func(index int, info archives.FileInfo) error {
		e := entry{File: File{Size: claimedSize(uint64(info.Size())), Modified: info.ModTime(), index: index}}
		// Even a file that will be left out has to be unpacked to get past it.
		size += e.Size
		if err := s.budget.allowRatio(size, units.Bytes(s.data.Size())); err != nil {
			return err
		}
		target, isLink, err := linkTarget(info)
		e.mode = info.Mode()
		if isLink {
			e.mode = fs.ModeSymlink
			e.open = func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(target)), nil }
		}
		e.Name = decodeName(info.NameInArchive)
		entries = append(entries, e)
		listLength += units.Bytes(len(info.NameInArchive) + len(target))
		if listLength > s.budget.longestList() {
			return s.budget.listTooLong()
		}
		return errors.Join(err, s.budget.allowEntries(len(entries)))
	})
	return entries, err
}

// linkTarget writes a hard link, which is named from the top, as a symbolic one.
func linkTarget(info archives.FileInfo) (target string, isLink bool, err error) {
	target = info.LinkTarget
	if header, isRAR := info.Header.(*rardecode.FileHeader); isRAR {
		target = header.LinkTarget
	}
	switch isSymbolic := info.Mode()&fs.ModeSymlink != 0; {
	case isSymbolic && target == "":
		target, err = readTarget(info.Open)
	case target == "":
		return "", false, nil
	case !isSymbolic && !path.IsAbs(target):
		target = strings.Repeat("../", strings.Count(path.Clean(info.NameInArchive), "/")) + target
	}
	return target, true, err
}

func unpack(ctx context.Context, spool *os.File, info archives.FileInfo, size units.Bytes) error {
	content, err := info.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	sum := crc32.NewIEEE()
	copied, err := io.Copy(io.MultiWriter(spool, sum), &reader{ctx, content, size})
	// The 7z reader leaves the checksum to its caller.
	header, is7z := info.Header.(sevenzip.FileHeader)
	if err == nil && (copied != int64(size) || is7z && header.CRC32 != 0 && header.CRC32 != sum.Sum32()) {
		return errDamaged
	}
	return err
}

// walk stops at the first fault: in a solid archive, each later file would meet it again.
func (s sequence) walk(ctx context.Context, visit func(index int, info archives.FileInfo) error) (err error) {
	defer func() {
		// One pupil's file must not stop a class by tripping a decoder.
		if recover() != nil {
			err = errDamaged
		} else if err != nil {
			err = explain(ctx, err)
		}
	}()
	index := -1
	next := func(_ context.Context, info archives.FileInfo) error {
		index++
		return visit(index, info)
	}
	compression, isCompressed := s.format.(archives.Decompressor)
	if !isCompressed {
		return s.format.(archives.Extractor).Extract(ctx, rewound(s.data), next)
	}
	unpacked, err := compression.OpenReader(rewound(s.data))
	if err != nil {
		return err
	}
	defer unpacked.Close()
	// A tar's headers and padding count in no file's size, so the whole stream has a limit too.
	content := &reader{ctx, unpacked, s.budget.BombSize + units.Bytes(s.data.Size()*s.budget.BombRatio)}
	if err := (archives.Tar{}).Extract(ctx, content, next); err != nil {
		if index < 0 && !errors.Is(err, ErrUnreadable) {
			return errNoTar
		}
		return err
	}
	_, err = io.Copy(io.Discard, content) // the checksum is at the very end
	return err
}

var errNoTar = i18n.Fail("archive.one_file")

// explain puts the decoders' many errors in words that say what to do.
func explain(ctx context.Context, err error) error {
	limit, isLimit := errors.AsType[limitError](err)
	failure, is7z := errors.AsType[*sevenzip.ReadError](err)
	disk, isDisk := errors.AsType[*fs.PathError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isLimit:
		return limit
	case errors.Is(err, errNoTar):
		return errNoTar
	case is7z && failure.Encrypted,
		errors.Is(err, rardecode.ErrArchiveEncrypted), errors.Is(err, rardecode.ErrArchivedFileEncrypted):
		return i18n.Fail("archive.locked")
	case errors.Is(err, rardecode.ErrMultiVolume), errors.Is(err, rardecode.ErrFileNameRequired):
		return errVolume
	case isDisk && disk.Op == "write":
		return i18n.Fail("archive.no_room", "folder", os.TempDir(), "why", disk.Err)
	default:
		return errDamaged
	}
}

var (
	errDamaged     = i18n.Fail("archive.damaged")
	errDamagedZip  = i18n.Fail("archive.damaged_zip")
	errUnknownKind = i18n.Fail("archive.unknown_kind")
	errVolume      = i18n.Fail("archive.volume")
)
