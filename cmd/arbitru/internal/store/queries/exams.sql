-- name: ExamRows :many
SELECT * FROM exam_rows;

-- name: SetExamRow :exec
INSERT OR REPLACE INTO exam_rows (assignment_id, person_id, number) VALUES (?, ?, ?);

-- name: ForgetExamRow :exec
DELETE FROM exam_rows WHERE assignment_id = ? AND person_id = ?;

-- name: WorkedProblemsIn :many
SELECT s.person_id, s.problem FROM submissions s WHERE s.assignment_id = @assignment_id AND s.timing != 'practice'
UNION SELECT a.person_id, a.problem FROM appeals a WHERE a.assignment_id = @assignment_id;

-- name: PeopleWhoBegan :many
SELECT s.person_id FROM submissions s WHERE s.assignment_id = @assignment_id
UNION SELECT a.person_id FROM appeals a WHERE a.assignment_id = @assignment_id
UNION SELECT d.person_id FROM drafts d WHERE d.assignment_id = @assignment_id
UNION SELECT p.person_id FROM exam_places p WHERE p.assignment_id = @assignment_id AND p.allowed;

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
