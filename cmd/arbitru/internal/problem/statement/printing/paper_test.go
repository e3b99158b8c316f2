package printing

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/judge"
	"arbitru/problems"
)

// The markup goes in twice: as a statement, and past the renderer, where only the page's policy stops it.
func TestPrintingReadsNoFileRunsNoScriptAndAsksNoServer(t *testing.T) {
	slow(t)
	if _, err := exec.LookPath("pdftotext"); (err != nil || Browser() == "") && os.Getenv("CI") != "true" {
		t.Skip("it needs Chromium and pdftotext")
	}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Error("the browser asked for", r.URL)
	}))
	defer server.Close()
	canary := filepath.Join(t.TempDir(), "canary.svg")
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40"><text y="20">%s</text>%s</svg>`
	if err := os.WriteFile(canary, fmt.Appendf(nil, drawing, "leaked", ""), 0o600); err != nil {
		t.Fatal(err)
	}
	reach := fmt.Sprintf(`<script>document.querySelector("text, h1").textContent = "lea" + "ked"</script>`+
		`<image href="file://%s"/><image href="%s"/>`, canary, server.URL)
	markup := reach + fmt.Sprintf(`<iframe src="file://%s"></iframe><link rel="stylesheet" href="%s">`,
		canary, server.URL)
	p, err := problems.Load(fstest.MapFS{
		"problem.toml": {Data: []byte("name = 'a'\nlimits = {time = '1s', memory = '2MB'}\ntests = [{files = '1.in'}]")},
		"1.in":         {}, "1.ok": {}, "own.svg": {Data: fmt.Appendf(nil, drawing, "drawn", reach)},
	})
	if err != nil {
		t.Fatal(err)
	}
	markdown := fmt.Sprintf("![](own.svg) ![](%s) ![](../..%[1]s) ![](%s)\n\n"+
		"<meta http-equiv=refresh content='0;%[2]s'>\n\n%s",
		canary, server.URL, markup)
	page, err := Page(t.Context(), new(judge.Local).Workbench(p), p, markdown, "en")
	if err != nil {
		t.Fatal(err)
	}
	pdf, err := Print(t.Context(), append(page, markup...))
	if err != nil {
		t.Fatal(err)
	}
	read := exec.Command("pdftotext", "-", "-")
	read.Stdin = bytes.NewReader(pdf)
	if text, err := read.Output(); strings.Contains(string(text), "leaked") || !strings.Contains(string(text), "drawn") {
		t.Errorf("%v; it printed:\n%s", err, text)
	}
}

func TestAPrintedStatementHasItsSubtasks(t *testing.T) {
	p, err := problems.Load(fstest.MapFS{
		"problem.toml": {Data: []byte(`name = "a"
limits = {time = "1s", memory = "2MB"}
input = {describe = "n: 1..1000"}
groups = [{name = "1", points = 100, with = "n: 1..9"}]
tests = [{files = "1.in", groups = ["1"]}]`)},
		"1.in": {Data: []byte("1")}, "1.ok": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	page, err := Page(t.Context(), new(judge.Local).Workbench(p), p, "Text.", "ro")
	if err != nil || !strings.Contains(string(page), "Subtaskul 1") || !strings.Contains(string(page), "1 ≤ n ≤ 9") {
		t.Errorf("%v; the page is:\n%s", err, page)
	}
}
