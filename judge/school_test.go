package judge

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/judge/internal/build"
)

var compilers = flag.String("languages", "", "judge the school programs with this languages.toml, which may be empty")

func TestSchoolProgramsGetTheVerdictsOfGCC12(t *testing.T) {
	if *compilers == "" {
		t.Skip("give -languages FILE")
	}
	j := withLanguages(t, string(must(os.ReadFile(*compilers))))
	for _, file := range txtar.Parse(fixture(t, "school.txtar").Data).Files {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			want, _, _ := strings.Cut(file.Name, "-")
			first, _, _ := strings.Cut(string(file.Data), "\n")
			if names, differs := strings.CutPrefix(first, "// CE with "); differs {
				tools, _, err := j.builder.Admit(t.Context(), build.Source{Language: "cpp"}, 0)
				if slices.ContainsFunc(strings.Split(names, ", "), must(tools, err).Is) {
					want = "CE"
				}
			}
			got := judged(t, j, sum(t, false), Source{Name: file.Name, Data: file.Data})
			if got.Verdict != Verdict(want) {
				t.Errorf("%s: %s\n%.600s", got.Verdict, got.Notes.Lines(), got.CompileLog)
			}
		})
	}
}

func TestARemedyIsOnlyForTheSourceThatNeedsIt(t *testing.T) {
	slow(t)
	j := withLanguages(t, `[c]
		version = ["echo", "gcc (GCC) 99.1.0"]
		adjust = [
			{for = ["gcc 99"], log = "'TWO' undeclared", flags = ["-DTWO=2"]},
			{for = ["gcc 99"], log = "'THREE' undeclared", source = "stdio", flags = ["-DTHREE=3"]},
			{for = ["gcc 100"], log = "'FIVE' undeclared", flags = ["-DFIVE=5"]},
		]`)
	const start = "#include <stdio.h>\nint main(void) { "
	for text, want := range map[string]Verdict{
		start + `printf("%d", TWO + THREE); }`:                  Accepted,
		start + `int TWO = 5; printf("%d", TWO); }`:             Accepted,
		start + `printf("%d", FIVE); }`:                         CompileFailed,
		`int main(void) { __builtin_printf("%d", 2 + THREE); }`: CompileFailed,
	} {
		if got := judged(t, j, sum(t, false), source("a.c", text)); got.Verdict != want {
			t.Errorf("%s: %s\n%s", text, got.Verdict, got.CompileLog)
		}
	}
}

func TestAStandardThatTheCompilerLacksIsNotOffered(t *testing.T) {
	j, p := withLanguages(t, "[cpp]\nversion = ['echo', 'g++ (Debian 10.2.1-6) 10.2.1 20210110']"), sum(t, false)
	offered := fmt.Sprint(j.LanguagesFor(p))
	if strings.Contains(offered, "cpp23") || !strings.Contains(offered, "cpp20") {
		t.Error(offered)
	}
	got := judged(t, j, p, source("a.cpp23", "int main() {}"))
	wantText(t, got.Notes.Lines(), "needs gcc 11 or newer")
	if got.Verdict != JudgeError {
		t.Error(got.Verdict)
	}
}

func TestMissingStaticLibrariesAreNotThePupilsFault(t *testing.T) {
	slow(t)
	folder := must(os.MkdirTemp("", "arbitru-library-")) //nolint:usetesting // the sandbox's user must reach it
	defer os.RemoveAll(folder)
	must(0, os.Chmod(folder, 0o755))
	library := filepath.Join(folder, "libpart.a")
	j := withLanguages(t, fmt.Sprintf("[c]\npaths = [%q]\nflags = ['-static', '-L%[1]s', '-lpart']", folder))
	// Neither what was learnt without the library, nor what was built with it, may outlast the change.
	for i, installed := range []bool{false, true, false} {
		os.Remove(library)
		if installed {
			must(0, os.WriteFile(library, []byte("!<arch>\n"), 0o644))
		}
		got := judged(t, j, sum(t, false), source("a.c", fmt.Sprint("void f(void); int main(void) { f(); } // ", i)))
		advice := "its static libraries are missing; install them with: " + InstallCommand("gcc", "libc6-dev")
		if !installed && (got.Verdict != JudgeError || !strings.Contains(got.Notes.Lines(), advice)) {
			t.Errorf("%d: %s: %s", i, got.Verdict, got.Notes.Lines())
		}
		if s := must(j.Shortcuts(t.Context(), "c")); installed && (got.Verdict != CompileFailed || s.Linker == "") {
			t.Errorf("with the library: %s, %+v", got.Verdict, s)
		}
	}
}
