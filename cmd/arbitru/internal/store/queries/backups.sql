-- name: LastDownload :one
SELECT downloaded_at FROM school;

-- name: NoteDownload :exec
UPDATE school SET downloaded_at = ?;

-- name: HasPeople :one
SELECT CAST(EXISTS (SELECT 1 FROM people) AS BOOLEAN);

-- name: ForgetRewrittenErasures :exec
DELETE FROM erasures WHERE rewritten;
