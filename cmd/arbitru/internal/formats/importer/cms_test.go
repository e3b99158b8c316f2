package importer

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/problems"
	"arbitru/problems/units"
)

func cmsTree(settings, gen string) tree {
	files := pairs("input/input%d.txt", "output/output%d.txt", 0, 1, 2)
	if gen != "" {
		files["gen/GEN"] = gen
	}
	return files.with("task.yaml", "name: sums\ntime_limit: 1.5\nmemory_limit: 32\n"+settings)
}

func TestCMSScoring(t *testing.T) {
	const two, overridden = "# a note\n# ST: 0\n#COPY: a\n\n#ST: 100\n1 # why\n2\n", "n_input: 3\nscore_type: "
	const named = "#ST: 20\n#STNAME: a\n1\n#ST: 30\n#STNAME: b\n#STDEP: a\n2\n#ST: 50\n#STDEP: b\n3"
	const breaks = "line breaks"
	checkLayouts(t, map[string]layout{
		"no GEN":      {cmsTree("total_value: 30", ""), "10 10 10", "add up to 30"},
		"subtasks":    {cmsTree("", two), "0 0 0 worst:0[0] worst:100[1 2]", breaks},
		"examples":    {cmsTree("public_testcases: 0, 1", two), "0* 0 0 worst:0[0] worst:100[1 2]", breaks},
		"needs":       {cmsTree("", named), "0 0 0 worst:20[0] worst:30[0 1] worst:50[0 1 2]", breaks},
		"summed":      {cmsTree("score_type: sum", two), "0 50 50", breaks},
		"one subtask": {cmsTree("", "#ST: 100\n1\n2\n3"), "0 0 0 worst:100[0 1 2]", "task-maker would share"},
		"thirds": {cmsTree(overridden+"Sum\nscore_type_parameters: 33.333333333333336", two),
			"100/3 100/3 100/3", "rounds scores"},
		"counts": {cmsTree(overridden+"GroupMin\nscore_type_parameters: [[40.5, 1], [59.5, 1]]", two),
			"0 0 0 worst:81/2[0] worst:119/2[1]", `no subtask has "input/input2.txt"`},
		"patterns": {cmsTree(overridden+`GroupMul`+"\nscore_type_parameters: [[40, '00[02]'], [60, '0']]", ""),
			"0 0 0 worst:40[0 2] worst:60[0 1 2]", breaks},
		"half overridden": {cmsTree("score_type_parameters: [[100, 3]]", two),
			"0 0 0 worst:0[0] worst:100[1 2]", "is ignored, as in CMS"},
	})
	checkRefusals(t, usual(Options{}), map[string]tree{
		"GEN lists no tests":           cmsTree("", "\n"),
		"n_input of 2":                 cmsTree("n_input: 2", two),
		"GEN:2: the tests above":       cmsTree("", "1\n#ST: 100\n2\n3"),
		"GEN:1: it has both":           cmsTree("", "1 #ST: 100"),
		`#STDEP names "z"`:             cmsTree("", strings.Replace(named, "DEP: a", "DEP: z", 1)),
		`"GroupThreshold" cannot`:      cmsTree("score_type: GroupThreshold", two),
		"has 4 tests, and 3 are left":  cmsTree(overridden+"GroupMin\nscore_type_parameters: [[100, 4]]", ""),
		"input3.txt is missing":        cmsTree("n_input: 4", ""),
		"a communication task":         cmsTree("", two).with("check/manager.cpp", ""),
		"executables are never run":    cmsTree("", two).with("check/checker", "\x7fELF"),
		"cases.gen, which is not read": cmsTree("", "").with("gen/cases.gen", ""),
		`it is written "Infile"`:       cmsTree("Infile: ''", two),
		"it has no task.yaml":          pairs("input/input%d.txt", "output/output%d.txt", 0).with("gen/GEN", "1"),
		"as a TPS problem":             sums().under("tests/").with("problem.json", "{}"),
		"as a Library Checker problem": sums().under("in/").with("info.toml", ""),
		"no sol/solution in":           cmsTree("n_input: 4", "").with("input/input3.txt", "1"),
	})
}

