package web

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// overrun fails on the hidden tests alone, on line 8, with their input for an index.
var overrun = program(`static int seen[100];
    seen[n] = 1;
    printf("%lld\n", 2 * n + seen[0]);`)

// explanation waits for a page's findings.
func (v *visitor) explanation(path string) reply {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if got := v.get(path); !strings.Contains(got.body, "Looking for") || time.Now().After(deadline) {
			return got
		}
	}
}

func TestExplanationsKeepToWhatAPupilMaySee(t *testing.T) {
	slow(t)
	s := newSite(t)
	ana, boss := s.user("ana", false), s.user("boss", true)
	path, broken := ana.submit(overrun), ana.submit(program("n = 1;\nn = 2"))
	const marked = `class="faulty" id="line-8"`
	s.want(200, boss.explanation(path), marked, "731137")
	for _, page := range []string{path, broken} {
		s.want(200, ana.get(page), "!faulty", "!findings")
	}
	s.set(func(c *school.Settings) { c.Explains = true })
	s.want(200, ana.explanation(path), marked, "seen", "!731137")
	s.want(200, ana.get(broken), marked, "a.c:8")
	s.set(func(c *school.Settings) { c.Feedback = school.ExamplesOnly })
	s.want(200, ana.get(path), "!faulty", "!findings")
}

func TestAPupilGetsTheLineAndTheCaseButNotTheChange(t *testing.T) {
	slow(t)
	s := newSchool(t)
	ana, boss := s.user("ana", false, "9A"), s.user("boss", true, "9A")
	s.assign("Tema", "9A")
	s.set(func(c *school.Settings) { c.Explains = true })
	path := ana.submit(program(`printf("%lld\n", 3 * n);`))
	const marked, change, outputs = `class="faulty" id="line-7"`, "2 * n", `<li class="case">`
	s.want(200, ana.explanation(path), marked, outputs, "!"+change, "!expected")
	s.want(200, boss.get(path), marked, outputs, change)
	// That a change passes every test would tell of the hidden ones.
	s.set(func(c *school.Settings) { c.Feedback = school.ExamplesOnly })
	s.want(200, ana.get(path), "!"+marked, outputs)
}

func TestAFaultyLineIsShownInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	ana := s.user("Ana Pop", false, "5A")
	s.assign("Tema 3", "5A")
	b := s.browserOf(ana)
	b.open("/problems/double?lang=ro")
	b.write("#source", overrun)
	b.fill("#language", "c", "#input", "100")
	b.click("[value=try]")
	b.look("explained-try", "poziția 100")
	b.click("[value=submit]")
	b.click("#to-submission a")
	b.until(`document.querySelector("#listing .faulty")?.innerText.includes("seen[n]") == true`)
	b.look("explained", "seen")
}

func TestWithNoComputerToJudgePagesSaySo(t *testing.T) {
	db := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "a.db")))
	s := serveSite(t, judging.Judge{Engine: noComputer{}, Local: local, Store: db}, []bank.Problem{{Problem: must(problems.Open("testdata/double"))}})
	ana := s.user("ana", false)
	s.want(202, ana.offer(right))
	for _, page := range []string{"/submissions/1", "/submissions"} {
		s.want(200, ana.get(page), "No computer is there", "!being judged")
	}
}

// noComputer is a pool that no worker has joined.
type noComputer struct{ judging.Engine }

func (noComputer) Jobs() int { return 0 }
