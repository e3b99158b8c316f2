package problems

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"arbitru/problems/units"
)

const sampleFolder = "testdata/format1"

// sample returns the sample folder with each old text of problem.toml replaced by the new one after it.
func sample(t testing.TB, oldAndNew ...string) fstest.MapFS {
	t.Helper()
	folder := fstest.MapFS{}
	err := fs.WalkDir(os.DirFS(sampleFolder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			folder[name] = &fstest.MapFile{}
			folder[name].Data, err = os.ReadFile(filepath.Join(sampleFolder, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(oldAndNew, 2) {
		before, after, found := strings.Cut(string(folder[manifest].Data), pair[0])
		if !found {
			t.Fatalf("the sample lacks %q", pair[0])
		}
		folder[manifest].Data = []byte(before + pair[1] + after)
	}
	return folder
}

func mustLoad(t testing.TB, folder fs.FS) *Problem {
	t.Helper()
	p, err := Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestFormat1(t *testing.T) {
	p := mustOpen(t, sampleFolder+"/problem.toml")
	var got []string
	for _, test := range p.Tests(p.Seed) {
		got = append(got, fmt.Sprintf("%s %s %v %v %s|%s", test.Name, test.Points.Exact(), test.Example, test.Groups, test.Origin, test.AnswerFile))
	}
	want := []string{
		"1 0 true [] examples/1.in|examples/1.ok",
		"2 0 false [small] tests/2.in|",
		"3 0 false [small] tests/10.in|tests/10.ok",
		"4 0 false [large] n: 900..1000, a: ascending|",
		"5 0 false [large] n: 900..1000, a: ascending|",
		"6 19/4 false [] generators/constant.py 1000 942365830|",
		"7 19/4 false [] generators/constant.py 1000 235243978|",
		"8 40/3 false [] builtin:runs 1376121742 5:1..9|",
		"9 40/3 false [] builtin:runs 942885799 5:1..9|",
		"10 40/3 false [] builtin:runs 931845221 5:1..9|",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	wantGroups := []Group{
		{"small", units.Ratio(20, 1), nil, []int{1, 2}, "worst", ""},
		{"large", units.Ratio(61, 2), []string{"small"}, []int{1, 2, 3, 4}, "worst", ""},
	}
	if diff := cmp.Diff(wantGroups, p.Groups); diff != "" {
		t.Error(diff)
	}
	if p.Limits != (Limits{500 * time.Millisecond, 2 * units.MiB, 8 * units.MiB, 10 * units.KiB, units.MiB}) ||
		p.IO != (IO{"sums.in", "sums.out"}) || p.Check.Tolerance != 1e-6 || p.Title != "Sume parțiale" ||
		p.Validator.File != "generators/validate.py" || p.DescriptionLine != 24 || p.MaxScore.Exact() != "100" ||
		p.Claims[0].Points.Exact() != "40" || p.Solutions[0].Score.Exact() != "100" {
		t.Errorf("%+v", p)
	}
}

func TestTheLeastProblem(t *testing.T) {
	p := mustLoad(t, fstest.MapFS{
		manifest: {Data: []byte(`name = "a"` + "\n" + `limits = {time = "1s", memory = "64MB"}` + "\n" + `tests = [{files = "*.in"}]`)},
		"1.in":   {}, "1.ok": {}, "._1.in": {},
	})
	if tests := p.Tests(1); len(tests) != 1 || tests[0].Points.Exact() != "100" || tests[0].Example || p.Model != nil || p.Limits.Output != 64*units.MiB || p.Title != "a" {
		t.Errorf("%+v %+v", p, tests)
	}
}

func TestErrorsNameTheLineAndTheFix(t *testing.T) {
	for _, c := range [][3]string{
		{`"2048KB"`, `"2048"`, `:14: memory "2048" has no unit; write "2048KB"`},
		{`"0.5s"`, `0.5`, `:13: time "0.5" has no unit; write "0.5s"`},
		{`"0.5s"`, `0.5s`, `:13: text needs quotes; write time = "0.5s"`},
		{`"0.5s"`, `“0.5s”`, `:13: this line has curly quotes`},
		{`"0.5s"`, ``, `:13: time has no value`},
		{`time = "0.5s"`, `time: "0.5s"`, `:13: a key is followed by =`},
		{`time = "0.5s"`, ``, `:12: time is missing; write time = "1s" under [limits]`},
		{`memory =`, `memroy =`, `:14: unknown key "memroy"; write "memory"`},
		{`stack =`, `colour =`, `:16: unknown key "colour"; the keys here are time, memory`},
		{`stack = "1MB"`, `model = "a.c"`, `:16: unknown key "model"; move it to the top`},
		{`seed = 7`, `time = "1s"`, `:5: unknown key "time"; move it under [limits]`},
		{`seed = 7`, `name = "b"`, `:5: key name is already defined; keep one`},
		{`[limits]`, `[Limits]`, `:12: unknown key "Limits"; write "limits"`},
		{`[limits]`, `[[limits]]`, `:12: limits must be a table`},
		{`[[claims]]`, `[claims]`, `:61: claims is a list of tables; write [[claims]]`},
		{`format = 1`, "format = 2\nnovel = 1", `:2: format 2 is newer`},
		{`name = "sums"`, `name = "../x"`, `:3: name "../x" cannot be a file name`},
		{`name = "sums"`, ``, `:1: name is missing`},
		{`"Sume parțiale"`, `"a\u001b[2J"`, `:4: the title must be one line`},
		{`"sums.in"`, `"a/b"`, `:9: input "a/b" cannot be a file name`},
		{`"sums.in"`, `"stdin"`, `:9: input "stdin" would be a file`},
		{`"sums.out"`, `"sums.in"`, `:10: the input and the output are the same`},
		{`"solutions/sum.py"`, `"solutions\sum.py"`, `:6: a backslash`},
		{`"solutions/sum.py"`, `"solutions\new.py"`, `:6: model "solutions\new.py" holds a backslash code`},
		{`"solutions/sum.py"`, `"Solutions/Sum.py"`, `:6: model "Solutions/Sum.py" does not exist; letter case matters, so write "solutions/sum.py"`},
		{`"solutions/sum.py"`, `"../sum.py"`, `:6: model "../sum.py" is not inside`},
		{`"solutions/sum.py"`, `'C:\sum.py'`, `is not inside`},
		{`"solutions/sum.py"`, `"solutions"`, `not a regular file`},
		{`"solutions/sum.py"`, `"builtin:sums"`, `:6: there is no built-in solution "sums"`},
		{`model = "solutions/sum.py"`, ``, `:43: "tests/2.in" has no answer`},
		{`tolerance = 1e-6`, `tolerance = nan`, `:20: tolerance "NaN" is not between 0 and 1`},
		{`tolerance = 1e-6`, `lines = [40, 30]`, `:20: the lines add up to 70`},
		{`tolerance = 1e-6`, "lines = [100]\ntolerance = 1e-6", `:21: lines and tolerance do not go together`},
		{`tolerance = 1e-6`, `program = "checker.cpp"`, `:20: program needs a protocol`},
		{`a[n]: -1000`, `a[m]: -1000`, `:25: describe: m is not an earlier value`},
		{`"""` + "\nn: 1..1000", `"""n: 9..1`, `:23: describe: n has no value`},
		{`900..1000`, `900..2000`, `:49: with: 2000 is outside the range of n`},
		{`30.5`, `30,5`, `:35: 30,5 has a comma`},
		{`30.5`, `-3`, `:35: points "-3" is not a number of points`},
		{`30.5`, `80`, `:57: these tests share what is left of 100 points, but the others already have 109.5`},
		{`name = "large"`, `name = "small"`, `:34: the group "small" is already on line 30`},
		{`needs = ["small"]`, `needs = ["tiny"]`, `:36: there is no group "tiny"`},
		{`points = 20`, "points = 20\nneeds = 'large'", `:32: the group "small" needs itself`},
		{`groups = ["small"]`, ``, `:29: the group "small" has no tests`},
		{`example = false`, `points = 5`, `:45: a test in a group earns through the group`},
		{`example = false`, `count = 2`, `:45: count does not go with files`},
		{`example = false`, `example = "no"`, `:45: example must be true or false`},
		{`examples/*.in`, `examples/*.IN`, `:39: no input matches`},
		{`examples/*.in`, `examples/1.ok`, `:39: "examples/1.ok" is an answer`},
		{`count = 3`, `count = 0`, `:58: count is "0"; write a whole number from 1 to 10000`},
		{`count = 3`, `count = 9999`, `:57: with these the problem has more than 10000 tests`},
		{`1000 {seed}`, `1000`, `:55: the 2 tests would be the same`},
		{`1000 {seed}`, `{n} {seed}`, `:55: {n} stands for nothing`},
		{`1000 {seed}`, `'1000 {seed}`, `:55: run needs a generator`},
		{`5:1..9`, `5`, `:59: run: builtin:runs: "5" is not COUNT:RANGE`},
		{`n == 5`, `m == 5`, `:63: holds: unknown name m`},
		{`"AC"`, `"OK"`, `:67: "OK" is not a verdict`},
	} {
		if _, err := Load(sample(t, c[0], c[1])); err == nil || !strings.HasPrefix(err.Error(), "problem.toml:") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s as %s:\n got %v\nwant %s", c[0], c[1], err, c[2])
		}
	}
}

func TestFilesAsPeopleSaveAndTypeThem(t *testing.T) {
	want := mustLoad(t, sample(t))
	text := string(mustRead(t, want, manifest))
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + crlf)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, data := range map[string]string{
		"Notepad":         "\ufeff" + crlf,
		"UTF-16":          string(wide),
		"no-break spaces": strings.ReplaceAll(text, " = ", "\u00a0=\u00a0"),
		"typed limits":    strings.NewReplacer(`"0.5s"`, `"0,5 s"`, `"2048KB"`, `"2 mb"`, `30.5`, `"30,5"`, `1e-6`, `"0,000001"`, `count = 3`, `count = "3"`).Replace(text),
		"Windows paths":   strings.NewReplacer(`"solutions/sum.py"`, `'.\solutions\sum.py'`, `"generators/constant`, `"generators\\constant`, `examples/`, `examples\\`).Replace(text),
		"comments":        strings.Replace(text, "n: 1..1000\n", "# sizes\nn: 1..1000 # it's small\n\n", 1),
	} {
		folder := sample(t)
		folder[manifest].Data = []byte(data)
		if got, err := Load(folder); err != nil || got.Digest != want.Digest || got.Title != want.Title {
			t.Errorf("%s reads differently (%v)", name, err)
		}
	}
}

func TestDigestFollowsWhatDecidesAVerdict(t *testing.T) {
	original := mustLoad(t, sample(t)).Digest
	for change, matters := range map[[2]string]bool{
		{"seed = 7", "seed = 8"}: true, {"sums.in", "s.in"}: true, {"0.5s", "0.6s"}: true, {"2048KB", "2049KB"}: true,
		{"10KB", "9KB"}: true, {"1MB", "2MB"}: true, {"8MB", "9MB"}: true, {"1e-6", "1e-7"}: true, {"-1000..", "-999.."}: true,
		{"30.5", "30"}: true, {`needs = ["small"]`, ""}: true, {"ascending", "equal"}: true, {"py 1000", "py 999"}: true, {"5:1..9", "5:1..8"}: true,
		{"Sume", "Alte sume"}: false, {"n == 5", "n == 6"}: false, {"score = 100", "score = 9"}: false, {"# Every", "# Each"}: false,
	} {
		if changed := mustLoad(t, sample(t, change[0], change[1])).Digest != original; changed != matters {
			t.Errorf("%q: digest changed = %v", change, changed)
		}
	}
	for file, matters := range map[string]bool{
		"solutions/sum.py": true, "generators/constant.py": true, "generators/testlib.h": true, "common.hpp": true,
		"tests/2.in": true, "tests/2.ok": true, "tests/10.ok": true, "statement.en.md": false, "solutions/other.py": false,
	} {
		folder := sample(t)
		folder[file] = &fstest.MapFile{Data: []byte("changed")}
		if changed := mustLoad(t, folder).Digest != original; changed != matters {
			t.Errorf("%s: digest changed = %v", file, changed)
		}
	}
}

func TestSeedsSurviveOtherBlocks(t *testing.T) {
	recipes := func(p *Problem, seed int64) (list []string) {
		for _, test := range p.Tests(seed) {
			if test.InputFile == "" && (test.Seed < 1 || test.Seed >= 1<<31) {
				t.Errorf("test %s has the seed %d", test.Name, test.Seed)
			}
			list = append(list, fmt.Sprint(test.Seed, test.Recipe, test.AnswerRecipe))
		}
		return list
	}
	before := recipes(mustLoad(t, sample(t)), 1)
	after := recipes(mustLoad(t, sample(t, "[[tests]]", "[[tests]]\ncount = 4\n[[tests]]", "count = 3", "count = 5")), 1)
	otherSeed := recipes(mustLoad(t, sample(t)), 2)
	for i, recipe := range before {
		if handWritten := i < 3; !slices.Contains(after, recipe) || slices.Contains(otherSeed, recipe) != handWritten || slices.Index(before, recipe) != i {
			t.Errorf("test %d must be unique, outlast other blocks, and follow the seed unless hand-written", i+1)
		}
	}
}

func TestNaturalOrder(t *testing.T) {
	want := []string{"0-a.in", "01-a.in", "1-a.in", "2-a.in", "10-a.in", "99999999999999999999.in", "a", "a2.in", "a10.in", "a10b1.in"}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, compareNaturally)
	if !slices.Equal(got, want) {
		t.Error(got)
	}
}

func TestOpenRefuses(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "private")
	if err := os.WriteFile(outside, []byte("1\n1\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(dir string) error{
		`"tests/3.in": it cannot be read (path escapes`: func(dir string) error { return os.Symlink(outside, dir+"/tests/3.in") },
		`"tests/2.ok": it cannot be read (path escapes`: func(dir string) error { return os.Symlink(outside, dir+"/tests/2.ok") },
		`"tests/3.in": it is not a regular file`:        func(dir string) error { return syscall.Mkfifo(dir+"/tests/3.in", 0o644) },
		"keep it under 1024 MB":                         func(dir string) error { return os.Truncate(dir+"/tests/2.in", 2<<30) },
		"keep it under 4 MB":                            func(dir string) error { return os.Truncate(dir+"/"+manifest, 5<<20) },
		"binary file":                                   func(dir string) error { return os.Truncate(dir+"/"+manifest, 9999) },
		"rename problem.toml.txt":                       func(dir string) error { return os.Rename(dir+"/"+manifest, dir+"/problem.toml.txt") },
		"unknown problem":                               os.RemoveAll,
	} {
		dir := filepath.Join(t.TempDir(), "copy")
		if err := os.CopyFS(dir, os.DirFS(sampleFolder)); err != nil {
			t.Fatal(err)
		}
		if err := spoil(dir); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	folder, located := sample(f), regexp.MustCompile(`^problem\.toml:[1-9]\d*: `)
	f.Add(folder[manifest].Data)
	f.Add([]byte(`name = "a"` + "\nlimits.time = '1s'\nlimits.memory = '1MB'\ntests = [{files = 'tests/10.in'}]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		folder[manifest].Data = data
		if p, err := Load(folder); err != nil && !located.MatchString(err.Error()) {
			t.Fatalf("an error without a line: %v", err)
		} else if err == nil && len(p.Tests(1)) == 0 {
			t.Fatal("a problem without tests")
		}
	})
}

func TestAFileEditedAfterLoadingIsRefused(t *testing.T) {
	folder := fstest.MapFS{
		"problem.toml": {Data: []byte("name = 'a'\nmodel = 'a.c'\n[limits]\ntime = '1s'\nmemory = '1MB'\n[[tests]]\nfiles = '1.in'")}, "a.c": {Data: []byte("old")},
		"1.in": {Data: []byte("1")}, "1.ok": {Data: []byte("1")},
	}
	p, err := Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	folder["1.ok"].Data, folder["a.c"].Data = []byte("22"), []byte("newer")
	if source, err := fs.ReadFile(p.FS, "a.c"); string(source) != "old" {
		t.Errorf("the model is %q, %v", source, err)
	}
	if _, err := fs.ReadFile(p.FS, "1.ok"); !errors.Is(err, errChanged) {
		t.Errorf("the new answer would pass for the old one: %v", err)
	}
	if _, err := fs.ReadFile(p.FS, "1.in"); err != nil {
		t.Error(err)
	}
}
