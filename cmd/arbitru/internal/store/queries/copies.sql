-- name: AttemptsBeside :many
-- One person's submissions to the problem of a given one, oldest first. The time of one that a teacher entered, from a
-- download or in a terminal, is not when the pupil sent it.
SELECT s.submitted_at, s.assignment_id, CAST(s.source_sha256 = t.source_sha256 AS BOOLEAN) AS same_source,
       CAST(s.assignment_id = 0 OR EXISTS (SELECT 1 FROM held_submissions h WHERE h.submission_id = s.id) AS BOOLEAN)
           AS entered
FROM submissions t JOIN submissions s ON s.person_id = t.person_id AND s.problem = t.problem AND s.bank_id = t.bank_id
WHERE t.id = @id ORDER BY s.submitted_at, s.id;
