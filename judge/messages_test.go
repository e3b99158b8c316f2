package judge

import (
	"errors"
	"io"
	"strings"
	"testing"

	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// Each program has read 73 from a hidden test, and tries to pass it on.
func TestNothingThatAProgramChoseIsPublic(t *testing.T) {
	slow(t)
	j := open(t)
	const toml = sumHead + "io = {input = 'sum.in', output = 'sum.out'}\n[[tests]]\nfiles = '1.in'\n"
	files := []string{"1.in", "73\n", "1.ok", "73 73\n"}
	const start = `#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) { int n; char s[9]; fscanf(fopen("sum.in", "r"), "%d", &n); sprintf(s, "%d", n); `
	const writes, notZero = `fputs(s, fopen("sum.out", "w"));`, "the program did not end with return 0"
	const checker = `#include <stdio.h>
int main(int n, char **v) { fscanf(fopen(v[2], "r"), "%d", &n); fprintf(stderr, "saw %d", n); return 1; }`
	for _, c := range []struct{ check, body, told, reason, notes string }{
		{body: writes, told: "line 1, value 2: expected 73, got nothing"},
		{body: `fopen(s, "w");`, told: "wrote to 73"},
		{body: `puts(s);`, told: "printed to", notes: "sum.out was not created; the program printed to the screen"},
		{body: `return n;`, told: "returned 73", reason: notZero},
		{body: `fputs(s, stderr); return n;`, told: "returned 73 instead of 0: 73", reason: notZero},
		{body: `fputs(s, stderr); abort();`, told: "(SIGABRT): 73", reason: "the program aborted"},
		{body: `fputs(s, stderr); raise(SIGFPE);`, told: "(SIGFPE): 73", reason: "the program divided by zero"},
		{body: `raise(n - 63);`, told: "signal 10"},
		{body: `raise(SIGSTOP);`, told: "suspended"},
		{body: `if (!fork()) return 0; return 1;`, told: "refused the system call clone", reason: notZero},
		{check: "[check]\nprogram = 'c.c'\nprotocol = 'testlib'", body: writes, told: "saw 73"},
	} {
		p := problem(t, append(files, "c.c", checker, "problem.toml", toml+c.check)...)
		got := judged(t, j, p, source("a.c", start+c.body+" }"))
		if len(got.Tests) != 1 {
			t.Fatalf("%s: %+v", c.body, got)
		}
		test := got.Tests[0]
		wantText(t, test.Reason.Clauses(), c.told)
		for text, want := range map[*message.Text]string{&test.Reason: c.reason, &test.Advice: c.notes, &got.Notes: c.notes} {
			if public := text.Public(); public.Clauses() != want || strings.Contains(string(public), "73") {
				t.Errorf("%s: %q is public, want %q", c.body, public, want)
			}
		}
	}
}

func TestErrorsHaveTheirExportedTypes(t *testing.T) {
	j := open(t)
	_, err := j.Identify(source("a.c", "\x7fELF\x00\x00\x00\x01"))
	if failure, ok := errors.AsType[*CompileError](err); !ok || failure.Notes == "" || !errors.Is(err, plaintext.ErrBinary) {
		t.Errorf("a binary file gives %#v", err)
	}
	p := problem(t, "bad.c", "int main(void) { return 3; }", "problem.toml", sumHead+
		"model = 'bad.c'\ncheck = {program = 'bad.c', protocol = 'cms'}\ntests = [{run = 'bad.c'}]")
	bench, empty := j.Workbench(p), stream.Of(nil)
	defer bench.Close()
	_, errCheck := bench.Check(t.Context(), Case{Input: empty, Answer: empty}, empty)
	for role, err := range map[string]error{
		"checker":   errCheck,
		"model":     bench.Answer(t.Context(), empty, io.Discard),
		"generator": bench.Generate(t.Context(), p.Tests(1)[0], io.Discard),
	} {
		if _, ok := errors.AsType[*ProblemError](err); !ok {
			t.Errorf("a failing %s gives %#v", role, err)
		}
	}
	if got := checked(t, j, "protocol = 'cms'", "return 3;"); !got.ProblemAtFault || got.Notes.Public() != "" {
		t.Errorf("got %+v", got)
	}
}

func TestSilenceOnSomeTestsIsNotCalledSilenceOnAll(t *testing.T) {
	silent := TestResult{Verdict: WrongAnswer, Advice: message.New("advice.printed_nothing")}
	program, err := open(t).Compile(t.Context(), Source{Name: "a.c", Data: []byte("int main(void) { return 0; }")})
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	job := Job{Problem: &problems.Problem{Limits: problems.Limits{Memory: 1 << 30}}}
	for code, other := range map[string]TestResult{
		"advice.printed_nothing": {Verdict: Skipped}, "advice.printed_nothing_at_times": {Verdict: WrongAnswer},
	} {
		if got := program.Notes(job, []TestResult{silent, other}); got.Code() != code {
			t.Errorf("got %s, want %s", got, code)
		}
	}
}
