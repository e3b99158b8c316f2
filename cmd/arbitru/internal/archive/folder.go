package archive

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

var linkOutside = i18n.Text("archive.link_outside")

// A walker lists a folder through an os.Root, which follows no link out of it.
type walker struct {
	*Archive
	root    *os.Root
	entries int
	folders []string
}

func (a *Archive) listFolder(ctx context.Context, location string) error {
	root, err := os.OpenRoot(location)
	if err != nil {
		return cause(err)
	}
	a.closers = append(a.closers, root)
	w := &walker{Archive: a, root: root}
	if err := w.visit(ctx, ".", nil); err != nil {
		return err
	}
	// Unpacking a Windows zip on Linux keeps its code page and its backslashes.
	found := a.Files
	for _, folder := range w.folders {
		a.addFolder(decodeName(folder))
	}
	a.Files = nil
	for _, f := range found {
		if name, ok := a.admit(decodeName(f.Name)); ok {
			f.Name = name
			a.Files = append(a.Files, f)
		}
	}
	return a.finish(w.entries, 0)
}

func (w *walker) visit(ctx context.Context, name string, above []fs.FileInfo) error {
	info, err := w.root.Stat(name)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, fs.ErrPermission):
		w.skip(name, message.TextOf(readFailure(err)))
	case err != nil:
		w.skip(name, linkOutside)
	case info.Mode().IsRegular():
		open := func() (io.ReadCloser, error) { return w.open(name) }
		w.Files = append(w.Files, File{Name: name, Size: units.Bytes(info.Size()), Modified: info.ModTime(),
			open: open})
	case !info.IsDir():
		w.skip(name, i18n.Text("archive.not_regular"))
	case slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }):
		w.skip(name, i18n.Text("archive.link_loop"))
	case len(above) >= maxDepth:
		w.skip(name, tooDeep)
	default:
		return w.visitFolder(ctx, name, append(above, info))
	}
	return nil
}

func (w *walker) visitFolder(ctx context.Context, name string, above []fs.FileInfo) error {
	children, err := w.children(name)
	if err != nil {
		if name == "." {
			return cause(err)
		}
		w.skip(name, message.TextOf(readFailure(err)))
	}
	w.entries, w.folders = w.entries+len(children), append(w.folders, name)
	if err := w.budget.allowEntries(w.entries); err != nil {
		return err
	}
	for _, child := range slices.DeleteFunc(children, isJunk) {
		if err := w.visit(ctx, path.Join(name, child), above); err != nil {
			return err
		}
	}
	return nil
}

// children stops reading once there are too many.
func (w *walker) children(name string) ([]string, error) {
	folder, err := w.open(name)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	names, err := folder.Readdirnames(w.budget.Entries + 1)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	slices.SortFunc(names, strings.Compare)
	return names, err
}

// open does not wait if a named pipe has taken the file's place.
func (w *walker) open(name string) (*os.File, error) {
	return w.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
