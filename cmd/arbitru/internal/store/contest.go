package store

import (
	"context"
	"errors"
	"time"
)

// Settings are the teacher's choices for what is being served. A zero time is not set.
type Settings struct {
	Title string
	// Class, unless empty, is the only one that takes part.
	Class              string
	Start, Freeze, End time.Time
	Feedback, Attempts string
	Scoreboard         bool
	// Language is that of the pages until a visitor chooses, or empty for the browser's.
	Language       string
	HiddenProblems []string
}

// Settings returns the current ones.
func (s *Store) Settings(ctx context.Context) (c Settings, err error) {
	err = s.db.QueryRowContext(ctx, `
		SELECT title, class, starts_at, freezes_at, ends_at, feedback, attempts, scoreboard, language, hidden_problems FROM contest`).
		Scan(&c.Title, &c.Class, moment{&c.Start}, moment{&c.Freeze}, moment{&c.End}, &c.Feedback, &c.Attempts, &c.Scoreboard, &c.Language, list{&c.HiddenProblems})
	return c, s.explain(err)
}

// SaveSettings replaces them.
func (s *Store) SaveSettings(ctx context.Context, c Settings) error {
	return s.changeOne(ctx, nil, `
		UPDATE contest SET (title, class, starts_at, freezes_at, ends_at, feedback, attempts, scoreboard, language, hidden_problems)
		= (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.Title, c.Class, moment{&c.Start}, moment{&c.Freeze}, moment{&c.End}, c.Feedback, c.Attempts, c.Scoreboard, c.Language, list{&c.HiddenProblems})
}

// Message is a question with its answer, if it has one yet, or an announcement: a public answer that no one asked for.
type Message struct {
	ID                               int64
	Asker, Problem, Question, Answer string
	Public                           bool
	AskedAt, AnsweredAt              time.Time
}

// ErrNoMessage is the answer for an id that no message has.
var ErrNoMessage = errors.New("there is no such message")

// Messages lists the unanswered first, then the latest. If reader is set, it keeps to that pupil's own and the public ones.
func (s *Store) Messages(ctx context.Context, reader string) ([]Message, error) {
	return collect(ctx, s, func(m *Message) []any {
		return []any{&m.ID, &m.Asker, &m.Problem, &m.Question, &m.Answer, &m.Public, moment{&m.AskedAt}, moment{&m.AnsweredAt}}
	}, `SELECT id, asker, problem, question, answer, public, asked_at, answered_at FROM messages
		WHERE ?1 IN ('', asker) OR public ORDER BY answered_at > 0, answered_at DESC, id`, reader)
}

// AddMessage stores a question or an announcement.
func (s *Store) AddMessage(ctx context.Context, m Message) error {
	return s.changeOne(ctx, nil, "INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
		m.Asker, m.Problem, m.Question, m.Answer, m.Public, moment{&m.AskedAt}, moment{&m.AnsweredAt})
}

// Answer gives or replaces the answer to a question.
func (s *Store) Answer(ctx context.Context, id int64, answer string, public bool) error {
	return s.changeOne(ctx, ErrNoMessage, "UPDATE messages SET answer = ?, public = ?, answered_at = ? WHERE id = ?", answer, public, time.Now().UnixMilli(), id)
}

// DeleteMessage withdraws a question or an announcement.
func (s *Store) DeleteMessage(ctx context.Context, id int64) error {
	return s.changeOne(ctx, ErrNoMessage, "DELETE FROM messages WHERE id = ?", id)
}
