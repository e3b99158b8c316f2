package school

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

func describe(moves *Moves) (lines []string) {
	for _, m := range moves.List {
		line := fmt.Sprint(m.Before.Person.Name, ": ", i18n.English(m.Before.Text()), " > ", i18n.English(m.After.Text()))
		if m.MovesStanding() {
			line += fmt.Sprintf(", place %d > %d", m.Before.Place, m.After.Place)
		}
		lines = append(lines, line)
	}
	return lines
}

// In each of these, assignment 1 has ended, ana has earned 5.5 in it, and twin is her duplicate in class A.
func TestWhatTheGateShows(t *testing.T) {
	own := func(s story, pupil int64, mark, note string) {
		check(s.arrange(s.agreeing(), s.boss, store.Arrangement{AssignmentID: 1, PersonID: pupil, OwnMark: mark, Note: note}))
	}
	merge := func(ctx context.Context, s story, twin int64) error { return s.Merge(ctx, twin, s.ana) }
	for _, row := range []struct {
		name    string
		prepare func(s story, twin int64)
		change  func(ctx context.Context, s story, twin int64) error
		// want is nil for a change that a page makes without asking.
		want []string
		// lowers says that a command asks too.
		lowers bool
	}{
		{name: "a merge with nothing to lose", change: merge},
		{"a merge of an excuse", func(s story, twin int64) { s.excuse(1, twin) }, merge, []string{"ana: 5.5 > excused"}, true},
		{"a merge of a higher own mark", func(s story, twin int64) { own(s, twin, "9", "") }, merge,
			[]string{"ana: 5.5 > 9, the teacher's own"}, true},
		{"a merge of two own marks", func(s story, twin int64) { own(s, twin, "7", ""); own(s, s.ana, "9", "") }, merge,
			[]string{"twin: 7, the teacher's own > 9, the teacher's own"}, true},
		{name: "another problem", change: func(ctx context.Context, s story, _ int64) error {
			other := s.publish("q", ones).Entry()
			return s.edit(ctx, 1, func(c *Settings) { c.Problems = append(c.Problems, other) })
		}, want: []string{"ana: 5.5 > 3.25"}, lowers: true},
		{name: "an earlier due time", change: func(ctx context.Context, s story, _ int64) error {
			return s.edit(ctx, 1, func(c *Settings) { c.DueAt = s.in(-9 * day) })
		}, want: []string{"ana: 5.5 > missing"}, lowers: true},
		{name: "a later due time", change: func(ctx context.Context, s story, _ int64) error {
			return s.edit(ctx, 1, func(c *Settings) { c.DueAt = s.in(day) })
		}},
		{name: "a wider scale", change: func(ctx context.Context, s story, _ int64) error {
			return s.edit(ctx, 1, func(c *Settings) { c.Scale = "0-100" })
		}, want: []string{"ana: 5.5 > 50"}},
		{"a submission given to its owner", func(s story, _ int64) { s.set(1, func(c *Settings) { c.Scoreboard = true }) },
			func(ctx context.Context, s story, twin int64) error {
				return s.view(s.boss).Annotate(ctx, 1, Report{}.Seal(), Annotation{Owner: twin})
			}, []string{"ana: 5.5 > missing, place 1 > 0", "twin: missing > 5.5, place 0 > 1"}, true},
	} {
		for _, inTerminal := range []bool{false, true} {
			t.Run(fmt.Sprint(row.name, inTerminal), func(t *testing.T) {
				s := newStory(t)
				twin := s.add("twin", false, "A")
				s.submit(s.ana, s.assign("p", "A"), 1)
				s.wait(2 * day)
				if row.prepare != nil {
					row.prepare(s, twin)
				}
				ctx, want, before := s.as(s.boss), row.want, s.gradebook("A")
				if inTerminal {
					ctx = As(t.Context(), Actor{NeedsYes: marks.Move.Lowers})
				}
				err := row.change(ctx, s, twin)
				if want == nil || inTerminal && !row.lowers {
					check(err)
					return
				}
				if asked(err) == nil {
					t.Fatalf("got %v, and no question", err)
				}
				if diff := cmp.Diff(want, describe(asked(err))) + cmp.Diff(before, s.gradebook("A")); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestAYesIsToOneListAndIsRecorded(t *testing.T) {
	s := newStory(t)
	eva, id := s.add("eva", false, "A"), s.assign("p", "A")
	s.submit(s.ana, id, 1)
	widen := func(agreed string) error {
		return s.edit(As(t.Context(), s.view(s.boss).Actor(agreed, "as the school wants")), id, func(c *Settings) { c.Scale = "0-100" })
	}
	first := asked(widen(""))
	s.submit(eva, id, 2)
	second := asked(widen(first.Token))
	if second == nil || len(second.List) != 2 {
		t.Fatalf("after another pupil's work, the first yes gave %v", second)
	}
	check(widen(second.Token))
	got := s.mark(id, s.ana).LastMove()
	told := fmt.Sprint(got.TeacherID.Int64, got.MovedAt.Equal(s.now), " ", i18n.English(got.Was+got.Became+got.Reason), "; ", got.Note)
	if want := fmt.Sprint(s.boss, " true 5.5; 50; the assignment's settings were changed; as the school wants"); told != want {
		t.Errorf("got %q, want %q", told, want)
	}
}

func TestAMergeLosesNoNote(t *testing.T) {
	s := newStory(t)
	twin, id := s.add("twin", false, "A"), s.assign("p", "A")
	for pupil, note := range map[int64]string{s.ana: "oral", twin: "written"} {
		check(s.arrange(s.agreeing(), s.boss, store.Arrangement{AssignmentID: id, PersonID: pupil, OwnMark: "8", Note: note}))
	}
	check(s.Merge(t.Context(), twin, s.ana))
	if got := s.mark(id, s.ana).Note; got != "oral\nwritten" {
		t.Errorf("the note is %q", got)
	}
}

func TestATeacherMovesOnlyTheirOwnPupils(t *testing.T) {
	s := newStory(t)
	id := s.assign("p", "A", "B")
	s.submit(s.ana, id, 1)
	s.submit(s.dan, id, 1)
	s.wait(2 * day)
	err := s.edit(s.as(s.boss), id, func(c *Settings) { c.Scale = "0-100" })
	if refusal, _ := errors.AsType[i18n.Error](err); refusal.Reason != i18n.Forbidden || strings.Contains(err.Error(), "dan") {
		t.Errorf("a change to a colleague's marks gave %v", err)
	}

	s.publish("p", ones)
	for _, teacher := range []int64{s.boss, s.colleague} {
		_, _, err := s.view(teacher).Rejudge(s.as(teacher), s.roster().Assignment(id), Rejudging{})
		check(err)
	}
	s.judgeAll()
	review := must(s.Review(s.as(s.boss), id, ""))
	check(s.Accept(As(t.Context(), s.view(s.boss).Actor(review.Token, "")), id, ""))
	got := [][]string{describe(review), s.gradebook("A"), s.gradebook("B")}
	if diff := cmp.Diff([][]string{{"ana: 5.5 > 10"}, {"ana: 10 = 10"}, {"dan: 5.5* = 5.5"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestARejudgeMovesAMarkOnceAndOutlastsARestart(t *testing.T) {
	s := newStory(t)
	id := s.assign("p", "A")
	for prints := 1; prints <= 3; prints++ {
		s.submit(s.ana, id, prints)
	}
	s.publish("p", answers{3, 3, 3, 3})
	s.judgeSome(2)
	midway := s.gradebook("A")
	s.restart()
	s.judgeAll()
	if diff := cmp.Diff([][]string{{"ana: 5.5* = 5.5"}, {"ana: 10 = 10"}}, [][]string{midway, s.gradebook("A")}); diff != "" {
		t.Error(diff)
	}
	if moves := s.mark(id, s.ana).Moves; len(moves) != 1 {
		t.Errorf("recorded: %v", moves)
	}
}

func TestANewAssignmentThatIsOverdueAtOnceAsks(t *testing.T) {
	s := newStory(t)
	id := s.assign("p", "A")
	settings := SettingsOf(s.roster().Assignment(id))
	settings.ID, settings.DueAt = 0, s.in(-day)
	_, err := s.Save(s.as(s.boss), settings)
	if asked(err) == nil || !cmp.Equal(describe(asked(err)), []string{"ana: no mark > missing"}) {
		t.Errorf("got %v", err)
	}
}

func TestWhoMayChangeWhatIsShared(t *testing.T) {
	s := newStory(t)
	if err := s.view(s.boss).Delete(t.Context(), s.assign("p", "A", "B")); err == nil {
		t.Error("a colleague's class lost its assignment")
	}
	id := s.openContest()
	s.submit(s.ana, id, 1)
	s.submit(s.dan, id, 1)
	widen := func(teacher int64) error {
		ctx := s.view(teacher).Editing(s.as(teacher), s.roster().Assignment(id))
		return s.edit(ctx, id, func(c *Settings) { c.Scale = "0-100" })
	}
	if err := widen(s.colleague); err == nil || asked(err) != nil {
		t.Errorf("in the whole school's contest, a colleague got %v", err)
	}
	if moves := asked(widen(s.boss)); moves == nil || len(moves.List) != 2 {
		t.Errorf("the first teacher was shown %v", moves)
	}
}

func TestUntickingUndoesAProblemTickedByMistake(t *testing.T) {
	s := newStory(t)
	s.submit(s.ana, s.assign("p", "A"), 1)
	before, other := s.gradebook("A"), s.publish("q", ones).Entry()
	s.set(1, func(c *Settings) { c.Problems = append(c.Problems, other) })
	if cmp.Equal(before, s.gradebook("A")) {
		t.Fatal("the further problem moved no mark")
	}
	// Hiding both takes out only the one that no one has worked on.
	s.set(1, func(c *Settings) { c.Problems[0].Hidden, c.Problems[1].Hidden = true, true })
	if diff := cmp.Diff(before, s.gradebook("A")); diff != "" {
		t.Error(diff)
	}
}

func TestAnExcusedPupilTakesNoOwnMark(t *testing.T) {
	s := newStory(t)
	both := store.Arrangement{AssignmentID: s.assign("p", "A"), PersonID: s.ana, Excused: true, OwnMark: "7"}
	if err := s.arrange(s.agreeing(), s.boss, both); message.TextOf(err).Code() != "refusal.excused_and_marked" {
		t.Errorf("got %v", err)
	}
}
