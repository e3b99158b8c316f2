package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lockFolder lets one process at a time open or replace a database in a folder: goose has
// no lock for SQLite, and a change of journal mode does not wait for other processes.
// Going on without the lock is safe: if two processes then clash, one gets an error and nothing is harmed.
func lockFolder(ctx context.Context, path string) (unlock func(), err error) {
	folder, _ := os.Open(path) // flock fails on nil, as where there are no locks
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if !errors.Is(unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
			break
		}
		if ctx.Err() != nil {
			folder.Close()
			return nil, ctx.Err()
		}
	}
	return func() { folder.Close() }, nil
}

// awaitLock fails with EWOULDBLOCK if another still has the lock after the wait.
func awaitLock(ctx context.Context, file *os.File, how int, wait time.Duration) error {
	for deadline := time.Now().Add(wait); ; time.Sleep(10 * time.Millisecond) {
		err := unix.Flock(int(file.Fd()), how|unix.LOCK_NB)
		if !errors.Is(err, unix.EWOULDBLOCK) || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

// checkUnused looks for SQLite's own locks, which show even on a damaged database, and on the -shm of a deleted one.
// This process must not have the database open: closing any descriptor of a file drops its locks on it.
func checkUnused(database string) error {
	for _, path := range []string{database, database + shmSuffix} {
		file, err := os.Open(path)
		if errors.Is(err, os.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		whole := unix.Flock_t{Type: unix.F_WRLCK}
		err = unix.FcntlFlock(file.Fd(), unix.F_OFD_GETLK, &whole)
		file.Close()
		if err == nil && whole.Type != unix.F_UNLCK {
			return ErrInUse
		}
	}
	return nil
}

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
		return nil, fmt.Errorf("%s with the database %s: %w; stop it, or name another database with --db",
			role, s.path, ErrClaimed)
	}
	return func() { file.Close() }, nil
}
