package testgen

import (
	"errors"
	"strings"
	"testing"
)

// adviceOf returns the line that an error tells its reader to write.
func adviceOf(err error) string {
	located, ok := errors.AsType[*Error](err)
	if !ok || !strings.HasPrefix(located.Reason.Code(), "describe.write_line") {
		return ""
	}
	return located.Reason.Arg("line")
}

func TestBoundsAsStatementsWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"1 <= n <= 100000":                  "n: 1..100000",
		"1≤N≤100.000;":                      "N: 1..100000",
		"- 0 < n < 1 000 000 # a note":      "n: 1..999999",
		"100 >= n > 2":                      "n: 3..100",
		"1 ≤ a, b ≤ 10^9":                   "a: 1..10^9, b: 1..10^9",
		"1 <= a < b <= 10⁹":                 "a: 1..10^9-1, b: a+1..10^9",
		"1 <= n <= 100, 2 <= m <= 2·10^5":   "n: 1..100, m: 2..2*10^5",
		"1 <= n <= 100 și 1 <= k <= n":      "n: 1..100, k: 1..n",
		`$1 \le n \le 10^5$`:                "n: 1..10^5",
		`$1 \leq n \leq 2 \cdot 10^{5}$`:    "n: 1..2*10^5",
		`$1 \leq n \leq 1 \ 000$`:           "n: 1..1000",
		"1 <= a[i] <= 1000":                 "a[n]: 1..1000",
		"k: 1..9\n-1.000 <= v_i <= 1.000":   "v[k]: -1000..1000",
		"n: 1..9, m: 1..9\n0≤a[i][j]≤9":     "a[n][m]: 0..9",
		"n: 1..9\n0 <= a_{i,j} <= 9":        "a[n][n]: 0..9",
		"n: 1..9\na[n]: 1 <= a[i] <= 99":    "a[n]: 1..99",
		"n: 1..9\n1 <= k <= n <= 9":         "k: 1..n",
		"n: 1..9\nrepeat n\n  |x| <= 100":   "x: -100..100",
		"1 <= n <= 9\n$1 <= m <= 9$":        "n: 1..9",
		"n <= 100":                          "n: 1..100",
		"n: <= 100":                         "n: 1..100",
		"n: 1-100":                          "n: 1..100",
		"n: 1 - 100, m: 2–9":                "n: 1..100, m: 2..9",
		"n: [1, 100]":                       "n: 1..100",
		"n ∈ [1,100)":                       "n: 1..99",
		"n = 1...5":                         "n: 1..5",
		"n 1..5":                            "n: 1..5",
		"a, b: 1..5":                        "a: 1..5, b: 1..5",
		"n între 1 și 100":                  "n: 1..100",
		"n: de la 1 la 100":                 "n: 1..100",
		"n: 1..100,000":                     "n: 1..100000",
		"n: 1..1.000.000":                   "n: 1..1000000",
		"n: 1..10⁹":                         "n: 1..10^9",
		"n natural":                         "n: 0..10^9",
		"n număr natural nenul, n <= 1000":  "n: 1..1000",
		"n natural (n < 100)":               "n: 0..99",
		"x: real":                           "x: -10^9..10^9 decimals 2",
		"x: 0,5..1,5":                       "x: 0.5..1.5 decimals 1",
		"x: 0.5..1.25":                      "x: 0.5..1.25 decimals 2",
		"x: 0.001..1.000":                   "x: 0.001..1.000 decimals 3",
		"x: 0..9 zecimale 2":                "x: 0..9 decimals 2",
		"x: 0..9 2 zecimale":                "x: 0..9 decimals 2",
		"a[5]: 1..9 crescator":              "a[5]: 1..9 ascending",
		"a[5]: 1..9 ordonat descrescător":   "a[5]: 1..9 descending",
		"a[5]: 1..9 strict crescător":       "a[5]: 1..9 ascending distinct",
		"a[5]: 1..9 distincte":              "a[5]: 1..9 distinct",
		"p: 2..99 prim":                     "p: 2..99 prime",
		"prim: 2..99 prim":                  "",
		"p prim":                            "p: 2..10^9 prime",
		"p[5]: permutare":                   "p[5]: permutation",
		"a[0..9]: 1..9 până la 0":           "a[0..9]: 1..9 until 0",
		"n: 1..9\nrepetă n\n  x: 1..9":      "repeat n",
		"n: 1..5\nn: 1..5":                  "",
		"1 <= n >= 5":                       "",
		"se citesc două numere de la tastă": "",
	} {
		_, err := Parse(text)
		if got := adviceOf(err); got != want || err == nil {
			t.Errorf("%q: told to write %q, want %q (%v)", text, got, want, err)
		}
	}
}

func TestOnlyAGuessedBoundIsCalledOne(t *testing.T) {
	_, err := Parse("n <= 100")
	wantError(t, "n <= 100", err, 1, "needs both its bounds")
	_, err = Parse("m: 1..9\n\n1 <= n <= 100")
	wantError(t, "1 <= n <= 100", err, 3, "write this line as n: 1..100")
}

func TestNarrowingsAsStatementsWriteThem(t *testing.T) {
	d := mustParse(t, "n: 2..10^5, k: 1..n\na[n]: 0..10^9\nb[0..99]: 1..9 until 0")
	for text, want := range map[string]string{
		"n ≤ 1.000":              "n: 2..1000",
		"n, k <= 10":             "n: 2..10, k: 1..10",
		"n > 1000":               "n: 1001..10^5",
		"n <= 100, a[i] <= 1":    "n: 2..100, a: 0..1",
		"5 <= n <= 9 și k = 1":   "n: 5..9, k: 1",
		"len(b) < 5":             "len(b): 0..4",
		"b[1..5]: 1..2":          "len(b): 1..5, b: 1..2",
		"a: descrescator":        "a: descending",
		"n: 2-9, a: 1..99 prime": "n: 2..9, a: 1..99 prime",
	} {
		_, err := d.With(text)
		if got := adviceOf(err); got != want {
			t.Errorf("%q: told to write %q, want %q (%v)", text, got, want, err)
		}
	}
	_, err := d.With("1 <= n <= 100")
	wantError(t, "1 <= n <= 100", err, 1, "stay within 2..10^5")
}
