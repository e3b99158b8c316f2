package importer

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A tree is the files of an archive.
type tree map[string]string

// pairs makes an input and an answer for each id, by two patterns such as "%d-a.in".
func pairs(input, answer string, ids ...any) tree {
	files := tree{}
	for i, id := range ids {
		files[fmt.Sprintf(input, id)], files[fmt.Sprintf(answer, id)] = fmt.Sprintf("%d 1\n", i), fmt.Sprintf("%d\n", i+1)
	}
	return files
}

func sums() tree { return pairs("%d-sums.in", "%d-sums.ok", 1, 2, 3) }

// with adds files, each name followed by its content.
func (files tree) with(namesAndContents ...string) tree {
	files = maps.Clone(files)
	for pair := range slices.Chunk(namesAndContents, 2) {
		files[pair[0]] = pair[1]
	}
	return files
}

func (files tree) and(more tree) tree {
	files = maps.Clone(files)
	maps.Copy(files, more)
	return files
}

func (files tree) changed(name, content func(string) string) tree {
	result := tree{}
	for key, value := range files {
		result[name(key)] = content(value)
	}
	return result
}

func same(text string) string { return text }

func (files tree) under(folder string) tree {
	return files.changed(func(name string) string { return folder + name }, same)
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func (files tree) zipped(t testing.TB) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range files {
		to, err := w.Create(name)
		must(t, err)
		_, err = to.Write([]byte(content))
		must(t, err)
	}
	must(t, w.Close())
	return data.String()
}

func (files tree) onDisk(t testing.TB) string {
	name := filepath.Join(t.TempDir(), "given.zip")
	must(t, os.WriteFile(name, []byte(files.zipped(t)), 0o644))
	return name
}

func usual(o Options) Options {
	o.Time, o.Memory, o.Extensions = time.Second, 64*units.MiB, []string{".cpp", ".cpp17", ".py"}
	return o
}

func mustImport(t *testing.T, files tree, o Options) (*problems.Problem, Report) {
	t.Helper()
	imported, err := OpenTemporary(t.Context(), files.onDisk(t), t.TempDir(), o)
	must(t, err)
	t.Cleanup(imported.Close)
	return imported.Problem, imported.Report
}

// scoring writes each test's points, with * for an example, and then each group with the tests that count for it.
func scoring(p *problems.Problem) string {
	var parts []string
	for _, test := range p.Tests(1) {
		parts = append(parts, test.Points.Exact()+map[bool]string{true: "*"}[test.Example])
	}
	for _, g := range p.Groups {
		parts = append(parts, fmt.Sprintf("%s:%s%v", g.Rule, g.Points.Exact(), g.Tests))
	}
	return strings.Join(parts, " ")
}

func wantNote(t *testing.T, r Report, want string) {
	t.Helper()
	notes := strings.Join(i18n.EachInEnglish(slices.Concat(r.Warnings, r.Lost)), "\n")
	if !strings.Contains(notes, want) || want == "" && notes != "" {
		t.Errorf("the notes are %q, want %q", notes, want)
	}
}

// A layout is an archive with the scoring that it means, and a part of its notes, or "" for none.
type layout struct {
	files      tree
	want, note string
}

func checkLayouts(t *testing.T, layouts map[string]layout) {
	for name, l := range layouts {
		t.Run(name, func(t *testing.T) {
			p, report := mustImport(t, l.files, usual(Options{}))
			if got := scoring(p); got != l.want {
				t.Errorf("got %s, want %s", got, l.want)
			}
			wantNote(t, report, l.note)
		})
	}
}

// checkRefusals wants each archive to fail with its key in the message, and to leave nothing.
func checkRefusals(t *testing.T, o Options, archives map[string]tree) {
	t.Helper()
	for want, files := range archives {
		parent := t.TempDir()
		_, err := Import(t.Context(), files.onDisk(t), filepath.Join(parent, "new", "out"), o)
		if left, _ := os.ReadDir(parent); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and left %v, want %s", err, left, want)
		}
	}
}

