package web

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
)

var draftRouteCases = []routeCase{
	{"GET /problems/{name}/draft", "/problems/double/draft?assignment=1", "", theClass(303)},
	{draftPattern, "/problems/double/draft?assignment=1", "source=x&language=c", theClass(303)},
}

const doublePage, doubleDraft = "/problems/double?assignment=1", "/problems/double/draft?assignment=1"

var sourceBox = regexp.MustCompile(`(?s)<textarea[^>]* id="source".*?>\n(.*?)</textarea>`)

func (r reply) source() string { return html.UnescapeString(sourceBox.FindStringSubmatch(r.body)[1]) }

// typing gives the fields that a browser with no script sends from a page, with a text in its box.
func (r reply) typing(source string, more ...string) []string {
	for _, name := range []string{"revision", "writer", "replaces", "files", "once"} {
		more = append(more, name, r.field(name))
	}
	return append(more, "language", "c", "source", source)
}

func (v *visitor) drafted(page, want string) reply {
	v.Helper()
	got := v.get(page)
	if got.source() != want {
		v.Errorf("%s holds %q, want %q", page, got.source(), want)
	}
	return got
}

func TestADraftIsOnePupilsForOneAssignment(t *testing.T) {
	s, ana := newTask(t, "")
	s.assign("Lucrare", "9A")
	dan, before := s.user("dan", false, "9A"), s.roster()
	const text = "\n// </textarea> ș\n"
	s.want(http.StatusSeeOther, ana.post(doubleDraft, ana.get(doublePage).typing("\r\n// </textarea> ș\r\n", "input", "17")...))
	s.want(http.StatusOK, ana.drafted(doublePage, text), "\n17</textarea>")
	s.want(http.StatusOK, ana.drafted("/problems/double?assignment=2", ""), `value="c" selected`)
	s.want(http.StatusOK, dan.drafted(doublePage, ""), `value="cpp" selected`)
	if s.roster() != before {
		t.Error("a draft had the roster read again")
	}
	listed := regexp.MustCompile(`<option [^>]*value="(\w+)"`).FindAllStringSubmatch(dan.get(doublePage).body, 4)
	if got := fmt.Sprint(listed[0][1:], listed[1][1:], listed[2][1:], listed[3][1:]); got != "[cpp] [c] [python] [pascal]" {
		t.Errorf("the languages begin with %s", got)
	}

	long := strings.Repeat("x", int(school.LargestSource)+1)
	s.want(http.StatusRequestEntityTooLarge, ana.post(doubleDraft, ana.get(doublePage).typing(long)...), "256 KB", long)
	ana.drafted(doublePage, text)

	// A merge keeps both records' work, and an erase leaves none.
	dan.post(doubleDraft, "language", "c", "source", "dan's homework")
	dan.post("/problems/double/draft?assignment=2", "language", "c", "source", "dan's test")
	check(s.school.Merge(s.agreeing(), dan.id, ana.id))
	s.want(http.StatusOK, ana.drafted(doublePage, text), "dan&#39;s homework")
	ana.drafted("/problems/double?assignment=2", "dan's test")
	check(s.school.Erase(s.agreeing(), ana.id))
	_, err := s.db.DraftOf(t.Context(), ana.id, 1, "double")
	if earlier := must(s.db.EarlierDraftsOf(t.Context(), ana.id, 1, "double")); err == nil || len(earlier) > 0 {
		t.Errorf("an erase left a draft (%v), or %d earlier ones", err, len(earlier))
	}
}

func TestTwoPagesNeverOverwriteEachOther(t *testing.T) {
	s, ana := newTask(t, "")
	lab, home := ana.get(doublePage), ana.get(doublePage)
	// The lab's page never hears that its first save arrived.
	for _, text := range []string{"lab", "lab_2"} {
		s.want(http.StatusSeeOther, ana.post(doubleDraft, lab.typing(text)...))
	}
	for _, text := range []string{"home", "home_2"} {
		s.want(http.StatusOK, ana.post(doubleDraft, home.typing(text)...), "changed in another tab", "<code>lab_2</code>")
	}
	s.want(http.StatusOK, ana.drafted(doublePage, "lab_2"), "before (1)", "home_2")

	s.want(http.StatusSeeOther, ana.post(doubleDraft, home.typing("home_2", "action", "keep")...))
	s.want(http.StatusOK, ana.drafted(doublePage, "home_2"), "before (1)", "lab_2")
	s.want(http.StatusSeeOther, ana.post(doubleDraft, lab.typing("lab_3", "restore", store.Digest("home_2"))...))
	s.want(http.StatusOK, ana.drafted(doublePage, "home_2"), "lab_2", "lab_3")

	// A conflict stops no submission, which is of what the page showed.
	s.want(http.StatusSeeOther, ana.post(doublePage, lab.typing("lab_4")...))
	s.want(http.StatusOK, ana.get("/submissions/1/source"), "lab_4")
	ana.drafted(doublePage, "home_2")

	status := 0
	for i := 0; i < 150 && status != http.StatusTooManyRequests; i++ {
		got := ana.post(doubleDraft, "language", "c", "source", fmt.Sprint("flood ", i))
		if status = got.StatusCode; status == http.StatusTooManyRequests {
			s.want(status, got, "sent very many", "before (10)")
		}
	}
	if status != http.StatusTooManyRequests {
		t.Error("saves have no limit")
	}
}

