-- name: AddSource :exec
INSERT OR IGNORE INTO sources (sha256, content) VALUES (?, ?);

-- name: AddSubmission :one
INSERT INTO submissions (
    person_id, assignment_id, problem, bank_id, file_name, language, source_sha256,
    submitted_at, time_override_ns, memory_override_bytes, timing
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: SourceOf :one
SELECT file_name, language, content FROM submissions JOIN sources ON sha256 = source_sha256 WHERE id = ?;

-- name: SetTiming :exec
UPDATE submissions SET timing = ?, timed_by_hand = true, displaces = false WHERE id = ?;

-- name: GiveSubmission :exec
UPDATE submissions SET person_id = ? WHERE id = ?;

-- name: SetComment :exec
UPDATE submissions SET comment = ? WHERE id = ?;

-- name: ResultRowOf :one
SELECT * FROM result_rows
WHERE id = @id AND shown_id = iif(CAST(@counted AS BOOLEAN), counted_id, judgement_id);

-- name: ResultsAfter :many
SELECT * FROM result_rows
WHERE id > @after AND shown_id = judgement_id
  AND (CAST(@problem AS TEXT) = '' OR problem = @problem AND (bank_id = @bank_id
       OR @bank_id = 0 AND bank_id IN (SELECT served_id FROM served_folders)))
  AND (CAST(@assignment_id AS INTEGER) = 0 OR assignment_id = @assignment_id)
  AND (CAST(@people AS TEXT) = '' OR instr(@people, ',' || person_id || ',') > 0)
ORDER BY id LIMIT 2000;

-- name: ResultsBefore :many
SELECT * FROM result_rows
WHERE id < @before AND shown_id = judgement_id
  AND (CAST(@problem AS TEXT) = '' OR problem = @problem)
  AND (instr(CAST(@assignments AS TEXT), ',' || assignment_id || ',') > 0
       OR instr(CAST(@shared AS TEXT), ',' || assignment_id || ',') > 0
          AND instr(CAST(@people AS TEXT), ',' || person_id || ',') > 0)
ORDER BY id DESC LIMIT @most;

-- name: ResultsOfPerson :many
SELECT * FROM result_rows
WHERE person_id = @person_id AND id < @before AND shown_id = iif(CAST(@counted AS BOOLEAN), counted_id, judgement_id)
  AND (CAST(@problem AS TEXT) = '' OR problem = @problem)
  AND instr(CAST(@assignments AS TEXT), ',' || assignment_id || ',') > 0
ORDER BY id DESC LIMIT @most;

-- name: Unscored :many
SELECT s.id, s.person_id, s.judgement_id FROM submissions s LEFT JOIN judgements j ON j.id = s.judgement_id
WHERE j.score IS NULL ORDER BY s.id;

-- name: BatchesOfProblem :many
SELECT s.assignment_id, s.language, j.verdict, j.problem_digest, j.build,
       CAST(coalesce(j.skipped, false) AS BOOLEAN) AS incomplete,
       CAST(s.counted_id != s.judgement_id AS BOOLEAN) AS withheld, CAST(group_concat(s.id) AS TEXT) AS ids
FROM submissions s LEFT JOIN judgements j ON j.id = s.judgement_id
WHERE s.problem = @problem
  AND (s.bank_id = @bank_id OR @bank_id = 0 AND s.bank_id IN (SELECT served_id FROM served_folders))
GROUP BY 1, 2, 3, 4, 5, 6, 7;

-- name: BatchesOfAssignment :many
SELECT s.assignment_id, s.language, j.verdict, j.problem_digest, j.build,
       CAST(coalesce(j.skipped, false) AS BOOLEAN) AS incomplete,
       CAST(s.counted_id != s.judgement_id AS BOOLEAN) AS withheld, CAST(group_concat(s.id) AS TEXT) AS ids
FROM submissions s LEFT JOIN judgements j ON j.id = s.judgement_id
WHERE s.problem || '' = CAST(@problem AS TEXT) AND s.assignment_id = @assignment_id
  AND (CAST(@people AS TEXT) = '' OR instr(@people, ',' || s.person_id || ',') > 0)
GROUP BY 1, 2, 3, 4, 5, 6, 7;

-- name: JudgementRow :one
SELECT * FROM judgements WHERE id = ?;

-- name: JudgementsOf :many
SELECT judged_at, verdict, score, max_score FROM judgements WHERE submission_id = ? ORDER BY id;

-- name: PackedTestResults :one
-- Without the cast of its parameter, SQLite plans the query anew for each value.
SELECT count(*) AS count, CAST(coalesce(group_concat(packed, ''), '') AS TEXT) AS packed FROM (
    SELECT printf('%s|%s|%s|%s|%d|%d|%d|%d|%s|%d|%d|%d|%d|',
        verdict, score, max_score, share, cpu_ns, wall_ns, memory_bytes, example, fingerprint,
        octet_length(name), octet_length(recipe), octet_length(reason), octet_length(advice)
    ) || concat(name, recipe, reason, advice) AS packed
    FROM test_results WHERE judgement_id = CAST(@judgement_id AS INTEGER) ORDER BY position
) AS tests;

-- name: AddJudgement :one
INSERT INTO judgements (
    submission_id, judged_at, verdict, score, max_score, notes, compile_log,
    time_limit_ns, memory_limit_bytes, problem_digest, toolchain, confinement, worker, build, skipped
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: AddTestResult :exec
INSERT INTO test_results (
    judgement_id, position, name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes,
    reason, share, advice, fingerprint, example, recipe
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: ExplanationOf :one
SELECT findings FROM explanations WHERE judgement_id = ?;

-- name: AddExplanation :exec
INSERT OR IGNORE INTO explanations (judgement_id, findings) SELECT id, ? FROM judgements WHERE id = ?;
