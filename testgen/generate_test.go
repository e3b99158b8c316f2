package testgen

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// corpus uses every part of the language. An entry is a description and narrowings of it.
var corpus = [][]string{
	{"n: 1..60, q: 1..n\na[n]: -1000..1000\nrepeat q\n  l: 1..n, r: l..n", "n: 50..60, a: ascending", "a: equal, l: min, r: max", "a: extremes descending", "l: ascending", "a: 5..9 min"},
	{"n: 1..2000\na[n]: 1..3*n distinct\np[n]: permutation\nb[n]: -9*10^18..9*10^18 distinct descending", "n: max, a: max, p: descending", "a: ascending"},
	{"n: 0..700\na[n]: 0..2 ascending\nb[n]: -10^18..10^18 distinct\nc[n]: 1..10^9 distinct", "n: 0", "a: extremes"},
	{"n: 0..6, m: 0..6\ngrid[n][m]: \".#\"\nh[n][m]: 1..50 distinct", "grid: \"#\"", "grid: equal, h: ascending"},
	{"t: 1..4\nrepeat t\n  k: 0..5, items[k]: 1..9, word[1..8]: \"a-zA-Z_\", c: 'LR'\n  repeat k\n    x: 1..k+2 distinct, p: permutation", "word: 2..3 \"ab\" descending", "k: extremes"},
	{"s[0..30]: \"()\"\nn: 1..5\nnames[n][1..6]: \"a-c\"", "s: 0"},
	{"n: 1..9, x: -1.5..2.5 decimals 3, y: x..x+n decimals 4\nw[n]: 0..1 decimals 1 distinct", "x: 0..0.001"},
	{"n: 1..400\nrepeat n-1\n  u v: tree n, w: 1..100", "u: path", "n: 300..400, u v: star"},
	{"n: 1..40, m: n-1..n*(n-1)/2\nrepeat m\n  u v: connected graph n", "m: max", "m: min, v: path"},
	{"t: 1..3\nrepeat t\n  n: 0..30, m: 0..min(50, n*(n-1)/2)\n  repeat m\n    u v: graph n", "m: max"},
	{"k: 0..6\na[2^k]: 0..k\nn: 1..100, m: 1..100/n\nb[n][m]: 7"},
	// Impossible for four n in ten, which trying the ends of its range does not show.
	{"n: 1..10^6\nrepeat 3\n  x: (n+100)%1000..600"},
	{"n: 1..10^6\nrepeat 3\n  x: 1..(n+100)%1000+3 distinct, y: x..600"},
}

// laterCorpus uses the parts that came after the first release.
var laterCorpus = [][]string{
	{"t: 1..9\nrepeat t\n  n: 2..40 sum ..60\n  up[n-1]: 1..@", "n: max, up: binary", "t: 2..3, n: equal", "n: descending"},
	{"t: 1..5\nrepeat t\n  n: 2..30 sum ..40, m: n-1..min(50, n*(n-1)/2) sum ..50\n  repeat m\n    u v: connected graph n",
		"n: max, m: max", "u: deep"},
	{"n: 2..20\na[n]: -9..60 sum 50..100\nb[2][n]: 0..1 decimals 2 sum 1 ascending", "a: min", "a: max sum 60"},
	{"t: 1..9\nrepeat t\n  s[1..30]: 'ab' sum ..30", "s: 1..3 sum ..10"},
	{"n: 1..9\nrepeat n\n  row[@]: 0..9\n  p: 0..@-1, when @ > 1 (w: 1..5)", "p: caterpillar"},
	{"n: 1..6, m: 0..n*n\nrepeat m distinct\n  x: 1..n, y: 1..n", "m: max", "m: 0..1, x: min"},
	{"n: 1..6, m: 0..n*(n+1)/2\nrepeat m distinct\n  l: 1..n, r: l..n", "m: max"},
	{"repeat 9 distinct\n  k: 1..2, x: -9*10^18..9*10^18\nrepeat 5 distinct\n  s[1..2]: 'ab'"},
	{"n: 1..7, m: 0..n*(n-1)\nrepeat m\n  u v: directed graph n\nrepeat m/2\n  a b: dag n", "m: max, u: deep, a: binary"},
	{"m: 0..150\nrepeat m\n  from to: intervals 2*m+3", "m: max"},
	{"n: 2..9\nrepeat n-1\n  u v: tree n\n  require u < v", "u: caterpillar"},
	{"q: 1..9\nrepeat q\n  op: 'add' | 'del' | 'ask', when op != 'ask' (x: 1..99 distinct)\n  when op == 'ask'\n" +
		"    k: 1..3 sum ..30\n    a[k]: 'yes' | 'no'", "op: 'ask'", "op: 'del' | 'ask', x: ascending", "op: equal"},
	{"c: 'LRU', n: 1..99\nwhen c == 'L' (a: 1..n)\nwhen c != 'U' and n >= 50 or n == 7\n  b: 7..n", "c: 'RU'"},
	{"n: 1..9\ns[n]: /[1-9][0-9]*/, who: /[A-Z][a-z]+ [#/]/, k: 1\nrows[n][0..9]: /(ab|c )*/", "s: max", "who: 4..6"},
	{"n: 1..5, m: 2..5\ng[n][m]: '.#AB' once 'AB'\ns[1..4]: 'a' once 'b'", "g: '.'", "s: 1"},
	{"n: 1..10^6, m: 1..10^6\nrequire n*m <= 30\na[n][m]: 0..9\nrequire sum(flatten(a)) % 2 == 0", "n: 1..5, m: max"},
	{"n: 2..9\na[n]: 1..5\nrepeat 4\n  repeat 2\n    i: 1..n\n  require a[i[0]-1] <= a[i[1]-1]\nrequire len(i) == 8"},
	{"n: 1..9\nrepeat 0..n distinct\n  id: 1..20 distinct, x: 1..5 sum ..45", "repeat: max"},
}

