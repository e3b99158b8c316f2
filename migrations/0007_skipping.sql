-- +goose Up

PRAGMA user_version = 7;

-- Set if tests that can no longer change the score are not run.
ALTER TABLE assignments ADD COLUMN skips INTEGER NOT NULL DEFAULT false;

-- Set if any of its tests has the verdict SKIP.
ALTER TABLE judgements ADD COLUMN skipped INTEGER NOT NULL DEFAULT false;
