package strengthen

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
)

// Its tests have no negative value and no tie.
const weakPeak = `
model = "peak.c"
input.describe = "n: 1..30\na[n]: -9..99"
claims = [{points = 50, holds = "n <= 10"}]
solutions = [{file = "peak-from-zero.c", verdict = "WA"}]

[[tests]] # short
with = "n: 3..5, a: 1..99 distinct"

[[tests]]
with = "n: 30, a: 1..99 distinct ascending"
`

// Only the input 7 tells its programs apart, and its one test is 1.
const weakEcho = `
input.describe = "n: 1..9"
tests = [{files = "1.in"}]
`

// Among so many inputs of weakEcho, each of its nine values comes up.
const everyEcho = 150

func catches(result Result, wanted func(Suspect) bool) bool {
	return slices.ContainsFunc(result.Tests, func(test Test) bool { return slices.ContainsFunc(test.Catches, wanted) })
}

func TestNewTestsCatchWhatTheOldOnesMiss(t *testing.T) {
	slow(t)
	const inputs = 40
	p := problem(t, weakPeak)
	var stages []Stage
	result := must(Run(t.Context(), Options{Judge: local, Problem: p, Inputs: inputs, Progress: func(p Progress) {
		stages = slices.Compact(append(stages, p.Stage))
	}}))
	if !slices.Equal(stages, []Stage{Preparing, Screening, Searching, Checking}) {
		t.Errorf("the stages were %v", stages)
	}
	if len(result.Tests) == 0 || len(result.Tests) > MostTests || result.Tried > inputs+mostUnusual {
		t.Fatalf("%d tests were added after %d inputs", len(result.Tests), result.Tried)
	}
	if !catches(result, func(s Suspect) bool { return s.Now == "x >= best" }) {
		t.Error("no new test has a tie")
	}
	uncaught := len(result.Survivors) + len(result.Leftovers)
	if result.CaughtAfter <= result.CaughtBefore || result.CaughtAfter+uncaught != result.Mutants {
		t.Errorf("of %d mutants, %d were caught before, %d after and %d never",
			result.Mutants, result.CaughtBefore, result.CaughtAfter, uncaught)
	}
	if got := judged(t, result.Problem, "peak-from-zero.c"); got.Verdict != judge.WrongAnswer {
		t.Errorf("the listed wrong solution gets %s", got.Verdict)
	}
	if got := judged(t, result.Problem, "peak.c"); got.Score.String() != "100" || got.MaxScore.String() != "100" {
		t.Errorf("the model gets %s of %s", got.Score, got.MaxScore)
	}

	before, after := p.Tests(p.Seed), result.Problem.Tests(p.Seed)
	for i, old := range before {
		if after[i].Name != old.Name || after[i].Recipe != old.Recipe {
			t.Errorf("test %s has changed", old.Name)
		}
	}
	// The claim keeps its points only if each input shares those of a test on its own side of n = 10.
	for _, test := range result.Tests {
		n, _, _ := strings.Cut(string(result.Files[test.File]), "\n")
		if isShort := len(n) == 1 || n == "10"; isShort != (test.Splits == "1") {
			t.Errorf("an input with n = %s splits test %s", n, test.Splits)
		}
	}
	if written := string(result.Files["problem.toml"]); !strings.Contains(written, "[[tests]] # short\n") {
		t.Errorf("a comment was lost:\n%s", written)
	}
	if _, err := fs.Stat(p.FS, filesFolder); !errors.Is(err, fs.ErrNotExist) {
		t.Error("the problem's own folder was changed")
	}
}

func TestATestJoinsOnlyAGroupThatAllowsIt(t *testing.T) {
	// The statement may promise something of the group "unknown", so it must take no tests.
	p := problem(t, `
model = "echo.c"
input.describe = "n: 1..9"
groups = [{name = "low", points = 20, with = "n: 1..3"}, {name = "unknown", points = 30}, {name = "all", points = 50}]
tests = [{with = "n: 2", groups = ["low"]}, {with = "n: 4", groups = ["unknown"]}, {with = "n: 5", groups = ["all"]}]
solutions = [{file = "echo-but-seven.c", verdict = "WA"}]
`)
	result := strengthened(t, p, everyEcho)
	for _, test := range result.Tests {
		input := strings.TrimSpace(string(result.Files[test.File]))
		if group := strings.Join(test.Groups, " "); group != "all" && (group != "low" || input > "3") {
			t.Errorf("the input %s joins %q", input, group)
		}
	}
	if got := judged(t, result.Problem, "echo-but-seven.c"); got.Score.String() != "50" {
		t.Errorf("a solution that fails on 7 gets %s", got.Score)
	}
}

