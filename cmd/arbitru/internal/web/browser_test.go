package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/charmap"
)

var (
	screenshots     = flag.String("screenshots", "", "save a picture of every page in this folder")
	pictureLanguage = flag.String("in", "ro", "the language of the guide's pictures")
)

type browser struct {
	*site
	ctx context.Context
}

func (s *site) browser() *browser {
	slow(s.T)
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		s.Fatal(err)
	} else if err != nil {
		s.Skip(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := context.WithTimeout(context.WithoutCancel(s.Context()), 3*time.Minute)
	ctx, free := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	s.Cleanup(func() { closeTab(); free(); stop() })
	return &browser{s, ctx}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// load runs steps that end on a new page.
func (b *browser) load(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if _, err := chromedp.RunResponse(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
	// A page that replaces its history as it is shown seems to load again, which the next step must not take for its own.
	const painted = `new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, "")))`
	_, _ = chromedp.Run(b.ctx, chromedp.Evaluate[string](painted, chromedp.EvalAwaitPromise)) // a page may refresh itself
}

func (b *browser) open(path string) { b.load(chromedp.Navigate(b.url + path)) }

func (b *browser) click(selector string) {
	if b.answersInPlace(selector) {
		b.clickInPlace(selector)
	} else {
		b.load(chromedp.Click(chromedp.CSS(selector)))
	}
}

func (b *browser) fill(fields ...string) {
	for ; len(fields) > 0; fields = fields[2:] {
		b.do(chromedp.SetValue(chromedp.CSS(fields[0]), fields[1]))
	}
}

func (b *browser) upload(name, content string) {
	path := filepath.Join(b.TempDir(), name)
	check(os.WriteFile(path, []byte(content), 0o600))
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

func (b *browser) read(expression string) string {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[string](expression)))
}

// see waits, without reloading, until the page shows each text.
func (b *browser) see(texts ...string) {
	b.Helper()
	for deadline := time.Now().Add(40 * time.Second); len(texts) > 0; {
		if shown := b.read(`document.body?.innerText ?? ""`); strings.Contains(shown, texts[0]) {
			texts = texts[1:]
		} else if time.Now().After(deadline) {
			b.Fatalf("%q does not appear in:\n%s", texts[0], shown)
		} else {
			time.Sleep(20 * time.Millisecond)
		}
	}
}

// The editor's script places a fault's words itself, which the policy allows.
const faults = `[
	...(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["the page scrolls sideways"] : []),
	...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")].filter(e => !e.labels.length && !e.ariaLabel).map(e => "no label: " + e.name),
	...[...document.querySelectorAll(".scroll")].filter(e => innerWidth > 600 && e.scrollWidth > e.clientWidth).map(e => "a table is cut off"),
	...[...document.images].filter(e => !e.naturalWidth).map(e => "broken: " + e.src),
	...(document.querySelector("[style]:not(.marked > aside), [onclick]") ? ["the policy forbids inline styles and scripts"] : []),
	...(document.querySelectorAll("h1").length == 1 && document.title ? [] : ["it needs a title and one heading"]),
].join("; ")`

// look checks a page on a telephone's screen and on a computer's.
func (b *browser) look(name string, texts ...string) {
	b.Helper()
	b.see(texts...)
	for _, width := range []int64{360, 1280} {
		b.do(chromedp.EmulateViewport(width, 720))
		if found := b.read(faults); found != "" {
			b.Errorf("%s at %d pixels: %s", name, width, found)
		}
		if *screenshots != "" {
			check(os.WriteFile(fmt.Sprintf("%s/%s-%d.png", *screenshots, name, width), must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o666))
		}
	}
}

func TestBothJourneysInABrowser(t *testing.T) {
	s := newSite(t, "gondola")
	teacher, pupil := s.browser(), s.browser()

	teacher.open(SetupPath(s.SetupCode))
	teacher.look("setup")
	teacher.fill("#name", "Profesor", "#password", "a long password", "#again", "a long password")
	teacher.click("button.main")
	teacher.upload("5A.csv", must(charmap.Windows1250.NewEncoder().String("Elevii clasei a V-a;;\r\nNr. crt.;Nume;Prenume\r\n1;Ţurcan;Ştefan\r\n2;Bălan;Ana\r\n")))
	teacher.click("[value=preview]")
	teacher.look("list", "new: 2")
	teacher.click("button.main")
	teacher.look("slips", "Țurcan Ștefan", "balan.ana", "Elevii clasei")
	password := teacher.read(`document.querySelector(".password").innerText`)
	classmate := s.stranger()
	classmate.name, classmate.password = "Bălan Ana", teacher.read(`document.querySelectorAll(".password")[1].innerText`)
	teacher.open("/teacher/pupils")
	teacher.look("pupils", "Accounts: 2")
	teacher.open("/teacher")
	teacher.fill("#title", "Olimpiada pe școală", "#start", timeField(after(time.Hour)), "#end", timeField(after(2*time.Hour)))
	teacher.click("button.main")
	teacher.fill("#language", "ro")
	teacher.click("[value=language]")
	teacher.see("S-a salvat")

	// The pupil signs in by keyboard alone, and the problems appear by themselves at the start.
	pupil.open("/")
	pupil.look("signin", "Intră în cont")
	pupil.do(chromedp.Focus(chromedp.CSS("#name")))
	pupil.load(chromedp.KeyEvent("turcan stefan" + kb.Tab + password + kb.Enter))
	pupil.look("waiting", "Începe la", "Urmează")
	teacher.fill("#start", timeField(after(-time.Hour)))
	teacher.click("button.main")
	pupil.see("Gondola")
	pupil.click(`a[href^="/problems/double"]`)
	pupil.fill("#source", half, "#language", "c", "#input", "617")
	pupil.click("[value=try]")
	pupil.look("try", "1234", "a rulat bine", "vector<int>", "Exemplu")
	pupil.click("[value=submit]")
	pupil.look("wrong", "50 / 100", "răspuns greșit", "depășire pe 32 de biți")
	pupil.open("/problems/double")
	pupil.upload("main.cpp", "#include <conio.h>\r\nint main() {}")
	// This notice moves the buttons, so a click that is aimed before it may miss.
	pupil.see("Ai deschis main.cpp")
	pupil.click("[value=submit]")
	pupil.look("compiler", "conio.h există doar pe Windows", "No such file")

	// Each test that this source sleeps through takes long enough to be watched.
	pupil.open("/problems/double")
	pupil.fill("#source", program(`if (n > 99) sleep(9); puts("42");`), "#language", "c")
	pupil.click("[value=submit]")
	pupil.look("live", "Se rulează testele", "1 corect")
	pupil.see("timp depășit", "0 / 100")

	pupil.open("/problems/gondola")
	pupil.look("statement", "O telegondolă", "gondola.in", "2048 KB", "0,5 s")
	solution := string(must(os.ReadFile("../../../../problems/gondola/solutions/stream.cpp")))
	pupil.upload("gondola.cpp", solution)
	pupil.see("Ai deschis gondola.cpp")
	pupil.click("[value=submit]")
	pupil.look("right", "100 / 100")
	classmate.signIn()
	s.want(303, classmate.post("/problems/gondola", "language", "cpp", "source", solution))
	s.settle()

	pupil.open("/questions")
	pupil.fill("#text", "Poate n să fie 0?")
	pupil.click("button.main")
	teacher.open("/questions")
	teacher.fill("[name=answer]", "Nu.")
	teacher.look("answering", "O întrebare așteaptă răspuns")
	teacher.click("[value=public]")
	teacher.fill("#text", "Mai aveți o oră.")
	teacher.click("#text ~ p button")
	for _, page := range [][]string{{"questions", "Nu.", "Mai aveți o oră."}, {"scoreboard", "150"}, {"submissions", "50 / 100"}, {"account", "Parola nouă"}, {"teacher", "Doar un profesor"}} {
		pupil.open("/" + page[0])
		pupil.look(page[0], page[1:]...)
	}
	pupil.open("/")
	pupil.click("a[lang=en]")
	pupil.look("home", "Problems", "50 / 100", "Time left")

	teacher.open("/submissions/2")
	teacher.click("[name=afresh]")
	s.settle()
	teacher.open("/submissions/2")
	teacher.look("rejudged", "Anterior, la")
	check(s.db.AddWorker(t.Context(), "pc01", "key"))
	check(s.db.SawWorkers(t.Context(), []store.Worker{{
		PublicKey: "key", SeenAt: store.At(time.Now()), Host: "lab-1", Slots: 2, Speed: 0.5, Compilers: []string{"cpp: g++ 12.2"}, Differences: i18n.Text("worker.other_speed", "ratio", "0.50"),
	}}))
	teacher.open("/teacher/workers")
	teacher.look("workers", "refuzat", "0.50 ×", "g++ 12.2")
	teacher.click("[value=allow]")
	teacher.see("Refuză-l")
	for _, page := range [][]string{{"queue", "/submissions", "În așteptare: 0"}, {"similar", "/teacher/similar", "Bălan Ana"}, {"contest", "/teacher", s.url}} {
		teacher.open(page[1])
		teacher.look(page[0], page[2])
	}
	if marks := must(chromedp.Run(teacher.ctx, chromedp.Evaluate[string](`fetch("/teacher/gradebook/marks.csv").then(r => r.text())`, chromedp.EvalAwaitPromise))); !strings.Contains(marks, "Țurcan Ștefan,100,50,150") {
		t.Errorf("the marks are %q", marks)
	}

	pupil.click("[action='/signout'] button")
	if left := pupil.read("JSON.stringify(sessionStorage)"); left != "{}" {
		t.Errorf("the next pupil would find %s", left)
	}
	pupil.open("/submissions/1")
	pupil.see("Sign in")
}
