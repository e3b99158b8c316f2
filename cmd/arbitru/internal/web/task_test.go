package web

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

func writeFiles(folder string, pairs ...string) string {
	for pair := range slices.Chunk(pairs, 2) {
		check(os.MkdirAll(filepath.Dir(filepath.Join(folder, pair[0])), 0o700))
		check(os.WriteFile(filepath.Join(folder, pair[0]), []byte(pair[1]), 0o600))
	}
	return folder
}

// newTask gives a class double from the bank, with another [task] and tests whose answers are 2 and 4.
func newTask(t *testing.T, task string, files ...string) (*site, *visitor) {
	s := newSchool(t)
	s.folder = writeFiles(t.TempDir(), append([]string{
		"problem.toml", "name = 'double'\nlimits = {time = '1s', memory = '64MB'}\ntests = [{files = '*.in'}]\n" +
			"[task]\n" + task,
		"a.in", "1\n", "a.ok", "2\n", "b.in", "2\n", "b.ok", "4\n",
	}, files...)...)
	s.publish()
	ana := s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	return s, ana
}

// offerFiles sends pairs of name and content through the API.
func (v *visitor) offerFiles(pairs ...string) reply {
	var files []map[string]any
	for pair := range slices.Chunk(pairs, 2) {
		files = append(files, map[string]any{"filename": pair[0], "base64": []byte(pair[1])})
	}
	body := must(json.Marshal(map[string]any{"problem": "double", "files": files}))
	got := v.send(http.MethodPost, "/api/v1/submissions", string(body))
	v.settle()
	return got
}

func zipOf(pairs ...string) []byte {
	var data strings.Builder
	w := zip.NewWriter(&data)
	for pair := range slices.Chunk(pairs, 2) {
		must(must(w.CreateHeader(&zip.FileHeader{Name: pair[0]})).Write([]byte(pair[1])))
	}
	check(w.Close())
	return []byte(data.String())
}

var usesTwice = "#include \"twice.h\"\n" + program(`printf("%lld\n", TWICE(n));`)

func TestSeveralFilesAreOneSubmission(t *testing.T) {
	slow(t)
	s, ana := newTask(t, "")
	const header = "#define TWICE(n) (2 * n) // <b>"
	s.want(http.StatusAccepted, ana.offerFiles("main.c", usesTwice, `include\twice.h`, header))
	s.want(http.StatusOK, ana.get("/api/v1/submissions/1"), `"verdict":"AC"`, `"language":"c"`)
	s.want(http.StatusOK, ana.get("/submissions/1"), ">include/twice.h</b>", "&lt;b&gt;", "!edit=1")

	compiled := strings.Repeat("x", int(largestBody))
	project := zipOf("t/main.c", usesTwice, "t/include/twice.h", header, "t/bin/Debug/t.exe", compiled)
	s.want(http.StatusSeeOther, ana.upload("/problems/double", "tema.zip", project))
	if first, second := ana.get("/submissions/1/source"), ana.get("/submissions/2/source"); first.body != second.body {
		t.Errorf("the same files were stored as %d and %d bytes", len(first.body), len(second.body))
	}
	tried := ana.upload("/problems/double", "t.zip", project, "action", "try", "input", "2100")
	s.want(http.StatusOK, ana.follow(tried), "\n4200\n")

	two := zipOf("a.c", right, "b.c", half)
	s.want(http.StatusBadRequest, ana.upload("/problems/double", "t.zip", two, "source", "typed"),
		"several programs (a.c, b.c)", "typed")
	s.want(http.StatusBadRequest, ana.upload("/problems/double", "t.cbp", []byte("<a/>")), "no source among the files")
	s.want(http.StatusBadRequest, ana.offerFiles("1.out", "2", "2.out", "4"), "no source among the files")
	s.want(http.StatusRequestEntityTooLarge,
		ana.offerFiles("main.c", usesTwice, "twice.h", strings.Repeat(" ", int(school.LargestSource))), "256 KB")
	s.want(http.StatusBadRequest, ana.offerFiles("", right), "JSON")
}

const functionTask = "type = 'function'\nfiles = ['g.c', 'g.py']\n" +
	"start = ['double.c', 'double.py']\noffer = ['o/a #1.h']"

var functionFiles = []string{
	"g.c", "long long twice(long long n);\n" + program(`printf("%lld\n", twice(n)); // SECRET`), "g.py", "SECRET",
	"double.c", "long long twice(long long n) { /* </textarea> */ }\n", "double.py", "def twice(n):\n",
	"o/a #1.h", "offered",
}

func TestAFunctionsPage(t *testing.T) {
	slow(t)
	s, ana := newTask(t, functionTask, functionFiles...)
	s.want(http.StatusOK, ana.get("/problems/double"),
		`value="c"`, `value="python"`, `!value="cpp"`, "/* &lt;/textarea&gt; */",
		"offered/a%20%231.h", "!SECRET", "!g.c")
	s.want(http.StatusOK, ana.get("/problems/double/offered/a%20%231.h"), "offered")
	s.want(http.StatusNotFound, ana.get("/problems/double/offered/g.c"))
	s.want(http.StatusOK, ana.get("/api/v1/problems/double"),
		`"type":"function","languages":["c","python"]`, `"python":"def twice(n):\n"`, `"offered":["a #1.h",`)
	s.want(http.StatusBadRequest, ana.offerFiles("a.cpp", "int x;"), "does not take C++17; it takes C17, Python 3")
	s.want(http.StatusOK, ana.get(ana.submit(right)+"?lang=ro"),
		"are deja un program principal", "long long twice(long long n)", "!SECRET")
	s.set(func(a *school.Settings) { a.StartsAt = after(time.Hour) })
	s.want(http.StatusNotFound, ana.get("/problems/double/offered/double.c"))
}

