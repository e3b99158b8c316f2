package strengthen

import (
	"slices"
	"strings"
	"testing"
)

func TestAKeptInputSplitsATestAndRestatesTheSolutions(t *testing.T) {
	p := problem(t, "model = 'echo.c'\nsolutions = [{file = 'echo-but-seven.c', verdict = 'WA', score = 100}]"+weakEcho)
	change := must(Keep(t.Context(), local, p, []byte("7\n"), "mine.c"))
	if want := []Restated{{"echo-but-seven.c", "WA 100", "WA 50"}}; !slices.Equal(change.Restated, want) {
		t.Errorf("got %v, want %v", change.Restated, want)
	}
	const block = "# catches mine.c\n[[tests]]\nfiles = 'found/1.in'\nsplits = 1\n"
	if written := string(change.Files["problem.toml"]); !strings.Contains(written, block) {
		t.Errorf("got\n%s", written)
	}

	// The new test has no points of its own, so one that joins it splits the first test too.
	again := must(Keep(t.Context(), local, change.Problem, []byte("8\n"), "mine.c"))
	if test := again.Tests[0]; test.File != "found/2.in" || test.Splits != "1" {
		t.Errorf("the second test is %+v", test)
	}
}

func TestAKeptInputTakesNoOtherFilesPlace(t *testing.T) {
	for _, c := range []struct{ files, existing, want string }{
		{"'1.in'", "found/1.ok", "found/2.in"},
		{"'1.in'", "found", "found-1/tests/input"},
		{"'found/*.in'", "found/old.in", "found-1/tests/input"},
	} {
		p := problem(t, "model = 'echo.c'\ntests = [{files = "+c.files+"}]", c.existing, "1\n")
		if got := must(Keep(t.Context(), local, p, []byte("7\n"), "mine.c")).Tests[0].File; got != c.want {
			t.Errorf("beside %s the input is %s, want %s", c.existing, got, c.want)
		}
	}
}

func TestAnUnfairInputIsNotKept(t *testing.T) {
	p := problem(t, `
model = "echo.c"
claims = [{points = 100, holds = "n <= 8"}]
solutions = [{file = "echo-but-seven.c", verdict = "AC"}]
`+weakEcho)
	for input, code := range map[string]string{
		"1\n":  "input_is_a_test",
		"7\n":  "right_fails_input",
		"9\n":  "input_fits_nowhere", // it would make the claim untrue
		"10\n": "input_fits_nowhere", // it is not valid
	} {
		_, err := Keep(t.Context(), local, p, []byte(input), "mine.c")
		wantRefusal(t, err, "strengthen."+code)
	}
}
