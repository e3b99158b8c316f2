package testgen

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

func TestValidateRefuses(t *testing.T) {
	const (
		array = "n: 1..5\na[n]: -9..9"
		tree  = "n: 1..9\nrepeat n-1\n  u v: tree n"
		graph = "n: 4, m: 3..6\nrepeat m\n  u v: connected graph n"
		grid  = "g[2][3]: '.#'"
	)
	for _, c := range []struct {
		description, input string
		line               int
		reason             string
	}{
		{array, "", 1, "found the end of the input"},
		{array, "6\n", 1, "n is 6, outside 1..5"},
		{array, "2\n1 10\n", 2, "value 2 of the 2 in a is 10"},
		{array, "2\n1\n", 2, "found the end of the line"},
		{array, "2\n1 2 3\n", 2, `one more value, "3"`},
		{array, "2\n1  2\n", 2, "extra space"},
		{array, "2\n1 2 \n", 2, "extra space"},
		{array, " 2\n1 2\n", 1, "extra space"},
		{array, "2\n1\t2\n", 2, "a tab"},
		{array, "2\r\n1 2\r\n", 1, "Windows line end"},
		{array, "\ufeff2\n1 2\n", 1, "byte order mark"},
		{array, "2\n1 2", 2, "does not end"},
		{array, "2\n1 2\n\n", 3, "empty line"},
		{array, "2\n1 2\n3\n", 3, "expected the end of the input"},
		{array, "1\n01\n", 2, `"01"`},
		{array, "1\n-0\n", 2, `"-0"`},
		{array, "1\n+1\n", 2, `"+1"`},
		{array, "1\n1.0\n", 2, `"1.0"`},
		{array, "1\n18446744073709551617\n", 2, "plainly written integer"},
		{"x: 0..1 decimals 2", "0.123\n", 1, "at most 2 decimals"},
		{"x: 0..1 decimals 2", "1.01\n", 1, "outside 0.00..1.00"},
		{"x: 0..1 decimals 2", "1.\n", 1, `"1."`},
		{"x: 0..1 decimals 2", "nan\n", 1, `"nan"`},
		{"a[3]: 1..10^18 distinct", "7 8 7\n", 1, "came before"},
		{"a[3]: 1..10^9 distinct", "7 8 8\n", 1, "came before"},
		{"p[3]: permutation", "1 3 1\n", 1, "came before"},
		{"p[3]: permutation", "1 2 4\n", 1, "outside 1..3"},
		{"a[3]: 1..9 ascending", "1 3 2\n", 1, "must be ascending"},
		{"a[3]: 1..9 descending", "3 3 4\n", 1, "must be descending"},
		{"a[3]: 1..9 descending distinct", "3 3 1\n", 1, "must be distinct"},
		{"repeat 3\n  x: 1..9 distinct", "1\n1\n2\n", 2, "the value 1 of x came before"},
		{"repeat 2\n  l: 1..9, r: l..9", "1 1\n5 4\n", 2, "r is 4, outside 5..9"},
		{"a[2][2]: 0..1", "0 0\n2 0\n", 2, "value 1 in row 2 of a"},
		{grid, "...\n.x.\n", 2, "letter 2 of g"},
		{grid, "...\n..\n", 2, "fewer than 3"},
		{grid, "....\n", 1, "more than 3"},
		{tree, "3\n1 1\n", 2, "loop"},
		{tree, "3\n1 4\n", 2, "outside 1..3"},
		{tree, "4\n1 2\n2 3\n3 1\n", 4, "cycle"},
		{graph, "4 3\n1 2\n2 1\n3 4\n", 3, "between 1 and 2 came before"},
		{graph, "4 3\n1 2\n2 3\n3 1\n", 4, "2 parts"},
	} {
		_, err := mustParse(t, c.description).Validate(iotest.OneByteReader(strings.NewReader(c.input)))
		wantError(t, c.input, err, c.line, c.reason)
	}
}

func TestAFailedReadIsNotAnInvalidInput(t *testing.T) {
	broken := errors.New("disk failed")
	for _, start := range []string{"", "1", "1\n"} {
		_, err := mustParse(t, "n: 1..5").Validate(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Errorf("after %q: %v", start, err)
		}
	}
}

func TestReportTellsWhichBoundsWereReached(t *testing.T) {
	report, err := mustParse(t, "n: 1..10^2, k: 7\na[n]: 0..n\ns[2..4]: 'ab'").Validate(strings.NewReader("2 7\n1 2\nab\n"))
	var got []string
	for _, bound := range report.Bounds {
		got = append(got, fmt.Sprint(bound.Line, ": ", bound.Name.Clauses(), ", ", bound.Reached))
	}
	want := []string{
		"1: n = 1, false", "1: n = 10^2, false", "2: a = 0, false", "2: a = n, true",
		"3: length of s = 2, true", "3: length of s = 4, false",
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestClaims(t *testing.T) {
	d := mustParse(t, "n: 1..5, x: 0..1 decimals 2, count: 1..9\na[n]: 0..9\ng[2][2]: 0..9\ns[1..9]: 'a-z'\nrepeat 2\n  u v: graph 3, w[1..3]: 'ab'")
	const input = "3 0.5 4\n1 5 2\n1 2\n3 4\nabc\n1 2 a\n3 1 bb\n"
	for text, want := range map[string]bool{
		"n ≤ 3 and x == 0.5 and count == 4":       true,
		"n <= 10^0":                               false,
		"ascending(a) or descending(a)":           false,
		"a[0] == min(a) && descending(a[1:])":     true,
		"distinct(a) and sum(a) == 8":             true,
		"equal(map(a, # % 2))":                    false,
		"g[1][0] == 3 and ascending(flatten(g))":  true,
		"len(s) == 3 and ascending(s)":            true,
		"u == [1, 3] and v == [2, 1]":             true,
		"w[1] == 'bb' and distinct(w)":            true,
		"equal(filter(a, # > 100)) and equal([])": true,
	} {
		claim, err := d.Claim(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if report, err := d.Validate(strings.NewReader(input), claim); err != nil || report.Holds[0] != want {
			t.Errorf("%s: %v, %v", text, report.Holds, err)
		}
	}
	for text, want := range map[string]string{"m < 3": "unknown name m", "n + 1": "expected bool", "n = 3": "write a condition", "now() != nil": "unknown name now", "a < 3": "mismatched"} {
		if _, err := d.Claim(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	claim, err := d.Claim("a[4] == 1")
	if err == nil {
		_, err = d.Validate(strings.NewReader(input), claim)
	}
	if err == nil || !strings.Contains(err.Error(), "cannot be decided") {
		t.Errorf("an index out of range: %v", err)
	}
}
