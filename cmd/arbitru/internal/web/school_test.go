package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school"
)

func TestASecondContestLeavesTheFirstItsHistory(t *testing.T) {
	slow(t)
	s := newSite(t)
	boss, ana, dan := s.user("boss", true), s.user("ana", false, "9A"), s.user("dan", false, "9B")
	contest := func(class string) reply {
		return boss.post("/teacher", "class", class, "shown", "double", "feedback", "tests", "attempts", "best", "scoreboard", "on")
	}
	s.want(303, contest("9A"))
	own := ana.submit(half)
	s.want(404, dan.offer(right))
	s.want(303, contest("9B"))
	dan.submit(right)
	s.want(200, ana.get(own), "50 / 100")
	s.want(200, ana.get("/api/v1/scoreboard?assignment=1"), `"user":"ana","total":50`, "!dan")
	s.want(200, boss.get("/api/v1/scoreboard"), `"user":"dan","total":100`, "!ana")
	s.want(403, ana.offer(right))
	s.want(404, ana.get("/api/v1/scoreboard?assignment=2"))
}

func TestLateWorkPracticeAndMoreTime(t *testing.T) {
	s := newSchool(t)
	boss, ana, dan := s.user("boss", true), s.user("ana", false, "9A"), s.user("dan", false, "9A")
	s.assign("Tema", "9A")
	ana.submit(half)
	s.set(func(c *school.Settings) {
		c.DueAt, c.LateUntil, c.LatePenalty = after(0), after(time.Hour), must(school.ParsePenalty("20%"))
	})
	s.want(200, ana.get("/problems/double"), "loses 20%")
	s.want(200, ana.get(ana.submit(right)), "was late")
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,8.2", "dan,missing")

	s.set(func(c *school.Settings) { c.LateUntil = after(0) })
	s.want(403, dan.offer(right))
	s.want(200, dan.get("/problems/double"), "Submit as practice", "!Submit for points")
	practice := dan.post("/problems/double", "action", "practice", "language", "c", "source", right)
	s.settle()
	s.want(200, dan.follow(practice), "does not count", "100 / 100")
	s.want(200, dan.get("/submissions"), "does not count")

	page := fmt.Sprint("/teacher/assignments/1/pupils/", dan.id)
	arrange := func(fields ...string) reply {
		return boss.post(page, append(fields, "seal", boss.get(page).field("seal"))...)
	}
	stale := boss.get(page).field("seal")
	s.want(303, arrange("due", timeField(after(time.Hour))))
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "dan,not due")
	dan.submit(half)
	s.want(200, dan.get("/"), "5.5")
	s.want(409, boss.post(page, "seal", stale, "excused", "on"))
	s.want(400, arrange("mark", "11"), "from 1 to 10")
	boss.agree([]string{">5.5<", "9.5, the teacher"}, page, "mark", "9,50", "note", "explained it well", "seal", boss.get(page).field("seal"))
	s.want(200, dan.get("/assignments/1"), "9.5", "explained it well")
	boss.agree([]string{"excused"}, page, "excused", "on", "seal", boss.get(page).field("seal"))
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "dan,excused")
	s.want(303, boss.post("/teacher/submissions/1", "comment", "use long long", "seal", boss.get("/submissions/1").field("seal")))
	s.want(200, ana.get("/submissions/1"), "use long long")
}

func TestAnEndedAssignmentKeepsItsVersionAndMarks(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	ana.submit(half)
	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	check(os.WriteFile(s.folder+"/tests/2.in", []byte("5\n"), 0o600))
	check(os.WriteFile(s.folder+"/tests/2.ok", []byte("10\n"), 0o600))
	s.publish()
	before := boss.get("/teacher/assignments/1/review")
	s.want(200, before, "earlier version")
	s.want(303, boss.post("/teacher/rejudge", "assignment", "1"))
	s.settle()
	s.want(200, ana.get("/submissions/1"), "50 / 100")
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,5.5")
	review := boss.get("/teacher/assignments/1/review")
	s.want(200, review, ">5.5<", ">10<")
	s.want(303, boss.post("/teacher/assignments/1/review", "agreed", review.field("agreed")))
	s.want(200, ana.get("/submissions/1"), "100 / 100")
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,10")
}

func TestSettingsLoseNoEarnedMark(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("ana", false, "9A")
	s.user("dan", false, "9B")
	s.assign("Tema", "9A")
	ana.submit(half)
	save := func(edition, class string, fields ...string) reply {
		fields = append(fields, "edition", edition, "class", class, "title", "Tema", "feedback", "tests", "attempts", "best")
		return boss.post("/teacher/assignments/1", fields...)
	}
	s.want(409, save("1", "9B", "shown", "double"), "copy it")
	s.want(303, save("1", "9A"))
	s.want(404, ana.get("/problems/double"))
	s.want(409, save("1", "9A", "shown", "double"), "changed elsewhere")
	s.want(303, boss.post("/teacher/pupils", "action", "remove", "login", "ana"))
	marks := boss.get("/teacher/classes/1/marks.csv")
	s.want(200, marks, "ana,5.5")
	if !strings.Contains(marks.Header.Get("Content-Disposition"), "9A.csv") {
		t.Error(marks.Header)
	}
}

// loadList previews a list, and takes it with some rows changed.
func (v *visitor) loadList(class, names string, want []string, choices ...string) reply {
	v.Helper()
	taken := v.post("/teacher/pupils", "action", "preview", "class", class, "names", names)
	preview := v.follow(taken)
	v.want(200, preview, want...)
	return v.follow(v.post(taken.Header.Get("Location"), append(choices, "seal", preview.field("seal"))...))
}

