package web

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheBankInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, b := s.user("boss", true, "9A"), s.browser()
	b.open("/signin?next=/teacher/bank")
	b.fill("#name", boss.name, "#password", boss.password)
	b.click("button.main")
	b.look("bank", "Gondola")

	b.click("[href='/teacher/bank/new']")
	b.do(chromedp.Click(chromedp.CSS("[data-more=test]")))
	const secondTest = "[data-rows=test] > :nth-child(2) "
	b.fill("#title", "Dublul", "#tags", "clasa a V-a", "#time", "1", "[name='statement.md']", "Afișați $2n$.",
		"#solution", right, "#extension", ".c", "#description", "n: 1..99", "#random", "2",
		"[name=example_input]", "4", "[name=test_input]", "1",
		secondTest+"[name=test_input]", "5", secondTest+"[name=test_answer]", "11")
	b.open("/teacher/bank")
	b.load(chromedp.NavigateBack())
	if title := b.read(`document.querySelector("#title").value`); title != "Dublul" {
		t.Errorf("after Back the title is %q", title)
	}
	b.load(chromedp.Reload())
	b.see("not yet saved")
	b.click("[value=save]")
	b.see("with its unit")
	b.fill("#time", "0,5s")
	b.click("[value=preview]")
	b.look("bank-editor", "Afișați 2n", "0.5 s")
	b.click("[value=save]")
	b.look("bank-faults", "something to mend", "3: tests/2.in, tests/2.ok")
	if kept := b.read("JSON.stringify(sessionStorage)"); kept != "{}" {
		t.Errorf("the next new problem would start with %s", kept)
	}

	b.click("#findings [href*='2.ok']")
	b.fill("#text", "10")
	b.look("bank-file")
	b.click("[value=save]")
	b.see("No faults")
	b.click("[value=publish]")
	b.look("bank-published", "Published.")
	b.click("[href*=preview]")
	b.look("bank-preview", "Example", "8")

	b.open("/teacher/bank/problems/dublul")
	b.click("[href$='/strengthen']")
	b.read(`document.querySelector("#for option").value = "1ms"`)
	b.click("[value=search]")
	b.look("bank-strengthen", "What was found")

	b.open("/teacher/bank?lang=ro")
	b.upload("teste.zip", string(packProblem(olympiadTests...)))
	b.click("[action$=uploads] button")
	b.fill("#time", "1s", "#memory", "2MB")
	b.click("[value=read]")
	b.look("bank-upload", "Ce s-a înțeles", "DUMMY")
	b.click("[value=add]")
	b.look("bank-questions", "Sunt întrebări fără răspuns", "Sunt acestea toate testele", "DUMMY")
	b.do(chromedp.Click(chromedp.CSS("[name=topic][value=tests]")))
	b.click("[value=confirm]")
	b.look("bank-uploaded", "Nicio greșeală")
}
