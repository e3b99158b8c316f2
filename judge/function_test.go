package judge

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/problems"
	"arbitru/problems/units"
)

// taskProblem loads a problem of testdata/tasks, with each old text replaced by the new one after it.
func taskProblem(t *testing.T, name string, oldAndNew ...string) (*problems.Problem, []txtar.File) {
	t.Helper()
	text := strings.NewReplacer(oldAndNew...).Replace(string(fixture(t, "tasks/"+name+".txtar").Data))
	files := txtar.Parse([]byte(text)).Files
	var pairs []string
	for _, f := range files {
		pairs = append(pairs, f.Name, string(f.Data))
	}
	return problem(t, pairs...), files
}

func allThatIsSaid(j Judgement) string {
	said := j.Notes.Lines() + "\n" + j.CompileLog
	for _, test := range j.Tests {
		said += test.Reason.Clauses() + "\n"
	}
	return said
}

func TestFunctionsAndFragments(t *testing.T) {
	slow(t)
	j := open(t)
	for _, task := range []string{"function", "fragment"} {
		p, files := taskProblem(t, task)
		for _, f := range files {
			name, isCase := strings.CutPrefix(f.Name, "cases/")
			if !isCase {
				continue
			}
			t.Run(task+"/"+name, func(t *testing.T) {
				t.Parallel()
				s := Source{Name: name, Data: f.Data}
				need(t, j, must(j.Identify(s)))
				first, _, _ := strings.Cut(strings.TrimLeft(string(f.Data), "/# "), "\n")
				verdict, wanted, _ := strings.Cut(first, ": ")
				got := judged(t, j, p, s)
				said := allThatIsSaid(got)
				if got.Verdict != Verdict(verdict) || strings.Contains(said, "SECRET") {
					t.Errorf("got %s, want %s and none of the grader's text:\n%s", got.Verdict, verdict, said)
				}
				for part := range strings.SplitSeq(wanted, ": ") {
					wantText(t, said, part)
				}
			})
		}
	}
}

// throughParcel judges as a worker does.
func throughParcel(t *testing.T, j *Local, p *problems.Problem, s Source) Judgement {
	t.Helper()
	sent := map[string][]byte{}
	packed := must(j.Pack(t.Context(), p, func(digest string, content io.Reader) (err error) {
		sent[digest], err = io.ReadAll(content)
		return err
	}))
	job := must(Unpack(packed, func(_ context.Context, digest string, to io.Writer) error {
		_, err := to.Write(sent[digest])
		return err
	}))
	job.Source = s
	return must(j.Judge(t.Context(), job))
}

func TestABrokenGraderIsNoZero(t *testing.T) {
	slow(t)
	j, right := open(t), source("a.cpp", "long long total(int a, int b) { return 0LL + a + b; }")
	for _, fault := range [][3]string{
		{"function", "assert(SECRET != -1);", "assert(SECRET != -1)"},
		{"function", "int main() {\n", "void start() {\n"},
		{"fragment", "&SECRET_second);", "&SECRET_second)"},
	} {
		p, _ := taskProblem(t, fault[0], fault[1], fault[2])
		for _, got := range []Judgement{judged(t, j, p, right), throughParcel(t, j, p, right)} {
			if got.Verdict != JudgeError || !got.ProblemAtFault || got.Notes.Public() != "" {
				t.Errorf("%q: got %s: %s", fault, got.Verdict, got.Notes.Lines())
			}
		}
	}
}

func TestAWorkerKnowsTheSignatures(t *testing.T) {
	slow(t)
	p, _ := taskProblem(t, "function")
	j := open(t)
	need(t, j, "python")
	got := throughParcel(t, j, p, source("a.py", "def suma(a, b): pass"))
	wantText(t, got.Notes.Public().Lines(), "write it as: def total(a, b)")
}

func TestAnotherGraderRunsEveryTestAgain(t *testing.T) {
	slow(t)
	j, s := open(t), source("a.c", "long long total(int a, int b) { return 0LL + a + b; }")
	before, _ := taskProblem(t, "function")
	after, _ := taskProblem(t, "function", `printf("%lld\n", total(a, SECRET))`, `printf("%lld\n", -total(a, SECRET))`)
	previous := judged(t, j, before, s)
	got := must(j.Judge(t.Context(), Job{Problem: after, Source: s, Previous: &previous}))
	if previous.Verdict != Accepted || got.Verdict != WrongAnswer || before.Digest == after.Digest {
		t.Errorf("%s, then %s", previous.Verdict, got.Verdict)
	}
}

func TestAFunctionsMemoryIsExact(t *testing.T) {
	j := open(t)
	p, _ := taskProblem(t, "function", `"64MB"`, `"2048KB"`)
	const text = "volatile char m[KIB << 10];\n" +
		"long long total(int a, int b) { for (int i = 0; i < sizeof m; i++) m[i] = 1; return 0LL + a + b; }"
	within := judged(t, j, p, source("a.c", "#define KIB 1900\n"+text))
	if used := within.Tests[0].Memory / units.KiB; within.Verdict != Accepted || used < 1900 || used > 1900+128 {
		t.Errorf("1900 KiB: %s with %d", within.Verdict, used)
	}
	if got := judged(t, j, p, source("a.c", "#define KIB 2100\n"+text)); got.Verdict != MemoryLimit {
		t.Errorf("2100 KiB: %s", got.Verdict)
	}
}

func TestOnlyLanguagesWithAGraderAreOffered(t *testing.T) {
	j := open(t)
	p, _ := taskProblem(t, "function", `"grader.c", "sum.h", "grader.pas"`, `"sum.h"`, `, "Grader.java"`, "")
	var ids []string
	for _, l := range j.LanguagesFor(p) {
		ids = append(ids, l.ID)
	}
	if want := []string{"borland", "cpp", "cpp11", "cpp14", "cpp17", "cpp20", "cpp23", "python"}; !slices.Equal(ids, want) {
		t.Errorf("got %q, want %q", ids, want)
	}
	if got := j.Start(p, "python"); !strings.HasPrefix(got, "def total") || j.Start(p, "cpp") != "" {
		t.Errorf("Python starts from %q, and C++ from %q", got, j.Start(p, "cpp"))
	}
	got := judged(t, j, p, source("a.c", ""))
	if got.Verdict != CompileFailed || got.Notes.Code() != "task.language" {
		t.Errorf("C gets %s: %s", got.Verdict, got.Notes.Lines())
	}
}

func TestAMissingFunctionIsNamedWithNoSignatureKnown(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	p, _ := taskProblem(t, "function", `start = ["start.py"]`, "")
	wantText(t, judged(t, j, p, source("a.py", "def suma(a, b):\n    return a + b\n")).Notes.Lines(), "needs total")
}
