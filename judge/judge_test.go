package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbitru/judge/internal/stream"
	"arbitru/problems"
)

// adds is right, but for the inputs that condition picks.
func adds(condition string) Source {
	return source("sum.c", `#include <stdio.h>
		int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b + (`+condition+`)); }`)
}

// numbered gives the files of tests 1 to count; test i asks for i + 0.
func numbered(count int) []string {
	var files []string
	for i := 1; i <= count; i++ {
		files = append(files, fmt.Sprint(i, ".in"), fmt.Sprint(i, " 0\n"), fmt.Sprint(i, ".ok"), fmt.Sprintln(i))
	}
	return files
}

func TestScoresAreRoundedOnce(t *testing.T) {
	j, p := open(t), problem(t, append(numbered(11), "problem.toml", sumHead+"[[tests]]\nfiles = '*.in'")...)
	if got := judged(t, j, p, adds("0")); got.Score.Exact() != "100" || got.Verdict != Accepted {
		t.Errorf("%s, %s", got.Verdict, got.Score.Exact())
	}
	got := judged(t, j, p, adds("a == 10"))
	if got.Score.String() != "90.91" || got.Verdict != WrongAnswer || got.Tests[9].Name != "10" || got.Tests[9].Reason.Clauses() != "line 1: expected 10, got 11" {
		t.Errorf("%s, %v, %+v", got.Verdict, got.Score, got.Tests)
	}
}

func TestGroupsEarnTheirWorstTest(t *testing.T) {
	j, p := open(t), problem(t, append(numbered(4), "problem.toml", sumHead+`
		groups = [{name = "small", points = 20}, {name = "odd", points = 30}, {name = "large", points = 50, needs = ["small"]}]
		tests = [
			{files = "1.in", groups = ["small", "odd"]}, {files = "2.in", groups = ["small"]},
			{files = "3.in", groups = ["odd"]}, {files = "4.in", groups = ["large"]},
		]`)...)
	for wrongOn, want := range map[string]string{"0": "25 10 15 50", "1": "0 0 0 0", "2": "15 0 15 0", "3": "10 10 0 50", "4": "25 10 15 0"} {
		var scores []string
		for _, test := range judged(t, j, p, adds("a == "+wrongOn)).Tests {
			scores = append(scores, test.Score.String())
		}
		if got := strings.Join(scores, " "); got != want {
			t.Errorf("wrong on test %s: %s, want %s", wrongOn, got, want)
		}
	}
}

func TestAnAnswerCutTo32BitsGetsAHint(t *testing.T) {
	p := problem(t, "problem.toml", "name = 'p'\nlimits = {time = '1s', memory = '64MB'}\ntests = [{files = '1.in'}]",
		"1.in", "1", "1.ok", "100000000000")
	got := judged(t, open(t), p, source("mistake.c", "#include <stdio.h>\nint main(void) { puts(\"1215752192\"); }"))
	wantText(t, got.Notes.Lines(), "32-bit overflow")
}

func TestUsualMistakesGetAHint(t *testing.T) {
	slow(t)
	j := open(t)
	for _, c := range []struct {
		namedFiles bool
		body, hint string
	}{
		{true, `fopen("sum.in", "r"); puts("5");`, "sum.out was not created; the program printed to the screen"},
		{true, `fopen("sum.out", "w"); puts("5");`, "sum.out is empty; the program printed to the screen"},
		{true, `fputs("5", fopen("Sum.out", "w"));`, "wrote to Sum.out, but the name must be exactly sum.out: capital and small letters differ"},
		{true, `fputs("5", fopen("date.out", "w"));`, "wrote to date.out, but the name must be sum.out"},
		{true, `int a; fscanf(fopen("SUM.IN", "r"), "%d", &a);`, "opens SUM.IN, but the name must be exactly sum.in"},
		{true, `int a; scanf("%d", &a); fputs("0", fopen("sum.out", "w"));`, "never opens sum.in"},
		{false, `fopen("sum.in", "r"); fputs("5", fopen("sum.out", "w"));`, "wrote to sum.out, but this problem prints to the screen"},
		{false, `fopen("sum.in", "r");`, "opens sum.in, but this problem reads from the keyboard"},
		{false, `printf("%I64d!", 5);`, "write %lld"},
	} {
		got := judged(t, j, sum(t, c.namedFiles), source("mistake.c", "#include <stdio.h>\nint main(void) { "+c.body+" }"))
		wantText(t, got.Notes.Lines(), c.hint)
		if got.Verdict == Accepted || !got.Score.IsZero() {
			t.Errorf("%s: %s", c.body, got.Verdict)
		}
	}
	if got := judged(t, j, sum(t, false), adds(`0 /* fopen("sum.in") */`)); got.Notes.Lines() != "" {
		t.Errorf("a right program was told: %s", got.Notes.Lines())
	}
}

func TestSourceLimit(t *testing.T) {
	j := open(t)
	p := problem(t, append(numbered(1), "problem.toml", "name = 'sum'\nlimits = {time = '1s', memory = '8MB', source = '10KB'}\n[[tests]]\nfiles = '1.in'")...)
	padded := func(size int) string { return string(adds("0").Data) + strings.Repeat("\n", size-len(adds("0").Data)) }
	for text, want := range map[string]Verdict{
		padded(10240): Accepted, padded(10241): CompileFailed, strings.ReplaceAll(padded(10240), "\n", "\r\n"): Accepted,
	} {
		if got := judged(t, j, p, source("sum.c", text)); got.Verdict != want {
			t.Errorf("%d bytes: %s: %s", len(text), got.Verdict, got.Notes.Lines())
		}
	}
}

