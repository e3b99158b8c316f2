package diagnose

import (
	"testing"

	"arbitru/judge"
)

func TestSlipsAreToldFromWrongValues(t *testing.T) {
	const source = `Suma Da DA NU este prim, nu este prim`
	for _, c := range []struct{ expected, got, slip string }{
		{"5", "Suma 5", "words"},
		{"DA", "Da", "letter_case"},
		{"00:01:00", " 0: 1: 0", "zeros"},
		{"3.14", "3.141593", "decimals"},
		{"3.142", "3.14", "decimals"},
		{"4", "4.0", "decimals"},
		{"1234567", "1.23457e+06", "exponent"},
		{"1 2 3", "123", "separator"},
		{"1 2 3", "[1, 2, 3]", "signs"},
		{"1,2", "1 2", "signs"},
		{"min 1 max 2", "1 2", "words"},
		{"numarul este prim", "este prim", "words"},
		{"x=1", "x = 1", "spaces"},

		{"DA", "NU", ""},
		{"NU", "NU NU", ""},
		{"nu este prim", "este prim", ""},
		{"3.50", "3", ""},
		{"3.14", "3.15", ""},
		{"5", "-5", ""},
		{"1 2 3", "0 1 2 3", ""},
		{"10", "100", ""},
		{"100000000000000000001", "100000000000000000002", ""},
		{"5", "", ""},
	} {
		compared := comparison{expected: c.expected, got: c.got, ignoresSpaces: true, source: source, vocabulary: vocabulary{}}
		compared.vocabulary.learn(textsOf(atomsOf("DA NU nu este prim "+c.expected, 0)))
		named := ""
		for _, s := range compared.slips(judge.Trial{}) {
			named = s.name
		}
		if named != c.slip {
			t.Errorf("%q for %q is the slip %q, want %q", c.got, c.expected, named, c.slip)
		}
	}
}
