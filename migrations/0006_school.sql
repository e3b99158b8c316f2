-- +goose Up

PRAGMA user_version = 6;

-- revision rises with each change to people, classes or assignments; recounts, with each that changes
-- which stored submissions count.
CREATE TABLE school (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    revision INTEGER NOT NULL,
    recounts INTEGER NOT NULL,
    language TEXT NOT NULL
) STRICT;

INSERT INTO school SELECT 1, 1, 0, language FROM contest;

-- A scale is the lowest and the highest mark, as '0-100'. Empty means 1-10, or for an assignment its class's.
CREATE TABLE classes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL UNIQUE,
    scale    TEXT NOT NULL DEFAULT '',
    archived INTEGER NOT NULL DEFAULT false
) STRICT;

-- A teacher's membership makes the class theirs. A former member keeps the marks earned there.
CREATE TABLE memberships (
    person_id INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    class_id  INTEGER NOT NULL REFERENCES classes (id),
    former    INTEGER NOT NULL DEFAULT false,
    PRIMARY KEY (person_id, class_id)
) STRICT;

INSERT INTO classes (name)
SELECT class FROM accounts WHERE class != '' AND NOT teacher UNION SELECT class FROM contest WHERE class != '';

INSERT INTO memberships (person_id, class_id)
SELECT p.id, c.id FROM accounts a JOIN people p ON p.name = a.name JOIN classes c ON a.teacher OR c.name = a.class;

DROP TABLE accounts;

CREATE TABLE bank_problems (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL UNIQUE,
    -- The version that pupils get, or 0 until one is published.
    version_id INTEGER NOT NULL DEFAULT 0,
    -- The teacher who added it in the browser.
    owner_id   INTEGER REFERENCES people (id) ON DELETE SET NULL
) STRICT;

-- A version's files never change. findings is verify's, as JSON: empty if it was not asked for, and {} while
-- it is awaited. imported is the account of an upload, as JSON, or empty.
CREATE TABLE bank_versions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    bank_id    INTEGER NOT NULL REFERENCES bank_problems (id),
    created_at INTEGER NOT NULL,
    title      TEXT NOT NULL,
    tags       TEXT NOT NULL,
    digest     TEXT NOT NULL,
    max_points TEXT NOT NULL,
    findings   TEXT NOT NULL DEFAULT '',
    imported   TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE INDEX bank_versions_by_problem ON bank_versions (bank_id);

CREATE TABLE bank_files (
    version_id INTEGER NOT NULL REFERENCES bank_versions (id) ON DELETE CASCADE,
    path       TEXT NOT NULL,
    size       INTEGER NOT NULL,
    sha256     TEXT NOT NULL,
    PRIMARY KEY (version_id, path)
) STRICT, WITHOUT ROWID;

-- A file's content, kept once for all versions, in pieces that are each packed with DEFLATE.
CREATE TABLE bank_pieces (
    sha256   TEXT NOT NULL,
    position INTEGER NOT NULL,
    packed   BLOB NOT NULL,
    PRIMARY KEY (sha256, position)
) STRICT;

-- A time of 0 is not set. An assignment with no class is for all pupils.
CREATE TABLE assignments (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    title        TEXT NOT NULL,
    starts_at    INTEGER NOT NULL,
    due_at       INTEGER NOT NULL,
    late_until   INTEGER NOT NULL,
    late_penalty TEXT NOT NULL,
    freezes_at   INTEGER NOT NULL,
    feedback     TEXT NOT NULL,
    attempts     TEXT NOT NULL,
    scoreboard   INTEGER NOT NULL,
    scale        TEXT NOT NULL,
    -- Set for the one that "serve --problem" runs.
    contest      INTEGER NOT NULL,
    -- It rises each time that the settings are saved, by which a stale form is known.
    edition      INTEGER NOT NULL DEFAULT 1,
    -- Set if pupils are told which line is wrong.
    explains     INTEGER NOT NULL DEFAULT false
) STRICT;

CREATE UNIQUE INDEX one_contest ON assignments (contest) WHERE contest;

CREATE TABLE assignment_classes (
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    class_id      INTEGER NOT NULL REFERENCES classes (id),
    PRIMARY KEY (assignment_id, class_id)
) STRICT;

-- A problem is in the bank, in a folder that is being served, or else built in.
CREATE TABLE assignment_problems (
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    name          TEXT NOT NULL,
    bank_id       INTEGER NOT NULL,
    version_id    INTEGER NOT NULL,
    folder        TEXT NOT NULL,
    title         TEXT NOT NULL,
    max_points    TEXT NOT NULL,
    hidden        INTEGER NOT NULL,
    -- Set for a problem of the contest that the latest "serve --problem" did not name.
    unserved      INTEGER NOT NULL,
    -- 0 for the problems that marks are out of. Any other part counts only for the pupils who worked in it.
    part          INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, name)
) STRICT;

