package problems

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/units"
	"arbitru/testgen"
)

const (
	answerExtension = ".ok"
	maxTests        = 10_000
)

// A block is one [[tests]] table: count tests made in the same way.
type block struct {
	line    int
	count   int
	points  units.Points // each
	shares  bool         // its points come from what is left of 100
	splits  int          // which of the tests with points of their own it shares with, or 0
	example bool
	groups  []string
	flags   []string

	// sharesGroup is set if its points come from those of a group that is scored test by test.
	sharesGroup bool

	validatorArgs []string

	files []testFile

	drawn *drawn

	generator *Program
	builtin   string
	args      []string

	seed     int64  // 0 unless the block states its own
	identity string // what its seeds are made from
	origin   string
}

type testFile struct {
	input, answer, inputDigest, answerDigest string
	unended                                  bool
}

func (l *loader) readTests() {
	tables := l.top.Tables("tests")
	total := 0
	if len(tables) == 0 {
		l.top.Fail("tests", "loader.no_tests")
	}
	for _, t := range tables {
		b := block{line: t.Line(""), count: 1}
		if t.Has("count") {
			b.count = int(t.Integer("count", 1, maxTests))
		}
		switch {
		case t.Has("files"):
			refuseBeside(t, "files", "run", "with", "count", "plan", "planned", "size", "seed")
			l.readFiles(t, &b)
		case t.Has("run"):
			refuseBeside(t, "run", "with", "plan", "planned", "size")
			l.readRun(t, &b)
		default:
			l.readWith(t, &b)
		}
		b.seed = t.Integer("seed", 1, math.MaxInt32)
		if t.Has("seed") {
			refuseBeside(t, "seed", "count")
		}
		if b.files == nil && l.needsAnswerFiles() {
			t.Fail("", "loader.needs_model")
		}
		l.readWorth(t, &b)
		b.validatorArgs = l.readValidatorArgs(t)
		b.flags = l.flags
		if t.Has("flags") {
			b.flags = l.readFlags(t)
		}
		total += b.count
		if total > maxTests {
			t.Fail("", "loader.too_many_tests", "count", maxTests)
		}
		if t.Err() != nil {
			return
		}
		l.blocks = append(l.blocks, b)
	}
}

func (l *loader) needsAnswerFiles() bool { return l.Model == nil && l.Check.Interactor == nil }

func refuseBeside(t tomlfile.Table, key string, others ...string) {
	for _, other := range others {
		if t.Has(other) {
			t.Fail(other, "loader.keys_clash", "key", other, "other_key", key)
		}
	}
}

func (l *loader) readFiles(t tomlfile.Table, b *block) {
	for _, pattern := range t.Scalars("files") {
		for _, input := range l.inputFiles(t, pattern) {
			if len(b.files) > maxTests || t.Err() != nil {
				break
			}
			file := testFile{input: input, inputDigest: l.fileDigest(t, "files", input, maxTestFile)}
			answer := strings.TrimSuffix(input, path.Ext(input)) + answerExtension
			if answer == input {
				t.Fail("files", "loader.is_answer", "file", strconv.Quote(input))
			} else if _, err := fs.Lstat(l.FS, answer); !errors.Is(err, fs.ErrNotExist) {
				file.answer = answer
				file.answerDigest = l.fileDigest(t, "files", answer, maxTestFile)
			} else if l.needsAnswerFiles() {
				t.Fail("files", "loader.no_answer", "file", strconv.Quote(input), "answer", strconv.Quote(answer))
			}
			l.readLastLine(t, &file)
			b.files = append(b.files, file)
		}
	}
	if b.count = len(b.files); b.count == 0 {
		t.Fail("files", "loader.no_files")
	}
}

var placeholder = regexp.MustCompile(`\{\s*\pL+\s*\}`)

func (l *loader) readRun(t tomlfile.Table, b *block) {
	command := t.Text("run")
	words, closed := splitCommand(command)
	if len(words) == 0 || !closed || len(command) > 4096 || strings.ContainsRune(command, 0) {
		t.Fail("run", "loader.bad_run")
		return
	}
	for _, mark := range placeholder.FindAllString(command, -1) {
		if mark != seedMark {
			t.Fail("run", "loader.unknown_mark", "written", mark, "mark", seedMark)
		}
	}
	if b.count > 1 && !strings.Contains(command, seedMark) {
		t.Fail("run", "loader.same_tests", "tests", b.count, "mark", seedMark)
	}
	b.args = words[1:]
	if name, isBuiltin := strings.CutPrefix(words[0], builtinPrefix); isBuiltin {
		b.builtin = name
		b.origin = words[0]
		_, err := testgen.Builtin(name, withSeed(b.args, 1))
		failInText(t, "run", err)
	} else if b.generator = l.program(t, "run", words[0]); b.generator != nil {
		b.origin = b.generator.File
	}
	b.identity = "run " + strings.Join(append([]string{b.origin}, b.args...), "\x00")
}

// splitCommand splits at white space outside quotes. There is no shell, and no escapes.
func splitCommand(command string) (words []string, closed bool) {
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			inWord = true
		case quote != 0 || !strings.ContainsRune(" \t\n", r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			inWord = false
			word.Reset()
		}
	}
	return words, quote == 0
}

func (l *loader) readWorth(t tomlfile.Table, b *block) {
	b.points = quantity(t, "points", parsePoints)
	b.groups = l.groupNames(t, "groups")
	b.example = t.Has("files") && t.Has("points") && b.points.IsZero()
	if t.Has("example") {
		b.example = t.Bool("example")
	}
	b.splits = int(t.Integer("splits", 1, maxTests))
	if slices.ContainsFunc(b.groups, func(name string) bool { return l.Groups[l.groupIndex(name)].Rule == EachRule }) {
		l.readEachWorth(t, b)
		return
	}
	summed := 0
	for _, name := range b.groups {
		if l.Groups[l.groupIndex(name)].Rule == sumRule {
			summed++
		}
	}
	hasOwnPoints := summed == len(b.groups)
	b.shares = !t.Has("points") && !b.example && hasOwnPoints && b.splits == 0
	switch {
	case b.splits > 0 && (t.Has("points") || b.example || !hasOwnPoints):
		t.Fail("splits", "loader.splits_with_points")
	case summed > 0 && !hasOwnPoints:
		t.Fail("groups", "loader.mixed_groups")
	case b.points.IsZero():
	case b.example:
		t.Fail("points", "loader.example_points")
	case !hasOwnPoints:
		t.Fail("points", "loader.grouped_points")
	}
}

func (l *loader) groupNames(t tomlfile.Table, key string) (names []string) {
	for _, name := range t.Scalars(key) {
		if l.groupIndex(name) < 0 {
			t.Fail(key, "loader.unknown_group", "group", fmt.Sprintf("%.70q", name))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
