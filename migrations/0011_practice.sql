-- +goose Up

PRAGMA user_version = 11;

-- A row of assignments that has a chapter of the course, or a tag, is that topic's practice. It is never due and has
-- no rows in assignment_problems. Its classes are those to which it is open now.
ALTER TABLE assignments ADD COLUMN chapter INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN tag TEXT NOT NULL DEFAULT '';

CREATE UNIQUE INDEX one_practice_a_topic ON assignments (chapter, tag) WHERE chapter != 0 OR tag != '';

-- How many of an exercise's hints a person has opened.
CREATE TABLE opened_hints (
    person_id INTEGER NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    exercise  TEXT NOT NULL,
    opened    INTEGER NOT NULL,
    PRIMARY KEY (person_id, exercise)
) STRICT, WITHOUT ROWID;

-- Practice has no mark to protect, so its latest judgement counts at once.
DROP TRIGGER judgements_become_current;

-- +goose StatementBegin
CREATE TRIGGER judgements_become_current AFTER INSERT ON judgements
BEGIN
    UPDATE submissions SET judgement_id = NEW.id, counted_id = CASE
        WHEN assignment_id = 0 THEN NEW.id
        WHEN (SELECT chapter != 0 OR tag != '' FROM assignments WHERE id = submissions.assignment_id) THEN NEW.id
        WHEN (SELECT score FROM judgements WHERE id = submissions.counted_id) IS NULL THEN NEW.id
        ELSE counted_id END
    WHERE id = NEW.submission_id;
END;
-- +goose StatementEnd
