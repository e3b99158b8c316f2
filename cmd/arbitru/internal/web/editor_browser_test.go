package web

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// answersInPlace reports whether a button is Try or Submit, which load no page.
func (b *browser) answersInPlace(selector string) bool {
	return b.read("String(document.querySelector(`"+selector+"`)?.closest('#buttons') != null)") == "true"
}

func (b *browser) clickInPlace(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
	b.until(`document.querySelector("#buttons [aria-disabled=true]") == null`)
}

func (b *browser) keys(keys string, held ...chromedp.Modifier) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(held...)))
}

func (b *browser) undo() { b.read(`document.querySelector("[data-key=undo]").click(); ""`) }

// comeBack does what the browser does when its window is chosen again.
func (b *browser) comeBack() { b.read(`dispatchEvent(new Event("focus")); ""`) }

func (b *browser) saved() {
	b.Helper()
	b.keys("s", chromedp.ModifierCtrl)
	b.see("Draft saved")
}

func (b *browser) marks(lines string) {
	b.Helper()
	b.until(`[...document.querySelector(".code-lines").children].flatMap((row, at) => row.matches(".marked") ? at + 1 : []) == "` + lines + `"`)
}

func TestThePageToWriteInInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	ana := s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	b := s.browserOf(ana)
	b.do(chromedp.EmulateViewport(1280, 720))
	b.open(doublePage)
	for _, step := range []func(*browser, *visitor){typeAndIndent, tryAndSubmit, tryTheFailingCase, openFiles, meetAnotherPage, loseTheServer} {
		step(b, ana)
	}
}

func typeAndIndent(b *browser, _ *visitor) {
	b.do(chromedp.Focus(chromedp.CSS("#source")))
	b.keys("int main() { // <b>{\rif (x) {\rf(\"}\");\r}\r}")
	const typed = "int main() { // <b>{\n    if (x) {\n        f(\"}\");\n    }\n}"
	b.holds("#source", typed)
	b.until(`document.querySelector(".copy .hl-c").textContent == "// <b>{" && document.querySelector(".code-lines").children.length == 5`)
	b.read(`source.select(); ""`)
	b.keys(kb.Tab, chromedp.ModifierShift)
	b.holds("#source", "int main() { // <b>{\nif (x) {\n    f(\"}\");\n}\n}")
	b.undo()
	b.holds("#source", typed)

	b.fill("#language", "python")
	b.read(`source.focus(); source.select(); ""`)
	b.keys("def f():\rif x:\rreturn 1\rg()\r" + kb.Backspace + "f()\r" + kb.Tab + "#")
	b.holds("#source", "def f():\n    if x:\n        return 1\n    g()\nf()\n    #")
	b.keys(kb.Escape + kb.Tab)
	b.until(`document.activeElement.value == "try"`)
}

func tryAndSubmit(b *browser, ana *visitor) {
	b.fill("#language", "c", "#input", "100")
	b.write("#source", overrun)
	b.read(`source.focus(); source.setSelectionRange(0, 0); ""`)
	b.click("[value=try]")
	b.marks("8")
	b.until(`document.querySelector(".copy aside, #fault-said:not([hidden])").textContent.includes("100")`)
	b.look("editor-try", "1 / 1")

	// The cursor has stayed. The mark follows its line, goes when that is edited, and comes back with it.
	b.keys("\r")
	b.marks("9")
	b.see("changed the program since")
	b.do(chromedp.Click(chromedp.CSS(".findings a")))
	b.keys("x")
	b.marks("")
	b.undo()
	b.marks("9")

	b.write("#source", right)
	b.read(`for (const _ of "12") document.querySelector("[value=submit]").click(); ""`)
	b.until(`document.querySelector("#latest").innerText.includes("100 / 100")`)
	b.click("[value=submit]")
	b.look("editor-result", "100 / 100")
	// The last attempt may be the one that counts, so a program that comes back is sent again.
	for _, source := range []string{half, right} {
		b.write("#source", source)
		b.click("[value=submit]")
	}
	if b.stored() != 3 {
		b.Errorf("%d submissions are stored", b.stored())
	}

	// Leaving at once loses nothing, and neither does going back to a submission.
	b.write("#source", "unsent")
	b.load(chromedp.Reload())
	b.holds("#source", "unsent")
	b.open(doublePage + "&edit=2")
	b.see("Draft saved", "before (1)")
	ana.drafted(doublePage, half)
	b.read(`document.querySelector("#earlier button").click(); ""`)
	b.holds("#source", "unsent")
}

