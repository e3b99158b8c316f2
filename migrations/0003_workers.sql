-- +goose Up

PRAGMA user_version = 3;

-- The worker that made a judgement, or empty for the computer that holds the database.
ALTER TABLE judgements ADD COLUMN worker TEXT NOT NULL DEFAULT '';

-- What invites know this database by. It is made on first use; the certificate and its key are PEM.
CREATE TABLE lab (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    name        TEXT NOT NULL,
    certificate TEXT NOT NULL,
    private_key TEXT NOT NULL
) STRICT;

-- Only an invite holds its worker's private key.
CREATE TABLE workers (
    name       TEXT PRIMARY KEY,
    public_key TEXT NOT NULL UNIQUE,
    revoked    INTEGER NOT NULL DEFAULT false,
    allowed    INTEGER NOT NULL DEFAULT false,
    -- The rest is what a server last saw of it. Lists have one item a line.
    seen_at     INTEGER NOT NULL DEFAULT 0,
    host        TEXT NOT NULL DEFAULT '',
    slots       INTEGER NOT NULL DEFAULT 0,
    speed       REAL NOT NULL DEFAULT 0,
    compilers   TEXT NOT NULL DEFAULT '',
    languages   TEXT NOT NULL DEFAULT '',
    differences TEXT NOT NULL DEFAULT ''
) STRICT;
