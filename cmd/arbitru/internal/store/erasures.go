package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrEraseUnfinished says that what was erased can still be read from the database's files.
var ErrEraseUnfinished = errors.New("an erase is not finished")

var errBeingRead = errors.New("another program is reading the database")

// FinishErasures rewrites the database's files if an erase has left traces in them.
// It waits that long for readers, who keep the old pages alive.
func (s *Store) FinishErasures(ctx context.Context, wait time.Duration) error {
	owed, err := s.Erasures(ctx)
	if err != nil || len(owed) == 0 {
		return s.describe(err)
	}
	latest := owed[len(owed)-1]
	if !latest.Rewritten {
		err = s.rewrite(ctx, latest.ID)
	}
	if err == nil {
		err = s.emptyWAL(ctx, wait)
	}
	if err == nil {
		err = s.Write(ctx, func(q *Queries) error { return q.ForgetErasures(ctx, latest.ID) })
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrEraseUnfinished, err)
	}
	return nil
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
