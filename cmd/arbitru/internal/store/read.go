package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

// Result is a submission with its current judgement, whose verdict is judge.Pending if there is none.
type Result struct {
	Submission
	Judgement judge.Judgement
	// Limits holds the time and memory that the judgement was made under.
	Limits judge.Limits
}

// Filter selects submissions. A field left empty selects all.
type Filter struct {
	ID            int64
	User, Problem string
}

// ErrNotFound is the answer for an id that no submission has.
var ErrNotFound = errors.New("there is no such submission")

// Result returns one submission.
func (s *Store) Result(ctx context.Context, id int64) (found Result, err error) {
	err = s.Results(ctx, Filter{ID: id}, func(r Result) error {
		found = r
		return nil
	})
	if err == nil && found.ID != id {
		return Result{}, ErrNotFound
	}
	return found, err
}

// Results calls each for the submissions that pass filter, oldest first, holding one at a time.
func (s *Store) Results(ctx context.Context, filter Filter, each func(Result) error) error {
	conditions, args := []string{"true"}, []any{}
	for column, value := range map[string]any{"s.id": filter.ID, "s.user": filter.User, "s.problem": filter.Problem} {
		if value != "" && value != int64(0) {
			conditions, args = append(conditions, column+" = ?"), append(args, value)
		}
	}
	rows, err := s.db.QueryContext(ctx, `
		SELECT s.id, s.user, s.problem, s.file_name, s.language, s.submitted_at, s.time_override_ns, s.memory_override_bytes,
		       coalesce(j.id, 0), coalesce(j.verdict, 'PENDING'), j.score, j.max_score, coalesce(j.message, ''), coalesce(j.compile_log, ''),
		       coalesce(j.time_limit_ns, 0), coalesce(j.memory_limit_bytes, 0),
		       coalesce(j.problem_digest, ''), coalesce(j.toolchain, ''), coalesce(j.confinement, '')
		FROM submissions s
		LEFT JOIN judgements j ON j.id = (SELECT max(id) FROM judgements WHERE submission_id = s.id)
		WHERE `+strings.Join(conditions, " AND ")+` ORDER BY s.id`, args...)
	if err != nil {
		return s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		result, err := s.scanResult(ctx, rows)
		if err != nil {
			return s.explain(err)
		}
		if err := each(result); err != nil {
			return err
		}
	}
	return s.explain(rows.Err())
}

func (s *Store) scanResult(ctx context.Context, rows *sql.Rows) (r Result, err error) {
	var submittedAt, judgement int64
	j := &r.Judgement
	err = rows.Scan(&r.ID, &r.User, &r.Problem, &r.FileName, &r.Language, &submittedAt, &r.TimeOverride, &r.MemoryOverride,
		&judgement, &j.Verdict, points{&j.Score}, points{&j.MaxScore}, &j.Message, &j.CompileLog,
		&r.Limits.Time, &r.Limits.Memory, &j.ProblemDigest, &j.Toolchain, &j.Confinement)
	if err != nil {
		return Result{}, err
	}
	r.SubmittedAt, j.Language = time.UnixMilli(submittedAt), r.Language
	j.Tests, err = s.tests(ctx, judgement)
	return r, err
}

func (s *Store) tests(ctx context.Context, judgement int64) ([]judge.TestResult, error) {
	rows, err := s.db.QueryContext(ctx, `
		SELECT name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes, message, share, hint, fingerprint
		FROM test_results WHERE judgement_id = ? ORDER BY position`, judgement)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var tests []judge.TestResult
	for rows.Next() {
		var t judge.TestResult
		err := rows.Scan(&t.Name, &t.Verdict, points{&t.Score}, points{&t.MaxScore}, &t.CPU, &t.Wall, &t.Memory,
			&t.Message, points{&t.Share}, &t.Hint, &t.Fingerprint)
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	return tests, rows.Err()
}

// Earlier is a judgement that a later one has replaced.
type Earlier struct {
	JudgedAt        time.Time
	Verdict         judge.Verdict
	Score, MaxScore units.Points
}

// History returns all but the current judgement of a submission, oldest first.
func (s *Store) History(ctx context.Context, id int64) ([]Earlier, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT judged_at, verdict, score, max_score FROM judgements WHERE submission_id = ? ORDER BY id", id)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var history []Earlier
	for rows.Next() {
		var e Earlier
		var judgedAt int64
		if err := rows.Scan(&judgedAt, &e.Verdict, points{&e.Score}, points{&e.MaxScore}); err != nil {
			return nil, s.explain(err)
		}
		e.JudgedAt = time.UnixMilli(judgedAt)
		history = append(history, e)
	}
	return history[:max(0, len(history)-1)], s.explain(rows.Err())
}

// Source returns a submission's source, byte for byte as it was handed in.
func (s *Store) Source(ctx context.Context, id int64) (content []byte, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT content FROM submissions JOIN sources ON sha256 = source_sha256 WHERE id = ?", id).Scan(&content)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	}
	return content, s.explain(err)
}

// points scans an exact fraction, and leaves NULL as zero.
type points struct{ into *units.Points }

func (p points) Scan(value any) (err error) {
	if value != nil {
		*p.into, err = units.ParsePoints(fmt.Sprint(value))
	}
	return err
}
