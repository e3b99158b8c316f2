-- +goose Up

PRAGMA user_version = 8;

-- The tests of built-in problems are drawn from this, so that no pupil can make them at home.
ALTER TABLE school ADD COLUMN secret TEXT NOT NULL DEFAULT '';
UPDATE school SET secret = hex(randomblob(16));
ALTER TABLE school DROP COLUMN recounts;

-- A row is one stay in a class. left_at is 0 until it ends. A teacher's membership makes the class theirs.
-- A stay that ended before this schema is undated: it keeps its marks, and owes nothing.
CREATE TABLE stays (
    id        INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    class_id  INTEGER NOT NULL REFERENCES classes (id),
    joined_at INTEGER NOT NULL,
    left_at   INTEGER NOT NULL DEFAULT 0,
    undated   INTEGER NOT NULL DEFAULT false
) STRICT;

INSERT INTO stays (person_id, class_id, joined_at, undated)
SELECT m.person_id, m.class_id, 0, m.former OR p.removed AND NOT p.teacher
FROM memberships m JOIN people p ON p.id = m.person_id;
UPDATE stays SET left_at = unixepoch() * 1000 WHERE undated;
DROP TABLE memberships;
ALTER TABLE stays RENAME TO memberships;
CREATE UNIQUE INDEX one_open_membership ON memberships (person_id, class_id) WHERE left_at = 0;

-- Set for those who were removed before this schema, which took them off the scoreboards.
-- Without it, the upgrade would move standings.
ALTER TABLE people ADD COLUMN unranked INTEGER NOT NULL DEFAULT false;
UPDATE people SET unranked = removed;

-- These three are 0 where the time is not known.
ALTER TABLE classes ADD COLUMN archived_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN created_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignment_classes ADD COLUMN given_at INTEGER NOT NULL DEFAULT 0;
UPDATE classes SET archived_at = unixepoch() * 1000 WHERE archived;

-- A built-in problem's edition, and the seed of its tests, or 0 for the public ones.
ALTER TABLE assignment_problems ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignment_problems ADD COLUMN seed INTEGER NOT NULL DEFAULT 0;

-- Where no pupil has worked on one yet, it gets secret tests, and split gets the edition that closes a gap in them.
UPDATE assignment_problems SET seed = (random() & 0x7fffffffffffffff) | 1, edition = (name = 'split')
WHERE bank_id = 0 AND folder = '' AND name IN ('gladiatori', 'gondola', 'split') AND NOT EXISTS (
    SELECT 1 FROM submissions s JOIN people p ON p.id = s.person_id
    WHERE s.assignment_id = assignment_problems.assignment_id AND s.problem = assignment_problems.name AND NOT p.teacher);

-- A folder that "serve --problem" names is kept in the bank. This is its path, or empty for any other problem.
ALTER TABLE bank_problems ADD COLUMN folder TEXT NOT NULL DEFAULT '';
CREATE VIEW served_folders AS SELECT id AS served_id FROM bank_problems WHERE folder != '';

-- Part -1 held the problems that were served after a contest's end. They now wait outside it.
DELETE FROM assignment_problems WHERE part = -1 AND NOT EXISTS (
    SELECT 1 FROM submissions s JOIN people p ON p.id = s.person_id
    WHERE s.assignment_id = assignment_problems.assignment_id AND s.problem = assignment_problems.name AND NOT p.teacher);
UPDATE assignment_problems SET unserved = true WHERE part = -1;

-- Set for late work from before this schema, which takes an earlier attempt's place even with a lower score.
-- Without it, the upgrade would move marks.
ALTER TABLE submissions ADD COLUMN displaces INTEGER NOT NULL DEFAULT false;
UPDATE submissions SET displaces = true WHERE EXISTS (
    SELECT 1 FROM assignments a WHERE a.id = submissions.assignment_id AND a.attempts != 'best'
      AND (timing = 'late' OR timing = '' AND a.due_at != 0 AND submitted_at >= a.due_at));

