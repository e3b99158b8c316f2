package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/judge/internal/score"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Job is a source to judge on a problem.
type Job struct {
	Problem *problems.Problem
	Source  Source
	// Time and Memory, unless 0, replace the problem's limits.
	Time   time.Duration
	Memory units.Bytes
	// Progress, if set, is called once the source has compiled and after each test, never twice at once.
	Progress func(done, total int)
}

// Limits gives the limits under which the job's tests run.
func (job Job) Limits() Limits {
	stated := job.Problem.Limits
	return Limits{Time: cmp.Or(job.Time, stated.Time), Memory: cmp.Or(job.Memory, stated.Memory), Stack: stated.Stack, Output: stated.Output}
}

// Judge runs every test, in parallel. It returns an error only if ctx ends;
// any other failure of the judge is a judgement with the verdict JudgeError.
func (j *Local) Judge(ctx context.Context, job Job) (Judgement, error) {
	judgement := Judgement{MaxScore: job.Problem.MaxScore, ProblemDigest: job.Problem.Digest, Confinement: j.sandbox.Confinement().String()}
	err := j.judge(ctx, job, &judgement)
	if ctx.Err() != nil {
		return Judgement{}, ctx.Err()
	}
	if failure, ok := err.(*CompileError); ok { //nolint:errorlint // a wrapped one is the problem's fault, not the source's
		judgement.Verdict, judgement.Message, judgement.CompileLog = CompileFailed, failure.Message, failure.Log
	} else if err != nil {
		judgement.Verdict, judgement.Message, judgement.Score = JudgeError, plaintext.Printable(err.Error()), units.Points{}
	}
	return judgement, nil
}

func (j *Local) judge(ctx context.Context, job Job, judgement *Judgement) error {
	if l, err := j.languages.Pick(job.Source.Language, job.Source.Name); err == nil {
		judgement.Language = l.ID
		if t, err := j.toolchain(ctx, l); err == nil {
			judgement.Toolchain = t.Release
		}
	}
	program, err := j.compile(ctx, job.Source, job.Problem.Limits.Source, nil)
	if err != nil {
		return err
	}
	defer program.Close()
	judgement.CompileLog = program.CompileLog

	tests := job.Problem.Tests(job.Problem.Seed)
	trials, err := j.runTests(ctx, job, program, tests)
	shares := make([]units.Points, len(tests))
	for i, trial := range trials {
		shares[i] = trial.Share
	}
	earned, worth := score.Points(tests, job.Problem.Groups, shares), score.Worth(tests, job.Problem.Groups)
	judgement.Verdict = Accepted
	for i, trial := range trials {
		judgement.Tests = append(judgement.Tests, TestResult{tests[i].Name, trial.Verdict, earned[i], worth[i], trial.Usage, trial.Message})
		judgement.Score = judgement.Score.Add(earned[i])
		if judgement.Verdict == Accepted {
			judgement.Verdict = trial.Verdict
		}
	}
	judgement.Message = program.advice(job, trials)
	return err
}

// runTests stops at the judge's first failure: no score could be given anyway.
func (j *Local) runTests(ctx context.Context, job Job, program *Program, tests []problems.Test) ([]Trial, error) {
	bench := j.Workbench(job.Problem)
	defer bench.Close()
	var mu sync.Mutex
	done := 0
	advance := func(by int) {
		mu.Lock()
		defer mu.Unlock()
		if done += by; job.Progress != nil {
			job.Progress(done, len(tests))
		}
	}
	advance(0)
	trials := slices.Repeat([]Trial{{Verdict: JudgeError, Message: "not run"}}, len(tests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(j.jobs)
	for i, test := range tests {
		group.Go(func() error {
			trial, err := bench.tryTest(ctx, program, job.Limits(), test)
			if err != nil {
				if !errors.Is(err, context.Canceled) {
					trials[i].Message = gist(err.Error())
				}
				return fmt.Errorf("test %s: %w", test.Name, err)
			}
			trials[i] = trial
			advance(1)
			return nil
		})
	}
	return trials, group.Wait()
}

// advice gathers the hints and warnings that concern the submission as a whole.
func (p *Program) advice(job Job, trials []Trial) string {
	var hints []string
	var peak units.Bytes
	passedAny := false
	for _, trial := range trials {
		hints = append(hints, trial.hint)
		passedAny = passedAny || trial.Verdict == Accepted
		if peak = max(peak, trial.Memory); trial.Verdict == MemoryLimit {
			peak = max(peak, job.Limits().Memory+1)
		}
	}
	if !passedAny {
		hints = append(hints, sourceHints(p.text, job.Problem.IO.Input)...)
	}
	return lines(append(hints, p.memoryWarnings(peak, job.Limits().Memory)...))
}
