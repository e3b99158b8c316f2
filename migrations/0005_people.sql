-- +goose Up

PRAGMA user_version = 5;

-- A person needs no account: without one, password_hash is empty.
CREATE TABLE people (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL,
    login         TEXT NOT NULL UNIQUE,
    teacher       INTEGER NOT NULL,
    removed       INTEGER NOT NULL,
    password_hash TEXT NOT NULL,
    token_sha256  TEXT UNIQUE
) STRICT;

INSERT INTO people (name, login, teacher, removed, password_hash, token_sha256)
SELECT name, login, teacher, removed, password_hash, token_sha256 FROM accounts ORDER BY rowid;

-- SQL cannot take the accents off a name, so a login that starts with # waits for arbitru to choose it.
INSERT INTO people (name, login, teacher, removed, password_hash)
SELECT user, '#' || user, false, false, '' FROM submissions
WHERE user NOT IN (SELECT name FROM accounts) GROUP BY user ORDER BY min(id);

CREATE INDEX people_by_name ON people (name);

CREATE TABLE sign_ins (
    sha256     TEXT PRIMARY KEY,
    person_id  INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT;

INSERT INTO sign_ins SELECT s.sha256, p.id, s.expires_at FROM sessions s JOIN people p ON p.name = s.account;
DROP TABLE sessions;
ALTER TABLE sign_ins RENAME TO sessions;

ALTER TABLE submissions ADD COLUMN person_id INTEGER REFERENCES people (id);
-- Its latest judgement, or 0.
ALTER TABLE submissions ADD COLUMN judgement_id INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET
    person_id = (SELECT id FROM people WHERE name = submissions.user),
    judgement_id = (SELECT coalesce(max(id), 0) FROM judgements WHERE submission_id = submissions.id);
DROP INDEX submissions_by_problem;
DROP INDEX submissions_by_user;
ALTER TABLE submissions DROP COLUMN user;
CREATE INDEX submissions_by_person ON submissions (person_id);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE INDEX submissions_by_source ON submissions (source_sha256);

-- 0 for an announcement.
ALTER TABLE messages ADD COLUMN asker_id INTEGER NOT NULL DEFAULT 0;
UPDATE messages SET asker_id = coalesce((SELECT id FROM people WHERE name = messages.asker AND asker != ''), 0);
ALTER TABLE messages DROP COLUMN asker;

-- A message or a hint as codes, one JSON object a line. They are empty where only the prose was stored.
ALTER TABLE judgements ADD COLUMN notes TEXT NOT NULL DEFAULT '';
ALTER TABLE test_results ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE test_results ADD COLUMN advice TEXT NOT NULL DEFAULT '';
