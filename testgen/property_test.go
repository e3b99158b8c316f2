package testgen

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// An inventor writes descriptions that are well formed but often impossible.
type inventor struct {
	*rapid.T
	lines, narrowings []string
	items             int
	// later holds the lines of the parts that came after the first release.
	later []string
}

func (v *inventor) pick(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(v.T, "choice")
}

// formula picks one of the patterns, and an earlier value for each N in it.
func (v *inventor) formula(scalars []string, patterns ...string) string {
	text := v.pick(patterns...)
	for strings.Contains(text, "N") {
		text = strings.Replace(text, "N", v.pick(append([]string{"3"}, scalars...)...), 1)
	}
	return text
}

func (v *inventor) block(indent string, scalars []string) {
	scalars = slices.Clone(scalars)
	for range rapid.IntRange(1, 4).Draw(v.T, "lines") {
		v.items++
		name := fmt.Sprint("x", v.items)
		size := v.formula(scalars, "N", "N", "4", "N+1", "N-1", "2*N", "N/2", "min(N, 5)")
		span := v.formula(scalars, "1..9", "0..14", "2..6", "1..N", "N..20", "N..N+N", "-N..N", "N%4..N+3", "0..30/(N+1)", "max(1, N-2)..N*N+1")
		quality := v.pick("", "", "", " distinct", " ascending", " descending distinct")
		var line string
		kinds := []string{"scalar", "scalar", "scalar", "array", "array", "matrix", "permutation", "word", "real",
			"repeat", "tree", "graph"}
		if v.later != nil {
			kinds = []string{"scalar", "later", "later", "repeat", "scalar", "when", "later"}
		}
		switch v.pick(kinds...) {
		case "later":
			line = strings.NewReplacer("X", name, "SIZE", size, "SPAN", span, "\n", "\n"+indent).Replace(v.pick(v.later...))
		case "when":
			v.lines = append(v.lines, indent+"when "+v.formula(scalars, "N == 3", "N < N", "N != 2 and N >= 1"))
			if len(indent) < 4 {
				v.block(indent+"  ", scalars)
				continue
			}
			line = "  " + name + ": " + span
		case "scalar":
			if indent == "" {
				quality = ""
			} else if v.later != nil {
				quality = v.pick(quality, " sum ..40")
			}
			line, scalars = name+": "+span+quality, append(scalars, name)
		case "array":
			line = fmt.Sprintf("%s[%s]: %s%s", name, size, span, quality)
		case "matrix":
			line = fmt.Sprintf("%s[%s][%s]: %s", name, size, v.formula(scalars, "N"), v.pick(span, "'ab'", "permutation"))
		case "permutation":
			line = fmt.Sprintf("%s[%s]: permutation", name, size)
		case "word":
			line = fmt.Sprintf("%s[%s]: 'a-c'", name, v.pick(size, span))
		case "real":
			line = fmt.Sprintf("%s[%s]: %s decimals 2%s", name, size, span, quality)
		case "tree":
			line = fmt.Sprintf("repeat %s\n%s  %s to%[3]s: tree %[1]s+1", size, indent, name)
		case "graph":
			line = fmt.Sprintf("edges%s: %s..%[2]s*(%[2]s+1)/2\n%srepeat edges%[1]s\n%[3]s  %[1]s to%[1]s: %[4]s %[2]s+1",
				name, "("+size+")", indent, v.pick("graph", "connected graph"))
		case "repeat":
			v.lines = append(v.lines, indent+"repeat "+size)
			if len(indent) < 4 {
				v.block(indent+"  ", scalars)
				continue
			}
			line = "  " + name + ": " + span
		}
		v.lines = append(v.lines, indent+line)
		v.narrowings = append(v.narrowings, name+": "+v.pick("min", "max", "extremes", "equal", "ascending", "distinct", "3..5", "path", "star"))
	}
}

var laterLines = []string{
	"X[SIZE]: SPAN sum ..60", "X[SIZE]: 0..9 sum SIZE", "X[SIZE]: 1..@", "X[SPAN]: 'ab' once 'c'", "X[SPAN]: /a*( b)?/",
	"X: 'aa' | 'b', when X == 'b' (yX: SPAN)", "X: SPAN\nrequire X != 3", "X[SIZE]: 0..3\nrequire sum(X) != 2",
	"repeat SIZE distinct\n  X: SPAN, yX: 1..9", "repeat SIZE distinct\n  X: SPAN, yX: X..X+9",
	"repeat SIZE\n  X yX: dag SIZE+1", "repeat SIZE\n  X yX: directed graph 9", "repeat SIZE\n  X yX: intervals 60",
	"repeat SIZE\n  X: 1..9, yX: X..20 sum ..99", "repeat SIZE\n  X[@]: SPAN",
	"X[SPAN]: SPAN until 3", "X[0..4]: -3..3 distinct until 0", "repeat SPAN until 2\n  X: SPAN, yX: X..X+9",
	"X: SPAN prime\nyX[X]: 1..X", "X[SIZE]: 1..40 prime distinct", "repeat SIZE\n  X: SPAN prime ascending",
}

func TestInventedDescriptionsKeepTheirWord(t *testing.T) {
	slow(t)
	t.Parallel()
	t.Run("released", func(t *testing.T) { invent(t, nil, 10) })
	t.Run("later", func(t *testing.T) { invent(t, laterLines, 4) })
}

func invent(t *testing.T, later []string, each int) {
	accepted := 0
	rapid.Check(t, func(rt *rapid.T) {
		for range each {
			v := &inventor{T: rt, later: later}
			v.block("", nil)
			text, narrowing := strings.Join(v.lines, "\n"), v.pick(v.narrowings...)
			whole, err := Parse(text)
			if err != nil {
				continue
			}
			accepted++
			d, err := whole.With(narrowing)
			if err != nil {
				d = whole
			}
			if err := generateAndShrink(t, whole, d, rapid.Int64().Draw(rt, "seed")); err != nil {
				rt.Fatalf("%v\n%s\nwith %s", err, text, narrowing)
			}
		}
	})
	if accepted < 100 {
		t.Errorf("only %d descriptions were possible", accepted)
	}
}

func generateAndShrink(t *testing.T, whole, narrowed *Description, seed int64) error {
	input := boundedBuffer{room: 4000}
	var c Case
	if seed%8 == 1 {
		c = narrowed.Cover(8)[uint64(seed)/8%8]
	}
	if err := narrowed.Draw(&input, c, seed, 0); errors.Is(err, bytes.ErrTooLarge) || errors.Is(err, errTooFew) {
		return nil
	} else if err != nil {
		return err
	}
	shrunk, err := whole.Shrink(t.Context(), input.data, func(candidate []byte) (bool, error) {
		_, err := whole.Validate(bytes.NewReader(candidate))
		return crc32.ChecksumIEEE(candidate)%2 == 0, err
	})
	if err == nil {
		_, err = whole.Validate(bytes.NewReader(shrunk))
	}
	return err
}
