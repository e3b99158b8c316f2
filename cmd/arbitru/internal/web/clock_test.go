package web

import (
	"net/http"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
)

func TestTimesAreWrittenAsTheLanguageDoes(t *testing.T) {
	due := time.Date(2027, 1, 5, 20, 0, 0, 0, time.Local)
	for got, want := range map[string]string{
		clock("ro", due, due.AddDate(0, 0, -1)):           "5\u00a0ian.,\u00a020:00",
		clock("en", due, due.AddDate(1, 0, 0)):            "5\u00a0Jan\u00a02027,\u00a020:00",
		clock("ro", due, due.Add(-time.Hour)):             "20:00",
		i18n.English(timeLeft(119 * time.Second)):         "1\u00a0min",
		i18n.English(timeLeft(59_900 * time.Millisecond)): "59\u00a0s",
		i18n.English(timeLeft(-5 * time.Second)):          "0\u00a0s",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheNoticeLooksAgainAtTheEnd(t *testing.T) {
	s := newSchool(t)
	ana := s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	s.set(func(c *school.Settings) { c.DueAt = after(100 * time.Second) })
	s.want(http.StatusOK, ana.get("/notice?assignment=1"), `data-live="15000"`, "data-left=")
	a := s.roster().Assignment(1)
	if pace := paceFor(15_000, a, ana.id, a.DueAt.Add(-2*time.Second)); pace != 2300 {
		t.Errorf("the next look is in %d ms", pace)
	}
}

func TestAnArchivedClassIsNotShownAsLive(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.assign("Tema veche", "9A")
	s.set(func(c *school.Settings) { c.DueAt = after(time.Hour) })
	must(s.school.EndYear(s.agreeing(), 1, "10A"))
	s.want(http.StatusOK, boss.get("/"), "!Tema veche")
	s.want(http.StatusOK, boss.get("/assignments/1"), "is archived", "!Time left")
	s.want(http.StatusOK, ana.get("/"), "<td>archived</td>", "!Due at")
	s.want(http.StatusOK, boss.follow(boss.post("/teacher/pupils", "action", "reset", "login", "ana")), "10A", "!9A")
}

func TestAColleagueMayHaveAPupilsName(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	s.user("Ana Pop", false, "9A")
	s.want(http.StatusOK, boss.follow(boss.post("/teacher/pupils", "action", "teacher", "name", "Ana Pop")), "ana.pop.2")
	s.want(http.StatusConflict, boss.post("/teacher/pupils", "action", "teacher", "name", "Ana Pop"), "ana.pop.2")
	for _, form := range []string{"/account", "/teacher/backup"} {
		s.want(http.StatusUnauthorized, boss.post(form, "current", "no"), "present password is wrong")
	}
}
