-- name: LessonChanges :one
SELECT CAST((SELECT coalesce(max(w.id), 0) FROM work_changes w WHERE w.assignment_id = @assignment_id) AS INTEGER) AS work,
       CAST((SELECT total(e.explained) FROM explanation_counts e WHERE e.assignment_id = @assignment_id) AS INTEGER) AS explained,
       (SELECT count(*) FROM drafts d WHERE d.assignment_id = @assignment_id AND d.saved_at + d.tried_at > 0) AS drafts,
       CAST((SELECT coalesce(group_concat(h.id || h.problem), '') FROM help_requests h WHERE h.assignment_id = @assignment_id) AS TEXT) AS help;

-- name: LessonRows :many
SELECT s.id, s.person_id, s.problem, s.bank_id, s.submitted_at, s.judgement_id, j.verdict, j.score, j.max_score
FROM submissions s LEFT JOIN judgements j ON j.id = s.judgement_id
WHERE s.assignment_id = @assignment_id AND instr(CAST(@people AS TEXT), ',' || s.person_id || ',') > 0
  AND s.time_override_ns = 0 AND s.memory_override_bytes = 0
ORDER BY s.submitted_at, s.id;

-- name: DraftTimesIn :many
SELECT person_id, problem, saved_at, tried_at FROM drafts
WHERE assignment_id = @assignment_id AND instr(CAST(@people AS TEXT), ',' || person_id || ',') > 0
  AND saved_at + tried_at > 0;

-- name: HelpRequestsIn :many
SELECT * FROM help_requests WHERE assignment_id = ? ORDER BY id;

-- name: HelpRequestsSince :many
SELECT * FROM help_requests WHERE asked_at > ? ORDER BY id;

-- name: HelpRequestOf :one
SELECT * FROM help_requests WHERE assignment_id = ? AND person_id = ?;

-- name: AskForHelp :exec
INSERT INTO help_requests (assignment_id, person_id, problem, asked_at) VALUES (?, ?, ?, ?)
ON CONFLICT (assignment_id, person_id) DO UPDATE SET problem = excluded.problem;

-- name: DeleteHelpRequest :exec
DELETE FROM help_requests WHERE assignment_id = ? AND person_id = ?;

-- name: GiveHelpRequests :exec
UPDATE OR IGNORE help_requests SET person_id = @heir WHERE person_id = @giver;

-- name: AddNote :exec
INSERT INTO messages (assignment_id, asker_id, problem, question, answer, public, asked_at, answered_at, unread)
VALUES (?, ?, ?, '', ?, false, ?, ?, true);

-- name: UnreadNotes :many
SELECT * FROM messages WHERE asker_id = ? AND unread ORDER BY id DESC;

-- name: MarkNoteRead :exec
UPDATE messages SET unread = false WHERE id = ? AND asker_id = ?;

-- name: LineComments :many
SELECT * FROM line_comments WHERE submission_id = ? ORDER BY file, line, id;

-- name: AddLineComment :exec
INSERT INTO line_comments (submission_id, file, line, comment) VALUES (?, ?, ?, ?);

-- name: ChangeLineComment :execrows
UPDATE line_comments SET comment = ? WHERE id = ? AND submission_id = ?;

-- name: DeleteLineComment :exec
DELETE FROM line_comments WHERE id = ? AND submission_id = ?;

-- name: MarkCommented :exec
REPLACE INTO commented (submission_id, written_at, unread) VALUES (?, ?, true);

-- name: MarkCommentsRead :exec
UPDATE commented SET unread = false WHERE submission_id = ?;

-- name: CommentedOf :many
-- Every page asks this. The joins keep their order, so of a submission with no comment only an index is read.
SELECT s.id, s.assignment_id, s.problem, s.bank_id, s.submitted_at, s.time_override_ns, s.memory_override_bytes,
       s.comment, c.written_at, c.unread
FROM submissions own
CROSS JOIN commented c ON c.submission_id = own.id
CROSS JOIN submissions s ON s.id = c.submission_id
WHERE own.person_id = CAST(@person_id AS INTEGER)
  AND (s.comment != '' OR EXISTS (SELECT 1 FROM line_comments l WHERE l.submission_id = s.id))
ORDER BY c.written_at DESC, s.id DESC;
