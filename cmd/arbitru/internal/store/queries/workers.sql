-- name: AddLab :exec
INSERT OR IGNORE INTO lab (id, name, certificate, private_key) VALUES (1, ?, ?, ?);

-- name: OwnLab :one
SELECT * FROM lab;

-- name: Workers :many
SELECT * FROM workers ORDER BY name;

-- name: ForgetRevokedWorker :exec
DELETE FROM workers WHERE name = ? AND revoked;

-- name: InviteWorker :execrows
INSERT OR IGNORE INTO workers (name, public_key) VALUES (?, ?);

-- name: SetWorkerRevoked :execrows
UPDATE workers SET revoked = true WHERE name = ?;

-- name: SetWorkerAllowed :execrows
UPDATE workers SET allowed = ? WHERE name = ?;

-- name: SawWorker :exec
UPDATE workers SET seen_at = ?, host = ?, slots = ?, speed = ?, compilers = ?, languages = ?, differences = ?
WHERE public_key = ?;
