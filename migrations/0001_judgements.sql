-- +goose Up

-- "arbi", so that another program's database is never taken for ours.
PRAGMA application_id = 1634886249;
PRAGMA user_version = 1;

-- Sources are kept byte for byte as they were handed in, once each.
CREATE TABLE sources (
    sha256  TEXT PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

-- Times of day are Unix milliseconds.
CREATE TABLE submissions (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    user          TEXT NOT NULL,
    problem       TEXT NOT NULL,
    file_name     TEXT NOT NULL,
    language      TEXT NOT NULL,
    source_sha256 TEXT NOT NULL REFERENCES sources (sha256),
    submitted_at  INTEGER NOT NULL,
    -- Limits given in place of the problem's, or 0. Such a submission counts in no gradebook.
    time_override_ns      INTEGER NOT NULL,
    memory_override_bytes INTEGER NOT NULL
) STRICT;

CREATE INDEX submissions_by_problem ON submissions (problem, user);
CREATE INDEX submissions_by_user ON submissions (user);

-- A submission's current judgement is its latest; with none, it is pending.
-- Points are exact fractions, such as '100/11'.
CREATE TABLE judgements (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id      INTEGER NOT NULL REFERENCES submissions (id),
    judged_at          INTEGER NOT NULL,
    verdict            TEXT NOT NULL,
    score              TEXT,
    max_score          TEXT NOT NULL,
    message            TEXT NOT NULL,
    compile_log        TEXT NOT NULL,
    time_limit_ns      INTEGER NOT NULL,
    memory_limit_bytes INTEGER NOT NULL,
    problem_digest     TEXT NOT NULL,
    toolchain          TEXT NOT NULL,
    confinement        TEXT NOT NULL,
    CHECK ((verdict = 'JE') = (score IS NULL))
) STRICT;

CREATE INDEX judgements_by_submission ON judgements (submission_id, id);

CREATE TABLE test_results (
    judgement_id INTEGER NOT NULL REFERENCES judgements (id),
    position     INTEGER NOT NULL,
    name         TEXT NOT NULL,
    verdict      TEXT NOT NULL,
    score        TEXT,
    max_score    TEXT NOT NULL,
    cpu_ns       INTEGER NOT NULL,
    wall_ns      INTEGER NOT NULL,
    memory_bytes INTEGER NOT NULL,
    message      TEXT NOT NULL,
    -- These let a later judgement reuse the result, if its test has the same fingerprint.
    share        TEXT NOT NULL,
    hint         TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    PRIMARY KEY (judgement_id, position),
    CHECK ((verdict = 'JE') = (score IS NULL))
) STRICT, WITHOUT ROWID;

-- The smallest input found on which a judged source fails. An empty one means that a search found none.
CREATE TABLE counterexamples (
    judgement_id INTEGER PRIMARY KEY REFERENCES judgements (id),
    input        TEXT NOT NULL,
    answer       TEXT NOT NULL,
    output       TEXT NOT NULL,
    message      TEXT NOT NULL
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER judgements_are_final BEFORE UPDATE ON judgements
BEGIN
    SELECT RAISE(ABORT, 'a judgement is never changed; add a new one');
END;
-- +goose StatementEnd
