package web

import (
	"fmt"
	"net/netip"
	"regexp"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// startExam gives double to 9A for an hour. change may be nil.
func (s *site) startExam(change func(*school.Settings)) {
	settings := school.NewSettings()
	settings.Title, settings.Test, settings.DueAt = "Lucrare", true, after(time.Hour)
	settings.Classes = []*roster.Class{s.roster().ClassNamed("9A")}
	settings.Problems = must(s.school.Entries(s.Context(), []string{"double"}))
	if change != nil {
		change(&settings)
	}
	must(s.school.Save(s.Context(), settings))
}

// elsewhere signs the same person in from another browser.
func (v *visitor) elsewhere(headers ...string) *visitor {
	other := v.stranger()
	other.id, other.name, other.password, other.token = v.id, v.name, v.password, v.token
	v.want(303, other.send("POST", "/signin", "name="+v.name+"&password="+v.password, headers...))
	other.proof = other.get("/signin").field("proof")
	return other
}

// from gives the header by which a trusted proxy says where a request is from.
func from(address string) []string { return []string{"X-Forwarded-For", address} }

func (s *site) trustProxy() { s.config.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} }

func (v *visitor) getFrom(address, path string) reply {
	return v.send("GET", path, "", from(address)...)
}

func (s *site) wait(span time.Duration) { s.ahead.Add(int64(span)) }

func withoutTimes(page string) string {
	return regexp.MustCompile(`(shown=|since=")\d+`).ReplaceAllString(page, "")
}

const (
	panel     = "/teacher/assignments/1/test"
	examsPage = "/assignments/1"
	isTaken   = "open on another computer"
)

func TestAPupilSitsAnExamAtOnePlace(t *testing.T) {
	s := newSchool(t)
	s.trustProxy()
	boss, colleague, home := s.user("boss", true, "9A"), s.user("colleague", true, "9B"), s.user("ana", false, "9A")
	lab := home.elsewhere()
	s.startExam(nil)

	// Nothing that a page asks for by itself takes the place.
	s.want(200, home.get("/notice"), "Go to the test")
	s.want(403, home.get("/assignments/1/problems/double/files/bars.svg"))
	s.want(403, home.get("/favicon.ico"))
	for _, header := range [][]string{
		{"X-Part", "problems"}, {"Cache-Control", "max-age=0"}, {"Sec-Purpose", "prefetch"}, {"Sec-Fetch-Mode", "cors"},
	} {
		s.want(403, home.send("GET", "/", "", header...), "Go to the test", "!double")
	}
	s.want(200, lab.send("GET", examsPage+"?enter", "", append(from("10.0.0.7"), "Cache-Control", "max-age=0")...), "double")
	s.want(200, home.get("/notice"), isTaken)
	s.want(200, boss.get(panel), "10.0.0.7", "1 of 1", `!value="allow"`)

	s.want(403, home.getFrom("2001:db8::9", examsPage), isTaken)
	asking := boss.get(panel)
	s.want(200, asking, "asks to go on from 2001:db8::9", "open at 10.0.0.7")
	s.want(404, colleague.post(panel, "action", "allow", "place", asking.field("place")))

	// The place outlasts its session and the server.
	s.want(303, lab.post("/signout"))
	s.restart()
	s.want(403, home.getFrom("2001:db8::9", examsPage), isTaken)
	lab.signIn()
	s.want(200, lab.get(examsPage))

	for range 2 {
		s.want(303, boss.post(panel, "action", "allow", "place", asking.field("place")))
	}
	s.want(200, home.get(examsPage))
	s.want(403, lab.post("/problems/double", "language", "c", "source", "typed here"), isTaken, "typed here")

	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	s.want(200, lab.get("/account"))
	s.want(200, lab.get("/api/v1/assignments"), `"test":true`)
}

func TestABrowserThatLostItsCookiesComesBack(t *testing.T) {
	s := newSchool(t)
	s.trustProxy()
	ana, dan := s.user("ana", false, "9A"), s.user("dan", false, "9A")
	s.startExam(nil)
	s.want(200, ana.getFrom("10.0.0.7", examsPage))
	again := ana.elsewhere(from("10.0.0.7")...)
	s.want(403, again.getFrom("10.0.0.7", examsPage))
	s.wait(3 * time.Minute)
	s.want(403, again.getFrom("10.0.0.8", examsPage))
	s.want(200, again.getFrom("10.0.0.7", examsPage))

	// Behind one router, the address tells nothing.
	s.want(200, dan.getFrom("10.0.0.7", examsPage))
	s.wait(3 * time.Minute)
	s.want(403, ana.getFrom("10.0.0.7", examsPage), isTaken)
}

