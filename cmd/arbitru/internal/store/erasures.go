package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// ErrEraseUnfinished says that what was erased can still be read from the database's files or its kept backups.
var ErrEraseUnfinished = errors.New("an erase is not finished")

var errBeingRead = errors.New("another program is reading the database")

// FinishErasures rewrites the database's files and its kept backups, if an erase has left traces in them.
// It waits that long for readers, who keep the old pages alive, and for a backup that is being made.
func (s *Store) FinishErasures(ctx context.Context, wait time.Duration) error {
	latest, err := s.rewriteErased(ctx)
	if err != nil || latest == 0 {
		return err
	}
	if err = s.emptyWAL(ctx, wait); err == nil {
		err = s.closeErasures(ctx, latest, wait)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrEraseUnfinished, err)
	}
	return nil
}

// rewriteErased returns the id of the latest unfinished erase, or 0. No new backup then has any trace of it.
func (s *Store) rewriteErased(ctx context.Context) (int64, error) {
	owed, err := s.Erasures(ctx)
	if err != nil || len(owed) == 0 {
		return 0, s.describe(err)
	}
	latest := owed[len(owed)-1]
	if latest.Rewritten {
		return latest.ID, nil
	}
	if err := s.rewrite(ctx, latest.ID); err != nil {
		return 0, fmt.Errorf("%w: %w", ErrEraseUnfinished, err)
	}
	return latest.ID, nil
}

// closeErasures renews the kept backups, and then forgets the erases up to latest.
func (s *Store) closeErasures(ctx context.Context, latest int64, wait time.Duration) error {
	forget := func(q *Queries) error { return q.ForgetErasures(ctx, latest) }
	if info, err := os.Stat(s.ShelfFolder()); errors.Is(err, os.ErrNotExist) || err == nil && !info.IsDir() {
		return s.Write(ctx, forget)
	}
	unlock, err := s.lockShelf(ctx, wait)
	if err != nil {
		return err
	}
	defer unlock()
	// Whoever had the lock may have done it all.
	if owed, err := s.Erasures(ctx); err != nil || len(owed) == 0 || owed[0].ID > latest {
		return s.describe(err)
	}
	if err := s.renewShelf(ctx); err != nil {
		return fmt.Errorf("the backups in %s cannot be replaced: %w", s.ShelfFolder(), err)
	}
	return s.Write(ctx, forget)
}

// rewrite leaves no deleted row in the pages that are in use, which are those that a backup copies.
func (s *Store) rewrite(ctx context.Context, erasure int64) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if _, err := s.db.ExecContext(ctx, "VACUUM"); err != nil {
		return s.describe(err)
	}
	return s.describe(s.NoteErasuresRewritten(ctx, erasure))
}

// emptyWAL puts the new pages in the place of the old. No one can write while it waits.
func (s *Store) emptyWAL(ctx context.Context, wait time.Duration) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return s.describe(err)
	}
	defer conn.Close()
	setWait := func(wait time.Duration) error {
		_, err := conn.ExecContext(context.WithoutCancel(ctx), fmt.Sprint("PRAGMA busy_timeout = ", wait.Milliseconds()))
		return err
	}
	if err := setWait(wait); err != nil {
		return s.describe(err)
	}
	// If a reader is in the way, SQLite says so in the first column, and returns no error.
	var busy bool
	err = conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int))
	if err := errors.Join(err, setWait(patience)); err != nil {
		return s.describe(err)
	}
	if busy {
		return errBeingRead
	}
	return nil
}
