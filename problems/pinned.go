package problems

import (
	"bytes"
	"io/fs"
	"testing/fstest"

	"arbitru/judge/message"
)

// A pinnedFS refuses a file that has changed since it was hashed. Work done on
// its new content would be cached, and judgements stored, under the old digest.
type pinnedFS struct {
	folder fs.FS
	pins   map[string]stamp
	// sources holds the problem's programs as they were, so that editing one does not stop a server.
	sources map[string]*bytes.Buffer
	// generated holds the files that were written from a signature.
	generated fstest.MapFS
}

func pin(folder fs.FS) pinnedFS {
	return pinnedFS{folder, map[string]stamp{}, map[string]*bytes.Buffer{}, fstest.MapFS{}}
}

type stamp struct{ size, modified int64 }

func pinOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

var errChanged = message.NewError("loader.changed")

func (p pinnedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(p.holder(name), name) }

func (p pinnedFS) holder(name string) fs.FS {
	if p.generated[name] != nil {
		return p.generated
	}
	return p.folder
}

func (p pinnedFS) ReadFile(name string) ([]byte, error) {
	if source := p.sources[name]; source != nil {
		return bytes.Clone(source.Bytes()), nil
	}
	return fs.ReadFile(struct{ fs.FS }{p}, name)
}

func (p pinnedFS) Open(name string) (fs.File, error) {
	file, err := p.holder(name).Open(name)
	if wanted, pinned := p.pins[name]; err == nil && pinned {
		if info, err := file.Stat(); err != nil || pinOf(info) != wanted {
			file.Close()
			return nil, &fs.PathError{Op: "open", Path: name, Err: errChanged}
		}
	}
	return file, err
}
