package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strings"
	"time"

	"arbitru/problems/units"
)

func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	// SQLite's own wait for a lock is a sleep, which would make a rush of writers slow and unfair.
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done it already
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// change returns ifNone if the statement touched no row.
func change(ctx context.Context, tx *sql.Tx, ifNone error, statement string, args ...any) error {
	result, err := tx.ExecContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows > 0 {
		return err
	}
	return ifNone
}

func (s *Store) changeOne(ctx context.Context, ifNone error, statement string, args ...any) error {
	return s.transact(ctx, func(tx *sql.Tx) error { return change(ctx, tx, ifNone, statement, args...) })
}

// collect scans each row of a query into the fields of a new T.
func collect[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, s.explain(err)
		}
		all = append(all, one)
	}
	return all, s.explain(rows.Err())
}

// points scans an exact fraction, and leaves NULL as zero.
type points struct{ into *units.Points }

func (p points) Scan(value any) (err error) {
	if value != nil {
		*p.into, err = units.ParsePoints(fmt.Sprint(value))
	}
	return err
}

// moment is a time as Unix milliseconds, with 0 for the zero time.
type moment struct{ *time.Time }

func (m moment) Scan(value any) error {
	if milliseconds, _ := value.(int64); milliseconds != 0 {
		*m.Time = time.UnixMilli(milliseconds)
	}
	return nil
}

func (m moment) Value() (driver.Value, error) {
	if m.IsZero() {
		return int64(0), nil
	}
	return m.UnixMilli(), nil
}

// list is stored one item a line.
type list struct{ items *[]string }

func (l list) Scan(value any) error {
	if text, _ := value.(string); text != "" {
		*l.items = strings.Split(text, "\n")
	}
	return nil
}

func (l list) Value() (driver.Value, error) { return strings.Join(*l.items, "\n"), nil }
