-- name: Attempts :many
SELECT s.id, s.problem, s.language, s.submitted_at, s.timing, s.displaces,
       j.verdict, j.score, j.max_score, j.problem_digest
FROM submissions s LEFT JOIN judgements j ON j.id = s.counted_id
WHERE s.assignment_id = @assignment_id AND s.person_id = @person_id
  AND s.time_override_ns = 0 AND s.memory_override_bytes = 0
ORDER BY s.submitted_at, s.id;

-- name: Entrants :many
SELECT s.person_id FROM submissions s WHERE s.assignment_id = @assignment_id
UNION SELECT a.person_id FROM appeals a WHERE a.assignment_id = @assignment_id;

-- name: LatestWorkChange :one
SELECT CAST(coalesce(max(id), 0) AS INTEGER) FROM work_changes;

-- name: EntrantsSince :many
SELECT person_id FROM work_changes WHERE assignment_id = ? AND id > ?;

-- name: AssignmentsWorkedInSince :many
SELECT DISTINCT assignment_id FROM work_changes WHERE id > ?;

-- name: Published :many
SELECT p.id, p.name, p.version_id, p.folder, v.digest, v.title, v.max_points, v.tags
FROM bank_problems p JOIN bank_versions v ON v.id = p.version_id;

-- name: AddMove :exec
INSERT INTO moves (assignment_id, person_id, teacher_id, moved_at, reason, note, was, became)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: MovesIn :many
SELECT * FROM moves WHERE assignment_id = ? ORDER BY id;

-- name: GiveMoves :exec
UPDATE moves SET person_id = @heir WHERE person_id = @giver;
