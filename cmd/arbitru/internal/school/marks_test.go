package school

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
)

// A story starts with ana in class A, dan in class B, and the graded problem p in the bank.
type story struct {
	*bench
	ana, dan int64
}

func newStory(t *testing.T) story {
	b := newBench(t)
	b.publish("p", graded)
	return story{b, b.add("ana", false, "A"), b.add("dan", false, "B")}
}

func (s story) set(assignment int64, change func(*Settings)) {
	check(s.edit(s.agreeing(), assignment, change))
}

func (s story) excuse(assignment, pupil int64) {
	check(s.arrange(s.agreeing(), s.boss, store.Arrangement{AssignmentID: assignment, PersonID: pupil, Excused: true}))
}

func (s story) move(pupil int64, class string) {
	s.wait(time.Second)
	check(s.Move(s.Context(), pupil, []string{class}, anyClass))
}

func TestWhatAGradebookHas(t *testing.T) {
	for _, row := range []struct {
		name string
		play func(s story)
		a, b []string
	}{
		{"overdue work is the lowest mark", func(s story) {
			s.publish("p", ones)
			s.submit(s.ana, s.assign("p", "A"), 1)
			s.assign("p", "A")
			s.assign("p", "A")
			s.wait(2 * day)
		}, []string{"ana: 10 missing missing = 4"}, nil},
		{"work that is excused or not due is in no mean", func(s story) {
			s.submit(s.ana, s.assign("p", "A"), 1)
			s.excuse(s.assign("p", "A"), s.ana)
			s.wait(2 * day)
			s.assign("p", "A")
		}, []string{"ana: 5.5 excused not_due = 5.5"}, nil},
		{"a newcomer owes nothing that fell due before", func(s story) {
			s.assign("p", "A")
			s.wait(2 * day)
			s.add("eva", false, "A")
		}, []string{"ana: missing = 1", "eva: -"}, nil},
		{"homework that is entered after its due time is owed", func(s story) {
			s.set(s.assign("p", "A"), func(c *Settings) { c.DueAt = s.in(-100 * day) })
		}, []string{"ana: missing = 1"}, nil},
		{"a move leaves ended work in the old class", func(s story) {
			shared := s.assign("p", "A", "B")
			s.submit(s.ana, shared, 1)
			s.excuse(s.assign("p", "A"), s.ana)
			s.assign("p", "B")
			s.wait(2 * day)
			s.move(s.ana, "B")
		}, []string{"ana: 5.5 excused = 5.5"}, []string{"ana: - -", "dan: missing missing = 1"}},
		{"a pupil who leaves before the due time owes nothing", func(s story) {
			s.assign("p", "A")
			s.move(s.ana, "B")
			s.wait(2 * day)
		}, nil, []string{"ana:", "dan:"}},
		{"a move and back owes nothing of the time between", func(s story) {
			s.assign("p", "A")
			s.wait(2 * day)
			s.move(s.ana, "B")
			s.assign("p", "A")
			s.wait(2 * day)
			s.move(s.ana, "A")
		}, []string{"ana: missing - = 1"}, nil},
		{"a pupil who has left can hand in what they owe", func(s story) {
			id := s.assign("p", "A")
			s.set(id, func(c *Settings) { c.LateUntil = s.in(3 * day) })
			s.wait(2 * day)
			s.move(s.ana, "B")
			s.submit(s.ana, id, 1)
		}, []string{"ana: 5.5 = 5.5"}, nil},
		{"late work never lowers a mark", func(s story) {
			id := s.assign("p", "A")
			s.set(id, func(c *Settings) {
				c.Attempts, c.LateUntil, c.LatePenalty = "last", s.in(3*day), must(ParsePenalty("50%"))
			})
			s.submit(s.ana, id, 1)
			s.wait(2 * day)
			s.submit(s.ana, id, 1)
		}, []string{"ana: 5.5 = 5.5"}, nil},
		{"a deadline lasts through its minute", func(s story) {
			id := s.assign("p", "A")
			s.set(id, func(c *Settings) { c.DueAt = must(ParseDeadline("2027-01-11 23:59")) })
			s.now = must(ParseTime("2027-01-11 23:59:04")).Time
			s.submit(s.ana, id, 1)
		}, []string{"ana: 5.5 = 5.5"}, nil},
		{"a fix rejudges open work and waits in ended work", func(s story) {
			s.submit(s.ana, s.assign("p", "A"), 1)
			s.wait(2 * day)
			s.submit(s.ana, s.assign("p", "A"), 1)
			s.publish("p", ones)
			s.restart()
			s.judgeAll()
		}, []string{"ana: 5.5* 10 = 7.75"}, nil},
		{"one pupil's extension keeps an assignment open to a fix", func(s story) {
			id := s.assign("p", "A", "B")
			s.submit(s.dan, id, 1)
			check(s.arrange(s.Context(), s.boss, store.Arrangement{AssignmentID: id, PersonID: s.ana, DueAt: s.in(5 * day)}))
			s.wait(2 * day)
			s.publish("p", ones)
			s.submit(s.ana, id, 1)
		}, []string{"ana: 10 = 10"}, []string{"dan: 10 = 10"}},
	} {
		t.Run(row.name, func(t *testing.T) {
			s := newStory(t)
			row.play(s)
			if diff := cmp.Diff(row.a, s.gradebook("A")); diff != "" {
				t.Errorf("class A: %s", diff)
			}
			if diff := cmp.Diff(row.b, s.gradebook("B")); row.b != nil && diff != "" {
				t.Errorf("class B: %s", diff)
			}
		})
	}
}

