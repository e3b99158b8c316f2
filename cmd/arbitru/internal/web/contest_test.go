package web

import (
	"os"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
)

func TestStandingsGoByTheTimeOfSubmission(t *testing.T) {
	slow(t)
	s := newSite(t)
	ana, dan, boss := s.user("ana", false), s.user("dan", false), s.user("boss", true)
	ana.submit(half)
	boss.submit(right)
	s.set(func(c *school.Settings) { c.FreezesAt = after(0) })
	dan.submit(right)
	const frozen = `[{"user":"ana","total":50,"scores":{"double":50},"rank":1},{"user":"dan","total":0,"scores":{},"rank":2}]`
	const revealed = `[{"user":"dan","total":100,"scores":{"double":100},"rank":1},{"user":"ana","total":50,"scores":{"double":50},"rank":2}]`
	s.want(200, ana.get("/api/v1/scoreboard"), frozen)
	s.want(200, ana.get("/scoreboard"), "frozen", "!>100<")
	s.want(200, boss.get("/api/v1/scoreboard"), revealed)

	// Judged after the freeze and the end, ana's submission still counts as it did.
	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	s.want(403, ana.offer(right), "over")
	s.want(303, boss.post("/teacher/rejudge", "problem", "double", "afresh", "1"))
	s.settle()
	s.want(200, boss.get("/submissions/1"), "Earlier, at")
	s.want(200, ana.get("/api/v1/scoreboard"), frozen)
	s.set(func(c *school.Settings) { c.FreezesAt = store.Time{} })
	s.want(200, ana.get("/api/v1/scoreboard"), revealed)

	s.set(func(c *school.Settings) { c.DueAt = store.Time{} })
	dan.submit(half)
	s.want(200, boss.get("/teacher/gradebook/marks.csv"), "dan,100,100")
	s.set(func(c *school.Settings) { c.Attempts = "last" })
	s.want(200, boss.get("/teacher/gradebook/marks.csv"), "dan,50,50")
	s.set(func(c *school.Settings) { c.StartsAt = after(0) })
	s.want(200, boss.get("/teacher/gradebook/marks.csv"), "dan,,0")
}

func TestAnEditedFolderIsRejudgedAndKeptInTheBank(t *testing.T) {
	slow(t)
	s := newSite(t)
	ana, boss := s.user("ana", false), s.user("boss", true)
	ana.submit(half)
	check(os.WriteFile(s.folder+"/tests/2.in", []byte("5\n"), 0o600))
	check(os.WriteFile(s.folder+"/tests/2.ok", []byte("10\n"), 0o600))
	s.want(200, ana.get("/problems/double"))
	s.settle()
	s.want(200, ana.get("/api/v1/scoreboard"), `"total":100`)

	check(os.WriteFile(s.folder+"/problem.toml", []byte("name ="), 0o600))
	s.want(200, boss.get("/teacher"), "problem.toml:1")
	s.want(200, ana.get("/api/v1"+ana.submit(right)), `"score":100`)

	check(os.RemoveAll(s.folder))
	s.restart()
	s.want(200, ana.get("/api/v1"+ana.submit(half)), `"score":100`)
	s.want(200, boss.get("/teacher/bank/problems/contest-double"), "A contest serves this from the folder")
}

func TestAnotherFolderOfTheSameNameBeginsTheNextContest(t *testing.T) {
	slow(t)
	s := newSite(t)
	ana, boss := s.user("ana", false, "9A"), s.user("boss", true)
	ana.submit(right)
	s.restart(s.sibling("double"))
	s.want(200, ana.get("/api/v1/scoreboard"), `"total":100`)

	other := s.sibling("double")
	check(os.WriteFile(other+"/tests/1.ok", []byte("0\n"), 0o600))
	s.restart(other)
	s.settle()
	s.want(200, ana.get("/api/v1/scoreboard"), `"total":0`)
	s.want(200, boss.get("/teacher/classes/1/marks.csv"), "ana,10,10\r\n")
}

func TestSkippedTestsAreNoFailuresAndCanBeRunLater(t *testing.T) {
	slow(t)
	s := newSite(t)
	ana, boss := s.user("ana", false), s.user("boss", true)
	manifest := string(must(os.ReadFile(s.folder + "/problem.toml")))
	manifest += "groups = ['all']\n[[groups]]\nname = 'all'\npoints = 100"
	check(os.WriteFile(s.folder+"/problem.toml", []byte(manifest), 0o600))
	edition := boss.get("/teacher").field("edition")
	settings := []string{"id", "1", "feedback", "tests", "attempts", "best", "shown", "double"}
	s.want(303, boss.post("/teacher", append(settings, "edition", edition, "skips", "on")...))
	path := ana.submit(program(`puts("0");`))
	s.want(200, ana.get(path), `pill plain">skipped`, "!: skipped", "could no longer change")
	s.want(200, ana.get(path+"?lang=ro"), ">omis<")
	s.want(200, boss.get("/teacher"), `name="skips" checked`, "!With skipped")
	s.set(func(c *school.Settings) { c.Feedback, c.Skips = school.ScoreOnly, false })
	s.want(200, ana.get("/api/v1"+path), `"score":0`, "!SKIP")
	s.want(200, boss.get("/teacher"), "With skipped tests: <b>1</b>", "!earlier version")
	s.want(303, boss.post("/teacher/rejudge", "problem", "double"))
	s.settle()
	s.want(200, boss.get("/api/v1"+path), `"score":0`, "!SKIP")
}

