package school

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A note is a teacher's message to some pupils. Each gets a copy of their own, which says nothing of the others.

// mostChosen bounds the submissions that one request may name.
const mostChosen = 300

// Chosen returns some submissions of an assignment, briefly, for a teacher who may read them all.
func (v View) Chosen(ctx context.Context, a *roster.Assignment, ids []int64) (chosen []store.Result, err error) {
	if len(ids) > mostChosen {
		return nil, i18n.Refuse(i18n.TooLarge, "refusal.too_many_chosen", "most", mostChosen)
	}
	if len(ids) == 0 || !v.Who.Teacher {
		return nil, ErrNotFound
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		r, err := v.school.Store.Brief(ctx, id, store.Latest)
		if errors.Is(err, store.ErrNotFound) || err == nil && (r.AssignmentID != a.ID || !v.MayRead(r.Submission)) {
			return nil, ErrNotFound
		} else if err != nil {
			return nil, err
		}
		chosen = append(chosen, r)
	}
	return chosen, nil
}

// WriteTo sends a note to the owners of some submissions, and returns how many they are.
func (v View) WriteTo(ctx context.Context, a *roster.Assignment, submissions []int64, text string) (int, error) {
	chosen, err := v.Chosen(ctx, a, submissions)
	if err != nil {
		return 0, err
	}
	if text, err = tidyMessage(text, false); err != nil {
		return 0, err
	}
	var pupils []int64
	err = v.school.Store.Write(ctx, func(q *store.Queries) error {
		for _, r := range chosen {
			if slices.Contains(pupils, r.PersonID) {
				continue
			}
			pupils = append(pupils, r.PersonID)
			err := q.AddNote(ctx, store.AddNoteParams{
				AssignmentID: a.ID, AskerID: r.PersonID, Problem: r.Problem, Answer: text,
				AskedAt: store.At(v.Now), AnsweredAt: store.At(v.Now),
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	v.school.bell.ring(v.school.Now, pupils...)
	return len(pupils), err
}

// UnreadNotes lists those that the viewer has not put away, the latest first.
func (v View) UnreadNotes(ctx context.Context) ([]Message, error) {
	all, err := v.school.Store.UnreadNotes(ctx, v.Who.ID)
	return v.readable(all), err
}

// MarkNoteRead puts away one of the viewer's notes. Any other id changes nothing.
func (v View) MarkNoteRead(ctx context.Context, id int64) error {
	return v.school.Store.Write(ctx, func(q *store.Queries) error { return q.MarkNoteRead(ctx, id, v.Who.ID) })
}

// isCopyOf reports whether two messages are one note to two pupils.
func (m Message) isCopyOf(other Message) bool {
	return m.IsNote() && other.IsNote() && m.AskedAt.Equal(other.AskedAt.Time) && m.Answer == other.Answer
}

// foldNotes leaves one copy of each note, whose Asker names all who got it.
func foldNotes(all []Message) (folded []Message) {
	for _, m := range all {
		if last := len(folded) - 1; last >= 0 && m.isCopyOf(folded[last]) {
			folded[last].Asker += ", " + m.Asker
		} else {
			folded = append(folded, m)
		}
	}
	return folded
}

// deleteNote takes a note back from all of the viewer's pupils who got it.
func (v View) deleteNote(ctx context.Context, note Message) error {
	all, err := v.school.Store.Messages(ctx, note.AssignmentID)
	if err != nil {
		return err
	}
	var pupils []int64
	err = v.school.Store.Write(ctx, func(q *store.Queries) (err error) {
		for _, m := range roster.Where(v.readable(all), note.isCopyOf) {
			pupils, err = append(pupils, m.AskerID), errors.Join(err, q.DeleteMessage(ctx, m.ID))
		}
		return err
	})
	v.school.bell.ring(v.school.Now, pupils...)
	return err
}
