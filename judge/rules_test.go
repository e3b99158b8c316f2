package judge

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"arbitru/judge/bundle"
	"arbitru/problems"
)

const (
	addsUp    = "print(sum(map(int, input().split())))\n"
	addsByOne = "a, b = map(int, input().split())  # no sum\nsums = a + b\nprint(sums, end='sum'[:0])\n"
)

// ruled is the sum of 2 and 3 under some rules. Its model is in Python, and uses the name sum.
func ruled(t *testing.T, rules string) *problems.Problem {
	toml := sumHead + "model = 'model.py'\ntests = [{files = '1.in'}]\n[task]\n" + rules
	return problem(t, "problem.toml", toml, "1.in", "2 3\n", "model.py", addsUp)
}

func TestLanguagesThatAProblemTakes(t *testing.T) {
	j := open(t)
	for list, want := range map[string]struct{ taken, refused, names string }{
		"'cpp', 'python'": {"cpp cpp20 borland python", "c pascal", "C++17, Python 3"},
		"'C++20'":         {"cpp20", "cpp cpp23", "C++20"},
		"'cpp17', 'c'":    {"c cpp cpp17", "cpp20", "C17, C++17"},
		"'turbo'":         {"turbo", "pascal", "Turbo Pascal"},
	} {
		p := ruled(t, "languages = ["+list+"]")
		for _, id := range strings.Fields(want.taken) {
			if why := j.Refusal(p, id); why != "" {
				t.Errorf("%s: %s", list, why.Clauses())
			}
		}
		for _, id := range strings.Fields(want.refused) {
			got := judged(t, j, p, Source{Name: "a", Data: []byte("x"), Language: id})
			isOffered := slices.ContainsFunc(j.LanguagesFor(p), func(l Language) bool { return l.ID == id })
			if got.Verdict != CompileFailed || isOffered || !strings.HasSuffix(got.Notes.Clauses(), "it takes "+want.names) {
				t.Errorf("%s: %s gets %s: %s", list, id, got.Verdict, got.Notes.Clauses())
			}
		}
	}
}

func TestAMisspeltLanguageIsNoPupilsZero(t *testing.T) {
	got := judged(t, open(t), ruled(t, "languages = ['cpp', 'pyton']"), source("a.py", addsUp))
	if got.Verdict != JudgeError || !got.ProblemAtFault {
		t.Errorf("got %s", got.Verdict)
	}
	wantText(t, got.Notes.Clauses(), `unknown language "pyton"`)
}

func TestForbiddenNames(t *testing.T) {
	j := open(t)
	need(t, j, "python")
	p := ruled(t, "forbid = ['sum', '__gcd']")
	if got := judged(t, j, p, source("a.py", addsByOne)); got.Verdict != Accepted {
		t.Errorf("got %s: %s", got.Verdict, allThatIsSaid(got))
	}
	_, project, err := bundle.Programs([]bundle.File{
		{Name: "main.py", Data: []byte("import util\nprint()\n")}, {Name: "util.py", Data: []byte("\nadd = sum\n")},
	})[0].Pack()
	if err != nil {
		t.Fatal(err)
	}
	for want, s := range map[string]Source{
		`line 1: this exercise does not allow "sum"`:          source("a.py", addsUp),
		`line 3: this exercise does not allow "__gcd"`:        source("a.cpp", "// __gcd\r\n\r\n#define G std::__gcd\r\n"),
		`line 2: this exercise does not allow "SUM"`:          source("a.pas", "var\nSUM: integer; begin end."),
		`util.py, line 2: this exercise does not allow "sum"`: {Name: "main.py", Data: project},
	} {
		for _, got := range []Judgement{judged(t, j, p, s), throughParcel(t, j, p, s)} {
			if said := got.Notes.Public().Lines(); got.Verdict != CompileFailed || !strings.HasPrefix(said, want) {
				t.Errorf("%s gets %s: %s", s.Name, got.Verdict, said)
			}
		}
		bench := j.Workbench(p)
		_, err := bench.CompileSubmission(t.Context(), s)
		bench.Close()
		if failure, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(failure.Error(), "call it something else") {
			t.Errorf("trying %s gives %v", s.Name, err)
		}
	}
}

func TestARejudgeFollowsTheRules(t *testing.T) {
	j := open(t)
	need(t, j, "python")
	var previous *Judgement
	for _, step := range []struct {
		rules string
		want  Verdict
	}{{"", Accepted}, {"forbid = 'sum'", CompileFailed}, {"forbid = 'sorted'", Accepted}} {
		p := ruled(t, step.rules)
		got := must(j.Judge(t.Context(), Job{Problem: p, Source: source("a.py", addsUp), Previous: previous}))
		if got.Verdict != step.want || got.Build != j.Build(t.Context(), p, "python") {
			t.Errorf("%q gives %s, built by %q", step.rules, got.Verdict, got.Build)
		}
		previous = &got
	}
}