func TestAnArchivedClassOwesNothingMoreAndTakesNoFix(t *testing.T) {
	s := newStory(t)
	endless := s.assign("p", "A")
	s.set(endless, func(c *Settings) { c.DueAt = store.Time{} })
	s.submit(s.ana, endless, 1)
	s.assign("p", "A")
	must(s.EndYear(s.Context(), s.roster().ClassNamed("A").ID, "C"))
	s.wait(2 * day)
	s.publish("p", ones)
	s.judgeAll()
	if diff := cmp.Diff([]string{"ana: not_owed 5.5* = 5.5"}, s.gradebook("A (2027)")); diff != "" {
		t.Error(diff)
	}
}

func (s story) standings(assignment int64) (rows []string) {
	for _, row := range s.sheet(assignment).Standings().Rows {
		rows = append(rows, fmt.Sprint(row.Rank, " ", row.Name, " ", row.Total))
	}
	return rows
}

func TestEndedStandingsOutlastRemovalsAndNewcomers(t *testing.T) {
	s := newStory(t)
	eva := s.add("eva", false, "A")
	id := s.assign("p", "A", "B")
	s.set(id, func(c *Settings) { c.Scoreboard = true })
	s.submit(s.ana, id, 1)
	s.submit(s.dan, id, 2)
	s.wait(2 * day)
	check(s.Remove(s.Context(), s.ana, s.dan, eva))
	s.add("ion", false, "A")
	if diff := cmp.Diff([]string{"1 ana 50", "2 dan 25", "3 eva 0"}, s.standings(id)); diff != "" {
		t.Error(diff)
	}
}

func TestBuiltinProblemsGetTestsThatAreSecretToTheSchool(t *testing.T) {
	digestIn := func(b *bench) string {
		id := b.assign("gladiatori", "A")
		return must(b.Bank.Of(t.Context(), b.roster().Assignment(id).Problems[0])).Digest
	}
	here, elsewhere := newBench(t), newBenchAt(t, t.TempDir()+"/new.db")
	first, public := digestIn(here), must(here.Bank.Named(t.Context(), "gladiatori")).Digest
	here.restart()
	if again, other := digestIn(here), digestIn(elsewhere); again != first || first == public || first == other {
		t.Errorf("the tests are %s, then %s; another school's %s; the public ones %s", first, again, other, public)
	}
}

func TestAFixLeavesAnArchivedClassOutOfASharedAssignment(t *testing.T) {
	s := newStory(t)
	id := s.assign("p", "A", "B")
	s.submit(s.ana, id, 1)
	s.submit(s.dan, id, 1)
	must(s.EndYear(s.Context(), s.roster().ClassNamed("A").ID, ""))
	s.publish("p", ones)
	s.judgeAll()
	got := [][]string{s.gradebook("A (2027)"), s.gradebook("B")}
	if diff := cmp.Diff([][]string{{"ana: 5.5* = 5.5"}, {"dan: 10 = 10"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAContestWithNoEndStaysInTheYearOfItsWork(t *testing.T) {
	s := newStory(t)
	id := s.openContest()
	s.set(id, func(c *Settings) { c.DueAt = store.Time{} })
	s.submit(s.ana, id, 1)
	s.handOver()
	got := [][]string{s.gradebook("A (2027)"), s.gradebook("C")}
	if diff := cmp.Diff([][]string{{"ana: 5.5 = 5.5"}, {"ana:"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAPupilInTwoClassesIsOnEachTeachersScale(t *testing.T) {
	s := newStory(t)
	check(s.SaveClass(t.Context(), s.roster().ClassNamed("B").ID, people.ClassSettings{Name: "B", Scale: "0-100", Teachers: []int64{s.colleague}}))
	eva, id := s.add("eva", false, "A", "B"), s.assign("p", "A", "B")
	s.submit(eva, id, 1)
	for teacher, want := range map[int64]string{s.boss: "5.5", s.colleague: "50"} {
		sheet := must(s.view(teacher).Sheet(t.Context(), s.roster().Assignment(id)))
		if got := markText(sheet.Mark(s.roster().Person(eva), nil)); got != want {
			t.Errorf("teacher %d sees %s, want %s", teacher, got, want)
		}
	}
}
