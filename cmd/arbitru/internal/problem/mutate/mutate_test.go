package mutate

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const inC = `#include <stdio.h>
#include <stdlib.h>
#define INF 2000000000
int a[105], best = -INF;
int main(void) {
	int n, m, at = 0;
	long long sum = 0;
	scanf("%d %d", &n, &m);
	for (int i = 1; i <= n; i++) {
		scanf("%d", &a[i]);
		sum += abs(a[i]);
		if (a[i] > best) { best = a[i]; at = i; }
	}
	while (m > 9) m /= 10;
	printf("%lld %d %d %d\n", sum, best, at, m);
	return 0;
}
`

const shortEnoughForEveryBoldChange = `#include <stdio.h>
int main(void) {
	int x, best = -9, at = 0;
	scanf("%d", &x);
	if (x > best) { best = x; at = x + 1; }
	printf("%d %d\n", best, at);
}
`

const inCpp = `#include <algorithm>
#include <cstdio>
#include <map>
#define int long long
#define FOR(i, n) for (int i = 0; i < n; i++)
struct P { int x; bool operator==(const P &o) const { return x == o.x; } };
constexpr int twice(int x) { return 2 * x; }
signed main() {
	int n, x, low = 1e18;
	std::map<int, int> seen;
	scanf("%lld", &n);
	FOR(i, n) { scanf("%lld", &x); seen[x]++; low = std::min(low, x * x); }
	P p{n}, q{twice(1)};
	switch (n) { case 1: low++; break; }
	printf("%lld %d\n", low, p == q);
}
`

const inPython = `INF = float('inf')
def main():
    """Învață."""
    n, *a = map(int, input().split())
    low, total = INF, 0
    for i in range(n):
        total += a[i] * 2
        if a[i] < low and a[i] != 0:
            low = a[i]
    print(low, total)
if __name__ == "__main__":
    main()
`

// A change is one mutant with an input, and what the mutant prints for it; "" if it crashes.
type change struct{ now, input, output string }

func TestEachSwitchMakesItsChange(t *testing.T) {
	for _, c := range []struct {
		language, source string
		find             func(language, text string) (*Source, error)
		changes          []change
	}{
		{"c", inC, Slips, []change{
			{"", "3 123 -5 7 7", "19 7 2 1"},
			{"a[i] >= best", "3 123 -5 7 7", "19 7 3 1"},
			{"i < n", "3 123 -5 7 7", "12 7 2 1"},
			{"a[i]", "3 123 -5 7 7", "9 7 2 1"},
			{"sum = (signed)(sum + abs(a[i]));", "2 1 2000000000 2000000000", "-294967296 2000000000 1 1"},
			{"best = 0", "1 1 -5", "5 0 0 1"},
			{"if (m > 9)", "1 123 5", "5 5 1 12"},
			{"a[50]", "50 1" + strings.Repeat(" 1", 50), ""},
		}},
		{"c", shortEnoughForEveryBoldChange, BoldChanges, []change{
			{"(x > best) && !(x < 0)", "-5", "-9 0"},
			{"best + 1", "7", "7 8"},
			{"x", "7", "7 7"},
		}},
		{"cpp", inCpp, Slips, []change{
			{"", "2 100000 200000", "10000000000 1"},
			{"low = 1000000000", "2 100000 200000", "1000000000 1"},
			{"(signed)(x * x)", "1 100000", "1410065409 0"},
			{"(x * x)", "2 2 3", "9 1"},
		}},
		{"python", inPython, Slips, []change{
			{"", "3 4 0 3", "3 14"},
			{"True", "3 4 0 3", "0 14"},
			{"range(n - 1)", "3 4 0 3", "4 8"},
			{"1000000000, 0", "1 2000000000", "1000000000 4000000000"},
			{"int32(a[i] * 2)", "1 2000000000", "2000000000 -294967296"},
		}},
	} {
		source := must(c.find(c.language, c.source))
		before := len(source.Mutants)
		command := build(t, c.language, source)
		if before-len(source.Mutants) > 4 {
			t.Errorf("%d of %d mutants in %s are left", len(source.Mutants), before, c.language)
		}
		for _, change := range c.changes {
			var chosen []int
			if at := slices.IndexFunc(source.Mutants, change.is); at >= 0 {
				chosen = []int{at}
			} else if change.now != "" {
				t.Errorf("%s has no mutant %q", c.language, change.now)
				continue
			}
			run := exec.CommandContext(t.Context(), command[0], command[1:]...)
			run.Env, run.Stdin = append(os.Environ(), source.Setting(chosen...)), strings.NewReader(change.input)
			if output, _ := run.Output(); strings.TrimSpace(string(output)) != change.output {
				t.Errorf("%s with %q prints %q, want %q", c.language, change.now, output, change.output)
			}
		}
	}
}

func (c change) is(m Mutant) bool { return c.now != "" && m.Now == c.now }

type rewriting interface {
	Program() string
	DropRefused(log string) bool
}

// build drops what the compiler refuses, such as an order among structures that have none.
func build(t *testing.T, language string, source rewriting) (command []string) {
	dir := t.TempDir()
	file := "main." + map[string]string{"c": "c", "cpp": "cpp", "python": "py"}[language]
	for {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(source.Program()), 0o600); err != nil {
			t.Fatal(err)
		} else if language == "python" {
			return []string{"python3", filepath.Join(dir, file)}
		}
		compile := exec.CommandContext(t.Context(), map[string]string{"c": "gcc", "cpp": "g++"}[language], "-w", file)
		compile.Dir = dir
		log, err := compile.CombinedOutput()
		if err == nil {
			return []string{filepath.Join(dir, "a.out")}
		} else if !source.DropRefused(string(log)) {
			t.Fatalf("nothing is blamed for\n%s", log)
		}
	}
}

func TestSourcesPastTheLimitsAreRefused(t *testing.T) {
	deep := "int main() { return " + strings.Repeat("(", 5000) + "0" + strings.Repeat(")", 5000) + "; }"
	if _, err := Slips("c", deep); !errors.Is(err, ErrTangled) {
		t.Errorf("5,000 brackets give %v", err)
	}
	if _, err := Slips("c", strings.Repeat("int a;\n", 10_000)); err == nil {
		t.Error("70 KB are taken")
	}
	if _, err := Slips("pascal", "begin end."); !errors.Is(err, ErrLanguage) {
		t.Errorf("Pascal gives %v", err)
	}
}

// Whatever part of a source is missing, it is read, and written again with no change of its own.
func TestBrokenSourcesAreRead(t *testing.T) {
	for language, text := range map[string]string{"c": inC, "cpp": inCpp, "python": inPython} {
		for at := 0; at < len(text)-9; at += 11 {
			finds := []func(language, text string) (*Source, error){Slips, BoldChanges}
			if language == "python" {
				finds = finds[:1]
			}
			for _, find := range finds {
				if source := must(find(language, text[:at]+text[at+9:])); len(source.Program()) < len(text)-9 {
					t.Fatalf("%s loses text without the bytes from %d", language, at)
				}
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
