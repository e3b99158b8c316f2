package signature

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"

	"arbitru/testgen"
)

// request reads "SIGNATURE | DESCRIPTION | CHANGES", of which the last two may be left out. In the description a
// semicolon ends a line.
func request(t *testing.T, written string) Request {
	t.Helper()
	parts := append(strings.Split(written, " | "), "")
	r := Request{Signature: parts[0], Source: "sum"}
	if strings.TrimSpace(parts[1]) != "" {
		var err error
		if r.Description, err = testgen.Parse(strings.ReplaceAll(parts[1], "; ", "\n")); err != nil {
			t.Fatalf("%s: %v", written, err)
		}
	}
	if len(parts) > 3 {
		r.Changes = strings.Fields(parts[2])
	}
	return r
}

const array, matrix = "n: 1..9; a[n]: 1..9", "n: 1..9, m: 1..9; a[n][m]: 1..9"

// Each request is followed by the other language's signature, what is read, and what is written after any result.
var understood = [][4]string{
	{"long long suma(int a[], int n)", "def suma(a: list[int]) -> int", "n a", ""},
	{"long  long int suma ( const int*a , unsigned int n ) ; | " + array, "def suma(a: list[int]) -> int", "n a", ""},
	{"int f(void) {}", "def f() -> int", "", ""},
	{"bool f(int x, int a[1001], int n)", "def f(x: int, a: list[int]) -> bool", "x n a", ""},
	{"void f(int a[], int n, int b[], int m)", "def f(a: list[int], b: list[int]) -> None", "n a m b", "a b"},
	{"int f(int n, double a[][9])", "def f(a: list[list[float]]) -> int", "n a", ""},
	{"void f(int &a, int &b)", "def f(a: int, b: int) -> tuple[int, int]", "a b", "a b"},
	{"void f(int n, int &s)", "def f(n: int) -> int", "n", "s"},
	{"void f(int c, int &n) | n: 1..9, c: 1..9", "def f(c: int, n: int) -> int", "n c", "n"},
	{"void f(int a[], int n, int &mn, int &mx) | " + array, "def f(a: list[int]) -> tuple[int, int]", "n a", "mn mx"},
	{"void f(int a[], int &n) | " + array, "def f(a: list[int]) -> None", "n a", "n a"},
	{"void f(int a[], int n, int b[], int &k) | " + array, "def f(a: list[int]) -> list[int]", "n a", "k b"},
	{"void f(const int a[], int n) | " + array, "def f(a: list[int]) -> None", "n a", ""},
	{"void f(int a[], int n) | " + array + " | ", "def f(a: list[int]) -> None", "n a", ""},
	{"int f(int a[], int n) | " + array + " | a[result]", "def f(a: list[int]) -> None", "n a", "a"},
	{"int f(std::vector<int>& a) | " + array, "def f(a: list[int]) -> int", "n a", ""},
	{"void f(int a[][9], int &n, int &m) | " + matrix, "def f(a: list[list[int]]) -> None", "n m a", "n m a"},
	{
		"void f(int a[9][9], int n, int m, int b[][9]) | " + matrix + " | b[m][n]",
		"def f(a: list[list[int]]) -> list[list[int]]", "n m a", "b",
	},
	{"void f(int n, bool p[]) | n: 1..9 | p[n]", "def f(n: int) -> list[bool]", "n", "p"},
	{"int f(int a[3]) | a[3]: 0..9", "def f(a: list[int]) -> int", "a", ""},
	{"void f(char *in, char c)", "def f(in_: str, c: str) -> str", "in c", "in"},
	{"void f(string &s, int &k)", "def f(s: str) -> tuple[str, int]", "s", "s k"},
	{"const char* f(float x) | x: 1..9", "def f(x: float) -> str", "x", ""},
	{"vector<vector<int> > f(vector<string> w)", "def f(w: list[str]) -> list[list[int]]", "len(w) w", ""},
	{"def suma(a: list[int]) -> int", "long long suma(vector<long long> a)", "len(a) a", ""},
	{"def f(a: List[int], n: int) -> None: | " + array, "void f(vector<long long> &a, long long n)", "n a", "a"},
	{"f(s: str) -> tuple[bool, float]", "void f(string s, bool &result1, double &result2)", "s", "result1 result2"},
	{"def f(a: list[list[float]]) -> str | " + matrix + " | a", "string f(vector<vector<double>> &a)", "n m a", "a"},
}

func TestWhatASignatureMeans(t *testing.T) {
	for _, c := range understood {
		f, err := New(request(t, c[0]))
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
			continue
		}
		other := f.Python.Signature
		if !strings.HasPrefix(c[1], "def ") {
			other = f.Cpp.Signature
		}
		if got := [4]string{c[0], other, strings.Join(f.Reads, " "), strings.Join(f.Writes, " ")}; got != c {
			t.Errorf("got %q, want %q", got, c)
		}
	}
}

// If this fails, problems that are already stored would get other digests, and perhaps other marks. Undo the change,
// or make it only for a new key of problem.toml. Add no case to understood without a digest of its own.
func TestTheGradersNeverChange(t *testing.T) {
	hash := sha256.New()
	for i, c := range understood {
		r := request(t, c[0])
		r.FromOne = strings.Contains(r.Signature, "a[],") && i%2 == 0
		if i%5 == 0 {
			r.InputFile, r.OutputFile, r.Tolerance = "sum.in", "sum.out", 0.01
		}
		f, err := New(r)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(hash, f.Cpp.Grader, f.Call, f.Python.Grader, f.Tolerance)
	}
	const released = "b7cc6b048cfa54f999caf3bb6a53b4dc565b5b83f20637986ea323330a8ac23e"
	if got := fmt.Sprintf("%x", hash.Sum(nil)); got != released {
		t.Errorf("the graders' digest is %s", got)
	}
}

