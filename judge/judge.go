package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/score"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

// Job is a source to judge on a problem.
type Job struct {
	Problem *problems.Problem
	Source  Source
	// Time and Memory, unless 0, replace the problem's limits.
	Time   time.Duration
	Memory units.Bytes
	// Previous, if set, is an earlier judgement of the same source.
	// Tests that nothing has touched since keep their results.
	Previous *Judgement
	// Skip leaves out each test that, after those before it, can change neither the score nor the verdict.
	// Examples always run.
	Skip bool
	// Progress, if set, is called for each test in turn. A test that is run again is told of again.
	Progress func(Progress)

	parcel *parcel
}

// Progress tells of a test that has just finished. Its result has no points yet, as those may depend on other tests.
type Progress struct {
	Done, Total int
	Position    int
	Result      TestResult
}

// Limits gives the limits under which the job's tests run.
func (job Job) Limits() Limits {
	stated := job.Problem.Limits
	return Limits{
		Time: cmp.Or(job.Time, stated.Time), Memory: cmp.Or(job.Memory, stated.Memory),
		Stack: stated.Stack, Output: stated.Output,
	}
}

// Judge runs the tests, in parallel. It returns an error only if ctx ends;
// any other failure of the judge is a judgement with the verdict JudgeError.
func (j *Local) Judge(ctx context.Context, job Job) (Judgement, error) {
	judgement := Judgement{
		MaxScore: job.Problem.MaxScore, ProblemDigest: job.Problem.Digest,
		Confinement: j.runner.Sandbox.Confinement().String(),
	}
	err := j.judge(ctx, job, &judgement)
	if ctx.Err() != nil {
		return Judgement{}, ctx.Err()
	}
	if failure, ok := errors.AsType[*build.Error](err); ok {
		judgement.Verdict, judgement.Notes, judgement.CompileLog = CompileFailed, failure.Notes, failure.Log
		judgement.Score = job.Problem.FreePoints
	} else if err != nil {
		judgement.Verdict, judgement.Notes, judgement.Score = JudgeError, message.Quote(err.Error()), units.Points{}
		judgement.ProblemAtFault = blamesProblem(err)
		if judgement.ProblemAtFault {
			judgement.Notes = message.TextOf(err).Secret()
		}
	}
	return judgement, nil
}

// A judging is the state of one job.
type judging struct {
	Job
	bench *Workbench
	// identity changes with anything that the source is built with.
	identity string
	// program compiles the source the first time that it is needed.
	program func() (*build.Program, error)
}

func (j *Local) judge(ctx context.Context, job Job, judgement *Judgement) error {
	if l, _ := j.builder.Languages.Pick(job.Source.Language, job.Source.Name); l != nil {
		judgement.Language = l.ID
	} else if bundle.Is(job.Source.Data) {
		judgement.Language, _ = j.Identify(job.Source) // Admit says what is wrong
	}
	bench := j.Workbench(job.Problem)
	defer bench.Close()
	admitted, err := bench.task.Admit(ctx, build.Source(job.Source))
	judgement.Toolchain, judgement.Build = admitted.Release, admitted.Build
	if err != nil {
		return err
	}
	previous := cmp.Or(job.Previous, &Judgement{})
	// The build has not changed, so the compiler would say the same again.
	if previous.Verdict == CompileFailed && previous.CompileLog != "" && previous.Build == judgement.Build {
		return &build.Error{Notes: previous.Notes, Log: previous.CompileLog}
	}
	var compiled *build.Program
	s := judging{Job: job, bench: bench, identity: admitted.Identity}
	s.program = sync.OnceValues(func() (_ *build.Program, err error) {
		compiled, err = admitted.Make(ctx)
		return compiled, err
	})
	s.Previous = previous
	if len(previous.Tests) == 0 {
		if _, err := s.program(); err != nil {
			return err
		}
	}
	tests := job.tests()
	results, err := s.runTests(ctx, tests)
	if failure, ok := errors.AsType[*build.Error](err); ok {
		return failure
	}
	// Partners change only the points, so a test that cannot be made has been told of in its place by now.
	if err == nil {
		var paired []problems.Test
		if paired, err = s.pairedTests(ctx); err == nil {
			tests = paired
		}
	}
	explainPairs(tests, results)
	judgement.tally(job.Problem, tests, results)
	judgement.Notes, judgement.CompileLog = previous.Notes, previous.CompileLog
	if compiled != nil {
		defer compiled.Close()
		judgement.Notes, judgement.CompileLog = notesOn(job, compiled, results), compiled.Log
	}
	return err
}

