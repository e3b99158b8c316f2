package testgen

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func integers(input []byte) (values []int) {
	for field := range bytes.FieldsSeq(input) {
		value, _ := strconv.Atoi(string(field)) // words count as 0
		values = append(values, value)
	}
	return values
}

// shrink starts from the first seed, from the given one on, whose input fails.
func shrink(t *testing.T, text, narrowing string, seed int64, fails func(input []byte) bool) (result string, calls int) {
	t.Helper()
	d, source := mustParse(t, text), mustParse(t, text, narrowing)
	input := generate(t, source, seed)
	for tries := int64(1); !fails(input); tries++ {
		input = generate(t, source, seed+1000*tries)
		if tries == 200 {
			t.Fatalf("no input of %q fails", text)
		}
	}
	seen := map[string]bool{}
	shrunk, err := d.Shrink(t.Context(), input, func(candidate []byte) (bool, error) {
		if _, err := d.Validate(bytes.NewReader(candidate)); err != nil || seen[string(candidate)] {
			t.Fatalf("%q: offered an invalid or repeated input (%v)\n%.500s", text, err, candidate)
		}
		seen[string(candidate)] = true
		return fails(candidate), nil
	})
	if err != nil || !fails(shrunk) {
		t.Fatalf("%q: the result does not fail (%v)\n%.500s", text, err, shrunk)
	}
	return string(shrunk), len(seen)
}

const poles = "n: 3..10^6\npole[n]: 1..20000"

// steepestStepFalls is when a gondola solution that ignores falling differences is wrong.
func steepestStepFalls(input []byte) bool {
	heights, rise, fall := integers(input)[1:], 0, 0
	for i := 1; i < len(heights); i++ {
		step := heights[i] + i%3 - heights[i-1] - (i-1)%3
		rise, fall = max(rise, step), max(fall, -step)
	}
	return fall > rise
}

func TestShrinkToThreePoles(t *testing.T) {
	for _, narrowing := range []string{"n: 4..12, pole: 1..3", "n: 4, pole: 1", "n: 50..2000"} {
		for seed := range int64(20) {
			if got, calls := shrink(t, poles, narrowing, seed, steepestStepFalls); !strings.HasPrefix(got, "3\n") || slices.Max(integers([]byte(got))) > 5 || calls > 300 {
				t.Errorf("%s, seed %d: %q after %d calls", narrowing, seed, got, calls)
			}
		}
	}
}

func TestShrinkAMillionValues(t *testing.T) {
	got, calls := shrink(t, poles, "n: max", 1, func(input []byte) bool { return bytes.Count(input, []byte(" ")) >= 40 })
	if want := "41\n1" + strings.Repeat(" 1", 40) + "\n"; got != want || calls > 200 {
		t.Errorf("%q after %d calls", got, calls)
	}
}

func TestShrinkStopsWhenOnlyLongInputsFail(t *testing.T) {
	overflows := func(input []byte) bool {
		sum := 0
		for _, value := range integers(input)[1:] {
			sum += value
		}
		return sum > 20_000_000
	}
	if got, calls := shrink(t, poles, "n: 20000, pole: 19000..20000", 1, overflows); integers([]byte(got))[0] > 1053 || calls > 400 {
		t.Errorf("%.20q after %d calls", got, calls)
	}
}

