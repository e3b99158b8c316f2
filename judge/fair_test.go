package judge

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"arbitru/judge/internal/stream"
	"arbitru/problems"
	"arbitru/problems/units"
)

const (
	fairHead = "name = 'fair'\nmodel = 'model.c'\npair_tests = true\nlimits = {time = '1s', memory = '64MB'}\n"
	fairPlan = "[[tests]]\nfiles = '1.in'\npoints = 0\n[[tests]]\nplan = 'fair'\n"

	perfectModel = `long n, s = 0; scanf("%ld", &n);
		for (long d = 1; d * d <= n; d++) if (n % d == 0) s += d + (d * d < n ? n / d : 0);
		puts(s == 2 * n ? "DA" : "NU");`
	primeModel = `long n; int ok; scanf("%ld", &n); ok = n > 1;
		for (long d = 2; d * d <= n; d++) if (n % d == 0) ok = 0;
		puts(ok ? "DA" : "NU");`
)

func inC(body string) string { return "#include <stdio.h>\nint main() {\n" + body + "\n}\n" }

func fairProblem(t *testing.T, describe, example, model, tests string) *problems.Problem {
	t.Helper()
	manifest := fmt.Sprintf("%sinput = {describe = %q}\n%s", fairHead, describe, tests)
	return problem(t, "problem.toml", manifest, "1.in", example, "model.c", inC(model))
}

// contents gives each test's input and answer on one line.
func contents(t *testing.T, j *Local, p *problems.Problem) (inputs, answers []string) {
	t.Helper()
	bench := j.Workbench(p)
	defer bench.Close()
	for _, test := range p.Tests(p.Seed) {
		files, err := bench.Files(t.Context(), test)
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, oneLine([]byte(stream.ReadAt(files.Input, 0, 1<<20))))
		answers = append(answers, oneLine([]byte(stream.ReadAt(files.Answer, 0, 1<<20))))
		files.Close()
	}
	return inputs, answers
}

func printing(output string) Source { return source("guess.c", inC(fmt.Sprintf("puts(%q);", output))) }

func wantAtMost(t *testing.T, got Judgement, most int64) {
	t.Helper()
	if !got.Verdict.Scored() || got.Score.Cmp(units.Ratio(most, 1)) > 0 {
		t.Errorf("got %s %v, want at most %d points: %s", got.Verdict, got.Score, most, got.Notes.Lines())
	}
}

func TestAFairPlanCannotBeGuessed(t *testing.T) {
	slow(t)
	j := open(t)
	echo := source("echo.c", inC("int c; while ((c = getchar()) != EOF) putchar(c);"))
	for name, c := range map[string]struct {
		describe, example, model string
		// answers must each be had by some scored tests, and the first is tried as a guess.
		answers []string
	}{
		"perfect": {"n: 1..10^9", "28\n", perfectModel, []string{"NU", "DA"}},
		"prime":   {"n: 0..10^9", "7\n", primeModel, []string{"NU", "DA"}},
		"gcd": {"a: 1..10^9, b: 1..10^9", "4 6\n",
			`int a, b, r; scanf("%d %d", &a, &b); while (b) r = a % b, a = b, b = r; printf("%d", a);`, []string{"1"}},
		"palindrome": {`s[1..100]: "a-z"`, "abba\n",
			`char s[101]; int n, ok = 1; scanf("%s%n", s, &n);
			for (int i = 0; i < n; i++) ok &= s[i] == s[n-1-i];
			puts(ok ? "DA" : "NU");`, []string{"NU", "DA"}},
		"triangle": {"a: 1..1000, b: 1..1000, c: 1..1000", "2 2 2\n",
			`int a, b, c; scanf("%d %d %d", &a, &b, &c);
			if (a + b <= c || a + c <= b || b + c <= a) puts("imposibil");
			else if (a == b && b == c) puts("echilateral");
			else if (a == b || b == c || a == c) puts("isoscel");
			else if (a*a + b*b == c*c || a*a + c*c == b*b || b*b + c*c == a*a) puts("dreptunghic");
			else puts("oarecare");`, []string{"imposibil", "echilateral", "isoscel", "dreptunghic", "oarecare"}},
		"absolute": {"n: -100..10^6", "-3\n", `int n; scanf("%d", &n); printf("%d", n < 0 ? -n : n);`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := fairProblem(t, c.describe, c.example, c.model, fairPlan)
			inputs, answers := contents(t, j, p)
			if distinct := slices.Compact(slices.Sorted(slices.Values(inputs))); len(distinct) != len(inputs) {
				t.Errorf("an input is repeated: %q", inputs)
			}
			for _, answer := range c.answers {
				if others := slices.DeleteFunc(slices.Clone(answers[1:]), func(a string) bool { return a == answer }); len(others) > 18 {
					t.Errorf("fewer than two tests have the answer %s: %q", answer, answers)
				}
			}
			for _, guess := range []Source{echo, printing(answers[0]), printing(append(c.answers, "0")[0])} {
				wantAtMost(t, judged(t, j, p, guess), 20)
			}
			if got := judged(t, j, p, source("right.c", inC(c.model))); !got.Score.Equal(got.MaxScore) {
				t.Errorf("the model gets %s %v", got.Verdict, got.Score)
			}
		})
	}
}