func TestFaultsNameTheParameterAndWhatToWrite(t *testing.T) {
	for written, want := range map[string]string{
		"":                             "signature: the signature cannot be read",
		"suma(int a)":                  "cannot be read",
		"int f(int a) { return a; }":   "cannot be read",
		"int f(nod *p)":                `"nod *p" has a type that is not supported`,
		"int f(int a b)":               `"int a b" has a type`,
		"int f(int a,)":                `"" has a type`,
		"int *f(int n)":                `cannot return "int *"`,
		"int f(int)":                   `"int" has no name`,
		"int f(int n = 0)":             "has a default value",
		"int f(int ș)":                 `"ș" cannot be a name`,
		"int f(int n, int n)":          "the name n twice",
		"int del(int n)":               "keeps the name del",
		"int strlen(char s[])":         "like my_strlen",
		"int f(int a[NMAX], int n)":    "in the brackets of a write a plain number",
		"int f(int a[99999][99999])":   "up to 100000000 values",
		"int f(int **a, int n)":        "int a[][101] for a matrix",
		"int f(int a[][], int n)":      "int a[][101] for a matrix",
		"int f(char w[][9], int n)":    "vector<string> w for several",
		"int f(int a[], int x, int y)": "which parameter is the length of a",
		"def f(n) -> int":              `"n" needs one of these types`,
		"def f(a: list) -> int":        `"a: list" needs one of these types`,
		"def f(n: int)":                "say what f returns",
		"def f(new: int) -> int":       "keeps the name new",

		"int f(int v[], int n) | " + array:                      "has a, which is no parameter; the parameters are: v, n",
		"int f(int a[], int n, int x) | " + array:               "has no x",
		"int f(int a[]) | " + array:                             "add the parameter int n",
		"int f(int a, int n) | " + array:                        "write it like a: 1..100",
		"int f(int x) | x: 0..1 decimals 2":                     "does not suit its type",
		"int f(int n) | n: 1..10^12":                            "n can be 1000000000000, which does not fit in int",
		"int f(unsigned n) | n: -1..1":                          "n can be -1",
		"void f(int *s) | s: 1..9":                              "write int &s",
		"void f(int n, int *s) | n: 1..9":                       "write int &s for a value",
		"int f(int a[][8], int n, int m) | " + matrix:           "declare it as a[][9]",
		"int f(int a[], int n) | n: 2..9; a[n-1]: 1..9":         "one name or one number",
		"int f(int x, int n) | n: 1..9; repeat n;   x: 1..9":    "line 2 of the description",
		"int f(vector<int> a) | a[1..9]: 1..9 until 0":          "line 1 of the description",
		"void f(int a[], int n, int b[]) | " + array:            `changes: b is not in the input`,
		"void f(int a[], int n) | " + array + " | v":            `changes: "v" is listed as changed`,
		"void f(int a[], int n) | " + array + " | a[k]":         `changes: "a[k]" is not understood`,
		"void f(vector<int> a) | " + array + " | a":             "changes: the function cannot change a",
		"int f(" + strings.Repeat("int a, ", 30) + "int b)":     "too long",
		"int f(" + strings.Repeat("vector<", 10_000) + "int b)": "too long",
	} {
		_, err := New(request(t, written))
		if fault, ok := errors.AsType[*Fault](err); !ok || !strings.Contains(fault.Key+": "+err.Error(), want) {
			t.Errorf("%.80s\ngot %v, want %q", written, err, want)
		}
	}
}

func TestAPastedSignatureMayHaveOddSpaces(t *testing.T) {
	f, err := New(Request{Signature: "int\u00a0f(int\u00a0a,\r\n\tint b)\r\n{\r\n"})
	if err != nil || f.Cpp.Signature != "int f(int a, int b)" {
		t.Errorf("got %v", err)
	}
}

func TestStarters(t *testing.T) {
	f, err := New(Request{Signature: "bool f(int a[], int n, string &s)", FromOne: true, Forbid: []string{"str"}})
	if err != nil {
		t.Fatal(err)
	}
	const cpp = "#include <string>\nusing namespace std;\n\n// a[1] ... a[n]\nbool f(int a[], int n, string &s) {\n" +
		"    return false;\n}\n"
	if f.Cpp.Starter != cpp || f.Python.Starter != "def f(a, s):\n    return False\n" {
		t.Errorf("got\n%s\n%s", f.Cpp.Starter, f.Python.Starter)
	}
	for key, r := range map[string]Request{
		"forbid":     {Signature: "int f(int max)", Forbid: []string{"max"}},
		"index_from": {Signature: "int f(vector<int> a)", FromOne: true},
	} {
		_, err := New(r)
		if fault, ok := errors.AsType[*Fault](err); !ok || fault.Key != key {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func FuzzNew(f *testing.F) {
	for _, c := range understood {
		written, _, _ := strings.Cut(c[0], " | ")
		f.Add(written, "a[n]", false)
		f.Add(written, "", true)
	}
	described, _ := testgen.Parse("n: 1..9, m: 1..9\na[n]: 1..9")
	f.Fuzz(func(t *testing.T, written, changes string, describes bool) {
		r := Request{Signature: written, Changes: strings.Fields(changes)}
		if describes {
			r.Description = described
		}
		got, err := New(r)
		if _, ok := errors.AsType[*Fault](err); !ok && strings.Contains(got.Cpp.Grader+got.Python.Grader, "%!") {
			t.Errorf("a grader of %q is malformed", written)
		}
	})
}