func TestShrinkFindsTheMinimum(t *testing.T) {
	has := func(text string) func([]byte) bool {
		return func(input []byte) bool { return bytes.Contains(input, []byte(text)) }
	}
	matches := func(pattern string) func([]byte) bool { return regexp.MustCompile(pattern).Match }
	degreeOfThree := func(skip int) func([]byte) bool {
		return func(input []byte) bool {
			ends := integers(input)[skip:]
			slices.Sort(ends)
			for i := 2; i < len(ends); i++ {
				if ends[i] == ends[i-2] {
					return true
				}
			}
			return false
		}
	}
	for _, c := range []struct {
		text, narrowing string
		fails           func([]byte) bool
		want            string // a prefix
	}{
		{"x: -10^18..10^18", "", func(in []byte) bool { return integers(in)[0] < -123456789 }, "-123456790\n"},
		{"n: 1..500\na[n]: 1..10^9", "n: max", func(in []byte) bool { return slices.Max(integers(in)[1:]) >= 999_000_000 }, "1\n999000000\n"},
		{"n: 1..500\na[n]: 0..10^9", "a: 10^8..10^8+50", func(in []byte) bool {
			a := integers(in)[1:]
			return len(slices.Compact(slices.Sorted(slices.Values(a)))) < len(a) && slices.Min(a) > 6
		}, "2\n7 7\n"},
		{"n: 1..500\np[n]: permutation", "n: max", func(in []byte) bool { return !slices.IsSorted(integers(in)[1:]) }, "2\n2 1\n"},
		{"n: 1..500\nrepeat n\n  p: permutation", "n: max", func(in []byte) bool { return !slices.IsSorted(integers(in)[1:]) }, "2\n2\n1\n"},
		{"s[1..900]: 'a-d'", "s: 800..900", func(in []byte) bool { return bytes.Contains(in, []byte("dcb")) }, "dcb\n"},
		{"n: 1..40, m: 1..40\ng[n][m]: '#.'", "n: max, m: max", func(in []byte) bool { return bytes.Contains(in, []byte(".#.")) }, "1 3\n.#.\n"},
		{"t: 1..20\nrepeat t\n  n: 1..30\n  a[n]: 0..99", "t: max", func(in []byte) bool { return slices.Contains(integers(in), 77) }, "1\n1\n77\n"},
		{"n: 1..200, q: 1..200\na[n]: 0..999\nrepeat q\n  l: 1..n, r: l..n", "n: max", func(in []byte) bool {
			v := integers(in)
			a, queries := v[2:2+v[0]], v[2+v[0]:]
			for query := range slices.Chunk(queries, 2) {
				if a[query[0]-1] > a[query[1]-1]+500 {
					return true
				}
			}
			return false
		}, "2 1\n501 0\n1 2\n"},
		{"n: 1..900\nrepeat n-1\n  u v: tree n", "n: max", degreeOfThree(1), "4\n"},
		{"n: 1..90, m: n-1..n*(n-1)/2\nrepeat m\n  u v: connected graph n", "n: max", degreeOfThree(2), "4 3\n"},
		{"t: 1..50\nrepeat t\n  n: 1..90 sum ..200\n  up[n-1]: 1..@", "t: 5, n: max", has("1 2 3"), "1\n4\n1 2 3\n"},
		{"n: 1..50\nrepeat n\n  x: 1..100 sum 100", "n: max", matches(`^[3-9]|^\d\d`), "3\n"},
		{"n: 1..50\na[n]: 1..100 sum 100", "n: max", has("\n"), "1\n100\n"},
		{"n: 2..30, m: 1..n*n\nrepeat m distinct\n  x: 1..n, y: 1..n", "n: max", has("\n2 2\n"), "2 1\n2 2\n"},
		{"n: 2..40, m: 1..n*(n-1)/2\nrepeat m\n  u v: dag n", "n: max, m: 90", has("\n"), "2 1\n"},
		{"m: 1..40, t: 2*m..10^9\nrepeat m\n  a b: intervals t", "m: max", has("\n"), "1 2\n1 2\n"},
		{"q: 1..90\nrepeat q\n  op: 'add' | 'ask', when op == 'ask' (k: 1..99)", "q: max", has("ask"), "1\nask 1\n"},
		{"c: 1..2, when c == 1 (a: 5..9), when c == 2 (b: 5..9)", "c: 2", has("\n"), "1 5\n"},
		{"s: /[1-9][0-9]{0,999}/", "s: 1000", has("07"), "107\n"},
		{"s: /[1-3](\\+[1-3]){0,49}/", "s: 99", has("3+2"), "3+2\n"},
		{"n: 1..30, m: 2..30\ng[n][m]: '.#' once 'AB'", "n: max, m: max", has("\n"), "1 2\n"},
		{"n: 1..99\na[n]: 0..99\nrequire sum(a) >= 150", "n: max", has("\n"), "2\n"},
		{"repeat 1..99\n  line: /[a-c]+( [a-c]+)*/", "repeat: max", has("c b"), "c b\n"},
		{"x: 0..10 decimals 2", "", func(in []byte) bool { return in[0] >= '3' }, "3.00\n"},
	} {
		for seed := range int64(5) {
			if got, calls := shrink(t, c.text, c.narrowing, seed, c.fails); !strings.HasPrefix(got, c.want) || calls > 1000 {
				t.Errorf("%q, seed %d: %.200q after %d calls; want %q", c.text, seed, got, calls, c.want)
			}
		}
	}
}

// An arbitrary verdict leads the shrinker down paths that no sensible fault would.
func TestWhateverIsShrunkValidates(t *testing.T) {
	slow(t)
	t.Parallel()
	for _, entry := range slices.Concat(corpus, laterCorpus) {
		for seed := range int64(8) {
			got, _ := shrink(t, entry[0], "", seed, func(input []byte) bool { return crc32.ChecksumIEEE(input)%3 == 0 })
			if _, err := mustParse(t, entry[0]).Validate(strings.NewReader(got)); err != nil {
				t.Errorf("%q, seed %d: %v", entry[0], seed, err)
			}
		}
	}
}

func TestShrinkReturnsItsBestWhenInterrupted(t *testing.T) {
	d := mustParse(t, poles)
	input := generate(t, mustParse(t, poles, "n: 1000"), 1)
	broken := errors.New("the judge failed")
	for _, want := range []error{nil, broken} {
		ctx, cancel := context.WithCancel(t.Context())
		var best []byte
		got, err := d.Shrink(ctx, input, func(candidate []byte) (bool, error) {
			switch {
			case best != nil && want == nil:
				cancel()
				return false, ctx.Err()
			case best != nil:
				return true, want
			case len(candidate) > 200:
				best = candidate
			}
			return best != nil, nil
		})
		cancel()
		if !errors.Is(err, want) || !bytes.Equal(got, best) {
			t.Errorf("got %d bytes and %v; want %d and %v", len(got), err, len(best), want)
		}
	}
	_, err := d.Shrink(t.Context(), []byte("2\n1 1\n"), nil)
	wantError(t, "an invalid input", err, 1, "outside")
}