func tryTheFailingCase(b *browser, ana *visitor) {
	ana.submit(half)
	wrong := must(b.db.Brief(b.Context(), 4, store.Latest))
	failing := judge.Finding{Kind: judge.CaseFinding, Example: true, Input: "1500000000\n", Expected: "3000000000\n"}
	check(b.db.SaveFindings(b.Context(), wrong, []judge.Finding{failing}))
	b.open("/submissions/4")
	b.click(".try-case a")
	b.see("answer on your input", "3000000000", "-1294967296")
	b.look("editor-case")
	b.write("#source", "unsent")
}

func openFiles(b *browser, ana *visitor) {
	const line = "  print(1 <2,\t'&lt;')  \n\n"
	b.upload("tema.py", "\r\n# \xeenv\xe3\xfe\r\n"+strings.Repeat(line, 60))
	b.holds("#source", "\n# învăţ\n"+strings.Repeat(line, 60))
	b.holds("#language", "python")
	b.undo()
	b.holds("#source", "unsent")

	folder := writeFiles(filepath.Join(b.TempDir(), "tema"), "main.c", usesTwice, "twice.h", "#define TWICE(n) (2 * n)")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{folder}))
	b.see("tried and sent: main.c twice.h")
	b.load(chromedp.Reload())
	b.click("[value=submit]")
	b.want(http.StatusOK, ana.get("/submissions/5"), "twice.h")
	b.write("#source", "first")
	b.saved()
}

func meetAnotherPage(b *browser, ana *visitor) {
	ana.post(doubleDraft, ana.get(doublePage).typing("elsewhere")...)
	b.write("#source", "here")
	b.look("editor-conflict", "changed in another tab", "elsewhere")
	ana.drafted(doublePage, "elsewhere")
	b.do(chromedp.Click(chromedp.CSS("[value=keep]")))
	b.see("Draft saved")
	ana.post(doubleDraft, ana.drafted(doublePage, "here").typing("further")...)
	b.comeBack()
	b.do(chromedp.Click(chromedp.CSS("#rival [name=restore]")))
	b.holds("#source", "further")
}

func loseTheServer(b *browser, ana *visitor) {
	b.read(`window.online = fetch; window.fetch = () => Promise.reject(new TypeError()); ""`)
	b.write("#source", "offline")
	b.keys("s", chromedp.ModifierCtrl)
	b.see("server does not answer", "Not saved")
	b.click("[value=submit]")
	b.see("will not go by itself")
	b.read(`window.fetch = online; ""`)
	b.comeBack()
	b.see("Draft saved", "will not go by itself")
	ana.drafted(doublePage, "offline")

	check(b.db.EndSessionsOf(b.Context(), ana.id))
	b.write("#source", "precious")
	b.click("[value=submit]")
	b.see("no longer signed in")
	signIn := func(v *visitor) {
		const post = `fetch("/signin", {method: "POST", body: new URLSearchParams({name: "`
		must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](post+v.name+`", password: "`+v.password+`"})}).then(r => r.ok)`, chromedp.EvalAwaitPromise)))
		b.comeBack()
	}
	dan := b.user("dan", false, "9A")
	signIn(dan)
	b.until(`!source.checkVisibility() && sessionStorage.length + localStorage.length == 0`)
	dan.drafted(doublePage, "")
	signIn(ana)
	b.see("Draft saved")
	ana.signIn()
	ana.drafted(doublePage, "precious")

	// When the time is over, the page says so and offers the other button.
	b.set(func(a *school.Settings) { a.DueAt = after(-2 * time.Minute) })
	b.click("[value=submit]")
	b.see("time for submissions is over", "Submit as practice")
	b.until(`"online" in window`) // the page was never left
}
