package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/school"
)

// A routeCase has the statuses for a stranger, a pupil of another class, a classmate, the owner of submission 1,
// another class's teacher, and the class's own. The table has a row for each route.
type routeCase struct {
	pattern, path, body string
	statuses            byRole
}

type byRole = [6]int

const toSignIn = -1

func everyone(status int) byRole   { return byRole{status, status, status, status, status, status} }
func accounts(status int) byRole   { return byRole{toSignIn, status, status, status, status, status} }
func theClass(status int) byRole   { return byRole{toSignIn, 404, status, status, 404, status} }
func anyTeacher(status int) byRole { return byRole{toSignIn, 403, 403, 403, status, status} }
func itsTeacher(status int) byRole { return byRole{toSignIn, 403, 403, 403, 404, status} }
func itsAuthor(status int) byRole  { return byRole{toSignIn, 403, 403, 403, 403, status} }

func theClassAndTeachers(status int) byRole {
	return byRole{toSignIn, 404, status, status, status, status}
}

var theOwner = byRole{toSignIn, 404, 404, 200, 404, 200}

// In these, assignment 1, class 1, person 3 and message 1 are 9A's.
var routeCases = slices.Concat(draftRouteCases, examRouteCases, lessonRouteCases, rankingRouteCases, commonRouteCases)

