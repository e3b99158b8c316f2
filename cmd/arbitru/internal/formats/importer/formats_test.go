package importer

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/problems"
	"arbitru/problems/units"
)

func kilonovaTree(properties string) tree { return sums().with("grader.properties", properties) }

func expectations(p *problems.Problem) (stated []string) {
	for _, s := range p.Solutions {
		stated = append(stated, fmt.Sprint(s.File, " ", s.Verdict, " ", s.Score))
	}
	return stated
}

func TestKilonovaScoring(t *testing.T) {
	const three = "groups=1,2,3\nweights=20,30,50\n"
	checkLayouts(t, map[string]layout{
		"groups":       {kilonovaTree("groups=1;3,2-3\nweights=40.5,59.5").with("tests.txt", "1 5"), "0 0 0 worst:81/2[0 2] worst:119/2[1 2]", ""},
		"dependencies": {kilonovaTree(three + "dependencies=,1,1;2"), "0 0 0 worst:20[0] worst:30[0 1] worst:50[0 1 2]", ""},
		"not chained":  {kilonovaTree(three + "dependencies=,1,2"), "0 0 0 worst:20[0] worst:30[0 1] worst:50[1 2]", ""},
		"mutual":       {kilonovaTree(three + "dependencies=2,1,3"), "0 0 0 worst:20[0 1] worst:30[0 1] worst:50[2]", ""},
		"left out":     {kilonovaTree("groups=1-2\nweights=100"), "0 0 0 worst:100[0 1]", `no group lists "3-sums.in"`},
		"whole points": {kilonovaTree("score_precision=0"), "33 33 34", ""},
		"two decimals": {kilonovaTree("score_precision=2"), "833/25 1667/50 1667/50", ""},
		"gift":         {kilonovaTree("default_score=10").with("tests.txt", "1 30\n2 30\n3 30"), "30 30 30", ""},
		"tags":         {kilonovaTree("tags=\"dp\":method"), "100/3 100/3 100/3", `the keys "tags"`},
		"icpc":         {kilonovaTree("scoring_strategy=acm-icpc\ndefault_score=10"), "0 0 0 all:90[0 1 2]", ""},
		"best groups":  {kilonovaTree("scoring_strategy=sum_subtasks"), "100/3 100/3 100/3", "each group's best"},
	})
	checkRefusals(t, usual(Options{}), map[string]tree{
		"must list as many":          kilonovaTree("groups=1,2;3\nweights=100"),
		"groups: there is no test 4": kilonovaTree("groups=1-4\nweights=100"),
		"there is no group 7":        kilonovaTree(three + "dependencies=,,7"),
		`task_type "communication"`:  kilonovaTree("task_type=communication"),
		`time: "fast"`:               kilonovaTree("time=fast"),
		"neither true nor false":     kilonovaTree("console_input=da"),
		"is not KEY=VALUE":           kilonovaTree("time 1"),
		"is not max_submission":      kilonovaTree("scoring_strategy=best"),
	})
}

func TestKilonovaExport(t *testing.T) {
	const title = `Sume "mari" \ 👩‍🎨`
	files := kilonovaTree("time=0.250\nmemory=1.464844\ndefault_score=10\nsource_size=5000console_input=true\ntest_name=sume\nproblem_name=\u202e"+title+"\x1b\n").with(
		"attachments/statement-ro.md", "# Sume", "submissions/7-100p.cpp17", "", "submissions/8-12.5p.py", "", "submissions/9-100p.kt", "")
	p, report := mustImport(t, files, Options{Extensions: usual(Options{}).Extensions})
	if p.Name != "sume" || p.Title != title || p.IO != (problems.IO{}) || filesOf(t, p.FS)["statement.ro.md"] != "# Sume" ||
		p.Limits.Time != 250*time.Millisecond || p.Limits.Memory != 1500*units.KiB || p.Limits.Source != 5000 {
		t.Errorf("%+v", p)
	}
	if diff := cmp.Diff([]string{"solutions/7-100p.cpp17  100", "solutions/8-12-5p.py  12.5"}, expectations(p)); diff != "" {
		t.Error(diff)
	}
	wantNote(t, report, `"submissions/9-100p.kt": its language`)
	wantNote(t, report, "exports no private checker")
}

