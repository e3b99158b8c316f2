package bank

import (
	"context"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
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

// strengthenings holds the latest of each problem. One runs at a time, as each takes half of the judge.
type strengthenings struct {
	mu     sync.Mutex
	latest map[int64]*Strengthening
	asked  signal
}

func (s *strengthenings) running() *Strengthening {
	for _, one := range s.latest {
		if one.Running {
			return one
		}
	}
	return nil
}

// AskStrengthening starts a search, unless that very one is running.
func (b *Bank) AskStrengthening(p Problem, length time.Duration) error {
	s := &b.strengthenings
	s.mu.Lock()
	defer s.mu.Unlock()
	if busy := s.running(); busy != nil && busy.Problem.VersionID == p.VersionID {
		return nil
	} else if busy != nil {
		return i18n.Refuse(i18n.Conflict, "bank.strengthening_other", "name", busy.Problem.Name)
	}
	if s.latest == nil {
		s.latest = map[int64]*Strengthening{}
	}
	s.latest[p.BankID] = &Strengthening{Problem: p, For: length, Running: true}
	s.asked.nudge()
	return nil
}

// StrengtheningOf returns the latest search for a version, or nil.
func (b *Bank) StrengtheningOf(p Problem) *Strengthening {
	s := &b.strengthenings
	s.mu.Lock()
	defer s.mu.Unlock()
	if found := s.latest[p.BankID]; found != nil && found.Problem.VersionID == p.VersionID {
		return new(*found)
	}
	return nil
}

// KeepStrengthening runs the searches that are asked for, until ctx ends.
func (b *Bank) KeepStrengthening(ctx context.Context, j judging.Judge) {
	s := &b.strengthenings
	change := func(apply func(running *Strengthening)) {
		s.mu.Lock()
		defer s.mu.Unlock()
		apply(s.running())
	}
	// Workers cannot get a version that is not stored.
	j.Engine = j.Local
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.asked.nudged():
		}
		options := strengthen.Options{Judge: j.Local, Stored: &j, Progress: func(p strengthen.Progress) {
			change(func(running *Strengthening) { running.Progress = p })
		}}
		change(func(running *Strengthening) {
			p := running.Problem
			options.Problem, options.For, options.Filter = p.Problem, running.For, store.Filter{Problem: p.Name, BankID: p.BankID}
		})
		timed, stop := context.WithTimeout(judge.InBackground(ctx), options.For+longestCheck)
		result, err := strengthen.Run(timed, options)
		if timed.Err() != nil {
			err = i18n.Refuse(i18n.Conflict, "bank.check_too_long", "minutes", int((options.For + longestCheck).Minutes()))
		}
		stop()
		change(func(running *Strengthening) { running.Running, running.Result, running.Failure = false, result, err })
	}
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
