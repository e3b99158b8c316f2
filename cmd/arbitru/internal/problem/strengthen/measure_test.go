package strengthen

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"arbitru/judge"
	"arbitru/problems"
)

var (
	measured = flag.String("set", "held-out/*", "the problems of testdata to measure on")
	starting = flag.String("start", `plan = "cover"`, "the block of tests that each problem starts with")
	allowed  = flag.Duration("for", 30*time.Second, "how long each problem gets")
	telling  = flag.Bool("tell", false, "name the stages, the new tests and the wrong solutions that pass")
)

// BenchmarkUnseen counts the wrong solutions that lose points before and after. The search never sees them.
func BenchmarkUnseen(b *testing.B) {
	var all, before, after, mostAdded int
	for _, file := range must(filepath.Glob(filepath.Join("testdata", *measured+".txtar"))) {
		folder := fstest.MapFS{}
		var wrong []judge.Source
		for _, part := range txtar.Parse(must(os.ReadFile(file))).Files {
			if strings.HasPrefix(part.Name, "wrong/") {
				wrong = append(wrong, judge.Source{Name: part.Name, Data: part.Data})
			} else {
				folder[part.Name] = &fstest.MapFile{Data: part.Data}
			}
		}
		manifest := folder["problem.toml"]
		manifest.Data = fmt.Appendf(nil, "%s\n[[tests]]\n%s\n", manifest.Data, *starting)
		p := must(problems.Load(folder))
		start := time.Now()
		result := must(Run(b.Context(), Options{Judge: local, Problem: p, For: *allowed, Progress: stages(start)}))
		took := time.Since(start)
		var missedBefore, missedAfter []string
		for _, source := range wrong {
			got := must(local.Judge(b.Context(), judge.Job{Problem: p, Source: source, Skip: true}))
			if !got.Verdict.Scored() || got.Verdict == judge.CompileFailed {
				b.Fatalf("%s of %s gets %s: %s", source.Name, p.Name, got.Verdict, got.Notes.Lines())
			}
			if !got.Score.Equal(got.MaxScore) {
				continue
			}
			missedBefore = append(missedBefore, path.Base(source.Name))
			if result.Problem != nil {
				got = must(local.Judge(b.Context(), judge.Job{Problem: result.Problem, Source: source, Previous: &got}))
			}
			if got.Score.Equal(got.MaxScore) {
				missedAfter = append(missedAfter, path.Base(source.Name))
			}
		}
		all += len(wrong)
		mostAdded = max(mostAdded, len(result.Tests))
		before += len(wrong) - len(missedBefore)
		after += len(wrong) - len(missedAfter)
		fmt.Printf("%-10s %4.1f s, %5d inputs, %2d tests added; of %3d mutants %3d → %3d; of %d unseen %d → %d\n",
			p.Name, took.Seconds(), result.Tried, len(result.Tests), result.Mutants, result.CaughtBefore,
			result.CaughtAfter, len(wrong), len(wrong)-len(missedBefore), len(wrong)-len(missedAfter))
		if *telling {
			tell(result, missedBefore, missedAfter)
		}
	}
	b.ReportMetric(100*float64(before)/float64(all), "%before")
	b.ReportMetric(100*float64(after)/float64(all), "%after")
	b.ReportMetric(float64(mostAdded), "most-added")
}

func tell(result Result, missedBefore, missedAfter []string) {
	for _, test := range result.Tests {
		fmt.Println("  test", test.Origin(), test.Size, len(test.Catches), test.Catches[:min(1, len(test.Catches))], test.Has)
	}
	fmt.Println("  missed before", missedBefore, "and after", missedAfter, result.Warnings, len(result.Disagreements))
}

func stages(start time.Time) func(Progress) {
	var last Stage
	return func(p Progress) {
		if *telling && p.Stage != last {
			fmt.Printf("  %s at %.1f s\n", p.Stage, time.Since(start).Seconds())
		}
		last = p.Stage
	}
}
