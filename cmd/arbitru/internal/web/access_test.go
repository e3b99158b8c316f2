package web

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
)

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
	slow(t)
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
	for _, closed := range []func(*school.Settings){
		func(c *school.Settings) { c.StartsAt = after(time.Hour) },
		func(c *school.Settings) { c.StartsAt, c.Problems[0].Hidden = store.Time{}, true },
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
			s.set(func(c *school.Settings) { c.Feedback = level })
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
	s.want(200, ana.get(crash+"?lang=ro"), "trebuia 42, dar programul a scris 41", "verifică dimensiunile tablourilor")
	s.set(func(c *school.Settings) { c.Feedback = "score" })
	s.want(200, ana.get("/api/v1"+path), `"score":50`, `"name":"1"`, `!"name":"2"`)
	s.set(func(c *school.Settings) { c.Feedback = "examples" })
	s.want(200, ana.get("/api/v1"+path), `"verdict":"OK","score":null`, `"withheld":true`, "!overflow", "!WA")
	s.want(403, ana.get("/api/v1/scoreboard"))
	for _, page := range []string{"/", "/submissions", "/problems/double", path} {
		s.want(200, ana.get(page), "!50 / 100")
	}
}

func TestWhatPeopleWriteStaysText(t *testing.T) {
	s := newSite(t)
	const attack = `"><img src=x onerror=alert(1)></textarea>`
	pupil, boss := s.user("=1+1 "+attack, false, attack[:36]), s.user("boss", true)
	path := pupil.submit("#error " + attack)
	pupil.post("/questions", "text", attack)
	boss.post("/teacher/questions/1", "answer", attack, "action", "public")
	s.set(func(c *school.Settings) { c.Title = attack })
	for _, page := range []string{path, "/submissions", "/scoreboard", "/", "/teacher/assignments",
		"/teacher/assignments/1/marks", "/teacher/pupils/1", "/teacher/classes", "/teacher/classes/1", "/questions", "/teacher", "/teacher/pupils", "/teacher/gradebook/report.html"} {
		s.want(200, boss.get(page), "!<img src=x", "onerror")
	}
	s.want(200, pupil.follow(pupil.post("/problems/double", "action", "try", "language", "c", "source", "//"+attack, "input", attack)),
		"!<img src=x", "!<script>alert", "vector&lt;int&gt;")
	s.want(200, boss.get("/teacher/gradebook/marks.csv"), `"'=1+1`)
}
