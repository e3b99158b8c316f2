package judge

import (
	"context"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/explain"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/task"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// Explain looks for the faults behind a judgement of the job, likeliest first. It builds the source again with
// checks, and runs a few of the failed tests. It finds nothing in an accepted source, and may in any other.
func (j *Local) Explain(ctx context.Context, job Job, made Judgement) ([]Finding, error) {
	if made.Verdict == CompileFailed {
		return j.explainLog(job, made.CompileLog, made.Notes), nil
	}
	if made.Verdict == Accepted || !made.Verdict.Scored() || bundle.IsOutputs(job.Source.Data) {
		return nil, nil
	}
	subject, err := j.subject(ctx, job)
	if err != nil {
		return nil, exported(err)
	}
	s := judging{Job: job, bench: j.Workbench(job.Problem)}
	defer s.bench.Close()
	results := map[string]TestResult{}
	for _, result := range made.Tests {
		results[result.Name] = result
	}
	var cases []explain.Case
	for position, test := range job.tests() {
		result, judged := results[test.Name]
		// The problem may have changed since.
		if !judged || result.Verdict == Skipped || result.Recipe != "" && result.Recipe != test.Recipe {
			continue
		}
		if result.Verdict == Accepted {
			subject.Passed++
			continue
		}
		c := s.caseOf(position, test)
		c.Verdict, c.Reason, c.Advice = runner.Verdict(result.Verdict), result.Reason, result.Advice
		if result.Verdict == WrongAnswer || result.Verdict == Partial {
			c.Verdict = runner.OK
		}
		cases = append(cases, c)
	}
	subject.Failed = len(cases)
	found, err := explain.Runs(ctx, subject, cases)
	return findingsOf(subject.Files, found), exported(err)
}

func (s judging) caseOf(position int, test problems.Test) explain.Case {
	try := func(ctx context.Context, program *build.Program, limits runner.Limits) (task.Trial, error) {
		files, err := s.files(ctx, position, test)
		if err != nil {
			return task.Trial{}, err
		}
		defer files.Close()
		return s.bench.task.Try(ctx, program, limits, check.Case(files.Case))
	}
	return explain.Case{Test: test.Name, Example: test.Example, Try: try}
}

// ExplainMemory names what takes a tenth of the memory limit or more on the job's test at a position,
// whatever the verdict. It gives no advice.
func (j *Local) ExplainMemory(ctx context.Context, job Job, position int) ([]Finding, error) {
	subject, err := j.subject(ctx, job)
	if err != nil {
		return nil, exported(err)
	}
	s := judging{Job: job, bench: j.Workbench(job.Problem)}
	defer s.bench.Close()
	found, err := explain.Consumers(ctx, subject, s.caseOf(position, job.tests()[position]))
	return findingsOf(subject.Files, found), exported(err)
}

// ExplainRun is Explain for an input of the caller's own, run as by Workbench.Run. No output is checked, so it
// tells only of what the program was seen to do. Every finding is marked Example.
func (j *Local) ExplainRun(ctx context.Context, job Job, input *io.SectionReader) ([]Finding, error) {
	subject, err := j.subject(ctx, job)
	var program *build.Program
	if err == nil {
		program, err = j.builder.Build(ctx, subject.Toolchain, subject.Files)
	}
	if failure, ok := errors.AsType[*build.Error](err); ok {
		return j.explainLog(job, failure.Log, failure.Notes), nil
	} else if err != nil {
		return nil, err
	}
	defer program.Close()
	bench := j.Workbench(job.Problem)
	defer bench.Close()
	try := func(ctx context.Context, program *build.Program, limits runner.Limits) (task.Trial, error) {
		return task.Program{Programs: bench.setter}.Run(ctx, program, limits, input, nil)
	}
	plain, err := try(ctx, program, subject.Limits)
	if err != nil {
		return nil, exported(err)
	}
	found, err := explain.Runs(ctx, subject, []explain.Case{
		{Example: true, Verdict: plain.Verdict, Reason: plain.Reason, Advice: plain.Advice, Try: try},
	})
	return findingsOf(subject.Files, found), exported(err)
}

func (j *Local) subject(ctx context.Context, job Job) (explain.Subject, error) {
	t, files, err := j.builder.Assemble(ctx, build.Source(job.Source), job.Problem, job.Problem.Limits.Source)
	if err != nil {
		return explain.Subject{}, err
	}
	return explain.Subject{
		Builder: j.builder, Toolchain: t, Files: files,
		IO: job.Problem.IO, Limits: runner.Limits(job.Limits()),
	}, nil
}

// explainLog explains the first error in the log of a source that did not compile. It runs nothing.
func (j *Local) explainLog(job Job, log string, notes message.Text) []Finding {
	l, files, err := j.builder.LayOut(build.Source(job.Source), job.Problem, 0)
	if err != nil {
		return nil
	}
	return findingsOf(files, explain.CompileError(l, files, log, notes))
}

// NamedLog gives a compiler's log with the source under its own name, in place of the one it was compiled under.
// It is for showing: Explain needs the log as it was.
func (j *Local) NamedLog(source Source, log string) string {
	l, text, err := j.builder.Read(build.Source(source))
	if err != nil || bundle.Is(source.Data) {
		return log
	}
	mention := regexp.MustCompile(`(?m)(^|[ "/])` + regexp.QuoteMeta(l.SourceFile(text)) + `([:("])`)
	own := strings.ReplaceAll(plaintext.Printable(path.Base(source.Name)), "$", "$$")
	return mention.ReplaceAllString(log, "${1}"+own+"${2}")
}