-- What a teacher has decided for one pupil. own_mark is empty unless it was given, on own_scale.
CREATE TABLE arrangements (
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    due_at        INTEGER NOT NULL,
    excused       INTEGER NOT NULL,
    own_mark      TEXT NOT NULL,
    own_scale     TEXT NOT NULL,
    note          TEXT NOT NULL,
    PRIMARY KEY (assignment_id, person_id)
) STRICT;

-- 0 is none. A problem outside the bank is known by its name alone.
ALTER TABLE submissions ADD COLUMN assignment_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN bank_id INTEGER NOT NULL DEFAULT 0;
-- 'on time', 'late' or 'practice', or empty where the time of submission decides.
ALTER TABLE submissions ADD COLUMN timing TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN comment TEXT NOT NULL DEFAULT '';
-- The judgement that marks go by: the latest, until the assignment ends.
ALTER TABLE submissions ADD COLUMN counted_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN assignment_id INTEGER NOT NULL DEFAULT 0;

-- The contest's settings become an assignment, if they were ever used.
INSERT INTO assignments
SELECT 1, title, starts_at, ends_at, 0, '0', freezes_at, feedback, attempts, scoreboard, '', true, 1, false FROM contest
WHERE (title, class, starts_at, ends_at, freezes_at, feedback, attempts, scoreboard, hidden_problems)
   != ('', '', 0, 0, 0, 'tests', 'best', true, '')
   OR EXISTS (SELECT 1 FROM people WHERE password_hash != '') OR EXISTS (SELECT 1 FROM messages);

INSERT INTO assignment_classes SELECT 1, c.id FROM classes c JOIN contest ON contest.class = c.name;

UPDATE messages SET assignment_id = 1;

UPDATE submissions SET counted_id = judgement_id, assignment_id = EXISTS (
    SELECT 1 FROM assignments a JOIN people p ON p.id = submissions.person_id
    WHERE p.password_hash != '' AND time_override_ns = 0 AND memory_override_bytes = 0
      AND submitted_at >= a.starts_at AND (a.due_at = 0 OR submitted_at < a.due_at)
      AND (p.teacher OR NOT EXISTS (SELECT 1 FROM assignment_classes)
           OR p.id IN (SELECT person_id FROM memberships JOIN assignment_classes USING (class_id))));

INSERT INTO assignment_problems
SELECT 1, s.earliest, s.problem, 0, 0, '', s.problem, coalesce(j.max_score, '100'), false, false, 0
FROM (SELECT problem, min(id) AS earliest, max(judgement_id) AS latest FROM submissions
      WHERE assignment_id = 1 GROUP BY problem) s
LEFT JOIN judgements j ON j.id = s.latest;

-- +goose StatementBegin
WITH RECURSIVE hidden (name, rest) AS (
    SELECT '', hidden_problems || char(10) FROM contest
    UNION ALL
    SELECT substr(rest, 1, instr(rest, char(10)) - 1), substr(rest, instr(rest, char(10)) + 1) FROM hidden WHERE rest != ''
)
INSERT INTO assignment_problems SELECT 1, 0, name, 0, 0, '', name, '100', true, true, 1 FROM hidden WHERE name != ''
ON CONFLICT DO UPDATE SET hidden = true, part = 1;
-- +goose StatementEnd

DROP TABLE contest;

-- findings is a JSON list, whole: what a pupil may know of it is decided when it is shown.
CREATE TABLE explanations (
    judgement_id INTEGER PRIMARY KEY REFERENCES judgements (id) ON DELETE CASCADE,
    findings     TEXT NOT NULL
) STRICT;

CREATE INDEX submissions_by_assignment ON submissions (assignment_id, person_id);
CREATE INDEX messages_by_assignment ON messages (assignment_id);

-- An assignment that has ended keeps the scores that it had.
-- +goose StatementBegin
CREATE TRIGGER judgements_become_current AFTER INSERT ON judgements
BEGIN
    UPDATE submissions SET judgement_id = NEW.id WHERE id = NEW.submission_id;
    UPDATE submissions SET counted_id = NEW.id WHERE id = NEW.submission_id AND NOT EXISTS (
        SELECT 1 FROM assignments a JOIN judgements j ON j.id = submissions.counted_id
        WHERE a.id = submissions.assignment_id AND j.score IS NOT NULL
          AND a.due_at != 0 AND max(a.due_at, a.late_until) <= NEW.judged_at);
END;
-- +goose StatementEnd

-- A row for each judgement of a submission, or one that is PENDING, with shown_id 0.
CREATE VIEW result_rows AS
SELECT s.id, s.person_id, p.name AS person, s.assignment_id, s.problem, s.bank_id, s.file_name, s.language,
       s.submitted_at, s.time_override_ns, s.memory_override_bytes, s.timing, s.comment, s.judgement_id, s.counted_id,
       CAST(coalesce(j.id, 0) AS INTEGER) AS shown_id,
       CAST(coalesce(j.verdict, 'PENDING') AS TEXT) AS verdict,
       CAST(coalesce(j.score, '0') AS TEXT) AS score,
       CAST(coalesce(j.max_score, '0') AS TEXT) AS max_score
FROM submissions s JOIN people p ON p.id = s.person_id LEFT JOIN judgements j ON j.submission_id = s.id;
