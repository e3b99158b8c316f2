package judge

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
)

// exercise loads one folder of testdata/tasks/signatures.txtar, and lists its sources.
func exercise(t *testing.T, name string) (p *problems.Problem, sources []Source) {
	t.Helper()
	var pairs []string
	for _, f := range txtar.Parse(fixture(t, "tasks/signatures.txtar").Data).Files {
		switch folder, file := path.Split(f.Name); {
		case folder != name+"/":
		case file == "task":
			const head = sumHead + "tests = [{files = '*.in'}]\n[task]\ntype = 'function'\n"
			pairs = append(pairs, "problem.toml", head+string(f.Data))
		case path.Ext(file) == ".in" || path.Ext(file) == ".ok":
			pairs = append(pairs, file, string(f.Data))
		default:
			sources = append(sources, Source{Name: file, Data: f.Data})
		}
	}
	return problem(t, pairs...), sources
}

func TestFunctionsFromSignatures(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	for _, f := range txtar.Parse(fixture(t, "tasks/signatures.txtar").Data).Files {
		name, isTask := strings.CutSuffix(f.Name, "/task")
		if !isTask {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, sources := exercise(t, name)
			for _, s := range sources {
				first, _, _ := strings.Cut(strings.TrimLeft(string(s.Data), "/# "), "\n")
				verdict, wanted, _ := strings.Cut(first, ": ")
				got := judged(t, j, p, s)
				said := allThatIsSaid(got)
				if got.Verdict != Verdict(verdict) || !strings.Contains(said, wanted) || strings.Contains(said, "arbitru") {
					t.Errorf("%s gets %s, want %s, and nothing of the grader's:\n%s", s.Name, got.Verdict, first, said)
				}
			}
			for _, starter := range p.Task.Start {
				got := judged(t, j, p, Source{Name: starter, Data: must(fs.ReadFile(p.FS, starter))})
				if got.Verdict != WrongAnswer {
					t.Errorf("%s gets %s:\n%s", starter, got.Verdict, allThatIsSaid(got))
				}
			}
		})
	}
}

func TestALeftoverMainIsAllThatIsTold(t *testing.T) {
	slow(t)
	p, _ := exercise(t, "sum")
	got := judged(t, open(t), p, source("a.cpp", "long long suma(int a[], int n) { return 0; }\nint main() {}\n"))
	if want := message.New("build.rejected") + message.New("task.own_main"); got.Notes != want {
		t.Errorf("got %s:\n%s", got.Verdict, allThatIsSaid(got))
	}
}

func TestAModelThatPrintsMustSayWhatItChanges(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	// The last must be refused even though the cache has the answer of the one before.
	wanted := map[string]Verdict{"changes = []": Accepted, "changes = ['a']": WrongAnswer, "": JudgeError}
	for _, changes := range []string{"changes = []", "changes = ['a']", ""} {
		want := wanted[changes]
		const toml = sumHead + "model = 'model.py'\ntests = [{files = '1.in'}]\n" +
			"[task]\ntype = 'function'\nsignature = 'void f(int a[], int n)'\n"
		p := problem(t, "problem.toml", toml+changes, "1.in", "2\n2 1\n", "model.py", "def f(a): print(min(a))")
		if got := judged(t, j, p, source("a.py", "def f(a): a.sort(); print(a[0])")); got.Verdict != want {
			t.Errorf("%q gives %s: %s", changes, got.Verdict, allThatIsSaid(got))
		}
	}
}

func TestAWorkerJudgesAFunctionFromItsSignature(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	p, _ := exercise(t, "sum")
	const right = "long long suma(const int *v, int n) { return accumulate(v, v + n, 0LL); }"
	if got := throughParcel(t, j, p, source("a.cpp", right)); got.Verdict != Accepted {
		t.Errorf("got %s:\n%s", got.Verdict, allThatIsSaid(got))
	}
	got := throughParcel(t, j, p, source("a.py", "def suma(a):\n    print(sum(a))\n"))
	wantText(t, got.Notes.Public().Lines(), "returned nothing")
	if reason := got.Tests[0].Reason; reason.Public() != "" {
		t.Errorf("a hidden test tells %q", reason.Clauses())
	}
}

func TestAnInputThatDoesNotFitTheSignatureIsToldPlainly(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	p, _ := exercise(t, "sum")
	bench := j.Workbench(p)
	defer bench.Close()
	for _, starter := range p.Task.Start {
		program := must(bench.Compile(t.Context(), Source{Name: starter, Data: must(fs.ReadFile(p.FS, starter))}))
		defer program.Close()
		for input, want := range map[string]string{
			"":                "no fitting value for n; it must hold, in this order: n, a",
			"2\n1\n":          "no fitting value for a",
			"-1\n":            "no fitting value for a",
			"1\n1.5\n":        "no fitting value for a",
			"1\n3000000000\n": "no fitting value for a",
			"1\n1 2\n":        "too many values",
		} {
			trial := must(bench.Run(t.Context(), program, Job{Problem: p}.Limits(), stream.Of([]byte(input))))
			wantText(t, trial.Reason.Clauses(), want)
		}
	}
}
