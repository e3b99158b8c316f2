package testgen

import (
	"testing"

	"arbitru/judge/message"
)

func TestPromisesReadAsAStatementsBounds(t *testing.T) {
	d := mustParse(t, "c: 1..2, n: 2..10^5\na[n]: 0..10^9\ns[1..99]: 'a-z'\nop: 'add' | 'del' | 'ask'\n"+
		"b[0..9]: 1..9 until 0\nrepeat n-1\n  u v: tree n")
	for narrowing, want := range map[string]string{
		"c: 1, n: 2..100":               "c = 1; 2 ≤ n ≤ 100",
		"n: max, a: min":                "n = 10^5; a = 0",
		"a: 1..10^6 ascending distinct": "1 ≤ a ≤ 10^6; a ascending; a all different",
		"a: sum ..500":                  "sum of a ≤ 500",
		"s: 1..9 'ab', len(b): 0..3":    "1 ≤ length of s ≤ 9; s has only the letters ab; 0 ≤ length of b ≤ 3",
		"op: 'add' | 'ask', u: path":    "op = add or ask; a path",
		"a: prime":                      "",
	} {
		if got := message.Join(d.Promises(narrowing)...).Clauses(); got != want {
			t.Errorf("%q reads %q, want %q", narrowing, got, want)
		}
	}
}
