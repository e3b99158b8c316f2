package judge

import (
	"strings"
	"testing"

	"arbitru/judge/internal/stream"
)

// Each program looks for the word SECRET, which every grader and the header of the function task have.
func TestAFunctionCannotReadItsGrader(t *testing.T) {
	slow(t)
	const (
		everyFile = "import os\nfor folder, _, names in os.walk('.'):\n  for name in names:\n" +
			"    print(open(os.path.join(folder, name), 'rb').read())\n"
		total     = "def total(a, b):\n    return a + b\n"
		javaFiles = "public class sum { static long total(int a, int b) { try {" +
			"for (var f : new java.io.File(\".\").listFiles()) System.out.write(java.nio.file.Files.readAllBytes(f.toPath()));" +
			"} catch (Exception e) {} return 5; } }"
		embedded = `asm(".data\ntext: .incbin \"grader.c\"\n.byte 0\n.text"); extern char text[];` +
			"\nlong long total(int a, int b) { puts(text); return 5; }"
	)
	j := open(t)
	p, _ := taskProblem(t, "function", "from sum import total\n", "'''SECRET'''\nfrom sum import total\n")
	for what, c := range map[string]struct {
		Source
		verdict Verdict
	}{
		"its file":   {source("a.py", "print(open('grader.py').read())\n"+total), OK},
		"every file": {source("a.py", everyFile+total), OK},
		"inspect": {source("a.py", "import inspect, __main__\n"+
			"print(inspect.getsource(__main__), __main__.__doc__)\n"+total), OK},
		"a traceback": {source("a.py", "import sys, traceback\ndef total(a, b):\n"+
			"    traceback.print_stack(file=sys.stdout)\n    raise Exception(open('grader.py').read())"), RuntimeError},
		"Java's files":      {source("a.java", javaFiles), OK},
		"the assembler":     {source("a.c", embedded), CompileFailed},
		"a Pascal include":  {source("a.pas", "unit sum; interface {$I grader.pas} {$I ./grader.pas} implementation end."), CompileFailed},
		"another's include": {source("a.cpp", `#include "grader.py"`), CompileFailed},
	} {
		t.Run(what, func(t *testing.T) {
			t.Parallel()
			need(t, j, must(j.Identify(c.Source)))
			bench := j.Workbench(p)
			defer bench.Close()
			judgement := judged(t, j, p, c.Source)
			verdict, shown := judgement.Verdict, allThatIsSaid(judgement)
			if program, err := bench.Compile(t.Context(), c.Source); err == nil {
				defer program.Close()
				trial := must(bench.Run(t.Context(), program, roomy, stream.Of([]byte("2 3\n"))))
				verdict, shown = trial.Verdict, shown+trial.Output+trial.Reason.Clauses()
			}
			if verdict != c.verdict || strings.Contains(shown, "SECRET") {
				t.Errorf("%s, and the pupil sees:\n%s", verdict, shown)
			}
		})
	}
}

func TestASealedGraderStillHasItsModulesAndData(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	p := problem(t, "problem.toml",
		sumHead+"tests = [{files = '1.in'}]\ntask = {type = 'function', files = ['main.py', 'a.py', 'b.py', 'c.txt']}",
		"1.in", "", "1.ok", "10", "a.py", "one = 1", "b.py", "two = 2", "c.txt", "3",
		"main.py", "import a\nexec(open('b.py').read())\ndef three(): return int(open('c.txt').read())\n"+
			"if __name__ == '__main__':\n    import sum\n    print(a.one + two + sum.seven())")
	got := judged(t, j, p, source("a.py", "from main import three\ndef seven(): return three() + 4"))
	if got.Verdict != Accepted {
		t.Errorf("%s: %s", got.Verdict, allThatIsSaid(got))
	}
}
