-- +goose Up

-- A pupil has at most one raised hand in an assignment.
CREATE TABLE help_requests (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    problem       TEXT NOT NULL,
    asked_at      INTEGER NOT NULL,
    UNIQUE (assignment_id, person_id)
) STRICT;

-- A message with no question that is not public is a teacher's note to the one pupil in asker_id.
-- It is unread until the pupil says that they have read it.
ALTER TABLE messages ADD COLUMN unread INTEGER NOT NULL DEFAULT false;
CREATE INDEX unread_messages ON messages (asker_id) WHERE unread;

CREATE TABLE line_comments (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id INTEGER NOT NULL REFERENCES submissions (id) ON DELETE CASCADE,
    -- Empty unless the submission has several files.
    file          TEXT NOT NULL,
    line          INTEGER NOT NULL,
    comment       TEXT NOT NULL
) STRICT;
CREATE INDEX line_comments_by_submission ON line_comments (submission_id);

-- When a teacher last commented on a submission, as a whole or on a line, and whether its owner has opened it since.
CREATE TABLE commented (
    submission_id INTEGER PRIMARY KEY REFERENCES submissions (id) ON DELETE CASCADE,
    written_at    INTEGER NOT NULL,
    unread        INTEGER NOT NULL
) STRICT;
INSERT INTO commented SELECT id, submitted_at, false FROM submissions WHERE comment != '';

-- The count rises with each source that is explained, by which the lesson's page knows that its groups have changed.
CREATE TABLE explanation_counts (
    assignment_id INTEGER PRIMARY KEY,
    explained     INTEGER NOT NULL
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER explanations_are_counted AFTER INSERT ON explanations
BEGIN
    INSERT INTO explanation_counts (assignment_id, explained)
    SELECT s.assignment_id, 1 FROM judgements j JOIN submissions s ON s.id = j.submission_id WHERE j.id = NEW.judgement_id
    ON CONFLICT (assignment_id) DO UPDATE SET explained = explained + 1;
END;
-- +goose StatementEnd

PRAGMA user_version = 14;