// kattisTree has one sample and the secret groups a and b, of two tests each.
func kattisTree(problem string, more ...string) tree {
	return pairs("data/%s.in", "data/%s.ans", "sample/1", "secret/a/10", "secret/a/2", "secret/b/1", "secret/b/2").with("problem.yaml", problem).with(more...)
}

const (
	legacyScoring = "type: scoring"
	newScoring    = "problem_format_version: 2025-09\ntype: [scoring]"
	validator     = "output_validators/v/v.cpp"
)

func TestKattisScoring(t *testing.T) {
	legacy := func(secret, a, b string) tree {
		return kattisTree(legacyScoring, "data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample",
			"data/secret/testdata.yaml", secret, "data/secret/a/testdata.yaml", a, "data/secret/b/testdata.yaml", b)
	}
	current := func(a, b string) tree {
		return kattisTree(newScoring, "data/secret/a/test_group.yaml", a, "data/secret/b/test_group.yaml", b)
	}
	const least = "grader_flags: min\naccept_score: 50"
	checkLayouts(t, map[string]layout{
		"pass-fail":  {kattisTree(""), "0* 0 0 0 0 all:0[0] all:100[0 1 2 3 4]", ""},
		"min":        {legacy("", least, least), "0* 0 0 0 0 worst:50[1 2] worst:50[3 4]", ""},
		"inherited":  {legacy("accept_score: 25", "", ""), "0* 25 25 25 25", ""},
		"avg":        {legacy("", "grader_flags: avg\naccept_score: 50", least), "0* 25 25 0 0 worst:50[3 4]", ""},
		"max":        {legacy("", "grader_flags: max\naccept_score: 50", least), "0* 25 25 0 0 worst:50[3 4]", "the best of its parts"},
		"break":      {legacy("on_reject: break", least, least), "0* 0 0 0 0 worst:50[1 2] worst:50[1 2 3 4]", ""},
		"break sum":  {legacy("", "on_reject: break\naccept_score: 25", least), "0* 0 0 0 0 worst:25[1] worst:25[1 2] worst:50[3 4]", ""},
		"penalty":    {legacy("reject_score: -1", least, least), "0* 0 0 0 0 worst:50[1 2] worst:50[3 4]", "reject_score"},
		"samples":    {kattisTree(legacyScoring, "data/testdata.yaml", "on_reject: continue\naccept_score: 20"), "0* 20 20 20 20 worst:20[0]", ""},
		"no groups":  {kattisTree(newScoring), "0* 25 25 25 25", ""},
		"groups":     {current("max_score: 30", "max_score: 70\nscore_aggregation: min"), "0* 0 0 0 0 all:30[1 2] worst:70[3 4]", ""},
		"sum":        {current("max_score: 30", "max_score: 70\nscore_aggregation: sum"), "0* 0 0 35 35 all:30[1 2]", ""},
		"sum needs":  {current("max_score: 30", "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a"), "0* 0 0 0 0 all:30[1 2] worst:35[1 2 3] worst:35[1 2 4]", ""},
		"the sample": {current("max_score: 30\nrequire_pass: [sample]", "max_score: 70"), "0* 0 0 0 0 all:0[0] all:30[0 1 2] all:70[3 4]", ""},
		"by validator": {legacy("grader_flags: sum", "grader_flags: min\nrange: 0 40", "range: 0 60").with("problem.yaml", legacyScoring+"\nvalidation: custom score", validator, ""),
			"0* 0 0 30 30 worst:40[1 2]", "an equal part of the range"},
	})
	checkRefusals(t, usual(Options{}), map[string]tree{
		"no upper bound, and here every test needs one; write max_score": current("", ""),
		"needs one; write range":              kattisTree(legacyScoring+"\nvalidation: custom score", validator, ""),
		"not an earlier group":                current("max_score: 1\nrequire_pass: secret/b", "max_score: 1"),
		"mixes groups":                        kattisTree(newScoring, "data/secret/a/test_group.yaml", ""),
		"adds up its own":                     legacy(least, "grader_flags: sum", ""),
		"objective: min":                      kattisTree(legacyScoring + "\ngrading: {objective: min}"),
		"multi-pass":                          kattisTree("type: multi-pass"),
		`the format "2031-01" is unknown`:     kattisTree("problem_format_version: 2031-01"),
		`"problem.yaml": line 1`:              kattisTree("limits: 5"),
		`"problem.yaml": yaml`:                kattisTree("name: ["),
		"the package has none":                kattisTree("validation: custom"),
		"is not one source":                   kattisTree("validation: custom", "output_validators/v.hs", ""),
		`unknown flag "roughly"`:              kattisTree("validator_flags: roughly"),
		`no answer for "data/secret/3.in"`:    kattisTree("", "data/secret/3.in", ""),
		`several problems ("one/", "other/")`: kattisTree("").under("one/").and(kattisTree("").under("other/")),
	})
}

