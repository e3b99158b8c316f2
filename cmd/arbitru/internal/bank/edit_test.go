package bank

import (
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newBank(t *testing.T) *Bank {
	db := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "a.db")))
	t.Cleanup(func() { db.Close() })
	return &Bank{Store: db}
}

const handWritten = `# By hand.
name = "sums"   # its name
total = 100

[limits]
time = "1s"   # generous
memory = "64MB"
stack = "1MB"

# The example comes first.
[[tests]]
files = "examples/*.in"
points = 0

[[tests]]
files = ["tests/1.in", "tests/2.in"]
points = 50
`

// addSums puts in a problem as a setter would have written it.
func addSums(t *testing.T, b *Bank, toml string) Problem {
	folder := fstest.MapFS{}
	for name, text := range map[string]string{
		manifest.Name: toml, "statement.ro.md": "Adun\xe3.\r\n", "figure.png": "\x89PNG\x00",
		"examples/1.in": "1 2\r\n", "examples/1.ok": "3\r\n", "tests/1.in": "2 2\n", "tests/1.ok": "4\n",
		"tests/2.in": strings.Repeat("7 ", 5000), "tests/2.ok": "35000\n",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return must(b.Save(t.Context(), "sums", must(problems.Load(folder)), false))
}

func edited(t *testing.T, b *Bank, p Problem, change func(*Form)) (Problem, error) {
	e := must(b.Edit(t.Context(), p))
	form := e.Form()
	change(&form)
	if err := e.Apply(form); err != nil {
		return Problem{}, err
	}
	return e.Save(t.Context(), Draft{Name: p.Name, After: p.VersionID})
}

func read(p Problem, name string) string { return string(must(fs.ReadFile(p.FS, name))) }

func TestAnEditKeepsWhatTheFormDoesNotShow(t *testing.T) {
	b := newBank(t)
	before := addSums(t, b, handWritten)
	after := must(edited(t, b, before, func(f *Form) { f.Time, f.Tags, f.Input = "0,5 s", "a, b,", "sums.in" }))
	want := strings.NewReplacer(`time = "1s"`, `time = '0,5 s'`, "total = 100\n", "total = 100\ntags = ['a', 'b']\n",
		"# The example comes first.\n", "[io]\ninput = 'sums.in'\n\n# The example comes first.\n").Replace(handWritten)
	if got := read(after, manifest.Name); got != want {
		t.Errorf("problem.toml is\n%s\nwant\n%s", got, want)
	}
	for _, file := range must(before.Contents()) {
		if file.Path != manifest.Name && read(before, file.Path) != read(after, file.Path) {
			t.Errorf("%s has changed", file.Path)
		}
	}
}

func TestAFormThatIsLeftAloneChangesNothing(t *testing.T) {
	b := newBank(t)
	all := []Problem{addSums(t, b, handWritten)}
	for _, name := range problems.Builtins() {
		e := must(b.Edit(t.Context(), must(b.Named(t.Context(), name))))
		e.Rename(name + "2")
		all = append(all, must(e.Save(t.Context(), Draft{Name: name + "2"})))
	}
	for _, p := range all {
		e := must(b.Edit(t.Context(), p))
		if err := e.Apply(e.Form()); err != nil || e.Changed() {
			t.Errorf("%s: changed %v, error %v", p.Name, e.Changed(), err)
		}
	}
}

func TestTablesWithoutHeadersAreEditedToo(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, "name = 'sums'\nlimits = {time = '1s', memory = '2MB', stack = '1MB'}\n"+
		"io.input = 'a.in'\ntests = [{files = 'tests/*.in'}]")
	p = must(edited(t, b, p, func(f *Form) { f.Memory, f.Output = "8MB", "a.out" }))
	if got := []any{p.Limits.Memory.String(), p.Limits.Stack.String(), p.IO}; !reflect.DeepEqual(got,
		[]any{"8 MB", "1024 KB", problems.IO{Input: "a.in", Output: "a.out"}}) {
		t.Errorf("got %v", got)
	}
}

