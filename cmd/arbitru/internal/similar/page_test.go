package similar

import (
	"regexp"
	"strings"
	"testing"
)

func page(t *testing.T, sources []Source, problem string) string {
	t.Helper()
	var html strings.Builder
	if err := Compare(sources).WritePage(&html, problem, Threshold); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestNamesAndSourcesStayText(t *testing.T) {
	const markup = "</title></code><script>alert(1)</script><img src=x>\u202e"
	sources := repeated(load(t, "gondola")[0], 3)
	for i := range sources {
		sources[i] = Source{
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