func TestKattisPackage(t *testing.T) {
	p, report := mustImport(t, kattisTree(`
problem_format_version: 2025-09
type: interactive
name: {sv: Gissa, en: Guess}
limits: {time_limit: 1.5, memory: 256, output: 4, code: 16}`,
		"output_validator/v.cpp", `#include "v.h"`, "output_validator/v.h", "", "statement/problem.en.md", "Guess it", "data/secret/c.in", "",
		"data/secret/test_group.yaml", `output_validator_args: [tries, 10]`, "data/secret/a/2.yaml", `output_validator_args: ["it's \"x\""]`,
		"submissions/accepted/dir/a.cpp", "", "submissions/run_time_error/r.py", "", "submissions/slow/s.py", "", "submissions/other/o.py", "",
		"submissions/accepted/old.py", "#!/usr/bin/python2", "submissions/accepted/two/a.py", "", "submissions/accepted/two/b.py", "",
		"submissions/submissions.yaml", "slow: {permitted: [AC, TLE], required: [TLE], score: 0}",
	).under("Guess/").with("README", ""), Options{Extensions: usual(Options{}).Extensions})
	if p.Name != "guess" || p.Title != "Guess" || len(p.Check.Interactor.Headers) != 1 || filesOf(t, p.FS)["statement.en.md"] != "Guess it" ||
		p.Limits != (problems.Limits{Time: 1500 * time.Millisecond, Memory: 256 * units.MiB, Output: 4 * units.MiB, Source: 16 * units.KiB}) {
		t.Errorf("%+v", p)
	}
	got := expectations(p)
	for _, test := range p.Tests(1) {
		got = append(got, test.InputFile+" "+strings.Join(test.Flags, ","))
	}
	if diff := cmp.Diff([]string{
		"solutions/accepted/a.cpp AC <nil>", "solutions/accepted/2-two AC <nil>",
		"solutions/run_time_error/r.py RE|MLE <nil>", "solutions/slow/s.py TLE 0",
		"tests/sample/1-1.in ", "tests/secret-a/2-10.in tries,10", `tests/secret-a/3-2.in it's "x"`,
		"tests/secret-b/4-1.in tries,10", "tests/secret-b/5-2.in tries,10", "tests/secret/6-c.in tries,10",
	}, got); diff != "" {
		t.Error(diff)
	}
	for _, note := range []string{"Python 2", "states no verdict", `"../README"`} {
		wantNote(t, report, note)
	}
}

func TestAnswersKeepTheirSpacesWhereTheyCount(t *testing.T) {
	p, _ := mustImport(t, kattisTree("validator_flags: space_change_sensitive", "data/sample/1.ans", "a \r\nb"), usual(Options{}))
	if got := filesOf(t, p.FS)[p.Tests(1)[0].AnswerFile]; got != "a \r\nb" {
		t.Errorf("%q", got)
	}
}

func TestAStatementKeepsItsPictures(t *testing.T) {
	p, _ := mustImport(t, sums().with("attachments/statement-ro.md", "![](img/a.png) ![](absent.png)", "attachments/img/a.png", "picture"), usual(Options{}))
	if data, err := fs.ReadFile(p.FS, "img/a.png"); string(data) != "picture" {
		t.Errorf("%q, %v", data, err)
	}
}
