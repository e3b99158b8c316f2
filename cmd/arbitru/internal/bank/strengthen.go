package bank

import (
	"context"
	"time"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/strengthen"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Strengthening is a search for new tests for one version. It changes nothing, and a restart forgets it.
type Strengthening struct {
	Problem  Problem
	For      time.Duration
	Running  bool
	Progress strengthen.Progress
	Result   strengthen.Result
	Failure  error
}

type search struct {
	problem Problem
	length  time.Duration
	job     *background.Job[strengthen.Progress, strengthen.Result]
}

// AskStrengthening starts a search, unless that very one is running. It refuses while another is.
func (b *Bank) AskStrengthening(p Problem, length time.Duration) error {
	j := b.jobs
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, other := range j.searches {
		switch {
		case other.job.State().Done:
		case other.problem.VersionID == p.VersionID:
			return nil
		default:
			return i18n.Refuse(i18n.Conflict, "bank.strengthening_other", "name", other.problem.Name)
		}
	}
	work := func(ctx context.Context, tell func(strengthen.Progress)) (strengthen.Result, error) {
		return j.strengthen(ctx, p, length, tell)
	}
	j.searches[p.BankID] = search{p, length, background.Start(j.searching, work)}
	return nil
}

func (j *jobs) strengthen(
	ctx context.Context, p Problem, length time.Duration, tell func(strengthen.Progress),
) (strengthen.Result, error) {
	limit := length + longestCheck
	ctx, stop := context.WithTimeout(judge.InBackground(ctx), limit)
	defer stop()
	result, err := strengthen.Run(ctx, strengthen.Options{
		Judge: j.judge.Local, Stored: &j.judge, Progress: tell,
		Problem: p.Problem, For: length, Filter: store.Filter{Problem: p.Name, BankID: p.BankID},
	})
	if ctx.Err() != nil {
		err = i18n.Refuse(i18n.Conflict, "bank.check_too_long", "minutes", int(limit.Minutes()))
	}
	return result, err
}

// StrengtheningOf returns the latest search for a version, or nil.
func (b *Bank) StrengtheningOf(p Problem) *Strengthening {
	b.jobs.mu.Lock()
	defer b.jobs.mu.Unlock()
	latest, found := b.jobs.searches[p.BankID]
	if !found || latest.problem.VersionID != p.VersionID {
		return nil
	}
	state := latest.job.State()
	return &Strengthening{latest.problem, latest.length, !state.Done, state.Progress, state.Result, state.Err}
}

// AddTests saves a change to the newest version as a draft.
func (b *Bank) AddTests(ctx context.Context, p Problem, change strengthen.Change) error {
	edit, err := b.Edit(ctx, p)
	if err != nil {
		return err
	}
	for name, data := range change.Files {
		edit.write(name, data)
	}
	_, err = edit.Save(ctx, Draft{Name: p.Name, After: p.VersionID})
	return err
}
