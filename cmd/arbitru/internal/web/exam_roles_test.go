package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/school"
)

var examRouteCases = []routeCase{
	{"GET /doors", "", "", accounts(200)},
	{"GET /teacher/assignments/{assignment}/test", "", "", anyTeacher(404)},
	{"POST /teacher/assignments/{assignment}/test", "", "action=rows", itsTeacher(303)},
}

// A sittingCase is a route while an exam runs. It has the status for a pupil at their place, and at a second one.
type sittingCase struct {
	pattern, path, body string
	here, elsewhere     int
}

// In these, assignment 1 is 9A's homework, with submission 1; 3 is its practice; 4 is its exam, with submission 2.
// Both have the problem double. A teacher's route needs no row here: its row in routeCases is tried.
var sittingCases = []sittingCase{
	{"/", "/nowhere", "", 403, 403},
	{"GET /healthz", "", "", 200, 200},
	{"GET /assets/{name}", "/assets/live.js", "", 200, 200},
	{"GET /setup", "", "", 403, 403},
	{"GET /setup/backup", "", "", 403, 403},
	{"POST /setup", "", "", 403, 403},
	{"POST /setup/backup", "", "", 403, 403},
	{"GET /signin", "", "", 200, 200},
	{"POST /signin", "", "name=nobody&password=", 401, 401},
	{"GET /doors", "", "", 200, 200},
	{"GET /{$}", "/", "", 200, 403},
	{"GET /notice", "/notice?assignment=4", "", 200, 200},
	{"GET /notice", "/notice?assignment=1", "", 200, 200},
	{"GET /assignments/{assignment}", "/assignments/4", "", 200, 403},
	{"GET /assignments/{assignment}", "/assignments/1", "", 403, 403},
	{"GET /problems/{name}", "/problems/double", "", 200, 403},
	{"GET /problems/{name}", "/problems/double?assignment=1", "", 403, 403},
	{"GET /problems/{name}", "/problems/double?assignment=4&edit=2", "", 200, 403},
	{"GET /problems/{name}", "/problems/double?assignment=4&edit=1", "", 403, 403},
	{"GET /problems/{name}", "/problems/suma-doua-numere?assignment=3", "", 403, 403},
	{"POST /problems/{name}", "/problems/double?assignment=4", "source=x&language=c", 303, 403},
	{"POST /problems/{name}", "/problems/double?assignment=1", "source=x&language=c", 403, 403},
	{"GET /problems/{name}/draft", "/problems/double/draft?assignment=4", "", 303, 403},
	{"GET /problems/{name}/draft", "/problems/double/draft?assignment=1", "", 403, 403},
	{draftPattern, "/problems/double/draft?assignment=4", "source=x&language=c", 303, 403},
	{draftPattern, "/problems/double/draft?assignment=1", "source=x&language=c&revision=9", 403, 403},
	{"POST /problems/{name}/hints", "/problems/suma-doua-numere/hints?assignment=3", "hint=1", 403, 403},
	{"GET /problems/{name}/files/{path...}", "/problems/double/files/bars.svg", "", 200, 403},
	{"GET /assignments/{assignment}/problems/{name}/files/{path...}", "/assignments/4/problems/double/files/bars.svg", "", 200, 403},
	{"GET /assignments/{assignment}/problems/{name}/files/{path...}", "/assignments/1/problems/double/files/bars.svg", "", 403, 403},
	{"GET /problems/{name}/offered/{file}", "/problems/double/offered/bars.svg?assignment=4", "", 200, 403},
	{"GET /problems/{name}/offered/{file}", "/problems/double/offered/bars.svg?assignment=1", "", 403, 403},
	{"GET /problems/{name}/inputs.zip", "/problems/double/inputs.zip?assignment=1", "", 403, 403},
	{"GET /submissions", "", "", 200, 403},
	{"GET /submissions", "/submissions?assignment=1", "", 403, 403},
	{"GET /submissions", "/submissions?assignment=3", "", 403, 403},
	{"GET /submissions/{id}", "/submissions/2", "", 200, 403},
	{"GET /submissions/{id}", "/submissions/1", "", 403, 403},
	{"GET /submissions/{id}/source", "/submissions/2/source", "", 200, 403},
	{"GET /submissions/{id}/source", "/submissions/1/source", "", 403, 403},
	{"GET /scoreboard", "/scoreboard?assignment=4", "", 403, 403},
	{"GET /scoreboard", "/scoreboard?assignment=1", "", 403, 403},
	{"GET /questions", "/questions?assignment=4", "", 200, 403},
	{"GET /questions", "/questions?assignment=1", "", 403, 403},
	{"POST /questions", "/questions?assignment=4", "text=hello", 303, 403},
	{"POST /questions", "/questions?assignment=1", "text=hello", 403, 403},
	{"POST /problems/{name}/help", "/problems/double/help?assignment=4", "", 303, 403},
	{"POST /problems/{name}/help", "/problems/double/help?assignment=1", "", 403, 403},
	{"GET /told", "/told?assignment=1&problem=double", "", 200, 403},
	{"GET /told/next", "/told/next?since=-99999999999999999", "", 200, 403},
	{"POST /told/{id}", "", "", 303, 403},
	{"GET /account", "", "", 403, 403},
	{"POST /account", "", "action=token", 403, 403},
	{"GET /practice", "", "", 403, 403},

	{"/api/", "/api/v2/anything", "", 403, 403},
	{"GET /api/v1/assignments", "", "", 403, 403},
	{"GET /api/v1/problems/{name}", "/api/v1/problems/double?assignment=4", "", 403, 403},
	{"GET /api/v1/problems/{name}/offered/{file}", "/api/v1/problems/double/offered/bars.svg?assignment=4", "", 403, 403},
	{"GET /api/v1/problems/{name}/inputs.zip", "/api/v1/problems/double/inputs.zip?assignment=4", "", 403, 403},
	{"POST /api/v1/submissions", "", `{"assignment": 4, "problem": "double", "filename": "a.c", "source": "x"}`, 403, 403},
	{"GET /api/v1/submissions/{id}", "/api/v1/submissions/1", "", 403, 403},
	{"GET /api/v1/scoreboard", "/api/v1/scoreboard?assignment=1", "", 403, 403},
	{"POST /signout", "", "", 303, 303},
}

