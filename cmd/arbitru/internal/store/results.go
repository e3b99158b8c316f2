package store

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

// Result is a submission with a judgement, whose verdict is judge.Pending if there is none.
// A brief one has only the verdict and the score.
type Result struct {
	Submission
	Judgement judge.Judgement
	// Limits holds the time and memory that the judgement was made under.
	Limits judge.Limits
	// Pinned is set if the latest judgement does not count yet, and an earlier one does.
	Pinned bool

	shown int64
}

func (f fractions) brief(row ResultRow) Result {
	return Result{
		Submission: Submission{
			ID: row.ID, PersonID: row.PersonID, AssignmentID: row.AssignmentID, BankID: row.BankID,
			User: row.Person, Problem: row.Problem, FileName: row.FileName, Language: row.Language,
			SubmittedAt: row.SubmittedAt.Time, Timing: Timing(row.Timing), Comment: row.Comment,
			TimeOverride: time.Duration(row.TimeOverrideNs), MemoryOverride: units.Bytes(row.MemoryOverrideBytes),
		},
		Judgement: judge.Judgement{
			Language: row.Language, Verdict: judge.Verdict(row.Verdict),
			Score: f.read(row.Score), MaxScore: f.read(row.MaxScore),
		},
		Pinned: row.CountedID != row.JudgementID, shown: row.ShownID,
	}
}

// Which chooses between a submission's latest judgement and the one that counts.
type Which bool

// In an assignment, a later judgement counts only once the move of its mark is recorded.
const (
	Latest  Which = false
	Counted Which = true
)

// Brief returns one submission without the details of its judgement.
func (s *Store) Brief(ctx context.Context, id int64, which Which) (Result, error) {
	row, err := s.ResultRowOf(ctx, id, bool(which))
	return fractions{}.brief(row), s.describe(err)
}

// Result returns one submission with the whole of a judgement.
func (s *Store) Result(ctx context.Context, id int64, which Which) (Result, error) {
	result, err := s.Brief(ctx, id, which)
	if err == nil {
		err = s.Detail(ctx, &result)
	}
	return result, err
}

// Detail fills in a brief result.
func (s *Store) Detail(ctx context.Context, r *Result) error { return s.detail(ctx, r, fractions{}) }

// DetailAll is Detail for many results. Beginning to read takes as long as reading one, so they share a transaction.
func (s *Store) DetailAll(ctx context.Context, results []Result) error {
	// One that was cut short would leave the connection inside it.
	ctx = context.WithoutCancel(ctx)
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return s.describe(err)
	}
	defer conn.Close()
	// BeginTx would take the lock for writing.
	if _, err := conn.ExecContext(ctx, "BEGIN DEFERRED"); err != nil {
		return s.describe(err)
	}
	reading, f := s.Within(New(conn)), fractions{}
	for i := 0; i < len(results) && err == nil; i++ {
		err = reading.detail(ctx, &results[i], f)
	}
	_, ending := conn.ExecContext(ctx, "ROLLBACK")
	return cmp.Or(err, s.describe(ending))
}

func (s *Store) detail(ctx context.Context, r *Result, f fractions) error {
	if r.shown == 0 {
		return nil
	}
	// These queries are short, and the driver spends a goroutine on each row of one that can be cancelled.
	ctx = context.WithoutCancel(ctx)
	row, err := s.JudgementRow(ctx, r.shown)
	if err != nil {
		return s.describe(err)
	}
	j := &r.Judgement
	j.Notes, j.CompileLog = row.Notes, row.CompileLog
	j.ProblemDigest, j.Toolchain, j.Confinement = row.ProblemDigest, row.Toolchain, row.Confinement
	j.Worker, j.Build, j.Skipped = row.Worker, row.Build, row.Skipped
	r.Limits = judge.Limits{Time: time.Duration(row.TimeLimitNs), Memory: units.Bytes(row.MemoryLimitBytes)}
	tests, err := s.PackedTestResults(ctx, r.shown)
	if err != nil {
		return s.describe(err)
	}
	j.Tests = slices.Grow(j.Tests, int(tests.Count))
	rest := packedTests(tests.Packed)
	for range tests.Count {
		j.Tests = append(j.Tests, rest.next(f))
	}
	return nil
}

// Filter selects submissions. An empty field selects all, except BankID, which always applies if Problem is set. A
// BankID of 0 also selects the work on a served folder with that name.
type Filter struct {
	Problem              string
	BankID, AssignmentID int64
	People               []int64
}

func (f Filter) people() string {
	if f.People == nil {
		return ""
	}
	return IDs(f.People...)
}

