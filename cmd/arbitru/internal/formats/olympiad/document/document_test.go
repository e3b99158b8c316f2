package document

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/judge"
)

// The files in testdata are one short statement, in each format. One raises its exponent instead of marking it.
func TestEveryFormatGivesTheWordsAndAPage(t *testing.T) {
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(local.Close)
	whole := []string{
		"şir a<sub>i</sub> de n*2", "<h2>Restricţii</h2>", "1 ≤ n ≤ 10<sup>5</sup>",
		"<th>sir.out</th>", "<td>1<br>4 5</td>",
	}
	for _, c := range []struct {
		extension, tool string
		shown           []string
	}{
		{"doc", wv.Tool, whole}, {"docx", "", whole}, {"raised.docx", "", whole}, {"pdf", pdftotext.Tool, nil},
		{"odt", "", whole}, {"rtf", unrtf.Tool, whole},
	} {
		t.Run(c.extension, func(t *testing.T) {
			if _, err := exec.LookPath(c.tool); err != nil && c.tool != "" && os.Getenv("CI") != "true" {
				t.Skip(err)
			}
			data, err := os.ReadFile("testdata/statement." + c.extension)
			if err != nil {
				t.Fatal(err)
			}
			d, err := Read(t.Context(), local, data)
			if err != nil || !strings.Contains(d.Text, "Timp maxim de execuţie/test: 0,5 secunde") {
				t.Fatalf("got %q, %v", d.Text, err)
			}
			page, _ := statement.Render(d.Markdown, "")
			for _, want := range c.shown {
				if !strings.Contains(string(page.HTML), want) {
					t.Errorf("%q is not in\n%s", want, page.HTML)
				}
			}
			if _, err := Read(t.Context(), local, data[:min(600, len(data))]); err == nil && c.extension != "rtf" {
				t.Error("a file that is cut short was read")
			}
		})
	}
}

func TestAntiwordsMarkup(t *testing.T) {
	d := fromMarkup(`<!DOCTYPE book PUBLIC "DocBook"><book><title>Old</title><chapter><title>Sums</title>
<para>
2<superscript>n</superscript> &lt; 9
</para><informaltable><row><entry>
1
2
</entry></row></informaltable></chapter></book>`)
	if want := "Sums\n\n2<sup>n</sup> \\< 9\n\n| 1<br>2 |\n|---|\n\n"; d.Markdown != want {
		t.Errorf("got %q", d.Markdown)
	}
}