func TestEveryRouteWhileAnExamRuns(t *testing.T) {
	s := newSchool(t)
	boss, pupil, outsider := s.user("boss", true, "9A"), s.user("pupil", false, "9A"), s.user("outsider", false, "9B")
	s.assign("Old homework", "9A")
	s.assign("Tema", "9B")
	s.set(func(c *school.Settings) { c.Scoreboard = true })
	boss.openFirstChapter("9A")
	pupil.submit("// old secret\n" + right)
	boss.post("/questions?assignment=1", "text", "old secret")
	s.want(303, boss.post("/teacher/assignments/1/live", "to", "1", "text", "old secret"))
	s.want(303, boss.post("/teacher/submissions/1/comments", "line", "1", "text", "old secret"))
	s.want(303, pupil.post(doubleDraft, "language", "c", "source", "old secret"))
	before := outsider.get("/submissions").body
	s.startExam(nil)
	s.want(303, pupil.post("/problems/double", "language", "c", "source", half))
	second := pupil.elsewhere()

	var rows []sittingCase
	for _, route := range s.routes() {
		isIts := func(row routeCase) bool { return row.pattern == route.pattern }
		at := slices.IndexFunc(routeCases, isIts)
		switch {
		case (route.role == teacher || route.role == uploader) && at >= 0:
			rows = append(rows, sittingCase{route.pattern, routeCases[at].path, routeCases[at].body, 403, 403})
		case !slices.ContainsFunc(sittingCases, func(row sittingCase) bool { return row.pattern == route.pattern }):
			t.Errorf("%s is not in sittingCases; it is closed in an exam, unless it is in reaches", route.pattern)
		}
	}
	for _, row := range append(rows, sittingCases...) {
		s.rates = newRates() // no pupil may ask this fast
		for v, status := range map[*visitor]int{pupil: row.here, second: row.elsewhere} {
			s.want(status, v.try(row.pattern, row.path, row.body), "!old secret", "!Old homework", `!"/submissions/1"`)
		}
	}
	for pattern := range reaches {
		if !slices.ContainsFunc(s.routes(), func(r route) bool { return r.pattern == pattern }) {
			t.Errorf("reaches has %s, which is no route", pattern)
		}
	}
	if now := outsider.get("/submissions").body; withoutTimes(now) != withoutTimes(before) {
		t.Errorf("another class's page became:\n%s", now)
	}
	s.want(202, outsider.offer(right))
}

var wildcards = strings.NewReplacer("{assignment}", "1", "{id}", "1", "{key}", "unknown", "{file}", "marks.csv",
	"{name}", "double")

// try sends the request of a table's row. An empty path is the pattern's own.
func (v *visitor) try(pattern, path, body string) reply {
	method, own, hasMethod := strings.Cut(pattern, " ")
	if !hasMethod {
		method = http.MethodGet
	}
	path = cmp.Or(path, wildcards.Replace(own))
	if !strings.HasPrefix(path, "/api/") {
		body += "&proof=" + v.proof
	}
	return v.send(method, path, body)
}
