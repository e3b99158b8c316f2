package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func repeated(source Source, times int) (sources []Source) {
	for i := range times {
		source.User = fmt.Sprintf("copier%04d", i)
		sources = append(sources, source)
	}
	return sources
}

func TestNothingToCompare(t *testing.T) {
	text := load(t, "gondola")[0].Text
	for name, sources := range map[string][]Source{
		"no source": nil,
		"one user":  {{User: "a", Language: "cpp", Text: text}, {User: "a", Language: "cpp", Text: text}},
		"empty":     repeated(Source{}, 2),
		"skeletons": {{User: "a", Language: "c", Text: "int main() { return 0; }"},
			{User: "b", Language: "c", Text: "int main() {}"}},
	} {
		if pairs := Compare(sources).Pairs; len(pairs) != 0 {
			t.Errorf("%s: %d pairs", name, len(pairs))
		}
	}
}

func TestIdenticalSourcesInAClassOfAnySize(t *testing.T) {
	for _, size := range []int{2, 3, 30} {
		if pairs := Compare(repeated(load(t, "gondola")[0], size)).AtLeast(1); len(pairs) != size*(size-1)/2 {
			t.Errorf("class of %d: %d pairs are at 1", size, len(pairs))
		}
	}
}

func TestIdenticalTextIsListedHoweverShortOrCommon(t *testing.T) {
	for _, text := range []string{"// nothing", "int main() {}", "int main() { int a; cin >> a; cout << a + 1; }"} {
		// The 700 alone have more pairs than are kept.
		for _, size := range []int{2, 30, 700} {
			last := []Source{{User: "y", Text: "print(1)"}, {User: "z", Text: "print(1)\n"}}
			c := Compare(append(repeated(Source{Language: "cpp", Text: text}, size), last...))
			groups := Groups(c.AtLeast(1))
			if len(c.Identical) != 2 || len(c.Identical[0].Users) != size || !c.Pairs[0].Identical ||
				len(groups) != 2 || len(groups[0]) != size {
				t.Errorf("%d of %q: %d texts, %d groups", size, text, len(c.Identical), len(groups))
			}
		}
	}
}

func TestShortProgramsAccuseNoOne(t *testing.T) {
	const program = `int main() { int n, x, s = 0, m = 0; cin >> n;
		for (int i = 0; i < n; i++) { cin >> x; s += x; if (x > m) m = x; } cout << s - m; }`
	c := Compare([]Source{
		{User: "a", Language: "cpp", Text: program},
		{User: "b", Language: "cpp", Text: strings.ReplaceAll(program, "x", "v")},
	})
	if len(c.Pairs) != 1 || len(c.AtLeast(Threshold)) != 0 || len(Groups(c.Pairs)) != 0 || c.Short != 2 {
		t.Fatalf("%d short sources, pairs %v", c.Short, c.Pairs)
	}
}

func TestStarterCodeIsDiscounted(t *testing.T) {
	starter := strings.Replace(generated(rand.New(rand.NewPCG(1, 1)), 100), "main()", "given()", 1)
	var class []Source
	for _, source := range append(load(t, "gondola"), load(t, "gondola-copies")[0]) {
		if strings.HasSuffix(source.FileName, ".cpp") {
			source.Text = starter + "int unused = given();\n" + source.Text
			class = append(class, source)
		}
	}
	got, want := Groups(Compare(class).AtLeast(Threshold)), [][]string{{"pupil01", "pupil01-1a"}}
	if !cmp.Equal(got, want) {
		t.Errorf("groups %v, want %v", got, want)
	}
}

func TestOrderOfSourcesIsImmaterial(t *testing.T) {
	sources := load(t, "gondola", "gondola-copies")
	want := Compare(sources)
	slices.Reverse(sources)
	if diff := cmp.Diff(want, Compare(sources), cmp.AllowUnexported(Source{})); diff != "" {
		t.Error(diff)
	}
}

func TestBounds(t *testing.T) {
	c := Compare(repeated(Source{Language: "c", Text: "int main() { f(1); }"}, 700))
	if len(c.Pairs) != MostPairs || c.Omitted != 700*699/2-MostPairs {
		t.Errorf("%d pairs and %d omitted", len(c.Pairs), c.Omitted)
	}
	c = Compare(repeated(Source{Language: "c", Text: "int main() {" + strings.Repeat("f(a+1);", 600_000)}, 2))
	if len(c.Partial) != 2 || len(c.AtLeast(1)) != 1 {
		t.Fatalf("giant sources: %d partial, %d pairs at 1", len(c.Partial), len(c.AtLeast(1)))
	}
}

func TestMatchesFollowMovedFunctions(t *testing.T) {
	a := Source{Language: "python", Text: `def gcd(a, b):
    while b:
        a, b = b, a % b
    return a
def digits(n):
    s = n % 10
    return s + n // 10
print(gcd(4, digits(8)))
`}
	b := Source{Language: "python", Text: `# moved and renamed
def cifre(x):
    t = x % 10

    return x // 10 + t
def cmmdc(x, y):
    while y: x, y = y, x % y
    return x
print(cifre(5), cmmdc(1, 2), 3)
`}
	want := []Match{{Lines{2, 4}, Lines{7, 8}}, {Lines{6, 7}, Lines{3, 5}}}
	if diff := cmp.Diff(want, Pair{A: &a, B: &b}.Matches()); diff != "" {
		t.Error(diff)
	}
}

// generated makes a program of about 25 bytes a statement, from few enough forms that all pairs share some.
func generated(random *rand.Rand, statements int) string {
	var text strings.Builder
	text.WriteString("int main() {\n")
	forms := []string{
		"  %c = %c + %c * %d;\n", "  if (%c < %c) %c -= %d;\n",
		"  cout << %c - %c / %c %% %d;\n", "  while (%c > %c) %c /= %d;\n",
	}
	for range statements {
		variable := func() int { return 'a' + random.IntN(8) }
		fmt.Fprintf(&text, forms[random.IntN(len(forms))], variable(), variable(), variable(), random.IntN(30))
	}
	return text.String() + "}\n"
}

// The benchmark lies outside this package, as it lays out the page too.
var Load, Generated = load, generated
