package roster

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

// Keeper reads the roster again only when it has changed, in this process or another.
type Keeper struct {
	Store *store.Store
	// Now is the school's clock.
	Now    func() time.Time
	latest atomic.Pointer[Roster]
}

// Read returns the roster as it is now.
func (k *Keeper) Read(ctx context.Context) (*Roster, error) {
	r, err := k.read(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.People, (*Person).awaitsLogin) {
		k.latest.Store(r)
		return r, nil
	}
	if err := k.Transact(ctx, func(c Change) error { return c.giveLogins(ctx) }, nil); err != nil {
		return nil, err
	}
	return k.Read(ctx)
}

func (k *Keeper) read(ctx context.Context) (*Roster, error) {
	r := k.latest.Load()
	// A change that comes between the queries raises the revision, and they are made again.
	for {
		school, err := k.Store.School(ctx)
		if err != nil || r != nil && r.Revision == school.Revision {
			return r, err
		}
		if r, err = load(ctx, k.Store.Queries); err != nil {
			return nil, err
		}
	}
}

// Change is a transaction, with the roster as it was at its start.
type Change struct {
	*store.Queries
	Before *Roster
	Now    store.Time
	// TeacherID is whose change it is, or 0 for one from a terminal.
	TeacherID int64
	*Purpose
}

// Purpose is what a change says of itself, in case it moves a mark.
type Purpose struct {
	// Reason is kept with each mark that moves. It names no pupil, as one may be erased later.
	Reason message.Text
	// NeedsNoYes is set if moving marks is the change's stated job.
	NeedsNoYes bool
	// Giver's marks become Heir's, if the change is a merge.
	Giver, Heir int64
}

// Because says why marks may move.
func (p *Purpose) Because(reason message.Text) { p.Reason = reason }

// Intended says that moving marks is what was asked for. The moves are still recorded.
func (p *Purpose) Intended() { p.NeedsNoYes = true }

// Reread returns the roster as the change has left it so far.
func (c Change) Reread(ctx context.Context) (*Roster, error) { return load(ctx, c.Queries) }

// Transact runs work with no other writer, so what it checks in the roster still holds when it is stored.
// If check is not nil, it is then given the new roster, and may refuse it.
// Whatever could move a mark goes through the school's gate, which calls this.
func (k *Keeper) Transact(ctx context.Context, work func(Change) error, check func(Change, *Roster) error) error {
	var after *Roster
	err := k.Store.Write(ctx, func(q *store.Queries) error {
		c, err := k.begin(ctx, q)
		if err != nil {
			return err
		}
		if err := q.RaiseRevision(ctx); err != nil {
			return err
		}
		if err := work(c); err != nil || check == nil {
			return err
		}
		if after, err = c.Reread(ctx); err != nil {
			return err
		}
		if err := c.dealRows(ctx, after); err != nil {
			return err
		}
		return check(c, after)
	})
	if err == nil && after != nil {
		k.latest.Store(after)
	}
	return err
}

func (k *Keeper) begin(ctx context.Context, q *store.Queries) (Change, error) {
	c := Change{Queries: q, Before: k.latest.Load(), Now: store.At(k.Now()), Purpose: &Purpose{}}
	school, err := q.School(ctx)
	if err == nil && (c.Before == nil || c.Before.Revision != school.Revision) {
		c.Before, err = load(ctx, q)
	}
	return c, err
}
