package problems

import (
	"errors"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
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
	tables, total := l.top.Tables("tests"), 0
	if len(tables) == 0 {
		l.top.Fail("tests", "the problem has no tests; add [[tests]] with files = \"tests/*.in\", or with count = 10 and a description")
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
			t.Fail("", "generated tests need a model to answer them; write model = \"solutions/fast.cpp\" at the top")
		}
		l.readWorth(t, &b)
		b.validatorArgs = l.readValidatorArgs(t)
		b.flags = l.flags
		if t.Has("flags") {
			b.flags = l.readFlags(t)
		}
		total += b.count
		if total > maxTests {
			t.Fail("", "with these the problem has more than %d tests; keep fewer", maxTests)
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
			t.Fail(other, "%s does not go with %s; remove it, or start another [[tests]]", other, key)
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
				t.Fail("files", "%q is an answer; name the input beside it", input)
			} else if _, err := fs.Lstat(l.FS, answer); !errors.Is(err, fs.ErrNotExist) {
				file.answer, file.answerDigest = answer, l.fileDigest(t, "files", answer, maxTestFile)
			} else if l.needsAnswerFiles() {
				t.Fail("files", "%q has no answer; add %q, or write model = \"solutions/fast.cpp\" at the top", input, answer)
			}
			l.readLastLine(t, &file)
			b.files = append(b.files, file)
		}
	}
	if b.count = len(b.files); b.count == 0 {
		t.Fail("files", "files is empty; write it like \"examples/*.in\"")
	}
}

var placeholder = regexp.MustCompile(`\{\s*\pL+\s*\}`)

func (l *loader) readRun(t tomlfile.Table, b *block) {
	command := t.Text("run")
	words, closed := splitCommand(command)
	if len(words) == 0 || !closed || len(command) > 4096 || strings.ContainsRune(command, 0) {
		t.Fail("run", "run needs a generator and its arguments, with closed quotes and within 4096 bytes; write it like \"generators/worst.py 1000 {seed}\"")
		return
	}
	for _, mark := range placeholder.FindAllString(command, -1) {
		if mark != seedMark {
			t.Fail("run", "%s stands for nothing; only %s is replaced", mark, seedMark)
		}
	}
	if b.count > 1 && !strings.Contains(command, seedMark) {
		t.Fail("run", "the %d tests would be the same; pass %s to the generator, or remove count", b.count, seedMark)
	}
	b.args = words[1:]
	if name, isBuiltin := strings.CutPrefix(words[0], builtinPrefix); isBuiltin {
		b.builtin, b.origin = name, words[0]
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
			quote, inWord = r, true
		case quote != 0 || !strings.ContainsRune(" \t\n", r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	return words, quote == 0
}

func (l *loader) readWorth(t tomlfile.Table, b *block) {
	b.points, b.groups = quantity(t, "points", parsePoints), l.groupNames(t, "groups")
	b.example = t.Has("files") && t.Has("points") && b.points.IsZero()
	if t.Has("example") {
		b.example = t.Bool("example")
	}
	summed := 0
	for _, name := range b.groups {
		if l.Groups[l.groupIndex(name)].Rule == sumRule {
			summed++
		}
	}
	hasOwnPoints := summed == len(b.groups)
	b.splits = int(t.Integer("splits", 1, maxTests))
	b.shares = !t.Has("points") && !b.example && hasOwnPoints && b.splits == 0
	switch {
	case b.splits > 0 && (t.Has("points") || b.example || !hasOwnPoints):
		t.Fail("splits", "these tests share another's points, so they have none of their own or from a group, "+
			"and are no examples; remove splits or the other key")
	case summed > 0 && !hasOwnPoints:
		t.Fail("groups", "a test has points of its own in a group whose rule is \"sum\", and none in other groups; list groups of one kind")
	case b.points.IsZero():
	case b.example:
		t.Fail("points", "an example is worth nothing; write points = 0, or remove example")
	case !hasOwnPoints:
		t.Fail("points", "a test in a group earns through the group; remove points or groups, or give the group rule = \"sum\"")
	}
}

func (l *loader) groupNames(t tomlfile.Table, key string) (names []string) {
	for _, name := range t.Scalars(key) {
		if l.groupIndex(name) < 0 {
			t.Fail(key, "there is no group %.70q; add [[groups]] with that name", name)
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
