package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// checkPages runs integrity_check, or quick_check, which does not compare indexes with their tables.
func checkPages(ctx context.Context, db *sql.DB, pragma string) error {
	var finding string
	if err := db.QueryRowContext(ctx, "PRAGMA "+pragma+"(1)").Scan(&finding); err != nil || finding == "ok" {
		return err
	}
	return fmt.Errorf("%w (%s)", ErrDamaged, finding[strings.LastIndexByte(finding, '\n')+1:])
}

// checkFile checks a backup thoroughly, and writes nothing to it or beside it.
func checkFile(ctx context.Context, file string) error {
	db := pool(file, "mode=ro&immutable=1", 0)
	defer db.Close()
	return checkPages(ctx, db, "integrity_check")
}

// checkColumns compares an up-to-date database with a new one.
func checkColumns(ctx context.Context, db *sql.DB) error {
	fresh := pool("/fresh", "mode=memory", 0)
	defer fresh.Close()
	fresh.SetMaxOpenConns(1) // each connection would have a database of its own
	provider, _, err := migrator(fresh)
	if err == nil {
		_, err = provider.Up(ctx)
	}
	const query = `SELECT coalesce(group_concat(t.name || '.' || c.name, ' '), '')
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`
	var wanted, found string
	err = errors.Join(err, fresh.QueryRowContext(ctx, query).Scan(&wanted), db.QueryRowContext(ctx, query).Scan(&found))
	if err != nil {
		return err
	}
	for column := range strings.FieldsSeq(wanted) {
		if !slices.Contains(strings.Fields(found), column) {
			return fmt.Errorf("%w (%s is missing)", ErrDamaged, column)
		}
	}
	return nil
}
