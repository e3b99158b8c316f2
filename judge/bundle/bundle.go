// Package bundle owns the form in which several files travel as the Data of one judge.Source: a zip that
// has the same bytes whenever the files are the same. It knows no problem, and reads no one else's archives.
package bundle

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// The limits of a program's files together, and of an output task's.
const (
	MaxFiles       = 100
	MaxSize        = 4 * units.MiB
	MaxOutputs     = 10_000
	MaxOutputsSize = 32 * units.MiB
)

// OutputLanguage is the language id of a bundle of outputs.
const OutputLanguage = "output"

// File is one of a bundle's. Its name is a slash-separated path.
type File struct {
	Name string
	Data []byte
}

// Error says why some files cannot be a submission.
type Error struct{ Notes message.Text }

func (e *Error) Error() string { return e.Notes.Clauses() }

// A kind of bundle is told by the zip's comment.
type kind struct {
	comment string
	files   int
	size    units.Bytes
}

var (
	sources = kind{"arbitru sources", MaxFiles, MaxSize}
	outputs = kind{"arbitru outputs", MaxOutputs, MaxOutputsSize}
)

func (k kind) marks(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) && bytes.HasSuffix(data, []byte(k.comment))
}

// Is reports whether data is a bundle, and not one source's text.
func Is(data []byte) bool { return sources.marks(data) || outputs.marks(data) }

// IsOutputs reports whether data is a bundle of outputs.
func IsOutputs(data []byte) bool { return outputs.marks(data) }

func byName(a, b File) int { return strings.Compare(a.Name, b.Name) }

func (k kind) check(files []File) error {
	if len(files) > k.files {
		return &Error{message.New("bundle.too_many", message.Public("count", k.files))}
	}
	var size units.Bytes
	names := map[string]bool{}
	for _, f := range files {
		size += units.Bytes(len(f.Data))
		if size > k.size {
			return &Error{message.New("bundle.too_large", message.Public("limit", k.size))}
		}
		const longestName = 200
		if !fs.ValidPath(f.Name) || f.Name == "." || len(f.Name) > longestName ||
			strings.ContainsFunc(f.Name, unicode.IsControl) {
			shown := f.Name[:min(len(f.Name), longestName)]
			return &Error{message.New("bundle.bad_name", message.Public("file", shown))}
		}
		if names[strings.ToLower(f.Name)] {
			return &Error{message.New("bundle.same_name", message.Public("file", f.Name))}
		}
		names[strings.ToLower(f.Name)] = true
	}
	for _, f := range files {
		for folder := path.Dir(f.Name); folder != "."; folder = path.Dir(folder) {
			if names[strings.ToLower(folder)] {
				return &Error{message.New("bundle.same_name", message.Public("file", folder))}
			}
		}
	}
	return nil
}

// pack stores no times and compresses nothing, as a compressor's bytes change with its version.
func (k kind) pack(files []File) ([]byte, error) {
	if err := k.check(files); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, f := range slices.SortedFunc(slices.Values(files), byName) {
		const version, utf8Names, firstDay = 10, 0x800, 0x21
		size := uint64(len(f.Data))
		header := &zip.FileHeader{
			Name: f.Name, ReaderVersion: version, Flags: utf8Names,
			CRC32: crc32.ChecksumIEEE(f.Data), CompressedSize64: size, UncompressedSize64: size,
		}
		header.ModifiedDate = firstDay //nolint:staticcheck // CreateRaw writes this field, and not Modified
		entry, err := w.CreateRaw(header)
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := w.SetComment(k.comment); err != nil {
		return nil, err
	}
	err := w.Close()
	return data.Bytes(), err
}

// Files lists a bundle in order of name. They share its memory. Any error is an Error.
func Files(data []byte) ([]File, error) {
	k, damaged := sources, &Error{message.New("bundle.damaged")}
	if IsOutputs(data) {
		k = outputs
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || !k.marks(data) || len(r.File) == 0 {
		return nil, damaged
	}
	var files []File
	for _, f := range r.File {
		start, err := f.DataOffset()
		if err != nil || f.Method != zip.Store || start < 0 || start > int64(len(data)) ||
			f.CompressedSize64 > uint64(len(data))-uint64(start) {
			return nil, damaged
		}
		files = append(files, File{f.Name, slices.Clip(data[start:][:f.CompressedSize64])})
	}
	if err := k.check(files); err != nil {
		return nil, err
	}
	return slices.SortedFunc(slices.Values(files), byName), nil
}

// Joined gives all the text of any source, as copies are looked for in it.
func Joined(data []byte) string {
	var all []string
	for _, file := range Texts("", data) {
		all = append(all, file.Text)
	}
	return strings.Join(all, "\n")
}

// Text is a file as it is shown or compared.
type Text struct{ Name, Text string }

// Texts gives the files of any source, a bundle or not. What is not text is given as empty.
func Texts(name string, data []byte) (texts []Text) {
	files, err := Files(data)
	if err != nil {
		files = []File{{name, data}}
	}
	for _, f := range files {
		text, _ := plaintext.Decode(f.Data)
		texts = append(texts, Text{f.Name, text})
	}
	return texts
}
