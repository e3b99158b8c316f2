-- name: SetClassRounds :exec
UPDATE classes SET rounds = ? WHERE id = ?;

-- name: LeftOut :many
SELECT * FROM left_out ORDER BY assignment_id;

-- name: LeaveOut :exec
INSERT OR IGNORE INTO left_out (class_id, assignment_id) VALUES (?, ?);

-- name: PutBack :exec
DELETE FROM left_out WHERE class_id = ? AND assignment_id = ?;