// A stored problem must have the same tests and points in every release, whatever the cache holds.
func TestAFairPlanChoosesTheSameForGood(t *testing.T) {
	j := openWith(t, Config{Cache: t.TempDir()})
	var all strings.Builder
	for _, p := range []*problems.Problem{
		fairProblem(t, "n: 0..10^9", "7\n", primeModel, fairPlan),
		fairProblem(t, "n: 1..50\na[n]: -9..99", "1\n1\n",
			`int n, a, last = -9, ok = 1; scanf("%d", &n);
			while (n--) scanf("%d", &a), ok &= a >= last, last = a;
			puts(ok ? "DA" : "NU");`, fairPlan),
	} {
		inputs, _ := contents(t, j, p)
		tests, err := j.Tests(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		for i, test := range tests {
			fmt.Fprintf(&all, "%s: %s, with %v\n", test.Name, inputs[i], test.Partners)
		}
	}
	if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(all.String()))); got != "9a33a39ea4af4799" {
		t.Errorf("the digest is %s of\n%s", got, all.String())
	}
}

func TestSubtlerGuessesEarnLittleToo(t *testing.T) {
	slow(t)
	j := open(t)
	const readN = `long n; scanf("%ld", &n); `
	const divisorChecker = `long n, out, answer;
		fscanf(fopen(args[1], "r"), "%ld", &n);
		fscanf(fopen(args[2], "r"), "%ld", &answer);
		int read = fscanf(fopen(args[3], "r"), "%ld", &out) == 1;
		printf("%d", read && (answer < 0 ? out == -1 : out > 1 && out < n && n % out == 0));`
	for name, c := range map[string]struct {
		describe, check, model string
		guesses                []string
	}{
		"the input in a sentence": {"n: 1..10^9", "",
			strings.Replace(perfectModel, `puts(s == 2 * n ? "DA" : "NU")`, `printf("%ld %seste", n, s == 2 * n ? "" : "nu ")`, 1),
			[]string{readN + `printf("%ld nu este", n);`}},
		"one of the inputs": {"a: 1..10^9, b: 1..10^9", "",
			`int a, b; scanf("%d %d", &a, &b); printf("%d", a > b ? a : b);`,
			[]string{readN + `printf("%ld", n);`, readN + `scanf("%ld", &n); printf("%ld", n);`}},
		"a tolerance": {"n: 1..100000", "check = {tolerance = 0.01}\n",
			readN + `double s = 0; for (; n; n--) s += 1.0 / n / n; printf("%f", s);`, []string{`puts("1.64");`}},
		"credit by line": {"n: 1..10^9", "check = {lines = [50, 50]}\n",
			primeModel + `puts(n % 2 ? "impar" : "par");`, []string{`puts("NU\nimpar");`, `puts("NU\npar");`}},
		"a checker": {"n: 2..10^9", "check = {program = 'checker.c', protocol = 'cms'}\n",
			readN + `long best = -1; for (long d = 2; d * d <= n && best < 0; d++) if (n % d == 0) best = n / d; printf("%ld", best);`,
			[]string{`puts("2");`}},
	} {
		t.Run(name, func(t *testing.T) {
			manifest := fmt.Sprintf("%s%sinput = {describe = %q}\ntests = [{plan = 'fair'}]", fairHead, c.check, c.describe)
			checker := strings.Replace(inC(divisorChecker), "main()", "main(int count, char **args)", 1)
			p := problem(t, "problem.toml", manifest, "model.c", inC(c.model), "checker.c", checker)
			for _, guess := range c.guesses {
				wantAtMost(t, judged(t, j, p, source("guess.c", inC(guess))), 20)
			}
			if got := judged(t, j, p, source("right.c", inC(c.model))); !got.Score.Equal(got.MaxScore) {
				t.Errorf("the model gets %s %v", got.Verdict, got.Score)
			}
		})
	}
}

