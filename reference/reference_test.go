package reference

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func solve(t *testing.T, name, input string) (string, error) {
	t.Helper()
	solution, found := Lookup(name)
	if !found {
		t.Fatalf("no solution %q among %v", name, Names())
	}
	var answer strings.Builder
	err := solution(strings.NewReader(input), &answer)
	return answer.String(), err
}

func TestStatementExamples(t *testing.T) {
	for _, c := range [][3]string{
		{"split", "11\n9 7 3 0 2 1 8 6 0 11 4\n", "29\n4 7 9\n"},
		{"gondola", "5\r\n10 13 5 8 9", "54\n7\n6\n"},
		{"gladiatori", "5\n1 2 3 1 7\n", "9\n"},
		{"gladiatori", "5\n1 2 5 6 8\n\n", "17\n"},
	} {
		if got, err := solve(t, c[0], c[1]); got != c[2] || err != nil {
			t.Errorf("%s(%q) = %q, %v; want %q", c[0], c[1], got, err, c[2])
		}
	}
}

func TestSolutionsAgreeWithBruteForce(t *testing.T) {
	for name, c := range map[string]struct {
		brute        func([]int64) string
		fewest, most int
	}{"split": {bruteSplit, 8, 24}, "gondola": {bruteGondola, 3, 40}, "gladiatori": {bruteGladiatori, 1, 7}} {
		for seed := range uint64(4000) {
			random := rand.New(rand.NewPCG(seed, 0))
			// Narrow ranges make ties; the widest is what an edited problem may use.
			limits := [][2]int64{{0, 0}, {0, 1}, {1, 4}, {-5, 5}, {1, 20_000}, {-maxMagnitude, maxMagnitude}}[seed%6]
			values := make([]int64, c.fewest+random.IntN(c.most-c.fewest+1))
			for i := range values {
				values[i] = limits[0] + random.Int64N(limits[1]-limits[0]+1)
			}
			input := fmt.Sprintf("%d\n%s\n", len(values), strings.Trim(fmt.Sprint(values), "[]"))
			if got, err := solve(t, name, input); got != c.brute(values) || err != nil {
				t.Fatalf("%s(%q) = %q, %v; the brute force gives %q", name, input, got, err, c.brute(values))
			}
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	for input, want := range map[string]string{
		"":                           "ends too soon",
		"0\n":                        "needs",
		"-8\n":                       "needs",
		"9999999999\n1":              "needs",
		"8\n1 2 3\n":                 "value 4 of 8",
		"8\n1 2 x 4 5 6 7 8\n":       "not a digit",
		"8\n1 2 - 4 5 6 7 8\n":       "stands alone",
		"8\n1 2 3 4 5 6 7 8 9\n":     "goes on",
		"8\n99999999999999999999 2 ": "beyond",
	} {
		for _, name := range Names() {
			if got, err := solve(t, name, input); err == nil || !strings.Contains(err.Error(), want) || got != "" {
				t.Errorf("%s(%q) = %q, %v; want an error with %q", name, input, got, err, want)
			}
		}
	}
}

func TestReadErrorsAreReturned(t *testing.T) {
	broken := errors.New("disk failed")
	for _, start := range []string{"", "3\n1 2", "3\n1 2 3\n"} {
		if err := gondola(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), io.Discard); !errors.Is(err, broken) {
			t.Errorf("after %q: %v", start, err)
		}
	}
}
