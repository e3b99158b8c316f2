package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/cmd/arbitru/internal/grading/similar"
)

func load(t *testing.T, sets ...string) (sources []similar.Source) {
	t.Helper()
	for _, set := range sets {
		archive, err := txtar.ParseFile("../grading/similar/testdata/" + set + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			user, _, _ := strings.Cut(file.Name, ".")
			sources = append(sources, similar.Source{User: user, FileName: file.Name, Text: string(file.Data)})
		}
	}
	return sources
}

func repeated(source similar.Source, times int) (sources []similar.Source) {
	for i := range times {
		source.User = fmt.Sprintf("copier%04d", i)
		sources = append(sources, source)
	}
	return sources
}

func page(t *testing.T, sources []similar.Source, problem string) string {
	t.Helper()
	var html strings.Builder
	if err := WriteSimilar(&html, "en", problem, similar.Compare(sources, similar.Given{}), similar.Threshold); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestNamesAndSourcesStayText(t *testing.T) {
	const markup = "</title></code><script>alert(1)</script><img src=x>\u202e"
	sources := repeated(load(t, "gondola")[0], 3)
	for i := range sources {
		sources[i] = similar.Source{
			User: sources[i].User + markup, FileName: markup, Language: "cpp", Text: sources[i].Text + "// " + markup,
		}
	}
	html := page(t, sources, markup)
	if found := regexp.MustCompile("<script|<img|\u202e|ZgotmplZ").FindString(html); found != "" {
		t.Errorf("the page holds %q", found)
	}
	for _, want := range []string{"copier0002&lt;/title&gt;", "Identical text:", "not a verdict"} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestEveryLinkLeadsToOnePlaceInThePage(t *testing.T) {
	html := page(t, load(t, "gondola", "gondola-copies"), "gondola")
	places := map[string]int{}
	for _, id := range regexp.MustCompile(` id="([^"]*)"`).FindAllStringSubmatch(html, -1) {
		places["#"+id[1]]++
	}
	links := regexp.MustCompile(` (?:href|src)="([^"]*)"`).FindAllStringSubmatch(html, -1)
	if len(links) < 50 {
		t.Errorf("only %d links", len(links))
	}
	for _, link := range links {
		if places[link[1]] != 1 {
			t.Errorf("%s leads to %d places", link[1], places[link[1]])
		}
	}
}

func TestALargeRingLeavesRoomForOthers(t *testing.T) {
	sources := append(repeated(load(t, "gondola")[0], 40), load(t, "gondola")[4], load(t, "gondola-copies")[6])
	html := page(t, sources, "gondola")
	if !strings.Contains(html, "pupil05 and pupil05-2a") || strings.Count(html, "<details") != mostSideBySide {
		t.Errorf("want %d pairs side by side, pupil05's among them", mostSideBySide)
	}
}

func TestShortAndGiantSourcesAreNoted(t *testing.T) {
	for note, text := range map[string]string{
		"so short that this may be chance": "int main() {}",
		"too long to show":                 "int main() {" + strings.Repeat("f(a+1);", 600_000),
	} {
		html := page(t, repeated(similar.Source{Language: "c", Text: text}, 2), "sum")
		if len(html) > 1<<20 || !strings.Contains(html, note) {
			t.Errorf("a page of %d bytes should say %q", len(html), note)
		}
	}
}
