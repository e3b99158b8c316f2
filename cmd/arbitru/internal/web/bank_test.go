package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

const (
	bankedDouble = "/teacher/bank/problems/double"
	bankedTwice  = "/teacher/bank/problems/twice"
)

// twiceForm is the editor's form for a problem with pasted tests. Its fields come after those that replace them.
func twiceForm(fields ...string) []string {
	return append(fields, "title", "Twice", "time", "1s", "memory", "16MB", "extension", ".c", "tags", "șiruri, easy",
		"statement.md", "Print <script>2n</script>.",
		"test_file", "", "test_input", "2", "test_answer", "4", "test_file", "", "test_input", "3", "test_answer", "7")
}

// checked returns a problem's page once its findings are in.
func (v *visitor) checked(path string) reply {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if page := v.get(path); !strings.Contains(page.body, `data-live="700"`) {
			return page
		}
	}
	v.Fatal(path, "is never checked")
	return reply{}
}

// whenRead returns an upload's page once its archive is read.
func (v *visitor) whenRead(path string) reply {
	for {
		if page := v.get(path); !strings.Contains(page.body, `id="reading"`) {
			return page
		}
	}
}

func (v *visitor) act(path, action string, fields ...string) reply {
	return v.post(path, append(fields, "action", action, "version", v.checked(path).field("version"))...)
}

func (v *visitor) putFile(problem, name, text string) reply {
	return v.post(problem+"/file?path="+name, "text", text, "version", v.get(problem).field("version"))
}

func packProblem(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for ; len(files) > 0; files = files[2:] {
		must(must(archive.Create(files[0])).Write([]byte(files[1])))
	}
	check(archive.Close())
	return packed.Bytes()
}

func (v *visitor) uploadProblem(content []byte, fields ...string) string {
	v.Helper()
	got := v.upload("/teacher/bank/uploads", "teste.zip", content, fields...)
	v.want(http.StatusSeeOther, got)
	return got.Header.Get("Location")
}

func TestAProblemIsWrittenCheckedMendedAndPublished(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	s.want(400, boss.post("/teacher/bank/new", twiceForm("time", "1", "solution", "my <source>")...),
		"with its unit", "my &lt;source&gt;", "șiruri, easy", ">\n7</textarea>")
	s.want(200, boss.post("/teacher/bank/new", twiceForm("action", "preview")...), `class="preview"`, "!<script>2n")
	for range 2 {
		s.want(303, boss.post("/teacher/bank/new", twiceForm("once", "a", "solution", right)...))
	}
	s.want(409, boss.post("/teacher/bank/new", twiceForm("once", "b")...), "another problem named twice")

	s.want(200, boss.checked(bankedTwice), "something to mend",
		"file?path=tests%2f2.ok&amp;version=2\">tests/2.ok</a></li>")
	s.want(200, boss.get("/teacher/assignments/new"), `!value="twice"`)
	s.want(400, boss.post("/teacher/assignments/new", "title", "a", "class", "9A", "shown", "twice",
		"feedback", "tests", "attempts", "best"))
	s.want(409, boss.act(bankedTwice, "publish"), "found faults")

	s.want(303, boss.putFile(bankedTwice, "tests/2.ok", "6\r\n"))
	s.want(409, boss.post(bankedTwice, "action", "publish", "anyway", "on", "version", "2"), "changed elsewhere")
	s.want(409, boss.post(bankedTwice+"/edit", twiceForm("version", "2", "title", "Stale")...),
		"changed elsewhere", `value="Stale"`, `name="version" value="2"`)
	s.want(200, boss.follow(boss.act(bankedTwice, "publish")), "Published.", "No faults", "100 / 100")
	s.want(200, boss.get("/teacher/assignments/new"), `value="twice"`)

	s.want(200, boss.get("/teacher/bank?q=SIRURI+tw"), ">Twice<", "!Gondola", "!Double")
	s.want(200, boss.get("/teacher/bank?tag=easy"), ">Twice<", "!Double")
	s.want(200, boss.get("/teacher/bank"), "Gondola", "Double &lt;b&gt;")
	s.want(200, boss.follow(boss.act(bankedTwice, "remove")), "was removed", "!Twice")
}

func TestAFormOutlivesAVersionThatOnlyAddsAPicture(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(303, boss.upload(bankedDouble+"/file", "a b#.png", []byte("\x89PNG\x00"), "version", "1"))
	s.want(409, boss.upload(bankedDouble+"/file", "a b#.png", []byte("other"), "version", "2"), "has a file named")
	s.want(400, boss.putFile(bankedDouble, "problem.toml", "name = ?"), "problem.toml:1", "name = ?</textarea>")
	s.want(303, boss.post(bankedDouble+"/edit", "version", "1", "title", "Renamed", "time", "2s", "memory", "16MB"))
	s.want(200, boss.get(bankedDouble+"/versions/3/a%20b%23.png"), "PNG")
	s.want(200, boss.get(bankedDouble+"/preview"), "Renamed", "2 s", "/versions/3/bars.svg")

	s.want(200, boss.follow(boss.act(bankedDouble, "restore", "shown", "2")), "Double &lt;b&gt;", "a b#.png", "4 · ")
	s.want(200, boss.follow(boss.act(bankedDouble, "discard")), "!a b#.png", "!2 · ", "!This is a draft")
}

