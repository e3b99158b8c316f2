package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAWorkerGradesEveryTaskType(t *testing.T) {
	slow(t)
	t.Parallel()
	server, address := newMachine(t, onlyC), freeAddress()
	args := []string{"grade", "class", "--json", "--out", "report.html", "--jobs", "0", "--worker-listen", address}
	for _, p := range [][2]string{
		{"function", "task = {type = 'function', files = ['g.c']}"},
		{"project", ""},
		{"compared", "task = {type = 'output'}"},
		{"checked", "task = {type = 'output'}\ncheck = {program = 'half.c', protocol = 'cms'}"},
	} {
		for name, content := range map[string]string{
			"problem.toml": fmt.Sprintf("name = %q\n", p[0]) +
				"limits = {time = '1s', memory = '16MB'}\ntests = [{files = '*.in'}]\n" + p[1],
			"1.in": "", "1.ok": "7", "2.in": "", "2.ok": "7",
			"g.c":    "#include <stdio.h>\nint seven(void);\nint main(void) { printf(\"%d\", seven()); }",
			"half.c": "#include <stdio.h>\nint main(void) { puts(\"0.5\"); }",
		} {
			server.write(p[0]+"/"+name, content)
		}
		args = append(args, "--problem", "./"+p[0])
	}
	for name, content := range map[string]string{
		"Ana/function.c": "int seven(void) { return 7; }", "Dan/function.c": "int six(void) { return 6; }",
		"Ana/project/main.c":        "#include \"util.h\"\nint main(void) { puts(SEVEN); }",
		"Ana/project/util.h":        "#include <stdio.h>\n#define SEVEN \"7\"",
		"Ana/compared/monday/1.out": "7", "Ana/compared/friday/1.out": "0", "Ana/compared/friday/2.out": "7",
		"Dan/checked/2.out": "",
	} {
		server.write("class/"+name, content)
	}
	server.invite("pc", address, onlyC).join()
	var got []string
	for _, j := range judgements(server.run(args...)) {
		got = append(got, fmt.Sprintf("%s %s %v on %q", j.User, j.Verdict, *j.Score, j.Worker))
	}
	want := []string{
		`Ana AC 100 on "pc"`, `Ana AC 100 on "pc"`, `Ana AC 100 on ""`, `Dan CE 0 on "pc"`, `Dan WA 25 on "pc"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	report := string(must(os.ReadFile(server.dir + "/report.html")))
	for _, text := range []string{`<b class="file">util.h</b>`, "write it as: int seven(void)"} {
		if !strings.Contains(report, text) {
			t.Errorf("the report lacks %q", text)
		}
	}
}

func TestAWorkerSkipsTests(t *testing.T) {
	slow(t)
	t.Parallel()
	server, address := newMachine(t, onlyC), freeAddress()
	for name, content := range map[string]string{
		"p/problem.toml": "name = 'p'\nlimits = {time = '1s', memory = '16MB'}\n" +
			"groups = [{name = 'all', points = 100}]\ntests = [{files = '*.in', groups = ['all']}]",
		"p/1.in": "", "p/1.ok": "7", "p/2.in": "", "p/2.ok": "7", "class/Ana/p.c": "int main(void) {}",
	} {
		server.write(name, content)
	}
	server.invite("pc", address, onlyC).join()
	got := server.run("grade", "class", "--problem", "./p", "--skip-tests", "--json",
		"--jobs", "0", "--worker-listen", address)
	if !strings.Contains(got, `"name":"2","verdict":"SKIP"`) || judgements(got)[0].Worker != "pc" {
		t.Error(got)
	}
}
