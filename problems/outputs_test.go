package problems

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
)

const outputTask = "[task]\ntype = 'output'\n"

func TestAPlanKeepsItsInputsWhateverTheCountIfItStatesTheFirst(t *testing.T) {
	const plan = outputTask + "[[tests]]\nplan = 'cover'\n"
	for _, description := range []string{array, "a: 1..10^9, b: 1..9"} {
		before := mustLoad(t, described(description, plan+"count = 10"))
		for _, count := range []int{10, 12, 13, 3, 40, 70} {
			after := mustLoad(t, described(description, fmt.Sprint(plan, "planned = 10\ncount = ", count)))
			if changed := ChangedInputs(before, after); changed != nil || len(after.Tests(1)) != count {
				t.Errorf("%q with count = %d has %d tests, and changes %v", description, count, len(after.Tests(1)), changed)
			}
			if count == 10 && after.Digest != before.Digest {
				t.Error("planned changed the digest by itself")
			}
			before = after
		}
	}
}

func TestChangedInputsAreNamed(t *testing.T) {
	const plan, stored = "[[tests]]\nplan = 'cover'\ncount = ", "[[tests]]\nfiles = 'a.in'\n"
	load := func(tests, file string) *Problem {
		folder := described(array, outputTask+tests)
		folder["a.in"] = &fstest.MapFile{Data: []byte(file)}
		return mustLoad(t, folder)
	}
	for what, c := range map[string]struct {
		before, after *Problem
		want          []string
	}{
		"a longer plan":      {load(plan+"10", ""), load(plan+"12", ""), []string{"9.in", "10.in"}},
		"tests at the end":   {load(plan+"10", ""), load(plan+"10\n[[tests]]\ncount = 2", ""), nil},
		"a test in front":    {load("[[tests]]", ""), load("[[tests]]\nwith = 'n: 1'\n[[tests]]", ""), []string{"1.in"}},
		"the same by others": {load("[[tests]]\nwith = 'n: 1, a: 1'", ""), load(plan+"1", ""), nil},
		"an edited file":     {load(stored, "1\n5\n"), load(stored, "1\n6\n"), []string{"a.in"}},
		"other line ends":    {load(stored, "1\n5\n"), load(stored, "1\r\n5\r\n"), nil},
	} {
		if got := ChangedInputs(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", what, got, c.want)
		}
	}
}