// Results calls each with the brief results that pass a filter, oldest first, holding a page of them at a time.
func (s *Store) Results(ctx context.Context, filter Filter, each func(Result) error) error {
	page := ResultsAfterParams{Problem: filter.Problem, BankID: filter.BankID, AssignmentID: filter.AssignmentID}
	page.People = filter.people()
	f := fractions{}
	for {
		rows, err := s.ResultsAfter(context.WithoutCancel(ctx), page)
		if err = cmp.Or(err, ctx.Err()); err != nil || len(rows) == 0 {
			return s.describe(err)
		}
		for _, row := range rows {
			if err := each(f.brief(row)); err != nil {
				return err
			}
		}
		page.After = rows[len(rows)-1].ID
	}
}

// Page selects the latest submissions before an id, in some assignments. An assignment's id of 0 stands for none.
type Page struct {
	Before, Size int64
	Problem      string
	Assignments  []int64
	// PersonID, unless 0, keeps to one person's, with the judgement that Which says.
	PersonID int64
	Which    Which
	// Without a PersonID, the submissions of Others in the assignments Shared are added.
	Others, Shared []int64
}

// Page returns brief results, the latest first.
func (s *Store) Page(ctx context.Context, p Page) (results []Result, err error) {
	var rows []ResultRow
	before, assignments, f := cmp.Or(p.Before, math.MaxInt64), IDs(p.Assignments...), fractions{}
	if p.PersonID == 0 {
		rows, err = s.ResultsBefore(ctx, ResultsBeforeParams{
			before, p.Problem, assignments, IDs(p.Shared...), IDs(p.Others...), p.Size,
		})
	} else {
		rows, err = s.ResultsOfPerson(ctx, ResultsOfPersonParams{
			p.PersonID, before, bool(p.Which), p.Problem, assignments, p.Size,
		})
	}
	for _, row := range rows {
		results = append(results, f.brief(row))
	}
	return results, s.describe(err)
}

// AttemptsOf returns a person's counted results in an assignment, in the order in which they were made.
// They have no names, and leave out those made under other limits.
func (s *Store) AttemptsOf(ctx context.Context, assignment, person int64) ([]Result, error) {
	rows, err := s.Attempts(context.WithoutCancel(ctx), assignment, person)
	results, f := make([]Result, len(rows)), fractions{}
	for i, row := range rows {
		results[i].Submission = Submission{
			ID: row.ID, Problem: row.Problem, Language: row.Language,
			SubmittedAt: row.SubmittedAt.Time, Timing: Timing(row.Timing), Displaces: row.Displaces,
		}
		results[i].Judgement = judge.Judgement{
			Language: row.Language, Verdict: verdictOf(row.Verdict.String), Score: f.read(row.Score.String),
			MaxScore: f.read(row.MaxScore.String), ProblemDigest: row.ProblemDigest.String,
		}
	}
	return results, s.describe(err)
}

func verdictOf(stored string) judge.Verdict { return cmp.Or(judge.Verdict(stored), judge.Pending) }

// Batch is a set of submissions whose latest judgements are either all stale or all current, since they agree in all
// that decides it.
type Batch struct {
	AssignmentID int64
	// Made has only the language, the verdict, the problem's digest, the build and Skipped.
	Made   judge.Judgement
	Pinned bool
	IDs    []int64
}

// Batches groups a problem's submissions, or only those in one assignment, so that each group is checked for staleness
// once.
func (s *Store) Batches(ctx context.Context, filter Filter) (batches []Batch, err error) {
	add := func(row BatchesOfProblemRow) {
		batch := Batch{AssignmentID: row.AssignmentID, Pinned: row.Withheld, Made: judge.Judgement{
			Language: row.Language, Verdict: verdictOf(row.Verdict.String),
			ProblemDigest: row.ProblemDigest.String, Build: row.Build.String, Skipped: row.Incomplete,
		}}
		for id := range strings.SplitSeq(row.Ids, ",") {
			number, _ := strconv.ParseInt(id, 10, 64) // SQLite wrote it
			batch.IDs = append(batch.IDs, number)
		}
		batches = append(batches, batch)
	}
	if filter.AssignmentID == 0 {
		rows, err := s.BatchesOfProblem(ctx, filter.Problem, filter.BankID)
		for _, row := range rows {
			add(row)
		}
		return batches, s.describe(err)
	}
	rows, err := s.BatchesOfAssignment(ctx, filter.Problem, filter.AssignmentID, filter.people())
	for _, row := range rows {
		add(BatchesOfProblemRow(row))
	}
	return batches, s.describe(err)
}

// Earlier is a judgement that a later one has replaced.
type Earlier struct {
	JudgedAt        time.Time
	Verdict         judge.Verdict
	Score, MaxScore units.Points
}

// History returns all but the latest judgement of a submission, oldest first.
func (s *Store) History(ctx context.Context, id int64) (history []Earlier, err error) {
	rows, err := s.JudgementsOf(ctx, id)
	f := fractions{}
	for _, row := range rows[:max(0, len(rows)-1)] {
		history = append(history, Earlier{
			row.JudgedAt.Time, judge.Verdict(row.Verdict), f.read(row.Score.String), f.read(row.MaxScore),
		})
	}
	return history, s.describe(err)
}
