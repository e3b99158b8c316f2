package judge

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"testing"

	"arbitru/judge/bundle"
	"arbitru/problems"
)

// doubles has an example, and then tests whose answers are 2, 4 and 6.
func doubles(t *testing.T, check string, changes ...string) *problems.Problem {
	const toml = "name = 'doubles'\ntask = {type = 'output'}\n" +
		"tests = [{files = 'examples/a.in', points = 0}, {files = ['a.in', 'B.in'], points = 25}, {files = 'c.in'}]\n"
	return problem(t, append([]string{
		"problem.toml", toml + check, "examples/a.in", "0\n", "examples/a.ok", "0\n",
		"a.in", "1\n", "a.ok", "2\n", "B.in", "2\n", "B.ok", "4\n", "c.in", "3\n", "c.ok", "6\n",
	}, changes...)...)
}

func outputs(pairs ...string) Source {
	return Source{Name: "outputs.zip", Data: must(bundle.PackOutputs(bundled(pairs...)))}
}

func summary(j Judgement) string {
	var verdicts []Verdict
	for _, test := range j.Tests {
		verdicts = append(verdicts, test.Verdict)
	}
	return fmt.Sprint(j.Verdict, " ", j.Score, " ", verdicts)
}

func TestOutputsAreChecked(t *testing.T) {
	j, p := open(t), doubles(t, "")
	const fromPowerShell = "\xff\xfe4\x00\r\x00\n\x00"
	got := judged(t, j, p, outputs("a.out", "3", "b.OUT", fromPowerShell, "other.out", ""))
	if summary(got) != "WA 25 [AC WA AC WA]" || got.Language != "output" {
		t.Fatalf("%s: %s", got.Language, summary(got))
	}
	if missing := got.Tests[3].Reason.Public().Lines(); missing != "the file c.out was not handed in" {
		t.Error(missing)
	}
	if wrong := got.Tests[1]; wrong.Reason.Clauses() != "line 1: expected 2, got 3" || wrong.Reason.Public() != "" {
		t.Errorf("%+v", wrong)
	}
	wantText(t, got.Notes.Lines(), "other.out")
	wantText(t, judged(t, j, p, source("a.c", "int main(void) {}")).Notes.Lines(), "takes the output files")
	wantText(t, judged(t, j, sum(t, false), outputs("1.out", "5")).Notes.Lines(), "takes a source")
}

func TestOutputsGoThroughACheckerOnAWorker(t *testing.T) {
	p := doubles(t, "check = {program = 'half.c', protocol = 'cms'}",
		"half.c", "#include <stdio.h>\nint main(void) { puts(\"0.5\"); }")
	if got := summary(throughParcel(t, open(t), p, outputs("c.out", ""))); got != "WA 25 [AC WA WA PA]" {
		t.Error(got)
	}
}

func TestFreePointsCountOnceHereAndOnAWorker(t *testing.T) {
	j, p := open(t), doubles(t, "free_points = 10")
	earlier, later := judged(t, j, p, outputs("a.out", "2")), throughParcel(t, j, p, outputs("c.out", "6"))
	refused := throughParcel(t, j, p, source("a.c", ""))
	for want, got := range map[string]Judgement{
		"WA 35 [AC AC WA WA]": BestOutputs(nil, refused, earlier), "WA 50 [AC WA WA AC]": later, "CE 10 []": refused,
		"WA 75 [AC AC WA AC]":  BestOutputs(nil, earlier, later),
		"AC 100 [AC AC AC AC]": BestOutputs(p, BestOutputs(p, earlier, later), judged(t, j, p, outputs("b.out", "4"))),
	} {
		if summary(got) != want {
			t.Errorf("got %s, want %s", summary(got), want)
		}
	}
}

func TestEachTestsBestOutputCounts(t *testing.T) {
	j, p := open(t), doubles(t, "")
	first, second := outputs("a.out", "2", "c.out", "6"), outputs("a.out", "0", "b.out", "4")
	earlier := judged(t, j, p, first)
	if got := summary(BestOutputs(nil, earlier, judged(t, j, p, second))); got != "AC 100 [AC AC AC AC]" {
		t.Error(got)
	}
	if got := summary(BestOutputs(p, Judgement{}, judged(t, j, p, source("a.c", "")))); got != "CE 0 []" {
		t.Errorf("a program in place of outputs: %s", got)
	}
	changed := doubles(t, "", "a.ok", "0\n", "c.ok", "8\n")
	earlier = judged(t, j, p, outputs("c.out", "6"))
	if got := summary(BestOutputs(changed, earlier, judged(t, j, changed, second))); got != "WA 50 [AC AC AC WA]" {
		t.Errorf("after a test changed: %s", got)
	}
	grouped := doubles(t, "", "problem.toml", "name = 'a'\ntask = {type = 'output'}\n"+
		"groups = [{name = 'g', points = 100}]\ntests = [{files = '*.in', groups = ['g']}]")
	earlier, later := judged(t, j, grouped, first), judged(t, j, grouped, second)
	if got := summary(BestOutputs(grouped, earlier, later)); got != "AC 100 [AC AC AC]" || !earlier.Score.IsZero() {
		t.Errorf("a group that two submissions pass together: %s", got)
	}
}

func TestOnlyAnOutputTasksInputsAreGivenOut(t *testing.T) {
	j := open(t)
	bench, secret := j.Workbench(doubles(t, "")), j.Workbench(sum(t, false))
	defer bench.Close()
	defer secret.Close()
	var packed bytes.Buffer
	if err := bench.WriteInputs(t.Context(), &packed); err != nil {
		t.Fatal(err)
	}
	inputs := must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))
	names, want := must(fs.Glob(inputs, "*")), []string{"B.in", "a.in", "c.in", "example-a.in"}
	if first := must(fs.ReadFile(inputs, "a.in")); !slices.Equal(names, want) || string(first) != "1\n" {
		t.Errorf("got %q, with %q", names, first)
	}
	if secret.WriteInputs(t.Context(), io.Discard) == nil {
		t.Error("the inputs of a program's problem were given out")
	}
}

func TestOutputsOutlastANewExampleAndOtherLimits(t *testing.T) {
	version := func(time string, examples ...string) *problems.Problem {
		manifest := "name = 'o'\nmodel = 'm.c'\n[input]\ndescribe = 'n: 1..1000000'\n[limits]\ntime = '" + time + "'\nmemory = '16MB'\n" +
			"[task]\ntype = 'output'\n[[tests]]\nfiles = 'e*.in'\npoints = 0\n[[tests]]\ncount = 2\n"
		return problem(t, append(examples, "problem.toml", manifest, "e1.in", "1\n", "m.c", "int puts(const char *); int main(void) { puts(\"7\"); }")...)
	}
	handIn := func(p *problems.Problem, name string) Judgement {
		return judged(t, open(t), p, Source{Name: "o.zip", Data: must(bundle.PackOutputs([]bundle.File{{Name: name, Data: []byte("7\n")}}))})
	}
	edited := version("2s", "e2.in", "2\n")
	if got := BestOutputs(edited, handIn(version("1s"), "1.out"), handIn(edited, "2.out")); got.Score.String() != "100" {
		t.Errorf("%v: %+v", got.Score, got.Tests)
	}
}
