package school

import (
	"cmp"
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

// Message is a question with its answer, if it has one yet; or else an answer that no one asked for, which is an
// announcement if it is public, and otherwise a note.
type Message struct {
	store.Message
	// Assignment is a practice only for a note.
	Assignment *roster.Assignment
	// Asker is empty for another pupil's question. For a note, it is who got it.
	Asker string
}

// IsAnnouncement reports whether a teacher told it to all, unasked.
func (m Message) IsAnnouncement() bool { return m.Question == "" && m.Public }

// IsNote reports whether a teacher told it to one pupil, unasked.
func (m Message) IsNote() bool { return m.Question == "" && !m.Public }

// readable keeps the messages that the viewer may read. A teacher may read all but the notes to others' pupils. Pupils
// get their own and the public ones, but none about a problem that is not open.
func (v View) readable(all []store.Message) (messages []Message) {
	for _, m := range all {
		a, own := v.assignmentOrPractice(m.AssignmentID), m.AskerID == v.Who.ID
		if !v.Sees(a) {
			continue
		}
		open := m.Problem == "" || a.IsPractice() || roster.HasProblem(v.Problems(a), m.Problem)
		toldToAll := m.Public && a.Includes(v.Who)
		if !v.Who.Teacher && (!open || !own && !toldToAll) {
			continue
		}
		if own && v.PredatesExam(m.AskedAt.Time) {
			continue
		}
		message, asker := Message{Message: m, Assignment: a}, v.roster.Person(m.AskerID)
		if message.IsNote() && !own && !v.Oversees(a, asker) {
			continue
		}
		if asker != nil && (own || v.Who.Teacher) {
			message.Asker = asker.Name
		}
		messages = append(messages, message)
	}
	return messages
}

// Messages lists an assignment's messages: the unanswered first, then the latest.
func (v View) Messages(ctx context.Context, a *roster.Assignment) ([]Message, error) {
	all, err := v.school.Store.Messages(ctx, a.ID)
	return foldNotes(v.readable(all)), err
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
	m, err := v.taughtMessage(ctx, id)
	if err != nil || m.IsNote() {
		return 0, cmp.Or(err, ErrNotFound)
	}
	if text, err = tidyMessage(text, false); err != nil {
		return m.AssignmentID, err
	}
	return m.AssignmentID, v.school.Store.Write(ctx, func(q *store.Queries) error {
		return q.AnswerMessage(ctx, text, public || m.IsAnnouncement(), store.At(v.Now), id)
	})
}

// DeleteMessage withdraws a question, an announcement or a note, and returns the id of its assignment.
func (v View) DeleteMessage(ctx context.Context, id int64) (int64, error) {
	m, err := v.taughtMessage(ctx, id)
	if err != nil {
		return 0, err
	}
	if m.IsNote() {
		return m.AssignmentID, v.deleteNote(ctx, m)
	}
	return m.AssignmentID, v.school.Store.Write(ctx, func(q *store.Queries) error { return q.DeleteMessage(ctx, id) })
}

// taughtMessage finds a message that the viewer may read as a teacher.
func (v View) taughtMessage(ctx context.Context, id int64) (Message, error) {
	m, err := v.school.Store.MessageByID(ctx, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Message{}, err
	}
	found := v.readable([]store.Message{m})
	if !v.Who.Teacher || len(found) == 0 || found[0].Assignment.IsPractice() {
		return Message{}, ErrNotFound
	}
	return found[0], nil
}
