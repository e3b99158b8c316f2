package similar

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const tenLineProgram = `#include <iostream>
using namespace std;
int main() {
    int n, x, s = 0, m = 0;
    cin >> n;
    for (int i = 0; i < n; i++) {
        cin >> x; s += x % 10 * 2;
        if (x > m) m = x; }
    cout << s - m << endl;
}`

func cpp(user, text string) Source { return Source{User: user, Language: "cpp", Text: text} }

// classOfCpp returns honest sources.
func classOfCpp(t *testing.T, size int) []Source {
	isOther := func(s Source) bool { return !strings.HasSuffix(s.FileName, ".cpp") }
	return slices.DeleteFunc(load(t, "gondola"), isOther)[1 : size+1]
}

// typed leaves out the blanks around some operators, as one who types a text from the board does.
func typed(text string, seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for _, operator := range []string{"=", ">>", "<<", "<", "+=", "%"} {
		if random.IntN(2) == 0 {
			text = strings.ReplaceAll(text, " "+operator+" ", operator)
		}
	}
	return text
}

func renamed(text, suffix string) string {
	return regexp.MustCompile(`\b([a-z]|ant|dant|dmax|pmax)\b([^"])`).ReplaceAllString(text, "${1}"+suffix+"$2")
}

func TestAShortCopyWithOtherSpacingOrCommentsIsListed(t *testing.T) {
	const shorter = "int main() { int n, s = 0; cin >> n; while (n > 0) { s += n % 10; n /= 10; } cout << s; }"
	for _, original := range []string{tenLineProgram, shorter} {
		for _, copied := range []string{"// tema mea\n" + original, strings.ReplaceAll(original, " = ", "=")} {
			for _, others := range []int{0, 3, 15} {
				c := compare(append(classOfCpp(t, others), cpp("a", original), cpp("b", copied)))
				wantGroups(t, c, []string{"a", "b"})
			}
		}
	}
}

func TestTheOnlyWayToWriteAProgramAccusesNoOne(t *testing.T) {
	c := compare([]Source{
		cpp("a", "int main() { int a, b; cin >> a >> b; cout << a + b; }"),
		cpp("b", "int main(){long long a,b;cin>>a>>b;cout<<a+b;return 0;}"),
		cpp("c", "int main() { int x, y; cin >> x >> y; cout << x + y; }"),
	})
	wantGroups(t, c)
	if diff := cmp.Diff([]CommonCode{{Users: []string{"a", "b"}}}, c.Common); diff != "" {
		t.Error(diff)
	}
}

func TestLinesFromTheBoardAccuseNoOne(t *testing.T) {
	for name, c := range map[string]struct {
		typists, others int
		text            func(i int) string
	}{
		"all typed them":  {25, 0, func(i int) string { return typed(tenLineProgram, i) }},
		"most typed them": {18, 8, func(i int) string { return typed(tenLineProgram, i) }},
		"a small class":   {6, 0, func(i int) string { return typed(tenLineProgram, i) }},
		"one formatter":   {25, 2, func(i int) string { return fmt.Sprintf("// elev%d\n%s", i, tenLineProgram) }},
	} {
		t.Run(name, func(t *testing.T) {
			class := classOfCpp(t, c.others)
			for i := range c.typists {
				class = append(class, cpp(fmt.Sprint("typist", i), c.text(i)))
			}
			comparison := compare(class)
			wantGroups(t, comparison)
			if len(comparison.Common) != 1 || len(comparison.Common[0].Users) != c.typists {
				t.Errorf("common code: %v", comparison.Common)
			}
		})
	}
}

func TestManyCopiesDoNotHideTheirSource(t *testing.T) {
	long := load(t, "gondola")[0].Text
	for name, copyOf := range map[string]func(i int) string{
		"short, with a comment": func(i int) string { return fmt.Sprintf("%s // elev%d", tenLineProgram, i) },
		"long, renamed":         func(i int) string { return renamed(long, fmt.Sprint(i)) },
		"long, typed again":     func(i int) string { return typed(long, i) },
		"long, padded":          func(i int) string { return fmt.Sprintf("%sint unused%d = %[2]d;", long, i) },
	} {
		for _, copies := range []int{4, 50} {
			t.Run(fmt.Sprint(name, copies), func(t *testing.T) {
				class, want := classOfCpp(t, 15), []string{}
				for i := range copies {
					want = append(want, fmt.Sprintf("copier%02d", i))
					class = append(class, cpp(want[i], copyOf(i)))
				}
				wantGroups(t, compare(class), want)
			})
		}
	}
}

func TestEditedCopiesAreOneGroup(t *testing.T) {
	original := generated(rand.New(rand.NewPCG(5, 6)), 20)
	class, want := classOfCpp(t, 15), []string{}
	for i := range 8 {
		want = append(want, fmt.Sprint("copier", i))
		lines := slices.Insert(strings.Split(original, "\n"), 2*i+1, fmt.Sprintf("a = a + %d - %[1]d;", i))
		class = append(class, cpp(want[i], renamed(strings.Join(lines, "\n"), fmt.Sprint(i))))
	}
	wantGroups(t, compare(class), want)
}