func TestThePageOfAFunctionFromItsSignature(t *testing.T) {
	slow(t)
	s, ana := newTask(t, "type = 'function'\nsignature = 'void twice(int &n)'")
	s.want(http.StatusOK, ana.get("/problems/double?lang=ro"),
		"void twice(int &amp;n)", "def twice(n: int) -&gt; int", "Returnează n.", "ce se află în n după apel",
		`value="cpp20"`, `!value="c"`, `!value="borland"`, "offered/double.py")
	s.want(http.StatusOK, ana.get("/problems/double/offered/double.py"), "    return n")
	s.want(http.StatusNotFound, ana.get("/problems/double/offered/grader.py"))
	tried := ana.post("/problems/double", "action", "try", "language", "cpp", "input", "2100",
		"source", "void twice(int &x) { x *= 2; }")
	s.want(http.StatusOK, ana.follow(tried), "\n4200\n")
}

func TestThePageTellsTheRulesAndTryKeepsThem(t *testing.T) {
	slow(t)
	s, ana := newTask(t, "languages = ['c', 'python']\nforbid = ['printf', 'sorted']")
	s.want(http.StatusOK, ana.get("/problems/double"),
		"<dd>C17, Python 3</dd>", "<code>printf</code>, <code>sorted</code>", `value="c"`, `!value="cpp"`)
	s.want(http.StatusOK, ana.get("/api/v1/problems/double"), `"forbid":["printf","sorted"]`)
	s.want(http.StatusBadRequest, ana.offerFiles("a.cpp", "int x;"), "does not take C++17; it takes C17, Python 3")
	tried := ana.post("/problems/double", "action", "try", "language", "c", "source", right, "input", "21")
	s.want(http.StatusOK, ana.follow(tried), "does not allow &#34;printf&#34;")
	s.want(http.StatusOK, ana.get(ana.submit(right)+"?lang=ro"), "nu ai voie să folosești „printf”", "alt nume")
}

func TestEachTestsBestOutputCounts(t *testing.T) {
	s, ana := newTask(t, "type = 'output'")
	s.set(func(a *school.Settings) { a.Scoreboard = true })
	got := ana.get("/problems/double/inputs.zip")
	inputs := must(zip.NewReader(strings.NewReader(got.body), int64(len(got.body))))
	if text := must(fs.ReadFile(inputs, "b.in")); string(text) != "2\n" || len(inputs.File) != 2 {
		t.Errorf("%d inputs, with %q", len(inputs.File), text)
	}
	s.want(http.StatusBadRequest, ana.offer(right), "no .out file")
	s.want(http.StatusBadRequest, ana.post("/problems/double"), "Choose your output files")
	total := func(want int) {
		t.Helper()
		s.want(http.StatusOK, ana.get("/api/v1/scoreboard"), fmt.Sprintf(`"total":%d,`, want))
	}
	s.want(http.StatusAccepted, ana.offerFiles("a.out", "2"))
	s.want(http.StatusOK, ana.get("/submissions/1"), "b.out was not handed in", "!<meter")
	s.want(http.StatusOK, ana.get("/problems/double"), "not sent", "!<textarea")
	s.want(http.StatusAccepted, ana.offerFiles("b.out", "5"))
	s.want(http.StatusOK, ana.get("/problems/double"), "!not sent")
	total(50)

	s.set(func(a *school.Settings) {
		a.DueAt, a.LateUntil, a.LatePenalty = after(0), after(time.Hour), store.Points{Points: units.Ratio(1, 5)}
	})
	s.want(http.StatusAccepted, ana.offerFiles("o.zip", string(zipOf("a.out", "7", "b.out", "4"))))
	s.want(http.StatusOK, ana.get("/api/v1/submissions/3"), `"score":50,`, "!expected")
	s.want(http.StatusOK, ana.get("/problems/double"), "!expected")
	total(90)

	writeFiles(s.folder, "a.ok", "9\n")
	s.publish()
	boss := s.user("boss", true, "9A")
	s.want(http.StatusSeeOther, boss.post("/teacher/rejudge", "assignment", "1"))
	s.settle()
	total(40)
	s.want(http.StatusOK, boss.get("/teacher/gradebook/report.html?assignment=1"), "b.out")
}

func TestTheStartingSourceAndAFolderInABrowser(t *testing.T) {
	s, ana := newTask(t, functionTask, functionFiles...)
	b := s.browser()
	b.open("/signin")
	b.fill("#name", ana.name, "#password", ana.password)
	b.click("button.main")
	b.open("/problems/double")
	choose := func(language, want string) {
		t.Helper()
		b.read(`language.value = "` + language + `"; language.dispatchEvent(new Event("change", {bubbles: true})); ""`)
		if got := b.read("source.value"); !strings.HasPrefix(got, want) {
			t.Errorf("in %s the form holds %q, want %q", language, got, want)
		}
	}
	choose("python", "def twice")
	b.fill("#source", "my own work")
	choose("c", "my own work")

	folder := writeFiles(filepath.Join(t.TempDir(), "bin"), "main.c", right, "obj/old.c", "#error", "old.zip", "",
		"double.c", "#include \"lib/two.h\"\nlong long twice(long long n) { return TWO * n; }",
		"lib/two.h", "#define TWO 2")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{folder}))
	b.see("will be tried and sent", "lib/two.h")
	b.click("[value=submit]")
	b.see("100 / 100")
}
