package explain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/lexical"
	"arbitru/judge/internal/runner"
	"arbitru/judge/message"
)

var codeInUse = regexp.MustCompile(`\b(?:say|finding)\("(\w+)"[,)]|\b(?:at|about)\(.*?[\w)\]], "(\w+)"[,)]`)

// The catalogue's own test takes every code that starts with "explain." for used.
func TestCodesAreThoseInTheCatalogue(t *testing.T) {
	var used []string
	for _, r := range slices.Concat(pasted, gccRules, pascalRules, pythonRules, javaRules) {
		if matches(r.said, "") || r.on != "" && matches(r.on, "") {
			t.Errorf("the rule for %s fits anything", r.code)
		}
		used = append(used, "syntax_"+r.code)
	}
	for _, e := range runtimeErrors {
		used = append(used, e.code)
		if matches(e.sign, "") {
			t.Errorf("the sign of %s fits anything", e.code)
		}
	}
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range codeInUse.FindAllString(string(text), -1) {
			used = append(used, group(codeInUse, call))
		}
	}
	catalogue, err := message.NewCatalogue("en")
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range used {
		if !catalogue.Has("explain." + code) {
			t.Errorf("the catalogue lacks %s", code)
		}
	}
	for code := range catalogue.Forms() {
		own, isOwn := strings.CutPrefix(strings.TrimSuffix(code, "_public"), "explain.")
		if isOwn && !slices.Contains(used, own) {
			t.Errorf("nothing uses %s", code)
		}
	}
}

func TestLoops(t *testing.T) {
	source := newListing(`for (;;) // while (1) {
	if (a) b("for (");
	else
		do {
			c();
		} while (d);
while (e);
`, lexical.C)
	if got, want := cLoops(source), []loop{{1, 6}, {4, 6}, {7, 7}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A pupil writes the source, and through it the log and the probe's report.
func FuzzNoTextPointsOutsideTheSource(f *testing.F) {
	f.Add("int main() {\n  for (;;) v[1][\n", "main.c:99:99: error: expected ';' before 'x'")
	f.Add("do do if (", "@probe return 7 : 1 -1\n@probe index 1 99999 -5 0 : 1\n@probe heap -9 : 1")
	f.Add("read(f); cin >> x;\n\xff'", strings.Repeat("@probe tick : 1 1 1 2\n", 20))
	f.Add("", "main.c(0,0) Fatal: \";\" expected\nundefined reference to `f'")
	f.Fuzz(func(t *testing.T, text, said string) {
		files := build.Files{Main: "main.c", Texts: map[string]string{"main.c": text}}
		for _, name := range []string{"gcc", "fpc", "python"} {
			d := dialectOf(name)
			q := &inquiry{Subject: Subject{Failed: 1}, source: newListing(text, d.syntax)}
			q.IO.Input, q.IO.Output = "a.in", "a.out"
			events := readEvents(said, q.source, func(line uint64) []int { return []int{int(line)} })
			inStreams, _ := d.streams.mistakes(q, Case{Verdict: runner.OK})
			run := probing{observation{stderr: said}, &checked{Program: &build.Program{}}, events}
			for _, found := range slices.Concat(
				inStreams, CompileError(&language.Language{Explain: name}, files, said, ""),
				q.faults(run, Case{}), q.memory(nil, events, false),
				q.hotLoop(events, slices.Concat(cLoops(q.source), pythonLoops(q.source)), runner.TimeLimit),
			) {
				if found.Line != 0 && !q.source.has(found.Line) {
					t.Errorf("%s: %+v", name, found)
				}
			}
		}
	})
}
