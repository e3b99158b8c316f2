package web

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"arbitru/cmd/arbitru/internal/school"
)

const ninthGrade = `Nr. crt.;Nume;Prenume;Clasa
1;Bălan;Ioana;9A
2;Constantinescu;Alexandru-Ștefan;9A
3;Marin;Radu;9A
4;Pop;Ana;9A
5;Țurcan;Ilinca;9A
6;Pop;Ana;9B
`

// TestATermInABrowser also takes the guide's pictures, in the language of -in.
func TestATermInABrowser(t *testing.T) {
	s := newSchool(t)
	teacher := s.browser()
	teacher.open(SetupPath(s.SetupCode) + "&lang=" + *pictureLanguage)
	teacher.fill("#name", "Profesor", "#password", "a long password", "#again", "a long password")
	teacher.click("button.main")
	teacher.upload("clase.csv", ninthGrade)
	teacher.click("[value=preview]")
	teacher.look("list", "Bălan Ioana", "9B")
	teacher.click("button.main")
	teacher.load(chromedp.Reload())
	teacher.look("slips", "pop.ana.9b")
	var pupils []*visitor
	for i := range 4 {
		v := s.stranger()
		v.name = teacher.read(fmt.Sprintf(`document.querySelectorAll(".login")[%d].innerText`, i))
		v.password = teacher.read(fmt.Sprintf(`document.querySelectorAll(".password")[%d].innerText`, i))
		v.signIn()
		pupils = append(pupils, v)
	}

	check(os.WriteFile(s.folder+"/problem.toml", bytes.Replace(must(os.ReadFile(s.folder+"/problem.toml")), []byte("Double <b>it</b>"), []byte("Dublul"), 1), 0o600))
	s.publish()
	teacher.open("/teacher/classes")
	teacher.look("classes", "9A", "9B")
	teacher.click(`[href$="for=1"]`)
	teacher.fill("#title", "Tema 7", "#end", timeField(after(72*time.Hour)))
	teacher.do(chromedp.Click(chromedp.CSS("[value=double]")))
	teacher.look("assign-from-bank")
	teacher.click("button.main")
	for range 6 {
		s.assign(fmt.Sprint("Tema ", len(s.roster().Assignments)), "9A")
	}
	for i, v := range pupils {
		for assignment := 1; assignment <= 7-2*i; assignment++ {
			source := []string{right, right, half}[(i+assignment*i)%3]
			s.want(303, v.post(fmt.Sprint("/problems/double?assignment=", assignment), "language", "c", "source", source))
		}
	}
	s.settle()
	for _, a := range s.roster().Assignments[1:] {
		settings := school.SettingsOf(a)
		settings.DueAt = after(time.Hour)
		must(s.school.Save(t.Context(), settings))
	}
	s.ahead.Store(int64(2 * time.Hour))

	teacher.open("/teacher/assignments/1/marks")
	teacher.look("marks", "Țurcan Ilinca")
	teacher.click(`tbody tr:last-child th a`)
	teacher.fill("#mark", "9", "#note", "Rezolvată la tablă.")
	teacher.look("arrangement")
	teacher.click("button.main")
	teacher.see("Rezolvată la tablă.")
	teacher.open("/teacher/classes/1")
	teacher.look("gradebook", "Tema 7", "0%")
	teacher.do(chromedp.EmulateViewport(360, 720))
	for _, scroll := range []string{"0", "9999"} {
		teacher.read(`document.querySelector(".scroll").scrollLeft = ` + scroll + `; ""`)
		teacher.inView("#gradebook tbody .who")
		teacher.inView("#gradebook tbody .sum")
	}
	teacher.open("/teacher/assignments")
	teacher.look("assignments", "Tema 7")
	teacher.click(`[href$="copy=1"]`)
	teacher.do(chromedp.Click(chromedp.CSS("[value='9B']")))
	teacher.click("button.main")
	teacher.see("Tema 7 9B", "Dublul")
	teacher.open("/teacher/pupils/4")
	teacher.look("person", "Marin Radu")

	reviewMoves(s, teacher)
	decideAnAppeal(teacher)

	teacher.click("[action='/signout'] button")
	teacher.signIn(pupils[1])
	teacher.look("todo", "Tema 1", "Dublul", "Tema 7")
	teacher.open("/assignments/3")
	teacher.look("moved-mark", "→", "Profesor")
	teacher.open("/assignments/2")
	teacher.look("appealed-mark", "Testul 2 nu respecta enunțul.")
}

// reviewMoves agrees to a change of scale, and then to a fix, in assignment 3, which has ended.
func reviewMoves(s *site, teacher *browser) {
	teacher.open("/teacher/assignments/3")
	teacher.fill("#scale", "0-100")
	teacher.click("button.main")
	teacher.look("moves", "Bălan Ioana", "100")
	teacher.click("main a.button")
	teacher.fill("#scale", "0-100")
	teacher.click("button.main")
	teacher.fill("#why", "Așa cere catedra.")
	teacher.click("button.main")

	check(os.WriteFile(s.folder+"/tests/2.in", []byte("5\n"), 0o600))
	check(os.WriteFile(s.folder+"/tests/2.ok", []byte("10\n"), 0o600))
	s.publish()
	s.settle()
	teacher.open("/teacher/assignments/3/marks")
	teacher.look("stale-marks", "10 → 100", "Așa cere catedra.")
	teacher.click(`[href$="/review"]`)
	teacher.click("button.main")
	s.settle()
	teacher.open("/teacher/assignments/3/review")
	teacher.look("review", "Marin Radu")
	teacher.click("button.main")
	teacher.see("50 → 100")
}

// decideAnAppeal gives the second pupil other points in assignment 2, and looks at the ranking.
func decideAnAppeal(teacher *browser) {
	teacher.open("/teacher/assignments/2/pupils/3")
	teacher.fill("#points0", "72,5", "#why0", "Testul 2 nu respecta enunțul.")
	teacher.click("#appeals button")
	teacher.click("button.main")
	teacher.look("appeal", "✎", "Testul 2 nu respecta enunțul.")
	teacher.open("/teacher/assignments/2/ranking")
	teacher.look("ranking", "Bălan Ioana", "✎", "Țurcan Ilinca")
}
