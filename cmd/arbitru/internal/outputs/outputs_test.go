package outputs

import "testing"

func TestTheFirstDifference(t *testing.T) {
	for _, c := range []struct {
		expected, got string
		agreed        int
		want          [2]string
		ofSpaces      bool
	}{
		{"1 2 3\n", "1\n2 4\n", 0, [2]string{"3", "4"}, false},
		{"0.5 7\n", "0.50001 8\n", 1, [2]string{"7", "8"}, false},
		{"1 2\n", "1\n", 0, [2]string{"2", ""}, false},
		{"", "x", 0, [2]string{"", "x"}, false},
		{"1 2\n", "1  2\n", 0, [2]string{" ", "  "}, true},
		{"1\n", "1", 0, [2]string{"\n", ""}, true},
	} {
		d, differs := FirstDifference(c.expected, c.got, c.agreed)
		if got := [2]string{d.Expected.In(c.expected), d.Got.In(c.got)}; !differs || got != c.want || d.OfSpaces != c.ofSpaces {
			t.Errorf("%q and %q differ in %q, %+v", c.expected, c.got, got, d)
		}
	}
	if d, differs := FirstDifference("1 2\n", "1 2\n", 0); differs {
		t.Errorf("equal texts differ at %+v", d)
	}
}
