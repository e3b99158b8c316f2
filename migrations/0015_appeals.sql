-- +goose Up

PRAGMA user_version = 15;

-- The points that a teacher gave a pupil on one problem, out of what the problem was then worth.
-- A changed appeal is a new row, with a new id.
CREATE TABLE appeals (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    problem       TEXT NOT NULL,
    points        TEXT NOT NULL,
    max_points    TEXT NOT NULL,
    note          TEXT NOT NULL,
    decided_at    INTEGER NOT NULL,
    UNIQUE (assignment_id, person_id, problem)
) STRICT;

-- An appeal is part of a pupil's work.
-- +goose StatementBegin
CREATE TRIGGER appeal_is_added AFTER INSERT ON appeals
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id) VALUES (NEW.assignment_id, NEW.person_id);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER appeal_is_given_away AFTER UPDATE ON appeals
BEGIN
    REPLACE INTO work_changes (assignment_id, person_id)
    VALUES (OLD.assignment_id, OLD.person_id), (NEW.assignment_id, NEW.person_id);
END;
-- +goose StatementEnd

-- A deletion that follows from another, as in an erase, does not take REPLACE.
-- +goose StatementBegin
CREATE TRIGGER appeal_is_deleted AFTER DELETE ON appeals
BEGIN
    DELETE FROM work_changes WHERE assignment_id = OLD.assignment_id AND person_id = OLD.person_id;
    INSERT INTO work_changes (assignment_id, person_id) VALUES (OLD.assignment_id, OLD.person_id);
END;
-- +goose StatementEnd

-- Set if the class's marks are whole numbers.
ALTER TABLE classes ADD COLUMN rounds INTEGER NOT NULL DEFAULT false;

-- The assignments that do not count in a class's means.
CREATE TABLE left_out (
    class_id      INTEGER NOT NULL REFERENCES classes (id),
    assignment_id INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    PRIMARY KEY (class_id, assignment_id)
) STRICT;
