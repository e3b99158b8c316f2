package web

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"arbitru/cmd/arbitru/internal/store"
)

// write types as a pupil does, so that the page hears of it.
func (b *browser) write(selector, text string) {
	b.read(fmt.Sprintf(`{
		const field = document.querySelector(%q);
		field.value = %s;
		field.dispatchEvent(new Event("input", {bubbles: true}));
		""
	}`, selector, must(json.Marshal(text))))
}

func (b *browser) holds(selector, want string) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)?.value == %s", selector, must(json.Marshal(want))))
}

func (b *browser) until(condition string) {
	b.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		// The page may be between two documents.
		if holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState == "complete" && `+condition)); holds {
			return
		} else if time.Now().After(deadline) {
			b.Fatalf("%s never holds at %s:\n%s", condition, b.read("location.href"), b.read("document.body.innerText"))
		}
	}
}

func (b *browser) inView(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`(box => box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth)(
		document.querySelector(%q).getBoundingClientRect())`, selector))
}

func (b *browser) back(to string) {
	b.Helper()
	b.read(`history.back(); ""`)
	b.until(fmt.Sprintf("location.pathname == %q", to))
}

func (b *browser) signIn(v *visitor) {
	b.fill("#name", v.name, "#password", v.password)
	b.click("button.main")
}

func (s *site) browserOf(v *visitor) *browser {
	b := s.browser()
	b.open("/signin")
	b.signIn(v)
	return b
}

func (s *site) stored() int {
	return len(must(s.db.Page(s.Context(), store.Page{Size: 99, Assignments: []int64{1}})))
}

func TestAQuestionOutlastsAnEndedSessionInABrowser(t *testing.T) {
	s := newSite(t)
	ana := s.user("ana", false)
	b := s.browserOf(ana)
	b.open("/questions")
	b.write("#text", "precious")
	check(s.db.EndSessionsOf(t.Context(), ana.id))
	b.click("button.main")
	b.see("nothing was sent")
	b.signIn(ana)
	b.holds("#text", "precious")
	b.click("button.main")
	b.see("No answer yet")
	b.holds("#text", "")
}

func TestQuestionsArriveWhileTheTeacherTypesInABrowser(t *testing.T) {
	slow(t)
	s := newSite(t)
	boss, ana := s.user("boss", true), s.user("ana", false)
	boss.post("/questions", "text", "ten minutes more")
	ana.post("/questions", "text", "first?")
	b := s.browserOf(boss)
	b.open("/questions")
	b.do(chromedp.Focus(chromedp.CSS("#answer2")))
	b.write("#answer2", "half an answer")
	ana.post("/questions", "text", "second?")
	b.see("second?")
	b.until(`document.activeElement.id == "answer2"`)
	b.write("#answer3", "yes")
	b.click("#answer3 ~ p button")
	b.holds("#answer2", "half an answer")
	s.want(200, ana.get("/notice"), "yes", "ten minutes more")
}

func TestAFailureIsExplainedOnceAtTheTop(t *testing.T) {
	s := newSite(t)
	ana := s.user("ana", false)
	page := ana.get(ana.submit(program("*(volatile int *)0 = 1;"))).body
	s.want(200, ana.get("/submissions/1"), "!tests/2.in")
	s.want(200, s.user("boss", true).get("/submissions/1"), "tests/2.in")
	top, table, _ := strings.Cut(page, "<table")
	if !strings.Contains(top, "Test 1 and 2 more: run-time error") || strings.Count(top, "SIGSEGV") != 1 || strings.Contains(table, "SIGSEGV") {
		t.Error(page)
	}
}
