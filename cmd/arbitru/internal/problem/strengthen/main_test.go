package strengthen

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

var local *judge.Local

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "arbitru-strengthen-"))
	defer os.RemoveAll(dir)
	local = must(judge.Open(judge.Config{Cache: dir}))
	defer local.Close()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sources are the programs that the tests' problems may name. Those of peak print the greatest value and its place.
var sources = txtar.Parse([]byte(`
-- peak.c --
#include <stdio.h>
int main(void) {
    int n, x, best = -10, at = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &x);
        if (x > best) best = x, at = i;
    }
    printf("%d %d\n", best, at);
}
-- peak-from-zero.c --
#include <stdio.h>
int n, x, best, at, i;
int main(void) {
    for (scanf("%d", &n); i++ < n && scanf("%d", &x);) if (x > best) best = x, at = i;
    printf("%d %d\n", best, at);
}
-- echo.c --
#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", n); }
-- echo-but-seven.c --
#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", n == 7 ? 0 : n); }
-- echo-crashing-on-seven.c --
#include <stdio.h>
#include <stdlib.h>
int main(void) { int n; scanf("%d", &n); if (n == 7) abort(); printf("%d\n", n); }
-- padded.c --
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **args) { printf("%d\n%5000s\n", atol(args[1]) % 2 ? 7 : 1, args[1]); }
-- unrepeatable.c --
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(int count, char **args) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    printf("%d\n%5000ld%ld\n", atol(args[1]) % 2 ? 7 : 1, (long)now.tv_sec, now.tv_nsec);
}
-- 1.in --
1
`))

// problem loads a problem.toml, which needs no name or limits. Extra files are given as a name and a text in turn.
func problem(t testing.TB, manifest string, extra ...string) *problems.Problem {
	t.Helper()
	const head = "name = 'p'\nlimits = {time = '1s', memory = '16MB'}\n"
	folder := fstest.MapFS{"problem.toml": {Data: []byte(head + manifest)}}
	for _, file := range sources.Files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	for pair := range slices.Chunk(extra, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	p, err := problems.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// runWith searches a number of inputs, so that the result does not depend on the machine's speed.
func runWith(t *testing.T, p *problems.Problem, inputs int) (Result, error) {
	return Run(t.Context(), Options{Judge: local, Problem: p, Inputs: inputs, Progress: func(Progress) {}})
}

func strengthened(t *testing.T, p *problems.Problem, inputs int) Result {
	t.Helper()
	result, err := runWith(t, p, inputs)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// judged judges one of a problem's own files.
func judged(t *testing.T, p *problems.Problem, file string) judge.Judgement {
	source := judge.Source{Name: file, Data: must(fs.ReadFile(p.FS, file))}
	return must(local.Judge(t.Context(), judge.Job{Problem: p, Source: source}))
}

func wantRefusal(t *testing.T, err error, code string) {
	t.Helper()
	if refusal, ok := errors.AsType[i18n.Error](err); !ok || refusal.Text.Code() != code {
		t.Errorf("got %v, want the refusal %s", err, code)
	}
}

func wantWarning(t *testing.T, result Result, want string) {
	t.Helper()
	if !slices.ContainsFunc(result.Warnings, func(warning message.Text) bool { return i18n.English(warning) == want }) {
		t.Errorf("got the warnings %q, want %q", result.Warnings, want)
	}
}
