-- +goose Up

PRAGMA user_version = 2;

-- Whether the test was public when it was run.
ALTER TABLE test_results ADD COLUMN example INTEGER NOT NULL DEFAULT false;

-- An account's name is the user of its submissions; its login is that name as it is typed.
-- A removed account keeps its row, so that no namesake inherits its submissions.
CREATE TABLE accounts (
    name          TEXT PRIMARY KEY,
    login         TEXT NOT NULL UNIQUE,
    class         TEXT NOT NULL,
    teacher       INTEGER NOT NULL,
    removed       INTEGER NOT NULL,
    password_hash TEXT NOT NULL,
    token_sha256  TEXT UNIQUE
) STRICT;

CREATE TABLE sessions (
    sha256     TEXT PRIMARY KEY,
    account    TEXT NOT NULL REFERENCES accounts (name),
    expires_at INTEGER NOT NULL
) STRICT;

-- The teacher's settings. A time of 0 is not set.
CREATE TABLE contest (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    title           TEXT NOT NULL,
    class           TEXT NOT NULL,
    starts_at       INTEGER NOT NULL,
    freezes_at      INTEGER NOT NULL,
    ends_at         INTEGER NOT NULL,
    feedback        TEXT NOT NULL,
    attempts        TEXT NOT NULL,
    scoreboard      INTEGER NOT NULL,
    language        TEXT NOT NULL,
    hidden_problems TEXT NOT NULL -- names, one a line
) STRICT;

INSERT INTO contest VALUES (1, '', '', 0, 0, 0, 'tests', 'best', true, '', '');

-- A pupil's question with the teacher's answer, or an announcement, which has only the answer.
CREATE TABLE messages (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    asker       TEXT NOT NULL,
    problem     TEXT NOT NULL,
    question    TEXT NOT NULL,
    answer      TEXT NOT NULL,
    public      INTEGER NOT NULL,
    asked_at    INTEGER NOT NULL,
    answered_at INTEGER NOT NULL
) STRICT;