func TestMessGivesTheSameProblem(t *testing.T) {
	clean := sums().with("teste.txt", "1 20\n2 30\n3 50\n")
	want, _ := mustImport(t, clean, usual(Options{}))
	wide := func(text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return string(data)
	}
	renamed := func(oldAndNew ...string) tree { return clean.changed(strings.NewReplacer(oldAndNew...).Replace, same) }
	scored := func(files tree, ids ...any) tree {
		return files.with("teste.txt", fmt.Sprintf("%d 20\n%d 30\n%d 50\n", ids...))
	}
	for name, files := range map[string]tree{
		"CRLF and BOM":     clean.changed(same, func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }),
		"UTF-16":           clean.changed(same, wide),
		"upper case":       clean.changed(strings.ToUpper, same),
		"from a Mac":       clean.under("OJI 2015/teste/").with("__MACOSX/OJI 2015/teste/._1-sums.in", "\x00", ".DS_Store", "\x00"),
		"backslashes":      clean.under(`teste\`),
		"nested zip":       {"teste.zip": clean.under("teste/").zipped(t), "enunt.pdf": "%PDF"},
		"beside a RAR":     {"teste.zip": clean.zipped(t), "surse.rar": "Rar!"},
		"ko":               renamed(".ok", ".ko"),
		"input and output": renamed(".in", ".input", ".ok", ".output"),
		"two folders":      scored(pairs("in/%d-sums.in", "out/%d-sums.ans", 1, 2, 3), 1, 2, 3),
		"from 0":           scored(pairs("sums%d.in", "sums%d.ok", 0, 1, 2), 0, 1, 2),
		"gaps":             scored(pairs("%d-sums.in", "%d-sums.sol", 2, 9, 10), 2, 9, 10),
		"padded":           scored(pairs("sums.%02d.in", "sums.%02d.a", 1, 2, 3), 1, 2, 3),
		"leftovers":        clean.with("sums.in", "9", "sums.ok", "9", "1-sums.out", "9", "readme.txt", "1 2"),
		"a copy":           clean.with("1-sums - Copy.in", "9", "exemplu.in", "9"),
		"typed scores":     clean.with("teste.txt", "Test;Punctaj\n# easy\n1\t20p\n\"2\";\"30,0\";\ntestul 3: 50 puncte\n\n\n"),
		"our own":          filesOf(t, want.FS).under("p/"),
	} {
		if got, _ := mustImport(t, files, usual(Options{})); got.Digest != want.Digest || got.Name != "sums" {
			t.Errorf("%s: %s %+v, %s", name, got.Name, got.IO, scoring(got))
		}
	}
	unended, _ := mustImport(t, clean.changed(same, strings.TrimSpace), usual(Options{}))
	if !unended.Tests(unended.Seed)[0].Unended {
		t.Error("an input that came with its answer got a last line end")
	}
}

func filesOf(t *testing.T, folder fs.FS) tree {
	files := tree{}
	must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	}))
	return files
}

func TestPoints(t *testing.T) {
	checkLayouts(t, map[string]layout{
		"equal":      {sums(), "100/3 100/3 100/3", ""},
		"prose":      {sums().with("teste.txt", "Fiecare test are acelasi punctaj"), "100/3 100/3 100/3", `line 1 of "teste.txt", "Fiecare`},
		"empty":      {sums().with("teste.txt", "\n"), "100/3 100/3 100/3", "is empty"},
		"partial":    {sums().with("tests.txt", "2 50"), "25 50 25", "share the 50"},
		"used up":    {sums().with("teste.txt", "2 100"), "0 100 0", "will earn none"},
		"test lost":  {sums().with("teste.txt", "1 25\n2 25\n3 25\n4 25"), "25 25 25", "the archive lacks: 4"},
		"ninety":     {sums().with("teste.txt", "1 30\n2 30\n3 30"), "30 30 30", "add up to 90"},
		"rounded":    {sums().with("tests.txt", "1 33.33\n2 33.33\n3 33.33"), "100/3 100/3 100/3", ""},
		"example":    {sums().with("tests.txt", "1 0\n2 49.5\n3 50.5"), "0* 99/2 101/2", ""},
		"secret 0":   {sums().with("tests.txt", "1 0\n2 100\n3 0"), "0 100 0", ""},
		"exe":        {sums().with("VERIF.EXE", "MZ\x00"), "100/3 100/3 100/3", `"VERIF.EXE" is a compiled program`},
		"unsafe":     {sums().with("../notes.txt", ""), "100/3 100/3 100/3", "leads outside"},
		"unnumbered": {pairs("%s.in", "%s.ok", "a", "b"), "50 50", "give --io NAME"},
	})
}

