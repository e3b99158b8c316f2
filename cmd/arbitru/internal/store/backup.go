package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/mattn/go-sqlite3"
	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/disk"
)

// Backup writes a copy of the database as it is at one moment, while others go on
// writing to it. The file must not exist, and appears only once it is whole.
func (s *Store) Backup(ctx context.Context, path string) error {
	// SQLite copies pages without checking them, and a copy of a damaged database must not pass for a backup.
	if err := checkPages(ctx, s.db, "quick_check"); err != nil {
		return s.describe(err)
	}
	_ = s.ClearDeadPieces(ctx, patience) // a database that cannot be written must still be backed up
	// An open reader can keep erased rows alive, but only in old pages, which a backup does not copy.
	if _, err := s.rewriteErased(ctx); err != nil {
		return err
	}
	return s.copyTo(ctx, path)
}

// BackupToDownload is Backup, but the copy knows when it was downloaded, and so does a server that is filled from it.
func (s *Store) BackupToDownload(ctx context.Context, path string, now time.Time) error {
	if err := s.Backup(ctx, path); err != nil {
		return err
	}
	return amend(path, func(q *Queries) error { return q.NoteDownload(ctx, At(now)) })
}

// amend changes a copy that no one else has yet.
func amend(file string, change func(*Queries) error) error {
	db := pool(file, "nolock=1&_journal_mode=OFF&_synchronous=FULL", 0)
	return errors.Join(change(New(db)), db.Close())
}

func (s *Store) copyTo(ctx context.Context, path string) error {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	staging, err := disk.NewStaging(folder)
	if err != nil {
		return err
	}
	defer staging.Remove()
	pages, err := os.OpenFile(filepath.Join(staging.Path, "backup"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer pages.Close()
	copied := pool(pages.Name(), "nolock=1&_journal_mode=OFF&_synchronous=OFF", 0)
	defer copied.Close()
	target, err := copied.Conn(ctx)
	if err != nil {
		return err
	}
	defer target.Close()

	// SQLite needs the file's name only to open it. Once the name is removed, a killed backup leaves no file behind.
	unnamed, err := disk.Unnamed(folder)
	if err == nil {
		defer unnamed.Close()
		staging.Remove()
	}
	if err := errors.Join(s.copyPages(ctx, target), target.Close(), copied.Close(), ctx.Err()); err != nil {
		return err
	}
	// Out of WAL mode, the copy is one file that can be read anywhere, and no stale -wal passes for its own.
	if _, err := pages.WriteAt([]byte{1, 1}, modeOffset); err != nil {
		return err
	}
	defer disk.SyncFolder(folder)
	if unnamed != nil {
		if err := errors.Join(moveContent(unnamed, pages), unnamed.Sync()); err != nil {
			return err
		}
		return disk.Name(unnamed, path)
	}
	if err := errors.Join(pages.Sync(), pages.Close()); err != nil {
		return err
	}
	if exists(path) {
		return unix.EEXIST
	}
	return os.Rename(pages.Name(), path)
}

func (s *Store) copyPages(ctx context.Context, target *sql.Conn) error {
	source, err := s.db.Conn(ctx)
	if err != nil {
		return s.describe(err)
	}
	defer source.Close()
	err = source.Raw(func(from any) error {
		return target.Raw(func(to any) error {
			backup, err := to.(*sqlite3.SQLiteConn).Backup("main", from.(*sqlite3.SQLiteConn), "main")
			if err != nil {
				return err
			}
			// All in one step, as a write between two steps would start it again.
			done, err := backup.Step(-1)
			if err == nil && !done {
				err = ErrInUse
			}
			return errors.Join(err, backup.Finish())
		})
	})
	if failure, ok := errors.AsType[sqlite3.Error](err); ok && failure.Code == sqlite3.ErrFull {
		// The disk that is full is the one that holds the copy, not the database.
		return unix.ENOSPC
	}
	return s.describe(err)
}

// moveContent works from the end and cuts off what it has moved, so the disk needs room for only one copy.
func moveContent(to, from *os.File) error {
	const piece = 1 << 20
	end, err := from.Seek(0, io.SeekEnd)
	for buffer := make([]byte, piece); end > 0 && err == nil; {
		start := max(0, end-piece)
		if _, err := from.ReadAt(buffer[:end-start], start); err != nil {
			return err
		}
		if err := from.Truncate(start); err != nil {
			return err
		}
		_, err = to.WriteAt(buffer[:end-start], start)
		end = start
	}
	return err
}
