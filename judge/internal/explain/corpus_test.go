package explain_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/judge"
)

var (
	wholeCorpus = flag.Bool("corpus", false, "run every program in testdata, and not only those with a *")
	languages   = flag.String("languages", "", "a languages.toml that names another compiler or linker")
)

var (
	local  *judge.Local
	faulty = []string{"syntax", "faults", "limits", "streams", "languages", "held-out"}
)

func TestMain(m *testing.M) {
	flag.Parse()
	cache, err := os.MkdirTemp("", "arbitru-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	if local, err = judge.Open(judge.Config{Cache: cache, Languages: *languages}); err != nil {
		panic(err)
	}
	defer local.Close()
	m.Run()
}

// A sample is a program of the corpus; testdata/README.md gives the form.
type sample struct {
	name, text string
	always     bool
	line       int
	kind, code string
}

var label = regexp.MustCompile(` @@ (\w+) ?(.*)`)

func samples(tb testing.TB, file string) (all []sample) {
	archive, err := txtar.ParseFile("testdata/" + file + ".txtar")
	if err != nil {
		tb.Fatal(err)
	}
	for _, f := range archive.Files {
		s := sample{text: label.ReplaceAllString(string(f.Data), "")}
		s.name, s.always = strings.CutSuffix(f.Name, " *")
		for i, line := range strings.Split(string(f.Data), "\n") {
			if m := label.FindStringSubmatch(line); m != nil {
				s.line, s.kind, s.code = i+1, m[1], m[2]
			}
		}
		all = append(all, s)
	}
	return all
}

// job skips a language that is missing, except in CI, which installs them all.
func (s sample) job(tb testing.TB) judge.Job {
	problem, err := problemNamed(path.Dir(s.name))
	if err != nil {
		tb.Fatal(err)
	}
	job := judge.Job{Problem: problem, Source: judge.Source{Name: path.Base(s.name), Data: []byte(s.text)}}
	language, err := local.Identify(job.Source)
	if err != nil {
		tb.Fatal(err)
	}
	if _, err := local.Describe(tb.Context(), language); err != nil && os.Getenv("CI") != "true" {
		tb.Skip(err)
	}
	if language == "java" {
		job.Time = 2 * time.Second
	}
	return job
}

func judged(tb testing.TB, job judge.Job) judge.Judgement {
	made, err := local.Judge(tb.Context(), job)
	if err != nil || made.Verdict == judge.JudgeError {
		tb.Fatal(made.Notes.Lines(), err)
	}
	return made
}

func explained(tb testing.TB, job judge.Job, made judge.Judgement) []judge.Finding {
	findings, err := local.Explain(tb.Context(), job, made)
	if err != nil {
		tb.Fatal(err)
	}
	return findings
}

func tried(tb testing.TB, job judge.Job, input string) []judge.Finding {
	content := io.NewSectionReader(strings.NewReader(input), 0, int64(len(input)))
	findings, err := local.ExplainRun(tb.Context(), job, content)
	if err != nil {
		tb.Fatal(err)
	}
	return findings
}

func shown(findings []judge.Finding) (text string) {
	for _, f := range findings {
		text += fmt.Sprintf("\n%d: %s: %s", f.Line, f.Kind, f.Text.Clauses())
	}
	return text
}

func (s sample) isFirstOf(findings []judge.Finding) bool {
	if len(findings) == 0 {
		return false
	}
	first := findings[0]
	code := strings.TrimPrefix(first.Text.Code(), "explain.")
	return first.Line == s.line && first.Kind == s.kind && (s.code == "" || code == s.code)
}

func eachSample(t *testing.T, file string, check func(*testing.T, sample, judge.Job)) {
	for _, s := range samples(t, file) {
		if s.always || *wholeCorpus {
			t.Run(file+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				check(t, s, s.job(t))
			})
		}
	}
}

func TestTheFaultyLineComesFirst(t *testing.T) {
	slow(t)
	for _, file := range faulty {
		eachSample(t, file, func(t *testing.T, s sample, job judge.Job) {
			if s.kind == "division" && runtime.GOARCH == "arm64" {
				t.Skip("dividing by zero gives 0 on this processor")
			}
			made := judged(t, job)
			findings := explained(t, job, made)
			t.Log(made.Verdict, shown(findings))
			if !s.isFirstOf(findings) {
				t.Errorf("want %d: %s %s\n%.600s", s.line, s.kind, s.code, made.CompileLog)
			}
		})
	}
}

func TestAWrongIdeaBlamesNoLine(t *testing.T) {
	slow(t)
	eachSample(t, "ideas", func(t *testing.T, _ sample, job judge.Job) {
		made := judged(t, job)
		if findings := explained(t, job, made); made.Verdict != judge.WrongAnswer || len(findings) > 0 {
			t.Error(made.Verdict, shown(findings))
		}
	})
}

// Explain does not look at an accepted source, so these are tried on each input instead.
func TestNothingIsFoundInARightProgram(t *testing.T) {
	slow(t)
	eachSample(t, "right", func(t *testing.T, s sample, job judge.Job) {
		if made := judged(t, job); made.Verdict != judge.Accepted {
			t.Fatal(made.Verdict, made.CompileLog)
		}
		for _, test := range exercises()[path.Dir(s.name)].tests {
			if findings := tried(t, job, test.input); len(findings) > 0 {
				t.Error(shown(findings))
			}
		}
	})
}

// BenchmarkCorpus counts the programs whose faulty line comes first, and divides the time to explain each by the time
// to judge it. Compile errors, which need no second build, are left out of the ratios. Use -benchtime 1x: a second
// round finds every build in the cache.
func BenchmarkCorpus(b *testing.B) {
	var ratios []float64
	var programs, first float64
	for b.Loop() {
		for _, file := range faulty {
			for _, s := range samples(b, file) {
				job, start := s.job(b), time.Now()
				made := judged(b, job)
				judging := time.Since(start)
				programs++
				if s.isFirstOf(explained(b, job, made)) {
					first++
				}
				if made.Verdict != judge.CompileFailed {
					ratios = append(ratios, float64(time.Since(start)-judging)/float64(judging))
				}
			}
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(programs, "programs")
	b.ReportMetric(first, "right-line-first")
	b.ReportMetric(ratios[len(ratios)/2], "median-ratio")
	b.ReportMetric(ratios[len(ratios)*9/10], "p90-ratio")
}
