-- name: BankProblemByID :one
SELECT * FROM bank_problems WHERE id = ?;

-- name: BankProblemByName :one
SELECT * FROM bank_problems WHERE name = ?;

-- name: AddBankProblem :one
INSERT INTO bank_problems (name, owner_id) VALUES (?, ?) RETURNING id;

-- name: PublishedVersions :many
SELECT p.name, sqlc.embed(v) FROM bank_problems p JOIN bank_versions v ON v.id = p.version_id ORDER BY p.name;

-- name: BankVersionByID :one
SELECT * FROM bank_versions WHERE id = ?;

-- name: BankVersionsOf :many
SELECT * FROM bank_versions WHERE bank_id = ? ORDER BY id DESC;

-- name: AddBankVersion :one
INSERT INTO bank_versions (bank_id, created_at, title, tags, digest, max_points, findings, imported)
VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: SetBankVersion :exec
UPDATE bank_problems SET version_id = ? WHERE id = ?;

-- name: BankFiles :many
SELECT * FROM bank_files WHERE version_id = ?;

-- name: AddBankFile :exec
INSERT INTO bank_files (version_id, path, size, sha256) VALUES (?, ?, ?, ?);

-- name: BankPiece :one
SELECT packed FROM bank_pieces WHERE sha256 = ? AND position = ?;

-- name: AddBankPiece :exec
INSERT OR IGNORE INTO bank_pieces (sha256, position, packed) VALUES (?, ?, ?);

-- name: DeleteBankPieces :exec
DELETE FROM bank_pieces WHERE sha256 = ?;

-- name: UnnamedContents :many
SELECT sha256 FROM bank_pieces EXCEPT SELECT sha256 FROM bank_files;

-- name: DeleteUnnamedPieces :exec
DELETE FROM bank_pieces WHERE bank_pieces.sha256 = @digest
AND NOT EXISTS (SELECT 1 FROM bank_files f WHERE f.sha256 = @digest);

-- name: HasBankPiece :one
SELECT count(*) FROM bank_pieces WHERE sha256 = ? AND position = ?;

-- name: NewestVersions :many
SELECT sqlc.embed(p), v.id AS newest, v.title, v.tags FROM bank_problems p
JOIN bank_versions v ON v.id = (SELECT max(id) FROM bank_versions WHERE bank_id = p.id) ORDER BY p.name;

-- name: NewestVersionOf :one
SELECT id FROM bank_versions WHERE bank_id = ? ORDER BY id DESC LIMIT 1;

-- name: VersionsToVerify :many
SELECT id FROM bank_versions WHERE findings = '{}' ORDER BY id;

-- name: SetFindings :exec
UPDATE bank_versions SET findings = ? WHERE id = ?;

-- name: ForgoFindings :exec
UPDATE bank_versions SET findings = '' WHERE bank_id = ? AND findings = '{}';

-- name: BankProblemUses :one
SELECT (SELECT count(*) FROM assignment_problems a WHERE a.bank_id = @bank_id) AS assignments,
       (SELECT count(*) FROM submissions s WHERE s.bank_id = @bank_id) AS submissions;

-- name: TimesHandedOut :one
SELECT (SELECT count(*) FROM assignment_problems p JOIN assignments a ON a.id = p.assignment_id
        WHERE p.bank_id = @bank_id AND a.starts_at <= @now) AS assignments,
       (SELECT count(*) FROM submissions s WHERE s.bank_id = @bank_id) AS submissions;

-- name: DeletePiecesAfter :exec
DELETE FROM bank_pieces WHERE sha256 IN (
    SELECT f.sha256 FROM bank_files f JOIN bank_versions v ON v.id = f.version_id
    WHERE v.bank_id = @bank_id AND v.id > @after
) AND sha256 NOT IN (
    SELECT f.sha256 FROM bank_files f JOIN bank_versions v ON v.id = f.version_id
    WHERE v.bank_id != @bank_id OR v.id <= @after);

-- name: DeleteVersionsAfter :exec
DELETE FROM bank_versions WHERE bank_id = @bank_id AND id > @after;

-- name: DeleteBankProblem :exec
DELETE FROM bank_problems WHERE id = ?;
