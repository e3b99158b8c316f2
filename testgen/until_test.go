package testgen

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"testing"

	"arbitru/testgen/internal/draw"
)

// schoolCorpus has end marks, primes, and the other inputs of beginners' exercises.
var schoolCorpus = [][]string{
	{"a[0..50]: 1..10^9 until 0", "len(a): 1..3, a: 1..9 ascending", "len(a): max, a: distinct", "len(a): min"},
	{"a[1..6]: -3..3 distinct until 0, k: 1..9\nb[0..k]: -1..5 until -1", "a: max", "a: descending, b: extremes"},
	{"t: 1..3\nrepeat t\n  a[0..9]: 0..1.5 decimals 1 until 0\n  b[2..5]: 1..9 sum 9..18 until 0", "len(a): ascending"},
	{"repeat 0..30 until 0\n  x: -20..20 distinct, y: x..20\nk: 1..9", "len(x): 29..30, x: ascending"},
	{"repeat 2\n  repeat 1..4 distinct until -1 -1\n    x: -2..2, y: -2..2\n    require x != y"},
	{"p: 2..10^6 prime, q: p..10^18 prime, k: 1..p-1", "p: max, q: min", "p: 8..12", "q: magnitudes", "p: prime"},
	{"n: 1..25\na[n]: 1..100 prime distinct\nb[n]: 10^9..2*10^9 prime distinct descending", "n: max", "a: min, b: max"},
	{"n: 2..30 prime\nm[n][n]: 2..50 prime ascending\nrepeat n\n  p: 2..10^7 prime distinct", "p: descending", "m: equal"},
	{"n: 1..10^4\np: n..2*n prime"},
	{"p: 2..99 prime, q: 2..99 prime\nrequire p != q\na[0..4]: 2..11 prime distinct until 5", "p: max, q: max"},
	{"s: /[a-z]{1,9}( [a-z]{1,9}){0,19}/\nt[1..80]: /[A-Z][a-z]*(,? [a-z]+)*[.!?]/"},
	{"y: 1900..2100, m: 1..12, d: 1..31\n" +
		"require d <= [31, y%4 == 0 and (y%100 != 0 or y%400 == 0) ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][m-1]"},
}

func TestEveryPlannedAndExploredInputOfASchoolExerciseValidates(t *testing.T) {
	for _, entry := range schoolCorpus {
		d := mustParse(t, entry[0])
		cases := d.Cover(30)
		for seed := range int64(10) {
			cases = append(cases, d.Explore(seed, int(seed)))
		}
		for seed, c := range cases {
			var input bytes.Buffer
			err := d.Draw(&input, c, int64(seed), 0)
			if err == nil {
				_, err = d.Validate(bytes.NewReader(input.Bytes()))
			}
			if err != nil && (c.Name != "" || !strings.Contains(err.Error(), "too few")) {
				t.Errorf("%q with %q: %v\n%.200s", entry[0], c.With, err, input.Bytes())
			}
		}
	}
}

func planOf(t *testing.T, text string, count int) (inputs []string) {
	t.Helper()
	d := mustParse(t, text)
	for seed, c := range d.Cover(count) {
		var input strings.Builder
		if err := d.Draw(&input, c, int64(seed), 0); err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, input.String())
	}
	return inputs
}

func TestAShortPlanHasTheEdgeCases(t *testing.T) {
	for text, wanted := range map[string][]string{
		"a[0..1000]: 1..9 until 0":           {"0\n", "9 0\n", strings.Repeat("9 ", 1000) + "0\n"},
		"repeat 0..99 until -1\n  x: -1..7":  {"-1\n", "7\n-1\n", strings.Repeat("7\n", 99) + "-1\n"},
		"p: 1..10^6 prime":                   {"2\n", "999983\n"},
		"p: 10^9..9223372036854775807 prime": {"1000000007\n", "9223372036854775783\n"},
	} {
		plan := planOf(t, text, 8)
		for _, input := range wanted {
			if !slices.Contains(plan, input) {
				t.Errorf("%q has no test %.30q", text, input)
			}
		}
	}
}

