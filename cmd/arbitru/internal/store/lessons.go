package store

import "context"

// LessonResults returns some people's brief results in an assignment, oldest first, with their latest judgements.
// They have no names, and leave out those made under other limits.
func (s *Store) LessonResults(ctx context.Context, assignment int64, people []int64) ([]Result, error) {
	rows, err := s.LessonRows(context.WithoutCancel(ctx), assignment, IDs(people...))
	results, f := make([]Result, len(rows)), fractions{}
	for i, row := range rows {
		r := &results[i]
		r.Submission = Submission{
			ID: row.ID, PersonID: row.PersonID, AssignmentID: assignment, BankID: row.BankID, Problem: row.Problem,
			SubmittedAt: row.SubmittedAt.Time,
		}
		r.Judgement.Verdict, r.shown = verdictOf(row.Verdict.String), row.JudgementID
		r.Judgement.Score, r.Judgement.MaxScore = f.read(row.Score.String), f.read(row.MaxScore.String)
	}
	return results, s.describe(err)
}

// JudgementID is 0 while the result is pending. No id is ever used twice.
func (r Result) JudgementID() int64 { return r.shown }
