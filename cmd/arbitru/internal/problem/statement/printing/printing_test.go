package printing

import (
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/judge"
	"arbitru/problems"
)

func TestThePageTellsTheRulesAndTheSignature(t *testing.T) {
	const toml = `name = "a"
limits = { time = "1s", memory = "2MB" }
tests = [{ files = "1.in", points = 100 }]
[task]
type = "function"
signature = "void f(int a[], int &n)"
index_from = 1
languages = ["cpp"]
forbid = ["sort"]`
	p, err := problems.Load(fstest.MapFS{"problem.toml": {Data: []byte(toml)}, "1.in": {}, "1.ok": {}})
	if err != nil {
		t.Fatal(err)
	}
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	bench := local.Workbench(p)
	defer bench.Close()
	page, err := Page(t.Context(), bench, p, "# A", "ro")
	for _, want := range []string{
		"Limbaje: <b>C&#43;&#43;17</b>", "Nu ai voie să folosești: <code>sort</code>", "void f(int a[], int &amp;n)",
		"indexate de la 1", "ce se află în n, a după apel",
	} {
		if !strings.Contains(string(page), want) || strings.Contains(string(page), "def f") {
			t.Errorf("%v; the page lacks %q, or has Python:\n%s", err, want, page)
		}
	}
}
