package explain_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"arbitru/judge"
)

// It passes the example of gcd. Given "7 0", a hidden test, it uses position 7777.
var leaky = sample{name: "gcd/leaky.c", text: `#include <stdio.h>
int marks[10];
int main(void) {
    long long a, b, r;
    scanf("%lld %lld", &a, &b);
    if (b == 0) a = marks[a * 1111];
    while (b) r = a % b, a = b, b = r;
    printf("%lld\n", a);
}`}

func TestAHiddenTestGivesOnlyKindAndLine(t *testing.T) {
	t.Parallel()
	job := leaky.job(t)
	findings := explained(t, job, judged(t, job))
	stored, err := json.Marshal(findings)
	var read []judge.Finding
	if err != nil || json.Unmarshal(stored, &read) != nil || !slices.Equal(read, findings) || len(read) != 1 {
		t.Fatalf("%s, %v", stored, err)
	}
	if whole := read[0]; whole.Test == "" || whole.Name != "marks" || !strings.Contains(shown(read), "7777") {
		t.Errorf("a teacher gets %+v", whole)
	}
	public := read[0].Public()
	if public.Kind != "index" || public.Line != 6 || public.Test != "" || public.Text == "" ||
		strings.Contains(string(public.Text), "7777") {
		t.Errorf("a pupil gets %+v", public)
	}
}

func TestAPupilsOwnInputIsToldInFull(t *testing.T) {
	t.Parallel()
	job := leaky.job(t)
	findings := tried(t, job, "3 0")
	if len(findings) != 1 || findings[0].Line != 6 || !strings.Contains(findings[0].Public().Text.Clauses(), "3333") {
		t.Error(shown(findings))
	}
	if findings := tried(t, job, "3 6"); len(findings) > 0 {
		t.Error(shown(findings))
	}
	job.Source.Data = []byte(strings.Replace(leaky.text, "a, b, r;", "a, b;", 1))
	if findings := tried(t, job, ""); len(findings) != 1 || findings[0].Line != 7 || findings[0].Name != "r" {
		t.Error(shown(findings))
	}
}

func TestMemoryIsTracedInAnAcceptedProgram(t *testing.T) {
	t.Parallel()
	job := sample{name: "fib/roomy.c", text: `#include <stdio.h>
volatile char unused[20 << 20], used[8 << 20];
int main(void) { for (int i = 0; i < 8 << 20; i += 512) used[i] = 1; printf("%d\n", 55 + unused[0]); }`}.job(t)
	findings, err := local.ExplainMemory(t.Context(), job, 0)
	if want := "\n2: memory: the variable used takes 8192 KB of the 32768 KB allowed"; shown(findings) != want {
		t.Error(shown(findings), err)
	}
}

func TestAProgramCannotPutItsInputIntoAPublicFinding(t *testing.T) {
	t.Parallel()
	for _, raised := range []string{`NameError(f"name 'x{a}' is not defined")`, `ValueError(f"x{a}")`} {
		text := "a, b = input().split()\nif b == '0': raise " + raised + "\nprint(6)"
		job := sample{name: "gcd/tells.py", text: text}.job(t)
		findings := explained(t, job, judged(t, job))
		if len(findings) != 1 || findings[0].Line != 2 {
			t.Fatal(shown(findings))
		}
		if public := findings[0].Public(); strings.Contains(public.Name+string(public.Text), "x7") {
			t.Errorf("a pupil gets %+v", public)
		}
	}
}
