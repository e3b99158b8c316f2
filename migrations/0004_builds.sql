-- +goose Up

PRAGMA user_version = 4;

-- A digest of the language's compiler and options, or empty in a judgement from before this schema.
ALTER TABLE judgements ADD COLUMN build TEXT NOT NULL DEFAULT '';

-- What the test's input was made from, by which a changed problem still knows the test.
ALTER TABLE test_results ADD COLUMN recipe TEXT NOT NULL DEFAULT '';
