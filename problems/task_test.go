package problems

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func taskFolder(task, grader string) fstest.MapFS {
	text := "name = 'sum'\nlimits = {time = '1s', memory = '1MB'}\ntests = [{files = '1.in'}]\n" + task
	return fstest.MapFS{
		manifest: {Data: []byte(text)}, "1.in": {}, "1.ok": {},
		"grader/grader.cpp": {Data: []byte(grader)}, "public/grader.cpp": {}, "public/sum.cpp": {},
	}
}

const functionTask = "[task]\ntype = 'function'\nfiles = ['grader/grader.cpp']\n"

const signed = "[task]\ntype = 'function'\nsignature = "

func TestASignaturesFilesCanBeReadButAreNotListed(t *testing.T) {
	p := mustLoad(t, taskFolder(signed+"'float f(int a[], int n)'\nstart = 'public/sum.cpp'", ""))
	if !slices.Equal(p.Task.Start, []string{"public/sum.cpp", ".generated/sum.py"}) || p.Check.Tolerance != 1e-3 {
		t.Errorf("pupils start from %q, with the tolerance %g", p.Task.Start, p.Check.Tolerance)
	}
	for _, name := range p.Task.Files {
		if data, err := fs.ReadFile(p.FS, name); len(data) == 0 {
			t.Errorf("%s: %v", name, err)
		}
	}
	if listed, _ := fs.Glob(p.FS, ".*"); listed != nil {
		t.Errorf("%q is listed", listed)
	}
}

func TestOnlyWhatChangesAResultChangesTheDigest(t *testing.T) {
	digest := func(task, grader string) string { return mustLoad(t, taskFolder(task, grader)).Digest }
	const given = "offer = ['public/grader.cpp']\nstart = ['public/sum.cpp']\n"
	if digest("", "") != digest("[task]\ntype = 'program'\n"+given, "") ||
		digest(functionTask, "") != digest(functionTask+given+"signatures = {cpp = ['int f()']}", "") {
		t.Error("what pupils are given changes the digest")
	}
	if digest("", "") != digest("task = {forbid = []}", "") ||
		digest("task = {forbid = ['a', 'b']}", "") != digest("task = {forbid = ['b', 'a', 'b']}", "") {
		t.Error("the way in which rules are written changes the digest")
	}
	seen := map[string]bool{}
	for _, other := range []string{
		digest("", ""), digest("task = {type = 'output'}", ""), digest(functionTask, ""),
		digest(functionTask, "changed"), digest(functionTask+"source = 'other'", ""),
		digest(strings.Replace(functionTask, "function", "fragment", 1), ""),
		digest(signed+"'int f(int a[], int n)'", ""), digest(signed+"'int f(int a[], int n)'\nindex_from = 1", ""),
		digest("task = {forbid = 'c'}", ""), digest("task = {languages = 'c'}", ""),
	} {
		seen[other] = true
	}
	if len(seen) != 10 {
		t.Errorf("ten problems have %d digests", len(seen))
	}
}

func TestTaskMistakes(t *testing.T) {
	const interactor = "\ncheck = {interactor = 'public/sum.cpp', protocol = 'kattis'}"
	for task, want := range map[string]string{
		"task = {type = 'communication'}":                    "problem.toml:4: communication tasks are not supported",
		"task = {type = 'Multi-Pass'}":                       "multi-pass tasks are not supported",
		"task = {type = 'interactive'}":                      "write interactor under [check]",
		"task = {type = 'functie'}":                          "function",
		"task = {type = 'function'}":                         "files",
		"task = {type = 'fragment', files = []}":             "files is empty",
		"task = {type = 'function', files = ['grader.cpp']}": "does not exist",
		"task = {files = ['grader/grader.cpp']}":             `write type = "function"`,
		"task = {offer = ['../secret']}":                     "not inside the problem's folder",
		"task = {offer = ['grader']}":                        "not a regular file",
		"task = {type = 'output', start = 'public/sum.cpp'}": "an output task takes no source",
		"task = {type = 'output'}" + interactor:              "runs no program to talk with",
		"task = {languages = []}":                            "languages is empty",
		"task = {languages = 'cpp, python'}":                 "write each by itself",
		"task = {forbid = ['std::sort']}":                    "write just sort,",
		"task = {forbid = ['a.sort()']}":                     "write just sort,",
		"task = {forbid = ['<algorithm>']}":                  "write just algorithm,",
		"task = {forbid = ['%']}":                            "only names can be forbidden",
		"task = {forbid = ['']}":                             "only names can be forbidden",
		"task = {type = 'output', forbid = 'sort'}":          "takes no source; remove forbid",
		"task = {signature = 'int f()'}":                     `write type = "function"`,
		functionTask + "index_from = 1":                      "only beside signature",
		functionTask + "signature = 'int f()'":               "remove files",
		signed + "'int f(int)'":                              "problem.toml:6: the parameter",
		signed + "'int f()'\nindex_from = 2":                 "index_from",
		signed + "'int f()'\nsource = 'grader'":              "cannot be saved as",
		signed + "'double f()'\n[check]\nlines = [100]":      "cannot also earn credit by line",
		functionTask + "source = 'sum.cpp'":                  "with no extension",

		functionTask + "start = ['public/sum.cpp', 'public/grader.cpp']": `two files that end in ".cpp"`,
	} {
		if _, err := Load(taskFolder(task, "")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", task, err, want)
		}
	}
}
