package judge

import (
	"io/fs"
	"strings"
	"testing"

	"arbitru/problems"
)

func TestSplitCatchesATimidMinusInfinityFromEdition1(t *testing.T) {
	slow(t)
	j := open(t)
	for _, c := range []struct {
		edition, seed int64
		wrongAnswer   bool
	}{{0, 0, false}, {1, 0, true}, {1, 7, true}, {1, 1 << 62, true}} {
		p, err := problems.OpenBuiltin("split", c.edition, c.seed)
		if err != nil {
			t.Fatal(err)
		}
		right, err := fs.ReadFile(p.FS, "solutions/quadratic.c")
		if err != nil {
			t.Fatal(err)
		}
		timid := source("timid.c", strings.Replace(string(right), "-1000000000", "-1000000", 1))
		caught := false
		for _, test := range judged(t, j, p, timid).Tests {
			caught = caught || test.Verdict == WrongAnswer
		}
		if caught != c.wrongAnswer {
			t.Errorf("edition %d, seed %d: a wrong answer is %t", c.edition, c.seed, caught)
		}
	}
}
