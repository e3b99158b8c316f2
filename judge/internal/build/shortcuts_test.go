package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, languages string) *Builder {
	file := filepath.Join(t.TempDir(), "languages.toml")
	must(0, os.WriteFile(file, []byte(languages), 0o600))
	r := must(runner.Open(2))
	t.Cleanup(r.Sandbox.Close)
	return New(must(language.Load(file)), must(cache.Open(t.TempDir(), units.GiB)), r)
}

func source(name, text string) Source { return Source{Name: name, Data: []byte(text)} }

// Each source is built with every shortcut and with none, and must do the same.
func TestShortcutsChangeNothing(t *testing.T) {
	slow(t)
	const start = "#include <cstdio>\n#include <cassert>\n"
	sources := []string{
		start + `int main() { std::printf("%d %d %s %d", __LINE__, __COUNTER__, __FILE__, __INCLUDE_LEVEL__); }`,
		start + `int main() { assert(1 == 2); }`,
		start + "#define NDEBUG\n#include <cassert>\nint main() { assert(1 == 2); }",
		// Names that only other headers declare are free, and theirs are not there.
		start + `int y1, index, read; struct vector {}; int main() { std::printf("%d", y1 + index + read); }`,
		start + `int main() { std::vector<int> v; }`,
		start + `int printf; int main() {}`,
		start + `void missing(); int main() { missing(); }`,
		start + `char a[3LL << 30], b[9]; int main(int n, char **) { a[n] = b[n]; b[n] = a[2 * n]; }`,
		start + "#include <thread>\nthread_local int n = 3; struct A { A() { puts(\"in\"); } ~A() { puts(\"out\"); } } a;\n" +
			`int main() { std::thread([] { try { throw n; } catch (int e) { printf("%d", e); } }).join(); }`,
		"#define NDEBUG\n" + start + `int main() { assert(1 == 2); }`,
		"// not included \\\n" + start + `int main() { std::puts("x"); }`,
	}
	fast := open(t, "")
	plain := open(t, "[cpp]\nlinker = ''\nprecompile = []")
	for _, text := range sources {
		fast.Expect(t.Context(), source("a.cpp", text))
	}
	tools, _, err := fast.Admit(t.Context(), Source{Language: "cpp"}, 0)
	must(0, err)
	if used := fast.shortcuts(t.Context(), tools, sources[0]).args; !slices.Contains(used, "-include") {
		if fast.needsRoot(tools, must(fast.cache.Folders())) {
			t.Skip("the compiler's user cannot read this cache")
		}
		t.Fatalf("no header was precompiled: %v", used)
	} else if linkers := tools.Linkers(); linkers != nil && !slices.Contains(used, linkers[0].Args[0]) {
		t.Fatalf("the faster linker is not used: %v", used)
	}
	behaviour := func(b *Builder, text string) string {
		program, err := b.Compile(t.Context(), source("a.cpp", text), nil, nil)
		if failure, ok := errors.AsType[*Error](err); ok {
			return "CE " + failure.Notes.Lines()
		}
		defer must(program, err).Close()
		tight := runner.Limits{Time: time.Second / 2, Memory: 2 * units.MiB}
		got := must(program.Run(t.Context(), runner.Request{Limits: tight}))
		defer got.Close()
		return fmt.Sprint(got.Verdict, got.Status(), stream.Head(got.Stdout()), stream.Head(got.Stderr()))
	}
	compiled := 0
	for _, text := range sources {
		with, without := behaviour(fast, text), behaviour(plain, text)
		if with != without {
			t.Errorf("%s\nwith shortcuts: %s\nwithout: %s", text, with, without)
		}
		if !strings.HasPrefix(with, "CE") {
			compiled++
		}
	}
	if compiled != 6 {
		t.Errorf("%d sources compiled", compiled)
	}
}

func TestHeaderLength(t *testing.T) {
	for _, c := range []struct {
		includes       string
		sharing        []int
		existing, want int
	}{
		{"iostream fstream", []int{3, 3}, 0, 0},
		{"iostream fstream cmath", []int{18, 18, 4}, 0, 2},
		{"iostream fstream cmath", []int{18, 18, 12}, 0, 3},
		{"iostream fstream cmath", []int{32, 32, 12}, 2, 2},
		{"iostream fstream cmath", []int{32, 32, 32}, 2, 3},
		{"iostream bits/stdc++.h", []int{32, 4}, 1, 2},
	} {
		var notes []demand
		for _, count := range c.sharing {
			notes = append(notes, demand{Sources: make([]cache.Key, count)})
		}
		if got := headerLength(strings.Fields(c.includes), notes, func(length int) bool { return length == c.existing }); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
