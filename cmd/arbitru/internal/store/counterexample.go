package store

import (
	"context"
	"database/sql"
	"errors"

	"arbitru/judge/message"
)

// Counterexample is a small input on which a source fails. The zero value says that a search found none.
type Counterexample struct {
	Input, Answer, Output string
	Reason                message.Text
}

const currentJudgement = "(SELECT max(id) FROM judgements WHERE submission_id = ?)"

// Counterexample returns what was saved for a submission's current judgement, and whether anything was.
func (s *Store) Counterexample(ctx context.Context, submission int64) (c Counterexample, searched bool, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT input, answer, output, message FROM counterexamples WHERE judgement_id = "+currentJudgement, submission).
		Scan(&c.Input, &c.Answer, &c.Output, &c.Reason)
	if errors.Is(err, sql.ErrNoRows) {
		return c, false, nil
	}
	return c, err == nil, s.explain(err)
}

// SaveCounterexample keeps a search's result with a submission's current judgement.
func (s *Store) SaveCounterexample(ctx context.Context, submission int64, c Counterexample) error {
	_, err := s.db.ExecContext(ctx, "INSERT INTO counterexamples VALUES ("+currentJudgement+", ?, ?, ?, ?) ON CONFLICT DO NOTHING",
		submission, c.Input, c.Answer, c.Output, c.Reason)
	return s.explain(err)
}
