package judge

import (
	"slices"
	"strings"
	"testing"

	"arbitru/judge/bundle"
)

func bundled(pairs ...string) (files []bundle.File) {
	for pair := range slices.Chunk(pairs, 2) {
		files = append(files, bundle.File{Name: pair[0], Data: []byte(pair[1])})
	}
	return files
}

// project makes one source of pairs of name and text.
func project(t *testing.T, pairs ...string) Source {
	t.Helper()
	name, data, err := bundle.Program{Files: bundled(pairs...)}.Pack()
	if err != nil {
		t.Fatal(err)
	}
	return Source{Name: name, Data: data}
}

func TestProgramsOfSeveralFiles(t *testing.T) {
	slow(t)
	j, p := open(t), sum(t, false)
	for language, pairs := range map[string][]string{
		"cpp": {
			"main.cpp", "#include <cstdio>\r\n#include \"Include\\UTIL.h\"\r\nint main() { printf(\"%d\", five()); }",
			"include/util.h", "int five();", "src/-o.cpp", "#include \"util.h\"\nint five() { return 5; }",
		},
		"c": {"-a.c", "#include \"b.c\"\nint main(void) { puts(five); }", "b.c", `char *five = "5";`},
		"pascal": {
			"Tema.pas", "uses util; begin writeln(five) end.",
			"lib/Util.PAS", "unit util; interface const five = 5; implementation end.",
		},
		"python": {"z.py", "from lib.a import five\nprint(five)", "lib/a.py", "five = 5"},
		"java": {
			"A.java", "package tema; class A { static int five = 5; }",
			"B.java", "package tema; public class B {\n" +
				"public static void main(String[] s) { System.out.println(A.five); } }",
		},
		"go": {
			"b.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(five) }",
			"a.go", "package main\nconst five = 5",
		},
		"rust": {"b.rs", "mod a;\nfn main() { println!(\"{}\", a::FIVE); }", "a.rs", "pub const FIVE: i32 = 5;"},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			need(t, j, language)
			if got := judged(t, j, p, project(t, pairs...)); got.Verdict != Accepted || got.Language != language {
				t.Errorf("%s gets %s: %s", got.Language, got.Verdict, allThatIsSaid(got))
			}
		})
	}
}

func TestAProjectsFaultsAreNamed(t *testing.T) {
	j := open(t)
	p := problem(t, "1.in", "", "1.ok", "", "problem.toml",
		"name = 'a'\nlimits = {time = '1s', memory = '64MB', source = '1KB'}\ntests = [{files = '1.in'}]")
	const main = "#include \"util.h\"\nint main(void) {}"
	for want, s := range map[string]Source{
		"util.h:2:":                 project(t, "a.c", main, "util.h", "\nint x = ;"),
		"util.h was not handed in":  source("a.c", main),
		"the source has 1035 bytes": project(t, "a.c", main, "util.h", strings.Repeat(" ", 1000)),
		"there is no source":        project(t, "a.h", "", "b.h", ""),
	} {
		got := judged(t, j, p, s)
		wantText(t, allThatIsSaid(got), want)
		if got.Verdict != CompileFailed {
			t.Errorf("%s: %s", want, got.Verdict)
		}
	}
}

func TestAFunctionIsTakenOutOfThePupilsProject(t *testing.T) {
	slow(t)
	p, _ := taskProblem(t, "function")
	got := judged(t, open(t), p, project(t,
		"main.cpp", "#include \"sum.h\"\nint main() { total(1, 2); }",
		"sum.h", "#error the pupil's copy",
		"sum.cpp", "#include \"sum.h\"\n#include \"wide.h\"\nwide total(int a, int b) { return (wide) a + b; }",
		"wide.h", "using wide = long long;"))
	if got.Verdict != Accepted {
		t.Errorf("%s: %s", got.Verdict, allThatIsSaid(got))
	}
}
