package school

import (
	"errors"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school/people"
)

// rights gives "rmp" for a teacher who may read a pupil's submission, change its mark, and make the pupil a password.
func (s story) rights(teacher, submission int64) (rights string) {
	v, stored := s.view(teacher), must(s.Store.Brief(s.Context(), submission, false))
	pupil := s.roster().Person(stored.PersonID)
	_, err := v.Submission(s.Context(), submission)
	if err != nil && !errors.Is(err, ErrNotFound) {
		s.Fatal(err)
	}
	for i, has := range []bool{err == nil, v.MayMark(s.roster().Assignment(stored.AssignmentID), pupil), v.Manages(pupil)} {
		if has {
			rights += "rmp"[i : i+1]
		}
	}
	return rights
}

func (s story) giveClass(class string, teachers ...int64) {
	check(s.SaveClass(s.Context(), s.roster().ClassNamed(class).ID, people.ClassSettings{Name: class, Teachers: teachers}))
}

// handOver ends class A's year, and gives its next, C, to the colleague.
func (s story) handOver() {
	s.wait(2 * day)
	must(s.EndYear(s.Context(), s.roster().ClassNamed("A").ID, "C"))
	s.giveClass("C", s.colleague)
}

func (s story) openContest() int64 {
	settings := NewSettings()
	settings.Title, settings.DueAt = "Concurs", s.in(day)
	settings.Problems = append(settings.Problems, must(s.Bank.Named(s.Context(), "p")).Entry())
	return must(s.Save(s.Context(), settings))
}

func TestWhoMayReadMarkAndManage(t *testing.T) {
	anasWork := func(s story, classes ...string) int64 { return s.submit(s.ana, s.assign("p", classes...), 1) }
	for _, row := range []struct {
		name string
		// play returns a submission.
		play                      func(s story) int64
		boss, colleague, newcomer string
	}{
		{"a pupil of the first teacher", func(s story) int64 { return anasWork(s, "A") }, "rmp", "", ""},
		{"a colleague's pupil in a shared assignment", func(s story) int64 {
			return s.submit(s.dan, s.assign("p", "A", "B"), 1)
		}, "", "rmp", ""},
		{"a shared class", func(s story) int64 {
			s.giveClass("A", s.boss, s.colleague)
			return anasWork(s, "A")
		}, "rmp", "rmp", ""},
		{"a class made in a terminal", func(s story) int64 {
			return s.submit(s.add("eva", false, "T"), s.assign("p", "T"), 1)
		}, "rmp", "", ""},
		{"such a class in a contest for all", func(s story) int64 {
			return s.submit(s.add("eva", false, "T"), s.openContest(), 1)
		}, "rmp", "", ""},
		{"a pupil of no class", func(s story) int64 { return s.submit(s.add("eva", false), s.openContest(), 1) }, "rmp", "", ""},
		{"a teacher's own try", func(s story) int64 { return s.submit(s.boss, s.openContest(), 1) }, "rm", "", ""},
		{"work from before a move", func(s story) int64 {
			id := anasWork(s, "A", "B")
			s.wait(2 * day)
			s.move(s.ana, "B")
			return id
		}, "rm", "p", ""},
		{"work from after a move", func(s story) int64 {
			s.move(s.ana, "B")
			return anasWork(s, "A", "B")
		}, "", "rmp", ""},
		{"last year's work, in a class that is now a colleague's", func(s story) int64 {
			id := anasWork(s, "A")
			s.handOver()
			return id
		}, "r", "p", ""},
		{"this year's contest, for last year's teacher", func(s story) int64 {
			s.handOver()
			s.wait(time.Hour)
			return s.submit(s.ana, s.openContest(), 1)
		}, "", "rmp", ""},
		{"a graduate, for the teacher of the year before last", func(s story) int64 {
			id := anasWork(s, "A")
			s.handOver()
			s.wait(365 * day)
			must(s.EndYear(s.Context(), s.roster().ClassNamed("C").ID, ""))
			return id
		}, "r", "p", ""},
		{"a removed pupil", func(s story) int64 {
			id := anasWork(s, "A")
			check(s.Remove(s.Context(), s.ana))
			return id
		}, "rmp", "", ""},
	} {
		t.Run(row.name, func(t *testing.T) {
			s := newStory(t)
			newcomer := s.add("newcomer", true)
			submission := row.play(s)
			got := [3]string{s.rights(s.boss, submission), s.rights(s.colleague, submission), s.rights(newcomer, submission)}
			if want := [3]string{row.boss, row.colleague, row.newcomer}; got != want {
				t.Errorf("the first teacher, the colleague and one with no class have %q, want %q", got, want)
			}
		})
	}
}

func TestWhoSeesAScoreboard(t *testing.T) {
	s := newStory(t)
	id := s.assign("p", "A")
	for _, row := range []struct {
		name           string
		change         func(*Settings)
		pupil, teacher bool
	}{
		{"new homework", func(*Settings) {}, false, true},
		{"asked for", func(c *Settings) { c.Scoreboard = true }, true, true},
		{"with the scores withheld", func(c *Settings) { c.Feedback = ExamplesOnly }, false, true},
	} {
		s.set(id, row.change)
		for who, want := range map[int64]bool{s.ana: row.pupil, s.boss: row.teacher} {
			if _, err := s.view(who).Standings(t.Context(), s.roster().Assignment(id)); (err == nil) != want {
				t.Errorf("%s: person %d got %v", row.name, who, err)
			}
		}
	}
}
