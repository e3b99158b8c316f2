package testgen

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

func TestCoursesOfValues(t *testing.T) {
	d := mustParse(t, "a[12]: 10..99")
	for course, condition := range map[string]string{
		"periodic": "any(2..7, a[#:] == a[:12-#])",
		"outlier":  "let low = count(a, # == 10); low in [1, 11] and low + count(a, # == 99) == 12",
		"mountain": "ascending(a[:6]) and descending(a[6:])",
		"valley":   "descending(a[:6]) and ascending(a[6:])",
		"zigzag":   "all(0..11, (a[#] <= 54) == (# % 2 == 0))",
	} {
		claim, err := d.Claim(condition)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range int64(20) {
			var input bytes.Buffer
			err := d.Draw(&input, Case{With: "a: " + course}, seed, 0)
			text := input.String()
			if report, invalid := d.Validate(&input, claim); errors.Join(err, invalid) != nil || !report.Holds[0] {
				t.Errorf("%s gives %q (%v, %v)", course, text, err, invalid)
			}
		}
	}
	if _, err := d.With("a: runs ascending"); err == nil || !strings.Contains(err.Error(), "a is runs, so") {
		t.Errorf("a course with an order gives %v", err)
	}
	// No new word is reserved.
	if _, err := mustParse(t, "runs: 1..5\na[3]: 1..9").With("a: runs..9"); err != nil {
		t.Error(err)
	}
}

func TestExploredCasesGiveValidInputsAndDiffer(t *testing.T) {
	for _, text := range []string{
		"n: 1..50, k: 1..n\na[n]: -9223372036854775807..9223372036854775807\nx[n]: -1.5..1.5 decimals 2",
		"n: 2..30, m: 0..min(60, n*(n-1)/2)\nrepeat m\n  u v: graph n, w: 1..10^9",
		"t: 1..5\nrepeat t\n  n: 2..40 sum ..60\n  parent[n-1]: 1..@\n  p[n]: permutation",
		"n: 2..9, m: 2..9\ngrid[n][m]: \".#x\" once \"AB\"\ns[1..20]: \"a-z\"\nbig: /[1-9][0-9]{0,30}/",
		"n: 1..40\nrepeat 1..40\n  op: \"a\" | \"b\", when op == \"a\" (l: 1..n, r: l..n), v: 0..9",
	} {
		d, withs := mustParse(t, text), map[string]bool{}
		for seed := range int64(40) {
			c := d.Explore(seed, int(seed%3)*5)
			for _, c := range []Case{c, d.Vary(c, seed), d.Enlarge(c)} {
				var input bytes.Buffer
				err := d.Draw(&input, Case{With: c.With, Size: c.Size}, seed, 0)
				if _, invalid := d.Validate(&input); errors.Join(err, invalid) != nil {
					t.Fatalf("%q with %q: %v, %v", text, c.With, err, invalid)
				}
				withs[c.With] = true
			}
		}
		if len(withs) < 50 {
			t.Errorf("%q has only %d narrowings", text, len(withs))
		}
	}
}
