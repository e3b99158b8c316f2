package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

// Timing says whether a submission was in time.
type Timing string

// The timings.
const (
	// ByTheClock leaves it to the time of submission.
	ByTheClock Timing = ""
	OnTime     Timing = "on time"
	Late       Timing = "late"
	// Practice never counts.
	Practice Timing = "practice"
)

// Submission is a source handed in for a problem.
type Submission struct {
	ID, PersonID int64
	// AssignmentID and BankID are 0 for none.
	AssignmentID, BankID int64
	// User is the person's name now.
	User, Problem, FileName, Language string
	SubmittedAt                       time.Time
	Timing                            Timing
	// Displaces is set for late work that an earlier release stored, where it could lower a mark.
	Displaces bool
	// Comment is the teacher's, for the pupil.
	Comment string
	// TimeOverride and MemoryOverride replace the problem's limits unless 0.
	TimeOverride   time.Duration
	MemoryOverride units.Bytes
}

// Overridden reports whether the submission ran under limits of its own, and so counts in no gradebook.
func (s Submission) Overridden() bool { return s.TimeOverride != 0 || s.MemoryOverride != 0 }

// Submit stores a submission as pending, and returns its id once it is on disk.
// One with no assignment joins the contest if it fits there.
func (s *Store) Submit(ctx context.Context, submission Submission, source []byte) (id int64, err error) {
	err = s.Write(ctx, func(q *Queries) error {
		id, err = q.Submit(ctx, submission, source)
		return err
	})
	return id, err
}

// Copy is a stored submission that has the same source as another.
type Copy = HeldCopiesRow

// Copies lists, oldest first, the submissions by which a source was handed in before. In an assignment only uploads
// count, as the pupil's own may have been practice. One that the teacher has given away is still a copy.
func (q *Queries) Copies(ctx context.Context, s Submission, source []byte) (copies []Copy, err error) {
	if s.AssignmentID != 0 {
		return q.HeldCopies(ctx, HeldCopiesParams{
			SourceSha256: Digest(source), AssignmentID: s.AssignmentID, Problem: s.Problem, Language: s.Language,
			OwnerID: s.PersonID,
		})
	}
	rows, err := q.LooseCopies(ctx, LooseCopiesParams{
		SourceSha256: Digest(source), PersonID: s.PersonID, Problem: s.Problem, BankID: s.BankID, Language: s.Language,
	})
	for _, row := range rows {
		copies = append(copies, Copy(row))
	}
	return copies, err
}

// GiveUploads carries what uploads remember of one person to another, for a merge.
func (q *Queries) GiveUploads(ctx context.Context, heir, giver int64) error {
	return errors.Join(q.GiveParticipants(ctx, heir, giver), q.GiveFitting(ctx, IDs(giver), IDs(heir)))
}

// DeleteSubmission deletes its judgements too. Its source stays until EraseUnusedSources.
func (q *Queries) DeleteSubmission(ctx context.Context, id int64) error {
	return errors.Join(
		q.DeleteTestResultsOf(ctx, id), q.DeleteJudgementsOf(ctx, id),
		q.DeleteSubmissionRow(ctx, id),
	)
}

// Submit is Store.Submit within a transaction.
func (q *Queries) Submit(ctx context.Context, s Submission, source []byte) (int64, error) {
	digest := Digest(source)
	if err := q.AddSource(ctx, digest, append([]byte{}, source...)); err != nil {
		return 0, err
	}
	id, err := q.AddSubmission(ctx, AddSubmissionParams{
		PersonID: s.PersonID, AssignmentID: s.AssignmentID, Problem: s.Problem, BankID: s.BankID,
		FileName: s.FileName, Language: s.Language, SourceSha256: digest, SubmittedAt: At(s.SubmittedAt),
		TimeOverrideNs: int64(s.TimeOverride), MemoryOverrideBytes: int64(s.MemoryOverride), Timing: string(s.Timing),
	})
	if err == nil && s.AssignmentID == 0 {
		err = q.AdoptSubmissions(ctx, id)
	}
	return id, err
}

// Source returns a submission's source as it was handed in, not decoded.
func (s *Store) Source(ctx context.Context, id int64) (judge.Source, error) {
	row, err := s.SourceOf(ctx, id)
	return judge.Source{Name: row.FileName, Language: row.Language, Data: row.Content}, s.describe(err)
}

// Record adds a judgement with all its tests, or nothing, and makes it the submission's latest.
func (s *Store) Record(ctx context.Context, submission int64, j judge.Judgement, limits judge.Limits) error {
	return s.Write(ctx, func(q *Queries) error { return q.record(ctx, submission, j, limits) })
}

// RecordFirst is Record for a pending submission. It stores nothing if another process has judged it meanwhile.
func (s *Store) RecordFirst(ctx context.Context, submission int64, j judge.Judgement, limits judge.Limits) error {
	return s.Write(ctx, func(q *Queries) error {
		if row, err := q.ResultRowOf(ctx, submission, false); err != nil || row.JudgementID != 0 {
			return err
		}
		return q.record(ctx, submission, j, limits)
	})
}

func (q *Queries) record(ctx context.Context, submission int64, j judge.Judgement, limits judge.Limits) error {
	id, err := q.AddJudgement(ctx, AddJudgementParams{
		SubmissionID: submission, JudgedAt: At(time.Now()),
		Verdict: string(j.Verdict), Score: scoreOrNull(j.Verdict, j.Score), MaxScore: j.MaxScore.Exact(),
		Notes: j.Notes, CompileLog: j.CompileLog,
		TimeLimitNs: int64(limits.Time), MemoryLimitBytes: int64(limits.Memory),
		ProblemDigest: j.ProblemDigest, Toolchain: j.Toolchain, Confinement: j.Confinement,
		Worker: j.Worker, Build: j.Build, Skipped: j.Skipped,
	})
	for position := 0; err == nil && position < len(j.Tests); position++ {
		t := j.Tests[position]
		err = q.AddTestResult(ctx, AddTestResultParams{
			JudgementID: id, Position: int64(position), Name: t.Name, Example: t.Example,
			Verdict: string(t.Verdict), Score: scoreOrNull(t.Verdict, t.Score), MaxScore: t.MaxScore.Exact(),
			CpuNs: int64(t.CPU), WallNs: int64(t.Wall), MemoryBytes: int64(t.Memory),
			Reason: t.Reason, Advice: t.Advice,
			Share: t.Share.Exact(), Fingerprint: t.Fingerprint, Recipe: t.Recipe,
		})
	}
	return err
}

func scoreOrNull(verdict judge.Verdict, score units.Points) sql.NullString {
	return sql.NullString{String: score.Exact(), Valid: verdict.Scored()}
}

// Findings returns the explanation of a result's judgement, and whether one was stored.
func (s *Store) Findings(ctx context.Context, r Result) (findings []judge.Finding, stored bool, err error) {
	text, err := s.ExplanationOf(ctx, r.shown)
	if errors.Is(err, ErrNotFound) {
		return nil, false, nil
	} else if err == nil {
		err = json.Unmarshal([]byte(text), &findings)
	}
	return findings, err == nil, s.describe(err)
}

// SaveFindings keeps an explanation with a result's judgement.
func (s *Store) SaveFindings(ctx context.Context, r Result, findings []judge.Finding) error {
	text, _ := json.Marshal(findings) // they hold only strings, numbers and flags
	return s.Write(ctx, func(q *Queries) error { return q.AddExplanation(ctx, string(text), r.shown) })
}