func testsOf(p Problem) string {
	var all []string
	for _, test := range p.Tests(p.Seed) {
		all = append(all, test.Origin.String()+"="+test.Points.String())
	}
	return strings.Join(all, " ")
}

func TestTestsAreAddedAndRemoved(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, handWritten)
	for _, step := range []struct {
		change func(*Form)
		want   string
	}{
		{func(f *Form) { f.Tests, f.ShareEqually = append(f.Tests, PastedTest{"", "5 5", "10", ""}), true },
			"examples/1.in=0 tests/1.in=33.33 tests/2.in=33.33 tests/3.in=33.33"},
		{func(f *Form) {
			f.Tests[0].Input, f.Tests[0].Answer, f.Examples[0] = "", "", PastedTest{File: "examples/1.in"}
		},
			"tests/2.in=50 tests/3.in=50"},
		{func(f *Form) {
			f.Examples, f.Solution, f.Extension = []PastedTest{{"", "1 1", "", ""}}, "print(1)", ".py"
			f.Description, f.Random, f.Special = "a: 1..9, b: 1..9 # \"\"\" \\\n", "1", "a: max"
		}, "examples/1.in=0 tests/2.in=25 tests/3.in=25 least input=25 a: max=25"},
		{func(f *Form) { f.Random, f.Special, f.Extension = "0", "a: min\na: max", ".c" },
			"examples/1.in=0 tests/2.in=25 tests/3.in=25 a: max=25 a: min=25"},
	} {
		if p = must(edited(t, b, p, step.change)); testsOf(p) != step.want {
			t.Fatalf("the tests are %s, want %s", testsOf(p), step.want)
		}
	}
	if len(p.Solutions) != 1 || p.Solutions[0].File != "solutions/model.c" || p.Model.File != "solutions/model.c" {
		t.Errorf("the model is %+v, and the solutions %+v", p.Model, p.Solutions)
	}
}

func TestAPastedTestNeverBecomesAnExample(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, "name = 'sums'\n[limits]\ntime = '1s'\nmemory = '2MB'\n"+
		"[[tests]]\nfiles = 'tests/*.in'\npoints = 0\n[[tests]]\nfiles = 'examples/*.in'")
	p = must(edited(t, b, p, func(f *Form) { f.Tests = append(f.Tests, PastedTest{"", "secret", "1", ""}) }))
	if want := "tests/1.in=0 tests/2.in=0 examples/1.in=50 tests_/1.in=50"; testsOf(p) != want {
		t.Errorf("the tests are %s", testsOf(p))
	}
}

func TestAFormsFaultsAreNamed(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, handWritten)
	for want, change := range map[string]func(*Form){
		"time limit with its unit":      func(f *Form) { f.Time = "1" },
		"memory limit with its unit":    func(f *Form) { f.Memory = "" },
		"line 2 of the input's":         func(f *Form) { f.Description = "n: 1..9\nm 3" },
		"pasted test 2 has no answer":   func(f *Form) { f.Tests = append(f.Tests, PastedTest{"", "1", " ", ""}) },
		"drawn tests need a solution":   func(f *Form) { f.Description, f.Random = "n: 1..9", "3" },
		"draw from 0 to 1000":           func(f *Form) { f.Random = "-1" },
		"special tests are drawn from":  func(f *Form) { f.Special = "n: max" },
		"Input file: \"../a\" cannot":   func(f *Form) { f.Input = "../a" },
		"cannot name a file":            func(f *Form) { f.Solution, f.Extension = "x", "/../../../x" },
		"tick the box that shares them": func(f *Form) { f.Tests = append(f.Tests, PastedTest{"", "1", "1", ""}) },
	} {
		if _, err := edited(t, b, p, change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, name := range []string{"", "../a", "/a", ".git/a", "tests", "figure.png/a", "a\nb", `a\b`, "a.db"} {
		if must(b.Edit(t.Context(), p)).Put(name, nil) == nil {
			t.Errorf("a file may be named %q", name)
		}
	}
}

func TestOnlyTheNewestVersionIsBuiltOn(t *testing.T) {
	b := newBank(t)
	first := addSums(t, b, handWritten)
	must(edited(t, b, first, func(f *Form) { f.Title = "Mine" }))
	_, err := edited(t, b, first, func(f *Form) { f.Title = "Theirs" })
	for _, err := range []error{err, b.Remove(t.Context(), first), b.Discard(t.Context(), first)} {
		if !errors.Is(err, ErrStale) {
			t.Errorf("got %v", err)
		}
	}
}

func TestRemovingFreesOnlyWhatNoOtherProblemHas(t *testing.T) {
	b := newBank(t)
	original := addSums(t, b, handWritten)
	e := must(b.Edit(t.Context(), original))
	e.Rename("copy")
	copied := must(e.Save(t.Context(), Draft{Name: "copy"}))
	files := must(b.Store.BankFiles(t.Context(), original.VersionID))
	if err := b.Remove(t.Context(), original); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if kept := must(b.Store.HasBankPiece(t.Context(), file.Sha256, 0)) > 0; kept == (file.Path == manifest.Name) {
			t.Errorf("%s: kept is %v", file.Path, kept)
		}
	}
	if copied.Seed == original.Seed || read(copied, "tests/2.ok") != "35000\n" {
		t.Errorf("the copy has the seed %d", copied.Seed)
	}
}

