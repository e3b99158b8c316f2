-- name: School :one
SELECT revision, language, secret FROM school;

-- name: RaiseRevision :exec
UPDATE school SET revision = revision + 1;

-- name: SetLanguage :exec
UPDATE school SET language = ?;

-- name: Assignments :many
SELECT * FROM assignments ORDER BY id;

-- name: AddAssignment :one
INSERT INTO assignments (
    title, starts_at, due_at, late_until, late_penalty, freezes_at, feedback, attempts, scoreboard, scale, contest,
    edition, created_at
) VALUES ('', 0, 0, 0, '0', 0, '', '', false, '', false, 0, ?) RETURNING id;

-- name: SaveAssignment :execrows
UPDATE assignments SET
    title = ?, starts_at = ?, due_at = ?, late_until = ?, late_penalty = ?, freezes_at = ?,
    feedback = ?, attempts = ?, scoreboard = ?, scale = ?, contest = ?, explains = ?, skips = ?,
    test = ?, ticked_at = ?, networks = ?,
    edition = edition + 1
WHERE id = ? AND edition = ?;

-- name: DeleteAssignment :exec
DELETE FROM assignments WHERE id = ?;

-- name: AssignmentClasses :many
SELECT * FROM assignment_classes ORDER BY class_id;

-- name: DropOtherAssignmentClasses :exec
DELETE FROM assignment_classes
WHERE assignment_id = @assignment_id AND instr(CAST(@kept AS TEXT), ',' || class_id || ',') = 0;

-- name: AddAssignmentClass :exec
INSERT OR IGNORE INTO assignment_classes (assignment_id, class_id, given_at) VALUES (?, ?, ?);

-- name: AssignmentProblems :many
SELECT * FROM assignment_problems ORDER BY position;

-- name: ClearAssignmentProblems :exec
DELETE FROM assignment_problems WHERE assignment_id = ?;

-- name: SaveAssignmentProblem :exec
INSERT OR REPLACE INTO assignment_problems (
    assignment_id, position, name, bank_id, version_id, folder, title, max_points, hidden, unserved, part,
    edition, seed, in_rows
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: Arrangements :many
SELECT * FROM arrangements;

-- name: SaveArrangement :exec
INSERT OR REPLACE INTO arrangements (assignment_id, person_id, due_at, excused, own_mark, own_scale, note, starts_at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: AttemptedProblems :many
SELECT s.problem FROM submissions s JOIN people p ON p.id = s.person_id
WHERE s.assignment_id = @assignment_id AND NOT p.teacher
UNION SELECT a.problem FROM appeals a WHERE a.assignment_id = @assignment_id;

-- name: ReleaseSubmissions :exec
UPDATE submissions SET assignment_id = 0, timing = 'practice' WHERE assignment_id = ?;

-- name: AdoptSubmissions :exec
UPDATE submissions SET assignment_id = (SELECT c.id FROM assignments c WHERE c.contest), bank_id = (
    SELECT cp.bank_id FROM assignment_problems cp JOIN assignments c ON c.id = cp.assignment_id
    WHERE c.contest AND cp.name = submissions.problem)
WHERE submissions.assignment_id = 0 AND submissions.id >= ? AND timing = ''
  AND time_override_ns = 0 AND memory_override_bytes = 0 AND EXISTS (
    SELECT 1 FROM assignments a
    JOIN assignment_problems ap ON ap.assignment_id = a.id
    JOIN people p ON p.id = submissions.person_id
    WHERE a.contest AND ap.name = submissions.problem AND NOT ap.unserved
      AND (ap.bank_id = submissions.bank_id OR submissions.bank_id = 0 AND ap.folder != '')
      AND submitted_at >= a.starts_at AND (a.due_at = 0 OR submitted_at < a.due_at) AND p.password_hash != ''
      AND (NOT EXISTS (SELECT 1 FROM assignment_classes ac WHERE ac.assignment_id = a.id) OR EXISTS (
          SELECT 1 FROM assignment_classes ac JOIN memberships m ON m.class_id = ac.class_id
          WHERE ac.assignment_id = a.id AND m.person_id = p.id AND m.left_at = 0)));

-- name: SetSubmissionsBank :exec
UPDATE submissions SET bank_id = ? WHERE assignment_id = ? AND problem = ?;

-- name: SetBankFolder :exec
UPDATE bank_problems SET folder = ? WHERE id = ?;

-- name: Messages :many
SELECT * FROM messages WHERE assignment_id = ? ORDER BY answered_at > 0, answered_at DESC, id;

-- name: OpenOrRecentMessages :many
SELECT * FROM messages WHERE answered_at = 0 OR answered_at > ? ORDER BY answered_at DESC;

-- name: MessageByID :one
SELECT * FROM messages WHERE id = ?;

-- name: AddMessage :exec
INSERT INTO messages (assignment_id, asker_id, problem, question, answer, public, asked_at, answered_at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: AnswerMessage :exec
UPDATE messages SET answer = ?, public = ?, answered_at = ? WHERE id = ?;

-- name: DeleteMessage :exec
DELETE FROM messages WHERE id = ?;

-- name: DeleteMessagesOf :exec
DELETE FROM messages WHERE assignment_id = ?;