func TestEditingASubmissionKeepsUnsentWork(t *testing.T) {
	s, ana := newTask(t, "")
	s.want(http.StatusSeeOther, ana.post(doublePage, ana.get(doublePage).typing("sent")...))
	ana.post(doubleDraft, ana.get(doublePage).typing("unsent_1")...)
	ana.drafted(doublePage+"&edit=1", "sent")
	ana.drafted(doublePage, "unsent_1")
	for _, text := range []string{"unsent_2", "sent", "sent"} {
		ana.post(doubleDraft, ana.get(doublePage+"&edit=1").typing(text)...)
	}
	page := ana.drafted(doublePage, "sent")
	s.want(http.StatusOK, page, "before (2)", "unsent_1", "unsent_2")
	ana.post(doubleDraft, page.typing("sent", "restore", store.Digest("unsent_1"))...)
	ana.drafted(doublePage, "unsent_1")
	s.want(http.StatusConflict, s.user("dan", false, "9A").post(doubleDraft, "restore", store.Digest("unsent_2")), "!unsent_2")
}

func TestAChosenFileBecomesTheDraft(t *testing.T) {
	s, ana := newTask(t, "languages = ['c', 'python']")
	const text = "# învăţ\nprint(1)\n"
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	for _, saved := range []string{
		"\ufeff" + windows, must(charmap.Windows1250.NewEncoder().String(windows)),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
	} {
		opened := ana.upload(doubleDraft, "Tema.PY", []byte(saved), ana.get(doublePage).typing("typed")...)
		s.want(http.StatusOK, opened, "the language is Python 3", `value="python" selected`, "before (1)")
		ana.drafted(doublePage, text)
	}
	for _, name := range []string{"tema.txt", "tema.pas"} {
		s.want(http.StatusOK, ana.upload(doubleDraft, name, []byte(name), ana.get(doublePage).typing("")...),
			"check the language", `value="c" selected`)
	}
	for name, content := range map[string][]byte{
		"two.zip": zipOf("a.c", right, "b.c", half), "a.exe": {0, 1, 0, 0, 1}, "empty.c": {},
		"other.zip": zipOf("a.cpp", usesTwice, "twice.h", "//"),
	} {
		s.want(http.StatusBadRequest, ana.upload(doubleDraft, name, content, ana.get(doublePage).typing("kept")...), "\nkept<")
	}
}

func TestWhatWasTriedIsHandedInWithNoScript(t *testing.T) {
	slow(t)
	s, ana := newTask(t, "")
	project := zipOf("main.c", usesTwice, "twice.h", "#define TWICE(n) (2 * n)", "scrap.c", "for (")
	page := ana.follow(ana.upload(doublePage, "t.zip", project, ana.get(doublePage).typing("older", "action", "try", "input", "2100")...))
	s.want(http.StatusOK, page, "\n4200\n", "<code>twice.h</code>", "use them: <code>scrap.c", "before (1)")
	if tried := must(s.db.DraftOf(t.Context(), ana.id, 1, "double")).TriedAt; tried.IsZero() {
		t.Error("the try has no time")
	}

	// The files outlast a refusal, and another page's text.
	s.set(func(a *school.Settings) { a.DueAt = after(-2 * time.Minute) })
	ana.post(doubleDraft, ana.get(doublePage).typing("newer")...)
	page = ana.post(doublePage, page.typing("")...)
	s.want(http.StatusForbidden, page, "<code>twice.h</code>")
	for range 2 {
		s.want(http.StatusOK, ana.follow(ana.post(doublePage, page.typing("", "action", "practice")...)), "twice.h", "#1")
	}
	s.want(http.StatusConflict, s.user("dan", false, "9A").post(doublePage, page.typing("", "action", "practice")...), "no longer has")
}

func TestATryRunsEveryExample(t *testing.T) {
	slow(t)
	s := newSchool(t)
	writeFiles(s.folder, "examples/2.in", "5\n", "examples/2.ok", "10\n", "examples/3.in", "6\n", "examples/3.ok", "12\n")
	s.publish()
	ana := s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	s.set(func(a *school.Settings) { a.Explains = false })
	try := func(language, source, input string) reply {
		return ana.follow(ana.post(doublePage, "action", "try", "language", language, "source", source, "input", input))
	}
	wrongOnFive := program(`printf("%lld\n", n == 5 ? 11 : 2 * n);`)
	s.want(http.StatusOK, try("c", wrongOnFive, " 6 "), "2 / 3", "<mark>", "Example 3", "!On your input")
	s.want(http.StatusOK, try("c", wrongOnFive, "400"), "2 / 3", "On your input", "\n800\n")
	s.want(http.StatusOK, try("c", program("for (;;);"), ""), "0 / 3", "skipped")

	const python = "print(2 * int(input()))"
	s.want(http.StatusOK, try("c", python, ""), "looks like Python", "chosen for it is C17")
	s.set(func(a *school.Settings) { a.Explains = true })
	s.want(http.StatusOK, ana.get(ana.submit(python)+"?lang=ro"), "pare scris în Python", "!interiorul")
}
