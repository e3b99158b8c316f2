package store

import (
	"context"
	"errors"
)

// WriteDraft is Write that does not wait for the disk. A class saves its drafts many times a second, and
// a submission must not queue behind those. A power cut may lose the last such writes, but damages nothing.
func (s *Store) WriteDraft(ctx context.Context, work func(*Queries) error) error {
	return s.writeThrough(ctx, s.unsynced, work)
}

// GiveDrafts gives one person's drafts to another, for a merge. Where both have one, the giver's becomes an
// earlier one.
func (q *Queries) GiveDrafts(ctx context.Context, heir, giver int64) error {
	return errors.Join(
		q.GiveUnrivalledDrafts(ctx, heir, giver),
		q.SetDraftsAside(ctx, giver),
		q.GiveEarlierDrafts(ctx, heir, giver),
	)
}
