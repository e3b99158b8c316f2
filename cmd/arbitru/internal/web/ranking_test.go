package web

import (
	"bytes"
	"net/http"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"

	"arbitru/cmd/arbitru/internal/school"
)

var rankingRouteCases = []routeCase{
	{"GET /teacher/assignments/{assignment}/ranking", "", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/ranking", "/teacher/assignments/1/ranking?class=2", "", itsTeacher(404)},
	{"GET /teacher/assignments/{assignment}/ranking/{file}", "/teacher/assignments/1/ranking/ranking.csv", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}/pupils/{id}/appeal", "/teacher/assignments/1/pupils/3/appeal",
		"problem=double&points=101&why=x", itsTeacher(400)},
	{"POST /teacher/assignments/{assignment}/mean", "", "class=1&action=count", itsTeacher(303)},
	{"POST /teacher/classes/{id}/rounding", "", "action=unround", itsTeacher(303)},
}

func TestEverythingFollowsAnAppeal(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.user("=1+1", false, "9A")
	s.user("absent", false, "9A")
	s.assign("Tema", "9A")
	s.set(func(c *school.Settings) { c.Scoreboard = true })
	s.want(http.StatusOK, ana.get("/"), "worth 100 p.", "!/ 100")
	ana.submit(half)

	const appeal = "/teacher/assignments/1/pupils/2/appeal"
	s.want(http.StatusBadRequest, boss.post(appeal, "problem", "double", "points", "170", "why", "kept"),
		"from 0 to 100", `value="170"`, `value="kept"`, `action="/teacher/assignments/1/pupils/2"`)
	boss.agree([]string{"7.53"}, appeal, "problem", "double", "points", "72,5", "why", "<b>Test 2</b>")
	s.want(http.StatusConflict, boss.post(appeal, "problem", "double", "points", "1", "why", "from an old page"))
	boss.agree(nil, "/teacher/assignments/1/pupils/3/appeal", "problem", "double", "points", "90", "why", "on paper")

	s.want(http.StatusOK, ana.get("/"), "72.5", "7.53", "&lt;b&gt;Test 2", "!on paper")
	s.want(http.StatusOK, ana.get("/scoreboard?assignment=1"), "72.5", "!on paper")
	s.want(http.StatusOK, ana.get("/api/v1/scoreboard?assignment=1"), `"total":72.5,"scores":{"double":72.5},"rank":2`)
	for path, texts := range map[string][]string{
		"/teacher/assignments/1/pupils/2":             {"The judge gave 50 p.", "Undo the appeal"},
		"/teacher/assignments/1/ranking":              {"72.5", "Provisional", `id="absent"`},
		"/teacher/assignments/1/ranking/ranking.csv":  {"1,'=1+1,9A,90,90,", "2,ana,9A,72.5,72.5,", "!absent"},
		"/teacher/classes/1/marks.csv":                {"ana,7.53,7.53", "'=1+1,9.1,9.1"},
		"/teacher/gradebook/marks.csv?assignment=1":   {"ana,72.5,72.5", "'=1+1,90,90"},
		"/teacher/gradebook/report.html?assignment=1": {"72.5 ✎", "90 ✎", "on paper"},
	} {
		s.want(http.StatusOK, boss.get(path), texts...)
	}
	book := must(excelize.OpenReader(bytes.NewReader([]byte(boss.get("/teacher/assignments/1/ranking/ranking.xlsx").body))))
	if got := must(book.GetRows("Ranking"))[2]; !slices.Equal(got, []string{"2", "ana", "9A", "72.5", "72.5"}) {
		t.Errorf("the workbook has %q", got)
	}

	boss.agree([]string{"7.53"}, "/teacher/classes/1/rounding", "action", "round")
	s.want(http.StatusSeeOther, boss.post("/teacher/assignments/1/mean", "class", "1", "action", "leave"))
	s.want(http.StatusOK, boss.get("/teacher/classes/1/marks.csv"), "Tema (not in the mean)", "ana,8,\r\n")
	s.want(http.StatusOK, ana.get("/"), ">8</span>", "does not count in your mean")
	boss.agree(nil, appeal, "problem", "double", "replaces", "1", "action", "undo")
	s.want(http.StatusOK, ana.get("/assignments/1"), ">6</span>", "was undone", "!Appeal:")
}

func TestRoundingKeepsTheDecimalsOfAnOwnMark(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	s.want(http.StatusSeeOther, boss.post("/teacher/classes/1/rounding", "action", "round"))
	const page = "/teacher/assignments/1/pupils/2"
	s.want(http.StatusSeeOther, boss.post(page, "mark", "8,5", "seal", boss.get(page).field("seal")))
	s.want(http.StatusOK, boss.get(page), ">9</span>", `value="8.5"`)
}
