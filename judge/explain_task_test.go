package judge

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestExplanationsNameThePupilsOwnLines(t *testing.T) {
	slow(t)
	j, whole := open(t), sum(t, false)
	function, _ := taskProblem(t, "function")
	fragment, _ := taskProblem(t, "fragment")
	signed, _ := exercise(t, "sum")
	for want, job := range map[string]Job{
		"recursion :2": {Problem: signed, Source: source("a.py", "def suma(a):\n    return 1 + suma(a)")},
		"overflow :2": {Problem: signed, Source: source("a.cpp",
			"long long suma(int a[], int n) {\nreturn max(0, a[0] + a[1]); }")},
		"overflow :3": {Problem: function, Source: source("a.cpp",
			"\nlong long total(int a, int b) {\nreturn a + b; }")},
		"syntax :2": {Problem: function, Source: source("a.c", "long long total(int, int);\nint main(void) {}")},
		"syntax :3": {Problem: fragment, Source: source("a.cpp", "\n\nint total(int a) { return a; }")},
		"index :2": {Problem: fragment, Source: source("a.cpp",
			"int v[2];\nint total(int a, int b) { return v[a + b]; }")},
		"division :2": {Problem: fragment, Source: source("a.pas",
			"function total(a, b: longint): longint;\nbegin total := a div (b - 3); end;")},
		"division :3": {Problem: fragment, Source: source("a.py", "\ndef total(a, b):\n    return a // 0")},
		"time :2": {Problem: function, Time: 300 * time.Millisecond, Source: source("a.py",
			"def total(a, b):\n    while a < 9:\n        b += 1")},
		"division lib/Sum.c:2": {Problem: function, Source: project(t,
			"main.c", "int main(void) {}", "lib/Sum.c", "long long total(int a, int b) {\nreturn a / (b - 3); }")},
		"index lib/util.h:2": {Problem: whole, Source: project(t,
			"main.c", "#include \"lib/util.h\"\n\nint main(void) { return at(7); }",
			"lib/util.h", "int v[3];\nint at(int i) { return v[i] + 1; }")},
		"syntax b.c:2": {Problem: whole, Source: project(t,
			"a.c", "int main(void) {}\n\n", "b.c", "int f(void) {\nreturn x; }")},
		"index lib/b.py:2": {Problem: whole, Source: project(t,
			"a.py", "import lib.b\n\nlib.b.f()", "lib/b.py", "def f():\n    return [][1]")},
		"division :4": {Problem: fragment, Source: source("a.java",
			"\n\nstatic int total(int a, int b) {\nreturn a / (b - 3); }")},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			need(t, j, must(j.Identify(job.Source)))
			made := must(j.Judge(t.Context(), job))
			findings := must(j.Explain(t.Context(), job, made))
			if len(findings) == 0 {
				t.Fatalf("nothing was found in %s: %s", made.Verdict, allThatIsSaid(made))
			}
			f := findings[0]
			if got := fmt.Sprintf("%s %s:%d", f.Kind, f.File, f.Line); got != want ||
				strings.Contains(fmt.Sprint(findings), "SECRET") {
				t.Errorf("got %+v", findings)
			}
		})
	}
}
