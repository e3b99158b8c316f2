package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"arbitru/judge"
	"arbitru/judge/message"
)

func TestALessonInABrowser(t *testing.T) {
	slow(t)
	names := []string{"Anghel Ioana", "Bălan Ștefan", "Costea Mihnea", "Dinu Rareș", "Enache Tudor", "Florea Ilinca"}
	for i := range 14 {
		names = append(names, fmt.Sprintf("Zamfir %c", 'A'+i))
	}
	s, prof, pupils := newLesson(t, names...)
	fails := func(pupil *visitor, kind string) {
		id := pupil.sent(judge.WrongAnswer, 50, "// "+pupil.name+"\n"+half)
		s.explainedAs(id, judge.Finding{Kind: kind, Line: 8, Text: message.New("topic." + kind)})
	}
	fails(pupils[0], "overflow")
	fails(pupils[1], "overflow")
	teacher, pupil := s.browserOf(prof), s.browserOf(pupils[0])
	teacher.open("/?lang=ro")
	teacher.click(`a[href$="/live"]`)
	pupil.open("/problems/double?assignment=1&lang=ro")

	// Help is asked for and given with no page loaded again.
	pupil.read(`window.mark = "same page"`)
	pupil.press("#help button")
	pupil.look("help", "Ai cerut ajutor")
	teacher.see("Anghel Ioana cere ajutor")
	teacher.press("#needs button")
	pupil.see("Cer ajutor")

	// While the teacher writes, others fail in the same way and in a more common one, and the top of the page grows.
	teacher.press(".group summary")
	teacher.do(chromedp.SendKeys(chromedp.CSS(".group textarea"), "Folosiți long"))
	const place = `String(Math.round(document.activeElement.getBoundingClientRect().top))`
	teacher.read(`String(scrollBy(0, 120))`)
	before := teacher.read(place)
	fails(pupils[2], "overflow")
	for _, other := range pupils[6:10] {
		fails(other, "index")
	}
	for range 3 {
		pupils[3].sent(judge.CompileFailed, 0, "x")
	}
	pupils[4].sent(judge.JudgeError, 0, right)
	pupils[5].sent(judge.Accepted, 100, right)
	teacher.see("a trimis 3 surse fără progres", "rezolvată")
	if now := teacher.read(place); now != before {
		t.Errorf("the field moved from %s to %s", before, now)
	}
	teacher.do(chromedp.KeyEvent(" long."))
	teacher.look("lesson", "Cât timp scrieți")
	teacher.press(".group[open] button")
	teacher.see("Mesajul a fost trimis la 2 elevi")
	teacher.until(`document.querySelector(".group[open] .count").innerText == "3"`)
	pupil.look("note", "Folosiți long long.")
	s.want(200, pupils[2].get("/"), "!long long")
	pupil.press("#told button")
	pupil.until(`document.getElementById("told").innerText == "" && window.mark == "same page"`)

	// On the projector, a click on a line comments on it.
	teacher.click("#names")
	teacher.look("projector", "Elevul 20")
	teacher.press(".group:has([name=to][value='1']) summary")
	teacher.click(".group[open] a.button")
	teacher.press("#source-1 .source code:nth-of-type(5)")
	teacher.do(chromedp.KeyEvent("Aici începe."))
	teacher.look("sources", "•••")
	teacher.click("#source-1 .new-remark button")
	teacher.see("Profesorul: Aici începe.")
	if html := strings.ToLower(teacher.read("document.documentElement.outerHTML")); strings.Contains(html, "anghel") {
		t.Errorf("the projector has a name:\n%s", html)
	}
	pupil.see("Profesorul a comentat")
	pupil.click("#told a")
	pupil.look("commented", "Profesorul: Aici începe.")
	pupil.open("/")
	pupil.look("comments-at-home", "Linia 5: Aici începe.")

	teacher.open("/submissions/1")
	teacher.press(".remark")
	teacher.look("commenting", "Salvează")
	teacher.click(".remarks [value=delete]")
	teacher.until(`!document.querySelector(".remark")`)

	// A page that can no longer learn anything says so.
	teacher.open(livePage)
	s.stop()
	teacher.see("Pagina nu mai este la zi")
}