var commonRouteCases = []routeCase{
	{"/", "/nowhere", "", everyone(404)},
	{"GET /healthz", "", "", everyone(200)},
	{"GET /assets/{name}", "/assets/live.js", "", everyone(200)},
	{"GET /setup", "", "", everyone(403)},
	{"POST /setup", "", "name=x&password=0123456789&again=0123456789", everyone(403)},
	{"GET /setup/backup", "", "", everyone(403)},
	{"POST /setup/backup", "", "", everyone(403)},
	{"GET /signin", "", "", everyone(200)},
	{"POST /signin", "", "name=nobody&password=", byRole{401, 401, 401, 401, 401, 429}},
	{"GET /{$}", "/", "", accounts(200)},
	{"GET /notice", "/notice?assignment=1", "", theClass(200)},
	{"GET /assignments/{assignment}", "", "", theClass(200)},
	{"GET /problems/{name}", "/problems/double?assignment=1", "", theClass(200)},
	{"GET /problems/{name}", "/problems/double?edit=1", "", theOwner},
	{"POST /problems/{name}", "/problems/double?assignment=1", "source=x&language=c", theClass(303)},
	{"GET /problems/{name}/files/{path...}", "/problems/double/files/bars.svg", "", accounts(200)},
	{"GET /problems/{name}/files/{path...}", "/problems/double/files/editorial.svg", "", accounts(404)},
	{"GET /problems/{name}/files/{path...}", "/problems/double/files/tests/1.ok", "", accounts(404)},
	{"GET /assignments/{assignment}/problems/{name}/files/{path...}", "/assignments/1/problems/double/files/bars.svg", "", theClass(200)},
	{"GET /problems/{name}/offered/{file}", "/problems/double/offered/bars.svg?assignment=1", "", theClass(200)},
	{"GET /problems/{name}/offered/{file}", "/problems/double/offered/editorial.svg", "", accounts(404)},
	{"GET /problems/{name}/inputs.zip", "/problems/double/inputs.zip", "", accounts(404)},
	{"GET /submissions", "/submissions?assignment=1", "", theClass(200)},
	{"GET /submissions/{id}", "", "", theOwner},
	{"GET /submissions/{id}", "/submissions/0", "", accounts(404)},
	{"GET /submissions/{id}/source", "", "", theOwner},
	{"GET /scoreboard", "/scoreboard?assignment=1", "", theClass(200)},
	{"GET /questions", "/questions?assignment=1", "", theClass(200)},
	{"POST /questions", "/questions?assignment=1", "text=hello", theClass(303)},
	{"GET /account", "", "", accounts(200)},
	{"POST /account", "", "action=token&current=wrong", accounts(401)},

	{"GET /teacher", "", "", anyTeacher(200)},
	{"POST /teacher", "", "action=language&language=en", anyTeacher(303)},
	{"POST /teacher/backup", "", "current=wrong", itsTeacher(401)},
	{"GET /teacher/workers", "", "", anyTeacher(200)},
	{"POST /teacher/workers", "", "name=pc01&action=allow", anyTeacher(303)},
	{"GET /teacher/pupils", "", "", anyTeacher(200)},
	{"POST /teacher/pupils", "", "action=preview&names=Ana+Pop", anyTeacher(303)},
	{"POST /teacher/pupils", "", "action=preview&names=Ana+Pop&class=9A", byRole{toSignIn, 403, 403, 403, 403, 303}},
	{"GET /teacher/pupils/{id}", "/teacher/pupils/3", "", itsTeacher(200)},
	{"POST /teacher/pupils/{id}", "/teacher/pupils/3", "action=rename&name=Owner", itsTeacher(303)},
	{"GET /teacher/lists/{key}", "", "", anyTeacher(404)},
	{"POST /teacher/lists/{key}", "", "", anyTeacher(404)},
	{"GET /teacher/slips/{key}", "", "", anyTeacher(404)},
	{"GET /teacher/classes", "", "", anyTeacher(200)},
	{"POST /teacher/classes", "", "name=9a", anyTeacher(409)},
	{"GET /teacher/classes/{id}", "", "", itsTeacher(200)},
	{"POST /teacher/classes/{id}", "", "seal=stale", itsTeacher(409)},
	{"GET /teacher/classes/{id}/{file}", "", "", itsTeacher(200)},
	{"GET /teacher/assignments", "", "", anyTeacher(200)},
	{"GET /teacher/assignments/new", "", "", anyTeacher(200)},
	{"POST /teacher/assignments/new", "", "title=a&class=9A&shown=split&feedback=tests&attempts=best", byRole{toSignIn, 403, 403, 403, 400, 303}},
	{"GET /teacher/assignments/{assignment}", "", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}", "", "action=delete", itsTeacher(409)},
	{"GET /teacher/assignments/{assignment}/marks", "", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/{file}", "", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/pupils/{id}", "/teacher/assignments/1/pupils/3", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}/pupils/{id}", "/teacher/assignments/1/pupils/3", "seal=stale", itsTeacher(409)},
	{"GET /teacher/assignments/{assignment}/review", "", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}/review", "", "", itsTeacher(303)},
	{"GET /teacher/assignments/{assignment}/tests/{name}", "", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}/homework", "", "", itsTeacher(400)},
	{"GET /teacher/assignments/{assignment}/homework/{key}", "", "", anyTeacher(404)},
	{"POST /teacher/assignments/{assignment}/homework/{key}", "", "", anyTeacher(404)},
	{"POST /teacher/submissions/{id}", "", "seal=stale", itsTeacher(409)},
	{"POST /teacher/questions/{id}", "", "answer=because", itsTeacher(303)},
	{"POST /teacher/rejudge", "", "assignment=1", itsTeacher(303)},
	{"POST /teacher/rejudge", "", "id=1", itsTeacher(303)},
	{"GET /teacher/similar", "/teacher/similar?assignment=1", "", itsTeacher(200)},
	{"GET /teacher/gradebook/{file}", "/teacher/gradebook/report.html?assignment=1", "", itsTeacher(200)},

	{"GET /teacher/course", "", "", anyTeacher(200)},
	{"GET /teacher/course/{name}", "/teacher/course/suma-doua-numere", "", anyTeacher(200)},
	{"GET /teacher/course/{name}", "", "", anyTeacher(404)},
	{"POST /teacher/course/{name}", "/teacher/course/suma-doua-numere", "name=double", anyTeacher(409)},
	{"GET /teacher/course/{name}/print", "/teacher/course/suma-doua-numere/print", "", anyTeacher(200)},

	// Practice 3 is the first chapter's, and is open to 9A.
	{"GET /practice", "", "", byRole{toSignIn, 200, 200, 200, 303, 303}},
	{"GET /problems/{name}", "/problems/suma-doua-numere?assignment=3", "", theClassAndTeachers(200)},
	{"GET /submissions", "/submissions?assignment=3", "", theClassAndTeachers(200)},
	{"GET /notice", "/notice?assignment=3", "", theClassAndTeachers(200)},
	{"POST /problems/{name}/hints", "/problems/suma-doua-numere/hints?assignment=3", "hint=1", theClassAndTeachers(303)},
	{"GET /teacher/practice", "", "", anyTeacher(200)},
	{"POST /teacher/practice", "", "open=1/2/", byRole{toSignIn, 403, 403, 403, 400, 303}},
	{"GET /teacher/classes/{id}/practice", "", "", itsTeacher(200)},
	{"GET /teacher/classes/{id}/practice/{practice}", "/teacher/classes/1/practice/3", "", itsTeacher(200)},

	{"GET /teacher/bank", "", "", anyTeacher(200)},
	{"GET /teacher/bank/new", "", "", anyTeacher(200)},
	{"POST /teacher/bank/new", "", "title=a", anyTeacher(400)},
	{"POST /teacher/bank/new/samples", "", "", anyTeacher(200)},
	{"GET /teacher/bank/attachments/{key}", "", "", anyTeacher(404)},
	{"POST /teacher/bank/uploads", "", "", anyTeacher(400)},
	{"POST /teacher/bank/uploads", "", "replace=double", itsAuthor(409)},
	{"GET /teacher/bank/uploads/{key}", "", "", anyTeacher(404)},
	{"POST /teacher/bank/uploads/{key}", "", "", anyTeacher(404)},
	{"GET /teacher/bank/problems/{name}", "", "", anyTeacher(200)},
	{"POST /teacher/bank/problems/{name}", "", "action=remove&version=1", itsAuthor(409)},
	{"POST /teacher/bank/problems/{name}", "", "action=copy&name=split", anyTeacher(409)},
	{"GET /teacher/bank/problems/{name}/preview", "", "", anyTeacher(200)},
	{"GET /teacher/bank/problems/{name}/zip", "", "", anyTeacher(200)},
	{"GET /teacher/bank/problems/{name}/export/{target}",
		"/teacher/bank/problems/double/export/kilonova", "", anyTeacher(200)},
	{"GET /teacher/bank/problems/{name}/print", "", "", anyTeacher(200)},
	{"GET /teacher/bank/problems/{name}/versions/{version}/{path...}",
		"/teacher/bank/problems/double/versions/1/tests/1.ok", "", anyTeacher(200)},
	{"GET /teacher/bank/problems/{name}/edit", "", "", itsAuthor(200)},
	{"POST /teacher/bank/problems/{name}/edit", "", "version=9", itsAuthor(409)},
	{"POST /teacher/bank/problems/{name}/edit/samples", "", "", itsAuthor(200)},
	{"GET /teacher/bank/problems/{name}/strengthen", "", "", itsAuthor(200)},
	{"POST /teacher/bank/problems/{name}/strengthen", "", "version=9", itsAuthor(409)},
	{"GET /teacher/bank/problems/{name}/file", "/teacher/bank/problems/double/file?path=tests/1.ok", "", anyTeacher(200)},
	{"POST /teacher/bank/problems/{name}/file", "", "version=9", itsAuthor(409)},

	{"/api/", "/api/v2/anything", "", byRole{401, 404, 404, 404, 404, 404}},
	{"GET /api/v1/assignments", "", "", byRole{401, 200, 200, 200, 200, 200}},
	{"GET /api/v1/problems/{name}", "/api/v1/problems/double?assignment=1", "", byRole{401, 404, 200, 200, 404, 200}},
	{"GET /api/v1/problems/{name}/offered/{file}", "/api/v1/problems/double/offered/bars.svg?assignment=1", "",
		byRole{401, 404, 200, 200, 404, 200}},
	{"GET /api/v1/problems/{name}/inputs.zip", "/api/v1/problems/double/inputs.zip", "",
		byRole{401, 404, 404, 404, 404, 404}},
	{"POST /api/v1/submissions", "", `{"assignment": 1, "problem": "double", "filename": "a.c", "source": "x"}`, byRole{401, 404, 202, 202, 404, 202}},
	{"GET /api/v1/submissions/{id}", "", "", byRole{401, 404, 404, 200, 404, 200}},
	{"GET /api/v1/scoreboard", "/api/v1/scoreboard?assignment=1", "", byRole{401, 404, 200, 200, 404, 200}},
	{"POST /signout", "", "", accounts(303)},
}