func TestAnExamIsLimitedToItsNetworks(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.startExam(func(c *school.Settings) { c.Networks = "10.0.1.0/24, 10.0.2.5-10.0.2.9 2001:db8::7" })
	s.want(403, ana.getFrom("10.0.1.3", examsPage), "only on the lab")
	s.want(200, boss.get(panel), "refused at 127.0.0.1", "0 of 1", `!value="allow"`)
	s.trustProxy()
	for address, status := range map[string]int{
		"10.0.1.255": 200, "10.0.2.5": 200, "10.0.2.9": 200, "2001:db8::7": 200, "::ffff:10.0.1.3": 200,
		"10.0.0.255": 403, "10.0.2.10": 403, "2001:db8::8": 403, "10.0.1.3, 192.0.2.1": 403,
	} {
		s.want(status, ana.getFrom(address, examsPage))
	}
	for address, offered := range map[string]string{
		"10.0.1.3": "10.0.1.0/24", "192.0.2.1": "192.0.2.1", "2001:db8::7": "2001:db8::/64",
	} {
		s.want(200, boss.getFrom(address, "/teacher/assignments/1"), `data-network="`+offered+`"`)
	}
}

// examForm has the settings of 9A's exam, and any more fields.
func examForm(more ...string) []string {
	return append(more, "title", "Lucrare", "class", "9A", "shown", "double", "feedback", "tests", "attempts", "best",
		"test", "on", "end", timeField(after(time.Hour)))
}

func TestTheTickClosesWhatWasLeftInTheAssignment(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	old := ana.submit("// a crib\n" + right)
	ana.post("/questions", "text", "a crib")
	ana.post(doubleDraft, "language", "c", "source", "a crib, set aside")
	tried := ana.post("/problems/double", "action", "try", "language", "c", "source", "// a crib, tried\n"+half)
	shown := fmt.Sprint("&shown=", after(0).UnixMilli())
	boss.post("/questions?assignment=1", "text", "Bring a pen")

	s.want(400, boss.post("/teacher/assignments/1", examForm("end", "")...), "needs a due time")
	s.want(400, boss.post("/teacher/assignments/1", examForm("networks", "lab")...), "Lab is not an address", `value="lab"`)
	s.want(303, boss.post("/teacher/assignments/1", examForm("explains", "on", "scoreboard", "on")...))
	if a := s.roster().Assignment(1); !a.Test || a.Explains || a.Scoreboard {
		t.Errorf("the tick gave %+v", a.Assignment)
	}
	s.want(403, ana.get(old), "closed because of the test", `href="/assignments/1?enter"`)
	s.want(403, ana.get("/problems/double?edit=1"))
	s.want(200, ana.get("/questions"), "Bring a pen", "!a crib")
	s.want(200, ana.get(tried.Header.Get("Location")), "!a crib")
	s.want(409, ana.post(doubleDraft, "restore", store.Digest("a crib, set aside")), "!a crib")
	s.want(303, ana.post(doubleDraft, ana.get(doublePage).typing("honest work")...))
	// Neither a page from before nor a second place writes into the exam.
	s.want(403, ana.post(doubleDraft+shown, "language", "c", "source", "a crib, still open"))
	s.want(403, ana.elsewhere().post(doubleDraft, "language", "c", "source", "a crib from home"))
	s.want(200, ana.drafted(doublePage, "honest work"), "!a crib")
	s.want(200, ana.get("/notice?assignment=1"+shown), "covering")
	s.want(200, ana.get("/notice?assignment=1"), "!covering")

	s.want(303, boss.post("/teacher/assignments/1", examForm("explains", "on")...))
	if !s.roster().Assignment(1).Explains {
		t.Error("explanations cannot be turned on again")
	}
	s.wait(2 * time.Hour)
	s.want(200, ana.get(old), "a crib")
	s.want(200, ana.get(doublePage), "a crib, set aside", "a crib, tried", "a crib, still open")
}

