package school

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// ranking gives an assignment's rows as "1. ana: 100", or "0. ana: pending".
func (b *bench) ranking(assignment int64) (rows []string) {
	r := b.roster()
	for _, row := range must(b.Ranking(b.Context(), r, r.Assignment(assignment), nil)).Rows {
		rows = append(rows, fmt.Sprintf("%d. %s: %s", row.Place, row.Name, cmp.Or(row.Waits, row.Total.String())))
	}
	return rows
}

// award decides an appeal on the problem p.
func (b *bench) award(assignment, pupil int64, points string) error {
	b.wait(time.Second)
	return b.DecideAppeal(b.agreeing(), Appeal{
		AssignmentID: assignment, PersonID: pupil, Problem: "p", Points: points, Note: "why", Undo: points == "undo",
	})
}

func (b *bench) wantRows(got []string, want ...string) {
	b.Helper()
	if !slices.Equal(got, want) {
		b.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAppealMeetsOtherWork(t *testing.T) {
	s := newBench(t)
	ana := s.add("ana", false, "A")
	s.publish("p", graded)
	id := s.assign("p", "A")
	check(s.edit(s.agreeing(), id, func(c *Settings) {
		c.LateUntil, c.LatePenalty = s.in(9*day), store.Points{Points: units.Ratio(1, 5)}
	}))
	s.wait(2 * day)
	for _, step := range []struct {
		what string
		do   func()
		want string
	}{
		{"late work", func() { s.submit(ana, id, 2) }, "20"},
		{"an appeal has no penalty", func() { check(s.award(id, ana, "30,5")) }, "30.5"},
		{"later work that is worse", func() { s.submit(ana, id, 3) }, "30.5"},
		{"later work that is not judged", func() { must(s.send(ana, id, "p", 1)) }, "pending"},
		{"later work that is better", s.judgeAll, "40"},
		{"a new appeal", func() { check(s.award(id, ana, "35")) }, "35"},
		{"a rejudge", func() { s.publish("p", ones); s.judgeAll() }, "35"},
		{"a restart", s.restart, "35"},
		{"hiding the problem", func() { check(s.edit(s.agreeing(), id, func(c *Settings) { c.Problems[0].Hidden = true })) }, "35"},
		{"undoing", func() { check(s.award(id, ana, "undo")) }, "80"},
	} {
		step.do()
		m := s.mark(id, ana)
		got := m.Word()
		if m.Marked() {
			got = m.Points.String()
		}
		if got != step.want {
			t.Fatalf("after %s: %s, want %s", step.what, got, step.want)
		}
	}
}

func TestAnAppealIsCheckedAndRecorded(t *testing.T) {
	s := newBench(t)
	ana := s.add("ana", false, "A")
	s.publish("p", graded)
	id := s.assign("p", "A")
	for _, typed := range []string{"", "-1", "100.01", "50/100", "1.234", "1e2", "mult", "undo"} {
		if refusal, _ := errors.AsType[i18n.Error](s.award(id, ana, typed)); refusal.Text == "" {
			t.Errorf("%q is taken", typed)
		}
	}
	appeal := Appeal{AssignmentID: id, PersonID: ana, Problem: "p", Points: "40", Note: "why"}
	if err := s.DecideAppeal(s.as(s.colleague), appeal); !errors.Is(err, ErrNotFound) {
		t.Errorf("a colleague got %v", err)
	}
	check(s.arrange(s.agreeing(), s.boss, store.Arrangement{AssignmentID: id, PersonID: ana, OwnMark: "9"}))
	check(s.award(id, ana, "60"))
	check(s.award(id, ana, "60"))
	if m := s.mark(id, ana); markText(m) != "own 9" || len(m.Moves) != 2 || m.LastMove().Note != "why" {
		t.Errorf("the mark is %s, with the moves %v", markText(m), m.Moves)
	}
	if asked(s.DecideAppeal(s.as(s.boss), appeal)) == nil {
		t.Error("points were taken with no question")
	}
	appeal.Replaces = new(int64(0))
	if err := s.DecideAppeal(s.agreeing(), appeal); !errors.Is(err, ErrStale) {
		t.Errorf("an old form got %v", err)
	}
	check(s.arrange(s.agreeing(), s.boss, store.Arrangement{AssignmentID: id, PersonID: ana}))
	if s.view(s.boss).Delete(s.agreeing(), id) == nil {
		t.Error("an assignment was deleted with its appeal")
	}
	check(s.Erase(s.agreeing(), ana))
	if left := must(s.Store.AppealsIn(t.Context(), id)); len(left) > 0 {
		t.Errorf("an erase left %v", left)
	}
}

func TestAFrozenScoreboardKeepsAnAppealBack(t *testing.T) {
	s := newBench(t)
	ana := s.add("ana", false, "A")
	s.publish("p", graded)
	id := s.assign("p", "A")
	check(s.edit(s.agreeing(), id, func(c *Settings) { c.Scoreboard, c.FreezesAt = true, s.in(time.Hour) }))
	s.submit(ana, id, 1)
	s.wait(2 * time.Hour)
	check(s.award(id, ana, "90"))
	for viewer, want := range map[int64]string{ana: "50", s.boss: "90"} {
		if got := must(s.view(viewer).Standings(t.Context(), s.roster().Assignment(id))).Rows[0].Total; got.String() != want {
			t.Errorf("%d sees %v, want %s", viewer, got, want)
		}
	}
}

func TestTheRankingLeavesOutOnlyTheAbsent(t *testing.T) {
	s := newBench(t)
	ana, namesake, dan := s.add("ana", false, "A"), s.add("ana", false, "B"), s.add("dan", false, "A")
	zero, waits := s.add("zero", false, "A"), s.add("waits", false, "B")
	s.add("absent", false, "A")
	s.publish("p", graded)
	id := s.assign("p", "A", "B")
	for pupil, prints := range map[int64]int{ana: 1, namesake: 1, dan: 2, zero: 7} {
		s.submit(pupil, id, prints)
	}
	unjudged := must(s.send(waits, id, "p", 1))
	s.wantRows(s.ranking(id), "1. ana (ana): 50", "1. ana (ana.b): 50", "3. dan: 25", "4. zero: 0", "0. waits: pending")
	check(s.Store.RecordFirst(t.Context(), unjudged, judge.Judgement{Verdict: judge.JudgeError}, judge.Limits{}))
	s.wantRows(s.ranking(id)[4:], "0. waits: JE")
	check(s.award(id, waits, "75"))
	s.wantRows(s.ranking(id), "1. waits: 75", "2. ana (ana): 50", "2. ana (ana.b): 50", "4. dan: 25", "5. zero: 0")
}

func TestRowsInAppealsAndTheRanking(t *testing.T) {
	s := newBench(t)
	ana, bob, dan := s.add("ana", false, "A"), s.add("bob", false, "A"), s.add("dan", false, "A")
	s.add("absent", false, "A")
	s.publish("p", graded)
	other, id := s.publish("q", graded).Entry(), s.assign("p", "A")
	check(s.edit(s.agreeing(), id, func(c *Settings) {
		c.Test, c.Problems = true, append(c.Problems, other)
		c.Problems[0].InRows, c.Problems[1].InRows = store.RowSet(0).With(1), store.RowSet(0).With(2)
	}))
	check(s.Change(s.agreeing(), func(c roster.Change) error {
		place, err := c.AskForPlace(t.Context(), store.AskForPlaceParams{AssignmentID: id, PersonID: dan, AskedAt: c.Now})
		return errors.Join(err, c.AllowPlace(t.Context(), place),
			c.SetExamRow(t.Context(), id, ana, 1), c.SetExamRow(t.Context(), id, bob, 2))
	}))
	check(s.award(id, ana, "50"))
	if s.award(id, bob, "50") == nil {
		t.Error("an appeal was taken on another row's problem")
	}
	check(s.DecideAppeal(s.agreeing(), Appeal{AssignmentID: id, PersonID: bob, Problem: "q", Points: "50", Note: "why"}))
	check(s.Change(s.agreeing(), func(c roster.Change) error {
		err := c.FreeRows(t.Context(), c.Before.Assignment(id), 2)
		if kept := must(c.ExamRows(t.Context())); len(kept) != 3 {
			t.Errorf("those with an appeal or a place must keep their rows, but these are kept: %v", kept)
		}
		return err
	}))
	s.wantRows(s.ranking(id), "1. ana: 50", "1. bob: 50", "3. dan: 0")
	s.wantRows(s.gradebook("A"), "absent: not_due", "ana: 5.5 = 5.5", "bob: 5.5 = 5.5", "dan: not_due")
}

func TestWholeMarksAndTheMean(t *testing.T) {
	s := newBench(t)
	ana := s.add("ana", false, "A", "B")
	s.publish("p", graded)
	half, under := s.assign("p", "A", "B"), s.assign("p", "A", "B")
	class := s.roster().ClassNamed("A").ID
	// These make exactly 5.5, and 7.4998.
	check(s.award(half, ana, "50"))
	check(s.award(under, ana, "72,22"))
	if asked(s.RoundMarks(s.as(s.boss), class, true)) == nil {
		t.Error("marks were rounded with no question")
	}
	check(s.RoundMarks(s.agreeing(), class, true))
	s.wantRows(s.gradebook("A"), "ana: 6 7 = 6.5")
	s.wantRows(s.gradebook("B"), "ana: 5.5 7.5 = 6.5")
	own := must(s.view(ana).Own(t.Context(), s.roster().Assignment(half))).Mark
	if len(own.Elsewhere) != 1 || fmt.Sprint(own.Value, own.Elsewhere[0].Value) != "6 5.5" {
		t.Errorf("the pupil sees %v, and %v", own.Value, own.Elsewhere)
	}

	inTerminal := As(t.Context(), Actor{NeedsYes: marks.Move.Lowers})
	if asked(s.CountInMean(inTerminal, class, under, false)) == nil {
		t.Error("a mean fell with no question")
	}
	check(s.CountInMean(inTerminal, class, half, false))
	s.wantRows(s.gradebook("A"), "ana: 6 7 = 7")
	s.wantRows(s.gradebook("B"), "ana: 5.5 7.5 = 6.5")
	if got := i18n.English(s.mark(half, ana).LastMove().Became); got != "not in the mean of A" {
		t.Errorf("the move is to %q", got)
	}
	next := must(s.EndYear(s.agreeing(), class, "next"))
	if !s.roster().Class(next).Rounds {
		t.Error("next year's class does not round")
	}
}
