-- name: DraftOf :one
SELECT * FROM drafts WHERE person_id = ? AND assignment_id = ? AND problem = ?;

-- name: PutDraft :exec
INSERT OR REPLACE INTO drafts (
    person_id, assignment_id, problem, saved_at, tried_at, revision, writer, language, digest, files_name, input,
    source, files
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: NoteTry :exec
INSERT INTO drafts (person_id, assignment_id, problem, tried_at) VALUES (?, ?, ?, ?)
ON CONFLICT (person_id, assignment_id, problem) DO UPDATE SET tried_at = excluded.tried_at;

-- name: LatestDraftLanguage :one
SELECT language FROM drafts WHERE person_id = ? AND language != '' ORDER BY saved_at DESC LIMIT 1;

-- name: CountSubmissionsOfSource :one
SELECT count(*) FROM submissions WHERE person_id = ? AND assignment_id = ? AND problem = ? AND source_sha256 = ?;

-- name: EarlierDraftsOf :many
SELECT saved_at, digest, files_name, CAST(substr(source, 1, 2000) AS TEXT) AS beginning
FROM earlier_drafts WHERE person_id = ? AND assignment_id = ? AND problem = ? ORDER BY id DESC;

-- name: EarlierDraftWith :one
SELECT * FROM earlier_drafts WHERE person_id = ? AND assignment_id = ? AND problem = ? AND digest = ?;

-- name: AddEarlierDraft :exec
INSERT INTO earlier_drafts (
    person_id, assignment_id, problem, saved_at, writer, language, digest, files_name, source, files
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: DeleteEarlierDraftWith :exec
DELETE FROM earlier_drafts WHERE person_id = ? AND assignment_id = ? AND problem = ? AND digest = ?;

-- name: DeleteEarlierDraftBy :exec
DELETE FROM earlier_drafts
WHERE person_id = ? AND assignment_id = ? AND problem = ? AND writer = ? AND writer != '';

-- name: TrimEarlierDrafts :exec
DELETE FROM earlier_drafts WHERE id IN (
    SELECT e.id FROM earlier_drafts e WHERE e.person_id = ? AND e.assignment_id = ? AND e.problem = ?
    ORDER BY e.id DESC LIMIT -1 OFFSET ?);

-- name: GiveUnrivalledDrafts :exec
UPDATE OR IGNORE drafts SET person_id = sqlc.arg(heir) WHERE person_id = sqlc.arg(giver);

-- name: SetDraftsAside :exec
INSERT INTO earlier_drafts (
    person_id, assignment_id, problem, saved_at, writer, language, digest, files_name, source, files
) SELECT d.person_id, d.assignment_id, d.problem, d.saved_at, '', d.language, d.digest, d.files_name, d.source, d.files
FROM drafts d WHERE d.person_id = ? AND (d.source != '' OR d.files_name != '');

-- name: GiveEarlierDrafts :exec
UPDATE earlier_drafts SET person_id = sqlc.arg(heir) WHERE person_id = sqlc.arg(giver);
