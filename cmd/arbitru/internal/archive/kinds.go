package archive

import (
	"context"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"
)

var extensions = []string{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".tbz2", ".xz", ".txz", ".zst"}

// IsArchiveName goes by the extension, since documents and Java libraries are zips too.
func IsArchiveName(name string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsZip reports whether the file is named as a zip.
func (f File) IsZip() bool { return strings.EqualFold(path.Ext(f.Name), ".zip") }

// volumeName ends the name of a piece of a split archive, such as tests.7z.001 or tests.z01.
var volumeName = regexp.MustCompile(`(?i)(\.(7z|zip|rar|tar|gz|tgz|bz2|xz|zst)\.\d{3}|\.z\d\d)$`)

// list lists an archive's files. Only its name tells a piece of a split archive from a damaged one.
func (a *Archive) list(ctx context.Context, data *io.SectionReader) error {
	isVolume := volumeName.MatchString(a.Name)
	err := a.listByContent(ctx, data)
	unreadable := errors.Is(err, errDamaged) || errors.Is(err, errDamagedZip) || errors.Is(err, errUnknownKind)
	if isVolume && unreadable {
		return errVolume
	}
	return err
}

// listByContent finds the kind of archive from its content, since its name is often wrong.
func (a *Archive) listByContent(ctx context.Context, data *io.SectionReader) error {
	a.Name = strings.TrimSuffix(strings.TrimSuffix(a.Name, path.Ext(a.Name)), ".tar")
	const largestWindow = 128 << 20 // as the zstd command allows
	// A zip comes last, since it is found by its end, and so also as the last file of a tar.
	for _, format := range []archives.Format{
		archives.Tar{}, archives.Rar{}, archives.SevenZip{}, archives.Gz{}, archives.Bz2{}, archives.Xz{},
		archives.Zstd{DecoderOptions: []zstd.DOption{zstd.WithDecoderMaxWindow(largestWindow)}},
	} {
		if match, err := format.Match(ctx, "", rewound(data)); err == nil && match.ByStream {
			return a.listSequence(ctx, sequence{format, data, a.budget})
		}
	}
	return a.listZip(data, data.Size())
}

func rewound(data *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(data, 0, data.Size())
}
