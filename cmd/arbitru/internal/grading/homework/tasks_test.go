package homework

import (
	"fmt"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
)

func taskProblem(t *testing.T, name, task string) *problems.Problem {
	toml := fmt.Sprintf("name = %q\ntask = {%s}\n", name, task) +
		"limits = {time = '1s', memory = '1MB'}\ntests = [{files = '*.in'}]"
	p, err := problems.Load(fstest.MapFS{
		"problem.toml": {Data: []byte(toml)}, "1.in": {}, "1.ok": {}, "2.in": {}, "2.ok": {}, "g.c": {},
	})
	check(t, err)
	return p
}

// submissions describes each as "user problem [files]", and then the files that were not graded.
func submissions(t *testing.T, local *judge.Local, all []*problems.Problem, files ...string) (lines []string) {
	download, err := archive.Read(t.Context(), "tema.zip", []byte(zipOf(t, files...)), Limits())
	check(t, err)
	defer download.Close()
	d, err := Read(t.Context(), download, Options{Problems: all, Identify: local.Identify})
	check(t, err)
	for _, pupil := range d.Pupils {
		for i, attempts := range pupil.Attempts {
			for _, attempt := range attempts {
				source, err := attempt.Source(t.Context())
				check(t, err)
				var names []string
				for _, file := range bundle.Texts(source.Name, source.Data) {
					names = append(names, file.Name)
				}
				lines = append(lines, fmt.Sprintf("%s %s %v", pupil.User, all[i].Name, names))
			}
		}
	}
	for _, unused := range d.Unused {
		if !unused.Routine {
			lines = append(lines, fmt.Sprintf("! %s: %.15s", filepath.Base(unused.Path), i18n.English(unused.Reason)))
		}
	}
	return lines
}

func TestSeveralFilesAndOutputs(t *testing.T) {
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	check(t, err)
	defer local.Close()
	const (
		main    = "=#include \"util.h\"\nint main() { f(); }"
		header  = "=void f();"
		body    = "=void f() {}"
		project = `=<CodeBlocks_project_file><Project><Unit filename="a.c"/><Unit filename="b.c"/></Project>` +
			"</CodeBlocks_project_file>"
	)
	program, maze := taskProblem(t, "split", ""), taskProblem(t, "maze", "type = 'output'")
	function := taskProblem(t, "sums", "type = 'function', files = ['g.c'], source = 'add'")
	mixed := []*problems.Problem{program, function, maze}
	for name, c := range map[string]struct {
		problems    []*problems.Problem
		files, want []string
	}{
		"projects": {mixed, []string{
			"Ana/split/main.cpp" + main, "Ana/split/util.h" + header, "Ana/split/util.cpp" + body, "Ana/split/bin/a.exe",
			"Ana/add.c" + body, "Dan/split.c", "Dan/split2.c", "Dan/util.h" + header,
			"Eva/t.zip=" + zipOf(t, "split.cbp"+project, "a.c", "b.c"+body),
		}, []string{
			"Ana split [main.cpp util.cpp util.h]", "Ana sums [add.c]", "Dan split [split.c]", "Dan split [split2.c]",
			"Eva split [a.c b.c]", "! util.h: it is not a sou",
		}},
		"platforms": {mixed[:1], []string{
			"popana_11_900_main-1.cpp" + main, "popana_11_901_util-1.h" + header, "popana_11_902_util.cpp" + body,
			"rusdan_12_903_main.cpp" + main,
		}, []string{"popana split [main.cpp util.cpp util.h]", "rusdan split [rusdan_12_903_main.cpp]"}},
		"outputs": {mixed, []string{
			"tema/Ana/1.out", "tema/Ana/2.OUT.txt=", "tema/Ana/1 (1).out", "tema/Ana/maze.py", "tema/Ana/split/1.out",
			"tema/Dan/maze.zip=" + zipOf(t, "o/2.out", "o/3.out"), "tema/Eva/maze.c",
		}, []string{
			"Ana maze [1.out 2.out]", "Ana maze [1.out]", "Dan maze [2.out]", "Eva maze [maze.c]",
			"! 1.out: no test of an o", "! 3.out: no test of an o",
		}},
		"two output tasks": {[]*problems.Problem{maze, taskProblem(t, "tiles", "type = 'output'")}, []string{
			"Ana_1_assignsubmission_file/tiles/1.out", "Dan_2_assignsubmission_file_1.out",
		}, []string{"Ana tiles [1.out]", "! Dan_2_assignsubmission_file_1.out: it is ambiguous"}},
	} {
		if diff := cmp.Diff(c.want, submissions(t, local, c.problems, c.files...)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
