package report

import (
	"time"

	"arbitru/cmd/arbitru/internal/similar"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// The field names here are promised to scripts for good.

// JudgementJSON is a result as the commands and the API give it.
type JudgementJSON struct {
	ID          int64         `json:"id"`
	User        string        `json:"user"`
	Problem     string        `json:"problem"`
	Language    string        `json:"language"`
	Verdict     judge.Verdict `json:"verdict"`
	Score       *units.Points `json:"score"`
	MaxScore    *units.Points `json:"max_score"`
	Message     string        `json:"message"`
	CompileLog  string        `json:"compile_log"`
	Tests       []testJSON    `json:"tests"`
	FileName    string        `json:"filename"`
	SubmittedAt time.Time     `json:"submitted_at"`
	Overridden  bool          `json:"limits_overridden"`
	Worker      string        `json:"worker"`
}

type testJSON struct {
	Name     string        `json:"name"`
	Verdict  judge.Verdict `json:"verdict"`
	Score    *units.Points `json:"score"`
	MaxScore units.Points  `json:"max_score"`
	usageJSON
	Message string `json:"message"`
}

type usageJSON struct {
	CPU    float64 `json:"cpu_ms"`
	Wall   float64 `json:"wall_ms"`
	Memory int64   `json:"memory_kib"`
}

type runJSON struct {
	Verdict judge.Verdict `json:"verdict"`
	usageJSON
	ExitCode   int    `json:"exit_code"`
	Stdout     string `json:"stdout"`
	Stderr     string `json:"stderr"`
	Message    string `json:"message"`
	CompileLog string `json:"compile_log"`
}

func usage(u judge.Usage) usageJSON {
	tenths := func(d time.Duration) float64 { return float64(d.Round(100*time.Microsecond).Microseconds()) / 1000 }
	return usageJSON{tenths(u.CPU), tenths(u.Wall), kib(u.Memory)}
}

func onlyIf(known bool, points units.Points) *units.Points {
	if !known {
		return nil
	}
	return &points
}

// AsJSON puts a result in its promised form.
func AsJSON(r store.Result) JudgementJSON {
	j := r.Judgement
	tests := []testJSON{}
	for _, test := range j.Tests {
		tests = append(tests, testJSON{
			test.Name, test.Verdict, onlyIf(test.Verdict.Scored(), test.Score), test.MaxScore,
			usage(test.Usage), test.Message,
		})
	}
	return JudgementJSON{
		r.ID, r.User, r.Problem, r.Language, j.Verdict,
		onlyIf(j.Verdict.Scored(), j.Score), onlyIf(j.Verdict != judge.Pending, j.MaxScore),
		j.Message, j.CompileLog, tests, r.FileName, r.SubmittedAt.UTC(), r.Overridden(), j.Worker,
	}
}

// RunAsJSON puts a run in its promised form.
func RunAsJSON(run judge.Run, compileLog string) any {
	return runJSON{run.Verdict, usage(run.Usage), run.ExitCode, string(run.Stdout), run.Stderr, run.Message, compileLog}
}

type pairJSON struct {
	A          string  `json:"a"`
	B          string  `json:"b"`
	Similarity float64 `json:"similarity"`
	Identical  bool    `json:"identical"`
	TooShort   bool    `json:"too_short"`
}

// PairAsJSON puts two similar sources in their promised form.
func PairAsJSON(p similar.Pair) any {
	return pairJSON{p.A.User, p.B.User, p.Similarity, p.Identical, p.TooShort()}
}
