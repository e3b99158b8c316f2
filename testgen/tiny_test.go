package testgen

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func firstTiny(t *testing.T, text string, most int) (inputs []string) {
	t.Helper()
	d, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	for input := range d.Tiny() {
		inputs = append(inputs, strings.ReplaceAll(strings.TrimSuffix(string(input), "\n"), "\n", "/"))
		if len(inputs) == most {
			break
		}
	}
	return inputs
}

// Stored problems have tests that were chosen in this order.
func TestTinyInputsComeInAFixedOrder(t *testing.T) {
	for text, want := range map[string]string{
		"n: 1..10^9":                      "1|2|3|4|5|6|7|8",
		"n: -2..9":                        "0|1|-1|2|-2|3|4|5",
		"n: -9..1":                        "0|1|-1|-2|-3|-4|-5|-6",
		"a: 1..99, b: 1..99":              "1 1|2 1|1 2|3 1|2 2|1 3|4 1|3 2",
		`s[1..99]: "a-z"`:                 "a|aa|b|aaa|ba|ab|c|aaaa",
		"n: 1..99\na[n]: 0..9 descending": "1/0|2/0 0|1/1|3/0 0 0|2/1 1|2/1 0|1/2|4/0 0 0 0",
	} {
		if diff := cmp.Diff(want, strings.Join(firstTiny(t, text, 8), "|")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestTinyYieldsEveryInputOfASmallDescription(t *testing.T) {
	for text, want := range map[string]int{
		"n: -3..5":                                      9,
		"n: 1..4\np[n]: permutation":                    1 + 2 + 6 + 24,
		"a[3]: 1..4 ascending":                          20,
		"a[2]: -2..2 distinct":                          20,
		"a: 1..5, b: 1..5\nrequire a < b":               10,
		"repeat 2\n  u v: tree 3":                       3 * 2 * 4,
		"g[2][2]: \".#\" once \"A\"":                    4 * 8,
		"repeat 1..2\n  x: 0..1":                        2 + 4,
		"op: \"a\" | \"b\", when op == \"a\" (k: 1..3)": 3 + 1,
		"a[3]: 1..@":                                    6,
	} {
		if got := firstTiny(t, text, 1000); len(got) != want {
			t.Errorf("%s has %d inputs, want %d: %q", text, len(got), want, got)
		}
	}
}

func TestTinyGivesUpOnADescriptionThatHasNoSmallInput(t *testing.T) {
	if got := firstTiny(t, "n: 10^6..10^7\na[n]: 1..9", 1); got != nil {
		t.Errorf("got an input of %d bytes", len(got[0]))
	}
}

func TestTinyKeepsToANarrowing(t *testing.T) {
	d, err := Parse("n: 1..3, k: 1..50\na[n]: 1..9")
	if err != nil {
		t.Fatal(err)
	}
	for narrowing, want := range map[string]int{"n: 2, k: max, a: equal": 9, "k: prime": 0} {
		narrowed, err := d.With(narrowing)
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Collect(narrowed.Tiny()); len(got) != want {
			t.Errorf("%s has %d inputs, want %d", narrowing, len(got), want)
		}
	}
}
