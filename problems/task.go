package problems

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/signature"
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
	// Files are what a function or a fragment is built with. Pupils must not see them. Only their languages
	// can be allowed; judge.Local.LanguagesFor lists those that are.
	Files []string
	// Source is the name, without an extension, that a function or a fragment is saved under.
	Source string
	// Signatures holds, by language id, what a submission must define, where the problem states it.
	Signatures map[string][]string
	// Offer is the files that pupils may download.
	Offer []string
	// Start holds the sources that a pupil starts from, at most one with each extension.
	Start []string
	Rules Rules
	// Function is set if Files, and any of Start, were written from a signature.
	Function *signature.Function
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
		t.Fail("type", "quote", "words", err)
	}
	l.readRules(t)
	task.Offer = l.taskFiles(t, "offer", path.Base)
	task.Start = l.taskFiles(t, "start", path.Ext)
	if task.Type == OutputTask && t.Has("start") {
		t.Fail("start", "loader.output_start")
	}
	if t.Has("signature") {
		if task.Type != FunctionTask {
			t.Fail("signature", "loader.signature_type")
		}
		return // readSignature goes on, once the description is known
	}
	for _, key := range signatureKeys {
		if t.Has(key) {
			t.Fail(key, "loader.needs_signature", "key", key)
		}
	}
	if task.Type != FunctionTask && task.Type != FragmentTask {
		for _, key := range [...]string{"files", "source", "signatures"} {
			if t.Has(key) {
				t.Fail(key, "loader.only_for_functions", "key", key)
			}
		}
		return
	}
	if task.Type == FunctionTask && !t.Has("files") {
		t.Fail("signature", "loader.no_signature")
	}
	t.Require("files", `["grader/grader.cpp"]`)
	if task.Files = l.taskFiles(t, "files", path.Base); len(task.Files) == 0 {
		t.Fail("files", "loader.no_task_files")
	}
	if task.Source = cmp.Or(t.Text("source"), l.Name); !moduleName.MatchString(task.Source) {
		failSource(t, task.Source)
	}
	task.Signatures = t.Lists("signatures", `{ cpp = ["int sum(int a, int b)"] }`)
	task.Digest = l.taskDigest()
}

func failSource(t tomlfile.Table, source string) {
	t.Fail("source", "loader.bad_source", "name", fmt.Sprintf("%.70q", source))
}

func (l *loader) taskDigest() string {
	parts := []string{string(l.Task.Type), l.Task.Source}
	for _, name := range l.Task.Files {
		parts = append(parts, path.Base(name), l.digests[name])
	}
	return digestOf(parts...)
}

// ParseTaskType reads a type's name, in any letter case.
func ParseTaskType(text string) (TaskType, error) {
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case slices.Contains([]TaskType{ProgramTask, FunctionTask, FragmentTask, OutputTask}, TaskType(word)):
		return TaskType(word), nil
	case slices.Contains(unsupportedTasks, word):
		return "", message.NewError("loader.unsupported_task", "type", word)
	case word == "interactive":
		return "", message.NewError("loader.interactive_task")
	default:
		return "", message.NewError("loader.unknown_task", "type", fmt.Sprintf("%.40q", text))
	}
}

// taskFiles reads a list of files. It refuses two for which mark gives the same text, such as their base name.
func (l *loader) taskFiles(t tomlfile.Table, key string, mark func(name string) string) (names []string) {
	for _, written := range t.Scalars(key) {
		name := l.existingFile(t, key, written, maxSmallFile)
		if at := slices.IndexFunc(names, func(other string) bool { return mark(other) == mark(name) }); at >= 0 {
			t.Fail(key, "loader.same_ending",
				"key", key, "ending", strconv.Quote(mark(name)), "first", strconv.Quote(names[at]),
				"second", strconv.Quote(name))
		}
		if len(names) == maxTaskFiles {
			t.Fail(key, "loader.too_many_files", "key", key, "count", maxTaskFiles)
			return nil
		}
		l.fileDigest(t, key, name, maxSmallFile)
		names = append(names, name)
	}
	return names
}

// solutionFile reads the path of a solution. That may be a folder, for a program of several files or for outputs.
func (l *loader) solutionFile(t tomlfile.Table) string {
	name := cleanPath(t, "file", t.Text("file"))
	if info, err := fs.Stat(l.FS, name); err == nil && info.IsDir() {
		return name
	}
	return l.existingFile(t, "file", t.Text("file"), maxSmallFile)
}

// nameOutputs gives each test of an output task a Stem of its own. Scored tests are named first, and numbered apart
// from the examples. So adding an example renames no output that pupils have handed in.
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