func TestAnHonestSlipCostsLittleAndIsExplained(t *testing.T) {
	j := open(t)
	p := fairProblem(t, "n: 1..10^9", "7\n", primeModel, fairPlan)
	slip := source("slip.c", inC(strings.Replace(primeModel, "n > 1", "1", 1)))
	got := judged(t, j, p, slip)
	if got.Score.Cmp(units.Ratio(85, 1)) < 0 || got.Verdict != WrongAnswer {
		t.Errorf("calling 1 a prime gets %s %v", got.Verdict, got.Score)
	}

	guessed := judged(t, j, p, printing("NU"))
	again, err := j.Judge(t.Context(), Job{Problem: p, Source: printing("NU"), Previous: &guessed})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range slices.Concat(guessed.Tests[1:], again.Tests[1:]) {
		told := strings.Count(result.Reason.Lines(), "only together with test")
		if result.Verdict == Accepted && (told != 1 || !result.Score.IsZero()) {
			t.Errorf("test %s earns %v and says %q", result.Name, result.Score, result.Reason.Lines())
		}
	}
}

func TestPairsStayWithinASubtask(t *testing.T) {
	j := open(t)
	const model = `int c, n; scanf("%d %d", &c, &n); puts((c == 1 ? n % 2 : n % 3) ? "NU" : "DA");`
	onlyFirst := source("first.c", inC(`int c, n; scanf("%d %d", &c, &n); if (c == 1) puts(n % 2 ? "NU" : "DA");`))
	for name, tests := range map[string]string{
		"narrowings": "[[tests]]\nplan = 'fair'\ncount = 8\nwith = 'c: 1'\n[[tests]]\nplan = 'fair'\ncount = 12\nwith = 'c: 2'\n",
		"test by test": "groups = [{name = 'a', points = 40, with = 'c: 1', rule = 'each'}, " +
			"{name = 'b', points = 60, with = 'c: 2', rule = 'each'}]\n" +
			"tests = [{plan = 'fair', count = 3, groups = ['a']}, {plan = 'fair', count = 7, groups = ['b']}]\n",
		"groups": "groups = [{name = 'a', points = 40, with = 'c: 1'}, {name = 'b', points = 60, with = 'c: 2'}]\n" +
			"tests = [{plan = 'fair', count = 3, groups = ['a']}, {plan = 'fair', count = 3, groups = ['b']}]\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := fairProblem(t, "c: 1..2, n: 1..1000", "1 1\n", model, tests)
			if got := judged(t, j, p, onlyFirst); !got.Score.Equal(units.Ratio(40, 1)) {
				t.Errorf("the first requirement alone gets %v", got.Score)
			}
			wantAtMost(t, judged(t, j, p, printing("NU")), 0)
		})
	}
}