func TestTheJudgesFailureIsNoZero(t *testing.T) {
	s := newSite(t)
	ana, boss := s.user("ana", false), s.user("boss", true)
	scored := s.user("dan", false).submit(right)
	manifest := string(must(os.ReadFile(s.folder + "/problem.toml")))
	check(os.WriteFile(s.folder+"/check.c", []byte(`#error the answer is 1462274`), 0o600))
	check(os.WriteFile(s.folder+"/problem.toml", []byte(manifest+"[check]\nprogram = 'check.c'\nprotocol = 'testlib'"), 0o600))
	path := ana.submit(right)
	s.want(200, ana.get("/api/v1"+path), `"verdict":"JE","score":null`, "not your fault", "!1462274")
	s.want(200, boss.get(path), "1462274")
	s.want(200, ana.get("/api/v1/scoreboard"), `"scores":{"double":null}`)
	s.want(200, boss.get("/teacher/gradebook/marks.csv"), "ana,JE,JE")
	s.want(303, boss.post("/teacher/rejudge", "id", "1", "afresh", "1"))
	s.settle()
	s.want(200, boss.get(scored), "100 / 100", "Judging it again failed", "1462274")
	s.want(200, boss.get("/teacher"), "could not be judged")
}

func TestRefusedSubmissions(t *testing.T) {
	s := newSite(t)
	ana := s.user("ana", false)
	s.want(413, ana.offer(strings.Repeat("x", 256<<10+1)), "256 KB")
	s.want(413, ana.offer(strings.Repeat("x", 4<<20)))
	s.want(400, ana.offer(" \n"), "empty")
	s.want(400, ana.offer("\x7fELF\x00\x00\x00"), "not a source")
	s.want(400, ana.send("POST", "/api/v1/submissions", `{"problem": "double", "filename": "a.docx", "source": "x"}`), "which language")
	s.want(400, ana.send("POST", "/api/v1/submissions", `[`), "JSON")
	s.want(200, ana.get("/submissions"), "Nothing has been sent")

	sleeper := program("sleep(9);")
	taken := 0
	for taken < 40 && ana.offer(sleeper).StatusCode == 202 {
		taken++
	}
	if taken < 20 || taken == 40 {
		t.Errorf("%d were taken", taken)
	}
	// A refused source is still in the page, and other pupils are not held up.
	s.want(429, ana.post("/problems/double", "language", "c", "source", "int precious;"), "still waiting", "int precious;")
	s.want(202, s.user("dan", false).offer(right))
}

func TestQuestionsArePrivateUntilAnsweredForAll(t *testing.T) {
	s := newSite(t)
	ana, dan, boss := s.user("Ana Pop", false), s.user("dan", false), s.user("boss", true)
	s.want(303, ana.post("/questions", "problem", "double", "text", "is n even?"))
	s.want(303, boss.post("/teacher/questions/1", "answer", "not always", "action", "private"))
	s.want(200, ana.get("/notice"), "not always")
	s.want(200, dan.get("/questions"), "!is n even", "!not always")
	s.want(303, boss.post("/teacher/questions/1", "answer", "not always", "action", "public"))
	s.want(200, dan.get("/questions"), "is n even", "not always", "!Ana Pop")
}

func TestRomanianFiguresHaveADecimalComma(t *testing.T) {
	s := newSite(t)
	check(os.WriteFile(s.folder+"/tests/3.in", []byte("5\n"), 0o600))
	check(os.WriteFile(s.folder+"/tests/3.ok", []byte("10\n"), 0o600))
	ana := s.user("ana", false)
	for _, path := range []string{ana.submit(half), "/", "/scoreboard", "/submissions"} {
		s.want(200, ana.get(path+"?lang=ro"), "66,67", "!66.67", "!33.33", "!0.3 s")
		s.want(200, ana.get(path+"?lang=en"), "66.67", "!66,67")
	}
}

func TestAnExampleMadeHiddenIsHiddenInOldJudgementsToo(t *testing.T) {
	slow(t)
	s := newSite(t)
	ana := s.user("ana", false)
	path, manifest := ana.submit(program(`puts("7");`)), string(must(os.ReadFile(s.folder+"/problem.toml")))
	for _, c := range []struct{ old, new, want string }{
		{"", "", "expected 42"},
		{"points = 0", "points = 0\nexample = false", "!expected"},
		// These change the digest too.
		{"points = 0", "", "!expected"},
		{"0.3s", "0.4s", "expected 42"},
		{"examples/*.in", "tests/1.in", "!expected 42"},
	} {
		check(os.WriteFile(s.folder+"/problem.toml", []byte(strings.Replace(manifest, c.old, c.new, 1)), 0o600))
		if strings.HasPrefix(c.want, "!") {
			s.want(200, ana.get(path), c.want)
		}
		// The edit is rejudged, and what is secret stays so.
		ana.get("/")
		s.settle()
		s.want(200, ana.get(path), c.want)
		s.want(200, ana.get("/api/v1"+path), c.want)
	}
}
