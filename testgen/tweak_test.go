package testgen

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestChangedInputsAreValidAndNew(t *testing.T) {
	formats := append(readFormats(t),
		format{name: "primes", text: "n: 1..9\na[n]: 2..10^6 prime"},
		format{name: "ended", text: "a[1..50]: -9..9 until 0"},
		format{name: "widest", text: "n: 0..9\na[n]: -9223372036854775807..9223372036854775807"})
	hints := Hints{Numbers: []int64{-1 << 62, 0, 7, 1000, 1 << 62}, Words: []string{"ab", "?"}, Got: 3, Wanted: 1 << 40}
	const seeds = 60
	for _, f := range formats {
		d := mustParse(t, f.text)
		made := map[string]bool{}
		input := d.Crowd(1, 6)
		for seed := range int64(seeds) {
			if tweaked := d.Tweak(input, seed, hints); tweaked != nil {
				if bytes.Equal(tweaked, input) {
					t.Errorf("%s: %q is not changed", f.name, input)
				}
				made[string(tweaked)] = true
				input = slices.MinFunc([][]byte{tweaked, input}, func(a, b []byte) int { return len(a)/200 - len(b)/200 })
			}
			if seed%10 == 0 {
				input = d.Crowd(seed, 6)
				made[string(input)] = true
			}
		}
		for substituted := range d.Substitutions([]int64{7}) {
			made[string(substituted)] = true
			if len(made) > 2*seeds {
				break
			}
		}
		delete(made, "")
		if len(made) < seeds/6 {
			t.Errorf("%s: only %d inputs were made", f.name, len(made))
		}
		for input := range made {
			if _, err := d.Validate(strings.NewReader(input)); err != nil {
				t.Errorf("%s: %q: %v", f.name, input, err)
			}
		}
	}
}

func TestHintsReachWhatChanceDoesNot(t *testing.T) {
	for _, c := range []struct {
		text, from, want string
		hints            Hints
	}{
		{"n: 1..10^9", "5\n", "123456\n", Hints{Numbers: []int64{123456}}},
		{"a: 1..10^9, b: 1..10^9", "500 70000\n", "500 99500\n", Hints{Got: 70500, Wanted: 100000}},
		{`s[1..9]: "a-z"`, "q\n", "secret\n", Hints{Words: []string{"secret"}}},
	} {
		d := mustParse(t, c.text)
		found := false
		for seed := range int64(300) {
			found = found || string(d.Tweak([]byte(c.from), seed, c.hints)) == c.want
		}
		if !found {
			t.Errorf("%q never becomes %q", c.from, c.want)
		}
	}
}

func TestSubstitutionsBeginWithTheConstants(t *testing.T) {
	var got []string
	for input := range mustParse(t, "n: 100..10^4").Substitutions([]int64{5, 2024}) {
		got = append(got, strings.TrimSpace(string(input)))
	}
	if !slices.Equal(got[:3], []string{"2024", "2023", "2025"}) {
		t.Errorf("got %q first", got[:3])
	}
	for _, notable := range []string{"999", "4095", "5040", "6561", "6765"} {
		if !slices.Contains(got, notable) {
			t.Errorf("%s is missing", notable)
		}
	}
}

func TestAPinnedSizeMayPassTheOthers(t *testing.T) {
	d := mustParse(t, "n: 1..100, q: 1..10^5\na[n]: 1..9\nrepeat q\n  x: 1..n")
	for seed := range int64(10) {
		first, _, _ := strings.Cut(string(d.drawShort(d.Pin(seed, 5, 300), seed)), "\n")
		if n, q, _ := strings.Cut(first, " "); len(n) != 1 || q != "300" {
			t.Errorf("the sizes are %q", first)
		}
	}
}

func TestJoinLeavesOutWhatDoesNotFit(t *testing.T) {
	d := mustParse(t, "t: 1..9\nrepeat t\n  n: 1..9 sum ..9")
	joined, rest := d.Join([][]byte{[]byte("1\n4\n"), []byte("1\n8\n"), []byte("2\n1\n2\n")}, 100)
	if string(joined) != "3\n4\n1\n2\n" || len(rest) != 1 || string(rest[0]) != "1\n8\n" {
		t.Errorf("got %q and %q", joined, rest)
	}
	for _, text := range []string{"n: 1..9, q: 1..9\nrepeat q\n  x: 1..n", "n: 1..9\nrepeat n\n  x: 1..n"} {
		if mustParse(t, text).HasCases() {
			t.Errorf("%q is taken for cases", text)
		}
	}
}
