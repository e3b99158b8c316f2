package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// polygonTree has the files of three tests. Its arguments are XML: the tests, the groups, and what follows judging.
func polygonTree(tests, groups, rest string) tree {
	return pairs("tests/%02d", "tests/%02d.a", 1, 2, 3).with("problem.xml", fmt.Sprintf(
		`<?xml version="1.0" encoding="windows-1251"?><problem short-name="sums">
<judging input-file="in.txt" output-file="stdout"><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%%02d</input-path-pattern><answer-path-pattern>tests/%%02d.a</answer-path-pattern>
<tests>%s</tests><groups>%s</groups></testset></judging>%s</problem>`, tests, groups, rest))
}

func (files tree) replaced(old, replacement string) tree {
	return files.changed(same, strings.NewReplacer(old, replacement).Replace)
}

func TestPolygonScoring(t *testing.T) {
	const plain = `<test sample="true"/><test/><test/>`
	const grouped = `<test group="a" points="20.0"/><test group="b" points="30"/><test group="b" points="50"/>`
	groups := func(a, b string) string {
		return fmt.Sprintf(`<group name="a" points-policy=%q/><group name="b" points-policy=%q>
<dependencies><dependency group="a"/></dependencies></group>`, a, b)
	}
	complete := polygonTree(grouped, groups("complete-group", "complete-group"), "")
	checkLayouts(t, map[string]layout{
		"pass-fail": {polygonTree(plain, "", ""), "0* 0 0 all:100[0 1 2]", ""},
		"no groups": {polygonTree(grouped, "", ""), "20 30 50", ""},
		"complete":  {complete, "0 0 0 all:20[0] all:80[0 1 2]", ""},
		"in a zip":  {tree{"p.zip": complete.zipped(t)}, "0 0 0 all:20[0] all:80[0 1 2]", ""},
		"each test": {polygonTree(grouped, groups("each-test", "each-test"), ""),
			"0 0 0 all:0[0] all:0[0 1 2] worst:30[0 1] worst:50[0 2] worst:20[0]", ""},
		"two totals": {complete.replaced(`name="a"`, `name="a" points="25"`),
			"0 0 0 all:20[0] all:80[0 1 2]", "states 25 points"},
		"pretests": {complete.replaced("</judging>", `<testset name="pretests"/></judging>`),
			"0 0 0 all:20[0] all:80[0 1 2]", `the testset "pretests"`},
		"partial scores": {complete.with("c.cpp", "quitp(1);").replaced("</problem>",
			`<assets><checker><source path="c.cpp"/></checker></assets></problem>`),
			"0 0 0 worst:20[0] worst:80[0 1 2]", "gives partial scores"},
	})
	checkRefusals(t, usual(Options{}), map[string]tree{
		"XML syntax error":          complete.replaced("</tests>", ""),
		"holds no XML":              complete.with("problem.xml", ""),
		"no testset named":          complete.replaced(`name="tests"`, `name="main"`),
		"run-count":                 complete.replaced("<judging", `<judging run-count="2"`),
		"must each have one number": complete.replaced("%02d<", "%s<"),
		"test-count of 9":           complete.replaced("<tests>", "<test-count>9</test-count><tests>"),
		`depends on "z"`:            complete.replaced(`dependency group="a"`, `dependency group="z"`),
		"is neither complete-group": complete.replaced("complete-group", "best"),
		"test 1: points":            complete.replaced("20.0", "-3"),
		"has no command":            polygonTree(plain+"<test/>", "", ""),
		`no generator "gen"`:        polygonTree(plain+`<test cmd="gen 1"/>`, "", ""),
		"several tests as files":    polygonTree(plain+`<test cmd="gen 1" from-file="4"/>`, "", ""),
		"no main solution":          polygonTree(plain+"<test/>", "", "").with("tests/04", "1"),
		"several problems":          complete.under("a/").and(complete.under("b/")),
		`"../c.cpp", which is not`: polygonTree(plain, "",
			`<assets><checker><source path="../c.cpp"/></checker></assets>`),
	})
}

func TestPolygonStandardPackage(t *testing.T) {
	files := polygonTree(`<test sample="true"/><test/><test/><test group="g" cmd="gen -n=5 &quot;a b&quot;"/>`, "", `
<names><name language="romanian" value="Sume"/></names><statements><statement language="romanian"/></statements>
<files><executables><executable><source path="files/gen.cpp"/></executable></executables></files>
<assets><validators><validator><source path="files/v.cpp"/></validator></validators><solutions>
<solution tag="main"><source path="solutions/a.cpp"/></solution>
<solution tag="time-limit-exceeded"><source path="solutions/b.py" type="python.3"/></solution>
<solution tag="accepted"><source path="solutions/c.py" type="python.2"/></solution></solutions></assets>`).with(
		"files/gen.cpp", `#include "testlib.h"`, "files/testlib.h", "// header", "files/v.cpp", "",
		"files/gen.exe", "MZ",
		"solutions/a.cpp", "", "solutions/b.py", "", "solutions/c.py", "", "doall.sh", "",
		"statement-sections/romanian/input.tex", "\\textbf{Două $a_{1}~b$} % no\n\\includegraphics{p.png}",
		"statement-sections/romanian/p.png", "picture")
	p, report := mustImport(t, files, Options{Extensions: usual(Options{}).Extensions})
	made, kept := p.Tests(1)[3], filesOf(t, p.FS)
	if p.Title != "Sume" || p.IO != (problems.IO{Input: "in.txt"}) || p.Model.File != "solutions/main/a.cpp" ||
		p.Limits.Time != 1500*time.Millisecond || p.Limits.Memory != 256*units.MiB || kept["p.png"] != "picture" ||
		!slices.Equal(made.Args, []string{"-n=5", "a b"}) || len(made.Generator.Headers) != 1 ||
		strings.Join(made.ValidatorArgs, " ") != "--testset tests --group g" {
		t.Errorf("%+v\n%+v", p, made)
	}
	want := []string{
		"solutions/main/a.cpp AC <nil>", "solutions/time-limit-exceeded/b.py TLE <nil>",
		"# Sume\n\n## Date de intrare\n\n**Două $a_{1}~b$** \n![](p.png)\n\n",
		`a solution: "solutions/c.py": Python 2 is not supported`,
	}
	if diff := cmp.Diff(want,
		slices.Concat(expectations(p), []string{kept["statement.ro.md"]}, i18n.EachInEnglish(report.Lost))); diff != "" {
		t.Error(diff)
	}
}

func TestAPolygonCheckerIsToldItsGroupOnlyIfItAsks(t *testing.T) {
	files := polygonTree(`<test/><test group="a"/><test group="b c"/>`, "",
		`<assets><checker><source path="c.cpp"/></checker></assets>`).with("testlib.h", `"--group"`)
	for source, want := range map[string]string{
		"checker.group()": `["--testset" "tests"] ["--testset" "tests" "--group" "a"] ` +
			`["--testset" "tests" "--group" "b c"] `,
		"#include \"testlib.h\"\nint group(int);": "[] [] [] ",
	} {
		p, _ := mustImport(t, files.with("c.cpp", source), usual(Options{}))
		got := ""
		for _, test := range p.Tests(1) {
			got += fmt.Sprintf("%q ", test.Flags)
		}
		if got != want {
			t.Errorf("%s gets %s, want %s", source, got, want)
		}
	}
}
