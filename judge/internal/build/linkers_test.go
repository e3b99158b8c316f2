package build

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

func linkerOf(t *testing.T, b *Builder, id string) []string {
	tools, _, err := b.Admit(t.Context(), Source{Language: id}, 0)
	return b.linker(t.Context(), must(tools, err)).args
}

// losesExceptions asks the plain compiler. It is true of gold on arm64 in Debian 13.
func losesExceptions(t *testing.T, linker string) bool {
	program := filepath.Join(t.TempDir(), "a")
	compile := exec.Command("g++", "-static", "-fuse-ld="+linker, "-o", program, "-x", "c++", "-")
	compile.Stdin = strings.NewReader("int main() { try { throw 0; } catch (int thrown) { return thrown; } }")
	must(0, compile.Run())
	return exec.Command(program).Run() != nil
}

func TestEveryLinkerGivesTheSameVerdictAndMemory(t *testing.T) {
	slow(t)
	const fills = `extern "C" int puts(const char *); volatile char a[%d << 10];
		int main() { for (auto &c : a) c = 1; try { throw "caught"; } catch (const char *e) { puts(e); } }`
	cases := []struct {
		source  Source
		verdict runner.Verdict
		printed string
	}{
		{source("a.cpp", fmt.Sprintf(fills, 1900)), runner.OK, "caught\n"},
		{source("a.cpp", fmt.Sprintf(fills, 2048)), runner.MemoryLimit, ""},
		{source("a.c", `int puts(const char *); int main(int n) {
			int inner(void) { return n; } int (*volatile call)(void) = inner; puts("nested"); return call() - 1; }`),
			runner.OK, "nested\n"},
	}
	tight := runner.Request{Limits: runner.Limits{Time: time.Second, Memory: 2 * units.MiB}}
	readings := make([][]units.Bytes, len(cases))
	for _, name := range append([]string{""}, language.LinkersBySpeed...) {
		if _, err := os.Stat("/usr/bin/ld." + name); err != nil && name != "" {
			t.Logf("%s is not installed", name)
			continue
		}
		b := open(t, fmt.Sprintf("[c]\nlinker = %q", name))
		for _, id := range []string{"c", "cpp"} {
			used := linkerOf(t, b, id)
			if name != "" && used == nil && losesExceptions(t, name) {
				t.Logf("%s is rightly passed over for %s", name, id)
			} else if name == "" && used != nil || name != "" && !slices.Contains(used, "-fuse-ld="+name) {
				t.Fatalf("linker = %q gives %v for %s", name, used, id)
			}
		}
		for i, c := range cases {
			program := must(b.Compile(t.Context(), c.source, nil, nil))
			got := must(program.Run(t.Context(), tight))
			printed := stream.Head(got.Stdout())
			if got.Verdict != c.verdict || c.verdict == runner.OK && printed != c.printed {
				t.Errorf("%q: case %d gets %s and prints %q", name, i, got.Verdict, printed)
			} else if c.verdict == runner.OK {
				readings[i] = append(readings[i], got.Memory)
			}
			got.Close()
			program.Close()
		}
	}
	t.Log(readings)
	for i, read := range readings {
		if read != nil && slices.Max(read)-slices.Min(read) > 24*units.KiB {
			t.Errorf("case %d reads %v", i, read)
		}
	}
}

// The compiler's prefix holds a gold that fails, and an lld whose programs do.
func TestABrokenLinkerIsPassedOver(t *testing.T) {
	prefix := must(os.MkdirTemp("", "arbitru-linkers-")) //nolint:usetesting // the sandbox's user must reach it
	defer os.RemoveAll(prefix)
	must(0, os.Chmod(prefix, 0o755))
	must(0, os.Mkdir(filepath.Join(prefix, "bin"), 0o755))
	for name, script := range map[string]string{
		"gcc":     `exec /usr/bin/gcc -B"${0%/*}" "$@"`,
		"ld.gold": "exit 1",
		"ld.lld":  `for a; do shift; [ "$a" = --threads=1 ] || set -- "$@" "$a"; done; exec ld.bfd "$@" -e 0`,
	} {
		must(0, os.WriteFile(filepath.Join(prefix, "bin", name), []byte("#!/bin/sh\n"+script), 0o755))
	}
	used := linkerOf(t, open(t, fmt.Sprintf("[c]\ntool = '%s/bin/gcc'", prefix)), "c")
	if !slices.Contains(used, "-fuse-ld=mold") && !slices.Contains(used, "-fuse-ld=bfd") {
		t.Errorf("got %v", used)
	}
}
