package judge

import (
	"fmt"
	"strings"
	"testing"
)

// checked judges a program that prints 5, where the input is 2 3 and the answer 6, by a checker with the given body.
func checked(t *testing.T, j *Local, check, body string) Judgement {
	checker := `#include <stdio.h>
		#include <stdlib.h>
		#include <string.h>
		int first(const char *name) { int n = -1; FILE *f = name ? fopen(name, "r") : stdin; if (!f || fscanf(f, "%d", &n) != 1) abort(); return n; }
		void put(const char *folder, const char *name, const char *text) {
			char path[999]; sprintf(path, "%s%s", folder, name); FILE *f = fopen(path, "w"); fputs(text, f); fclose(f);
		}
		int main(int argc, char **argv) { ` + body + ` }`
	p := problem(t, "checker.c", checker, "3-sum.in", "2 3\n", "3-sum.ok", "6\n",
		"problem.toml", sumHead+"total = 20\ntests = [{files = '*.in', points = 20}]\n[check]\nprogram = 'checker.c'\n"+check)
	return judged(t, j, p, adds("0"))
}

func TestEveryProtocolGetsItsArgumentsAndGivesPartialScores(t *testing.T) {
	slow(t)
	j := open(t)
	const named = `if (first("sum.in") != 2 || first("sum.out") != 5 || first("sum.ok") != 6) abort();`
	order := func(a, b, c int) string {
		return fmt.Sprintf("if (first(argv[1]) != %d || first(argv[2]) != %d || first(argv[3]) != %d) abort();", a, b, c)
	}
	const kattis = `if (first(argv[1]) != 2 || first(argv[2]) != 6 || first(0) != 5 || strcmp(argv[4], "near")) abort();`
	for _, c := range []struct{ check, body, want string }{
		{"protocol = 'testlib'", order(2, 5, 6) + `fputs("ok fine", stderr);`, "AC 20 "},
		{"protocol = 'testlib'", `fputs("wrong answer too low", stderr); return 1;`, "WA 0 wrong answer too low"},
		{"protocol = 'testlib'", `return 2;`, "WA 0 "},
		{"protocol = 'testlib'", `fputs("log\npoints 0.25 close", stderr); return 7;`, "PA 5 close"},
		{"protocol = 'testlib'\nscale = 'percent'", `fputs("points 25", stderr); return 7;`, "PA 5 "},
		{"protocol = 'testlib'\nscale = 'points'", `fputs("points 7.5", stderr); return 7;`, "PA 7.5 "},
		{"protocol = 'cms'", order(2, 6, 5) + `puts("0.5"); fputs("translate:partial", stderr);`, "PA 10 the output is partly right"},
		{"protocol = 'cms'", `puts("-0.0");`, "WA 0 "},
		{"protocol = 'kilonova-legacy'", order(5, 6, 2) + `puts("40 \033 near");`, `PA 8 \x1b near`},
		{"protocol = 'kattis'\nflags = 'near'", kattis + `return 42;`, "AC 20 "},
		{"protocol = 'kattis'", `put(argv[3], "judgemessage.txt", "no\n"); return 43;`, "WA 0 no"},
		{"protocol = 'kattis'", `put(argv[3], "score.txt", "15"); return 42;`, "PA 15 "},
		{"protocol = 'kattis'", `put(argv[3], "score_multiplier.txt", "1e-1"); return 42;`, "PA 2 "},
		{"protocol = 'infoarena'", named + `puts("4"); fputs("Partial", stderr);`, "PA 4 Partial"},
		{"protocol = 'oji'", named + `printf("%d test %s", atoi(argv[2]) / 2, argv[1]);`, "PA 10 test 3"},
	} {
		got := checked(t, j, c.check, c.body)
		if summary := fmt.Sprint(got.Verdict, " ", got.Score, " ", got.Tests[0].Reason.Clauses()); summary != c.want {
			t.Errorf("%s, %s: got %q (%s), want %q", c.check, c.body, summary, got.Notes.Lines(), c.want)
		}
	}
}

func TestAFailingCheckerIsNeverAZero(t *testing.T) {
	slow(t)
	j := open(t)
	for _, c := range []struct{ protocol, body, want string }{
		{"testlib", `fputs("FAIL bad answer file", stderr); return 3;`, "it returned 3\nFAIL bad answer file"},
		{"testlib", `abort();`, "SIGABRT"},
		{"testlib", `fputs("points 40", stderr); return 7;`, "outside 0 to 1; scale"},
		{"testlib", `return 7;`, "without printing"},
		{"testlib", `raise(19);`, "suspended itself"},
		{"cms", `puts("1"); return 1;`, "it returned 1"},
		{"cms", `puts("1.01");`, "outside 0 to 1"},
		{"cms", `puts("nan");`, "where a score should be"},
		{"cms", `puts("inf");`, "outside 0 to 1"},
		{"kilonova-legacy", `puts("-5");`, "outside 0 to 100"},
		{"kattis", `return 0;`, "it returned 0"},
		{"infoarena", `puts("21");`, "outside 0 to 20"},
		{"oji", ``, "where a score should be"},
		{"oji", `no C`, "the checker checker.c: the source does not compile"},
	} {
		got := checked(t, j, "protocol = '"+c.protocol+"'", c.body)
		wantText(t, got.Notes.Lines(), c.want)
		if got.Verdict != JudgeError {
			t.Errorf("%s, %s: %s", c.protocol, c.body, got.Verdict)
		}
	}
}

func TestGroupRules(t *testing.T) {
	j := open(t)
	// The checker gives half for an output one too high, and nothing for two.
	const halves = `#include <stdio.h>
		int main(int n, char **v) { int a, b; fscanf(fopen(v[2], "r"), "%d", &a); fscanf(fopen(v[3], "r"), "%d", &b); printf("%f", 1 - (b - a) / 2.0); }`
	for rule, want := range map[string]string{"worst": "100 50 0", "all": "100 0 0", "sum": "100 75 0", "each": "100 75 50"} {
		points := ", points = 100"
		if rule == "sum" {
			points = ""
		}
		p := problem(t, append(numbered(2), "c.c", halves, "problem.toml", sumHead+fmt.Sprintf(
			"check = {program = 'c.c', protocol = 'cms'}\ngroups = [{name = 'g', rule = '%s'%s}]\ntests = [{files = '*.in', groups = ['g']}]", rule, points))...)
		var scores []string
		for _, off := range []string{"0", "a == 2", "2 * (a == 2)"} {
			scores = append(scores, judged(t, j, p, adds(off)).Score.String())
		}
		if got := strings.Join(scores, " "); got != want {
			t.Errorf("%s: %s, want %s", rule, got, want)
		}
	}
}
