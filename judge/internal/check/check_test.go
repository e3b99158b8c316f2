package check

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"arbitru/problems/units"
)

type example struct{ output, answer, share, message string }

func try(t *testing.T, rules Rules, examples []example) {
	t.Helper()
	for _, e := range examples {
		got, err := Compare(strings.NewReader(e.output), strings.NewReader(e.answer), rules)
		if err != nil || got.Share.String() != e.share || got.Reason.Clauses() != e.message || got.Reason.Public() != "" {
			t.Errorf("%.30q against %.30q: %v, %q, %v; want %s, %q", e.output, e.answer, got.Share, got.Reason.Clauses(), err, e.share, e.message)
		}
	}
}

func TestTokens(t *testing.T) {
	long := strings.Repeat("7", chunk)
	try(t, Rules{}, []example{
		{"29\n4 7 9\n", "29\n4 7 9\n", "1", ""},
		{"\ufeff 29 \r\n\r\n4\t7\n9", "29\n4 7 9\n", "1", ""},
		{"", "\n", "1", ""},
		{"29\n4 8 9\n", "29\n4 7 9\n", "0", "line 2, value 2: expected 7, got 8"},
		{"29\n", "29\n4 7 9\n", "0", "line 2: expected 4, got nothing"},
		{"29\n\ndone", "29\n", "0", "line 3: expected nothing more, got done"},
		{"1 2", "12", "0", "line 1: expected 12, got 1"},
		{"da", "DA", "0", "line 1: expected DA, got da"},
		{"05", "5", "0", "line 1: expected 5, got 05"},
		{long + long + "1", long + long + "1", "1", ""},
		{long + " 7", long + "7", "0", "line 1: a long value has the wrong length"},
		{long[:99] + "1", long[:99] + "2", "0", "line 1: expected …" + long[:20] + "2, got …" + long[:20] + "1"},
	})
}

func TestLines(t *testing.T) {
	const answer = "54\n7\n6\n"
	try(t, Rules{Lines: []units.Points{units.Ratio(40, 1), units.Ratio(30, 1), units.Ratio(30, 1)}}, []example{
		{"54 \r\n7\r\n6", answer, "1", ""},
		{"54", answer, "0.4", "line 2: expected 7, got nothing"},
		{"\n7\n6\n", answer, "0.6", "line 1: expected 54, got nothing"},
		{"53\n7\n6\n", answer, "0.6", "line 1: expected 54, got 53"},
		{"54\n7 7\n6\n", answer, "0.7", "line 2, value 2: expected nothing more, got 7"},
		{"54 7 6\n", answer, "0", "line 1, value 2: expected nothing more, got 7"},
		{"7\n6\n", answer, "0", "line 1: expected 54, got 7"},
		{"54\n\n7\n6\n", answer, "0.4", "line 2: expected 7, got nothing"},
		{answer + "\nbye", answer, "1", "line 5: more output than the answer has; it was not scored"},
		{"1\n2\n3\n\n4\n", "1\n2\n3\n\n4\n", "1", ""},
		{"1\n2\n3\n4\n6\n", "1\n2\n3\n4\n5\n", "0.7", "line 5: expected 5, got 6"},
		{"1\n2\n3\nx\n4\n", "1\n2\n3\n\n4\n", "0.7", "line 4: expected nothing more, got x"},
		{"1\n\n3\n", "1\n\n3\n", "1", ""},
	})
}

func TestTolerance(t *testing.T) {
	try(t, Rules{Tolerance: 1e-6}, []example{
		{"0.500001 DA", "0.5 DA", "1", ""},
		{"1000000.9", "1000000.0", "1", ""},
		{"5e-1 -0.0 2.0000001 3", "0.5 0 2 3.0", "1", ""},
		{"0.500002", "0.5", "0", "line 1: expected 0.5, got 0.500002"},
		{"10000001", "10000000", "0", "line 1: expected 10000000, got 10000001"},
		{"nan", "0.5", "0", "line 1: expected 0.5, got nan"},
		{"NaN", "NaN", "0", "line 1: expected NaN, got NaN"},
		{"-nan", "-nan", "0", "line 1: expected -nan, got -nan"},
		{"inf", "0.5", "0", "line 1: expected 0.5, got inf"},
		{"1e999", "1e308", "0", "line 1: expected 1e308, got 1e999"},
		{"0x1p-1", "0.5", "0", "line 1: expected 0.5, got 0x1p-1"},
		{"0,5", "0.5", "0", "line 1: expected 0.5, got 0,5"},
	})
}

