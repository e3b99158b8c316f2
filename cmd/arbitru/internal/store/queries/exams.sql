-- name: ExamRows :many
SELECT * FROM exam_rows;

-- name: SetExamRow :exec
INSERT OR REPLACE INTO exam_rows (assignment_id, person_id, number) VALUES (?, ?, ?);

-- name: ForgetUnusedExamRows :exec
DELETE FROM exam_rows WHERE exam_rows.assignment_id = @assignment_id AND (number > @last OR NOT EXISTS (
    SELECT 1 FROM submissions s WHERE s.assignment_id = exam_rows.assignment_id AND s.person_id = exam_rows.person_id
    UNION SELECT 1 FROM appeals a WHERE a.assignment_id = exam_rows.assignment_id AND a.person_id = exam_rows.person_id));

-- name: GiveExamRows :exec
UPDATE OR REPLACE exam_rows SET person_id = @heir WHERE exam_rows.person_id = @giver AND (
    NOT EXISTS (SELECT 1 FROM exam_rows own WHERE own.assignment_id = exam_rows.assignment_id AND own.person_id = @heir)
    OR EXISTS (SELECT 1 FROM submissions s WHERE s.assignment_id = exam_rows.assignment_id AND s.person_id = @giver)
    AND NOT EXISTS (SELECT 1 FROM submissions s WHERE s.assignment_id = exam_rows.assignment_id AND s.person_id = @heir));

-- name: SubmittedFilesIn :many
SELECT person_id, problem, file_name FROM submissions WHERE assignment_id = ? AND timing != 'practice' ORDER BY id DESC;

-- name: PlacesIn :many
SELECT * FROM exam_places WHERE assignment_id = ? AND asked_at >= ? ORDER BY id;

-- name: PlacesOf :many
SELECT * FROM exam_places WHERE assignment_id = ? AND person_id = ? AND asked_at >= ? ORDER BY id;

-- name: AskForPlace :one
INSERT INTO exam_places (assignment_id, person_id, browser, address, asked_at, allowed) VALUES (?, ?, ?, ?, ?, false)
ON CONFLICT (assignment_id, person_id, browser) DO UPDATE
SET address = excluded.address, asked_at = excluded.asked_at, allowed = false
RETURNING id;

-- name: SetPlaceAddress :exec
UPDATE exam_places SET address = ? WHERE id = ?;

-- name: LeavePlace :exec
DELETE FROM exam_places WHERE assignment_id = ? AND person_id = ? AND allowed;

-- name: AllowPlace :exec
UPDATE exam_places SET allowed = true WHERE id = ?;

-- name: DeletePlace :exec
DELETE FROM exam_places WHERE id = ?;

-- name: GivePlaces :exec
UPDATE OR IGNORE exam_places SET person_id = @heir WHERE person_id = @giver;