func TestPairingsOfTextbookAlgorithmsAccuseNoOne(t *testing.T) {
	sorts := []string{
		"for (i = 1; i < n; i++) for (j = i + 1; j <= n; j++) if (v[i] > v[j]) { t = v[i]; v[i] = v[j]; v[j] = t; }",
		"do { t = 0; for (i = 1; i < n; i++) if (v[i] > v[i+1]) { swap(v[i], v[i+1]); t = 1; } } while (t);",
		"for (i = 2; i <= n; i++) { t = v[i]; j = i - 1; while (j && v[j] > t) { v[j+1] = v[j]; j--; } v[j+1] = t; }",
		"sort(v + 1, v + n + 1);",
	}
	divisors := []string{
		"a = v[1]; b = v[n]; while (b) { t = a % b; a = b; b = t; }",
		"a = v[1]; b = v[n]; while (a != b) if (a > b) a -= b; else b -= a;",
		"for (a = v[1]; v[1] % a || v[n] % a; a--);",
		"a = __gcd(v[1], v[n]);",
	}
	var class []Source
	for i, sorting := range sorts {
		for j, divisor := range divisors {
			class = append(class, cpp(fmt.Sprint(i, j), "int v[1001], n, i, j, t, a, b;\nint main() {\n"+
				"cin >> n; for (i = 1; i <= n; i++) cin >> v[i];\n"+sorting+"\n"+divisor+"\ncout << a; }"))
		}
	}
	wantGroups(t, compare(class))
}

func TestWhatTheProblemGivesIsNoEvidence(t *testing.T) {
	const sum = "int main() { int a, b; cin >> a >> b; cout << a + b; }"
	const said = "Suma celor două numere citite este egală cu"
	long := load(t, "gondola")[0].Text
	starter := strings.Replace(long, "main()", "given()", 1)
	for name, c := range map[string]struct {
		given Given
		a, b  string
	}{
		"a starter":         {Given{Sources: []Source{cpp("", starter)}}, starter + sum, starter + "int main() { f(); }"},
		"a bare starter":    {Given{Sources: []Source{cpp("", "int f() {}")}}, "int f() {}", "int f() {}"},
		"a solution":        {Given{Sources: []Source{cpp("", long)}}, long, long},
		"a solution, typed": {Given{Sources: []Source{cpp("", long)}}, typed(long, 1), renamed(long, "_")},
		"quoted code":       {Given{Prose: "Like this:\n```\n" + long + "```"}, long, typed(long, 1)},
		"a sentence":        {Given{Prose: "Print `" + said + "`."}, sum + "// " + said, "/* " + said + " */" + sum},
	} {
		t.Run(name, func(t *testing.T) {
			class := append(classOfCpp(t, 3), cpp("a", c.a), cpp("b", c.b))
			wantGroups(t, compare(class), []string{"a", "b"})
			wantGroups(t, Compare(class, c.given))
		})
	}
}

func TestAnEditorsTemplateIsNoEvidence(t *testing.T) {
	for header, want := range map[string][][]string{
		"/* Welcome to GDB Online.\n Code, compile, run and debug from anywhere in the world. */": nil,
		"/* Am făcut tema azi-noapte și sper că merge pe toate testele */":                        {{"a", "b"}},
	} {
		const sum = "\nint main() { int a, b; cin >> a >> b; cout << a + b; }"
		class := append(classOfCpp(t, 10), cpp("a", header+sum), cpp("b", header+renamed(sum, "1")))
		wantGroups(t, compare(class), want...)
	}
}

func TestASharedHeadingDoesNotOutweighDifferentPrograms(t *testing.T) {
	class := classOfCpp(t, 12)
	for line := range 10 {
		heading := fmt.Sprintf("// rândul al %d-lea din antetul pe care îl pun la fiecare temă\n", 10+line)
		class[0].Text, class[1].Text = heading+class[0].Text, heading+class[1].Text
	}
	wantGroups(t, compare(class))
}

func TestTwoWhoShareALanguageShareNothingRare(t *testing.T) {
	wantGroups(t, compare(append(classOfCpp(t, 20),
		Source{User: "a", Language: "pascal", Text: "var f, g: text; n: longint; begin assign(f, 'a.in'); reset(f);\n" +
			"assign(g, 'a.out'); rewrite(g); read(f, n); writeln(g, n * (n + 1) div 2); close(f); close(g) end."},
		Source{User: "b", Language: "pascal", Text: "var f, g: text; n, s, i: longint; begin assign(f, 'a.in'); reset(f);\n" +
			"assign(g, 'a.out'); rewrite(g); read(f, n); for i := 1 to n do s := s + i; write(g, s); close(g) end."},
	)))
}
