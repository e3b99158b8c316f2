package store

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/judge"
)

// These are what the schemas after the first added. Every later file in testdata was made from them.
var (
	sampleTime   = At(time.UnixMilli(1_790_000_000_000))
	samplePerson = PeopleRow{ID: 1, Name: "Ștefan O'Pupil", Login: "stefan.o.pupil", Account: true}
	sampleRound  = Assignment{
		ID: 1, Title: "Round 1", StartsAt: sampleTime, DueAt: At(sampleTime.Add(time.Hour)),
		Feedback: "score", Attempts: "last", Scoreboard: true, Contest: true, Edition: 1,
	}
	sampleMessage = Message{1, "gondola", "Why?", "Because.", true, sampleTime, sampleTime, 1, 1, false}
	sampleLab     = Lab{1, "lab", "certificate", "not a real key"}
	sampleWorker  = Worker{"pc01", "public", false, true, sampleTime, "host", 2, 0.5, []string{"c: gcc", "cpp: g++"}, []string{"c"}, ""}
)

func saveLaterSamples(t *testing.T, s *Store) {
	ctx, a, m := t.Context(), sampleRound, sampleMessage
	failure := func(_ any, err error) error { return err }
	id, err := s.Submit(ctx, Submission{PersonID: 1, Problem: "remote"}, sampleSource)
	remote := judge.Judgement{Verdict: judge.CompileFailed, Worker: "pc01", Tests: []judge.TestResult{{Example: true}}}
	check(t, errors.Join(
		err, s.RecordFirst(ctx, id, remote, judge.Limits{}), failure(s.Lab(ctx, sampleLab)),
		s.SetLogin(ctx, samplePerson.Login, 1), s.SetPasswordHash(ctx, "hash", 1), s.SetToken(ctx, Digest("token"), 1),
		s.StartSession(ctx, Digest("session"), 1, At(sampleTime.AddDate(500, 0, 0))),
		failure(s.AddClass(ctx, "5A", "")), s.JoinClass(ctx, 1, 1, Time{}), s.SetLanguage(ctx, "ro"),
		failure(s.AddAssignment(ctx, Time{})), failure(s.SaveAssignment(ctx, SaveAssignmentParams{
			Title: a.Title, StartsAt: a.StartsAt, DueAt: a.DueAt, Feedback: a.Feedback, Attempts: a.Attempts,
			Scoreboard: true, Contest: true, ID: 1,
		})), s.AddAssignmentClass(ctx, 1, 1, Time{}),
		s.SaveAssignmentProblem(ctx, SaveAssignmentProblemParams{AssignmentID: 1, Name: "a", Hidden: true}),
		s.SaveAssignmentProblem(ctx, SaveAssignmentProblemParams{AssignmentID: 1, Name: "b", Hidden: true}),
		s.AddMessage(ctx, AddMessageParams{1, 1, m.Problem, m.Question, m.Answer, true, sampleTime, sampleTime}),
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
	var hidden []string
	for _, p := range got(s.AssignmentProblems(ctx)).([]AssignmentProblem) {
		if p.Hidden {
			hidden = append(hidden, p.Name)
		}
	}
	slices.Sort(hidden)
	for i, pair := range [][2]any{
		{samplePerson, got(s.People(ctx)).([]PeopleRow)[0]}, {"hash", got(s.PasswordHash(ctx, 1))},
		{int64(1), got(s.PersonByToken(ctx, Digest("token")))}, {int64(1), got(s.PersonBySession(ctx, Digest("session"), At(time.Now())))},
		{[]Class{{ID: 1, Name: "5A"}}, got(s.Classes(ctx))}, {[]Membership{{ID: 1, PersonID: 1, ClassID: 1}}, got(s.Memberships(ctx))},
		{[]Assignment{sampleRound}, got(s.Assignments(ctx))}, {[]AssignmentClass{{AssignmentID: 1, ClassID: 1}}, got(s.AssignmentClasses(ctx))},
		{[]string{"a", "b"}, hidden}, {"ro", got(s.School(ctx)).(SchoolRow).Language},
		{[]Message{sampleMessage}, got(s.Messages(ctx, 1))},
		{sampleLab, got(s.Lab(ctx, Lab{}))}, {[]Worker{sampleWorker}, got(s.Workers(ctx))},
		{"pc01", remote.Worker}, {true, remote.Tests[0].Example},
	} {
		if diff := cmp.Diff(pair[0], pair[1]); diff != "" {
			t.Errorf("sample %d: %s", i, diff)
		}
	}
}

func TestAPendingSubmissionIsJudgedOnce(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	id, err := s.Submit(t.Context(), Submission{PersonID: personNamed(t, s, "ana")}, sampleSource)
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
	now := At(time.Now())
	check(t, s.StartSession(t.Context(), "old", personNamed(t, s, "ana"), now))
	if _, err := s.PersonBySession(t.Context(), "old", now); !errors.Is(err, ErrNotFound) {
		t.Error(err)
	}
}
