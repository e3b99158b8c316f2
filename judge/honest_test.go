package judge

import (
	"fmt"
	"strings"
	"testing"

	"arbitru/problems"
	"arbitru/problems/plaintext"
)

var encodings = map[string]func(string) string{
	"UTF-8":        func(text string) string { return text },
	"Windows-1250": func(text string) string { return string(plaintext.ToCodePage([]byte(text))) },
}

func TestEncodingOfTheSourceDecidesNothing(t *testing.T) {
	slow(t)
	j := open(t)
	// Each counts the letter â in a word. Those that compare bytes are right only where a letter is one.
	for name, c := range map[string]struct {
		language, text string
		bytewise       bool
	}{
		"char.cpp": {"cpp", `#include <cstdio>
			int main() { int n = 0; for (char c; scanf("%c", &c) == 1;) n += c == 'â'; printf("găsite %d", n); }`, true},
		"array.cpp": {"cpp", `#include <cstdio>
			char a[2] = "â"; int main() { int n = 0; for (char c; scanf("%c", &c) == 1;) n += c == *a; printf("găsite %d", n); }`, true},
		"string.c": {"c", `#include <stdio.h>
			#include <string.h>
			char w[99], *p = w; int n; int main() { scanf("%s", w); while (p = strstr(p, "â")) p++, n++; printf("găsite %d", n); }`, false},
		"set.pas": {"pascal", `{$codepage cp1250} var c: char; n: longint;
			begin while not eof do begin read(c); if c in ['â'] then inc(n) end; writeln('găsite ', n) end.`, true},
		"coding.py": {"python", "#!/usr/bin/python3\n# -*- coding: cp1250 -*-\nprint('găsite', input().count('â'))", false},
		"Main.java": {"java", `class Main { public static void main(String[] a) {
			System.out.println("găsite " + new java.util.Scanner(System.in).next().chars().filter(c -> c == 'â').count()); } }`, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, j, c.language)
			for tests, asTest := range encodings {
				p := problem(t, "problem.toml", sumHead+"tests = [{files = '1.in'}]", "1.in", asTest("mânânc\n"), "1.ok", asTest("găsite 2\n"))
				want := Accepted
				if c.bytewise && tests == "UTF-8" {
					want = WrongAnswer
				}
				for saved, asSource := range encodings {
					if got := judged(t, j, p, source(name, asSource(c.text))); got.Verdict != want {
						t.Errorf("%s source, %s tests: %s %+v\n%s", saved, tests, got.Verdict, got.Tests, got.CompileLog)
					}
				}
			}
		})
	}
}

func TestSecondRunInACodePageGivesNothingAway(t *testing.T) {
	slow(t)
	j, legacy := open(t), encodings["Windows-1250"]
	const head = sumHead + "tests = [{files = '1.in'}]\n"
	mixed := problem(t, "problem.toml", head, "1.in", legacy("în\n"), "1.ok", "există\n")
	modelled := problem(t, "problem.toml", "model = 'm.c'\n"+head, "1.in", legacy("â\n"),
		"m.c", "#include <stdio.h>\nint main() { printf(\"%d\", (char) getchar() == 'â'); }")
	for _, c := range []struct {
		problem *problems.Problem
		text    string
		want    Verdict
	}{{mixed, "există", Accepted}, {mixed, "existâ", WrongAnswer}, {modelled, "1", Accepted}, {modelled, "0", WrongAnswer}} {
		if got := judged(t, j, c.problem, source("a.c", fmt.Sprintf("#include <stdio.h>\nint main() { puts(%q); }", c.text))); got.Verdict != c.want {
			t.Errorf("%s: %s %+v", c.text, got.Verdict, got.Tests)
		}
	}
}

func TestOnlineJudgeIsDefinedOnTheStandardStreams(t *testing.T) {
	slow(t)
	j := open(t)
	const text = `#include <stdio.h>
		int main() {
		#ifdef ONLINE_JUDGE
			fputs("5", WHERE);
		#endif
		}`
	const files = "io = {input = 'sum.in', output = 'sum.out'}\n"
	for _, c := range []struct {
		toml, name string
		want       Verdict
	}{
		{"", "a.c", Accepted}, {"", "a.cpp20", Accepted}, {files, "a.c", WrongAnswer},
		{files + "build.flags.cpp = ['-DONLINE_JUDGE']\n", "a.cpp20", Accepted},
		{files + "build.flags.c = ['-DONLINE_JUDGE']\n", "a.cpp20", WrongAnswer},
		{"build.flags.c = ['-UONLINE_JUDGE']\n", "a.c", WrongAnswer},
		{"build.flags.c = ['--no-such-flag']\n", "a.c", JudgeError},
	} {
		where := "stdout"
		if strings.HasPrefix(c.toml, files) {
			where = `fopen("sum.out", "w")`
		}
		p := problem(t, "problem.toml", sumHead+c.toml+"tests = [{files = '1.in'}]", "1.in", "2 3", "1.ok", "5")
		if got := judged(t, j, p, source(c.name, strings.Replace(text, "WHERE", where, 1))); got.Verdict != c.want {
			t.Errorf("%s with %q: %s %s", c.name, c.toml, got.Verdict, got.Notes.Lines())
		}
	}
}

func TestTestlibPartlyCorrect(t *testing.T) {
	slow(t)
	j := open(t)
	for _, c := range []struct {
		said   string
		status int
		want   string
	}{
		{"partially correct (0) none of it", 0, "WA 0"},
		{"reading\npartially correct (7) a little", 7, "PA 7"},
		{"partially correct (42)", 92, "PA 42"},
		{"partially correct (100)", 100, "AC 100"},
		{"partially correct (101)", 101, "JE 0"},
		{"wrong answer got\npartially correct (1)", 1, "WA 0"},
	} {
		p := problem(t, "problem.toml", sumHead+"check = {program = 'c.c', protocol = 'testlib'}\ntests = [{files = '1.in'}]", "1.in", "", "1.ok", "",
			"c.c", fmt.Sprintf("#include <stdio.h>\nint main() { fputs(%q, stderr); return %d; }", c.said, c.status))
		if got := judged(t, j, p, source("a.c", "int main() {}")); fmt.Sprint(got.Verdict, " ", got.Score) != c.want {
			t.Errorf("%q: %s %v %s", c.said, got.Verdict, got.Score, got.Notes.Lines())
		}
	}
}

func TestConfinedEndOfFileCrossesAConversation(t *testing.T) {
	slow(t)
	const adds = `int x, sum = 0; while (scanf("%d", &x) == 1) sum += x; printf("%d\n", sum); fflush(stdout);`
	const asks = `int sum; puts("1 2 3"); fclose(stdout); if (scanf("%d", &sum) != 1 || sum != 6) return 43;`
	program := func(body string, status int) string {
		return fmt.Sprintf("#include <stdio.h>\nint main() { %s return %d; }", body, status)
	}
	for interactor, submission := range map[string]string{asks: adds, adds: asks} {
		p := problem(t, "problem.toml", sumHead+"check = {interactor = 'i.c', protocol = 'kattis'}\ntests = [{files = '1.in'}]",
			"1.in", "", "i.c", program(interactor, 42))
		if got := judged(t, open(t), p, source("a.c", program(submission, 0))); got.Verdict != Accepted {
			t.Errorf("%s: %s %+v", submission, got.Verdict, got.Tests)
		}
	}
}
