package judge

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/internal/task"
	"arbitru/judge/message"
	"arbitru/problems"
)

// WriteInputs writes the zip that pupils solve an output task from: NAME.in for each test.
// It refuses any other problem, whose inputs are secret.
func (w *Workbench) WriteInputs(ctx context.Context, to io.Writer) error {
	packed, now := zip.NewWriter(to), time.Now()
	err := w.eachInput(ctx, func(test problems.Test, input *io.SectionReader) error {
		entry, err := packed.CreateHeader(&zip.FileHeader{Name: test.Stem + ".in", Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = io.Copy(entry, input)
		}
		return err
	})
	if err != nil {
		return err
	}
	return packed.Close()
}

// placeholder is an empty file that no test reads. With it the bundle is never empty, even if the program fails on
// every test.
const placeholder = ".out"

// Outputs runs a setter's program on the inputs of an output task, and gives what it wrote as a submission.
// A run that fails leaves its output out.
func (w *Workbench) Outputs(ctx context.Context, program *Program) (Source, error) {
	files := []bundle.File{{Name: placeholder}}
	limits := runner.Limits(Job{Problem: w.problem}.Limits())
	err := w.eachInput(ctx, func(test problems.Test, input *io.SectionReader) error {
		keep := func(output *io.SectionReader) (check.Outcome, error) {
			data, err := io.ReadAll(stream.Rewound(output))
			files = append(files, bundle.File{Name: test.Stem + ".out", Data: data})
			return check.Outcome{}, err
		}
		_, err := task.Program{Programs: w.setter}.Run(ctx, program.built, limits, input, keep)
		return err
	})
	if err != nil {
		return Source{}, err
	}
	data, err := bundle.PackOutputs(files)
	return Source{Name: "outputs.zip", Data: data, Language: bundle.OutputLanguage}, err
}

func (w *Workbench) eachInput(ctx context.Context, use func(problems.Test, *io.SectionReader) error) error {
	if w.problem.Task.Type != problems.OutputTask {
		return fmt.Errorf("%s is not an output task", w.problem.Name)
	}
	for _, test := range w.problem.Tests(w.problem.Seed) {
		files, err := w.Files(ctx, test)
		if err == nil {
			err = use(test, files.Input)
			files.Close()
		}
		if err != nil {
			return testError{test.Name, err}
		}
	}
	return nil
}

// strayOutputs tells of a file that no test reads, as it is most likely misnamed.
func strayOutputs(job Job, handedIn *build.Program) message.Text {
	stray, tests := maps.Clone(handedIn.Files), job.tests()
	delete(stray, placeholder)
	for _, test := range tests {
		delete(stray, strings.ToLower(test.Stem)+".out")
	}
	if len(stray) == 0 {
		return ""
	}
	return message.New("task.stray_output", message.Public("file", slices.Min(slices.Collect(maps.Keys(stray)))),
		message.Public("like", tests[len(tests)-1].Stem))
}

// BestOutputs merges two judgements of one pupil's outputs, keeping the better result of each test. Both must have a
// score. If p is the version that later was judged on, groups are scored anew. If it is nil or another version, each
// group keeps its best score.
func BestOutputs(p *problems.Problem, earlier, later Judgement) Judgement {
	before := map[string]TestResult{}
	for _, result := range earlier.Tests {
		before[result.Fingerprint] = result
	}
	best := later
	if len(later.Tests) > 0 {
		best.Tests, best.Verdict, best.Score = slices.Clone(later.Tests), Accepted, later.FreePoints()
	}
	for i, own := range later.Tests {
		result, old := &best.Tests[i], before[own.Fingerprint]
		if old.Share.Cmp(own.Share) > 0 || old.Verdict != "" && own.Reason.Code() == "task.no_output" {
			result.Verdict, result.Share, result.Reason = old.Verdict, old.Share, old.Reason
		}
		if old.MaxScore.Equal(own.MaxScore) && old.Score.Cmp(own.Score) > 0 {
			result.Score = old.Score
		}
		best.Score = best.Score.Add(result.Score)
		if best.Verdict == Accepted {
			best.Verdict = result.Verdict
		}
	}
	if p != nil && p.Digest == later.ProblemDigest && len(best.Tests) > 0 {
		best.tally(p, p.Tests(p.Seed), best.Tests)
	}
	if earlier.Score.Cmp(best.Score) > 0 {
		return earlier
	}
	return best
}
