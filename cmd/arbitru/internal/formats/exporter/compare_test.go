package exporter

import (
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/judge"
	"arbitru/problems"
)

func load(t *testing.T, check, checker string) *problems.Problem {
	t.Helper()
	text := "name = 'a'\n[limits]\ntime = '1s'\nmemory = '64MB'\n[check]\n" + check + "\n[[tests]]\nfiles = '1.in'"
	p, err := problems.Load(fstest.MapFS{
		"problem.toml": {Data: []byte(text)}, "1.in": {Data: []byte("7\n")}, "1.ok": {}, "c.c": {Data: []byte(checker)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func section(text string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
}

// echo replies in some protocol with the number in the output, which is the file named.
func echo(output, reply string) string {
	return "#include <stdio.h>\nint main(int n, char **a) { int x = 0; fscanf(" + output + `, "%d", &x); ` +
		reply + " }"
}

func TestExportedCheckersGiveTheSameShares(t *testing.T) {
	slow(t)
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	const answer = "1 2.5\nYes\n\n30\n"
	texts := []string{
		answer, "", "1 2.5 Yes 30", "\ufeff1  2.5\r\nYes\r\n\r\n30", "1 2.501\nyes\n\n30\n",
		"1 2.501\nYes\n\n30.0\n",
		"\nYes\n\n30\nmore", "1 2.5\nYes\n30\n", "01 2.5\nYes\nx\n30", "1 2.6\nYes\n\n30", "1 nan\nYes\n\n30", answer + "4",
	}
	numbers := []string{"0", "25", "100"}
	for check, c := range map[string]struct {
		checker string
		outputs []string
	}{
		"": {"", texts}, "lines = [50, 20, 30]": {"", texts}, "tolerance = 1e-3": {"", texts},
		"protocol = 'kattis'\nflags = 'float_tolerance 0.01 space_change_sensitive'": {"", texts},
		"protocol = 'testlib'\nscale = 'percent'\nprogram = 'c.c'": {
			echo(`fopen(a[2], "r")`, `if (!x) return 1; fprintf(stderr, "points %d", x); return 7;`), numbers},
		"protocol = 'oji'\nprogram = 'c.c'": {echo(`fopen("a.out", "r")`, `printf("%d for %s", x, a[2]);`), numbers},
		"protocol = 'kattis'\nflags = '100'\nprogram = 'c.c'": {
			echo("stdin", `return n != 5 ? 1 : x == 25 ? 42 : 43;`), numbers},
	} {
		own := load(t, check, c.checker)
		planned := &Package{problem: own, tests: own.Tests(1), bench: local.Workbench(own)}
		checker, err := planned.checker("cms")
		if err != nil {
			t.Fatal(err)
		}
		source, err := checker.source(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		there := local.Workbench(load(t, "protocol = 'cms'\nprogram = 'c.c'", source))
		for _, output := range c.outputs {
			test := func() judge.Case {
				return judge.Case{Test: planned.tests[0], Input: section("7\n"), Answer: section(answer)}
			}
			want, errHere := planned.bench.Check(t.Context(), test(), section(output))
			got, errThere := there.Check(t.Context(), test(), section(output))
			if errHere != nil || errThere != nil || !got.Share.Equal(want.Share) {
				t.Errorf("%q on %q: got %v (%v), want %v (%v)", check, output, got.Share, errThere, want.Share, errHere)
			}
		}
		planned.bench.Close()
		there.Close()
	}
}
