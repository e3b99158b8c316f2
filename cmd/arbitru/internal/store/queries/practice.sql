-- name: AddPractice :one
INSERT INTO assignments (
    title, starts_at, due_at, late_until, late_penalty, freezes_at, feedback, attempts, scoreboard, scale, contest,
    explains, created_at, chapter, tag
) VALUES ('', 0, 0, 0, '0', 0, ?, '', false, '', false, true, ?, ?, ?) RETURNING id;

-- name: ClosePractice :exec
DELETE FROM assignment_classes WHERE assignment_id = ? AND class_id = ?;

-- name: DistinctScores :many
SELECT CAST(max(s.id) AS INTEGER) AS id, s.assignment_id, s.problem, s.bank_id, j.verdict, j.score, j.max_score
FROM submissions s LEFT JOIN judgements j ON j.id = s.counted_id
WHERE s.person_id = ? AND s.time_override_ns = 0 AND s.memory_override_bytes = 0
GROUP BY 2, 3, 4, 5, 6, 7 ORDER BY 1;

-- name: OpenedHints :many
SELECT exercise, opened FROM opened_hints WHERE person_id = ?;

-- name: OpenHints :exec
INSERT INTO opened_hints (person_id, exercise, opened) VALUES (?, ?, ?)
ON CONFLICT (person_id, exercise) DO UPDATE SET opened = max(opened, excluded.opened);
