package school

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/plaintext"
)

// longestMessage, in characters, also bounds a teacher's notes and comments.
const longestMessage = 2000

func tidyMessage(text string, optional bool) (string, error) {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	if text == "" && !optional || utf8.RuneCountInString(text) > longestMessage {
		return "", i18n.Refuse(i18n.Invalid, "refusal.bad_message", "most", longestMessage)
	}
	return plaintext.Printable(text), nil
}

// Message is a question with its answer, if it has one yet, or an announcement: a public answer that no one asked for.
type Message struct {
	store.Message
	// Asker is empty for another pupil's question.
	Asker string
}

// IsAnnouncement reports whether no one asked.
func (m Message) IsAnnouncement() bool { return m.Question == "" }

// readable keeps the messages that the viewer may read. A teacher may read all. Pupils get their own and the public
// ones, but none about a problem that is not open.
func (v View) readable(all []store.Message) (messages []Message) {
	for _, m := range all {
		a, own := v.roster.Assignment(m.AssignmentID), m.AskerID == v.Who.ID
		if !v.Sees(a) {
			continue
		}
		open := m.Problem == "" || roster.HasProblem(v.Problems(a), m.Problem)
		toldToAll := m.Public && a.Includes(v.Who)
		if !v.Who.Teacher && (!open || !own && !toldToAll) {
			continue
		}
		message := Message{Message: m}
		if asker := v.roster.Person(m.AskerID); asker != nil && (own || v.Who.Teacher) {
			message.Asker = asker.Name
		}
		messages = append(messages, message)
	}
	return messages
}

// Messages lists an assignment's messages: the unanswered first, then the latest.
func (v View) Messages(ctx context.Context, a *roster.Assignment) ([]Message, error) {
	all, err := v.school.Store.Messages(ctx, a.ID)
	return v.readable(all), err
}

// News lists, over all assignments, the latest answers and announcements and then the questions that wait.
func (v View) News(ctx context.Context) ([]Message, error) {
	const fresh = 12 * time.Hour
	all, err := v.school.Store.OpenOrRecentMessages(ctx, store.At(v.Now.Add(-fresh)))
	return v.readable(all), err
}

// Post stores a pupil's question or a teacher's announcement, on a problem or, if that is empty, on none.
func (v View) Post(ctx context.Context, a *roster.Assignment, problem, text string) (err error) {
	if problem != "" && !roster.HasProblem(v.Problems(a), problem) {
		return ErrNotFound
	}
	if text, err = tidyMessage(text, false); err != nil {
		return err
	}
	m := store.AddMessageParams{AssignmentID: a.ID, Problem: problem, AskedAt: store.At(v.Now)}
	switch {
	case v.Who.Teacher:
		m.Answer, m.Public, m.AnsweredAt = text, true, m.AskedAt
	case v.school.asking.Allow(v.key()):
		m.AskerID, m.Question = v.Who.ID, text
	default:
		return ErrTooOften
	}
	return v.school.Store.Write(ctx, func(q *store.Queries) error { return q.AddMessage(ctx, m) })
}

// Answer is the teacher's reply, to the asker or to everyone. It returns the id of the question's assignment.
func (v View) Answer(ctx context.Context, id int64, text string, public bool) (int64, error) {
	return v.changeMessage(ctx, id, func(q *store.Queries) (err error) {
		if text, err = tidyMessage(text, false); err != nil {
			return err
		}
		return q.AnswerMessage(ctx, text, public, store.At(v.Now), id)
	})
}

// DeleteMessage withdraws a question or an announcement, and returns the id of its assignment.
func (v View) DeleteMessage(ctx context.Context, id int64) (int64, error) {
	return v.changeMessage(ctx, id, func(q *store.Queries) error { return q.DeleteMessage(ctx, id) })
}

func (v View) changeMessage(ctx context.Context, id int64, change func(*store.Queries) error) (int64, error) {
	m, err := v.school.Store.MessageByID(ctx, id)
	teaches := v.Who.Teacher && v.Sees(v.roster.Assignment(m.AssignmentID))
	if errors.Is(err, store.ErrNotFound) || err == nil && !teaches {
		return 0, ErrNotFound
	}
	if err != nil {
		return 0, err
	}
	return m.AssignmentID, v.school.Store.Write(ctx, change)
}