func TestNamesAndOrder(t *testing.T) {
	ten := []any{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	for _, c := range []struct {
		files    tree
		io, want string
	}{
		{pairs("sir2%d.in", "sir2%d.ok", ten...), "", "sir2 sir2.in 1 10"},
		{pairs("sir2/sir2%d.in", "sir2/sir2%d.ok", 0, 1), "", "sir2 sir2.in 0 1"},
		{pairs("%d-sir2.in", "%d-sir2.ok", ten...), "stdio", "sir2  1 10"},
		{pairs("Șiruri/teste/%d.in", "Șiruri/teste/%d.out", ten...), "", "siruri  1 10"},
		{pairs("input%d.txt", "output%d.txt", ten...), "", "given  1 10"},
		{pairs("grader_test%d.in", "grader_test%d.ok", ten...), "adunare", "adunare adunare.in 1 10"},
		{pairs("%s.in", "%s.ok", "1-small", "2-small", "3-large", "4-large"), "", "given  1 4"},
		{pairs("%s.in", "%s.ok", "1-1", "1-2", "1-10", "2-1"), "", "given  0 3"},
		{pairs("%s.in", "%s.ok", "covor"), "", "covor covor.in 0 0"},
		{sums().and(pairs("%d-arc.in", "%d-arc.ok", 0, 1)), "arc", "arc arc.in 0 1"},
	} {
		p, _ := mustImport(t, c.files, usual(Options{IO: c.io}))
		tests, files := p.Tests(1), filesOf(t, p.FS)
		if got := fmt.Sprintf("%s %s %d %d", p.Name, p.IO.Input, tests[0].Number, tests[len(tests)-1].Number); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
		for i, test := range tests {
			if files[test.InputFile] != fmt.Sprintf("%d 1\n", i) || files[test.AnswerFile] != fmt.Sprintf("%d\n", i+1) {
				t.Errorf("%s: test %s is out of order", c.want, test.Name)
			}
		}
	}
}

func TestDummyLines(t *testing.T) {
	dummy := sums()
	for id := 1; id <= 3; id++ {
		dummy[fmt.Sprintf("%d-sums.ok", id)] = fmt.Sprintf("VALID\r\n%d\r\n", id)
	}
	_, report := mustImport(t, dummy, usual(Options{}))
	wantNote(t, report, `the line "VALID"; if solutions do not print it, give --skip-answer-lines 1`)
	want, _ := mustImport(t, sums(), usual(Options{}))
	got, report := mustImport(t, dummy, usual(Options{SkipAnswerLines: 1}))
	wantNote(t, report, "")
	if got.Digest != want.Digest {
		t.Error(filesOf(t, got.FS))
	}
	_, report = mustImport(t, sums(), usual(Options{SkipAnswerLines: 1}))
	wantNote(t, report, "may have dropped real ones")
	checkRefusals(t, usual(Options{SkipAnswerLines: 3}), map[string]tree{"has only 2 lines": dummy})
}

func TestInfoarenaGroups(t *testing.T) {
	files := pairs("grader_test%d.in", "grader_test%d.ok", 1, 2, 3, 4, 5).with("grader_eval.cpp", "")
	p, _ := mustImport(t, files, usual(Options{Groups: "1-3,5;4"}))
	if got := scoring(p); got != "20 20 20 20 20 sum:0[0 1 2 4]" || p.Check.Protocol != "infoarena" {
		t.Error(got, p.Check)
	}
	for groups, want := range map[string]string{"1-6": "no test 6", "1-3;3": "test 3 twice", "3-1": "backwards", "1;;2": "is empty", "a": "not a number"} {
		checkRefusals(t, usual(Options{Groups: groups}), map[string]tree{want: files})
	}
}

func TestCheckers(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(dir+"/mine.cpp", []byte("#include \"a.h\"\n#include \"stdio.h\""), 0o644),
		os.WriteFile(dir+"/a.h", []byte(`#include "testlib.h"`), 0o644), os.WriteFile(dir+"/unrelated.h", nil, 0o644))
	for want, c := range map[string]struct {
		files tree
		o     Options
	}{
		"oji checker/VERIF.cpp []":                                 {sums().with("VERIF.CPP", "", "verif.exe", "MZ"), Options{}},
		"cms checker/checker.cpp17 [checker/testlib.h]":            {sums().with("attachments/checker.cpp17", "#include <testlib.h>", "attachments/testlib.h", ""), Options{}},
		"kilonova-legacy checker/checker_legacy.cpp []":            {sums().with("attachments/checker_legacy.cpp", ""), Options{}},
		"testlib checker/check.cpp []":                             {sums().with("check.cpp", ""), Options{Protocol: "testlib"}},
		"cms checker/odd.py []":                                    {sums().with("tools/odd.py", ""), Options{Checker: "tools/odd.py", Protocol: "cms"}},
		"testlib checker/mine.cpp [checker/a.h checker/testlib.h]": {sums().with("lib/testlib.h", ""), Options{Checker: dir + "/mine.cpp", Protocol: "testlib"}},
	} {
		p, report := mustImport(t, c.files, usual(c.o))
		if got := fmt.Sprint(p.Check.Protocol, " ", p.Check.Program.File, " ", p.Check.Program.Headers); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		wantNote(t, report, "")
	}
	_, report := mustImport(t, sums(), usual(Options{Checker: dir + "/mine.cpp", Protocol: "testlib"}))
	wantNote(t, report, `includes "testlib.h", which is not with it`)
	if p, _ := mustImport(t, sums().with("verif.cpp", ""), usual(Options{Checker: "none"})); p.Check.Program != nil {
		t.Error("the checker was not ignored")
	}
	checkRefusals(t, usual(Options{Checker: "verif.exe"}), map[string]tree{"needs --protocol": sums()})
	checkRefusals(t, usual(Options{Protocol: "oji"}), map[string]tree{"has no checker": sums()})
	checkRefusals(t, usual(Options{Checker: "verif.exe", Protocol: "oji"}), map[string]tree{"binary file": sums().with("verif.exe", "MZ\x00"), "no such file": sums()})
}

