package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/store"
)

func TestEveryRouteForEveryRole(t *testing.T) {
	s := newSite(t)
	owner, other, boss := s.user("owner", false), s.user("other", false), s.user("boss", true)
	owner.submit(right)
	owner.post("/questions", "text", "why?")
	check(s.db.AddWorker(t.Context(), "pc01", "key"))
	const signIn = -1
	submission := `{"problem": "double", "filename": "a.c", "source": "x"}`
	// The statuses are for a stranger, another pupil, the owner of submission 1, and a teacher.
	table := []struct {
		pattern, path, body string
		statuses            [4]int
	}{
		{"/", "/nowhere", "", [4]int{404, 404, 404, 404}},
		{"GET /healthz", "", "", [4]int{200, 200, 200, 200}},
		{"GET /assets/{name}", "/assets/live.js", "", [4]int{200, 200, 200, 200}},
		{"GET /setup", s.SetupPath, "", [4]int{403, 403, 403, 403}},
		{"POST /setup", s.SetupPath, "name=x&password=0123456789&again=0123456789", [4]int{403, 403, 403, 403}},
		{"GET /signin", "", "", [4]int{200, 200, 200, 200}},
		{"POST /signin", "", "name=boss&password=", [4]int{401, 401, 401, 401}},
		{"GET /{$}", "/", "", [4]int{signIn, 200, 200, 200}},
		{"GET /notice", "", "", [4]int{signIn, 200, 200, 200}},
		{"GET /problems/{name}", "/problems/double", "", [4]int{signIn, 200, 200, 200}},
		{"POST /problems/{name}", "/problems/double", "source=x&language=c", [4]int{signIn, 303, 303, 303}},
		{"GET /problems/{name}/files/{path...}", "/problems/double/files/bars.svg", "", [4]int{signIn, 200, 200, 200}},
		{"GET /problems/{name}/files/{path...}", "/problems/double/files/editorial.svg", "", [4]int{signIn, 404, 404, 404}},
		{"GET /problems/{name}/files/{path...}", "/problems/double/files/tests/1.ok", "", [4]int{signIn, 404, 404, 404}},
		{"GET /submissions", "", "", [4]int{signIn, 200, 200, 200}},
		{"GET /submissions/{id}", "/submissions/1", "", [4]int{signIn, 404, 200, 200}},
		{"GET /submissions/{id}", "/submissions/0", "", [4]int{signIn, 404, 404, 404}},
		{"GET /submissions/{id}/source", "/submissions/1/source", "", [4]int{signIn, 404, 200, 200}},
		{"GET /scoreboard", "", "", [4]int{signIn, 200, 200, 200}},
		{"GET /questions", "", "", [4]int{signIn, 200, 200, 200}},
		{"POST /questions", "", "text=hello", [4]int{signIn, 303, 303, 303}},
		{"GET /account", "", "", [4]int{signIn, 200, 200, 200}},
		{"POST /account", "", "action=token&current=wrong", [4]int{signIn, 401, 401, 401}},
		{"GET /teacher", "", "", [4]int{signIn, 403, 403, 200}},
		{"POST /teacher", "", "feedback=tests&attempts=best&scoreboard=on&shown=double", [4]int{signIn, 403, 403, 303}},
		{"GET /teacher/pupils", "", "", [4]int{signIn, 403, 403, 200}},
		{"POST /teacher/pupils", "", "action=import&names=Ana", [4]int{signIn, 403, 403, 200}},
		{"POST /teacher/questions/{id}", "/teacher/questions/1", "answer=because", [4]int{signIn, 403, 403, 303}},
		{"POST /teacher/rejudge", "", "problem=double", [4]int{signIn, 403, 403, 303}},
		{"GET /teacher/workers", "", "", [4]int{signIn, 403, 403, 200}},
		{"POST /teacher/workers", "", "name=pc01&action=allow", [4]int{signIn, 403, 403, 303}},
		{"GET /teacher/similar", "", "", [4]int{signIn, 403, 403, 200}},
		{"GET /teacher/gradebook/{file}", "/teacher/gradebook/report.html", "", [4]int{signIn, 403, 403, 200}},
		{"/api/", "/api/v2/anything", "", [4]int{401, 404, 404, 404}},
		{"POST /api/v1/submissions", "", submission, [4]int{401, 202, 202, 202}},
		{"GET /api/v1/submissions/{id}", "/api/v1/submissions/1", "", [4]int{401, 404, 200, 200}},
		{"GET /api/v1/scoreboard", "", "", [4]int{401, 200, 200, 200}},
		{"POST /signout", "", "", [4]int{signIn, 303, 303, 303}},
	}
	var covered []string
	for _, row := range table {
		covered = append(covered, row.pattern)
		method, path, hasMethod := strings.Cut(row.pattern, " ")
		if !hasMethod {
			method = http.MethodGet
		}
		if row.path != "" {
			path = row.path
		}
		for i, v := range []*visitor{s.stranger(), other, owner, boss} {
			body := row.body
			if !strings.HasPrefix(path, "/api/") {
				body += "&proof=" + v.proof
			}
			got := v.send(method, path, body)
			if row.statuses[i] != signIn {
				s.want(row.statuses[i], got)
			} else if s.want(http.StatusSeeOther, got); !strings.HasPrefix(got.Header.Get("Location"), "/signin") {
				t.Errorf("%s sends a stranger to %q", path, got.Header.Get("Location"))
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

func TestOtherSitesCannotActForAVisitor(t *testing.T) {
	s := newSite(t)
	v := s.user("ana", false)
	form := "text=hello&proof=" + v.proof
	s.want(403, v.send("POST", "/questions", form, "Origin", "http://elsewhere.example"))
	s.want(403, v.send("POST", "/questions", form, "Sec-Fetch-Site", "cross-site"))
	s.want(403, v.send("POST", "/questions", "text=hello&proof="+s.user("dan", false).proof))
	s.want(200, v.get("/questions"), "!hello")
	s.want(303, v.send("POST", "/questions", form, "Origin", s.url))
	// A cookie is no token, and a token is no cookie.
	s.want(303, (&visitor{site: s, client: s.stranger().client, token: v.token}).get("/"))
	v.token = ""
	s.want(401, v.get("/api/v1/scoreboard"))
	for next, want := range map[string]string{"//elsewhere.example": "/", `/\elsewhere.example`: "/", "/problems/double": "/problems/double"} {
		if got := v.post("/signin", "name", "ANA", "password", v.password, "next", next).Header.Get("Location"); got != want {
			t.Errorf("next=%s leads to %s", next, got)
		}
	}
}

func TestSignInIsThrottledAndSessionsEnd(t *testing.T) {
	s := newSite(t)
	ana, dan := s.user("ana", false), s.user("dan", false)
	for range 5 {
		s.want(401, s.stranger().post("/signin", "name", "ana", "password", "guess"))
	}
	s.want(429, s.stranger().post("/signin", "name", "Ana ", "password", ana.password))
	// Right passwords cost nothing, and a neighbour's wrong ones do not count.
	for range 6 {
		dan.signIn()
	}
	stolen := s.stranger()
	stolen.client.Jar.SetCookies(must(url.Parse(s.url)), dan.client.Jar.Cookies(must(url.Parse(s.url))))
	s.want(200, stolen.get("/"))
	s.want(303, dan.post("/account", "current", dan.password, "password", "a new password", "again", "a new password"))
	s.want(303, stolen.get("/"))
	s.want(200, dan.get("/"))
	s.want(401, dan.get("/api/v1/scoreboard"))

	s.want(303, s.user("boss", true).post("/teacher/pupils", "action", "remove", "login", "ana"))
	s.want(303, ana.get("/"))
	s.want(401, ana.get("/api/v1/scoreboard"))
}

func TestNothingOfAProblemShowsUntilItIsOpen(t *testing.T) {
	s := newSite(t)
	ana, boss := s.user("ana", false), s.user("boss", true)
	submission := ana.submit(right)
	s.want(303, boss.post("/questions", "problem", "double", "text", "double is easy"))
	for _, closed := range []func(*store.Settings){
		func(c *store.Settings) { c.Start = time.Now().Add(time.Hour) },
		func(c *store.Settings) { c.Start, c.HiddenProblems = time.Time{}, []string{"double"} },
		func(c *store.Settings) { c.HiddenProblems, c.Class = nil, "another" },
	} {
		s.set(closed)
		for _, path := range []string{"/problems/double", "/problems/double/files/bars.svg", submission, "/api/v1" + submission} {
			s.want(404, ana.get(path))
			s.want(200, boss.get(path))
		}
		s.want(404, ana.offer(right))
		s.want(404, ana.post("/problems/double", "action", "try", "language", "c", "source", right))
		for _, path := range []string{"/", "/notice", "/scoreboard", "/api/v1/scoreboard", "/questions", "/submissions"} {
			if got := ana.get(path); strings.Contains(strings.ToLower(got.body), "double") {
				t.Errorf("%s names the problem:\n%s", path, got.body)
			}
		}
	}
}

func TestHiddenTestsStayHidden(t *testing.T) {
	s := newSite(t)
	ana, boss := s.user("ana", false), s.user("boss", true)
	// Each program gets a hidden input or answer into a message, which the teacher sees.
	for body, secret := range map[string]string{
		`puts("0");`:                           "1462274",
		`printf("%lld\n", n);`:                 "731137",
		`return n % 251;`:                      "returned 225",
		`fprintf(stderr, "%lld", n); abort();`: "731137",
		`char name[99]; sprintf(name, "x\nthe program opens %lld", n); fopen(name, "w");`: "731137",
	} {
		path := ana.submit(program(body))
		for _, level := range []string{"tests", "score", "examples"} {
			s.set(func(c *store.Settings) { c.Feedback = level })
			for _, page := range []string{path, path + "?lang=en", "/api/v1" + path} {
				s.want(200, boss.get(page), secret)
				s.want(200, ana.get(page), "!"+secret)
			}
		}
	}
}

func TestFeedbackLevels(t *testing.T) {
	s := newSite(t)
	ana := s.user("ana", false)
	path, crash := ana.submit(half), ana.submit(program(`if (n > 99) *(volatile int *)0 = 1; puts("41");`))
	s.want(200, ana.get("/api/v1"+path), `"score":50`, `"name":"3","verdict":"WA"`, "32-bit overflow")
	s.want(200, ana.get(crash+"?lang=ro"), "trebuia 42, dar ai scris 41", "verifică dimensiunile tablourilor")
	s.set(func(c *store.Settings) { c.Feedback = "score" })
	s.want(200, ana.get("/api/v1"+path), `"score":50`, `"name":"1"`, `!"name":"2"`)
	s.set(func(c *store.Settings) { c.Feedback = "examples" })
	s.want(200, ana.get("/api/v1"+path), `"verdict":"OK","score":null`, `"withheld":true`, "!overflow", "!WA")
	s.want(403, ana.get("/api/v1/scoreboard"))
	for _, page := range []string{"/", "/submissions", "/problems/double", path} {
		s.want(200, ana.get(page), "!50 / 100")
	}
}

func TestWhatPeopleWriteStaysText(t *testing.T) {
	s := newSite(t)
	const attack = `"><img src=x onerror=alert(1)></textarea>`
	pupil, boss := s.user("=1+1 "+attack, false), s.user("boss", true)
	path := pupil.submit("#error " + attack)
	pupil.post("/questions", "text", attack)
	boss.post("/teacher/questions/1", "answer", attack, "action", "public")
	s.set(func(c *store.Settings) { c.Title = attack })
	for _, page := range []string{path, "/submissions?user=" + url.QueryEscape(attack), "/scoreboard", "/questions", "/teacher", "/teacher/pupils", "/teacher/gradebook/report.html"} {
		s.want(200, boss.get(page), "!<img src=x", "onerror")
	}
	s.want(200, pupil.post("/problems/double", "action", "try", "language", "c", "source", "//"+attack, "input", attack), "!<img src=x", "!<script>alert", "vector&lt;int&gt;")
	s.want(200, boss.get("/teacher/gradebook/marks.csv"), `"'=1+1`)
}
