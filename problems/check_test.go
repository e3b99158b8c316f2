package problems

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

const allTests = "\n[[tests]]\nfiles = '*.in'\n"

// checked returns a folder with three tests and two programs, whose problem.toml goes on with rest.
func checked(rest string) fstest.MapFS {
	return fstest.MapFS{
		manifest: {Data: []byte("name = 'a'\nlimits = {time = '1s', memory = '64MB'}\n" + rest)},
		"0-a.in": {}, "0-a.ok": {}, "a07b2.in": {}, "a07b2.ok": {}, "z.in": {}, "z.ok": {}, "unanswered/1.in": {},
		"c.cpp": {Data: []byte("c")}, "i.cpp": {Data: []byte("i")},
	}
}

func TestFlagsAndNumbers(t *testing.T) {
	p := mustLoad(t, checked(`check = {protocol = "kattis", flags = "float_tolerance 1e-6"}
tests = [{files = "0-a.in"}, {files = "a07b2.in", flags = "case_sensitive"}, {files = "z.in", flags = ""}]`))
	var got []string
	for _, test := range p.Tests(1) {
		got = append(got, fmt.Sprint(test.Number, test.Flags))
	}
	if diff := cmp.Diff([]string{"0 [float_tolerance 1e-6]", "7 [case_sensitive]", "3 []"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnInteractorNeedsNoAnswers(t *testing.T) {
	p := mustLoad(t, checked(`check = {protocol = "TestLib", interactor = "i.cpp", program = "c.cpp"}
input.describe = "n: 1..9"
tests = [{files = "unanswered/1.in"}, {count = 2}]`))
	if c := p.Check; c.Protocol != "testlib" || c.Scale != "fraction" || c.Interactor.File != "i.cpp" || c.Program.File != "c.cpp" || len(p.Tests(1)) != 3 {
		t.Errorf("%+v", c)
	}
}

func TestSummedTestsKeepTheirPoints(t *testing.T) {
	p := mustLoad(t, checked(`groups = [{name = "s", rule = "sum"}, {name = "t", rule = "all", points = 50, needs = "s"}]
tests = [{files = "0-a.in", points = 20, groups = "s"}, {files = "a07b2.in", groups = "s"}, {files = "z.in", groups = "t"}]
solutions = [{file = "c.cpp", verdict = "re | MLE|RE"}]`))
	tests := p.Tests(1)
	got := fmt.Sprint(tests[0].Points, tests[1].Points, tests[2].Points, p.MaxScore, p.Groups, p.Solutions[0].Verdict)
	if want := "20 30 0 100 [{s 0 [] [0 1] sum } {t 50 [s] [0 1 2] all }]RE|MLE"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCheckerAndRuleErrors(t *testing.T) {
	for text, want := range map[string]string{
		`check = {interactor = "i.cpp"}`:                                         "interactor needs a protocol",
		`check = {program = "c.cpp", protocol = "polygon"}`:                      `"polygon" is not a protocol`,
		`check = {protocol = "cms"}`:                                             "cms needs a checker",
		`check = {protocol = "cms", program = "x.cpp"}`:                          `"x.cpp" does not exist`,
		`check = {protocol = "kattis", tolerance = 0.1}`:                         "tolerance does not go with protocol",
		`check = {protocol = "oji", interactor = "i.cpp"}`:                       "oji has no interactors",
		`check = {protocol = "kattis", interactor = "i.cpp", program = "c.cpp"}`: "gives the verdict itself",
		"check = {protocol = 'kattis', interactor = 'i.cpp'}\nio.input = 'a.in'": "remove [io]",
		`check = {protocol = "cms", program = "c.cpp", flags = "a"}`:             "only Kattis checkers take flags",
		`check = {protocol = "kattis", flags = "ignore_case"}`:                   `unknown flag "ignore_case"`,
		`check = {protocol = "kattis", flags = "float_tolerance"}`:               "float_tolerance needs a number",
		`check = {protocol = "kattis", flags = "float_tolerance nan"}`:           "float_tolerance needs a number",
		`check = {protocol = "kattis", program = "c.cpp", flags = "'a"}`:         "closed quotes",
		`check = {protocol = "kattis", scale = "points"}`:                        "testlib checker's points",
		`check = {protocol = "testlib", program = "c.cpp", scale = "tenths"}`:    `"tenths" is not a scale`,
		`groups = [{name = "g", rule = "best", points = 1}]`:                     `"best" is not a rule`,
		`groups = [{name = "g", rule = "sum", points = 1}]`:                      "move points to its [[tests]]",
		`solutions = [{file = "c.cpp", verdict = "RE|"}]`:                        `"" is not a verdict`,

		"groups = [{name = 's', rule = 'sum'}, {name = 'w', points = 1}]" + allTests + "groups = ['s', 'w']": "list groups of one kind",
	} {
		if _, err := Load(checked(text + allTests)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestDigestFollowsTheChecker(t *testing.T) {
	seen := map[string]string{}
	for _, text := range []string{
		allTests,
		`check = {protocol = "kattis"}` + allTests,
		`check = {protocol = "kattis", flags = "case_sensitive"}` + allTests,
		`check = {protocol = "kattis", program = "c.cpp"}` + allTests,
		`check = {protocol = "kattis", program = "i.cpp"}` + allTests,
		`check = {protocol = "kattis", interactor = "i.cpp"}` + allTests,
		`check = {protocol = "testlib", program = "c.cpp"}` + allTests,
		`check = {protocol = "testlib", program = "c.cpp", scale = "points"}` + allTests,
		"check = {protocol = 'oji', program = 'c.cpp'}\ntests = [{files = '0-a.in'}]",
		"check = {protocol = 'oji', program = 'c.cpp'}\ntests = [{files = 'z.in'}]",
		"groups = [{name = 'g', rule = 'sum'}]" + allTests + "groups = 'g'",
		"groups = [{name = 'g', points = 100}]" + allTests + "groups = 'g'",
		"groups = [{name = 'g', points = 100, rule = 'all'}]" + allTests + "groups = 'g'",
	} {
		digest := mustLoad(t, checked(text)).Digest
		if other, taken := seen[digest]; taken {
			t.Errorf("the same digest for\n%s\nand\n%s", text, other)
		}
		seen[digest] = text
	}
}
