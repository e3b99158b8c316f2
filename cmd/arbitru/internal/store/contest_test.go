package store

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/judge"
)

// These are what the second and third schemas added. Every later file in testdata was made from them.
var (
	sampleTime     = time.UnixMilli(1_790_000_000_000)
	sampleAccount  = Account{Name: "Ștefan O'Pupil", Login: "stefan.o.pupil", Class: "5A", PasswordHash: "hash"}
	sampleSettings = Settings{"Round 1", "5A", sampleTime, time.Time{}, sampleTime.Add(time.Hour), "score", "last", true, "ro", []string{"a", "b"}}
	sampleMessage  = Message{1, "Ștefan O'Pupil", "gondola", "Why?", "Because.", true, sampleTime, sampleTime}
	sampleLab      = Lab{"lab", "certificate", "not a real key"}
	sampleWorker   = Worker{"pc01", "public", false, true, sampleTime, "host", 2, 0.5, []string{"c: gcc", "cpp: g++"}, []string{"c"}, nil}
)

func saveLaterSamples(t *testing.T, s *Store) {
	ctx := t.Context()
	_, errLab := s.Lab(ctx, sampleLab)
	id, errSubmit := s.Submit(ctx, Submission{Problem: "remote"}, sampleSource)
	check(t, errors.Join(
		errLab, errSubmit, s.RecordFirst(ctx, id, judge.Judgement{Verdict: judge.CompileFailed, Worker: "pc01", Tests: []judge.TestResult{{Example: true}}}, judge.Limits{}),
		s.AddAccounts(ctx, sampleAccount), s.SetToken(ctx, sampleAccount.Login, "token"), s.StartSession(ctx, sampleAccount.Name, "session", sampleTime.AddDate(500, 0, 0)),
		s.SaveSettings(ctx, sampleSettings), s.AddMessage(ctx, sampleMessage),
		s.AddWorker(ctx, "pc01", "public"), s.AllowWorker(ctx, "pc01", true), s.SawWorkers(ctx, []Worker{sampleWorker}),
	))
}

func wantLaterSamples(t *testing.T, s *Store) {
	t.Helper()
	ctx := t.Context()
	got := func(value any, err error) any {
		check(t, err)
		return value
	}
	remote := all(t, s, Filter{Problem: "remote"})[0].Judgement
	if diff := cmp.Diff(
		[]any{sampleAccount, sampleAccount, sampleSettings, []Message{sampleMessage}, sampleLab, []Worker{sampleWorker}, "pc01", true},
		[]any{
			got(s.AccountByToken(ctx, "token")), got(s.AccountBySession(ctx, "session")), got(s.Settings(ctx)), got(s.Messages(ctx, "")),
			got(s.Lab(ctx, Lab{})), got(s.Workers(ctx)), remote.Worker, remote.Tests[0].Example,
		},
	); diff != "" {
		t.Error(diff)
	}
}

func TestAPendingSubmissionIsJudgedOnce(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	id, err := s.Submit(t.Context(), Submission{}, sampleSource)
	check(t, err)
	for _, verdict := range []judge.Verdict{judge.Accepted, judge.WrongAnswer} {
		check(t, s.RecordFirst(t.Context(), id, judge.Judgement{Verdict: verdict}, judge.Limits{}))
	}
	if got := all(t, s, Filter{})[0].Judgement.Verdict; got != judge.Accepted {
		t.Errorf("the second judgement, %s, was stored too", got)
	}
}

func TestAnExpiredSessionIsNoOnes(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	check(t, errors.Join(s.AddAccounts(t.Context(), sampleAccount), s.StartSession(t.Context(), sampleAccount.Name, "old", time.Now())))
	if _, err := s.AccountBySession(t.Context(), "old"); !errors.Is(err, ErrNoAccount) {
		t.Error(err)
	}
}