func (judgement *Judgement) tally(p *problems.Problem, tests []problems.Test, results []TestResult) {
	shares := make([]units.Points, len(tests))
	for i, result := range results {
		shares[i] = result.Share
	}
	earned, worth := score.Points(tests, p.Groups, shares), score.Worth(tests, p.Groups)
	judgement.Verdict, judgement.Tests, judgement.Score = Accepted, results, p.FreePoints
	for i := range results {
		results[i].Name, results[i].Score, results[i].MaxScore = tests[i].Name, earned[i], worth[i]
		results[i].Example, results[i].Recipe = tests[i].Example, tests[i].Recipe
		judgement.Score = judgement.Score.Add(earned[i])
		judgement.Skipped = judgement.Skipped || results[i].Verdict == Skipped
		if judgement.Verdict == Accepted {
			judgement.Verdict = results[i].Verdict
		}
	}
}

func (s judging) runTests(ctx context.Context, tests []problems.Test) ([]TestResult, error) {
	j := s.bench.judge
	j.testing.Add(1)
	defer j.testing.Add(-1)
	plan := schedule{Job: s.Job, tests: tests, width: j.Jobs}
	if s.Skip {
		// A test that is started early may turn out to be skipped, so each job takes only its share of the slots.
		plan.width = func() int { return max(1, j.Jobs()/int(j.testing.Load())) }
	}
	plan.run = func(ctx context.Context, position int, alone bool) attempt {
		result, doubt, err := s.runTest(ctx, position, tests[position], alone)
		return attempt{position, result, doubt, err}
	}
	return plan.runAll(ctx)
}

func (s judging) runTest(
	ctx context.Context, position int, test problems.Test, alone bool,
) (TestResult, *timeout, error) {
	files, err := s.files(ctx, position, test)
	if err != nil {
		return TestResult{}, nil, err
	}
	defer files.Close()
	fingerprint := s.fingerprint(files)
	for _, earlier := range s.Previous.Tests {
		if earlier.Fingerprint == fingerprint {
			return earlier, nil, nil
		}
	}
	program, err := s.program()
	if err != nil {
		return TestResult{}, nil, err
	}
	if alone {
		program = program.Alone()
	}
	limits := runner.Limits(s.Limits())
	trial, err := s.bench.task.Try(ctx, program, limits, check.Case(files.Case))
	if err != nil {
		return TestResult{}, nil, exported(err)
	}
	result := TestResult{
		Verdict: verdictOf(trial), Usage: Usage(trial.Usage), Share: trial.Share, Fingerprint: fingerprint,
		Reason: trial.Reason, Advice: trial.Advice,
	}
	if result.Verdict == TimeLimit && result.CPU > limits.Time && program.Slots < program.Runner.Jobs {
		return result, &timeout{position, min(result.CPU, limits.Deadline()), files.Input.Size()}, nil
	}
	return result, nil, nil
}

func (s judging) fingerprint(files *TestFiles) string {
	p, test, limits := s.Problem, files.Test, runner.Limits(s.Limits())
	if test.Stem != "" {
		// An output task runs no program, so its limits do not matter.
		limits.Time, limits.Memory, limits.Stack = 0, 0, 0
	}
	parts := []string{
		string(files.input.Digest), string(files.answer.Digest), s.identity,
		p.IO.Input, p.IO.Output, p.Check.Protocol, p.Check.Scale,
		fmt.Sprintf("%d %d %d %d %g %q",
			limits.Time, limits.Memory, limits.Stack, limits.MaxOutput(), p.Check.Tolerance, test.Flags),
	}
	for _, weight := range p.Check.Lines {
		parts = append(parts, weight.Exact())
	}
	for _, program := range []*problems.Program{p.Check.Program, p.Check.Interactor} {
		if program != nil {
			// A checker or an interactor is told the test's points, so its result may depend on them.
			parts = append(parts, program.Digest, check.Told(p, test).Points.Exact())
		}
	}
	if test.Stem != "" {
		parts = append(parts, fmt.Sprint("output ", test.Stem, test.Example, len(test.Groups) > 0))
	}
	if protocol.Named(p.Check.Protocol).UsesNumber {
		parts = append(parts, strconv.Itoa(test.Number))
	}
	return string(cache.KeyOf(parts...)[:32])
}

func unjudged(reason message.Text) TestResult {
	return TestResult{Verdict: JudgeError, Reason: reason}
}