func TestEachPupilHasTheirOwnWindow(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	ana, dan, eva := s.user("ana", false, "9A", "club"), s.user("dan", false, "9A"), s.user("eva", false, "9A")
	s.startExam(func(c *school.Settings) { c.StartsAt, c.LateUntil = after(time.Minute), after(70*time.Minute) })
	s.assign("Tema", "9A")
	s.assign("Tema", "club")
	excuse := fmt.Sprint("/teacher/assignments/1/pupils/", eva.id)
	s.want(303, boss.post(excuse, "seal", boss.get(excuse).field("seal"), "excused", "on"))
	homework := func(anas, dans int) {
		t.Helper()
		s.want(anas, ana.get("/assignments/2"))
		s.want(anas, ana.get("/assignments/3"))
		s.want(dans, dan.get("/assignments/2"))
		s.want(200, eva.get("/assignments/2"))
	}
	homework(200, 200)
	s.wait(2 * time.Minute)
	homework(403, 403)
	s.want(404, eva.get("/problems/double?assignment=1"))
	s.want(200, eva.get(examsPage), "excused from this test")

	// Late work can count, so the late time is closed too.
	s.wait(63 * time.Minute)
	homework(403, 403)
	s.wait(10 * time.Minute)
	homework(200, 200)
	s.want(200, eva.get("/problems/double?assignment=1"))

	// Minutes that are added after the end count from now.
	s.want(400, boss.post(panel, "action", "minutes", "pupil", "class-1", "minutes", "0"), "from 1 to 180")
	s.want(303, boss.post(panel, "action", "minutes", "pupil", fmt.Sprint(ana.id), "minutes", "20"))
	homework(403, 200)
	s.want(409, ana.post("/problems/double", "action", "practice", "language", "c", "source", "typed"), "more time", "typed")
	for range 2 {
		s.want(303, boss.post(panel, "action", "minutes", "pupil", "class-1", "minutes", "5", "once", "x"))
	}
	a, now := s.roster().Assignment(1), s.school.Now()
	for due, want := range map[time.Time]int{a.Due(dan.id).Time: 5, a.End(dan.id).Time: 15, a.Due(ana.id).Time: 25} {
		if extra := due.Sub(now) - time.Duration(want)*time.Minute; extra < -10*time.Second || extra > time.Minute {
			t.Errorf("%v is left, want %d minutes", due.Sub(now), want)
		}
	}
	homework(403, 403)

	// A second exam leaves the first open, but not what was sent in it before.
	sent := ana.post("/problems/double", "language", "c", "source", half).Header.Get("Location")
	s.want(200, ana.get(sent))
	s.wait(time.Second)
	s.startExam(func(c *school.Settings) {
		c.Classes, c.DueAt = []*roster.Class{s.roster().ClassNamed("club")}, after(100*time.Minute)
	})
	s.want(200, ana.get("/"), "double?assignment=1", "double?assignment=4")
	s.want(403, ana.get(sent))

	s.wait(3 * time.Hour)
	s.want(409, boss.post(panel, "action", "minutes", "pupil", "class-1", "minutes", "5"), "an hour after its end")
}

func TestRowsShareOneColumn(t *testing.T) {
	s := newSchool(t)
	boss, ana, dan := s.user("boss", true, "9A"), s.user("ana", false, "9A"), s.user("dan", false, "9A")
	const newOne = "/teacher/assignments/new"
	s.want(400, boss.post(newOne, examForm("row-2", "double")...), "Row 1 has no problem")
	s.want(303, boss.post(newOne, examForm("shown", "split", "shown", "gondola",
		"row-1", "double", "row-2", "split", "row-2", "gondola")...))
	boss.post("/questions?assignment=1", "problem", "split", "text", "about split")
	s.want(303, ana.post("/problems/double", "language", "c", "source", right))
	s.settle()
	s.want(200, ana.get(examsPage), "row 1", "100 / 100", "!split", "!gondola")
	s.want(200, dan.get(examsPage), "row 2", "about split", "!double")
	s.want(403, dan.get("/problems/double?assignment=1"))
	s.want(403, dan.post("/problems/double?assignment=1", "language", "c", "source", right))
	s.want(200, boss.get("/teacher/gradebook/marks.csv?assignment=1"), "ana,,,100,100,100,1", "dan,,,,0,200,2")
	s.want(200, boss.get(newOne+"?copy=1"), `name="row-2" value="split" checked`)

	// An unchanged line of an older page undoes nothing, and a change that moves a mark is shown first.
	row, was := fmt.Sprint("row-", ana.id), fmt.Sprint("was-", ana.id)
	s.want(303, boss.post(panel, "action", "rows", row, "2", was, "2"))
	s.want(400, boss.post(panel, "action", "rows", row, "3", was, "1"))
	boss.agree([]string{"ana"}, panel, "action", "rows", row, "2", was, "1")
	s.want(403, ana.get("/submissions/1"))
	s.want(200, boss.get("/teacher/assignments/1/marks"), "Row 2", "another row")
	s.want(303, boss.post(panel, "action", "rows", row, "1", was, "2"))

	// The row goes with the work when two records are merged, and still holds after the end.
	check(s.school.Merge(s.agreeing(), ana.id, dan.id))
	s.wait(2 * time.Hour)
	s.want(200, dan.get(examsPage), "100 / 100", "!about split")
	s.want(200, dan.get("/api/v1/assignments"), `"problems":["double"]`, "!split")
	s.want(404, dan.get("/api/v1/problems/split?assignment=1"))
}
