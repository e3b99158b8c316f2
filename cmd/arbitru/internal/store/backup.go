package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
	"golang.org/x/sys/unix"
)

// Backup writes a copy of the database as it is at one moment, while others go on
// writing to it. The file must not exist, and appears only once it is whole.
func (s *Store) Backup(ctx context.Context, path string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".arbitru-backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	absolute, err := filepath.Abs(draft.Name())
	if err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "VACUUM INTO ?", absolute); err != nil {
		if failure, ok := errors.AsType[sqlite3.Error](err); ok && failure.Code == sqlite3.ErrFull {
			// It is the copy's disk, not the database's.
			return unix.ENOSPC
		}
		return s.explain(err)
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return unix.EEXIST
	}
	return os.Rename(draft.Name(), path)
}

// Path is the database's file.
func (s *Store) Path() string { return s.path }

// ErrClaimed is Claim's answer while another process has the role.
var ErrClaimed = errors.New("another arbitru is already using it for that")

// Claim gives this process a role that only one may have on a database, until release is called or the process ends.
func (s *Store) Claim(role string) (release func(), err error) {
	file, err := os.OpenFile(s.path+"-"+role+".lock", os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		file.Close()
		return nil, fmt.Errorf("%s with the database %s: %w; stop it, or name another database with --db", role, s.path, ErrClaimed)
	}
	return func() { file.Close() }, nil
}
