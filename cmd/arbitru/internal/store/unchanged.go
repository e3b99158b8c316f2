package store

import (
	"context"
	"fmt"
	"net/url"
	"strings"
)

// comparedColumns gives each table with a condition that two of its rows, a and b, are equal. It leaves out what
// changes while no one does any work.
const comparedColumns = `
	SELECT t.name, group_concat(format('a."%w" IS b."%w"', c.name, c.name), ' AND ')
	FROM main.sqlite_schema t, pragma_table_info(t.name, 'main') c
	WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'
	  AND t.name NOT IN ('goose_db_version', 'sessions', 'erasures', 'work_changes')
	  AND NOT (t.name = 'assignments' AND c.name = 'edition')
	  AND NOT (t.name = 'school' AND c.name IN ('revision', 'downloaded_at'))
	  AND NOT (t.name = 'workers' AND c.name NOT IN ('name', 'public_key', 'revoked', 'allowed'))
	GROUP BY t.name`

// holdsSameAs reports whether a backup has all that the database has, and no more. One that cannot be read has not.
func (s *Store) holdsSameAs(ctx context.Context, backup string) bool {
	differences, err := s.differenceQueries(ctx)
	if err != nil {
		return false
	}
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	name := url.URL{Scheme: "file", Path: backup, RawQuery: "mode=ro&immutable=1"}
	if _, err := conn.ExecContext(ctx, "ATTACH ? AS kept", name.String()); err != nil {
		return false
	}
	defer func() { _, _ = conn.ExecContext(context.WithoutCancel(ctx), "DETACH kept") }() // no query is left open
	for _, query := range differences {
		var differs bool
		if err := conn.QueryRowContext(ctx, query).Scan(&differs); err != nil || differs {
			return false
		}
	}
	return true
}

// differenceQueries puts the counts of rows first, since they are quick and find most changes.
func (s *Store) differenceQueries(ctx context.Context) ([]string, error) {
	tables, err := s.db.QueryContext(ctx, comparedColumns)
	if err != nil {
		return nil, err
	}
	defer tables.Close()
	var counts, contents []string
	for tables.Next() {
		var table, equal string
		if err := tables.Scan(&table, &equal); err != nil {
			return nil, err
		}
		table = `"` + strings.ReplaceAll(table, `"`, `""`) + `"`
		counts = append(counts, fmt.Sprintf(
			"SELECT (SELECT count(*) FROM main.%[1]s) != (SELECT count(*) FROM kept.%[1]s)", table))
		contents = append(contents, fmt.Sprintf(
			"SELECT EXISTS (SELECT 1 FROM main.%[1]s a WHERE NOT EXISTS (SELECT 1 FROM kept.%[1]s b WHERE %[2]s))",
			table, equal))
	}
	return append(counts, contents...), tables.Err()
}
