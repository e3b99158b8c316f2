package strengthen

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// newInputs gives the inputs of the new tests that are files, without their last line feed.
func newInputs(result Result) (inputs []string) {
	for _, test := range result.Tests {
		if test.File != "" {
			inputs = append(inputs, strings.TrimSpace(string(result.Files[test.File])))
		}
	}
	return inputs
}

// asking is a C program that reads three numbers, or fewer, and answers YES if a condition holds after some steps.
func asking(steps, condition string) string {
	return fmt.Sprintf(`#include <stdio.h>
int main(void) {
    long long n, b = 0, c = 0, s = 0;
    scanf("%%lld %%lld %%lld", &n, &b, &c);
    %s
    puts(%s ? "YES" : "NO");
}
`, steps, condition)
}

func TestSeveralInputsWithARareAnswerAreAdded(t *testing.T) {
	slow(t)
	const divisors = "for (long long d = 1; d * d <= n; d++) if (n % d == 0) s += d * d < n ? d + n / d : d;"
	for _, c := range []struct {
		name, describe, file, model string
		inputs, want                int
	}{
		{"perfect", "n: 1..10^9", "m.c", asking(divisors, "s == 2 * n"), 150, 4},
		{"prime", "n: 1..10^9", "m.c", asking(divisors, "s == n + 1"), 20, 5},
		{"right triangle", "a: 1..10^9, b: 1..10^9, c: 1..10^9", "m.c", asking("", "n * n + b * b == c * c"), 200, 3},
		{"constant", "n: 1..10^9", "m.c", asking("", "n == 2024"), 20, 1},
		{"hidden constant", "n: 1..10^9, b: 1..10^9", "m.c", asking("s = n + b;", "s - 77 == 987654"), 80, 2},
		{"palindrome", `s[20..99]: "a-z"`, "m.py", "s = input()\nprint('YES' if s == s[::-1] else 'NO')\n", 15, 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			// With a seed of their own, the old tests are not drawn anew to stop a guess.
			manifest := fmt.Sprintf("model = %q\ninput.describe = '%s'\ntests = [{seed = 1}]", c.file, c.describe)
			result := strengthened(t, problem(t, manifest, c.file, c.model, "no.py", "print('NO')\n"), c.inputs)
			if result.Problem == nil {
				t.Fatal("no test was added")
			}
			rare := 0
			for _, test := range judged(t, result.Problem, "no.py").Tests {
				rare += oneIf(test.Share.IsZero())
			}
			if rare < c.want {
				t.Errorf("%d tests have the answer YES, want %d; the new inputs are %q", rare, c.want, newInputs(result))
			}
		})
	}
}

func TestAModelThatCrashesOnAScoutedInputIsReported(t *testing.T) {
	p := problem(t, "model = 'm.c'\ninput.describe = 'n: 1..10^9'\ntests = [{count = 1}]",
		"m.c", asking("if (n == 4095) return 1;", "n % 2"))
	// With few inputs, one core may use them all up while the other is kept waiting.
	if found := strengthened(t, p, 200).Disagreements; len(found) != 1 || string(found[0].Input) != "4095\n" {
		t.Errorf("got %+v", found)
	}
}

func TestManySmallCasesAreJoinedInOneTest(t *testing.T) {
	slow(t)
	p := problem(t, `
model = "sign.c"
input.describe = "t: 1..100\nrepeat t\n  x: -99..99"
tests = [{with = "t: 1, x: 50"}]
`, "sign.c", `#include <stdio.h>
int main(void) {
    int t, x;
    for (scanf("%d", &t); t-- && scanf("%d", &x);) printf("%d\n", x < 0 ? -1 : x > 0);
}
`)
	result := strengthened(t, p, 30)
	isJoined := func(test Test) bool { return strings.Contains(fmt.Sprint(test.Reasons()), "many small cases") }
	if !slices.ContainsFunc(result.Tests, isJoined) {
		t.Errorf("no test joins cases: %q", newInputs(result))
	}
}

func TestAMutantThatSpoilsTheProgramCostsOnlyItself(t *testing.T) {
	slow(t)
	// The switch that turns true into 0 makes the flag an int, which no compiler refuses, but which is printed as 1.
	const model = `#include <iostream>
int main() {
    int n;
    std::cin >> n;
    %s flag = true;
    std::cout << std::boolalpha << flag << (n > 4);
}
`
	count := func(typeName string) int {
		return strengthened(t, problem(t, "model = 'flag.cpp'"+weakEcho, "flag.cpp", fmt.Sprintf(model, typeName)), 1).Mutants
	}
	if sound, spoilt := count("bool"), count("auto"); spoilt != sound-1 || spoilt == 0 {
		t.Errorf("%d of %d mutants are left", spoilt, sound)
	}
}
