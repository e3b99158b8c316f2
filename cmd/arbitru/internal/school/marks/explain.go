package marks

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Explain finds, for each mark that is not full, the lines at fault. A mark stands without them, so it goes on
// after calling failure, as where only a worker has the compiler.
func (g Grader) Explain(ctx context.Context, book Gradebook, failure func(*Mark, error)) error {
	for i, p := range book.Problems {
		failed := slices.DeleteFunc(book.Marks(i), func(mark *Mark) bool {
			return mark.Judgement.Verdict == judge.Accepted || !mark.Judgement.Verdict.Scored()
		})
		err := g.Each(ctx, "explained", len(failed), g.Local.Jobs, func(ctx context.Context, i int) error {
			mark := failed[i]
			source, err := g.Store.Source(ctx, mark.ID)
			if err != nil {
				return err
			}
			if err := g.find(ctx, judge.Job{Problem: p, Source: source}, mark); err != nil && ctx.Err() == nil {
				failure(mark, err)
			}
			mark.Judgement.CompileLog = g.Local.NamedLog(source, mark.Judgement.CompileLog)
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// find works once for each judgement.
func (g Grader) find(ctx context.Context, job judge.Job, mark *Mark) error {
	latest, err := g.Store.Brief(ctx, mark.ID, store.Latest)
	if err != nil {
		return err
	}
	var stored bool
	if mark.Findings, stored, err = g.Store.Findings(ctx, latest); stored || err != nil {
		return err
	}
	if mark.Findings, err = g.Local.Explain(ctx, job, mark.Judgement); err != nil {
		return err
	}
	return g.Store.SaveFindings(ctx, latest, mark.Findings)
}
