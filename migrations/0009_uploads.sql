-- +goose Up

PRAGMA user_version = 9;

-- A download of homework that was handed in. digest stands for its files, so the same download is the same row.
-- One with no assignment has no name and is not listed. teacher_id is NULL for one from a terminal.
CREATE TABLE uploads (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER REFERENCES assignments (id) ON DELETE CASCADE,
    digest        TEXT NOT NULL,
    name          TEXT NOT NULL,
    teacher_id    INTEGER REFERENCES people (id) ON DELETE SET NULL,
    uploaded_at   INTEGER NOT NULL
) STRICT;

CREATE INDEX uploads_by_assignment ON uploads (assignment_id);

-- A name in an upload, with what was decided of it. The name is kept only as a digest.
-- decision is 'matched', 'chosen' or 'apart'; or, with no person, 'left out' or 'undecided'.
-- fitting lists the pupils who bore the name, as ',3,8,'.
CREATE TABLE participants (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    upload_id   INTEGER NOT NULL REFERENCES uploads (id) ON DELETE CASCADE,
    name_sha256 TEXT NOT NULL,
    platform_id TEXT NOT NULL,
    person_id   INTEGER REFERENCES people (id) ON DELETE CASCADE,
    decision    TEXT NOT NULL,
    fitting     TEXT NOT NULL
) STRICT;

CREATE INDEX participants_by_upload ON participants (upload_id);
CREATE INDEX participants_by_person ON participants (person_id);

-- A submission that an upload holds. owner_id is the person it was handed in for, even if it was given away since.
CREATE TABLE held_submissions (
    participant_id INTEGER REFERENCES participants (id) ON DELETE CASCADE,
    submission_id  INTEGER NOT NULL REFERENCES submissions (id) ON DELETE CASCADE,
    owner_id       INTEGER NOT NULL,
    file_sha256    TEXT NOT NULL,
    late           INTEGER NOT NULL,
    UNIQUE (participant_id, submission_id)
) STRICT;

CREATE INDEX held_by_submission ON held_submissions (submission_id);

-- Homework from before this schema is held by no participant, so taking an upload back never deletes it.
INSERT INTO held_submissions
SELECT NULL, id, person_id, '', timing = 'late' FROM submissions
WHERE assignment_id != 0 AND timing IN ('on time', 'late');

-- Set once a teacher has said whether it was in time. No upload changes that.
ALTER TABLE submissions ADD COLUMN timed_by_hand INTEGER NOT NULL DEFAULT false;

-- The problem that a teacher chose for a file. It is empty if they chose none after all.
CREATE TABLE placed_files (
    participant_id INTEGER NOT NULL REFERENCES participants (id) ON DELETE CASCADE,
    file_sha256    TEXT NOT NULL,
    problem        TEXT NOT NULL,
    PRIMARY KEY (participant_id, file_sha256)
) STRICT;

-- A file that may have been meant for a problem, and could not be graded. fault ends a message's code.
CREATE TABLE refused_files (
    participant_id INTEGER NOT NULL REFERENCES participants (id) ON DELETE CASCADE,
    problem        TEXT NOT NULL,
    file_name      TEXT NOT NULL,
    fault          TEXT NOT NULL,
    PRIMARY KEY (participant_id, problem, file_name)
) STRICT;

-- An archive may be named for a pupil, so its name goes with any of its people.
-- +goose StatementBegin
CREATE TRIGGER uploads_forget_the_erased BEFORE DELETE ON people
BEGIN
    UPDATE uploads SET name = '' WHERE id IN (
        SELECT upload_id FROM participants WHERE person_id = OLD.id OR instr(fitting, ',' || OLD.id || ',') > 0);
    DELETE FROM participants WHERE person_id IS NULL AND instr(fitting, ',' || OLD.id || ',') > 0;
END;
-- +goose StatementEnd

-- A refused file is part of a pupil's work, and changes with its participant.
-- +goose StatementBegin
CREATE TRIGGER refusal_is_added AFTER INSERT ON refused_files
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id)
    SELECT u.assignment_id, p.person_id FROM participants p JOIN uploads u ON u.id = p.upload_id
    WHERE p.id = NEW.participant_id;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER refusal_is_deleted AFTER DELETE ON refused_files
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id)
    SELECT u.assignment_id, p.person_id FROM participants p JOIN uploads u ON u.id = p.upload_id
    WHERE p.id = OLD.participant_id;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER refusals_are_given_away AFTER UPDATE OF person_id ON participants
WHEN EXISTS (SELECT 1 FROM refused_files WHERE participant_id = NEW.id)
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id)
    SELECT assignment_id, NEW.person_id FROM uploads WHERE id = NEW.upload_id;
END;
-- +goose StatementEnd
