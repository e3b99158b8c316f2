-- name: People :many
SELECT id, name, login, teacher, removed, unranked, CAST(password_hash != '' AS BOOLEAN) AS account
FROM people ORDER BY id;

-- name: LoginTaken :one
SELECT CAST(count(*) > 0 AS BOOLEAN) FROM people WHERE login = ?;

-- name: AddPerson :one
INSERT INTO people (name, login, teacher, removed, password_hash) VALUES (?, ?, ?, false, '') RETURNING id;

-- name: RenamePerson :exec
UPDATE people SET name = ? WHERE id = ?;

-- name: SetLogin :exec
UPDATE people SET login = ? WHERE id = ?;

-- name: SetRemoved :exec
UPDATE people SET removed = @removed, unranked = unranked AND @removed WHERE id = @id;

-- name: PasswordHash :one
SELECT password_hash FROM people WHERE id = ?;

-- name: SetPasswordHash :exec
UPDATE people SET password_hash = ?, token_sha256 = NULL WHERE id = ?;

-- name: SetToken :exec
UPDATE people SET token_sha256 = CAST(@digest AS TEXT) WHERE id = @id;

-- name: PersonByToken :one
SELECT id FROM people WHERE token_sha256 = CAST(@digest AS TEXT) AND NOT removed;

-- name: PersonBySession :one
SELECT person_id FROM sessions WHERE sha256 = ? AND expires_at > ?;

-- name: StartSession :exec
INSERT INTO sessions (sha256, person_id, expires_at) VALUES (?, ?, ?);

-- name: TrimSessions :exec
DELETE FROM sessions WHERE sessions.expires_at <= ? OR sessions.sha256 IN (
    SELECT old.sha256 FROM sessions old WHERE old.person_id = ? ORDER BY old.expires_at DESC LIMIT 1000 OFFSET 9);

-- name: EndSession :exec
DELETE FROM sessions WHERE sha256 = ?;

-- name: EndSessionsOf :exec
DELETE FROM sessions WHERE person_id = ?;

-- name: GiveSubmissions :exec
UPDATE submissions SET person_id = @heir WHERE person_id = @giver;

-- name: GiveMessages :exec
UPDATE messages SET asker_id = @heir WHERE asker_id = @giver;

-- name: EraseTestResults :exec
DELETE FROM test_results WHERE test_results.judgement_id IN (
    SELECT j.id FROM judgements j JOIN submissions s ON s.id = j.submission_id WHERE s.person_id = ?);

-- name: EraseJudgements :exec
DELETE FROM judgements WHERE submission_id IN (SELECT s.id FROM submissions s WHERE s.person_id = ?);

-- name: EraseSubmissions :exec
DELETE FROM submissions WHERE person_id = ?;

-- name: EraseMessages :exec
DELETE FROM messages WHERE asker_id = ?;

-- name: EraseUnusedSources :exec
DELETE FROM sources WHERE sha256 NOT IN (SELECT source_sha256 FROM submissions);

-- name: DeletePerson :exec
DELETE FROM people WHERE id = ?;

-- name: Classes :many
SELECT * FROM classes ORDER BY id;

-- name: AddClass :one
INSERT INTO classes (name, scale) VALUES (?, ?) RETURNING id;

-- name: SaveClass :exec
UPDATE classes SET name = ?, scale = ? WHERE id = ?;

-- name: ArchiveClass :exec
UPDATE classes SET name = ?, archived = true, archived_at = ? WHERE id = ?;

-- name: Memberships :many
SELECT * FROM memberships ORDER BY class_id, joined_at, id;

-- name: JoinClass :exec
INSERT OR IGNORE INTO memberships (person_id, class_id, joined_at) VALUES (?, ?, ?);

-- name: LeaveClass :exec
UPDATE memberships SET left_at = ? WHERE person_id = ? AND class_id = ? AND left_at = 0;

-- name: GiveMemberships :exec
UPDATE OR IGNORE memberships SET person_id = @heir WHERE person_id = @giver;

-- name: SetTeacher :exec
UPDATE people SET teacher = ? WHERE id = ?;

-- name: YieldLogin :exec
UPDATE people SET login = @spare WHERE id = @id AND login = @login AND password_hash = '';

-- name: OweErasure :exec
INSERT INTO erasures (rewritten) VALUES (false);

-- name: Erasures :many
SELECT * FROM erasures ORDER BY id;

-- name: NoteErasuresRewritten :exec
UPDATE erasures SET rewritten = true WHERE id <= ?;

-- name: ForgetErasures :exec
DELETE FROM erasures WHERE id <= ?;
