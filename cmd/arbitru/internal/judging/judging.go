// Package judging is the one way from a stored submission to a stored judgement. It does only the work
// that the database does not already hold, so it can be stopped and started at any point. It knows
// nothing of people, assignments or marks.
package judging

import (
	"context"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// An Engine turns jobs into judgements, on this machine or on others. It fails only if ctx ends.
type Engine interface {
	Judge(ctx context.Context, job judge.Job) (judge.Judgement, error)
	// Jobs is how many jobs the engine can run at once just now.
	Jobs() int
}

// Judge is an engine with a database.
type Judge struct {
	Engine Engine
	// Local does what is not judging, such as the search for a failing input.
	Local *judge.Local
	Store *store.Store
	// Status shows progress.
	Status func(format string, args ...any)
}

// Task is a stored submission to bring up to date with a problem.
type Task struct {
	ID      int64
	Problem *problems.Problem
	// Afresh runs every test again. Skip is as in judge.Job. DryRun stores nothing.
	Afresh, Skip, DryRun bool
	Progress             func(judge.Progress)
}

// Outcome is what became of a task.
type Outcome struct {
	// Before is the judgement that the submission had. Unless Judged is set, it is still Result's.
	Before judge.Judgement
	// Result may hold a JE that was not stored, because a JE never replaces a score.
	Result store.Result
	Judged bool
}

// Stale reports whether a judgement has no score, lacks tests that a task wants, or was made on another version of
// its problem or of its build.
func (j Judge) Stale(ctx context.Context, made judge.Judgement, task Task) bool {
	p := task.Problem
	if !made.Verdict.Scored() || made.Skipped && !task.Skip || made.ProblemDigest != p.Digest {
		return true
	}
	// An old judgement does not say which build made it. Only a CE is then judged again, since it has nothing to lose.
	build := j.Local.Build(ctx, p, made.Language)
	return build != "" && build != made.Build && (made.Build != "" || made.Verdict == judge.CompileFailed)
}

// Update judges a submission if it is stale, and stores the judgement.
func (j Judge) Update(ctx context.Context, task Task) (Outcome, error) {
	result, err := j.Store.Result(ctx, task.ID, store.Latest)
	before := result.Judgement
	if err != nil || !task.Afresh && !j.Stale(ctx, before, task) {
		return Outcome{Before: before, Result: result}, err
	}
	job := judge.Job{
		Problem: task.Problem, Time: result.TimeOverride, Memory: result.MemoryOverride,
		Skip: task.Skip, Progress: task.Progress,
	}
	if job.Source, err = j.Store.Source(ctx, task.ID); err != nil {
		return Outcome{}, err
	}
	if !task.Afresh {
		job.Previous = &before
	}
	if result.Judgement, err = j.Engine.Judge(ctx, job); err != nil {
		return Outcome{}, err
	}
	result.Limits = job.Limits()
	outcome := Outcome{Before: before, Result: result, Judged: true}
	// The judge's failure never takes the place of a score, and is not stored twice.
	if task.DryRun || result.Judgement.Verdict == judge.JudgeError && before.Verdict != judge.Pending {
		return outcome, nil
	}
	record := j.Store.Record
	if before.Verdict == judge.Pending {
		record = j.Store.RecordFirst
	}
	// Finished work is kept even if Ctrl-C comes now.
	return outcome, record(context.WithoutCancel(ctx), task.ID, result.Judgement, result.Limits)
}
