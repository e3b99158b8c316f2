package judge

import (
	"io"
	"testing"

	"arbitru/problems"
)

func firstInput(t *testing.T, j *Local, p *problems.Problem) string {
	t.Helper()
	bench := j.Workbench(p)
	defer bench.Close()
	files, err := bench.Files(t.Context(), p.Tests(p.Seed)[0])
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	input, _ := io.ReadAll(files.Input)
	return string(input)
}

// The cases share a cache and a file, so each would show another's input if their keys were the same.
func TestOnlyAnInputWithItsOwnAnswerKeepsItsLastLine(t *testing.T) {
	const (
		tests  = "[[tests]]\nfiles = '1.in'"
		strict = "#include <stdio.h>\nint main() { int c, last = 0; while ((c = getchar()) != EOF) last = c; return last != 10; }"
	)
	j := open(t)
	for _, c := range []struct{ settings, answer, want string }{
		{"model = 'strict.c'\n", "other.ok", "41\n"},
		{"", "1.ok", "41"},
		{"input.validator = 'strict.c'\n", "1.ok", "41"},
		{"input.describe = 'n: 1..99'\n", "1.ok", "41\n"},
		{"input.final_line_feed = true\n", "1.ok", "41\n"},
	} {
		p := problem(t, "problem.toml", sumHead+c.settings+tests, "1.in", "41", c.answer, "2", "strict.c", strict)
		if got := firstInput(t, j, p); got != c.want {
			t.Errorf("with %q and %s the input is %q", c.settings, c.answer, got)
		}
	}
}

func TestAnEmptyArrayKeepsItsBlankLine(t *testing.T) {
	j := open(t)
	counter := source("count.c", inC(`int count = 0; while (getchar() != EOF) count++; printf("%d", count);`))
	for _, typed := range []string{"0", "0\n", "0\n\n", "0\r\n \r\n\r\n"} {
		manifest := sumHead + "input = {describe = \"n: 0..9\\na[n]: 1..9\"}\ntests = [{files = '1.in'}]"
		got := judged(t, j, problem(t, "problem.toml", manifest, "1.in", typed, "1.ok", "3"), counter)
		if got.Verdict != Accepted {
			t.Errorf("%q gets %s: %s", typed, got.Verdict, got.Notes.Lines())
		}
	}
}
