package strengthen

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/problems"
)

var (
	measured = flag.String("set", "", "a folder of problems, each with a problem.toml that has no tests, and with wrong/*")
	starting = flag.String("start", `plan = "cover"`, "the block of tests that each problem starts with")
	allowed  = flag.Duration("for", 30*time.Second, "how long each problem gets")
	drawing  = flag.Int("inputs", 0, "how many inputs each problem gets, in the place of a time")
	telling  = flag.Bool("tell", false, "name the stages, the new tests and the wrong solutions that pass")
)

// BenchmarkUnseen counts the wrong solutions that lose points before and after. The search never sees them.
func BenchmarkUnseen(b *testing.B) {
	if *measured == "" {
		b.Skip("give -set DIR")
	}
	var all, before, after, mostAdded int
	for _, file := range must(filepath.Glob(filepath.Join(*measured, "*", manifest.Name))) {
		folder := os.DirFS(filepath.Dir(file))
		started := fmt.Appendf(nil, "%s\n[[tests]]\n%s\n", must(os.ReadFile(file)), *starting)
		p := must(problems.Load(overlay{folder, fstest.MapFS{manifest.Name: {Data: started}}}))
		start := time.Now()
		result, err := Run(b.Context(), Options{Judge: local, Problem: p, For: *allowed, Inputs: *drawing, Progress: stages(start)})
		took := time.Since(start)
		if err != nil {
			fmt.Printf("%s gets no new tests: %v\n", p.Name, err)
		}
		wrong := must(fs.Glob(folder, "wrong/*"))
		missedBefore, missedAfter := passing(b, wrong, p, result.Problem)
		all += len(wrong)
		mostAdded = max(mostAdded, len(result.Tests))
		before += len(wrong) - len(missedBefore)
		after += len(wrong) - len(missedAfter)
		fmt.Printf("%-20s %4.1f s, %5d inputs, %2d tests added; of %3d mutants %3d → %3d; of %d unseen %d → %d\n",
			p.Name, took.Seconds(), result.Tried, len(result.Tests), result.Mutants, result.CaughtBefore,
			result.CaughtAfter, len(wrong), len(wrong)-len(missedBefore), len(wrong)-len(missedAfter))
		if *telling {
			tell(result, missedBefore, missedAfter)
		}
	}
	if all == 0 {
		b.Fatalf("%s has no problems with wrong solutions", *measured)
	}
	fmt.Printf("Of %d wrong solutions, %d were caught before and %d after.\n", all, before, after)
	b.ReportMetric(100*float64(before)/float64(all), "%before")
	b.ReportMetric(100*float64(after)/float64(all), "%after")
	b.ReportMetric(float64(mostAdded), "most-added")
}

// passing names the sources that get full marks on a problem, and those that still do on its stronger form, if it has one.
func passing(b *testing.B, files []string, p, stronger *problems.Problem) (before, after []string) {
	for _, file := range files {
		source := judge.Source{Name: file, Data: must(fs.ReadFile(p.FS, file))}
		got := must(local.Judge(b.Context(), judge.Job{Problem: p, Source: source, Skip: true}))
		if !got.Verdict.Scored() || got.Verdict == judge.CompileFailed {
			b.Fatalf("%s of %s gets %s: %s", file, p.Name, got.Verdict, got.Notes.Lines())
		}
		if !got.Score.Equal(got.MaxScore) {
			continue
		}
		before = append(before, path.Base(file))
		if stronger != nil {
			got = must(local.Judge(b.Context(), judge.Job{Problem: stronger, Source: source, Previous: &got}))
		}
		if got.Score.Equal(got.MaxScore) {
			after = append(after, path.Base(file))
		}
	}
	return before, after
}

func tell(result Result, missedBefore, missedAfter []string) {
	for _, test := range result.Tests {
		fmt.Printf("  %s, %d bytes: %.100s\n", test.Origin(), test.Size, test.Reasons()[0])
	}
	for _, warning := range result.Warnings {
		fmt.Println("  warning:", i18n.English(warning))
	}
	fmt.Println("  missed before", missedBefore, "and after", missedAfter, "; disagreements:", len(result.Disagreements))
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