func TestPublishingRejudgesOrOffersTheReview(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.user("colleague", true, "9B")
	s.assign("Ended", "9A")
	ana.submit(right)
	s.set(func(settings *school.Settings) { settings.DueAt = after(0) })
	s.assign("Open", "9A")
	s.assign("Not theirs", "9B")
	open := ana.submit(right)

	s.want(303, boss.putFile(bankedDouble, "tests/1.ok", "0"))
	s.want(200, boss.checked(bankedDouble), "!Rejudge these", "!/review")
	s.want(200, ana.get(ana.submit(right)), "100 / 100")
	s.want(200, boss.follow(boss.act(bankedDouble, "publish")),
		"are rejudged on it", "/teacher/assignments/1/review", "!/assignments/2/review", "!Not theirs")
	s.settle()
	s.want(200, boss.get(bankedDouble), "!Rejudge these")
	s.want(200, ana.get(open), "50 / 100")
	s.want(200, ana.get("/submissions/1"), "100 / 100")
	s.want(409, boss.act(bankedDouble, "remove"), "assignments: 3, submissions: 3")
}

var olympiadTests = []string{"1-sum.in", "1 2", "1-sum.ok", "DUMMY\n3", "2-sum.in", "2 2", "2-sum.ok", "DUMMY\n4"}

func TestAnArchiveIsUploaded(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	waiting := boss.uploadProblem(packProblem(append(olympiadTests, "notes.doc", "")...))
	limited := func(fields ...string) reply {
		return boss.post(waiting, append(fields, "time", "0,5s", "memory", "2MB", "action", "add")...)
	}
	s.want(200, boss.get(waiting), "1 s, 64 MB", "no time limit was found")
	s.want(200, limited("action", "read"), "2 tests", "sum.in and sum.out", "DUMMY", "notes.doc")
	s.want(404, s.user("colleague", true).get(waiting))

	onDisk := filepath.Join(t.TempDir(), "canary.c")
	check(os.WriteFile(onDisk, []byte(right), 0o600))
	for _, checker := range []string{onDisk, must(filepath.Rel(must(os.Getwd()), onDisk))} {
		s.want(400, limited("checker", checker, "protocol", "oji"), "is not in the archive")
	}
	s.want(409, limited("name", "double"), "another problem named double", `value="0,5s"`)
	s.want(400, limited("name", "../x"), "up to 64 letters")
	s.want(200, boss.follow(limited("skip", "1")), "This is a draft", "without their first 1 line", "notes.doc")
	s.want(200, boss.get("/teacher/bank/problems/sum/versions/2/tests/2.ok"), "4", "!DUMMY")

	// Only an archive that is chosen on a problem's own page replaces it, and only the version that was seen.
	waiting = boss.uploadProblem(packProblem(olympiadTests...), "replace", "double", "version", "1")
	s.want(200, boss.follow(limited("name", "other")), "<code>double</code>", "pupils get the version before")
	s.want(409, limited(), "changed elsewhere")
}

func TestAnUploadGetsItsStatementAndLimits(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	statement := must(os.ReadFile("../formats/olympiad/document/testdata/statement.docx"))
	source := program(`fputs("1", fopen("sir.out", "w")); fopen("sir.in", "r");`)
	waiting := boss.uploadProblem(packProblem("enunt/sir.docx", string(statement), "surse/a.c", source,
		"teste/1-sir.in", "1", "teste/1-sir.ok", "VALID\n1", "teste/2-sir.in", "2", "teste/2-sir.ok", "VALID\n1"))
	s.want(200, boss.whenRead(waiting), "0.5 s, 64 MB", "0,5 secunde", "gets full marks", "first line of every answer")
	s.want(409, boss.post(waiting, "action", "add", "name", "double"))
	s.want(303, boss.post(waiting, "action", "add"))
	s.want(200, boss.get("/teacher/bank/problems/sir/versions/2/problem.toml"), "solutions/a.c", "!double")
	s.want(200, boss.get("/teacher/bank/problems/sir/preview"), "10<sup>5</sup>", `/statement.docx"`)

	s.want(303, boss.act("/teacher/bank/problems/sir", "confirm",
		"topic", "limits", "topic", "answers", "topic", "partial", "topic", "points"))

	// A pupil gets the page and the original, once it is assigned, and nothing else of the archive.
	s.want(303, boss.act("/teacher/bank/problems/sir", "publish"))
	ana, settings := s.user("ana", false, "9A"), school.NewSettings()
	settings.Title, settings.Classes = "Tema", []*roster.Class{s.roster().ClassNamed("9A")}
	must(s.school.Assign(s.Context(), settings, []bank.Problem{must(s.school.Bank.Named(s.Context(), "sir"))}, nil))
	const page = "/assignments/1/problems/sir"
	s.want(200, ana.get("/problems/sir?assignment=1"), "10<sup>5</sup>", `href="`+page+`/files/statement.docx"`)
	s.want(200, ana.get(page+"/files/statement.docx"), "word/document.xml")
	s.want(404, ana.get(page+"/files/solutions/a.c"))
}

