package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func ownFolder(folder, name string) []string {
	return []string{
		folder + "problem.toml", "name = '" + name + "'\ntitle = 'Titlu <b>'\nlimits = {time = '1s', memory = '8MB'}\n" +
			"tests = [{files = '*.in'}]",
		folder + "1.in", "1\n", folder + "1.ok", "2\n",
	}
}

// aYear has two problems with a jury's source, one whose answer has no input, and a statement with no tests.
func aYear(source string) []byte {
	files := []string{"x/rau/1-rau.in", "1", "x/rau/1-rau.ok", "1", "x/rau/2-rau.in", "1", "x/rau/2-rau.ok", "1", "x/rau/3-rau.ok", "1"}
	for _, name := range []string{"arc", "cub", "pod"} {
		files = append(files, "ix/"+name+"/"+name+".txt",
			"Date de intrare: "+name+".in. Date de ieşire: "+name+".out.\nTimp maxim de execuţie: 2 s")
		if name != "pod" {
			tests := packProblem("1-"+name+".in", "1", "1-"+name+".ok", "1", "2-"+name+".in", "2", "2-"+name+".ok", "1")
			files = append(files, "ix/"+name+"/teste.zip", string(tests), "ix/"+name+"/"+name+".c",
				program(source+`fputs("1", fopen("`+name+`.out", "w")); fopen("`+name+`.in", "r");`))
		}
	}
	return packProblem(files...)
}

// whenTaken returns the page of an archive of several problems once it no longer changes.
func (v *visitor) whenTaken(path string) reply {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if page := v.get(path); !strings.Contains(page.body, `data-live="1000"`) {
			return page
		}
	}
	v.Fatal(path, "is never done")
	return reply{}
}

func TestSeveralFoldersAndZipsAreListedAndTaken(t *testing.T) {
	s := newSchool(t)
	boss, colleague := s.user("boss", true), s.user("colleague", true)
	files := append(ownFolder("a/", "unu"), ownFolder("b/", "double")...)
	packed := packProblem(append(files, "c.zip", string(packProblem(ownFolder("", "unu")...)), "d.zip", "no zip",
		"e/problem.toml", "name = ", "k/problem.yaml", "", "k/data/secret/1.in", "2", "k/data/secret/1.ans", "4")...)
	page, others := boss.uploadProblem(packed), colleague.uploadProblem(packed)
	s.want(200, boss.whenRead(page), "has 5 problems", "Titlu &lt;b&gt;", "1 test", `name="take-0" data-tick checked`,
		`name="take-1" data-tick>`, `value="double-2"`, `value="unu-2"`, "<b>d.zip</b>", "<b>e</b>")
	s.want(200, boss.get("/teacher/bank"), page)
	s.want(404, colleague.get(page))
	colleague.whenRead(others)

	s.want(400, boss.post(page, "action", "take"), "ick at least one")
	s.want(400, boss.post(page, "action", "take", "take-0", "on", "name-0", "x", "take-1", "on", "name-1", "double",
		"take-2", "on", "name-2", "x", "name-4", "typed"), "another problem named double", "is named x too", `value="typed"`)
	s.want(404, boss.get("/teacher/bank/problems/x"))

	form := []string{"action", "take", "take-0", "on", "take-2", "on", "name-2", "trei", "take-4", "on"}
	s.want(303, boss.post(page, form...))
	s.want(200, boss.whenTaken(page), `problems/unu"`, `problems/trei"`, "no faults", "does not state its time", `name="time-4"`)

	// The same form again saves only what is not saved yet.
	s.want(303, boss.post(page, append(form, "time-4", "0,5s")...))
	s.want(200, boss.whenTaken(page), `problems/k"`, "!not imported", `name="take-1"`, `!name="take-0"`)
	s.want(303, boss.post(page, form...))
	s.want(200, boss.get("/teacher/bank"), "!unu-2", "!double-2")
	s.want(200, boss.get("/teacher/bank/problems/k"), "This is a draft", "0.5 s", "What was understood")

	// A colleague who still has the older list replaces nothing.
	s.want(400, colleague.post(others, "action", "take", "take-0", "on", "name-0", "unu"), "another problem named unu")
	s.want(403, colleague.get("/teacher/bank/problems/unu/edit"))
}

func TestAnImportOfSeveralIsStoppedAndIsNotForgottenWhileItRuns(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	page := boss.uploadProblem(aYear("for (;;) sleep(9);"))
	boss.whenRead(page)
	s.want(303, boss.post(page, "action", "take", "take-0", "on", "take-1", "on"))
	var later string
	for range 3 {
		later = boss.uploadProblem(packProblem(append(ownFolder("a/", "a"), ownFolder("b/", "b")...)...))
	}
	boss.whenRead(later)
	s.want(409, boss.post(later, "action", "take", "take-0", "on"), "still being imported")
	s.want(200, boss.get(page), "Importing: ", `!value="take"`)
	s.want(200, boss.follow(boss.post(page, "action", "stop")), "not imported", `name="take-1" data-tick checked`)
	s.want(404, boss.get("/teacher/bank/problems/cub"))
	s.want(303, boss.post(later, "action", "take", "take-0", "on"))
}

func TestAYearIsImportedInABrowser(t *testing.T) {
	s := newSchool(t)
	boss, b := s.user("boss", true), s.browser()
	b.open("/?lang=ro")
	b.fill("#name", boss.name, "#password", boss.password)
	b.click("button.main")
	b.open("/teacher/bank")
	b.upload("oji.zip", string(aYear("usleep(500000);")))
	b.click("[action$=uploads] button")
	b.look("several-list", "Arhiva are 3 probleme", "2 teste", "Ce nu se poate importa", "3-rau.ok", "pod")

	b.do(chromedp.Click(chromedp.CSS("[data-all]")))
	b.click("[value=take]")
	b.see("Bifați cel puțin o problemă")
	b.do(chromedp.Click(chromedp.CSS("[data-all]")))
	b.fill("#name-1", "double")
	b.click("[value=take]")
	b.look("several-name", "are deja o problemă numită double")
	b.fill("#name-1", "cub-2015")
	b.load(chromedp.Reload())
	b.click("[value=take]")
	b.look("several-running", "cub-2015")
	b.see("Ce s-a întâmplat cu fiecare", "cub-2015")
	boss.whenTaken(b.read("location.pathname"))
	b.load(chromedp.NavigateBack())
	b.do(chromedp.WaitVisible(chromedp.CSS("#taken table")))
	b.look("several-done", "Ce s-a întâmplat cu fiecare", "fără greșeli", "cea mai bună sursă a comisiei: 100")
	b.click(`a[href$="cub-2015#questions"]`)
	b.see("ciornă", "cub.in")
}
