package judge

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"arbitru/judge/internal/stream"
	"arbitru/problems"
	"arbitru/problems/units"
)

// The files are embedded because some tests run as a user who cannot read the checkout.
//
//go:embed testdata
var testdata embed.FS

var (
	tight = Limits{Time: 500 * time.Millisecond, Memory: 2048 * units.KiB, Output: units.MiB}
	roomy = Limits{Time: 5 * time.Second, Memory: 256 * units.MiB}
)

// cacheVariable hands the cache to the tests' own child processes.
const cacheVariable = "ARBITRU_TEST_CACHE"

func TestMain(m *testing.M) {
	if err := enterSetting(os.Getenv(settingVariable)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	if os.Getenv(cacheVariable) == "" {
		dir, err := os.MkdirTemp("", "arbitru-test-")
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		defer os.RemoveAll(dir)
		os.Setenv(cacheVariable, dir)
	}
	m.Run()
}

func openWith(tb testing.TB, config Config) *Local {
	tb.Helper()
	j, err := Open(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(j.Close)
	return j
}

func open(tb testing.TB) *Local { return openWith(tb, Config{Cache: os.Getenv(cacheVariable)}) }

func fixture(tb testing.TB, name string) Source {
	tb.Helper()
	data, err := testdata.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return Source{Name: filepath.Base(name), Data: data}
}

func source(name, text string) Source { return Source{Name: name, Data: []byte(text)} }

func compile(tb testing.TB, j *Local, s Source) *Program {
	tb.Helper()
	program, err := j.Compile(tb.Context(), s)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(program.Close)
	return program
}

func run(tb testing.TB, p *Program, limits Limits, stdin string) Run {
	tb.Helper()
	result, err := p.Run(tb.Context(), limits, stream.Of([]byte(stdin)))
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func judged(tb testing.TB, j *Local, p *problems.Problem, s Source) Judgement {
	tb.Helper()
	judgement, err := j.Judge(tb.Context(), Job{Problem: p, Source: s})
	if err != nil {
		tb.Fatal(err)
	}
	return judgement
}

// problem loads a folder given as pairs of name and content.
func problem(tb testing.TB, files ...string) *problems.Problem {
	tb.Helper()
	folder := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	p, err := problems.Load(folder)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

const sumHead = "name = 'sum'\nlimits = {time = '1s', memory = '64MB'}\n"

// sum has one test, 2 + 3, through sum.in and sum.out or through the streams.
func sum(tb testing.TB, namedFiles bool) *problems.Problem {
	toml := sumHead
	if namedFiles {
		toml += "io = {input = 'sum.in', output = 'sum.out'}\n"
	}
	return problem(tb, "problem.toml", toml+"[[tests]]\nfiles = '1.in'", "1.in", "2 3\n", "1.ok", "5\n")
}

// need skips a test whose toolchain is missing, except in CI, which installs them all.
func need(tb testing.TB, j *Local, id string) {
	tb.Helper()
	l, unknown := j.builder.Languages.Pick(id, "")
	if l == nil {
		tb.Fatal(unknown)
	}
	if _, err := j.builder.Toolchain(tb.Context(), l); err != nil {
		// Root's own toolchains are closed to the plain user that some settings run as.
		if os.Getenv("CI") == "true" && !strings.HasPrefix(os.Getenv(settingVariable), "user") {
			tb.Fatal(err)
		}
		tb.Skip(err)
	}
}

func wantText(tb testing.TB, got, want string) {
	tb.Helper()
	if !strings.Contains(got, want) {
		tb.Errorf("got %q, want it to contain %q", got, want)
	}
}
