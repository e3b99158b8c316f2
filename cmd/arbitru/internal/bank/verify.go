package bank

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// longestCheck keeps one problem from holding up all the others.
const longestCheck = 15 * time.Minute

// AskFindings has a version verified, or verified again.
func (b *Bank) AskFindings(ctx context.Context, version int64) error {
	defer b.updateChecks(ctx)
	return b.Store.Write(ctx, func(q *store.Queries) error { return q.SetFindings(ctx, awaited, version) })
}

// UpdateChecks starts a check for each version that awaits one, and stops those that are no longer awaited,
// as after an edit. What is awaited is in the database, so it outlives a restart.
func (b *Bank) UpdateChecks(ctx context.Context) error {
	j := b.jobs
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	awaiting, err := b.Store.VersionsToVerify(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	for id, job := range j.checks {
		if state := job.State(); state.Done || !slices.Contains(awaiting, id) {
			go job.Stop()
			delete(j.checks, id)
			err = errors.Join(err, state.Err)
		}
	}
	for _, id := range awaiting {
		if j.checks[id] == nil {
			j.checks[id] = background.Start(j.checking, func(ctx context.Context, _ func(struct{})) (struct{}, error) {
				return struct{}{}, b.check(ctx, id)
			})
		}
	}
	return err
}

// updateChecks follows a change. The server tries again if it fails.
func (b *Bank) updateChecks(ctx context.Context) { _ = b.UpdateChecks(ctx) }

// check stores a version's findings, unless it is stopped or they are no longer awaited.
func (b *Bank) check(ctx context.Context, id int64) error {
	if version, err := b.Store.BankVersionByID(ctx, id); err != nil || version.Findings != awaited {
		return err
	}
	found := b.verify(ctx, b.jobs.judge.Local, id)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // a check that was stopped is still awaited, and has not failed
	}
	return b.KeepFindings(ctx, id, found)
}

// KeepFindings stores what a check made of a version, for its page to show.
func (b *Bank) KeepFindings(ctx context.Context, version int64, found Findings) error {
	text, err := json.Marshal(found)
	if err != nil {
		return err
	}
	return b.Store.Write(ctx, func(q *store.Queries) error { return q.SetFindings(ctx, string(text), version) })
}

func (b *Bank) verify(ctx context.Context, local *judge.Local, id int64) Findings {
	ctx, stop := context.WithTimeout(judge.InBackground(ctx), longestCheck)
	defer stop()
	var v author.Verification
	p, err := b.Version(ctx, id)
	if err == nil {
		v, err = Examine(ctx, author.Tools{Judge: local, Problem: p.Problem, Status: func(message.Text) {}})
	}
	switch {
	case ctx.Err() != nil:
		return Findings{Done: true, Failure: i18n.Text("bank.check_too_long", "minutes", int(longestCheck.Minutes()))}
	case err != nil:
		return Findings{Done: true, Failure: message.TextOf(err)}
	default:
		return Summarise(p.Problem, v)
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
		check.Faults, v.Faulty, err = []message.Text{message.TextOf(err)}, []string{test.Name}, nil
	}
	v.Checks = append(v.Checks, check)
	return err
}
