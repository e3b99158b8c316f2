-- +goose Up

PRAGMA user_version = 13;

-- test is set for a test in class, and ticked_at is when it became one. networks has the addresses from which it can be
-- taken, or is empty for any.
ALTER TABLE assignments ADD COLUMN test INTEGER NOT NULL DEFAULT false;
ALTER TABLE assignments ADD COLUMN ticked_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN networks TEXT NOT NULL DEFAULT '';

-- The rows of a test that have the problem, with the lowest bit for row 1. It is 0 for a problem that everyone has.
ALTER TABLE assignment_problems ADD COLUMN in_rows INTEGER NOT NULL DEFAULT 0;

-- The start of a pupil who sits a test later than their class, or 0.
ALTER TABLE arrangements ADD COLUMN starts_at INTEGER NOT NULL DEFAULT 0;

-- Each pupil's row in a test, from 1.
CREATE TABLE exam_rows (
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, person_id)
) STRICT, WITHOUT ROWID;

-- A browser in which a pupil has asked for a test. browser is the digest of its cookie. One place is allowed, and the
-- others wait for the teacher.
CREATE TABLE exam_places (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    browser       TEXT NOT NULL,
    address       TEXT NOT NULL,
    asked_at      INTEGER NOT NULL,
    allowed       INTEGER NOT NULL,
    UNIQUE (assignment_id, person_id, browser)
) STRICT;

CREATE UNIQUE INDEX one_place_a_pupil ON exam_places (assignment_id, person_id) WHERE allowed;
