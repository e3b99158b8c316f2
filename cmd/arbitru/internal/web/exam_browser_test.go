package web

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestAnExamInABrowser(t *testing.T) {
	s := newSchool(t)
	s.config.Addresses = func() []string { return []string{"http://192.168.1.5:8080"} }
	boss, ana := s.user("Profesor", true, "9A"), s.user("Ana Pop", false, "9A")
	s.user("Dan Rusu", false, "9A")
	s.assign("Tema 1", "9A")
	teacher, pupil := s.browser(), s.browser()
	for b, v := range map[*browser]*visitor{teacher: boss, pupil: ana} {
		b.open("/signin?lang=ro")
		b.fill("#name", v.name, "#password", v.password)
		b.click("button.main")
	}
	tick := func(selectors ...string) {
		for _, selector := range selectors {
			teacher.do(chromedp.Click(chromedp.CSS(selector)))
		}
	}

	// The exam is less than an hour away, so the pupil's page looks out for it.
	teacher.open("/teacher/assignments/new")
	teacher.fill("#title", "Lucrare la vectori",
		"#start", timeField(after(10*time.Minute)), "#end", timeField(after(48*time.Hour)))
	tick("[name=class]", "[name=shown][value=double]", "#test", "[name=shown][value=split]",
		"[name=row-1][value=double]", "[name=row-2][value=split]", "[data-network]")
	if got := teacher.read(`networks.value + " " + document.querySelector("[name=explains]").checked`); got != "192.168.1.0/24 false" {
		t.Errorf("the network and the explanations are %s", got)
	}
	teacher.look("exam-settings", "Rândul 4")
	teacher.fill("#networks", "127.0.0.1")
	teacher.click("button.main")
	teacher.look("exam-long", "toate temele închise", "Dă lucrarea")
	teacher.fill("#end", timeField(after(time.Hour)))
	teacher.click("button.main")
	pupil.open("/problems/double?assignment=1")

	// She is still typing when it starts.
	s.wait(11 * time.Minute)
	pupil.read(`source.value = "// my homework"; source.dispatchEvent(new Event("input", {bubbles: true})); ""`)
	pupil.look("exam-covered", "Acum ai lucrare", "nu se pierde")
	if got := pupil.read(`source.value + " " + source.checkVisibility()`); got != "// my homework false" {
		t.Errorf("the homework's text, and whether it shows: %s", got)
	}
	s.want(200, boss.get("/teacher/assignments/2/test"), "0 of 2")

	// She enters elsewhere first, so this browser must wait for the teacher.
	s.want(200, ana.get("/"))
	teacher.open("/teacher/assignments/2/live")
	pupil.click("#notice a.button")
	pupil.look("exam-taken", "deschisă pe alt calculator")
	teacher.look("exam-live", "cere să continue de la 127.0.0.1", "1 din 2")
	teacher.click("[value=allow]")
	s.want(403, ana.get("/"))
	pupil.see("Mergi la lucrare")
	pupil.click("#doors a.button")
	pupil.see("Ești la rândul 1", "Lucrare la vectori")
	pupil.click(`a[href^="/problems/double"]`)
	pupil.fill("#source", right, "#language", "c")

	// Minutes reach her clock with no reload.
	teacher.fill("#minutes", "90")
	teacher.click("[value=minutes]")
	pupil.see("2\u00a0h")
	pupil.click("[value=submit]")
	pupil.see("100 / 100")
	teacher.click(`#places a`)
	teacher.look("exam-rows", "Rânduri și locuri", "Dan Rusu")
	teacher.click(`#rows a`)
	teacher.look("exam-make-up", "Dă lucrarea altă dată")

	s.wait(3 * time.Hour)
	pupil.open("/problems/double?assignment=1")
	if got := pupil.read("source.value"); got != "// my homework" {
		t.Errorf("after the exam, the homework's text is %q", got)
	}
}