func mustParse(t testing.TB, text string, narrowing ...string) *Description {
	t.Helper()
	d, err := Parse(text)
	if err == nil {
		d, err = d.With(strings.Join(narrowing, ", "))
	}
	if err != nil {
		t.Fatalf("%q with %q: %v", text, narrowing, err)
	}
	return d
}

func generate(t testing.TB, d *Description, seed int64) []byte {
	t.Helper()
	var input bytes.Buffer
	if err := d.Draw(&input, Case{}, seed, 0); err != nil {
		t.Fatal(err)
	}
	return input.Bytes()
}

func TestWhateverIsGeneratedValidates(t *testing.T) {
	slow(t)
	t.Parallel()
	for _, entry := range slices.Concat(corpus, laterCorpus, schoolCorpus) {
		whole := mustParse(t, entry[0])
		for _, narrowing := range append([]string{""}, entry[1:]...) {
			d := mustParse(t, entry[0], narrowing)
			for seed := range int64(100) {
				var sample bytes.Buffer
				if err := d.Draw(&sample, Case{Size: max(int(seed*seed/8), 1)}, seed, 0); err != nil {
					t.Fatal(err)
				}
				generated := generate(t, d, seed)
				if err := d.Fits(bytes.NewReader(generated)); err != nil {
					t.Fatalf("%q does not fit %q, seed %d: %v", entry[0], narrowing, seed, err)
				}
				for _, input := range [][]byte{generated, sample.Bytes()} {
					for _, validator := range []*Description{whole, d} {
						if _, err := validator.Validate(bytes.NewReader(input)); err != nil {
							t.Fatalf("%q with %q, seed %d: %v\n%.500s", entry[0], narrowing, seed, err, input)
						}
					}
				}
			}
		}
	}
}

func TestGeneratedBytesDoNotDrift(t *testing.T) {
	hash := sha256.New()
	for _, entry := range corpus {
		for _, narrowing := range append([]string{""}, entry[1:]...) {
			for seed := range int64(10) {
				hash.Write(generate(t, mustParse(t, entry[0], narrowing), seed))
			}
		}
	}
	fmt.Fprint(hash, runBuiltin(t, "runs 7 1..9:1..100 300:-5..5:ascending 300:1..10^9:distinct"))
	const want = "1 961ad3933ac7c1f3f9f62526fc13ea1bab58c484bbf943b3f7e88b75904fc9b3"
	if got := fmt.Sprintf("%d %x", Version, hash.Sum(nil)); got != want {
		t.Errorf("the generated bytes changed: raise Version, then record the new value\n got %s\nwant %s", got, want)
	}
}

func TestShapesAreWhatTheySay(t *testing.T) {
	const array = "n: 300\na[n]: -50..950"
	const tree = "n: 300\nrepeat n-1\n  u v: tree n"
	const degree = "map(1..n, let x = #; count(u, # == x) + count(v, # == x))"
	for _, c := range [][3]string{
		{array, "a: equal", "equal(a)"},
		{array, "a: ascending", "ascending(a) and a[0] < 50 and a[-1] > 850"},
		{array, "a: descending distinct", "descending(a) and distinct(a)"},
		{array, "a: min", "max(a) == -50"},
		{array, "a: max", "min(a) == 950"},
		{array, "a: min distinct", "max(a) == 249 and not ascending(a)"},
		{array, "a: extremes", "all(a, # in [-50, 950]) and not equal(a)"},
		{array, "a: 7..n/30", "min(a) == 7 and max(a) == 10"},
		{array, "a: random", "not ascending(a) and not descending(a)"},
		{"repeat 50\n  x: 1..10^9, y: 1..10^9", "x: equal, y: descending", "equal(x) and descending(y) and not equal(y)"},
		{tree, "u: path", "max(" + degree + ") == 2 and not ascending(u)"},
		{tree, "u: deep", "max(" + degree + ") == 2 and first(" + degree + ") == 1"},
		{tree, "u: binary", "max(" + degree + ") == 3 and count(" + degree + ", # == 1) == 150"},
		{tree, "u: caterpillar", "count(" + degree + ", # == 1) in 150..152 and max(" + degree + ") < 12"},
		{"up[7]: 1..@", "up: binary", "up == [1, 1, 2, 2, 3, 3, 4]"},
		{"repeat 3\n  n: 1..9 sum ..12", "n: max", "n == [9, 2, 1]"},
		{"n: 1..10^6, m: 1..10^6\nrequire n*m <= 10^6", "n: 777, m: max", "m == 1287"},
		{"s: /[1-9][0-9]{0,9999}/", "s: 10000", "len(s) == 10000 and not equal(s)"},
		{tree, "u: star", "max(" + degree + ") == n-1"},
		{tree, "u: random", "max(" + degree + ") in 3..40"},
	} {
		d := mustParse(t, c[0], c[1])
		claim, err := d.Claim(c[2])
		if err != nil {
			t.Fatal(err)
		}
		for seed := range int64(5) {
			if report, err := d.Validate(bytes.NewReader(generate(t, d, seed)), claim); err != nil || !report.Holds[0] {
				t.Errorf("%q, seed %d: %s does not hold (%v)", c[1], seed, c[2], err)
			}
		}
	}
}

