package diagnose

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/judge"
	"arbitru/problems"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// problemNamed loads one of testdata's, with some files added or replaced.
func problemNamed(name string, changes ...string) *problems.Problem {
	folder := fstest.MapFS{}
	for _, f := range must(txtar.ParseFile("testdata/problems.txtar")).Files {
		if file, isOwn := strings.CutPrefix(f.Name, name+"/"); isOwn {
			folder[file] = &fstest.MapFile{Data: f.Data}
		}
	}
	for pair := range slices.Chunk(changes, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	common := "name = '" + name + "'\nlimits = {time = '1s', memory = '64MB'}\n" +
		"tests = [{files = 'examples/*.in', points = 0}, {files = 'tests/*.in'}]\n"
	folder["problem.toml"].Data = append([]byte(common), folder["problem.toml"].Data...)
	return must(problems.Load(folder))
}

func judged(t *testing.T, p *problems.Problem, name, text string) (judge.Job, judge.Judgement) {
	t.Helper()
	job := judge.Job{Problem: p, Source: judge.Source{Name: name, Data: []byte(text)}}
	if _, err := local.Describe(t.Context(), must(local.Identify(job.Source))); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	made := must(local.Judge(t.Context(), job))
	if !made.Verdict.Scored() || made.Verdict == judge.CompileFailed {
		t.Fatal(made.Notes.Lines(), made.CompileLog)
	}
	return job, made
}

func explained(t *testing.T, p *problems.Problem, name, text string) []judge.Finding {
	t.Helper()
	job, made := judged(t, p, name, text)
	return must(Explain(t.Context(), local, job, made))
}

func ofKind(findings []judge.Finding, kind string) judge.Finding {
	for _, f := range findings {
		if f.Kind == kind {
			return f
		}
	}
	return judge.Finding{}
}

var mark = regexp.MustCompile(` @@ (.*)`)

func TestTheFaultyLineComesFirst(t *testing.T) {
	slow(t)
	for _, f := range must(txtar.ParseFile("testdata/sources.txtar")).Files {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			text := string(f.Data)
			label := mark.FindStringSubmatchIndex(text)
			line, code := 1+strings.Count(text[:label[0]], "\n"), text[label[2]:label[3]]
			findings := explained(t, problemNamed(path.Dir(f.Name)), path.Base(f.Name), mark.ReplaceAllString(text, ""))
			if len(findings) < 2 || findings[0].Line != line || findings[0].Text.Code() != code {
				t.Fatalf("want %s on line %d, and a case; got %+v", code, line, findings)
			}
			if last := findings[len(findings)-1]; last.Kind != judge.CaseFinding || last.Expected == last.Output {
				t.Errorf("the last finding is %+v", last)
			}
		})
	}
}

// This takes the squares of primes for primes, in a way that no small change mends.
const missesSquares = `#include <stdio.h>
int main(void) {
  int n, pairs = 0;
  scanf("%d", &n);
  for (int a = 1; a <= n; a++) if (n % a == 0 && a < n / a) pairs++;
  puts(pairs == 1 ? "DA" : "NU");
}`

func TestTheCaseIsTheSmallestThatIsNoHiddenTest(t *testing.T) {
	slow(t)
	findings := explained(t, problemNamed("prime"), "a.c", missesSquares)
	found := ofKind(findings, judge.CaseFinding)
	// 4 fails too, but it is a hidden test.
	if found.Input != "9\n" || found.Expected != "NU\n" || found.Output != "DA\n" || !found.IsDrawn() {
		t.Errorf("got %+v", findings)
	}
	if got := judge.TopicOf(findings).Clauses(); got != "fails on n = 9" {
		t.Errorf("the topic is %q", got)
	}
}

func TestAHiddenTestThatAloneFailsIsNotGivenAway(t *testing.T) {
	slow(t)
	oneIsPrime := strings.Replace(missesSquares, "a < n / a) pairs++;", "a * a <= n) pairs++;", 1)
	findings := explained(t, problemNamed("prime"), "a.c", oneIsPrime)
	if ofKind(findings, judge.CaseFinding).Kind != "" || !strings.HasSuffix(ofKind(findings, judge.EdgeFinding).Text.Clauses(), "n = 1") {
		t.Fatalf("got %+v", findings)
	}
	if topic := judge.TopicOf(findings); topic.Clauses() != "fails on n = 1" || strings.Contains(topic.Public().Clauses(), "1") {
		t.Errorf("the topic is %s", topic)
	}
	public := ofKind(judge.PublicFindings(findings), judge.EdgeFinding)
	if public.Text.Code() != "case.edge_public" || public.Test != "" || public.Gist != "" {
		t.Errorf("a pupil gets %+v", public)
	}
}

func TestAModelThatFailsTheTestsGivesNoCase(t *testing.T) {
	slow(t)
	p := problemNamed("prime", "tests/5.ok", "DA\n")
	if findings := explained(t, p, "a.c", missesSquares); len(findings) > 0 {
		t.Errorf("got %+v", findings)
	}
}

func TestOnlyATeacherIsGivenTheChange(t *testing.T) {
	slow(t)
	p := problemNamed("clock")
	source := strings.Replace(string(must(fs.ReadFile(p.FS, "model.c"))), "s % 60);", "s / 60);", 1)
	findings := explained(t, p, "a.c", source)
	found := ofKind(findings, judge.LogicFinding)
	if !strings.HasSuffix(found.Was, "s / 60);") || !strings.HasSuffix(found.Now, "s % 60);") {
		t.Fatalf("got %+v", findings)
	}
	if public := found.Public(); public.Was != "" || public.Now != "" || public.Line != 5 || public.Text == "" {
		t.Errorf("a pupil gets %+v", public)
	}
	if right := explained(t, p, "a.c", strings.Replace(source, found.Was, found.Now, 1)); right != nil {
		t.Errorf("the mended source gets %+v", right)
	}
}

func TestOtherLanguagesGetTheOutputsAndTheSlip(t *testing.T) {
	slow(t)
	const source = "var s: longint;\nbegin\n  read(s);\n  writeln(s div 3600, ':', s div 60 mod 60, ':', s mod 60)\nend."
	findings := explained(t, problemNamed("clock"), "a.pas", source)
	if len(findings) != 1 || findings[0].Output != "0:1:0\n" || findings[0].Test != "1" || findings[0].Text.Code() != "slip.zeros" {
		t.Errorf("got %+v", findings)
	}
}

func TestATryLooksAtNoOtherInput(t *testing.T) {
	slow(t)
	job, made := judged(t, problemNamed("prime"), "a.c", missesSquares)
	made.Tests = made.Tests[:1]
	if findings := must(ExplainExamples(t.Context(), local, job, made)); len(findings) > 0 {
		t.Errorf("got %+v", findings)
	}
}