func TestAnUploadDerivesItsTimeLimitOrAsks(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	files := []string{"problem.yaml", "", "data/secret/1.in", "2", "data/secret/1.ans", "4"}
	s.want(200, boss.whenRead(boss.uploadProblem(packProblem(files...))), "does not state its time")
	waiting := boss.uploadProblem(packProblem(append(files, "submissions/accepted/a.c", program(`puts("4");`))...))
	s.want(200, boss.whenRead(waiting), "1 s, 2048 MB", "slowest accepted solution")
}

func TestACheckerThatDoesNotCompileIsAFault(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	waiting := boss.uploadProblem(packProblem(append(olympiadTests, "judge/mine.c", "int main( {")...))
	fields := []string{"time", "1s", "memory", "2MB", "checker", "judge/mine.c", "protocol", "cms"}
	boss.post(waiting, fields...)
	s.want(200, boss.whenRead(waiting), `value="judge/mine.c"`)
	s.want(303, boss.post(waiting, append(fields, "action", "add")...))
	s.want(200, boss.checked("/teacher/bank/problems/sum"), "something to mend", "checker/mine.c: the source does not compile")
	s.want(303, boss.act("/teacher/bank/problems/sum", "confirm", "topic", "files", "topic", "points"))
	boss.checked("/teacher/bank/problems/sum")
	s.want(200, boss.follow(boss.act("/teacher/bank/problems/sum", "publish", "anyway", "on")), "Published.")
}

func TestBadArchivesAreRefused(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	var huge bytes.Buffer
	archive := zip.NewWriter(&huge)
	for i := range 3 {
		claim := zip.FileHeader{Name: fmt.Sprint(i, ".in"), Method: zip.Deflate, UncompressedSize64: 1 << 30}
		must(archive.CreateRaw(&claim))
	}
	check(archive.Close())
	s.want(413, boss.get(boss.uploadProblem(huge.Bytes())), "more than 2048 MB")
	s.want(400, boss.get(boss.uploadProblem([]byte("no zip"))), "cannot be made a problem", "!"+s.scratchRoot())
	s.want(400, boss.get(boss.uploadProblem(packProblem("readme.txt", "hello"))), "holds no tests")
}

func TestACopyIsItsMakersAndTravelsAsAZip(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, colleague, third := s.user("boss", true), s.user("colleague", true), s.user("third", true)
	s.want(303, colleague.post("/teacher/bank/problems/double", "action", "copy", "name", "mine"))
	const mine = "/teacher/bank/problems/mine"
	for v, status := range map[*visitor]int{colleague: 200, boss: 200, third: 403} {
		s.want(status, v.get(mine+"/edit"))
	}
	s.want(403, boss.get("/teacher/bank/problems/gondola/edit"))

	packed := []byte(third.get(mine + "/zip").body)
	folder := must(fs.Sub(must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))), "mine"))
	if p := must(problems.Load(folder)); p.Name != "mine" || p.Seed == 1 {
		t.Errorf("the zip has %s, with the seed %d", p.Name, p.Seed)
	}
	waiting := third.uploadProblem(packed)
	s.want(409, third.post(waiting, "action", "add"), "another problem named mine")
	s.want(200, third.follow(third.post(waiting, "action", "add", "name", "șir", "time", "3s")),
		"3 s", "editorial.svg")
}

func TestABackupHasTheBankAndItsUnfinishedChecks(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(303, boss.post("/teacher/bank/new", twiceForm()...))
	boss.checked(bankedTwice)
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(os.WriteFile(backup, []byte(boss.post("/teacher/backup", "current", boss.password).body), 0o600))
	stopped := bank.Bank{Store: must(store.Open(t.Context(), backup))}
	check(stopped.AskFindings(t.Context(), 2))
	stopped.Store.Close()

	again := startSite(t, backup, nil).stranger()
	again.name, again.password = boss.name, boss.password
	again.signIn()
	s.want(200, again.checked(bankedTwice), "No faults")
	want, got := must(s.school.Bank.Version(t.Context(), 1)), must(again.school.Bank.Named(t.Context(), "double"))
	if got.Digest != want.Digest || !slices.Equal(must(got.Contents()), must(want.Contents())) {
		t.Errorf("the backup's problem has %v", must(got.Contents()))
	}
}