func TestALaterTestMovesAFairPlanOnlyIfItIsARepeat(t *testing.T) {
	j := open(t)
	const model, plan = `int n; scanf("%d", &n); printf("%d", 2 * n);`, "[[tests]]\nplan = 'fair'\n"
	alone, _ := contents(t, j, fairProblem(t, "n: 1..10^6", "", model, plan))
	beside, _ := contents(t, j, fairProblem(t, "n: 1..10^6", "777\n", model, plan+"[[tests]]\nfiles = '1.in'"))
	if !slices.Equal(alone, beside[:20]) {
		t.Errorf("the tests %q became %q", alone, beside)
	}
	repeated, _ := contents(t, j, fairProblem(t, "n: 1..10^6", "1\n", model, plan+"[[tests]]\nfiles = '1.in'"))
	if slices.Contains(repeated[:20], "1") {
		t.Errorf("the stored input is drawn too: %q", repeated)
	}
}

func TestAModelThatFailsOnATinyInputIsTheProblemsFault(t *testing.T) {
	p := fairProblem(t, "n: 1..10^6", "1\n", `int n; scanf("%d", &n); puts("1"); return n == 37;`, fairPlan)
	got := judged(t, open(t), p, printing("1"))
	if got.Verdict != JudgeError || !got.ProblemAtFault || !strings.Contains(got.Notes.Lines(), "on the valid input 37") {
		t.Errorf("got %s: %s", got.Verdict, got.Notes.Lines())
	}
}

func TestBestGuessUsesTheProblemsOwnScoring(t *testing.T) {
	j := open(t)
	const head = "name = 'g'\nlimits = {time = '1s', memory = '64MB'}\ntests = [{files = '*.in'}]\n"
	files := func(manifest string, tests ...string) []string {
		all := []string{"problem.toml", head + manifest}
		for i := 0; i < len(tests); i += 2 {
			all = append(all, fmt.Sprint(i, ".in"), tests[i], fmt.Sprint(i, ".ok"), tests[i+1])
		}
		return all
	}
	for want, folder := range map[string][]string{
		"NU 75":      files("", "1", "NU", "2", "NU\n", "3", " NU", "6", "DA"),
		"echo 50":    files("", "1 2 3 4 5", "1 2 3 4 5", "1 2 3 4 6", "1 2 3 4 6", "5 4", "4 5", "3 2", "0"),
		"… 50":       files("", "1", "1", "-2", "2", "3", "3", "-4", "4"),
		"DA 7 62.5":  files("check = {lines = [50, 50]}", "1", "DA\n5", "2", "DA\n6", "3", "DA\n7", "4", "NU\n7"),
		"0.1001 100": files("check = {tolerance = 0.01}", "1", "0.1001", "2", "0.1002"),
		" 0":         files("pair_tests = true", "1", "NU", "2", "NU", "3", "DA", "6", "DA"),
	} {
		bench := j.Workbench(problem(t, folder...))
		best, err := bench.BestGuess(t.Context())
		bench.Close()
		what := best.Output
		if best.Echoes {
			what = "echo"
		}
		if got := fmt.Sprint(what, " ", best.Points); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestAPackedProblemKeepsItsPairs(t *testing.T) {
	j := open(t)
	files := map[string][]byte{}
	put := func(digest string, content io.Reader) (err error) {
		files[digest], err = io.ReadAll(content)
		return err
	}
	packed, err := j.Pack(t.Context(), fairProblem(t, "n: 1..10^9", "7\n", primeModel, fairPlan), put)
	if err != nil {
		t.Fatal(err)
	}
	job, err := Unpack(packed, func(_ context.Context, digest string, to io.Writer) error {
		_, err := io.Copy(to, bytes.NewReader(files[digest]))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	job.Source = printing("NU")
	got, err := j.Judge(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	wantAtMost(t, got, 0)
}