func TestNamesakesShareNothing(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	slips := boss.loadList("5A", "Ana Pop\nȘtefan Țurcan", []string{"new: 2"})
	s.want(200, boss.get(slips.Request.URL.Path+"?lang=ro"), "Bilete cu parole: 2")
	s.want(200, boss.get(slips.Request.URL.Path+"?lang=en"), "slips: 2")
	s.want(200, boss.loadList("5A", "Ana Pop\nTurcan Stefan", []string{"already here: 1", "renamed: 1"}), "slips: 0")
	second := boss.loadList("6B", "Ana Pop", []string{"new: 1", "Move here: Ana Pop, ana.pop (5A)"})
	s.want(200, second, ">ana.pop.6b<")
	s.assign("Tema", "5A")

	// Both sign in by their name alone.
	var anas []*visitor
	for _, page := range []reply{slips, second} {
		v := s.stranger()
		v.name, v.password = "Ana Pop", regexp.MustCompile(`"password">(\S+)<`).FindStringSubmatch(page.body)[1]
		v.signIn()
		anas = append(anas, v)
	}
	s.want(303, anas[0].post("/problems/double", "language", "c", "source", right))
	s.want(404, anas[1].get("/submissions/1"))

	// A newcomer inherits nothing of one who was removed, unless the teacher says that she is back.
	s.want(303, boss.post("/teacher/pupils", "action", "remove", "login", "ana.pop"))
	s.want(200, boss.loadList("5A", "Ana Pop", []string{"new: 1", "Bring back"}), ">ana.pop.5a<")
	s.settle()
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "Ana Pop (ana.pop.5a),not due", "Ana Pop (ana.pop),10")
	s.want(200, boss.loadList("7C", "Ana Pop", nil, "row0", "back2"), ">ana.pop<")
}

func TestAListCanBeCorrectedBeforeItIsTaken(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	list := "Soyad;Ad;Sınıf\nPop;Ana;5A\nMarin;Dan;5B\n"
	path, _, _ := strings.Cut(boss.upload("/teacher/pupils", "a.csv", []byte(list), "action", "preview").Header.Get("Location"), "?")
	s.want(200, boss.get(path), "3: Sınıf", "!>Soyad Ad</th>")
	path += "?column=2&column=1&classes=3&first=1"
	corrected := boss.get(path)
	s.want(200, corrected, "new: 2", "Ana Pop", "Soyad · Ad")
	if got := len(s.roster().People); got != 1 {
		t.Errorf("a preview left %d people", got)
	}
	for range 2 {
		s.want(200, boss.follow(boss.post(path, "seal", corrected.field("seal"), "once", "click")), "slips: 2", "Dan Marin <small>5B")
	}
	s.want(409, boss.post(path, "seal", corrected.field("seal")), "already here: 2")
}

func TestHomeworkFromAnArchiveJoinsTheGradebook(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("Ana Pop", false, "9A")
	dan := s.user("Dan Ionescu", false, "9A")
	s.user("Dana Ionescu", false, "9A")
	s.assign("Tema", "9A")
	ana.submit(right)
	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	var download bytes.Buffer
	packer := zip.NewWriter(&download)
	for _, folder := range []string{"Pop Ana_7_assignsubmission_file", "Ionescu_8_assignsubmission_file"} {
		must(io.WriteString(must(packer.Create(folder+"/double.c")), half))
	}
	check(packer.Close())
	s.want(400, boss.upload("/teacher/assignments/1/homework", "tema.zip", []byte("no zip")), "cannot be read")
	page := boss.follow(boss.upload("/teacher/assignments/1/homework", "tema.zip", download.Bytes()))
	s.want(200, page, fmt.Sprintf(`value="%d" selected`, ana.id), fmt.Sprintf(`!value="%d" selected`, dan.id), "Perhaps")
	s.want(303, boss.post(page.Request.URL.Path, "owner Pop Ana", fmt.Sprint(ana.id), "owner Ionescu", fmt.Sprint(dan.id)))
	s.settle()
	s.want(200, boss.get("/teacher/assignments/1/marks.csv"), "Ana Pop,10", "Dan Ionescu,5.5", "Dana Ionescu,missing")
	s.want(200, boss.get("/teacher/classes/1"), "missing: 1", "solved by 1 of 2")
}

func TestTheAPIChoosesOnlyAnAssignmentThatAloneFits(t *testing.T) {
	s := newSchool(t)
	ana := s.user("ana", false, "9A", "club")
	s.assign("Tema", "9A")
	s.want(200, ana.get("/api/v1"+ana.submit(right)), `"assignment":1`)
	s.assign("Cerc", "club")
	s.want(400, ana.offer(right), "several assignments")
	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	s.want(200, ana.get("/api/v1"+ana.submit(right)), `"assignment":2`)
	const late = `{"assignment": 1, "problem": "double", "filename": "a.c", "source": "x"`
	s.want(403, ana.send("POST", "/api/v1/submissions", late+"}"))
	s.want(202, ana.send("POST", "/api/v1/submissions", late+`, "practice": true}`))
	s.want(200, ana.get("/api/v1/assignments"), `"title":"Cerc","classes":["club"],"problems":["double"]`)
}

func TestOnePupilsFloodSlowsNoOther(t *testing.T) {
	slow(t)
	s := newSchool(t)
	ana, dan := s.user("ana", false), s.user("dan", false)
	for sent := 0; ana.get("/notice").StatusCode == http.StatusOK; sent++ {
		if sent > 20_000 {
			t.Fatal("nothing was refused")
		}
	}
	s.want(200, dan.get("/"))
	dan.signIn()
}
