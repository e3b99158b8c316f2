package grading

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/problem/diagnose"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Explain finds the lines at fault in each entry that is not full, unless the assignment gives no explanations. A
// search that fails, as where only a worker has the compiler, is passed to failure and stops nothing.
func (g Grader) Explain(ctx context.Context, book Gradebook, failure func(*Entry, error)) error {
	findings, which := true, store.Latest
	if a := book.Assignment; a != nil {
		findings, which = a.Explains, store.Counted
	}
	for i, p := range book.Problems {
		failed := slices.DeleteFunc(book.Entries(i), func(entry *Entry) bool {
			return entry.Judgement.Verdict == judge.Accepted || !entry.Judgement.Verdict.Scored()
		})
		err := g.Each(ctx, "explained", len(failed), g.Local.Jobs, func(ctx context.Context, i int) error {
			entry := failed[i]
			source, err := g.Store.Source(ctx, entry.ID)
			if err != nil {
				return err
			}
			if findings && entry.Judgement.ProblemDigest == p.Digest {
				err = g.find(ctx, judge.Job{Problem: p, Source: source}, entry, which)
			}
			if err != nil && ctx.Err() == nil {
				failure(entry, err)
			}
			entry.Judgement.CompileLog = g.Local.NamedLog(source, entry.Judgement.CompileLog)
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// find gives an entry its findings. They are stored, so each judgement is searched only once.
func (g Grader) find(ctx context.Context, job judge.Job, entry *Entry, which store.Which) error {
	made, err := g.Store.Brief(ctx, entry.ID, which)
	if err != nil {
		return err
	}
	var stored bool
	if entry.Findings, stored, err = g.Store.Findings(ctx, made); stored || err != nil {
		return err
	}
	if entry.Findings, err = diagnose.Explain(ctx, g.Local, job, entry.Judgement); err != nil {
		return err
	}
	return g.Store.SaveFindings(ctx, made, entry.Findings)
}

// Source returns a mark's source as it is stored.
func (g Grader) Source(ctx context.Context, entry *Entry) ([]byte, error) {
	source, err := g.Store.Source(ctx, entry.ID)
	return source.Data, err
}
