package testgen

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func names(cases []Case) (names []string) {
	for _, c := range cases {
		names = append(names, c.Name.Clauses()+" | "+c.With)
	}
	return names
}

func TestCoverLaysOutAnArray(t *testing.T) {
	want := []string{
		"least input | n: min, a: min",
		"greatest input | n: max, a: max",
		"largest, random values | n: max",
		"small, a with many ties | n: 4..10, a: -1..1",
		"smallest, greatest values | n: min, a: max",
		"largest, least values | n: max, a: min",
		"largest, a ascending | n: max, a: ascending",
		"largest, a descending | n: max, a: descending",
		"small, random values | n: 4..10",
		"middling, random values | n: 100..300",
	}
	if diff := cmp.Diff(want, names(mustParse(t, "n: 1..10^5\na[n]: -99..99").Cover(10))); diff != "" {
		t.Error(diff)
	}
}

func TestCoverHasEachShapeAndVariant(t *testing.T) {
	const text = "t: 1..99\nrepeat t\n  n: 2..999 sum ..999\n  repeat n-1\n    u v: tree n\n" +
		"  repeat n\n    op: 'add' | 'ask', when op == 'ask' (l: 1..n, r: l..n)"
	got := strings.Join(names(mustParse(t, text).Cover(22)), "\n")
	for _, want := range []string{
		"u: deep", "u: star", "u: path", "u: binary", "u: caterpillar", `op: "add"`, `op: "ask"`, "l: min, r: max",
		"least t, otherwise largest | t: min, n: max",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no case has %s:\n%s", want, got)
		}
	}
}

func TestCoverOfBareNumbersAndOfGraphs(t *testing.T) {
	for text, wants := range map[string][]string{
		"n: 1..10^12": {"n prime | n: prime", "n a prime squared", "n with many divisors", "random lengths | n: magnitudes"},
		"n: 2..999, m: 0..min(9999, n*(n-1)/2)\nrepeat m\n  u v: dag n, w: 0..9": {"u: layers, w: min"},
	} {
		got := strings.Join(names(mustParse(t, text).Cover(20)), "\n")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no case has %s:\n%s", want, got)
			}
		}
	}
	graph := mustParse(t, "n: 2..999, m: 0..min(9999, n*(n-1)/2)\nrepeat m\n  u v: dag n, w: 0..9")
	if got := strings.Join(names(graph.Cases()), "\n"); !strings.Contains(got, "largest, in layers |") {
		t.Errorf("no later case has layers with random values:\n%s", got)
	}
}

func TestTheLargestInputUsesUpWhatSizesShare(t *testing.T) {
	for text, want := range map[string]string{
		"n: 1..999, m: 1..999\nrequire n*m <= 999\ng[n][m]: 0..9":                 "n == 31 and m == 32",
		"t: 1..9\nrepeat t\n  s[1..99]: 'ab' sum ..99":                            "sum(map(s, len(#))) == 99",
		"t: 2..9\nrepeat t\n  n: 1..50 sum ..99, m: n..99 sum ..99\n  a[n][m]: 0": "t == 9 and n[0] == 50 and sum(m) == 99",
	} {
		d := mustParse(t, text)
		var input bytes.Buffer
		if err := d.Draw(&input, d.Cases()[1], 1, 0); err != nil {
			t.Fatal(err)
		}
		if _, err := mustParse(t, text+"\nrequire "+want).Validate(&input); err != nil {
			t.Error(err)
		}
	}
}

func TestTooFewInputsAreReportedUnlessACaseCanBeLoosened(t *testing.T) {
	slow(t)
	t.Parallel()
	d := mustParse(t, "n: 3..9\na[n]: 1..99\nrequire not equal(a)")
	wantError(t, "strict", d.Draw(io.Discard, d.Cases()[0], 1, 0), 3, "too few inputs meet require not equal(a)")
	var input bytes.Buffer
	if err := d.Draw(&input, d.Cover(5)[0], 1, 0); err != nil || !strings.HasPrefix(input.String(), "3\n") {
		t.Errorf("the least input is %q: %v", &input, err)
	}
	for text, reason := range map[string]string{
		"repeat 9\n  x: 1..9\n  require x > 9":        "too few inputs meet require x > 9",
		"n: 2\nk: 4\nrepeat k distinct\n  s[1]: 'ab'": "distinct",
		"n: 3\nm: 1\ns[n]: /(ab)+/":                   "the pattern of s",
		"n: 3\na[n]: 1..9\nrequire a[n] > 0":          "cannot be decided",
	} {
		wantError(t, text, mustParse(t, text).Draw(io.Discard, Case{}, 1, 0), 3, reason)
	}
}

