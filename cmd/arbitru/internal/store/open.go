// Package store is the SQL, and nothing else: it judges nothing, and does not know who may see what.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/migrations"
)

// Store is one database, which other processes may have open too, unless it is on a network filesystem.
type Store struct {
	// Queries reads outside any transaction. Whatever writes goes through Write.
	*Queries
	// Warning is what Open mended or could not finish, for the user to know.
	Warning string

	db *sql.DB
	// unsynced is for drafts.
	unsynced *sql.DB
	// anchor keeps one connection, and so SQLite's lock on the file, which tells others that it is in use.
	anchor  *sql.DB
	path    string
	network string
	writing sync.Mutex
}

var (
	// ErrUnusable marks a file that this version must not write to. It is left as it was.
	ErrUnusable = errors.New("it was left untouched")
	// ErrInUse marks what cannot be done while another process has the database open.
	ErrInUse = errors.New("another arbitru, or another program, has it open")

	// ErrDamaged marks a database that SQLite cannot read whole.
	ErrDamaged = errors.New("it is damaged")
	// ErrForeign marks a database that arbitru did not make.
	ErrForeign = errors.New("it belongs to another program")
	// ErrNewer marks a database whose schema this version does not know.
	ErrNewer = errors.New("it comes from a newer arbitru")
)

const applicationID = 0x61726269

// The pragmas are part of the data source name, so that every pooled connection has them. A writer takes its lock at
// BEGIN, where it can wait for it. FULL makes a commit survive a power cut.
const pragmas = "_txlock=immediate&_synchronous=FULL&_foreign_keys=on&_stmt_cache_size=32"

// patience is how long to wait for another process to finish writing.
const patience = time.Minute

// networkOf is replaced by tests, which can mount no network filesystem.
var networkOf = disk.Network

