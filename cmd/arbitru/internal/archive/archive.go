// Package archive opens an untrusted folder, zip, RAR, 7z or tar as a clean list of
// regular files to stream. It owns their names, the limits, and the promise that no
// path or link leads outside. It knows nothing of what the files are for.
package archive

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Archive is an open folder or packed archive. Its files may be read concurrently; its own
// methods may not be called so.
type Archive struct {
	Name string // of the folder, or of the file without its extension
	// Files are sorted by name, without what operating systems and version control leave around.
	Files []File
	// Top is the longest folder that holds all of Files, like "a/b/", or "". Their names include it.
	Top string
	// Empty lists the folders that hold none of Files.
	Empty   []string
	Skipped []Skipped

	budget  *budget
	nesting int
	closers []io.Closer
}

// File is a regular file, or a link to one in the same archive.
type File struct {
	Name     string // unique, in NFC, and valid for fs.ValidPath; it may hold control characters
	Size     units.Bytes
	Modified time.Time

	open  func() (io.ReadCloser, error)
	index int // among the entries of a sequence
}

// Skipped is an entry that is unsafe or cannot be read.
type Skipped struct {
	Name   string       // only to be shown: it may be any path
	Reason message.Text // reads like "it is a link that leads outside"
}

// Open lists a folder or a packed archive. Its errors leave it to the caller to name the path.
func Open(ctx context.Context, location string, limits Limits) (*Archive, error) {
	// Opening a named pipe would otherwise wait for ever.
	file, err := os.OpenFile(location, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, cause(err)
	}
	if absolute, err := filepath.Abs(location); err == nil {
		location = absolute
	}
	name := strings.ToValidUTF8(decodeName(filepath.Base(location)), "?")
	a := &Archive{Name: name, budget: &budget{Limits: limits}, closers: []io.Closer{file}}
	switch info, statErr := file.Stat(); {
	case statErr != nil:
		err = statErr
	case info.IsDir():
		err = a.listFolder(ctx, location)
	case info.Mode().IsRegular():
		err = a.list(ctx, io.NewSectionReader(file, 0, info.Size()))
	default:
		err = i18n.Fail("archive.not_a_file")
	}
	return a.orClose(err)
}

// Read is Open for a packed archive that is in memory.
func Read(ctx context.Context, name string, data []byte, limits Limits) (*Archive, error) {
	a := &Archive{Name: name, budget: &budget{Limits: limits}}
	return a.orClose(a.list(ctx, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))))
}

// OpenNested lists an archive that is one of a's files. It draws on the same limits,
// and is closed with a at the latest. A failure leaves a as it was.
func (a *Archive) OpenNested(ctx context.Context, f File) (*Archive, error) {
	if a.nesting >= a.budget.Nesting {
		return nil, pastLimit(i18n.Fail("archive.nested", "most", a.budget.Nesting))
	}
	nested := &Archive{Name: path.Base(f.Name), budget: a.budget, nesting: a.nesting + 1}
	before := *a.budget
	// An archive is not read from start to end, so it needs a copy that can seek.
	spool, err := nested.newSpool()
	if err == nil {
		err = f.Stream(ctx, func(content io.Reader) error {
			_, err := io.Copy(spool, content)
			return err
		})
	}
	if err == nil {
		err = nested.list(ctx, io.NewSectionReader(spool, 0, int64(f.Size)))
	}
	if err == nil {
		a.closers = append(a.closers, nested)
	} else {
		*a.budget = before
	}
	return nested.orClose(err)
}

// newSpool returns a temporary file that has no name, and goes when a is closed.
func (a *Archive) newSpool() (*os.File, error) {
	spool, err := disk.Scratch(os.TempDir())
	if err == nil {
		a.closers = append(a.closers, spool)
	}
	return spool, err
}

func (a *Archive) orClose(err error) (*Archive, error) {
	if err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Close may be called more than once. No file can be read afterwards.
func (a *Archive) Close() (err error) {
	for _, closer := range a.closers {
		err = errors.Join(err, closer.Close())
	}
	a.closers = nil
	return err
}

func (a *Archive) skip(name string, reason message.Text) {
	a.Skipped = append(a.Skipped, Skipped{name, reason})
}

// addFolder passes over an unsafe name in silence, as a folder holds nothing to lose.
func (a *Archive) addFolder(written string) {
	if name, ok := new(Archive).admit(written); ok {
		a.Empty = append(a.Empty, name)
	}
}

// finish puts the files in order and charges them to the budget. packed is the archive's size, or 0.
func (a *Archive) finish(entries int, packed units.Bytes) error {
	slices.SortStableFunc(a.Files, func(x, y File) int { return strings.Compare(x.Name, y.Name) })
	unique := a.Files[:0]
	for _, f := range a.Files {
		if len(unique) > 0 && unique[len(unique)-1].Name == f.Name {
			a.skip(f.Name, i18n.Text("archive.same_name"))
		} else {
			unique = append(unique, f)
		}
	}
	a.Files, a.Top = unique, CommonFolder(unique)
	slices.Sort(a.Empty)
	a.Empty = slices.DeleteFunc(slices.Compact(a.Empty), func(folder string) bool {
		next, _ := slices.BinarySearchFunc(a.Files, folder+"/", func(f File, name string) int {
			return strings.Compare(f.Name, name)
		})
		return next < len(a.Files) && strings.HasPrefix(a.Files[next].Name, folder+"/")
	})
	if a.budget.SkipOversized {
		a.skipOversized(packed)
	}
	return a.budget.charge(a.Files, entries, packed)
}

// CommonFolder is the longest folder that holds all the files, like "a/b/", or "".
func CommonFolder(files []File) (folder string) {
	for i, f := range files {
		if i == 0 {
			folder, _ = path.Split(f.Name)
		}
		for !strings.HasPrefix(f.Name, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

// Stream passes the content to use. Reading fails once ctx ends, and rather than pass Size.
func (f File) Stream(ctx context.Context, use func(content io.Reader) error) error {
	content, err := f.open()
	if err != nil {
		return readFailure(err)
	}
	defer content.Close()
	return use(&reader{ctx, content, f.Size})
}

// ReadAll returns the content of a file that is no larger than limit.
func (f File) ReadAll(ctx context.Context, limit units.Bytes) (data []byte, err error) {
	if f.Size > limit {
		return nil, pastLimit(i18n.Fail("archive.large_file", "most", limit))
	}
	err = f.Stream(ctx, func(content io.Reader) (err error) {
		data, err = io.ReadAll(content)
		return err
	})
	return data, err
}

// ErrUnreadable marks a failure to read a file's content, as opposed to one of whatever used it.
var ErrUnreadable = i18n.Fail("archive.unreadable")

func readFailure(err error) error {
	if isDamage(err) {
		return i18n.Fail("archive.damaged_file", "unreadable", ErrUnreadable)
	}
	return i18n.Fail("archive.read_failure", "unreadable", ErrUnreadable, "why", cause(err))
}

type reader struct {
	ctx     context.Context
	content io.Reader
	left    units.Bytes
}

func (r *reader) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.content.Read(buffer)
	r.left -= units.Bytes(n)
	if r.left < 0 {
		return 0, readFailure(i18n.Fail("archive.grew"))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = readFailure(err)
	}
	return n, err
}

// cause drops the system call and the path, which the caller names better.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
