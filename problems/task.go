package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/problems/internal/tomlfile"
)

// TaskType says what a submission is.
type TaskType string

// The task types.
const (
	// ProgramTask takes a whole program.
	ProgramTask TaskType = "program"
	// FunctionTask takes a source that is linked with the problem's files.
	FunctionTask TaskType = "function"
	// FragmentTask takes a text that one of the problem's files includes.
	FragmentTask TaskType = "fragment"
	// OutputTask takes an output for each test, and runs nothing.
	OutputTask TaskType = "output"
)

// Task says what pupils hand in, and what they are given. No two files of one list have the same base name.
type Task struct {
	Type TaskType
	// Files are what a function or a fragment is built with. Pupils must not see them. Their languages are
	// the ones allowed, which judge.Local.LanguagesFor lists.
	Files []string
	// Source is the name, without an extension, that a function or a fragment is saved under.
	Source string
	// Signatures holds, by language id, what a submission must define, where the problem states it.
	Signatures map[string][]string
	// Offer is the files that pupils may download.
	Offer []string
	// Start holds the sources that a pupil starts from, at most one with each extension.
	Start []string
	// Digest covers what a submission is built with. It is "" unless there are Files.
	Digest string
}

const maxTaskFiles = 100

// unsupportedTasks are the names that other judges give to types that need several processes or runs.
var unsupportedTasks = []string{"communication", "multi-pass", "multipass", "multi_pass", "two-steps", "twosteps"}

var moduleName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)

func (l *loader) readTask() {
	t := l.top.Table("task")
	task := &l.Task
	var err error
	if task.Type, err = ParseTaskType(cmp.Or(t.Text("type"), string(ProgramTask))); err != nil {
		t.Fail("type", "%v", err)
	}
	task.Offer, task.Start = l.taskFiles(t, "offer", path.Base), l.taskFiles(t, "start", path.Ext)
	if task.Type == OutputTask && t.Has("start") {
		t.Fail("start", "an output task takes no source; remove start, or list the file under offer")
	}
	if task.Type != FunctionTask && task.Type != FragmentTask {
		for _, key := range [...]string{"files", "source", "signatures"} {
			if t.Has(key) {
				t.Fail(key, "%s is for a function or a fragment; remove it, or write type = \"function\"", key)
			}
		}
		return
	}
	t.Require("files", `["grader/grader.cpp"]`)
	if task.Files = l.taskFiles(t, "files", path.Base); len(task.Files) == 0 {
		t.Fail("files", "files is empty; write it like [\"grader/grader.cpp\"]")
	}
	if task.Source = cmp.Or(t.Text("source"), l.Name); !moduleName.MatchString(task.Source) {
		t.Fail("source", "a submission cannot be saved as %.70q; give source a name of letters, digits and _, "+
			"with no extension, like source = \"sum\"", task.Source)
	}
	task.Signatures = t.Lists("signatures", `{ cpp = ["int sum(int a, int b)"] }`)
	parts := []string{string(task.Type), task.Source}
	for _, name := range task.Files {
		parts = append(parts, path.Base(name), l.digests[name])
	}
	task.Digest = digestOf(parts...)
}

// ParseTaskType reads a type's name, in any letter case.
func ParseTaskType(text string) (TaskType, error) {
	const known = "the types are program, function, fragment and output"
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case slices.Contains([]TaskType{ProgramTask, FunctionTask, FragmentTask, OutputTask}, TaskType(word)):
		return TaskType(word), nil
	case slices.Contains(unsupportedTasks, word):
		return "", fmt.Errorf("%s tasks are not supported, since a submission runs once on a test, as one process; %s",
			word, known)
	case word == "interactive":
		return "", errors.New("an interactive problem is of the type program; write interactor under [check]")
	default:
		return "", fmt.Errorf("there is no task type %.40q; %s", text, known)
	}
}

// taskFiles reads a list of files, no two of which may have the same mark.
func (l *loader) taskFiles(t tomlfile.Table, key string, mark func(name string) string) (names []string) {
	for _, written := range t.Scalars(key) {
		name := l.existingFile(t, key, written, maxSmallFile)
		if at := slices.IndexFunc(names, func(other string) bool { return mark(other) == mark(name) }); at >= 0 {
			t.Fail(key, "%s has two files that end in %q: %q and %q; keep one", key, mark(name), names[at], name)
		}
		if len(names) == maxTaskFiles {
			t.Fail(key, "%s lists more than %d files; keep fewer", key, maxTaskFiles)
			return nil
		}
		l.fileDigest(t, key, name, maxSmallFile)
		names = append(names, name)
	}
	return names
}

// solutionFile also takes a folder: a program of several files, or outputs.
func (l *loader) solutionFile(t tomlfile.Table) string {
	name := cleanPath(t, "file", t.Text("file"))
	if info, err := fs.Stat(l.FS, name); err == nil && info.IsDir() {
		return name
	}
	return l.existingFile(t, "file", t.Text("file"), maxSmallFile)
}

// nameOutputs gives each test a stem of its own. Tests that count choose before examples do,
// and are numbered apart from them, so that a new example renames nothing that pupils have handed in.
func nameOutputs(tests []Test) {
	taken := map[string]bool{}
	for _, examples := range [...]bool{false, true} {
		generated := 0
		for i := range tests {
			test := &tests[i]
			if test.Example != examples {
				continue
			}
			test.Stem = strings.TrimSuffix(path.Base(test.InputFile), path.Ext(test.InputFile))
			if test.InputFile == "" {
				generated++
				test.Stem = strconv.Itoa(generated)
			}
			for taken[strings.ToLower(test.Stem)] {
				test.Stem = map[bool]string{false: "test-", true: "example-"}[examples] + test.Stem
			}
			taken[strings.ToLower(test.Stem)] = true
		}
	}
}
