package store

//go:generate go run github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1 generate

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"

	"arbitru/problems/units"
)

// Write runs work in one transaction. An error of work's own is returned as it is.
func (s *Store) Write(ctx context.Context, work func(*Queries) error) error {
	return s.writeThrough(ctx, s.db, work)
}

func (s *Store) writeThrough(ctx context.Context, db *sql.DB, work func(*Queries) error) error {
	// SQLite's own wait for a lock is a sleep, which would make a rush of writers slow and unfair.
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return s.describe(err)
	}
	if err = work(s.WithTx(tx)); err == nil {
		return s.describe(tx.Commit())
	}
	_ = tx.Rollback() // SQLite may have done it already
	if _, fromSQLite := errors.AsType[sqlite3.Error](err); fromSQLite {
		return s.describe(err)
	}
	return err
}

// Within returns the database as a transaction sees it, for reading.
func (s *Store) Within(q *Queries) *Store { return &Store{Queries: q, path: s.path} }

// ErrNotFound is the answer of a query for one row that finds none.
var ErrNotFound = sql.ErrNoRows

// Digest is the form in which sources are named, and tokens and sessions kept.
func Digest[T string | []byte](data T) string {
	sum := sha256.Sum256([]byte(data))
	return hex.EncodeToString(sum[:])
}

// IDs writes a list of ids in the form that the queries search.
func IDs(ids ...int64) string {
	list := []byte{','}
	for _, id := range ids {
		list = append(strconv.AppendInt(list, id, 10), ',')
	}
	return string(list)
}

// Time is stored as Unix milliseconds, with 0 for the zero time.
type Time struct{ time.Time }

// At returns a time to store.
func At(t time.Time) Time { return Time{t} }

// Passed reports whether the time is set, and not after now.
func (t Time) Passed(now time.Time) bool { return !t.IsZero() && !now.Before(t.Time) }

// restOfMinute is the time from the start of a minute to its last millisecond.
const restOfMinute = time.Minute - time.Millisecond

// ThroughTheMinute gives the last moment of the time's minute.
func (t Time) ThroughTheMinute() Time { return Time{t.Truncate(time.Minute).Add(restOfMinute)} }

// AsGiven undoes ThroughTheMinute.
func (t Time) AsGiven() Time {
	if t.Equal(t.ThroughTheMinute().Time) {
		return Time{t.Truncate(time.Minute)}
	}
	return t
}

// Scan implements sql.Scanner.
func (t *Time) Scan(value any) error {
	if milliseconds, _ := value.(int64); milliseconds != 0 {
		t.Time = time.UnixMilli(milliseconds)
	}
	return nil
}

// Value implements driver.Valuer.
func (t Time) Value() (driver.Value, error) {
	if t.IsZero() {
		return int64(0), nil
	}
	return t.UnixMilli(), nil
}

// Points is stored as an exact fraction.
type Points struct{ units.Points }

// Scan implements sql.Scanner.
func (p *Points) Scan(value any) (err error) {
	p.Points, err = units.ParsePoints(fmt.Sprint(value))
	return err
}

// Value implements driver.Valuer.
func (p Points) Value() (driver.Value, error) { return p.Exact(), nil }

// Lines is stored one item a line.
type Lines []string

// Scan implements sql.Scanner.
func (l *Lines) Scan(value any) error {
	if text, _ := value.(string); text != "" {
		*l = strings.Split(text, "\n")
	}
	return nil
}

// Value implements driver.Valuer.
func (l Lines) Value() (driver.Value, error) { return strings.Join(l, "\n"), nil }

// fractions parses scores and remembers them, since a class has few distinct ones. NULL reads as 0.
type fractions map[string]units.Points

func (f fractions) read(text string) units.Points {
	points, known := f[text]
	if !known {
		points, _ = units.ParsePoints(text) // only Exact writes them
		f[text] = points
	}
	return points
}
