package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems"
)

// inRomanian signs a new person in, in a browser of their own.
func (s *site) inRomanian(name string, teacher bool) *browser {
	who, b := s.user(name, teacher, "9A"), s.browser()
	b.open("/signin?lang=ro")
	b.fill("#name", who.name, "#password", who.password)
	b.click("button.main")
	return b
}

// press clicks something that loads no page.
func (b *browser) press(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b *browser) wantValue(selector, want string) {
	b.Helper()
	if got := b.read(`document.querySelector("` + selector + `").value`); got != want {
		b.Errorf("%s has %q, want %q", selector, got, want)
	}
}

// add chooses a file, which the editor sends at once.
func (b *browser) add(selector, name, content string) {
	path := filepath.Join(b.TempDir(), name)
	check(os.WriteFile(path, []byte(content), 0o600))
	b.load(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// publishAndAssign waits for the check of a problem that was just saved.
func (b *browser) publishAndAssign(name string) {
	b.Helper()
	b.see("Nicio greșeală")
	b.click("[value=publish]")
	settings := school.NewSettings()
	settings.Title, settings.Classes = "Tema", []*roster.Class{b.roster().ClassNamed("9A")}
	must(b.school.Assign(b.Context(), settings, []bank.Problem{must(b.school.Bank.Named(b.Context(), name))}, nil))
}

func (b *browser) submit(problem, language, source string) {
	b.open("/problems/" + problem)
	b.fill("#language", language, "#source", source)
	b.click("[value=submit]")
}

func subtaskField(number, name string) string {
	return ".subtask:nth-child(" + number + ") [name=subtask_" + name + "]"
}

func TestAnOlympiadProblemIsWrittenInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	b, pupil := s.inRomanian("boss", true), s.inRomanian("ana", false)
	solution := program(`int c = n; scanf("%lld", &n); printf("%lld\n", c == 1 ? 2 * n : n * n);`)
	b.open(newProblem)
	b.look("editor-plain", "Subtaskuri, cerințe")

	b.fill("#title", "Pătrate", "[name='statement.md']", "Afișați dublul sau pătratul.", "#description", "n: 1..")
	b.see("Linia 1 din descrierea")
	b.fill("#description", "n: 1..10^9")
	b.see("Scrieți soluția")
	b.fill("#extension", ".c", "#solution", "int main( {")
	b.see("nu se compilează")
	b.fill("#solution", solution, "[name=example_input]", "1\n4")
	b.press("#subtasks summary")
	b.press("[data-requirements]")
	b.press("[data-more=subtask]")
	b.fill(subtaskField("1", "points"), "30", subtaskField("2", "points"), "20", subtaskField("2", "bounds"), "7 <= n <= 7",
		subtaskField("3", "points"), "30", subtaskField("3", "requirement"), "2", "#free", "10", "[name=test_input]", "2\n99999")
	b.fill("[name=test_subtask]", b.read(`document.querySelector("`+subtaskField("3", "id")+`").value`))
	b.see("Puncte în total: 90 / 100", "49")
	b.fill(subtaskField("2", "bounds"), "n ≤ 1 000")

	// A picture, the subtasks and a test's subtask all outlive Back, a reload and a refusal.
	b.press("#attachments summary")
	b.add("#attachment", "un pătrat.png", picture())
	b.open("/teacher/bank")
	b.load(chromedp.NavigateBack())
	b.load(chromedp.Reload())
	b.see("un-patrat.png", "nu l-ați salvat", "Puncte în total: 90 / 100")
	b.click("[value=save]")
	b.look("editor-refused", "însumează 90, nu 100", "Câteva intrări")
	b.fill(subtaskField("3", "points"), "40")
	b.click("[value=preview]")
	b.look("editor-preview", "Subtaskuri\n", "un-patrat.png")
	b.click("[value=save]")
	b.see("Nicio greșeală")
	b.load(chromedp.NavigateBack())
	b.wantValue("#title", "")

	b.open("/teacher/bank/problems/patrate/edit")
	b.wantValue("[name=test_subtask]", "stored/3")
	b.wantValue(subtaskField("2", "bounds"), "n: 1..1000")
	b.click("[value=save]")
	if versions := b.read(`String(document.querySelectorAll("[href*='patrate?version']").length)`); versions != "1" {
		t.Errorf("a form that was left alone made %s versions", versions)
	}
	b.publishAndAssign("patrate")
	pupil.open("/problems/patrate")
	pupil.look("editor-pupil", "Afișați dublul", "fiecare test își aduce")
	pupil.submit("patrate", "c", strings.Replace(solution, "n * n", "(long long)(int)(n * n)", 1))
	pupil.look("editor-verdict", "60 / 100")

	// One subtask is removed and brought back, and another is removed for good, with the picture.
	b.open("/teacher/bank/problems/patrate/edit")
	for _, number := range []string{"1", "1", "2"} {
		b.press(subtaskField(number, "removed"))
	}
	b.fill(subtaskField("3", "points"), "60")
	b.click("[name=detach]")
	b.look("editor-removed", "Puncte în total: 100 / 100")
	b.click("[value=save]")
	b.see("Nicio greșeală")
	b.click("[value=publish]")
	pupil.settle()
	pupil.load(chromedp.Reload())
	pupil.see("40 / 100")
}

func TestACheckerIsWrittenInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	b, pupil := s.inRomanian("boss", true), s.inRomanian("ana", false)
	b.open(newProblem)
	b.fill("#title", "Termeni", "#description", "n: 2..10^6", "#random", "5",
		"#extension", ".c", "#solution", program(`printf("1 %lld\n", n - 1);`))
	b.press("#checking summary")
	b.fill("#compare", "lines", "#lines", "40 50")
	b.click("[value=save]")
	b.see("însumează 90")
	if focused := b.read("document.activeElement.id"); focused != "lines" {
		t.Errorf("the cursor is in %q", focused)
	}
	b.fill("#compare", "checker", "#checker_extension", ".py")
	b.look("editor-checker", "Primește numele a trei fișiere")
	skeleton := bank.Skeleton(".py", "ro")
	b.wantValue("#checker", skeleton)
	b.add("#checker_file", "verif.py",
		strings.Replace(skeleton, "output != answer", "sum(map(int, output)) != int(given[0])", 1))
	b.click("[value=save]")
	b.publishAndAssign("termeni")
	pupil.submit("termeni", "c", program(`printf("%lld 1\n", n - 1);`))
	pupil.see("100 / 100")
	pupil.submit("termeni", "c", program(`puts("doi unu");`))
	pupil.see("răspuns greșit", "0 / 100")
}

func TestAFunctionIsWrittenInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	b, pupil := s.inRomanian("boss", true), s.inRomanian("ana", false)
	b.open(newProblem)
	b.press("#task details:first-child summary")
	b.press("#task details:last-child summary")
	b.fill("#title", "Cmmdc", "#signature", "int cmmdc(int a, int b = 1)")
	b.see("valoare implicită")
	b.fill("#signature", "int cmmdc(int a, int b)", "#description", "a: 12, b: 18", "#random", "6",
		"#solution", "int cmmdc(int a, int b) { return b ? cmmdc(b, a % b) : a; }", "#forbid", "gcd, std::__gcd")
	b.see("scrieți doar __gcd")
	b.fill("#forbid", "gcd, __gcd")
	b.press("[name=languages][value=c]")
	b.look("editor-function", "def cmmdc", "12 18", "\n6\n")
	b.fill("#description", "a: 1..1000, b: 1..1000")
	b.click("[value=save]")
	b.see("debifați celelalte")
	b.press("[name=languages][value=c]")
	b.click("[value=preview]")
	b.look("editor-function-preview", "gcd, __gcd")
	b.click("[value=save]")
	b.publishAndAssign("cmmdc")
	pupil.submit("cmmdc", "cpp", "#include <algorithm>\nint cmmdc(int a, int b) { return std::__gcd(a, b); }")
	pupil.see("nu ai voie să folosești „__gcd”")
	pupil.submit("cmmdc", "python", "def cmmdc(a, b):\n    return cmmdc(b, a % b) if b else a\n")
	pupil.see("100 / 100")
}

// resaved opens a problem's form, saves it untouched, and reports whether that made a version.
func (b *browser) resaved(name string) bool {
	b.Helper()
	newest := func() int64 {
		return must(b.db.NewestVersionOf(b.Context(), must(b.db.BankProblemByName(b.Context(), name)).ID))
	}
	before := newest()
	b.open(bankAddress(name) + "/edit")
	b.click("[value=save]")
	b.see("S-a salvat")
	return newest() != before
}

func TestOpeningAndSavingChangesNoProblem(t *testing.T) {
	slow(t)
	s := newSchool(t)
	b := s.inRomanian("boss", true)
	crowded := t.TempDir()
	manifest := "name = 'crowded'\nlimits = {time = '1s', memory = '2MB'}\n"
	for i := range 500 {
		manifest += fmt.Sprintf("[[groups]]\nname = '%d'\npoints = 0.2\n[[tests]]\nfiles = '1.in'\ngroups = '%[1]d'\n", i)
	}
	for name, text := range map[string]string{"problem.toml": manifest, "1.in": "1", "1.ok": "1"} {
		check(os.WriteFile(filepath.Join(crowded, name), []byte(text), 0o600))
	}
	templates := must(filepath.Glob("../problem/author/templates/*"))
	for i, folder := range append(templates, crowded, "gondola", "../../../../problems/testdata/format1") {
		name := fmt.Sprint("p", i)
		must(s.school.Bank.Save(t.Context(), name, must(problems.Open(folder)), false))
		if b.resaved(name) {
			t.Errorf("%s has changed", folder)
		}
	}
}