func TestRefusalsNameTheCauseAndLeaveNothing(t *testing.T) {
	checkRefusals(t, usual(Options{}), map[string]tree{
		"it holds no tests":                   {"readme.txt": ""},
		`no answer for "4-sums.in"`:           sums().with("4-sums.in", ""),
		`the answer "4-sums.ok" has no input`: sums().with("4-sums.ok", ""),
		`several problems ("arc", "sums")`:    sums().and(pairs("%d-arc.in", "%d-arc.ok", 0, 1)),
		"are inputs of the same test":         sums().under("a/").and(sums().with("1-sums.ok", "0").under("b/")),
		"could each be the answer":            sums().with("1-SUMS.OK", ""),
		"several archives":                    {"a.zip": "", "b.zip": ""},
		`"a.zip": it is not a zip`:            {"a.zip": ""},
		"its path leads outside":              sums().with("../4-sums.in", ""),
		"test 0, which does not exist":        sums().with("teste.txt", "0 30\n1 30\n2 40"),
		`"2 -5", is not a test's number`:      sums().with("teste.txt", "1 30\n2 -5\n3 40"),
		"other points than an earlier line":   sums().with("teste.txt", "1 30\n1 40"),
		"give different points":               sums().with("teste.txt", "1 30", "tests.txt", "1 40"),
		"nothing says how to run it":          sums().with("checker.cpp", ""),
		"could each be the checker":           sums().with("verif.cpp", "", "verif2.cpp", "//"),
		"cannot name the input and output":    pairs("%d-a\x1b b.in", "%d-a\x1b b.ok", 1, 2),
		"no valid problem":                    {"problem.toml": "name = 1"},
	})
	checkRefusals(t, Options{}, map[string]tree{"--time 0.5s --memory 64MB": sums(), "no memory limit": sums().with("grader.properties", "time=1")})
}

func TestTheDestinationIsWholeOrUntouched(t *testing.T) {
	from, parent := sums().onDisk(t), t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := Import(ctx, from, parent, usual(Options{Progress: func(int, int) { interrupt() }})); !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C: %v", err)
	}
	// A staging folder that nothing holds is a killed import's.
	killed, err := disk.NewStaging(parent)
	must(t, err)
	killed.Remove()
	must(t, os.MkdirAll(problemIn(killed), 0o755))
	_, err = Import(t.Context(), from, parent, usual(Options{}))
	must(t, err)
	want := filesOf(t, os.DirFS(parent))
	if entries, _ := os.ReadDir(parent); len(entries) != 2 || len(want) != 7 {
		t.Errorf("the folder holds %v", entries)
	}
	if _, err := Import(t.Context(), from, parent, usual(Options{})); !errors.Is(err, ErrNotEmpty) {
		t.Errorf("a second time: %v", err)
	}
	if diff := cmp.Diff(want, filesOf(t, os.DirFS(parent))); diff != "" {
		t.Error(diff)
	}
}

func TestSweepSparesAProblemInUse(t *testing.T) {
	scratch := t.TempDir()
	imported, err := OpenTemporary(t.Context(), sums().onDisk(t), scratch, usual(Options{}))
	must(t, err)
	disk.Sweep(scratch)
	inUse := len(filesOf(t, os.DirFS(scratch)))
	imported.Close()
	if left, _ := os.ReadDir(scratch); inUse != 7 || len(left) > 0 {
		t.Errorf("%d files in use, and then %v", inUse, left)
	}
}

func BenchmarkImport(b *testing.B) {
	const size = 16 << 20
	from := sums().with("1-sums.in", strings.Repeat("1234567 ", size/8)).onDisk(b)
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		imported, err := OpenTemporary(b.Context(), from, b.TempDir(), usual(Options{}))
		must(b, err)
		imported.Close()
	}
}
