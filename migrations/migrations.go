// Package migrations holds the database's schema as numbered SQL files in
// goose's format. A released file is never edited: a change is a new file,
// which also sets PRAGMA user_version to its own number.
package migrations

import "embed"

// FS holds the migrations.
//
//go:embed *.sql
var FS embed.FS
