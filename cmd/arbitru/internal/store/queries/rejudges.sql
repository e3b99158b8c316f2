-- name: OweRejudge :exec
INSERT OR REPLACE INTO rejudges (submission_id, teacher_id, afresh, preview) VALUES (?, ?, ?, ?);

-- name: SubmissionsNotCountedOn :many
SELECT s.id, s.person_id, CAST(j.score IS NOT NULL AS BOOLEAN) AS scored
FROM submissions s LEFT JOIN judgements j ON j.id = s.counted_id
WHERE s.assignment_id = @assignment_id AND s.problem || '' = CAST(@problem AS TEXT)
  AND (j.score IS NULL OR j.problem_digest != CAST(@digest AS TEXT) OR s.id IN (SELECT submission_id FROM rejudges))
ORDER BY s.person_id, s.id;

-- name: RejudgeOf :one
SELECT * FROM rejudges WHERE submission_id = ? AND NOT judged;

-- name: RejudgesAfter :many
SELECT * FROM rejudges WHERE id > ? AND NOT judged ORDER BY id;

-- name: NoteRejudged :exec
UPDATE rejudges SET judged = true WHERE id = ?;

-- name: FinishedRejudges :many
SELECT r.id, r.submission_id, r.teacher_id, r.preview, s.problem
FROM rejudges r JOIN submissions s ON s.id = r.submission_id
WHERE r.judged AND NOT EXISTS (
    SELECT 1 FROM submissions t JOIN rejudges other ON other.submission_id = t.id
    WHERE t.assignment_id = s.assignment_id AND t.person_id = s.person_id AND NOT other.judged)
ORDER BY r.id;

-- name: DeleteRejudge :exec
DELETE FROM rejudges WHERE id = ?;

-- name: CountLatestJudgement :exec
UPDATE submissions SET counted_id = judgement_id WHERE id = ? AND counted_id != judgement_id;

-- name: UncountedJudgements :many
SELECT s.id, s.person_id, j.problem_digest FROM submissions s JOIN judgements j ON j.id = s.judgement_id
WHERE s.assignment_id = @assignment_id AND s.problem || '' = CAST(@problem AS TEXT) AND s.counted_id != s.judgement_id;
