// Package store keeps sources and their judgements in SQLite. It judges nothing.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
	"golang.org/x/sys/unix"

	"arbitru/migrations"
)

// Store is one database, which other processes may have open too.
type Store struct {
	db      *sql.DB
	path    string
	writing sync.Mutex
}

// ErrUnusable marks a file that this version must not write to. It is left as it was.
var ErrUnusable = errors.New("it was left untouched")

const applicationID = 0x61726269

// Pragmas go in the name so that every pooled connection has them. A writer
// takes its lock at BEGIN, where it can wait; FULL makes a commit survive a power cut.
const pragmas = "_busy_timeout=60000&_txlock=immediate&_synchronous=FULL&_foreign_keys=on"

// Open creates the database or brings it up to date.
func Open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	db, err := sql.Open("sqlite3", (&url.URL{Scheme: "file", Path: path, RawQuery: pragmas}).String())
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(16)
	s := &Store{db: db, path: path}
	if err := s.migrate(ctx); err != nil {
		db.Close()
		return nil, s.explain(err)
	}
	return s, nil
}

// createPrivate keeps pupils' sources from the machine's other users; SQLite gives its side files the same mode.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Opening and closing an existing file would drop the locks that this process holds on it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

func (s *Store) migrate(ctx context.Context) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, migrations.FS)
	if err != nil {
		return err
	}
	all := provider.ListSources()
	latest := all[len(all)-1].Version
	if version, err := s.version(ctx, latest); err != nil || version == latest {
		return err
	}
	// goose has no lock for SQLite, and a change of journal mode does not wait for other processes.
	if folder, err := os.Open(filepath.Dir(s.path)); err == nil {
		defer folder.Close()
		_ = unix.Flock(int(folder.Fd()), unix.LOCK_EX) // without locks, a clash is an error and harms nothing
	}
	if version, err := s.version(ctx, latest); err != nil || version == latest {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// version only reads, so that a database which it refuses stays as it was.
func (s *Store) version(ctx context.Context, latest int64) (int64, error) {
	var owner, version, tables, ledgers int64
	err := s.db.QueryRowContext(ctx, `
		SELECT application_id, user_version,
		       (SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence')),
		       (SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version')
		FROM pragma_application_id, pragma_user_version`).Scan(&owner, &version, &tables, &ledgers)
	if err != nil {
		return 0, err
	}
	if owner != applicationID && (owner != 0 || tables > 0) {
		return 0, fmt.Errorf("it belongs to another program, and %w", ErrUnusable)
	}
	if ledgers > 0 {
		if err := s.db.QueryRowContext(ctx, "SELECT max(coalesce(max(version_id), 0), ?) FROM goose_db_version", version).Scan(&version); err != nil {
			return 0, err
		}
	}
	if version > latest {
		return 0, fmt.Errorf("it comes from a newer arbitru (schema %d; this one knows up to %d), and %w; upgrade arbitru", version, latest, ErrUnusable)
	}
	return version, nil
}

// explain names the file, and puts the usual failures in plain words.
func (s *Store) explain(err error) error {
	if _, explained := errors.AsType[databaseError](err); err == nil || explained {
		return err
	}
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		switch {
		case failure.Code == sqlite3.ErrFull, failure.SystemErrno == unix.ENOSPC, failure.SystemErrno == unix.EDQUOT:
			err = errors.New("the disk is full; free some space and try again, nothing stored is lost")
		case failure.Code == sqlite3.ErrNotADB:
			err = fmt.Errorf("it is not a database, and %w", ErrUnusable)
		}
	}
	return databaseError{fmt.Errorf("database %s: %w", s.path, err)}
}

type databaseError struct{ error }

func (e databaseError) Unwrap() error { return e.error }
