package strengthen

import (
	"strings"
	"testing"

	"arbitru/problems/units"
)

const perfectModel = `#include <stdio.h>
int main(void) {
    long n, s = 0;
    scanf("%ld", &n);
    for (long d = 1; d * d <= n; d++) if (n % d == 0) s += d + (d * d < n ? n / d : 0);
    puts(s == 2 * n ? "DA" : "NU");
}`

const alwaysNo = "#include <stdio.h>\nint main(void) { puts(\"NU\"); }"

func TestAGuessableProblemIsRepaired(t *testing.T) {
	slow(t)
	const head = "model = 'model.c'\ninput.describe = 'n: 1..10^6'\n"
	for name, tests := range map[string]string{
		"test by test": "[[tests]]\nplan = 'cover'\n",
		"in subtasks": "groups = [{name = 'a', points = 40, with = 'n: 1..1000'}, {name = 'b', points = 60}]\n" +
			"tests = [{plan = 'cover', count = 4, groups = ['a']}, {count = 4, groups = ['b']}]\n",
	} {
		t.Run(name, func(t *testing.T) {
			result := strengthened(t, problem(t, head+tests, "model.c", perfectModel, "no.c", alwaysNo), 10)
			if result.IsEmpty() {
				t.Fatal("nothing was changed")
			}
			if got := judged(t, result.Problem, "no.c"); got.Score.Cmp(units.Ratio(20, 1)) > 0 {
				t.Errorf("printing NU still scores %v with\n%s", got.Score, result.Files["problem.toml"])
			}
			if got := judged(t, result.Problem, "model.c"); !got.Score.Equal(units.Ratio(100, 1)) {
				t.Errorf("the model scores %v", got.Score)
			}
		})
	}
}

func TestAnAnswerThatIsAlwaysTheSameIsLeftAlone(t *testing.T) {
	const manifest = "model = 'no.c'\ninput.describe = 'n: 1..3'\ntests = [{plan = 'cover', count = 3}]\n"
	result := strengthened(t, problem(t, manifest, "no.c", alwaysNo), 10)
	written := string(result.Files["problem.toml"])
	if result.Repair != "" || strings.Contains(written, "pair_tests") || strings.Contains(written, "fair") {
		t.Errorf("it was changed to no purpose:\n%s", written)
	}
	wantWarning(t, result, `a program that always prints "NU" earns 100 of their 100 points, and nothing was found `+
		"that stops it; write a test that it fails in each subtask, unless the answer there is meant to be the same")
}
