package bank

import (
	"bytes"
	"compress/flate"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// storeFiles puts in the database the contents that it lacks of a folder, and lists the folder's files.
func (b *Bank) storeFiles(ctx context.Context, folder fs.FS) ([]store.BankFile, error) {
	names, err := listFiles(folder)
	if err != nil {
		return nil, err
	}
	var files, missing []store.BankFile
	seen := map[string]bool{}
	for _, name := range names {
		file, stored, err := b.findContent(ctx, folder, name)
		if err != nil {
			return nil, err
		}
		if !stored && !seen[file.Sha256] {
			missing = append(missing, file)
		}
		files, seen[file.Sha256] = append(files, file), true
	}
	if err := b.checkRoom(ctx, folder, missing); err != nil {
		return nil, err
	}
	for _, file := range missing {
		if err := b.storeContent(ctx, folder, file); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (b *Bank) findContent(
	ctx context.Context, folder fs.FS, name string,
) (file store.BankFile, stored bool, err error) {
	info, err := fs.Stat(folder, name)
	if err != nil {
		return file, false, err
	}
	if known, is := info.(fileInfo); is {
		return known.row, true, nil
	}
	file, err = digestOf(folder, name, nil)
	if err != nil || file.Size == 0 {
		return file, true, err
	}
	// Pieces are stored in order, so a file whose last piece is there is whole.
	found, err := b.Store.HasBankPiece(ctx, file.Sha256, (file.Size-1)/pieceSize)
	return file, found > 0, err
}

// checkRoom refuses files before they fill the disk, which would stop pupils' submissions too.
func (b *Bank) checkRoom(ctx context.Context, folder fs.FS, files []store.BankFile) error {
	var whole, packed units.Bytes
	for _, file := range files {
		whole += units.Bytes(file.Size)
	}
	if b.Store.CheckRoom(ctx, whole) == nil {
		return nil
	}
	// They may still fit once they are packed.
	for _, file := range files {
		_, err := digestOf(folder, file.Path, func(_ int64, piece []byte) error {
			packed += units.Bytes(len(packPiece(piece)))
			return b.Store.CheckRoom(ctx, packed)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Bank) storeContent(ctx context.Context, folder fs.FS, file store.BankFile) error {
	again, err := digestOf(folder, file.Path, func(position int64, piece []byte) error {
		packed := packPiece(piece)
		return b.Store.Write(ctx, func(q *store.Queries) error {
			return q.AddBankPiece(ctx, file.Sha256, position, packed)
		})
	})
	if err != nil || again == file {
		return err
	}
	// These pieces are not what their digest says, so they go at once, before another save can rely on them.
	forget := func(q *store.Queries) error { return q.DeleteBankPieces(ctx, file.Sha256) }
	return errors.Join(errors.New(file.Path+" changed while it was being stored; try again"), b.Store.Write(ctx, forget))
}

func packPiece(piece []byte) []byte {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid
	_, _ = packer.Write(piece)                             // a buffer takes all
	_ = packer.Close()
	return packed.Bytes()
}

func digestOf(
	folder fs.FS, name string, each func(position int64, piece []byte) error,
) (file store.BankFile, err error) {
	content, err := folder.Open(name)
	if err != nil {
		return file, err
	}
	defer content.Close()
	hash := sha256.New()
	for position := int64(0); ; position++ {
		piece, err := io.ReadAll(io.LimitReader(content, pieceSize))
		if err != nil || len(piece) == 0 {
			file.Path, file.Sha256 = name, hex.EncodeToString(hash.Sum(nil))
			return file, err
		}
		hash.Write(piece)
		file.Size += int64(len(piece))
		if each != nil {
			if err := each(position, piece); err != nil {
				return file, err
			}
		}
	}
}
