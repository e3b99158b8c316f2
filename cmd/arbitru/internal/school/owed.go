package school

import (
	"context"
	"errors"
	"time"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/store"
)

// keepUp finishes the rejudges and erases that any process has left in the database, and publishes edits of the served
// folders. It runs until ctx ends.
func (s *School) keepUp(ctx context.Context) {
	often := time.Tick(time.Second)
	seldom := time.Tick(10 * time.Second)
	rarely := time.Tick(5 * time.Minute)
	var warned string
	warn := func(err error) {
		if err != nil && ctx.Err() == nil && err.Error() != warned {
			warned = err.Error()
			s.Logf("warning: this will be tried again: %v", err)
		}
	}
	warn(s.Bank.UpdateChecks(ctx))
	for {
		select {
		case <-ctx.Done():
			return
		case <-often:
			warn(errors.Join(s.queueRejudges(ctx), s.countFinishedRejudges(ctx)))
		case <-seldom:
			s.followFolders(ctx)
			warn(errors.Join(s.Bank.UpdateChecks(ctx), s.Store.FinishErasures(ctx, 100*time.Millisecond)))
		case <-rarely:
			// A "bank add" that is killed beside a server leaves pieces that no later command may come to clear.
			_ = s.Store.ClearDeadPieces(ctx, 0) // it is tried again at the next turn
		}
	}
}

// queueRejudges queues those that have been owed since it last looked.
func (s *School) queueRejudges(ctx context.Context) error {
	s.queued.Lock()
	defer s.queued.Unlock()
	owed, err := s.Store.RejudgesAfter(ctx, s.queued.rejudge)
	for _, row := range owed {
		s.queue.Add(judging.Entry{ID: row.SubmissionID})
		s.queued.rejudge = row.ID
	}
	return err
}

// owe records in the database that some submissions are to be judged again. A preview is judged on the latest version,
// and counts only once a teacher accepts it.
func (v View) owe(ctx context.Context, submissions []int64, afresh, preview bool) error {
	err := v.school.Store.Write(ctx, func(q *store.Queries) error {
		for _, id := range submissions {
			if err := q.OweRejudge(ctx, id, v.Who.ID, afresh, preview); err != nil {
				return err
			}
		}
		return nil
	})
	return errors.Join(err, v.school.queueRejudges(ctx))
}

// EraseUnfinished reports whether someone who was erased can still be read from the database's files.
func (v View) EraseUnfinished(ctx context.Context) (bool, error) {
	owed, err := v.school.Store.Erasures(ctx)
	return len(owed) > 0, err
}
