package bank

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/author"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// longestCheck keeps one problem from holding up all the others.
const longestCheck = 15 * time.Minute

// checks wakes the one goroutine that verifies. What it has to do is in the database, and so outlives a restart.
type checks struct {
	making sync.Once
	wake   chan struct{}
}

func (c *checks) nudged() chan struct{} {
	c.making.Do(func() { c.wake = make(chan struct{}, 1) })
	return c.wake
}

func (c *checks) nudge() {
	select {
	case c.nudged() <- struct{}{}:
	default:
	}
}

// AskFindings has a version verified, or verified again.
func (b *Bank) AskFindings(ctx context.Context, version int64) error {
	defer b.checks.nudge()
	return b.Store.Write(ctx, func(q *store.Queries) error { return q.SetFindings(ctx, awaited, version) })
}

// KeepVerifying verifies the versions that await it, one at a time and on part of the judge, until ctx ends.
func (b *Bank) KeepVerifying(ctx context.Context, local *judge.Local, logf func(format string, args ...any)) {
	for ctx.Err() == nil {
		id, err := b.Store.NextToVerify(ctx)
		if err == nil {
			err = b.verifyWhileAwaited(ctx, local, id)
		}
		if err == nil || ctx.Err() != nil {
			continue
		}
		var retry <-chan time.Time
		if !errors.Is(err, store.ErrNotFound) {
			logf("warning: a problem in the bank will be checked again: %v", err)
			retry = time.After(10 * time.Second)
		}
		select {
		case <-ctx.Done():
		case <-b.checks.nudged():
		case <-retry:
		}
	}
}

// verifyWhileAwaited gives up on a version that is edited or discarded meanwhile.
func (b *Bank) verifyWhileAwaited(ctx context.Context, local *judge.Local, id int64) error {
	work, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan Findings)
	go func() { done <- b.verify(work, local, id) }()
	for {
		select {
		case <-b.checks.nudged():
			if version, _ := b.Store.BankVersionByID(ctx, id); version.Findings != awaited {
				stop()
			}
		case found := <-done:
			text, err := json.Marshal(found)
			if err != nil || work.Err() != nil {
				return err
			}
			return b.Store.Write(ctx, func(q *store.Queries) error { return q.SetFindings(ctx, string(text), id) })
		}
	}
}

func (b *Bank) verify(ctx context.Context, local *judge.Local, id int64) Findings {
	ctx, stop := context.WithTimeout(judge.InBackground(ctx), longestCheck)
	defer stop()
	var v author.Verification
	p, err := b.Version(ctx, id)
	if err == nil {
		v, err = author.Tools{Judge: local, Problem: p.Problem, Status: func(string, ...any) {}}.Verify(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return Findings{Done: true, Failure: i18n.Text("bank.check_too_long", "minutes", int(longestCheck.Minutes()))}
	case err != nil:
		return Findings{Done: true, Failure: i18n.TextOf(err)}
	default:
		return summarise(p.Problem, v)
	}
}