func TestEveryRouteForEveryRole(t *testing.T) {
	s := newSchool(t)
	boss, colleague := s.user("boss", true, "9A"), s.user("colleague", true, "9B")
	owner, classmate, outsider := s.user("owner", false, "9A"), s.user("classmate", false, "9A"), s.user("outsider", false, "9B")
	s.assign("Tema", "9A")
	s.assign("Tema", "9B")
	s.set(func(c *school.Settings) { c.Scoreboard = true })
	boss.openFirstChapter("9A")
	owner.submit(right)
	owner.post("/questions", "text", "why?")
	check(s.db.AddWorker(t.Context(), "pc01", "key"))
	var covered []string
	for _, row := range routeCases {
		covered = append(covered, row.pattern)
		for i, v := range []*visitor{s.stranger(), outsider, classmate, owner, colleague, boss} {
			got := v.try(row.pattern, row.path, row.body)
			path := got.Request.URL
			if row.statuses[i] != toSignIn {
				s.want(row.statuses[i], got)
			} else if got.StatusCode != http.StatusSeeOther || !strings.HasPrefix(got.Header.Get("Location"), "/signin") {
				t.Errorf("%s sends a stranger to %q", path, got.Header.Get("Location"))
			}
			if v == outsider || v == colleague {
				s.want(got.StatusCode, got, "!owner<", "!Owner", "!why?")
			}
			if !strings.HasPrefix(got.Header.Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s has no strict policy", path)
			}
		}
	}
	for _, route := range s.routes() {
		if !slices.Contains(covered, route.pattern) {
			t.Errorf("%s is not in the table", route.pattern)
		}
	}
}
