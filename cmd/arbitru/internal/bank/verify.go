package bank

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// longestCheck keeps one problem from holding up all the others.
const longestCheck = 15 * time.Minute

// A signal wakes the one goroutine that does some kind of work.
type signal struct {
	making sync.Once
	wake   chan struct{}
}

func (c *signal) nudged() chan struct{} {
	c.making.Do(func() { c.wake = make(chan struct{}, 1) })
	return c.wake
}

func (c *signal) nudge() {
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
	// A "bank add" that is killed beside a server leaves pieces that no later command may come to clear.
	tidying := time.NewTicker(5 * time.Minute)
	defer tidying.Stop()
	for ctx.Err() == nil {
		_ = b.Store.ClearDeadPieces(ctx, 0) // it is tried again at the next turn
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
		case <-tidying.C:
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
		v, err = Examine(ctx, author.Tools{Judge: local, Problem: p.Problem, Status: func(string, ...any) {}})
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

// tryChecker is for an archive with no solution, whose checker nothing else runs before a pupil's submission does.
// It is given the answer of one test, which it need not accept: an answer may be only a hint for it.
func tryChecker(ctx context.Context, local *judge.Local, p *problems.Problem, v *author.Verification) error {
	if p.Check.Program == nil || p.Check.Interactor != nil || len(v.Solutions) > 0 {
		return nil
	}
	bench, test := local.Workbench(p), p.Tests(p.Seed)[0]
	defer bench.Close()
	files, err := bench.Files(ctx, test)
	if err != nil {
		return err
	}
	defer files.Close()
	_, err = bench.Check(ctx, files.Case, io.NewSectionReader(files.Answer, 0, files.Answer.Size()))
	check := author.Check{Subject: "checker"}
	if _, own := errors.AsType[*judge.ProblemError](err); own {
		check.Faults, v.Faulty, err = []string{err.Error()}, []string{test.Name}, nil
	}
	v.Checks = append(v.Checks, check)
	return err
}
