-- name: AppealsIn :many
SELECT * FROM appeals WHERE assignment_id = ?;

-- name: AddAppeal :exec
INSERT INTO appeals (assignment_id, person_id, problem, points, max_points, note, decided_at)
VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: DeleteAppeal :exec
DELETE FROM appeals WHERE assignment_id = ? AND person_id = ? AND problem = ?;

-- name: GiveAppeals :exec
UPDATE appeals SET person_id = @heir WHERE appeals.person_id = @giver AND NOT EXISTS (
    SELECT 1 FROM appeals own
    WHERE own.assignment_id = appeals.assignment_id AND own.problem = appeals.problem AND own.person_id = @heir);
