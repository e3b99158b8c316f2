package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

// Submission is a source handed in for a problem.
type Submission struct {
	ID                                int64
	User, Problem, FileName, Language string
	SubmittedAt                       time.Time
	// TimeOverride and MemoryOverride replace the problem's limits unless 0.
	TimeOverride   time.Duration
	MemoryOverride units.Bytes
}

// Overridden reports whether the submission ran under limits of its own, and so counts in no gradebook.
func (s Submission) Overridden() bool { return s.TimeOverride != 0 || s.MemoryOverride != 0 }

// Submit stores a submission as pending, and returns its id once it is on disk.
func (s *Store) Submit(ctx context.Context, submission Submission, source []byte) (id int64, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		id, err = insertSubmission(ctx, tx, submission, source)
		return err
	})
	return id, err
}

// SubmitOnce is Submit, unless the user has already handed in this very source for the problem.
func (s *Store) SubmitOnce(ctx context.Context, submission Submission, source []byte) (id int64, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			SELECT id FROM submissions
			WHERE problem = ? AND user = ? AND source_sha256 = ? AND language = ? AND time_override_ns = ? AND memory_override_bytes = ?
			ORDER BY id DESC`,
			submission.Problem, submission.User, digestOf(source), submission.Language, submission.TimeOverride, submission.MemoryOverride).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			id, err = insertSubmission(ctx, tx, submission, source)
		}
		return err
	})
	return id, err
}

func digestOf(source []byte) string {
	sum := sha256.Sum256(source)
	return hex.EncodeToString(sum[:])
}

func insertSubmission(ctx context.Context, tx *sql.Tx, submission Submission, source []byte) (id int64, err error) {
	digest := digestOf(source)
	if _, err := tx.ExecContext(ctx, "INSERT INTO sources VALUES (?, coalesce(?, x'')) ON CONFLICT DO NOTHING", digest, source); err != nil {
		return 0, err
	}
	err = tx.QueryRowContext(ctx, `
		INSERT INTO submissions (user, problem, file_name, language, source_sha256, submitted_at, time_override_ns, memory_override_bytes)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		submission.User, submission.Problem, submission.FileName, submission.Language, digest,
		submission.SubmittedAt.UnixMilli(), submission.TimeOverride, submission.MemoryOverride).Scan(&id)
	return id, err
}

// Record adds a judgement with all its tests, or nothing, and makes it the submission's current one.
func (s *Store) Record(ctx context.Context, submission int64, j judge.Judgement, limits judge.Limits) error {
	return s.transact(ctx, func(tx *sql.Tx) error { return insertJudgement(ctx, tx, submission, j, limits) })
}

// RecordFirst is Record for a pending submission. It stores nothing if another process has judged it meanwhile.
func (s *Store) RecordFirst(ctx context.Context, submission int64, j judge.Judgement, limits judge.Limits) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		var judged bool
		if err := tx.QueryRowContext(ctx, "SELECT "+currentJudgement+" IS NOT NULL", submission).Scan(&judged); err != nil || judged {
			return err
		}
		return insertJudgement(ctx, tx, submission, j, limits)
	})
}

func insertJudgement(ctx context.Context, tx *sql.Tx, submission int64, j judge.Judgement, limits judge.Limits) error {
	var id int64
	err := tx.QueryRowContext(ctx, `
		INSERT INTO judgements (submission_id, judged_at, verdict, score, max_score, message, compile_log,
		                        time_limit_ns, memory_limit_bytes, problem_digest, toolchain, confinement, worker, build)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		submission, time.Now().UnixMilli(), j.Verdict, scoreOrNull(j.Verdict, j.Score), j.MaxScore.Exact(), j.Message, j.CompileLog,
		limits.Time, limits.Memory, j.ProblemDigest, j.Toolchain, j.Confinement, j.Worker, j.Build).Scan(&id)
	if err != nil {
		return err
	}
	insert, err := tx.PrepareContext(ctx, `
		INSERT INTO test_results (judgement_id, position, name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes,
		                          message, share, hint, fingerprint, example, recipe)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for position, t := range j.Tests {
		_, err := insert.ExecContext(ctx, id, position, t.Name, t.Verdict, scoreOrNull(t.Verdict, t.Score), t.MaxScore.Exact(), t.CPU, t.Wall, t.Memory,
			t.Message, t.Share.Exact(), t.Hint, t.Fingerprint, t.Example, t.Recipe)
		if err != nil {
			return err
		}
	}
	return nil
}

func scoreOrNull(verdict judge.Verdict, score units.Points) sql.NullString {
	return sql.NullString{String: score.Exact(), Valid: verdict.Scored()}
}
