package grading

import (
	"context"
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// A failing input is worth showing only if a pupil can read it, and a class cannot wait long for each.
const (
	readableInput = 1000
	searchTime    = 2 * time.Second
	shrinkTime    = 3 * time.Second
)

// FindCounterexamples finds, for each mark with a wrong answer or a crash, the smallest input that shows it.
func (g Grader) FindCounterexamples(ctx context.Context, book Gradebook) error {
	for i, p := range book.Problems {
		if book.InUse[p.Name] != nil {
			continue
		}
		// Without a description, an input cannot be shrunk and would be a hidden test.
		if p.Description == nil || p.Model == nil || p.Check.Interactor != nil || p.Task.Type == problems.OutputTask {
			continue
		}
		wrong := slices.DeleteFunc(book.Entries(i), func(entry *Entry) bool {
			return !entry.Judgement.Verdict.Scored() ||
				!slices.ContainsFunc(entry.Judgement.Tests, func(test judge.TestResult) bool {
					return test.Verdict == judge.WrongAnswer || test.Verdict == judge.Partial ||
						test.Verdict == judge.RuntimeError
				})
		})
		err := g.Each(ctx, "searched for a small failing input", len(wrong), g.Local.Jobs,
			func(ctx context.Context, i int) error {
				return g.counterexample(ctx, p, wrong[i])
			})
		if err != nil {
			return err
		}
	}
	return nil
}

func (g Grader) counterexample(ctx context.Context, p *problems.Problem, entry *Entry) error {
	found, searched, err := g.Store.Counterexample(ctx, entry.ID)
	if err == nil && !searched {
		if found, err = g.search(ctx, p, entry); err == nil {
			err = g.Store.SaveCounterexample(ctx, entry.ID, found)
		}
	}
	if found.Input != "" {
		entry.Counterexample = &found
	}
	return err
}

func (g Grader) search(ctx context.Context, p *problems.Problem, entry *Entry) (none store.Counterexample, err error) {
	source, err := g.Store.Source(ctx, entry.ID)
	if err != nil {
		return none, err
	}
	bench := g.Local.Workbench(p)
	defer bench.Close()
	program, err := bench.Compile(ctx, source)
	if err != nil {
		return none, err
	}
	defer program.Close()
	tools := author.Tools{Judge: g.Local, Problem: p, Status: func(message.Text) {}}
	result, err := tools.Stress(ctx, program, searchTime, shrinkTime)
	if _, modelFailed := errors.AsType[*judge.ProblemError](err); modelFailed {
		return none, ctx.Err()
	}
	f := result.Failure
	if err != nil || f == nil || len(f.Input) > readableInput {
		return none, err
	}
	shown := func(text string) string { return plaintext.Printable(text[:min(len(text), 2*readableInput)]) }
	return store.Counterexample{
		Input: shown(string(f.Input)), Answer: shown(string(f.Answer)), Output: shown(f.Trial.Output),
		Reason: f.Trial.Reason,
	}, nil
}

// Source returns a mark's source as it is stored.
func (g Grader) Source(ctx context.Context, entry *Entry) ([]byte, error) {
	source, err := g.Store.Source(ctx, entry.ID)
	return source.Data, err
}
