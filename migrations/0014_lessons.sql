-- +goose Up

PRAGMA user_version = 14;