// Open creates the database or brings it up to date.
func Open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	file := followLinks(path)
	unlock, err := lockFolder(ctx, filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := createPrivate(file); err != nil {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	s := &Store{path: path, network: networkOf(file)}
	if err := s.connect(file); err != nil {
		return nil, s.describe(err)
	}
	if err := s.prepare(ctx, file); err != nil {
		s.Close()
		return nil, s.describe(err)
	}
	if writable(file) {
		_ = s.ClearDeadPieces(ctx, 0) // the next command tries again
		if err := s.FinishErasures(ctx, 0); err != nil {
			s.Warning = strings.TrimPrefix(fmt.Sprint(s.Warning, "; ", err), "; ")
		}
	}
	return s, nil
}

func pool(file, options string, wait time.Duration) *sql.DB {
	name := url.URL{Scheme: "file", Path: file, RawQuery: fmt.Sprint(options, "&_busy_timeout=", wait.Milliseconds())}
	db, _ := sql.Open("sqlite3", name.String()) // it only looks the driver up
	return db
}

// connect chooses how SQLite reaches the file.
func (s *Store) connect(file string) (err error) {
	options, firstWait := pragmas, patience
	if s.network != "" {
		// WAL's index is memory shared through a file, which two machines cannot share.
		// unix-excl keeps it in this process, and locks every other out.
		options, firstWait = options+"&vfs=unix-excl", time.Second
	}
	switch wal := inspectWAL(file); {
	case writable(file):
		if wal == foreignWAL {
			s.Warning, err = setWALAside(file)
		}
	case wal == emptyWAL, wal == foreignWAL:
		// Otherwise SQLite needs to write beside the file even to read it.
		options += "&immutable=1"
	case wal == ownWAL && s.network != "":
		err = fmt.Errorf("it is read-only on a network filesystem, and %w; copy it and its -wal to a local disk",
			ErrUnusable)
	}
	if err == nil {
		s.anchor, s.db = pool(file, options, firstWait), pool(file, options, patience)
		s.unsynced = pool(file, strings.Replace(options, "_synchronous=FULL", "_synchronous=NORMAL", 1), patience)
		s.db.SetMaxIdleConns(16)
		s.Queries = New(s.db)
	}
	return err
}

func (s *Store) prepare(ctx context.Context, file string) error {
	if err := s.dropAnchor(ctx); err != nil {
		return err
	}
	provider, latest, err := migrator(s.db)
	if err != nil {
		return err
	}
	version, err := s.version(ctx, latest)
	if err != nil {
		return err
	}
	if !writable(file) {
		if version < latest {
			return fmt.Errorf("it is read-only and needs an upgrade, so %w; copy it to a folder of yours", ErrUnusable)
		}
		return nil
	}
	var mode string
	if err := s.db.QueryRowContext(ctx, "PRAGMA journal_mode").Scan(&mode); err != nil {
		return err
	}
	// A backup on a full stick can be read only while it stays out of WAL mode.
	if mode != "wal" && (version < latest || !disk.Full(filepath.Dir(file))) {
		if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
	}
	if version < latest {
		if _, err := provider.Up(ctx); err != nil {
			return err
		}
	}
	return s.dropAnchor(ctx)
}

// dropAnchor makes the anchor connection read once. In WAL mode it then keeps its lock on the file.
func (s *Store) dropAnchor(ctx context.Context) error {
	err := s.anchor.QueryRowContext(ctx, "SELECT count(*) FROM sqlite_schema").Scan(new(int))
	if failure, ok := errors.AsType[sqlite3.Error](err); ok && failure.Code == sqlite3.ErrBusy && s.network != "" {
		return fmt.Errorf("%w, and on a network filesystem (%s) only one may; "+
			"stop the other, or keep the database on a local disk and name it with --db", ErrInUse, s.network)
	}
	return err
}

// createPrivate keeps pupils' sources from the machine's other users; SQLite gives its side files the same mode.
func createPrivate(path string) error {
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
func (s *Store) Close() error { return errors.Join(s.unsynced.Close(), s.db.Close(), s.anchor.Close()) }

// Path is the database's file.
func (s *Store) Path() string { return s.path }

// Folder is where the database's files are, wherever a link leads.
func (s *Store) Folder() string { return filepath.Dir(followLinks(s.path)) }

func migrator(db *sql.DB) (provider *goose.Provider, latest int64, err error) {
	if provider, err = goose.NewProvider(goose.DialectSQLite3, db, migrations.FS); err != nil {
		return nil, 0, err
	}
	all := provider.ListSources()
	return provider, all[len(all)-1].Version, nil
}

// version gives the database's schema version, or refuses the database. It only reads, so a refused one stays as it
// was.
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
		return 0, fmt.Errorf("%w, and %w", ErrForeign, ErrUnusable)
	}
	if ledgers > 0 {
		const query = "SELECT max(coalesce(max(version_id), 0), ?) FROM goose_db_version"
		if err := s.db.QueryRowContext(ctx, query, version).Scan(&version); err != nil {
			return 0, err
		}
	}
	if version > latest {
		return 0, fmt.Errorf("%w (schema %d; this one knows up to %d), and %w; upgrade arbitru",
			ErrNewer, version, latest, ErrUnusable)
	}
	return version, nil
}

// describe names the file, and puts the usual failures in plain words.
func (s *Store) describe(err error) error {
	if _, explained := errors.AsType[databaseError](err); err == nil || explained {
		return err
	}
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		switch {
		case isFull(failure):
			err = errors.New("the disk is full; free some space and try again, nothing stored is lost")
		case failure.Code == sqlite3.ErrNotADB:
			err = fmt.Errorf("it is not a database, and %w", ErrUnusable)
		case failure.Code == sqlite3.ErrCorrupt:
			err = ErrDamaged
		}
	}
	if errors.Is(err, ErrDamaged) {
		err = fmt.Errorf("%w; put a backup in its place with: arbitru restore FILE", err)
	}
	return databaseError{fmt.Errorf("database %s: %w", s.path, err)}
}

// isFull reports whether SQLite or the system found no room on a disk.
func isFull(err error) bool {
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		return failure.Code == sqlite3.ErrFull || isFull(failure.SystemErrno)
	}
	return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT)
}

type databaseError struct{ error }

func (e databaseError) Unwrap() error { return e.error }
