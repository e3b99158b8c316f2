package similar

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReasonsGiveOnlyWhatFewOthersHave(t *testing.T) {
	const original = `int main() {
  int suma, ultimaCifra, n; // citesc nuamrul
  cin >> n; suma = 0; // de la tablă
  while (n > 0) { ultimaCifra  = n % 10; suma += ultimaCifra; n /= 10; }
  cout << suma << "gata tema";
}`
	class := classOfCpp(t, 10)
	for i := range class {
		class[i].Text += "int suma; // de la tablă\n"
		class[i].WrongOutputs = []string{"1: 0"}
	}
	a, b := cpp("a", original), cpp("b", "\n"+strings.ReplaceAll(original, "suma = 0;", "suma = 0; n = abs(n);"))
	a.Text, b.Text = a.Text+" // grupa 1", b.Text+" // grupa 2"
	a.WrongOutputs, b.WrongOutputs = []string{"1: 0", "2: 7"}, []string{"1: 0", "2: 7"}
	want := []Reason{
		{Kind: Steps, Count: 7, OutOf: 8},
		{Kind: Comments, Examples: []Example{{"// citesc nuamrul", 2, 3}}},
		{Kind: Strings, Examples: []Example{{`"gata tema"`, 5, 6}}},
		{Kind: Names, Examples: []Example{{"ultimaCifra", 2, 3}}},
		{Kind: Spacing, Examples: []Example{{"", 4, 5}}},
		{Kind: Outputs, Count: 2},
	}
	pairs := compare(append(class, a, b)).Pairs
	if diff := cmp.Diff(want, pairs[0].Reasons()); diff != "" {
		t.Error(diff)
	}
	for _, pair := range pairs[1:] {
		for _, reason := range pair.Reasons() {
			if reason.Kind == Outputs || reason.Kind == Comments {
				t.Errorf("%s and %s: %v", pair.A.User, pair.B.User, reason)
			}
		}
	}
}

func TestWaysToSayOneThingHaveOneShape(t *testing.T) {
	for _, c := range []struct {
		language, a, b string
		same           bool
	}{
		{"cpp", "f(n); for (int i = 0; i < n; i++) {}", "f(n); k = 0; while (n > k) { k += 1; }", true},
		{"cpp", "s = s + x;", "t = (y + t);", true},
		{"cpp", "s = s - x;", "s = x - s;", false},
		{"cpp", "x = abs(x);", "x = sqrt(x);", false},
		{"cpp", "f(x);", "int unused = 5; long long x; f(x); return 0;", true},
		{"pascal", "x := x + 1; s := s - x", "BEGIN Inc(Y); { y } dec(t, y) END", true},
		{"python", "if a > b:\n  a -= b", "if y < x: x = x - y # less", true},
	} {
		program := func(text string) uint64 {
			return profileOf(&Source{Language: c.language, Text: text}, &given{}).program
		}
		if same := program(c.a) == program(c.b); same != c.same || program(c.a) == 0 {
			t.Errorf("%q and %q: same is %v", c.a, c.b, same)
		}
	}
}
