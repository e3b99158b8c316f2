package testgen

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func wantError(t *testing.T, subject string, err error, line int, reason string) {
	t.Helper()
	if located, ok := errors.AsType[*Error](err); !ok || located.Line != line || !strings.Contains(located.Reason.Clauses(), reason) {
		t.Errorf("%.80q: got %v; want line %d with %q", subject, err, line, reason)
	}
}

var refusals = []struct {
	text   string
	line   int
	reason string
}{
	{"# nothing\n", 1, "empty"},
	{"n ?1..5", 1, "cannot read"},
	{"n +", 1, `expected ":"`},
	{"n: 1..*", 1, "expected a number"},
	{"n: 1-100+1", 1, "two dots"},
	{"n: 1.", 1, "write this line as n: 1"},
	{"n: 1..100, 7", 1, "no commas inside numbers"},
	{"n: 0..1.25 decimals 1", 1, "more decimals than n"},
	{"n: 1..5\nm: 1..2n", 2, "* between factors"},
	{"m: 1..5\nn*m ≤ 10^5", 2, "write it like n: 1..100000"},
	{"n: 1..m", 1, "not an earlier value"},
	{"n: 1..n", 1, "not an earlier value"},
	{"n: 1..5\n\nn: 1..5", 3, "already described on line 1"},
	{"max: 1..5", 1, "word of the language"},
	{"a[3]: 1..5\nb: 1..a", 2, "not a single number"},
	{"repeat 2\n  x: 1..5\ny: 1..x", 3, "belongs to the repeat on line 1"},
	{"repeat 2\nx: 1..5", 1, "nothing is repeated"},
	{"n: 1..5\n  m: 1..5", 2, "indented"},
	{"  n: 1..5\nm: 1..5", 2, "indented less"},
	{"repeat 1\n repeat 1\n  repeat 1\n   repeat 1\n    repeat 1\n     x: 1", 5, "nest"},
	{"a[1..5]: 1..9", 1, "only the length of a word"},
	{"a[2][2][2]: 1..9", 1, "two dimensions"},
	{"n: 2, a[n][n]: 1..9", 1, "line of its own"},
	{"s[0..3]: 'ab', n: 1", 1, "could be empty"},
	{"s[3]: \"a z\"", 1, "no spaces"},
	{"s[3]: \"+-*\"", 1, "minus sign last"},
	{"s[3]: \"ab", 1, "close the quotes"},
	{"x: 0..1 decimals 40", 1, "from 1 to 12"},
	{"x: 0..10^18 decimals 3", 1, "64 bits"},
	{"x: 1..5 distinct", 1, "single number"},
	{"repeat 3\n  l: 1..5, r: l..9 distinct", 2, "changes within its repeat"},
	{"u v: tree 5", 1, "under a repeat"},
	{"u v: 1..5", 1, "two names describe an edge"},
	{"n: 1..10^19", 1, "64 bits"},
	{"n: 99999999999999999999", 1, "too many digits"},
	{"n: 1" + strings.Repeat("+1", 100), 1, "shorten"},
	{strings.Repeat("(", 20_000), 1, "keep it under"},

	{"n: 5..1", 1, "5..1 is empty"},
	{"n: 1..100\nl: 1..n, r: l+1..n", 2, "when n = 1 and l = 1, r has no value"},
	{"n: 1..100\na[n]: 1..99 distinct", 2, "when n = 100, a needs 100 distinct values"},
	{"n: 0..100\na[n-1]: 1..9", 2, "when n = 0, the size of a is -1"},
	{"n: -5..70\nx: -200..100/n", 2, "when n = 0, 100/n divides by zero"},
	{"repeat 5\n  x: 1..10^6 distinct, y: (x+100)%1000..600", 2, "can only add"},
	{"n: 1..10^10\nx: 0..n*n", 2, "64 bits"},
	{"n: 2..9\nrepeat n\n  u v: tree n", 3, "has 1 edges, but the repeat gives 2"},
	{"n: 1..9, m: 0..20\nrepeat m\n  u v: graph n", 3, "at most 0 edges"},
	{"n: 5..9, m: 0..10\nrepeat m\n  u v: connected graph n", 3, "needs 4 edges"},
	{"n: 1..10^9\na[n]: 1..9", 2, "over the limit"},
	{"n: 1..10^5\na[n][n]: 1..9", 2, "limit"},
	{"n: 0..10^5\na[n*(10^5-n)]: 1..9", 2, "over the limit"},
	{"t: 1..10^4\nrepeat t\n  n: 1..10^5\n  a[n]: 1..9", 4, "when t = 10000 and n = 100000"},
	{"repeat 10^7\n  repeat 10^7\n    a[0]: 1", 3, "limit"},
	{"repeat 10^7\n  repeat 10^7\n    repeat 0\n      a: 1", 3, "limit"},
	{"p[2*10^7]: permutation", 1, "distinct values, over the limit"},

	{"p: 24..28 prime", 1, "no prime in 24..28"},
	{"p: -9..1 prime", 1, "no prime"},
	{"n: 1..99\np: 1..n prime", 2, "when n = 1"},
	{"a[26]: 1..100 prime distinct", 1, "only 25 that fit"},
	{"x: 2..9 decimals 1 prime", 1, "cannot be prime"},
	{"a[3]: 2..9 prime sum 12", 1, "with require"},
	{"a[0..3]: 0 until 0", 1, "can only be 0"},
	{"a[0..3]: -1..1 distinct until 0", 1, "only 2 that fit"},
	{"a[0..3]: 1..9 until", 1, "the number that ends"},
	{"a[0..3]: -9..9 sum ..5 until 0", 1, "may hold the 0"},
	{"a: 1..9 until 0", 1, `under "repeat 0..1000 until 0"`},
	{"s[1..3]: 'ab' until 0", 1, "only numbers"},
	{"repeat 0..3 until 0\n  s[2]: 'ab'", 1, "start with a single number"},
	{"repeat 0..3 until 0\n  u v: graph 9", 2, "with a count"},

	{"n: 1..9 sum ..5", 1, "no sum"},
	{"a[3]: 1..9 sum <= 5", 1, "like sum ..200000"},
	{"a[3]: 1..9 distinct sum 9", 1, "with require"},
	{"t: 1..9\nrepeat t\n  n: 2..9 sum ..17", 3, "when t = 9, the 9 values of n add up to at least 18, over 17"},
	{"n: 0..9\nrepeat n\n  x: 1..99 sum 99", 3, "when n = 0"},
	{"n: 1..9\na[n]: 1..9 sum 10..20", 2, "when n = 1, the 1 values of a add up to at most 9"},
	{"a[9]: -9*10^18..0 sum 0", 1, "64 bits"},
	{"repeat 2\n  k: 1..9, x: 1..9 sum ..k", 2, "changes within its repeat"},
	{"t: 1..10^4\nrepeat t\n  n: 1..10^5 sum ..10^5\n  a[n][n]: 1..9", 4, "limit"},
	{"n: 1..@", 1, "here there is none"},
	{"a[5]: 2..@", 1, "at @ = 1 a has no value"},
	{"repeat 5\n  x: @..4", 2, "@ = 5"},
	{"a[5]: 1..@ distinct", 1, "changes with @"},
	{"a[5][5]: 1..@", 1, "rows and columns"},
	{"n: 1..9, m: 1..9\nrepeat m distinct\n  x: 1..n, y: 1..2", 2, "when n = 1 and m = 9, the repeat needs 9 distinct"},
	{"n: 2..9\nrepeat 3\n  u v: directed graph n", 3, "at most 2 edges"},
	{"n: 2..9\nrepeat 2\n  u v: dag n", 3, "at most 1 edges"},
	{"repeat 2\n  u v: intervals 3", 2, "4 different ends"},
	{"repeat 1..2\n  u v: dag 5", 2, "with a count"},
	{"repeat 1..2\n  x: 1\ny: 1", 3, "nothing can follow"},
	{"op: 'a' | 'a'", 1, "twice"},
	{"op: 'a b' | 'c'", 1, "no spaces"},
	{"k: 1 | 5", 1, "words in quotes"},
	{"op: 'ab' | 'c'\nx: 1..op", 2, "a word, not a number"},
	{"op: 'add' | 'del'\nwhen op == 'ad'\n  x: 1", 2, `never "ad"`},
	{"n: 1..5, m = '3'", 1, "a colon, not by ="},
	{"c: 1..2\nwhen c = 1\n  x: 1", 2, "like when c == 1"},
	{"c: 1..2\nwhen c\n  x: 1", 2, "expected a comparison"},
	{"c: 1..2\nwhen c == '1'\n  x: 1", 2, "without quotes"},
	{"c: 1..2\nwhen c == 1\nx: 1", 2, "nothing depends"},
	{"c: 1..2, when c == 1 (x: 1", 1, `expected ")"`},
	{"c: 1..2, when c == 1 (x: 1..2)\ny: 1..x", 2, "belongs to the when on line 1"},
	{"c: 1..10^6, when c == 777 (x: c..5)", 1, "when c = 777"},
	{"s: /[a-z", 1, "close the pattern"},
	{"s: /a{3,1}/", 1, "smaller number first"},
	{"s: /a{60000000}/", 1, "over the limit"},
	{"s: /[a ]+/, n: 1", 1, "last on its line"},
	{"n: 1..9\ns[n]: /ab+/", 2, "when n = 1, the pattern of s has no match"},
	{"n: 1..9\ns[n]: 'a' once 'AB'", 2, "when n = 1, s has room for 1"},
	{"s[3]: 'A' once 'A'", 1, "none is left"},
	{"require true\nn: 1", 1, "nothing comes before"},
	{"n: 1..9\nrequire n < m\nm: 1..9", 2, "unknown name m"},
	{"n: 1..9\nrequire n", 2, "expected bool"},
	{"n: 1..9\nrequire n > 1\nx: 3..n", 3, "when n = 2"},
	{"n: 1..9\n" + strings.Repeat("require n > 0\n", 21), 22, "more than 20"},
}

