package statement

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/problems"
)

func TestANameMayHaveSpaces(t *testing.T) {
	page, err := Render("![<b>](figura mea (1).png) [tema](tema 3.pdf) `![](in code.png)` a[i](j k)", "/f/")
	for _, want := range []string{
		`<img src="/f/figura%20mea%20%281%29.png" alt="&lt;b&gt;">`, `<a href="/f/tema%203.pdf">tema</a>`,
		"<code>![](in code.png)</code>", "a[i](j k)",
	} {
		if err != nil || !strings.Contains(string(page.HTML), want) {
			t.Errorf("%s is not in %s (%v)", want, page.HTML, err)
		}
	}
}

func TestAnyNameIsMentionedAndTakenOutAgain(t *testing.T) {
	for _, name := range []string{"a.png", "a b#(1).PNG", "100%.svg", "img/ș [1].pdf"} {
		markdown := "Before.\n\n" + Mention(name) + "\n\nAfter ![](other.png)."
		if got := Missing(fstest.MapFS{"other.png": {}}, markdown); !slices.Equal(got, []string{name}) {
			t.Errorf("%s names %q", markdown, got)
		}
		if got := Without(markdown, name); got != "Before.\n\nAfter ![](other.png)." {
			t.Errorf("without %s it is %q", name, got)
		}
	}
}

func TestOnlyAPDFThatIsCalledAStatementIsOne(t *testing.T) {
	for names, want := range map[string]string{
		"enunț.pdf": "enunț.pdf", "Sume.PDF": "Sume.PDF", "enunt.pdf statement.pdf sume.pdf": "statement.pdf",
		"editorial.pdf": "", "sume-solutie.pdf": "", "enunt-si-solutie.pdf": "", "statement.ro.pdf": "statement.ro.pdf",
	} {
		folder := fstest.MapFS{}
		for name := range strings.FieldsSeq(names) {
			folder[name] = &fstest.MapFile{}
		}
		markdown, err := Of(&problems.Problem{Name: "sume", FS: folder})
		if got := OnlyPDF(markdown[""]); got != want || err != nil {
			t.Errorf("of %s it is %q (%v)", names, got, err)
		}
	}
	if got := OnlyPDF("Add them. [More](a.pdf)"); got != "" {
		t.Errorf("a statement with words of its own is only %s", got)
	}
}
