package bank

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"sync"
	"testing/fstest"
	"time"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A file is stored in pieces, so that none is ever whole in memory, and no writer waits long.
const pieceSize = int64(units.MiB)

// Files returns a version's folder, which is read from the database as it is used.
func (b *Bank) Files(ctx context.Context, version int64) (fs.FS, error) { return b.files(ctx, version) }

func (b *Bank) files(ctx context.Context, version int64) (storedFolder, error) {
	rows, err := b.Store.BankFiles(ctx, version)
	folder := storedFolder{ctx, b.Store, map[string]store.BankFile{}, fstest.MapFS{}}
	for _, row := range rows {
		folder.files[row.Path], folder.tree[row.Path] = row, &fstest.MapFile{}
	}
	if err != nil {
		return folder, err
	}
	return b.asSaved(ctx, version, folder)
}

type storedFolder struct {
	ctx   context.Context
	db    *store.Store
	files map[string]store.BankFile
	// tree has the same names with no content, and lists the folders. An Edit keeps its changed files there.
	tree fstest.MapFS
}

func (f storedFolder) Open(name string) (fs.File, error) {
	if row, found := f.files[name]; found {
		return &storedFile{folder: f, info: fileInfo{row}, piece: bytes.NewReader(nil)}, nil
	}
	return f.tree.Open(name)
}

type storedFile struct {
	folder storedFolder
	info   fileInfo
	next   int64
	piece  io.Reader
}

func (f *storedFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *storedFile) Close() error               { return nil }

func (f *storedFile) Read(buffer []byte) (int, error) {
	n, err := f.piece.Read(buffer)
	if !errors.Is(err, io.EOF) || f.next*pieceSize >= f.info.Size() {
		return n, err
	}
	packed, err := f.folder.db.BankPiece(f.folder.ctx, f.info.row.Sha256, f.next)
	f.next, f.piece = f.next+1, flate.NewReader(bytes.NewReader(packed))
	if err != nil || n > 0 {
		return n, err
	}
	return f.Read(buffer)
}

// SHA256 returns the file's stored digest. It implements problems.KnownFile.
func (f *storedFile) SHA256() string { return f.info.row.Sha256 }

// unended remembers, by a content's SHA-256, whether its last line lacks a line feed.
var unended sync.Map

// LacksLineFeed reports whether the file's last line is not ended. It implements problems.KnownFile.
func (f *storedFile) LacksLineFeed() (bool, error) {
	if lacks, known := unended.Load(f.SHA256()); known {
		return lacks.(bool), nil
	}
	lacks, err := plaintext.LacksLineFeed(io.NewSectionReader(pieceReader{f}, 0, f.info.Size()))
	if err == nil {
		unended.Store(f.SHA256(), lacks)
	}
	return lacks, err
}

// A pieceReader unpacks only the pieces that it is asked for. It does so at each call, so it suits a few short reads.
type pieceReader struct{ file *storedFile }

func (r pieceReader) ReadAt(buffer []byte, offset int64) (int, error) {
	rest := &storedFile{folder: r.file.folder, info: r.file.info, next: offset / pieceSize, piece: bytes.NewReader(nil)}
	if _, err := io.CopyN(io.Discard, rest, offset%pieceSize); err != nil {
		return 0, err
	}
	return io.ReadFull(rest, buffer)
}

type fileInfo struct{ row store.BankFile }

func (i fileInfo) Name() string     { return path.Base(i.row.Path) }
func (i fileInfo) Size() int64      { return i.row.Size }
func (fileInfo) Mode() fs.FileMode  { return 0o444 }
func (fileInfo) ModTime() time.Time { return time.Time{} }
func (fileInfo) IsDir() bool        { return false }
func (fileInfo) Sys() any           { return nil }