-- A deadline that was given to the minute lasts to the end of that minute. Those that have passed stay as they were.
UPDATE assignments SET due_at = due_at + 59999 WHERE due_at % 60000 = 0 AND due_at > unixepoch() * 1000;
UPDATE assignments SET late_until = late_until + 59999 WHERE late_until % 60000 = 0 AND late_until > unixepoch() * 1000;
UPDATE arrangements SET due_at = due_at + 59999 WHERE due_at % 60000 = 0 AND due_at > unixepoch() * 1000;

-- What a teacher's change did to a pupil's mark. reason, was and became are messages as codes.
-- teacher_id is NULL for a change that was made in a terminal.
CREATE TABLE moves (
    id            INTEGER PRIMARY KEY,
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    teacher_id    INTEGER REFERENCES people (id) ON DELETE SET NULL,
    moved_at      INTEGER NOT NULL,
    reason        TEXT NOT NULL,
    note          TEXT NOT NULL,
    was           TEXT NOT NULL,
    became        TEXT NOT NULL
) STRICT;

CREATE INDEX moves_by_assignment ON moves (assignment_id);

-- A submission that is to be judged again. Its row stays until all of the pupil's in that assignment are judged,
-- and then their results count together. A preview is on the problem's latest version, and counts only once accepted.
CREATE TABLE rejudges (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id INTEGER NOT NULL UNIQUE REFERENCES submissions (id) ON DELETE CASCADE,
    teacher_id    INTEGER NOT NULL DEFAULT 0,
    afresh        INTEGER NOT NULL DEFAULT false,
    preview       INTEGER NOT NULL DEFAULT false,
    judged        INTEGER NOT NULL DEFAULT false
) STRICT;

-- An erase whose traces may still be in the database's files. rewritten is set once only the -wal remains to empty.
CREATE TABLE erasures (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    rewritten INTEGER NOT NULL DEFAULT false
) STRICT;

-- The latest change to each pupil's submissions in each assignment. Its id rises with every change.
CREATE TABLE work_changes (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL,
    person_id     INTEGER NOT NULL,
    UNIQUE (assignment_id, person_id)
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER work_is_added AFTER INSERT ON submissions WHEN NEW.assignment_id != 0
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id) VALUES (NEW.assignment_id, NEW.person_id);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER work_is_changed AFTER UPDATE ON submissions WHEN OLD.assignment_id != 0 OR NEW.assignment_id != 0
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id)
    VALUES (OLD.assignment_id, OLD.person_id), (NEW.assignment_id, NEW.person_id);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER work_is_deleted AFTER DELETE ON submissions WHEN OLD.assignment_id != 0
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id) VALUES (OLD.assignment_id, OLD.person_id);
END;
-- +goose StatementEnd

-- Work from a terminal is judged on public tests, or on a folder as it then is. When it joins the contest,
-- it is brought up to the contest's version.
-- +goose StatementBegin
CREATE TRIGGER adopted_work_is_rejudged AFTER UPDATE OF assignment_id ON submissions WHEN OLD.assignment_id = 0
BEGIN
    REPLACE INTO rejudges (submission_id)
    SELECT NEW.id FROM assignment_problems
    WHERE assignment_id = NEW.assignment_id AND name = NEW.problem AND (seed != 0 OR folder != '');
END;
-- +goose StatementEnd

-- In an assignment, only a submission's first score counts by itself. A later one would move a mark.
DROP TRIGGER judgements_become_current;
-- +goose StatementBegin
CREATE TRIGGER judgements_become_current AFTER INSERT ON judgements
BEGIN
    UPDATE submissions SET judgement_id = NEW.id, counted_id = CASE
        WHEN assignment_id = 0 THEN NEW.id
        WHEN (SELECT score FROM judgements WHERE id = submissions.counted_id) IS NULL THEN NEW.id
        ELSE counted_id END
    WHERE id = NEW.submission_id;
END;
-- +goose StatementEnd