func TestTaskMakerTask(t *testing.T) {
	files := tree{
		"task.yaml": "nome_breve: sums\ntimeout: 1.5\nmemlimit: 32\noutfile: ''", "gen/hard.txt": "9",
		"gen/GEN": "#ST: 40\n#STNAME: a\n#COPY: gen/hard.txt\n#ST: 60\n#STNAME: b\n5 x", "gen/generator.py": "",
		"gen/valida.py": "from limiti import *", "gen/limiti.py": "N = 5", "sol/grader.cpp": "", "sol/sums.h": "",
		"sol/solution.cpp": "", "sol/slow.cpp": "// @check-accepted: a\n// @check-time-limit-exceeded: b",
		"sol/other.cpp": "", "att/sums.cpp": "", "testo/testo.pdf": "%PDF",
	}
	p, report := mustImport(t, files, Options{Extensions: usual(Options{}).Extensions})
	made, kept := p.Tests(1)[1], filesOf(t, p.FS)
	if p.IO != (problems.IO{Input: "input.txt"}) || p.Limits.Memory != 32*units.MiB || p.Task.Source != "sums" ||
		len(p.Task.Files) != 2 || len(p.Task.Offer) != 1 || kept["statement.pdf"] != "%PDF" ||
		!slices.Equal(made.Args, []string{"5", "x"}) || !slices.Equal(made.ValidatorArgs, []string{"{input}", "2"}) ||
		!strings.Contains(kept[p.Validator.File], `exec("N = 5"`) || p.Model.File != "solutions/solution.cpp" {
		t.Errorf("%+v\n%+v", p, made)
	}
	want := []string{"solutions/slow.cpp PA|WA|TLE|MLE|OLE|RE 40", "solutions/solution.cpp AC <nil>"}
	if diff := cmp.Diff(want, expectations(p)); diff != "" {
		t.Error(diff)
	}
	wantNote(t, report, `nothing states the results of "sol/other.cpp"`)
}

func TestKilonovaAttachments(t *testing.T) {
	attached := func(namesAndContents ...string) *problems.Problem {
		files := kilonovaTree("default_score=10")
		for pair := range slices.Chunk(namesAndContents, 2) {
			files = files.with("attachments/"+pair[0], pair[1], "attachments/"+pair[0]+".att_props", `{"exec":true}`)
		}
		p, _ := mustImport(t, files, usual(Options{}))
		return p
	}
	p := attached("grader.cpp", "", "sum.h", "", "_unused.cpp", "")
	if !slices.Equal(p.Task.Files, []string{"grader/grader.cpp", "grader/sum.h"}) || p.FreePoints.Exact() != "10" ||
		!slices.Contains(p.BuildFlags["pascal"], "-Mobjfpc") {
		t.Errorf("%+v", p)
	}
	if p := attached(".output_only", ""); p.Task.Type != problems.OutputTask {
		t.Errorf("%+v", p.Task)
	}
	const checker = "#include \"testlib.h\"\nregisterTestlibCmd(argc, argv);"
	for header, want := range map[string]string{"// the usual one": "testlib", "#ifdef KNOVA": "cms"} {
		if p := attached("checker.cpp", checker, "testlib.h", header); p.Check.Protocol != want || p.Task.Files != nil {
			t.Errorf("with %s: %+v", header, p)
		}
	}
}

func TestKattisDraftKeysAndDefaults(t *testing.T) {
	files := kattisTree("problem_format_version: 2023-07-draft\ntype: scoring\nlimits: {time_resolution: 0.5}",
		"data/testdata.yaml", "output_validator_args: [case_sensitive]\ninput_validator_args: {v: [all]}",
		"data/secret/a/testdata.yaml", "scoring: {score: 30, aggregation: min}\ninput_validator_args: small",
		"data/secret/b/testdata.yaml", "scoring: {score: 70, require_pass: secret/a}",
		"input_validators/v/v.cpp", "", "input_validators/w.ctd", "")
	o := Options{Extensions: usual(Options{}).Extensions}
	checkRefusals(t, o, map[string]tree{
		"states no time limit": files,
		"by the script":        files.with("output_validator/c.cpp", "", "output_validator/run", "./c && exit 42"),
	})
	o.Slowest = func(context.Context, *problems.Problem) (time.Duration, error) { return 600 * time.Millisecond, nil }
	p, report := mustImport(t, files.with("output_validator/c.cpp", "",
		"output_validator/run", "#!/bin/sh\nexec \"$(dirname \"$0\")/c\" \"$@\"\n"), o)
	tests := p.Tests(1)
	if got := scoring(p); got != "0* 0 0 0 0 worst:30[1 2] all:70[1 2 3 4]" || tests[4].Flags[0] != "case_sensitive" ||
		p.Limits.Time != 1500*time.Millisecond || p.Limits.Memory != 2*units.GiB ||
		tests[1].ValidatorArgs[0] != "small" || tests[4].ValidatorArgs[0] != "all" {
		t.Errorf("%s %+v %+v", got, p.Limits, tests)
	}
	wantNote(t, report, `the input validator "input_validators/w.ctd"`)
}