func TestFitsChecksShapes(t *testing.T) {
	const array, word, tree = "a[3]: 1..9", "s[3]: 'a-c'", "repeat 6\n  u v: tree 7"
	const spider, path = "1 2;2 3;1 4;4 5;1 6;6 7", "2 1;1 3;3 4;4 5;5 6;6 7"
	for _, c := range [][4]string{
		{array, "a: equal", "2 2 2", "2 2 3"},
		{array, "a: min distinct", "3 1 2", "1 2 4"},
		{array, "a: max", "9 9 9", "9 8 9"},
		{array, "a: extremes", "1 9 1", "1 5 9"},
		{array, "a: sum ..6", "1 2 3", "1 2 4"},
		{word, "s: descending", "cca", "cab"},
		{word, "s: equal", "bbb", "bba"},
		{"op: 'add' | 'del'", "op: 'del'", "del", "add"},
		{tree, "u: path", path, spider},
		{tree, "u: deep", "1 2;2 3;3 4;4 5;5 6;6 7", path},
		{tree, "u: star", "2 1;2 3;2 4;2 5;2 6;2 7", path},
		{tree, "u: binary", path, spider},
		{tree, "u: caterpillar", "1 2;2 3;2 4;4 5;4 6;6 7", spider},
		{"up[3]: 1..@", "up: deep", "1 2 3", "1 2 2"},
		{"up[3]: 1..@", "up: star", "1 1 1", "1 2 1"},
	} {
		d := mustParse(t, c[0], c[1])
		if good, bad := d.Fits(typed(c[2])), d.Fits(typed(c[3])); good != nil || bad == nil {
			t.Errorf("%s: %q gives %v, and %q gives %v", c[1], c[2], good, c[3], bad)
		}
	}
}

// A plan's tests are stored by their recipes, so neither its cases nor their bytes may change unnoticed.
func TestPlansDoNotDrift(t *testing.T) {
	t.Parallel()
	hash := sha256.New()
	for _, entry := range laterCorpus {
		d := mustParse(t, entry[0])
		for seed, c := range d.Cover(10) {
			fmt.Fprintln(hash, c.With, c.Size)
			if err := d.Draw(hash, c, int64(seed), 0); err != nil {
				t.Errorf("%q, %s: %v", entry[0], c.Name.Clauses(), err)
			}
		}
	}
	const want = "1 8058ae11dd76e9565126289a96ddf915661d463a83990afef5ccbcfc3f35e18e"
	if got := fmt.Sprintf("%d %x", Version, hash.Sum(nil)); got != want {
		t.Errorf("plans changed: raise Version, then record the new value\n got %s\nwant %s", got, want)
	}
}

func TestNewWordsAreStillNames(t *testing.T) {
	const text = "sum: 2, when: sum, deep: when\nrequire[deep]: 7\nrepeat 1\n  once dag: tree 2\nwhen2: 1..sum"
	got := generate(t, mustParse(t, text, "when2: sum"), 1)
	if !bytes.HasPrefix(got, []byte("2 2 2\n7 7\n")) || !bytes.HasSuffix(got, []byte("\n2\n")) {
		t.Errorf("got %q", got)
	}
}

func TestSignificantKeepsPatternsAndConditions(t *testing.T) {
	got := Significant("s: /[#/]a#/ # one\n\n# two\nrequire all(a, # > 0) # three\nrequire[n/2]: '#' # (four")
	if want := "s: /[#/]a#/\nrequire all(a, # > 0)\nrequire[n/2]: '#'"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
