-- +goose Up

PRAGMA user_version = 17;

-- When a teacher last downloaded a backup, or 0.
ALTER TABLE school ADD COLUMN downloaded_at INTEGER NOT NULL DEFAULT 0;
