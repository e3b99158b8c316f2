package web

import (
	"net/http"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"arbitru/cmd/arbitru/internal/school"
)

// sends waits until the page says what it will send, and says nothing else.
func (b *browser) sends(what string) {
	b.Helper()
	b.until(`[...document.querySelectorAll("[data-sends]:not([hidden])")].map(e => e.dataset.sends).join() == "` + what + `"`)
}

func (s *site) forgetChosenFiles() {
	s.chosen.mu.Lock()
	defer s.chosen.mu.Unlock()
	clear(s.chosen.owners)
}

func TestWhatWasTriedIsHandedInFromABrowser(t *testing.T) {
	slow(t)
	s := newSite(t)
	b := s.browserOf(s.user("ana", false))
	b.open("/problems/double")
	b.write("#source", half)
	b.write("#language", "c")
	b.sends("text")

	// A file outlasts a reload, Back to the page from before it, and a second try.
	b.upload("right.c", right)
	b.sends("chosen")
	b.click("[value=try]")
	b.see("This was the file right.c")
	b.load(chromedp.Reload())
	b.sends("kept")
	b.read(`history.back(); ""`)
	b.until(`!location.search.includes("key")`)
	b.holds("#source", right)
	b.sends("kept")
	// After Back, chromedp finds no element until a new page has loaded.
	b.read(`document.querySelector("[value=try]").click(); ""`)
	b.until(`location.search.includes("key")`)
	b.sends("kept")
	b.click("[value=submit]")
	b.see("100 / 100", "right.c")

	// An edit goes on from the file's text, and the try's page does not undo it.
	b.back("/problems/double")
	b.write("#source", right+"// edited")
	b.load(chromedp.Reload())
	b.holds("#source", right+"// edited")
	b.sends("text")
	b.click("[value=submit]")
	b.see("// edited")

	// A folder has no text, and is not replaced by any when the server has lost it.
	b.open("/problems/double")
	folder := writeFiles(filepath.Join(t.TempDir(), "tema"),
		"main.c", usesTwice, "twice.h", "#define TWICE(n) (2 * n)", "scrap.c", "for (")
	for _, lost := range []bool{true, false} {
		b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{folder}))
		b.click("[value=try]")
		b.look("kept", "will be sent: main.zip", "seem to use them: scrap.c")
		b.open("/problems/double")
		b.holds("#source", "")
		if lost {
			s.forgetChosenFiles()
			b.click("[value=submit]")
			b.see("no longer has your file main.zip")
			b.holds("#source", "")
			b.sends("lost")
		}
	}
	b.click("[value=submit]")
	b.see("100 / 100", "twice.h")

	// A file that was only chosen goes with the page, which says so.
	b.open("/problems/double")
	b.write("#source", half)
	b.upload("next.c", right)
	b.load(chromedp.Reload())
	b.see("choose it again: next.c")
	b.holds("#source", "")
	b.do(chromedp.Click(chromedp.CSS("[data-earlier] button")))
	b.holds("#source", half)
	b.sends("text")
	if s.stored() != 3 {
		t.Errorf("%d submissions are stored", s.stored())
	}
}

func TestATriedFileReplacesTheStartingSourceInABrowser(t *testing.T) {
	slow(t)
	s, ana := newTask(t, functionTask, functionFiles...)
	b := s.browserOf(ana)
	b.open("/problems/double")
	b.upload("t.zip", string(zipOf("double.c", "#include \"two.h\"\nlong long twice(long long n) { return TWO * n; }",
		"two.h", "#define TWO 2")))
	b.click("[value=try]")
	b.read(`language.value = "python"; language.dispatchEvent(new Event("change", {bubbles: true})); ""`)
	b.open("/problems/double")
	b.holds("#source", "")
	b.click("[value=submit]")
	b.see("100 / 100")
}

var keptField = regexp.MustCompile(`name="(kept\w*)" value="(.*?)"`)

// keptFields gives those of a page's form, as a browser with no script would send them.
func keptFields(page reply, more ...string) []string {
	for _, field := range keptField.FindAllStringSubmatch(page.body, -1) {
		more = append(more, field[1], field[2])
	}
	return more
}

func TestARefusedFileIsKeptOrSaidToBeLost(t *testing.T) {
	slow(t)
	s, ana := newTask(t, "")
	const page, older = "/problems/double?assignment=1", "older text"
	s.set(func(a *school.Settings) { a.DueAt = after(-2 * time.Minute) })
	refused := ana.upload(page, "right.c", []byte(right), "source", older, "language", "python")
	s.want(http.StatusForbidden, refused, `data-sends="kept">`, `value="c" selected`, "!"+older)

	practice := func(source string) []string {
		return keptFields(refused, "action", "practice", "language", "c", "source", source)
	}
	s.want(http.StatusOK, ana.follow(ana.post(page, practice(right)...)), "right.c")
	s.want(http.StatusOK, ana.follow(ana.post(page, practice(right+"// edited")...)), "// edited", "!right.c")
	s.want(http.StatusConflict, s.user("dan", false, "9A").post(page, practice(right)...), "no longer has your file")

	for name, content := range map[string][]byte{"two.zip": zipOf("a.c", right, "b.c", half), "a.exe": {0, 1, 0, 0, 1}} {
		s.want(http.StatusBadRequest, ana.upload(page, name, content, "source", older), `data-sends="lost">`, "!"+older)
	}
	s.want(http.StatusOK, ana.get(page+"&key=forgotten&file=t.zip"), `data-sends="lost">`, "t.zip")
}