func TestRandomValuesLeanTowardsTheBounds(t *testing.T) {
	d := mustParse(t, "x: 1..10^9\na[20]: -10^9..10^9\nb[20]: 1..10^9 distinct\nc[20]: 1..10^9 ascending")
	const tests = 200
	reached := map[string]int{}
	for seed := range int64(tests) {
		report, err := d.Validate(bytes.NewReader(generate(t, d, seed)))
		if err != nil {
			t.Fatal(err)
		}
		for _, bound := range report.Bounds {
			if bound.Reached {
				reached[bound.Name.Clauses()]++
			}
		}
	}
	for bound, times := range reached {
		if times < tests/20 || times > tests*9/10 {
			t.Errorf("%s in %d tests of %d; want often, but not always", bound, times, tests)
		}
	}
	if len(reached) != 8 {
		t.Errorf("reached only %v", reached)
	}
}

func TestSamplesAreCappedAndVaried(t *testing.T) {
	d := mustParse(t, "n: 3..10^6\na[n]: 1..20000")
	if d.MaxSize() != 1_000_000 {
		t.Errorf("MaxSize is %d", d.MaxSize())
	}
	kinds := []string{"n <= 10", "n == 3", "n == 10", "max(a) <= 4 and not equal(a)", "max(a) - min(a) > 10000", "equal(a)", "n > 6 and descending(a) and distinct(a)"}
	var claims []*Claim
	for _, kind := range kinds {
		claim, err := d.Claim(kind)
		if err != nil {
			t.Fatal(err)
		}
		claims = append(claims, claim)
	}
	const samples = 500
	counts := make([]int, len(kinds))
	for seed := range int64(samples) {
		var input bytes.Buffer
		sampleErr := d.Draw(&input, Case{Size: 10}, seed, 0)
		report, err := d.Validate(&input, claims...)
		if err := errors.Join(sampleErr, err); err != nil {
			t.Fatal(err)
		}
		for i, holds := range report.Holds {
			if holds {
				counts[i]++
			}
		}
	}
	for i, count := range counts {
		if count < 5 || i == 0 && count != samples {
			t.Errorf("%s in %d samples of %d", kinds[i], count, samples)
		}
	}
}

type fullDisk struct{ writes int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errFull
}

func TestGenerateStopsWhenTheWriterFails(t *testing.T) {
	var disk fullDisk
	if err := mustParse(t, "repeat 10\n  a[10^6]: 1..9").Draw(&disk, Case{}, 1, 0); !errors.Is(err, errFull) || disk.writes != 1 {
		t.Errorf("%v after %d writes", err, disk.writes)
	}
}

func runBuiltin(t *testing.T, command string) string {
	t.Helper()
	words := strings.Fields(command)
	write, err := Builtin(words[0], words[1:])
	var output strings.Builder
	if err == nil {
		err = write(&output)
	}
	if err != nil {
		return err.Error()
	}
	return output.String()
}

func TestBuiltinGenerators(t *testing.T) {
	for command, want := range map[string]string{
		"cycle 5 1 -2 10^3":                         "5\n1 -2 1000 1 -2\n",
		"runs 1 2:7 0:5 3:1..3:descending:distinct": "5\n7 7 3 2 1\n",
		"walk 1":                    "no built-in generator",
		"cycle 5":                   "needs a count and some values",
		"cycle 10^9 1":              "the count must be",
		"cycle 3 1..2":              "not one number",
		"runs x 1:1":                "seed",
		"runs 1 5":                  "not COUNT:RANGE",
		"runs 1 5:9..1":             "not an integer or a range",
		"runs 1 5:n":                "not an integer or a range",
		"runs 1 -5:1":               "negative count",
		"runs 1 5:1..3:distinct":    "more distinct values",
		"runs 1 5:1..3:wavy":        "not a shape",
		"runs 1 5:1..3:":            "empty shape",
		"runs 1 4*10^7:1 4*10^7:1 ": "more than 50000000",
	} {
		if got := runBuiltin(t, command); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
