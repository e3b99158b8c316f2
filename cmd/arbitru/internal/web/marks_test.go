package web

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school"
)

// sibling copies double under another name.
func (s *site) sibling(name string) string {
	folder := s.TempDir()
	check(os.CopyFS(folder, os.DirFS("testdata/double")))
	manifest := strings.Replace(string(must(os.ReadFile(folder+"/problem.toml"))), `"double"`, strconv.Quote(name), 1)
	return must(folder, os.WriteFile(folder+"/problem.toml", []byte(manifest), 0o600))
}

func TestServingOtherProblemsChangesNoMark(t *testing.T) {
	slow(t)
	for _, ended := range []bool{true, false} {
		s := newSite(t)
		boss, ana, dan := s.user("boss", true), s.user("ana", false, "9A"), s.user("dan", false, "9B")
		contest := func(class, problem string) {
			s.want(303, boss.post("/teacher", "class", class, "shown", problem, "feedback", "tests", "attempts", "best", "scoreboard", "on"))
		}
		contest("9A", "double")
		ana.submit(right)
		if ended {
			s.set(func(c *school.Settings) { c.DueAt = after(0) })
		}
		twin := s.sibling("twin")
		s.restart(twin)
		s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,10")
		s.want(200, boss.get("/teacher/gradebook/marks.csv"), map[bool]string{true: "ana,100", false: "!double"}[ended])
		s.want(map[bool]int{true: 404, false: 200}[ended], ana.get("/problems/twin"))
		s.restart(s.folder)
		s.want(200, ana.get("/api/v1/scoreboard"), `"total":100`)
		s.restart(twin)
		s.want(403, dan.get("/api/v1/scoreboard"))
		contest("9B", "twin")
		s.want(200, dan.get("/problems/twin"))
		s.want(404, ana.get("/problems/twin"))
		s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,10")
		s.want(200, ana.get("/api/v1/scoreboard?assignment=1"), `"scores":{"double":100}`)
	}
}

func TestAMarkOutlastsChangesToProblemsAndScales(t *testing.T) {
	s := newSchool(t)
	boss, ana, dan := s.user("boss", true), s.user("ana", false, "9A"), s.user("dan", false, "9A")
	settings := []string{"title", "Tema", "class", "9A", "feedback", "tests", "attempts", "best", "shown", "double"}
	save := func(path string, fields ...string) { s.want(303, boss.post(path, append(fields, settings...)...)) }
	marks := func(want ...string) {
		t.Helper()
		s.want(200, boss.get("/teacher/assignments/1/marks.csv"), want...)
	}
	save("/teacher/assignments/new", "shown", "split", "shown", "gondola")
	save("/teacher/assignments/1", "shown", "split")
	page := fmt.Sprint("/teacher/assignments/1/pupils/", dan.id)
	s.want(303, boss.post(page, "mark", "5.5", "seal", boss.get(page).field("seal")))
	s.want(409, boss.post("/teacher/assignments/1", "action", "delete"))
	ana.submit(right)
	marks("ana,5.5")
	// A problem that someone has worked on still counts when it is hidden.
	s.want(303, s.user("eva", false, "9A").post("/problems/split", "language", "c", "source", "no program"))
	s.settle()
	save("/teacher/assignments/1")
	marks("ana,5.5")
	boss.agree([]string{">5.5<", ">10<"}, "/teacher/assignments/1", append(settings, "uncount", "split")...)
	marks("ana,10")

	manifest := must(os.ReadFile(s.folder + "/problem.toml"))
	check(os.WriteFile(s.folder+"/problem.toml", append([]byte("total = 400\n"), manifest...), 0o600))
	s.publish()
	s.settle()
	marks("ana,10")
	boss.agree([]string{">10<", ">100<"}, "/teacher/assignments/1", append(settings, "scale", "0-100")...)
	marks("ana,100", "dan,50")

	// Opened again, it takes what was published after its end.
	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	check(os.WriteFile(s.folder+"/problem.toml", manifest, 0o600))
	s.publish()
	s.want(200, ana.get("/assignments/1"), "/ 400")
	s.set(func(c *school.Settings) { c.DueAt = after(time.Hour) })
	s.want(200, ana.get("/assignments/1"), "!/ 400")
}

func TestPracticeDoesNotSwallowTheSameSourceAsHomework(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	s.want(303, ana.post("/problems/double", "action", "practice", "language", "c", "source", right))
	s.want(303, boss.handIn(zipped("ana/double.c", right)))
	s.settle()
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,10")
}

func TestColleaguesShareAContestButNotTheirPupils(t *testing.T) {
	s := newSite(t)
	boss, colleague := s.user("boss", true, "9A"), s.user("colleague", true, "9B")
	ana := s.user("Ana Pop", false, "9A")
	path, arrangement := ana.submit(right), fmt.Sprint("/teacher/assignments/1/pupils/", ana.id)
	for _, page := range []string{path, path + "/source", arrangement} {
		s.want(200, boss.get(page))
		s.want(404, colleague.get(page))
	}
	history := fmt.Sprint("/submissions?person=", ana.id)
	if !strings.Contains(boss.get(history).body, path) || strings.Contains(colleague.get(history).body, path) {
		t.Error("a pupil's history is not for their teacher alone")
	}
	s.want(404, colleague.post(arrangement, "mark", "2", "seal", boss.get(arrangement).field("seal")))
	for _, page := range []string{"/submissions", "/teacher/assignments/1/marks", "/teacher/assignments/1/marks.csv", "/teacher/gradebook/report.html"} {
		s.want(200, boss.get(page), "Ana Pop")
		s.want(200, colleague.get(page), "!Ana Pop")
	}
	settings := []string{"shown", "double", "feedback", "tests", "attempts", "best"}
	s.want(303, boss.post("/teacher", append(settings, "title", "Teza", "class", "9A", "start", timeField(after(time.Hour)))...))
	s.want(200, colleague.get("/teacher"), "!Teza")
	s.want(409, colleague.post("/teacher", append(settings, "class", "9B")...), "has not ended")
}

func TestAColleagueCannotAddPupilsOfNoClass(t *testing.T) {
	s := newSchool(t)
	s.user("boss", true, "9A")
	colleague := s.user("colleague", true, "9B")
	s.want(400, colleague.post("/teacher/pupils", "action", "import", "names", "Ana Pop"), "gives Ana Pop no class")
	s.want(303, colleague.post("/teacher/pupils", "action", "import", "names", "Ana Pop", "class", "9B"))
	s.want(200, colleague.get("/teacher/pupils"), "Ana Pop")
}
