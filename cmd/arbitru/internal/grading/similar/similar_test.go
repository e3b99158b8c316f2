package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"
)

// load reads model-written sources. A name such as pupil07-2a labels a copy of pupil07.
func load(t testing.TB, sets ...string) (sources []Source) {
	t.Helper()
	for _, set := range sets {
		archive, err := txtar.ParseFile("testdata/" + set + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			user, _, _ := strings.Cut(file.Name, ".")
			sources = append(sources, Source{User: user, FileName: file.Name, Text: string(file.Data)})
		}
	}
	return sources
}

func compare(sources []Source) Comparison { return Compare(sources, Given{}) }

func wantGroups(t *testing.T, c Comparison, want ...[]string) {
	t.Helper()
	if diff := cmp.Diff(want, Groups(c.AtLeast(Threshold))); diff != "" {
		t.Errorf("groups (-want +got):\n%s", diff)
	}
}

func repeated(source Source, times int) (sources []Source) {
	for i := range times {
		source.User = fmt.Sprintf("copier%04d", i)
		sources = append(sources, source)
	}
	return sources
}

func TestNothingTocompare(t *testing.T) {
	text := load(t, "gondola")[0].Text
	for name, sources := range map[string][]Source{
		"no source": nil,
		"one user":  {{User: "a", Language: "cpp", Text: text}, {User: "a", Language: "cpp", Text: text}},
		"empty":     repeated(Source{}, 2),
		"skeletons": {{User: "a", Language: "c", Text: "int main() { return 0; }"},
			{User: "b", Language: "c", Text: "int main() {}"}},
	} {
		if pairs := compare(sources).Pairs; len(pairs) != 0 {
			t.Errorf("%s: %d pairs", name, len(pairs))
		}
	}
}

func TestIdenticalSourcesInAClassOfAnySize(t *testing.T) {
	for _, size := range []int{2, 3, 30} {
		if pairs := compare(repeated(load(t, "gondola")[0], size)).AtLeast(1); len(pairs) != size*(size-1)/2 {
			t.Errorf("class of %d: %d pairs are at 1", size, len(pairs))
		}
	}
}

func TestIdenticalTextIsListedHoweverShortOrCommon(t *testing.T) {
	for _, text := range []string{"// nothing", "int main() {}", "int main() { int a; cin >> a; cout << a + 1; }"} {
		// The 700 alone have more pairs than are kept.
		for _, size := range []int{2, 30, 700} {
			last := []Source{{User: "y", Text: "print(1)"}, {User: "z", Text: "print(1)\n"}}
			c := compare(append(repeated(Source{Language: "cpp", Text: text}, size), last...))
			groups := Groups(c.AtLeast(1))
			if len(c.Identical) != 2 || len(c.Identical[0].Users) != size || !c.Pairs[0].Identical ||
				len(groups) != 2 || len(groups[0]) != size {
				t.Errorf("%d of %q: %d texts, %d groups", size, text, len(c.Identical), len(groups))
			}
		}
	}
}

func TestCodeThatEveryoneHasIsDiscounted(t *testing.T) {
	starter := strings.Replace(generated(rand.New(rand.NewPCG(1, 1)), 100), "main()", "given()", 1)
	var class []Source
	for _, source := range append(load(t, "gondola"), load(t, "gondola-copies")[0]) {
		if strings.HasSuffix(source.FileName, ".cpp") {
			source.Text = starter + "int unused = given();\n" + source.Text
			class = append(class, source)
		}
	}
	wantGroups(t, compare(class), []string{"pupil01", "pupil01-1a"})
}

func TestOrderOfSourcesIsImmaterial(t *testing.T) {
	sources := load(t, "gondola", "gondola-copies")
	want := compare(sources)
	slices.Reverse(sources)
	if diff := cmp.Diff(want, compare(sources), cmpopts.IgnoreUnexported(Source{})); diff != "" {
		t.Error(diff)
	}
}

func TestBounds(t *testing.T) {
	c := compare(repeated(Source{Language: "c", Text: "int main() { f(1); }"}, 700))
	if len(c.Pairs) != MostPairs || c.Omitted != 700*699/2-MostPairs {
		t.Errorf("%d pairs and %d omitted", len(c.Pairs), c.Omitted)
	}
	c = compare(repeated(Source{Language: "c", Text: "int main() {" + strings.Repeat("f(a+1);", 600_000)}, 2))
	if len(c.Partial) != 2 || len(c.AtLeast(1)) != 1 {
		t.Fatalf("giant sources: %d partial, %d pairs at 1", len(c.Partial), len(c.AtLeast(1)))
	}
}

func TestMatchesFollowMovedFunctions(t *testing.T) {
	a := Source{User: "a", Language: "python", Text: `def gcd(a, b):
    while b:
        a, b = b, a % b
    return a
def digits(n):
    s = n % 10
    return s + n // 10
print(gcd(4, digits(8)))
`}
	b := Source{User: "b", Language: "python", Text: `# moved and renamed
def cifre(x):
    t = x % 10

    return x // 10 + t
def cmmdc(x, y):
    while y: x, y = y, x % y
    return x
print(cifre(5), cmmdc(1, 2), 3)
`}
	want := []Match{{Lines{1, 4}, Lines{6, 8}}, {Lines{5, 6}, Lines{2, 3}}}
	if diff := cmp.Diff(want, compare([]Source{a, b}).Pairs[0].Matches()); diff != "" {
		t.Error(diff)
	}
}

func TestDisguisedCopiesAreFound(t *testing.T) {
	honest := load(t, "gondola")
	wantGroups(t, compare(honest))
	// These are disguised too well.
	missed := []string{"pupil01-2b", "pupil01-3a", "pupil08-3a", "pupil12-3a"}
	for _, copied := range load(t, "gondola-copies") {
		if !slices.Contains(missed, copied.User) {
			original, _, _ := strings.Cut(copied.User, "-")
			wantGroups(t, compare(append(honest, copied)), []string{original, copied.User})
		}
	}
}

func TestAnyTextCanBeCompared(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split("x|1|1.|'|\"|\\|/*|//|{|}|(|)|[|;|,|:|++|+=|>|=|#define|#|if|class|`|\n| |\u00a0|\xc2|ș|(*", "|")
	for _, language := range []string{"cpp", "pascal", "python", "java", "go", "rust", "other"} {
		sources := repeated(Source{Language: language}, 60)
		for i := range sources {
			for range random.IntN(40) {
				sources[i].Text += pieces[random.IntN(len(pieces))]
			}
		}
		for _, p := range Compare(sources, Given{Prose: sources[0].Text}).Pairs {
			if !(p.Similarity > 0 && p.Similarity <= 1) || len(p.Reasons()) > int(kinds) || len(p.Matches()) > 40 {
				t.Errorf("%s: %q and %q are %v alike", language, p.A.Text, p.B.Text, p.Similarity)
			}
		}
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
