-- name: UploadsIn :many
SELECT * FROM uploads WHERE assignment_id = ? ORDER BY id;

-- name: UploadByID :one
SELECT * FROM uploads WHERE id = ?;

-- name: UploadByDigest :one
SELECT id FROM uploads WHERE coalesce(assignment_id, 0) = CAST(@assignment_id AS INTEGER) AND digest = @digest;

-- name: AddUpload :one
INSERT INTO uploads (assignment_id, digest, name, teacher_id, uploaded_at) VALUES (?, ?, ?, ?, ?) RETURNING id;

-- name: DeleteUpload :exec
DELETE FROM uploads WHERE id = ?;

-- name: ParticipantsIn :many
SELECT p.* FROM participants p JOIN uploads u ON u.id = p.upload_id
WHERE coalesce(u.assignment_id, 0) = CAST(@assignment_id AS INTEGER) ORDER BY p.id DESC;

-- name: ParticipantsOf :many
SELECT * FROM participants WHERE upload_id = ? ORDER BY id;

-- name: AddParticipant :one
INSERT INTO participants (upload_id, name_sha256, platform_id, person_id, decision, fitting)
VALUES (?, ?, ?, ?, ?, ?) RETURNING id;

-- name: SetDecision :exec
UPDATE participants SET decision = ? WHERE id = ?;

-- name: DeleteParticipant :exec
DELETE FROM participants WHERE id = ?;

-- name: GiveParticipants :exec
UPDATE participants SET person_id = CAST(@heir AS INTEGER) WHERE person_id = CAST(@giver AS INTEGER);

-- name: GiveFitting :exec
UPDATE participants SET fitting = replace(fitting, CAST(@giver AS TEXT), CAST(@heir AS TEXT))
WHERE instr(fitting, @giver) > 0;

-- name: DeleteUnusedName :exec
DELETE FROM people WHERE people.id = @id AND password_hash = ''
  AND NOT EXISTS (SELECT 1 FROM memberships m WHERE m.person_id = @id)
  AND NOT EXISTS (SELECT 1 FROM submissions s WHERE s.person_id = @id)
  AND NOT EXISTS (SELECT 1 FROM participants p WHERE p.person_id = @id);

-- name: HeldBy :many
SELECT h.submission_id, h.file_sha256, s.problem, s.source_sha256, s.person_id, s.timing
FROM held_submissions h JOIN submissions s ON s.id = h.submission_id
WHERE h.participant_id = CAST(@participant_id AS INTEGER) ORDER BY s.id;

-- name: HeldCopies :many
SELECT s.id, s.person_id, s.timing, s.timed_by_hand FROM submissions s
WHERE s.source_sha256 = @source_sha256 AND s.assignment_id + 0 = CAST(@assignment_id AS INTEGER)
  AND s.problem || '' = CAST(@problem AS TEXT) AND s.language = @language
  AND EXISTS (SELECT 1 FROM held_submissions h
              WHERE h.submission_id = s.id AND (h.owner_id = @owner_id OR s.person_id = @owner_id))
ORDER BY s.id;

-- name: LooseCopies :many
SELECT s.id, s.person_id, s.timing, s.timed_by_hand FROM submissions s
WHERE s.source_sha256 = @source_sha256 AND s.person_id = @person_id AND s.problem = @problem
  AND (s.bank_id = @bank_id OR @bank_id = 0 AND s.bank_id IN (SELECT served_id FROM served_folders))
  AND s.language = @language AND s.time_override_ns = 0 AND s.memory_override_bytes = 0
  AND (s.assignment_id = 0 OR s.assignment_id IN (SELECT a.id FROM assignments a WHERE a.contest))
ORDER BY s.id;

-- name: LatestSubmission :one
SELECT s.id,
       CAST(s.assignment_id = 0 OR EXISTS (SELECT 1 FROM held_submissions h WHERE h.submission_id = s.id) AS BOOLEAN)
           AS uploaded
FROM submissions s JOIN submissions t ON t.id = @like_id
WHERE s.person_id = t.person_id AND s.assignment_id = t.assignment_id AND s.problem = t.problem
  AND s.bank_id = t.bank_id AND s.timing != 'practice' AND s.time_override_ns = 0 AND s.memory_override_bytes = 0
ORDER BY s.submitted_at DESC, s.id DESC LIMIT 1;

-- name: Hold :exec
INSERT INTO held_submissions (participant_id, submission_id, owner_id, file_sha256, late) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (participant_id, submission_id) DO UPDATE SET late = late AND excluded.late;

-- name: Release :exec
DELETE FROM held_submissions WHERE participant_id = CAST(@participant_id AS INTEGER) AND submission_id = @submission_id;

-- name: Holders :one
SELECT count(*) FROM held_submissions WHERE submission_id = ?;

-- name: RetimeHeld :execrows
UPDATE submissions SET timing = iif(timing = 'late', 'on time', 'late'), displaces = false
WHERE submissions.id = @id AND NOT timed_by_hand AND timing IN ('on time', 'late')
  AND (timing = 'late') != (SELECT min(h.late) FROM held_submissions h WHERE h.submission_id = @id);

-- name: DeleteTestResultsOf :exec
DELETE FROM test_results WHERE test_results.judgement_id IN (SELECT j.id FROM judgements j WHERE j.submission_id = ?);

-- name: DeleteJudgementsOf :exec
DELETE FROM judgements WHERE submission_id = ?;

-- name: DeleteSubmissionRow :exec
DELETE FROM submissions WHERE id = ?;

-- name: PlacedFilesIn :many
SELECT f.* FROM placed_files f JOIN participants p ON p.id = f.participant_id JOIN uploads u ON u.id = p.upload_id
WHERE coalesce(u.assignment_id, 0) = CAST(@assignment_id AS INTEGER);

-- name: PlaceFile :exec
REPLACE INTO placed_files (participant_id, file_sha256, problem) VALUES (?, ?, ?);

-- name: RefusedFilesOf :many
SELECT * FROM refused_files WHERE participant_id = ?;

-- name: AddRefusedFile :exec
INSERT INTO refused_files (participant_id, problem, file_name, fault) VALUES (?, ?, ?, ?);

-- name: DeleteRefusedFile :exec
DELETE FROM refused_files WHERE participant_id = ? AND problem = ? AND file_name = ?;

-- name: RefusedFilesIn :many
SELECT DISTINCT CAST(p.person_id AS INTEGER) AS person_id, f.problem, f.file_name, f.fault
FROM uploads u JOIN participants p ON p.upload_id = u.id JOIN refused_files f ON f.participant_id = p.id
WHERE u.assignment_id = CAST(@assignment_id AS INTEGER) ORDER BY f.file_name, f.problem;