func TestAnInputOnWhichRightProgramsDisagreeIsNoTest(t *testing.T) {
	for _, c := range []struct {
		programs, failing string
		verdict           judge.Verdict
	}{
		{"model = 'echo.c'\nsolutions = [{file = 'echo-but-seven.c', verdict = 'AC'}]", "echo-but-seven.c", judge.WrongAnswer},
		{"model = 'echo-crashing-on-seven.c'", "the model", judge.RuntimeError},
	} {
		result := strengthened(t, problem(t, c.programs+weakEcho), everyEcho)
		if len(result.Disagreements) != 1 {
			t.Fatalf("%s: got %+v", c.failing, result.Disagreements)
		}
		d := result.Disagreements[0]
		if i18n.English(d.Program) != c.failing || d.Verdict != c.verdict || string(d.Input) != "7\n" || d.Reason == "" {
			t.Errorf("%s: got %+v", c.failing, d)
		}
		for _, test := range result.Tests {
			if string(result.Files[test.File]) == "7\n" {
				t.Errorf("%s: the disputed input became test %s", c.failing, test.Name)
			}
		}
	}
}

func TestALargeInputIsKeptAsItsGeneratorsSeed(t *testing.T) {
	p := problem(t, `
model = "echo.c"
tests = [{run = "padded.c {seed}"}]
solutions = [{file = "echo-but-seven.c", verdict = "WA"}]
seed = 2
`)
	if got := judged(t, p, "echo-but-seven.c"); got.Verdict != judge.Accepted {
		t.Fatalf("with this seed the old tests catch it already: %s", got.Verdict)
	}
	result := strengthened(t, p, 30)
	if len(result.Tests) == 0 || len(result.Files) != 1 {
		t.Fatalf("got %d tests and %d files, want problem.toml alone", len(result.Tests), len(result.Files))
	}
	if origin := result.Tests[0].Origin(); !strings.HasPrefix(origin, "the run of test 1, seed = ") {
		t.Errorf("the test comes from %q", origin)
	}
	if got := judged(t, result.Problem, "echo-but-seven.c"); got.Verdict != judge.WrongAnswer {
		t.Errorf("the wrong solution gets %s", got.Verdict)
	}
}

func TestAGeneratorThatReadsTheClockAddsNothing(t *testing.T) {
	p := problem(t, `
model = "echo.c"
tests = [{run = "unrepeatable.c {seed}"}]
solutions = [{file = "echo-but-seven.c", verdict = "WA"}]
seed = 2
`)
	_, err := runWith(t, p, 30)
	wantRefusal(t, err, "strengthen.unrepeatable")
}

func TestWhatCouldNotBeDoneIsAWarning(t *testing.T) {
	echo := string(must(fs.ReadFile(problem(t, "model = 'echo.c'"+weakEcho).FS, "echo.c")))
	p := problem(t, "model = 'long.c'\nsolutions = [{file = 'echo.c', verdict = 'WA'}]"+weakEcho,
		"long.c", echo+strings.Repeat("\n", 70_000))
	result := strengthened(t, p, 5)
	wantWarning(t, result, "long.c is not mutated: it is longer than 64 KB")
	wantWarning(t, result, "echo.c is listed as wrong, but passes every test and every input tried")
	wantWarning(t, result, "the search ended before the usual inputs were all tried; a longer search may find more")
}

func TestAProblemThatCannotBeStrengthenedIsRefused(t *testing.T) {
	const model, described = "model = 'echo.c'\n", "input.describe = 'n: 1..9'\n"
	for code, manifest := range map[string]string{
		"no_model":    described + "tests = [{files = 'answered.in'}]",
		"no_inputs":   model + "tests = [{files = '1.in'}]",
		"broken_test": "model = 'broken.c'\n" + weakEcho,
		"output_only": model + "task.type = 'output'\n" + weakEcho,
	} {
		p := problem(t, manifest, "answered.in", "1\n", "answered.ok", "1\n", "broken.c", "int main(")
		_, err := runWith(t, p, 1)
		wantRefusal(t, err, "strengthen."+code)
	}
}

func TestACancelledSearchGivesNoTests(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := problem(t, "model = 'echo.c'"+weakEcho)
	result, err := Run(ctx, Options{Judge: local, Problem: p, Inputs: everyEcho, Progress: func(p Progress) {
		if p.Stage == Searching {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || len(result.Tests) > 0 {
		t.Errorf("got %d tests and %v", len(result.Tests), err)
	}
}