func TestParseRefuses(t *testing.T) {
	for _, c := range refusals {
		_, err := Parse(c.text)
		wantError(t, c.text, err, c.line, c.reason)
	}
}

func TestParseLimitsItemsAndFormulas(t *testing.T) {
	free, chained := "", "v0: 1..2\n"
	for i := 1; i <= 101; i++ {
		free += fmt.Sprintf("v%d: 1..2\n", i)
		if i <= 13 {
			chained += fmt.Sprintf("v%d: 1..v%d\n", i, i-1)
		}
	}
	_, err := Parse(free)
	wantError(t, free, err, 101, "more than 100 items")
	_, err = Parse(chained)
	wantError(t, chained, err, 1, "more than 12 different values")
}

func TestFormulasAndSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"x: -10^2, y: 2^3^2, z: 2+3*4-1":                   "-100 512 13\n",
		"x: -7/2, y: -7%2, z: min(3, max(1, 2))":           "-4 1 2\n",
		"x: 1e3, y: 1_000, z: 2.5e2, w: (-1)^1001":         "1000 1000 250 -1\n",
		"x: -0.05 decimals 3, y: 2*x+1 decimals 3":         "-0.050 0.900\n",
		"\ufeff\tș: −2 … −2 # a note\r\n\ts[2×2]: „#”\r\n": "-2\n####\n",
		"k: 0, a[k]: 1..0, s[k]: 'x', e: 1\nb[k]: 1":       "0 1\n\n",
		"repeat 2:\n\tx: 9223372036854775807":              "9223372036854775807\n9223372036854775807\n",
	} {
		if got := string(generate(t, mustParse(t, text), 1)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestWithRefuses(t *testing.T) {
	d := mustParse(t, "n: 2..100, q: 1..n\na[n]: 1..50\np[n]: permutation\ns[n]: 'ab'\nrepeat n-1\n  u v: tree n, l: 1..n, r: l..n")
	for narrowing, reason := range map[string]string{
		"m: 5":                    "name one of n, q, a",
		"n: 1..10":                "stay within 2..100",
		"n: 9..5":                 "empty",
		"n: 5, n: 6":              "twice",
		"n: 1..q":                 "not an earlier value",
		"n: equal":                "single number",
		"q: 50":                   "when n = 2, q has no value",
		"a: wavy":                 "neither a shape",
		"a: distinct":             "when n = 100",
		"a: ascending descending": "cannot also be",
		"a: path":                 "not a shape of a",
		"a:":                      "expected a number",
		"p: equal":                "distinct",
		"p: 1..5":                 "no range of its own",
		"s: 'abc'":                "not in the alphabet",
		"u: max":                  "path, star or random",
		"r: ascending":            "changes within its repeat",
	} {
		_, err := d.With(narrowing)
		wantError(t, narrowing, err, 1, reason)
	}
}

// FuzzParse also checks that an accepted description keeps its word.
func FuzzParse(f *testing.F) {
	for _, entry := range slices.Concat(corpus, laterCorpus, schoolCorpus) {
		for _, narrowing := range append([]string{""}, entry[1:]...) {
			f.Add(entry[0], narrowing, int64(1))
		}
	}
	for _, c := range refusals {
		f.Add(c.text, "", int64(2))
	}
	f.Fuzz(func(t *testing.T, text, narrowing string, seed int64) {
		whole, err := Parse(text)
		d := whole
		if err == nil {
			d, err = whole.With(narrowing)
		}
		if err != nil {
			if located, ok := errors.AsType[*Error](err); !ok || located.Line < 1 {
				t.Fatalf("an error without a line: %v", err)
			}
			return
		}
		input := boundedBuffer{room: 1 << 16}
		if err := d.Draw(&input, Case{Size: min(d.MaxSize(), 20)}, seed, 0); errors.Is(err, bytes.ErrTooLarge) || errors.Is(err, errTooFew) {
			return
		} else if err != nil {
			t.Fatalf("accepted, but cannot be generated: %v", err)
		}
		if _, err := whole.Validate(bytes.NewReader(input.data)); err != nil {
			t.Fatalf("%v\n%s", err, input.data)
		}
	})
}