func TestEndMarksAndPrimesAreValidated(t *testing.T) {
	const array, lines = "a[1..3]: -9..9 distinct until 0", "repeat 0..2 until 0 0\n  x: 0..9, y: 0..9"
	for _, c := range []struct {
		text, input string
		line        int
		reason      string
	}{
		{array, "1 2\n", 1, "expected the 0 that ends a"},
		{array, "0\n", 1, "0 values before its 0, fewer than 1"},
		{array, "1 2 3 4 0\n", 1, "more than 3 values"},
		{array, "1 0 2 0\n", 1, `one more value, "2"`},
		{array, "1 1 0\n", 1, "came before"},
		{array, "1 01 0\n", 1, "expected value 2 in a"},
		{lines, "1 1\n", 2, "expected the 0 0 that ends x"},
		{lines, "1 1\n0 5\n0 0\n", 2, "x is 0, which may only end"},
		{lines, "0 0\n1 1\n", 2, "expected the end of the input"},
		{"p: 1..10^6 prime", "1\n", 1, "not prime"},
		{"a[2]: 2..10^18 prime", "7 3825123056546413051\n", 1, "value 2 of the 2 in a is 3825123056546413051, which is not"},
		{"p: 2..100 prime", "101\n", 1, "outside"},
	} {
		_, err := mustParse(t, c.text).Validate(strings.NewReader(c.input))
		wantError(t, c.input, err, c.line, c.reason)
	}
}

func TestAClaimDoesNotSeeTheEndMark(t *testing.T) {
	for text, input := range map[string]string{"a[0..9]: 1..9 until 0": "4 5 0\n", "repeat 0..9 until 0\n a: 1..9": "4\n5\n0\n"} {
		d := mustParse(t, text)
		claim, err := d.Claim("len(a) == 2 and a == [4, 5]")
		if err != nil {
			t.Fatal(err)
		}
		if report, err := d.Validate(strings.NewReader(input), claim); err != nil || !report.Holds[0] {
			t.Errorf("%q: the claim does not hold (%v)", text, err)
		}
	}
}

func TestShrinkingKeepsEndMarksAndPrimes(t *testing.T) {
	for _, c := range []struct{ text, input, keep, want string }{
		{"a[0..9]: -99..99 until 0", "5 -8 77 3 12 0\n", "77 ", "77 0\n"},
		{"a[2..9]: -99..99 until 0", "5 -8 77 3 12 0\n", "", "1 1 0\n"},
		{"repeat 0..9 until 0\n  x: 1..99\nk: 1..9", "5\n77\n3\n0\n8\n", "77\n", "77\n0\n1\n"},
		{"n: 3..9\na[n]: 1..999 prime distinct", "4\n997 13 101 7\n", "", "3\n2 3 5\n"},
	} {
		got, err := mustParse(t, c.text).Shrink(t.Context(), []byte(c.input), func(input []byte) (bool, error) {
			return bytes.Contains(input, []byte(c.keep)), nil
		})
		if string(got) != c.want || err != nil {
			t.Errorf("%q shrinks to %q, want %q (%v)", c.input, got, c.want, err)
		}
	}
}

func TestUntilAndPrimeAreStillNames(t *testing.T) {
	d := mustParse(t, "until: 2, prime: until..until\nrepeat until\n  a[prime]: prime")
	if got := string(generate(t, d, 1)); got != "2 2\n2 2\n2 2\n" {
		t.Errorf("got %q", got)
	}
}

func TestPrimesAgreeWithTheLibrary(t *testing.T) {
	for _, from := range []int64{-5, 1<<22 - 500, 3_215_031_751 - 500, 341_550_071_728_321 - 500, 1<<63 - 1001} {
		for n := from; n < from+1000; n++ {
			if want := big.NewInt(n).ProbablyPrime(0); draw.IsPrime(n) != want || want && draw.PrimeAtMost(n) != n {
				t.Errorf("%d is prime: %v", n, want)
			}
		}
	}
}

func TestTheTiniestInputsKeepEndMarksAndPrimes(t *testing.T) {
	for text, want := range map[string][]string{
		"a[0..9]: -9..9 until 0":     {"0", "1 0", "1 1 0"},
		"a[5]: 1..99 prime distinct": {"2 3 5 7 11"},
	} {
		if got := firstTiny(t, text, len(want)); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
