package school

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/plaintext"
)

// LongestMessage is in characters.
const LongestMessage = 2000

// ErrBadMessage is for a question, an answer or an announcement.
var ErrBadMessage = fmt.Errorf("write 1 to %d characters", LongestMessage)

func tidyMessage(text string) (string, error) {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	if text == "" || utf8.RuneCountInString(text) > LongestMessage {
		return "", ErrBadMessage
	}
	return plaintext.Printable(text), nil
}

// Messages gives a teacher all. A pupil gets their own and the public ones, but not who asked those, nor any on a problem that is not open.
func (v View) Messages(ctx context.Context) ([]store.Message, error) {
	if v.Who.Teacher {
		return v.contest.db.Messages(ctx, "")
	}
	all, err := v.contest.db.Messages(ctx, v.Who.Name)
	all = slices.DeleteFunc(all, func(m store.Message) bool {
		_, unseen := v.Problem(m.Problem)
		return m.Problem != "" && unseen != nil || m.Asker != v.Who.Name && !v.TakesPart(v.Who)
	})
	for i := range all {
		if all[i].Asker != v.Who.Name {
			all[i].Asker = ""
		}
	}
	return all, err
}

// Post stores a pupil's question or a teacher's announcement, on a problem or, if that is empty, on none.
func (v View) Post(ctx context.Context, problem, text string) (err error) {
	if _, err := v.Problem(problem); problem != "" && err != nil {
		return err
	}
	if text, err = tidyMessage(text); err != nil {
		return err
	}
	if v.Who.Teacher {
		return v.contest.db.AddMessage(ctx, store.Message{Problem: problem, Answer: text, Public: true, AskedAt: v.Now, AnsweredAt: v.Now})
	}
	if !v.contest.asking.Allow(v.Who.Name) {
		return ErrTooOften
	}
	return v.contest.db.AddMessage(ctx, store.Message{Asker: v.Who.Name, Problem: problem, Question: text, AskedAt: v.Now})
}

// Answer is the teacher's reply, to the asker or to everyone.
func (c *Contest) Answer(ctx context.Context, id int64, text string, public bool) (err error) {
	if text, err = tidyMessage(text); err != nil {
		return err
	}
	if err = c.db.Answer(ctx, id, text, public); errors.Is(err, store.ErrNoMessage) {
		return ErrNotFound
	}
	return err
}