func TestAProblemsFaultIsNeverAZero(t *testing.T) {
	j := open(t)
	for _, c := range []struct{ toml, program, want string }{
		{"model = 'x.c'\n[[tests]]\nfiles = 'bare.in'", "int main( {", "the model x.c: the source does not compile"},
		{"model = 'x.c'\n[[tests]]\nfiles = 'bare.in'", "int main(void) { return 4; }", "the model x.c failed: it returned 4"},
		{"model = 'x.c'\nio = {input = 'a.in', output = 'a.out'}\n[[tests]]\nfiles = 'bare.in'", "int main(void) {}", "a.out was not created"},
		{"model = 'x.c'\n[[tests]]\nrun = 'x.c 7'", `int main(void) { write(2, "no seed", 7); return 1; }`, "the generator x.c 7 failed: it returned 1\nno seed"},
		{"[input]\nvalidator = 'x.c'\n[[tests]]\nfiles = '1.in'", `int main(void) { puts("too small"); return 3; }`, "rejects the input: too small"},
		{"[input]\ndescribe = 'a: 5..9, b: 0..9'\n[[tests]]\nfiles = '1.in'", "", "does not match the description"},
	} {
		got := judged(t, j, problem(t, append(numbered(1), "problem.toml", sumHead+c.toml, "x.c", c.program, "bare.in", "1 1\n")...), adds("0"))
		wantText(t, got.Notes.Lines(), c.want)
		if got.Verdict != JudgeError || got.Tests[0].Verdict != JudgeError {
			t.Errorf("%s: %s", c.want, got.Verdict)
		}
	}
}

func TestOnlyWhatChangedIsMadeAgain(t *testing.T) {
	j := openWith(t, Config{Cache: t.TempDir()})
	// The model's answers differ at every run, so an equal answer was not made again.
	const noisy = "#include <stdio.h>\n#include <sys/random.h>\nint main(void) { long r; getrandom(&r, 8, 0); printf(\"%ld\", r); }"
	answers := func(secondTest, model string) (texts []string) {
		p := problem(t, "m.c", model, "problem.toml", sumHead+`model = "m.c"
			input = {describe = "a: 1..10^9"}
			tests = [{count = 1}, {with = "`+secondTest+`"}]`)
		bench := j.Workbench(p)
		defer bench.Close()
		for _, test := range p.Tests(p.Seed) {
			files := must(bench.Files(t.Context(), test))
			texts = append(texts, stream.Head(files.Answer))
			files.Close()
		}
		return texts
	}
	first := answers("a: 5..6", noisy)
	if diff := cmp.Diff(first, answers("a: 5..6", noisy)); diff != "" {
		t.Errorf("nothing changed, yet:\n%s", diff)
	}
	if got := answers("a: 7..8", noisy); got[0] != first[0] || got[1] == first[1] {
		t.Errorf("the second test changed: %v became %v", first, got)
	}
	if got := answers("a: 5..6", noisy+"\n"); got[0] == first[0] || got[1] == first[1] {
		t.Errorf("the model changed: %v became %v", first, got)
	}
}

func TestDeletingTheCacheLosesNothing(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	j := openWith(t, Config{Cache: dir})
	for range 2 {
		if got := judged(t, j, sum(t, false), adds("0")); got.Verdict != Accepted {
			t.Errorf("%s: %s", got.Verdict, got.Notes.Lines())
		}
		if err := os.RemoveAll(dir); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCancellingGivesNoVerdict(t *testing.T) {
	slow(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := Job{Problem: must(problems.Open("gladiatori")), Source: fixture(t, "programs/sleeps.c"), Progress: func(Progress) { cancel() }}
	if got, err := open(t).Judge(ctx, job); !errors.Is(err, context.Canceled) {
		t.Errorf("%s, %v", got.Verdict, err)
	}
}

func TestRejudgingRerunsOnlyWhatChanged(t *testing.T) {
	j := open(t)
	version := func(toml, secondAnswer string) *problems.Problem {
		return problem(t, append(numbered(3), "2.ok", secondAnswer, "problem.toml", toml)...)
	}
	const tests = "[[tests]]\nfiles = '*.in'"
	first := judged(t, j, version(sumHead+tests, "2\n"), adds("0"))
	for name, c := range map[string]struct {
		problem      *problems.Problem
		rerun, score string
	}{
		"an answer":  {version(sumHead+tests, "7\n"), "2", "66.67"},
		"the points": {version(sumHead+"[[tests]]\nfiles = ['3.in', '1.in']\npoints = 5", "2\n"), "", "10"},
		"a limit":    {version(strings.Replace(sumHead, "1s", "2s", 1)+tests, "2\n"), "123", "100"},
	} {
		got := must(j.Judge(t.Context(), Job{Problem: c.problem, Source: adds("0"), Previous: &first}))
		rerun := ""
		for _, test := range got.Tests {
			// No two runs take the same number of nanoseconds.
			if !slices.ContainsFunc(first.Tests, func(earlier TestResult) bool { return earlier.Usage == test.Usage }) {
				rerun += test.Name
			}
		}
		if rerun != c.rerun || got.Score.String() != c.score {
			t.Errorf("%s changed: reran %q and scored %v", name, rerun, got.Score)
		}
	}
}
