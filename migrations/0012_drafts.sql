-- +goose Up

PRAGMA user_version = 12;

-- What a person is writing for a problem: the text in source, or else several files as a bundle under files_name.
-- revision rises with each change to the program, and writer names the page that made the last one.
-- A time of 0 is never. The large columns come last, so that the times can be read without them.
CREATE TABLE drafts (
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    problem       TEXT NOT NULL,
    saved_at      INTEGER NOT NULL DEFAULT 0,
    tried_at      INTEGER NOT NULL DEFAULT 0,
    revision      INTEGER NOT NULL DEFAULT 0,
    writer        TEXT NOT NULL DEFAULT '',
    language      TEXT NOT NULL DEFAULT '',
    digest        TEXT NOT NULL DEFAULT '',
    files_name    TEXT NOT NULL DEFAULT '',
    input         TEXT NOT NULL DEFAULT '',
    source        TEXT NOT NULL DEFAULT '',
    files         BLOB,
    PRIMARY KEY (person_id, assignment_id, problem)
) STRICT;

CREATE INDEX drafts_by_assignment ON drafts (assignment_id);

-- Unsent programs that something else took the place of. writer is set for one whose page found the draft changed
-- by another, and is still saving here.
CREATE TABLE earlier_drafts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    problem       TEXT NOT NULL,
    saved_at      INTEGER NOT NULL,
    writer        TEXT NOT NULL,
    language      TEXT NOT NULL,
    digest        TEXT NOT NULL,
    files_name    TEXT NOT NULL,
    source        TEXT NOT NULL,
    files         BLOB
) STRICT;

CREATE INDEX earlier_drafts_by_place ON earlier_drafts (person_id, assignment_id, problem);