func TestOverflow(t *testing.T) {
	if got, _ := Compare(strings.NewReader("100000000000"), strings.NewReader("1215752192"), Rules{}); got.Overflow {
		t.Error("an overflow in the answer is blamed on the output")
	}
	for output, want := range map[string]bool{"1415779149": true, "-2879188147": true, "1415779148": false, "10005713741": false, "x": false} {
		if got, _ := Compare(strings.NewReader(output), strings.NewReader("10005713741"), Rules{}); got.Overflow != want {
			t.Errorf("%s: overflow %v", output, got.Overflow)
		}
	}
}

func TestAReadErrorIsNoWrongAnswer(t *testing.T) {
	broken := errors.New("broken disk")
	answer := io.MultiReader(strings.NewReader("1 2 "), iotest.ErrReader(broken))
	if _, err := Compare(strings.NewReader("1 2 3"), answer, Rules{}); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestKattis(t *testing.T) {
	for _, c := range []struct {
		flags, output, answer string
		right                 bool
	}{
		{"", "  hello\n\nWORLD", "Hello World\n", true},
		{"", "@", "`", false},
		{"", "Ș", "ș", false},
		{"", "1.0", "1", false},
		{"case_sensitive", "hello", "Hello", false},
		{"space_change_sensitive", "a  B\n", "a  b\n", true},
		{"space_change_sensitive", "a b\n", "a  b\n", false},
		{"space_change_sensitive", "a", "a\n", false},
		{"space_change_sensitive", "a\n\n", "a\n", false},
		{"float_tolerance 1e-3", "1000.9 0.0005 yes", "1000 0 YES", true},
		{"float_absolute_tolerance 1e-3", "1000.9", "1000", false},
		{"float_relative_tolerance 1e-3", "0.0005", "0", false},
		{"float_tolerance 1e9", "nan", "0", false},
		{"float_tolerance 1e9", "x", "0", false},
		{"float_tolerance 1e9", "", "0", false},
	} {
		kattis, err := ParseKattis(strings.Fields(c.flags))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := Compare(strings.NewReader(c.output), strings.NewReader(c.answer), Rules{Kattis: kattis}); got.Share.IsZero() == c.right {
			t.Errorf("%+v: %v %s", c, got.Share, got.Reason.Clauses())
		}
	}
	for _, flags := range []string{"strict", "float_tolerance", "float_tolerance x"} {
		if _, err := ParseKattis(strings.Fields(flags)); err == nil {
			t.Errorf("%q was accepted", flags)
		}
	}
}

func TestRealsOfAnyLength(t *testing.T) {
	threes, zeros := strings.Repeat("3", 3*chunk), strings.Repeat("0", 3*chunk)
	for _, c := range []struct {
		want, got string
		right     bool
	}{
		{"0.333333", "0." + threes, true},
		{"0." + threes + " 1", "0.3333333 1", true},
		{"0.4", "0." + threes, false},
		{"1.5", zeros + "1.5" + zeros, true},
		{"1" + zeros + ".0", "1.0000000001e12288", true},
		{"1" + zeros + ".0", "2" + zeros + ".0", false},
		{"1" + zeros + ".0", "1" + zeros + "0.0", false},
		{"1.0", "0." + zeros + "1e12289", true},
		{"1" + zeros, "1" + zeros[1:] + "1", false},
		{"x" + threes, "x" + threes, true},
		{"x" + threes, "x" + threes + "3", false},
	} {
		outcome, err := Compare(strings.NewReader(c.got), strings.NewReader(c.want), Rules{Tolerance: 1e-6})
		if err != nil || outcome.Share.IsZero() == c.right {
			t.Errorf("%.20s (%d) against %.20s (%d): %+v, %v", c.got, len(c.got), c.want, len(c.want), outcome, err)
		}
	}
	kattis, _ := ParseKattis([]string{"float_tolerance", "1e-6"})
	if outcome, _ := Compare(strings.NewReader("0."+threes), strings.NewReader("0.3333333"), Rules{Kattis: kattis}); outcome.Share.IsZero() {
		t.Error(outcome.Reason.Clauses())
	}
}
