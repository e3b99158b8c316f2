package judge

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/problems"
	"arbitru/problems/units"
)

// testLanguages judges the sources of testdata/languages. A name starts with the verdict.
func testLanguages(t *testing.T, wanted func(name string) bool) {
	j := open(t)
	for _, entry := range must(testdata.ReadDir("testdata/languages")) {
		id := strings.TrimSuffix(entry.Name(), ".txtar")
		t.Run(id, func(t *testing.T) {
			if id != "c" {
				slow(t)
			}
			t.Parallel()
			need(t, j, id)
			for _, file := range txtar.Parse(fixture(t, "languages/"+entry.Name()).Data).Files {
				if !wanted(file.Name) {
					continue
				}
				got := judged(t, j, sum(t, strings.Contains(file.Name, "files")), Source{Name: file.Name, Data: file.Data})
				want := Verdict(file.Name[:strings.IndexAny(file.Name, "-.")])
				if got.Verdict != want || want == Accepted && got.Tests[0].Reason.Clauses() != "" {
					t.Errorf("%s: %s: %s %+v\n%s", file.Name, got.Verdict, got.Notes.Lines(), got.Tests, got.CompileLog)
				}
			}
		})
	}
}

func usesFiles(name string) bool { return strings.HasPrefix(name, "AC-files.") }

func TestConfinedLanguages(t *testing.T) { testLanguages(t, usesFiles) }

func TestEveryVerdictInEveryLanguage(t *testing.T) {
	testLanguages(t, func(name string) bool { return !usesFiles(name) })
}

func TestGoPassesGondola(t *testing.T) {
	slow(t)
	j, gondola := open(t), must(problems.Open("gondola"))
	need(t, j, "go")
	got := judged(t, j, gondola, Source{Name: "stream.go", Data: must(fs.ReadFile(gondola.FS, "solutions/stream.go"))})
	if got.Verdict != Accepted {
		t.Errorf("%s: %s %+v", got.Verdict, got.Notes.Lines(), got.Tests)
	}
}

func TestInterpreterIsNotCharged(t *testing.T) {
	slow(t)
	j := open(t)
	need(t, j, "python")
	program := compile(t, j, source("a.py", "a = b'x' * (int(input()) * 1024)"))
	if got := run(t, program, tight, "1000"); got.Verdict != OK || got.Memory < 900*units.KiB || got.Memory > 1128*units.KiB {
		t.Errorf("1000 KiB: %s, %v", got.Verdict, got.Memory)
	}
	if got := run(t, program, tight, "2200"); got.Verdict != MemoryLimit {
		t.Errorf("2200 KiB: %s, %v", got.Verdict, got.Memory)
	}
}

func withLanguages(t *testing.T, toml string) *Local {
	path := filepath.Join(t.TempDir(), "languages.toml")
	if err := os.WriteFile(path, []byte(toml), 0o600); err != nil {
		t.Fatal(err)
	}
	return openWith(t, Config{Cache: os.Getenv(cacheVariable), Languages: path})
}

func TestToolchainFaultsAreNotThePupils(t *testing.T) {
	for toml, want := range map[string]string{
		"[pascal]\ntool = 'no-such-compiler'":                    "install it with: sudo apt install fp-compiler",
		"[pascal]\ntool = 'gcc'\nversion = ['{tool}', '-v']":     "an empty program does not compile",
		"[pascal]\ntool = 'false'\nversion = ['{tool}', '--no']": "does not work",
	} {
		got := judged(t, withLanguages(t, toml), sum(t, false), source("a.pas", "begin writeln(5) end."))
		wantText(t, got.Notes.Lines(), want)
		if got.Verdict != JudgeError {
			t.Errorf("%s: %s", toml, got.Verdict)
		}
	}
}

func TestConfinedToolchainInAHomeFolder(t *testing.T) {
	home := t.TempDir()
	for name, content := range map[string]string{
		"bin/tiny": "#!/bin/sh\n. \"${0%/*}/../lib/tiny.sh\"\n. \"./$1\"\n", "lib/tiny.sh": "five=5\n", "notes.txt": "5\n",
	} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(content), 0o755) != nil {
			t.Fatal(path, err)
		}
	}
	t.Setenv("HOME", home)
	j := withLanguages(t, `[tiny]
		extensions = ["tiny"]
		tool = "~/bin/tiny"
		version = ["echo", "1"]
		source = "main.tiny"
		run = ["{tool}", "{source}"]`)
	for text, want := range map[string]Verdict{"echo $five": Accepted, "read n <" + home + "/notes.txt; echo $n": WrongAnswer} {
		if got := judged(t, j, sum(t, false), source("a.tiny", text)); got.Verdict != want {
			t.Errorf("%s: %s %s %+v", text, got.Verdict, got.Notes.Lines(), got.Tests)
		}
	}
}
