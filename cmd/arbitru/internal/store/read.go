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
	Since         time.Time
	// Brief leaves out the tests, the message and the compiler's log.
	Brief bool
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
	conditions, args := []string{"(?2 = 0 OR s.submitted_at >= ?2)"}, []any{filter.Brief, moment{&filter.Since}}
	for column, value := range map[string]any{"s.id": filter.ID, "s.user": filter.User, "s.problem": filter.Problem} {
		if value != "" && value != int64(0) {
			conditions, args = append(conditions, fmt.Sprint(column, " = ?", len(args)+1)), append(args, value)
		}
	}
	rows, err := s.db.QueryContext(ctx, `
		SELECT s.id, s.user, s.problem, s.file_name, s.language, s.submitted_at, s.time_override_ns, s.memory_override_bytes,
		       coalesce(j.id, 0), coalesce(j.verdict, 'PENDING'), j.score, j.max_score,
		       iif(?1, '', coalesce(j.message, '')), iif(?1, '', coalesce(j.compile_log, '')),
		       coalesce(j.time_limit_ns, 0), coalesce(j.memory_limit_bytes, 0),
		       coalesce(j.problem_digest, ''), coalesce(j.toolchain, ''), coalesce(j.confinement, ''), coalesce(j.worker, ''),
		       coalesce(j.build, '')
		FROM submissions s
		LEFT JOIN judgements j ON j.id = (SELECT max(id) FROM judgements WHERE submission_id = s.id)
		WHERE `+strings.Join(conditions, " AND ")+` ORDER BY s.id`, args...)
	if err != nil {
		return s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		result, judgement, err := scanResult(rows)
		if err == nil && !filter.Brief {
			result.Judgement.Tests, err = s.tests(ctx, judgement)
		}
		if err != nil {
			return s.explain(err)
		}
		if err := each(result); err != nil {
			return err
		}
	}
	return s.explain(rows.Err())
}

// Summaries returns the brief results that pass filter, oldest first.
func (s *Store) Summaries(ctx context.Context, filter Filter) (all []Result, err error) {
	filter.Brief = true
	err = s.Results(ctx, filter, func(r Result) error {
		all = append(all, r)
		return nil
	})
	return all, err
}

func scanResult(rows *sql.Rows) (r Result, judgement int64, err error) {
	j := &r.Judgement
	err = rows.Scan(&r.ID, &r.User, &r.Problem, &r.FileName, &r.Language, moment{&r.SubmittedAt}, &r.TimeOverride, &r.MemoryOverride,
		&judgement, &j.Verdict, points{&j.Score}, points{&j.MaxScore}, &j.Message, &j.CompileLog,
		&r.Limits.Time, &r.Limits.Memory, &j.ProblemDigest, &j.Toolchain, &j.Confinement, &j.Worker, &j.Build)
	j.Language = r.Language
	return r, judgement, err
}

func (s *Store) tests(ctx context.Context, judgement int64) ([]judge.TestResult, error) {
	return collect(ctx, s, func(t *judge.TestResult) []any {
		return []any{&t.Name, &t.Verdict, points{&t.Score}, points{&t.MaxScore}, &t.CPU, &t.Wall, &t.Memory, &t.Message, points{&t.Share}, &t.Hint, &t.Fingerprint, &t.Example, &t.Recipe}
	}, `SELECT name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes, message, share, hint, fingerprint, example, recipe
		FROM test_results WHERE judgement_id = ? ORDER BY position`, judgement)
}

// Earlier is a judgement that a later one has replaced.
type Earlier struct {
	JudgedAt        time.Time
	Verdict         judge.Verdict
	Score, MaxScore units.Points
}

// History returns all but the current judgement of a submission, oldest first.
func (s *Store) History(ctx context.Context, id int64) ([]Earlier, error) {
	history, err := collect(ctx, s, func(e *Earlier) []any {
		return []any{moment{&e.JudgedAt}, &e.Verdict, points{&e.Score}, points{&e.MaxScore}}
	},
		"SELECT judged_at, verdict, score, max_score FROM judgements WHERE submission_id = ? ORDER BY id", id)
	return history[:max(0, len(history)-1)], err
}

// Source returns a submission's source, byte for byte as it was handed in.
func (s *Store) Source(ctx context.Context, id int64) (source judge.Source, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT file_name, language, content FROM submissions JOIN sources ON sha256 = source_sha256 WHERE id = ?", id).
		Scan(&source.Name, &source.Language, &source.Data)
	if errors.Is(err, sql.ErrNoRows) {
		return source, ErrNotFound
	}
	return source, s.explain(err)
}
