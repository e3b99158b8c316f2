package store

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/mattn/go-sqlite3"
	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/problems/units"
)

// A problem's files are stored piece by piece before any version names them, so that no writer waits long.
// Pieces that no version names are dead, unless a save is under way. Every save holds a shared lock on a file
// beside the database, which the kernel releases even if the process is killed.

// BankLockSuffix is added to the database's name to name the file that saves lock.
const BankLockSuffix = "-bank.lock"

// WhileSaving runs work, which stores pieces and then names them. It clears what that leaves if it fails.
func (s *Store) WhileSaving(ctx context.Context, work func() error) error {
	// Dead pieces that cannot be cleared now harm no save, and the next one tries again.
	_ = s.ClearDeadPieces(ctx, 0)
	// Without the lock, a save whose pieces are cleared finds them missing and fails.
	unlock, _ := s.lockPieces(ctx, unix.LOCK_SH, patience)
	err := work()
	unlock()
	if err != nil {
		_ = s.ClearDeadPieces(context.WithoutCancel(ctx), 0)
	}
	return err
}

// ClearDeadPieces deletes what failed saves have left. It waits that long for saves that are under way,
// and does nothing if one goes on.
func (s *Store) ClearDeadPieces(ctx context.Context, wait time.Duration) error {
	unnamed, err := s.UnnamedContents(ctx)
	if err != nil || len(unnamed) == 0 {
		return s.describe(err)
	}
	unlock, held := s.lockPieces(ctx, unix.LOCK_EX, wait)
	defer unlock()
	if !held {
		return nil
	}
	for _, digest := range unnamed {
		// A save may have started to use the piece before we got the lock.
		err := s.Write(ctx, func(q *Queries) error { return q.DeleteUnnamedPieces(ctx, digest) })
		if err != nil {
			return err
		}
	}
	return s.shrink(ctx)
}

func (s *Store) lockPieces(ctx context.Context, how int, wait time.Duration) (unlock func(), held bool) {
	file, err := os.OpenFile(followLinks(s.path)+BankLockSuffix, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return func() {}, false
	}
	return func() { file.Close() }, awaitLock(ctx, file, how, wait) == nil
}

// pages gives the size of the database, and how much of that is free for SQLite to use again.
func (s *Store) pages(ctx context.Context) (all, free units.Bytes, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT page_count * page_size, freelist_count * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&all, &free)
	return all, free, s.describe(err)
}

// shrink gives free pages back to the disk, if they are enough to be worth rewriting the rest.
func (s *Store) shrink(ctx context.Context) error {
	all, free, err := s.pages(ctx)
	if err != nil || free < all/4 {
		return err
	}
	s.writing.Lock()
	_, err = s.db.ExecContext(ctx, "VACUUM")
	s.writing.Unlock()
	// The WAL has grown even if that failed. Beside a reader it is emptied later.
	if errWAL := s.emptyWAL(ctx, 0); err == nil && !errors.Is(errWAL, errBeingRead) {
		err = errWAL
	}
	return s.describe(err)
}

// CheckRoom fails as a write to a full disk does, if the database cannot grow by that much.
func (s *Store) CheckRoom(ctx context.Context, size units.Bytes) error {
	// New pages pass through the WAL, which is emptied whenever it has reached about half of this.
	const roomForWAL = 8 * units.MiB
	available, known := disk.Free(s.Folder())
	if !known {
		return nil // the writes will tell
	}
	_, free, err := s.pages(ctx)
	if err != nil {
		return err
	}
	if max(0, size-free)+min(size, roomForWAL) > available {
		return s.describe(sqlite3.Error{Code: sqlite3.ErrFull})
	}
	return nil
}
