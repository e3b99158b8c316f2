package testgen

import (
	"strings"
	"testing"
)

const bounded = `C: 1..2
n: 2..10^5, m: 1..10^5
a[n]: -1000..1000
l: 1..10^6, r: l..10^6
s[1..500]: "a-z", x: 0..1 decimals 2, op: "add" | "del"
p[n]: permutation`

func TestBoundsAreReadAsAStatementWritesThem(t *testing.T) {
	d, err := Parse(bounded)
	if err != nil {
		t.Fatal(err)
	}
	for written, want := range map[string]string{
		"":                              "",
		"n <= 100":                      "n: 2..100",
		"N ≤ 10 000":                    "n: 2..10000",
		`$n \le 10^{3}$`:                "n: 2..10^3",
		"n < 100 și c = 1":              "n: 2..99, C: 1",
		"n > 50":                        "n: 51..10^5",
		"100 >= n":                      "n: 2..100",
		"n, m <= 100":                   "n: 2..100, m: 1..100",
		"5 <= n, m <= 100":              "n: 5..100, m: 5..100",
		"5 <= n; m <= 100":              "n: 5..10^5, m: 1..100",
		"n <= 9, m <= 7":                "n: 2..9, m: 1..7",
		"n >= 10, n <= 20":              "n: 10..20",
		"m <= n":                        "m: 1..n",
		"n = m":                         "m: n",
		"1 <= l < r <= 9":               "l: 1..8, r: l+1..9",
		"0 <= a[i] <= 1, |s| <= 5":      "a: 0..1, s: 1..5",
		"a_i > 0, x < 0.5":              "a: 1..1000, x: 0..0.5-0.01",
		"|a[i]| <= 10^2":                "a: -10^2..10^2",
		"|a_i| < 5, |n| <= 9":           "a: -4..4, n: 2..9",
		"Fără restricții suplimentare.": "",
		"C = 2, no further constraints": "C: 2",
		`op = "add"`:                    `op: "add"`,
		"n <= 9, a: 1..min(n, 5) max":   "n: 2..9, a: 1..min(n, 5) max",
	} {
		if got, err := d.Narrowing(written); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", written, got, err, want)
		}
	}
	for written, want := range map[string]string{
		"k <= 100":      "bounds none of",
		"n * m <= 100":  "bounds none of",
		"n is small":    "is not a bound",
		"n":             "is not a bound",
		"n != 5":        "is not a bound",
		"n <=":          "is not a bound",
		"n <= 10^6":     "outside",
		"n <= 1":        "outside",
		"1 <= |a| <= 5": "is not a bound",
		"a[n] = 0":      "bounds none of",
		"p <= 5":        "p",
	} {
		if got, err := d.Narrowing(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", written, got, err, want)
		}
	}
}

func TestOnlyASmallFirstNumberPicksARequirement(t *testing.T) {
	for text, want := range map[string]bool{bounded: true, "n: 1..1000": false, "c: 1": false, `s[3]: "ab"`: false} {
		d, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if _, got := d.Selector(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
