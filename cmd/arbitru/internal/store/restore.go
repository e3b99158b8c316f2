package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/disk"
)

var (
	// ErrNotRestored marks a refusal of Restore.
	ErrNotRestored = errors.New("nothing was changed")
	// ErrNotDatabase marks a file that is not SQLite's.
	ErrNotDatabase = errors.New("it is not a database; name a file that arbitru backup wrote")
	// ErrEmpty marks a database with no tables.
	ErrEmpty = errors.New("it is an empty database; name a file that arbitru backup wrote")
)

// afterStep lets tests kill a restore between any two of its changes.
var afterStep = func() {}

// Restore puts a copy of backup at path, and returns the files in which it keeps what was there.
// Whenever it is stopped, path opens as the whole old database or the whole new one.
func Restore(ctx context.Context, path, backup string) (kept []string, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	file, source := followLinks(path), followLinks(backup)
	if err := checkSource(source, file); err != nil {
		return nil, refusal(backup, err)
	}
	if err := checkTarget(file); err != nil {
		return nil, refusal(backup, err)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return nil, err
	}
	in, err := stage(ctx, file, backup, func(to string) error { return copyDatabase(to, source) })
	if err != nil {
		return nil, err
	}
	defer in.Discard()
	return in.Install(ctx)
}

func refusal(backup string, why error) error {
	return fmt.Errorf("cannot restore %s: %w; %w", backup, why, ErrNotRestored)
}

func checkSource(source, file string) error {
	info, err := os.Stat(source)
	if err == nil {
		err = unix.Access(source, unix.R_OK)
	}
	if errno, ok := errors.AsType[unix.Errno](err); ok {
		return errno
	}
	if current, err := os.Stat(file); err == nil && os.SameFile(info, current) {
		return errors.New("it is the database itself; name a backup, or another database with --db")
	}
	if !info.Mode().IsRegular() || !readHeader(source).isSQLite() {
		return ErrNotDatabase
	}
	if err := checkUnused(source); err != nil {
		return fmt.Errorf("%w; stop that first", err)
	}
	return nil
}

func checkTarget(file string) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("the database %s is not a file; name one with --db", file)
	}
	if err := checkUnused(file); errors.Is(err, ErrInUse) {
		return fmt.Errorf("the database %s is in use: %w; stop that first", file, err)
	} else if err != nil {
		return fmt.Errorf("the database cannot be kept: %w", err)
	}
	return nil
}

// copyDatabase copies bytes, so it takes a damaged database too, and changes none.
func copyDatabase(to, from string) error {
	for _, suffix := range []string{"", walSuffix, journalSuffix} {
		if sizeOf(from+suffix) == 0 {
			continue
		}
		if err := copyFile(to+suffix, from+suffix); err != nil {
			return err
		}
		afterStep()
	}
	return nil
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return writeFile(to, source)
}

func writeFile(to string, source io.Reader) error {
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}

// makeReady checks a private copy and upgrades it, and leaves it as one file out of WAL mode.
func makeReady(ctx context.Context, file string) error {
	if inspectWAL(file) != ownWAL {
		os.Remove(file + walSuffix)
		// SQLite would read zeros for the rest of the last page.
		if sizeOf(file)%readHeader(file).pageSize() != 0 {
			return fmt.Errorf("%w (its end is missing)", ErrDamaged)
		}
	}
	s := &Store{db: pool(file, pragmas+"&vfs=unix-excl", 0)}
	defer s.db.Close()
	s.db.SetMaxOpenConns(1) // only a lone connection can leave WAL mode
	provider, latest, err := migrator(s.db)
	if err != nil {
		return err
	}
	if version, err := s.version(ctx, latest); err != nil {
		return err
	} else if version == 0 {
		return ErrEmpty
	}
	if err := checkPages(ctx, s.db, "integrity_check"); err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = DELETE"); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	return checkColumns(ctx, s.db)
}

// rollBack has SQLite undo a write that a kill cut short, so that the database is whole without its -journal.
func rollBack(ctx context.Context, file string) {
	if sizeOf(file+journalSuffix) > 0 && sizeOf(file) > 0 && inspectWAL(file) == noWAL {
		db := pool(file, pragmas, 0)
		_, _ = db.ExecContext(ctx, "SELECT count(*) FROM sqlite_schema") // a damaged one is kept as it is
		db.Close()
	}
}

// keepAs moves the main file last, so that it is never seen without the others.
func keepAs(name, copied string) (kept []string, err error) {
	defer disk.SyncFolder(filepath.Dir(name))
	for _, suffix := range []string{journalSuffix, walSuffix, ""} {
		if !exists(copied + suffix) {
			continue
		}
		if err := os.Rename(copied+suffix, name+suffix); err != nil {
			return nil, err
		}
		kept = append([]string{name + suffix}, kept...)
		afterStep()
	}
	return kept, nil
}

// replace puts the new database in place, and removes the old -wal last. Until then the old file needs it, and if a
// kill leaves it beside the new one, Open sets it aside.
func replace(file, incoming string) error {
	remove := func(suffix string) error {
		defer afterStep()
		defer disk.SyncFolder(filepath.Dir(file))
		if err := os.Remove(file + suffix); !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := remove(journalSuffix); err != nil {
		return err
	}
	if err := os.Rename(incoming, file); err != nil {
		return err
	}
	disk.SyncFolder(filepath.Dir(file))
	afterStep()
	return errors.Join(remove(walSuffix), remove(shmSuffix))
}