func TestOnlyTheNewestDraftAwaitsItsCheckAndIsNotPublishedBefore(t *testing.T) {
	b := newBank(t)
	first := must(edited(t, b, addSums(t, b, handWritten), func(f *Form) { f.Title = "First" }))
	second := must(edited(t, b, first, func(f *Form) { f.Title = "Second" }))
	if next := must(b.Store.VersionsToVerify(t.Context())); len(next) != 1 || next[0] != second.VersionID {
		t.Errorf("the versions %d await their check", next)
	}
	err := CheckReady(t.Context(), b.Store.Queries, second, true)
	if err == nil || !strings.Contains(err.Error(), "not been checked") {
		t.Errorf("got %v", err)
	}
}

func TestASplitFollowsItsTest(t *testing.T) {
	splitting := strings.Replace(handWritten, `["tests/1.in", "tests/2.in"]`, `"tests/*.in"`, 1) +
		"\n[[tests]]\nfiles = 'examples/1.in'\nsplits = 2\n"
	for what, c := range map[string]struct {
		change func(*Edit) error
		want   string
	}{
		"an example in the form": {func(e *Edit) error {
			form := e.Form()
			form.Examples = append(form.Examples, PastedTest{"", "4 4", "8", ""})
			return e.Apply(form)
		}, "tests/1.in=50 tests/2.in=25 examples/1.in=25"},
		"a file": {func(e *Edit) error {
			return errors.Join(e.Put("tests/0.in", []byte("4 4")), e.Put("tests/0.ok", []byte("8")))
		}, "tests/0.in=50 tests/1.in=50 tests/2.in=25 examples/1.in=25"},
		"its test deleted": {func(e *Edit) error { e.Delete("tests/2.in"); return nil }, "tests/1.in=25 examples/1.in=25"},
		"another typed in": {func(e *Edit) error {
			return e.Put(manifest.Name, []byte(strings.Replace(splitting, "splits = 2", "splits = 1", 1)))
		}, "tests/1.in=25 tests/2.in=50 examples/1.in=25"},
	} {
		b := newBank(t)
		p := addSums(t, b, splitting)
		e := must(b.Edit(t.Context(), p))
		p = must(must(e, c.change(e)).Save(t.Context(), Draft{Name: p.Name, After: p.VersionID}))
		var points []string
		for _, test := range p.Tests(p.Seed) {
			if !test.Points.IsZero() {
				points = append(points, test.InputFile+"="+test.Points.Exact())
			}
		}
		if got := strings.Join(points, " "); got != c.want {
			t.Errorf("with %s the points are %s", what, got)
		}
	}
}
