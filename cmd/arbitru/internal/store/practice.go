package store

import (
	"context"
	"errors"

	"arbitru/judge"
)

// ScoresOf returns a person's counted results, oldest first, with only their places, verdicts and scores.
// Of those that are alike in all that, it has the latest.
func (s *Store) ScoresOf(ctx context.Context, person int64) ([]Result, error) {
	rows, err := s.DistinctScores(context.WithoutCancel(ctx), person)
	results, f := make([]Result, len(rows)), fractions{}
	for i, row := range rows {
		results[i].Submission = Submission{
			ID: row.ID, PersonID: person, AssignmentID: row.AssignmentID, Problem: row.Problem, BankID: row.BankID,
		}
		results[i].Judgement = judge.Judgement{
			Verdict: verdictOf(row.Verdict.String), Score: f.read(row.Score.String), MaxScore: f.read(row.MaxScore.String),
		}
	}
	return results, s.describe(err)
}

// HintsOf tells how many hints a person has opened, by the exercise's name.
func (s *Store) HintsOf(ctx context.Context, person int64) (map[string]int, error) {
	rows, err := s.OpenedHints(context.WithoutCancel(ctx), person)
	opened := map[string]int{}
	for _, row := range rows {
		opened[row.Exercise] = int(row.Opened)
	}
	return opened, s.describe(err)
}

// GiveHints opens to one person the hints that another has opened, for a merge.
func (q *Queries) GiveHints(ctx context.Context, heir, giver int64) error {
	rows, err := q.OpenedHints(ctx, giver)
	for _, row := range rows {
		err = errors.Join(err, q.OpenHints(ctx, heir, row.Exercise, row.Opened))
	}
	return err
}
