package testgen

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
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

func TestLooksOfNumbers(t *testing.T) {
	isPrime := func(x *big.Int) bool { return x.ProbablyPrime(9) }
	divides := func(x *big.Int, base int64) bool {
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(64), x).Sign() == 0
	}
	for look, has := range map[string]func(x *big.Int) bool{
		"prime": isPrime,
		"square": func(x *big.Int) bool {
			root := new(big.Int).Sqrt(x)
			return isPrime(root) && root.Mul(root, root).Cmp(x) == 0
		},
		"power":  func(x *big.Int) bool { return divides(x, 3) || divides(x, 10) },
		"smooth": func(x *big.Int) bool { return divides(x, 2*3*5*7*11*13) },
		"digits": func(x *big.Int) bool {
			return len(slices.Compact(slices.Sorted(slices.Values([]byte(x.String()))))) <= 2
		},
	} {
		d := mustParse(t, "x: 0..9223372036854775807\nrepeat 3\n  y: -9..999, a[5]: 2..10^12",
			fmt.Sprintf("x: %s, y: %[1]s, a: %[1]s", look))
		for seed := range int64(20) {
			for word := range strings.FieldsSeq(string(generate(t, d, seed))) {
				if x, _ := new(big.Int).SetString(word, 10); !has(x) {
					t.Errorf("%s gives %s", look, word)
				}
			}
		}
		if got := generate(t, mustParse(t, "x: -5..-5, y: 0..0", "x: "+look+", y: "+look), 1); string(got) != "-5 0\n" {
			t.Errorf("%s in a range of one value gives %q", look, got)
		}
		// No number of any look lies between these.
		none := mustParse(t, "b[9]: 203..207", "b: "+look)
		if _, err := none.Validate(bytes.NewReader(generate(t, none, 1))); err != nil {
			t.Errorf("%s in a range with none: %v", look, err)
		}
	}
	if _, err := mustParse(t, "s[3]: 'ab'").With("s: prime"); err == nil || !strings.Contains(err.Error(), "not a number") {
		t.Errorf("prime letters give %v", err)
	}
}

func TestLayersHaveVeryManyRoutes(t *testing.T) {
	for _, kind := range []string{"graph", "connected graph", "directed graph", "dag"} {
		for edges := 11; edges <= 66; edges++ {
			d := mustParse(t, fmt.Sprintf("repeat %d\n  u v: %s 12", edges, kind), "u: layers")
			input := generate(t, d, int64(edges))
			if _, err := d.Validate(bytes.NewReader(input)); err != nil {
				t.Fatalf("%s with %d edges: %v", kind, edges, err)
			}
		}
	}
	words := strings.Fields(string(generate(t, mustParse(t, "repeat 40\n  u v: dag 22", "u: layers"), 1)))
	var routes func(from string) int
	routes = func(from string) (count int) {
		for i := 0; i < len(words); i += 2 {
			if words[i] == from {
				count += routes(words[i+1])
			}
		}
		if from == "22" {
			return 1
		}
		return count
	}
	if got := routes("1"); got != 1<<10 {
		t.Errorf("ten layers of two give %d routes", got)
	}
	if _, err := mustParse(t, "repeat 2\n  u v: tree 3").With("u: layers"); err == nil {
		t.Error("a tree has layers")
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
