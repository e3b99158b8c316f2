package school

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"sync/atomic"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/diagnose"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A Run is a part of a try: the program on one input.
type Run struct {
	judge.Trial
	// Number counts the examples from 1. It is 0 for the viewer's own input, which has an Answer only if it is a case
	// that they were shown.
	Number int
	Example
	// Agreed and OneOfSeveral are as in a judge.Finding.
	Agreed       int
	OneOfSeveral bool
}

// Silent reports whether the program ended well, and gave no output where the problem wants it.
func (r Run) Silent() bool { return r.Verdict == judge.OK && r.Output == "" }

// SpeaksForItself reports whether the two outputs say all that the run's reason does.
func (r Run) SpeaksForItself() bool { return judge.IsDifference(r.Reason) }

// Try is a source's runs on the examples, and on the viewer's own input.
type Try struct {
	// Verdict is that of the first example that failed, or else that of Own, or else Accepted.
	Verdict judge.Verdict
	// Reason has the notes on the program as a whole.
	Reason     message.Text
	CompileLog string
	Examples   []Run
	// Own is nil if the viewer gave no input but an example's.
	Own *Run

	// These are for its explanation.
	job                judge.Job
	results            []judge.TestResult
	input, answer, log string
	findings           *atomic.Pointer[[]judge.Finding]
}

// Source is what was tried.
func (t Try) Source() judge.Source { return t.job.Source }

// Passed counts the examples that were right.
func (t Try) Passed() int {
	return len(roster.Where(t.Examples, func(r Run) bool { return r.Verdict == judge.Accepted }))
}

// Try compiles a source once, and runs it on an open problem's examples and on any input: on this machine, under
// the problem's limits. It stores only the time.
func (v View) Try(
	ctx context.Context, a *roster.Assignment, p bank.Problem, source judge.Source, input string,
) (Try, error) {
	s := v.school
	source, err := v.admit(p.Problem, source)
	if err != nil {
		return Try{}, err
	}
	if input = strings.ReplaceAll(input, "\r\n", "\n"); units.Bytes(len(input)) > largestInput {
		return Try{}, i18n.Refuse(i18n.TooLarge, "refusal.input_too_large", "limit", largestInput)
	}
	if _, busy := s.trying.LoadOrStore(v.Who.ID, true); busy {
		return Try{}, i18n.Refuse(i18n.TooOften, "refusal.still_trying")
	}
	defer s.trying.Delete(v.Who.ID)
	// A try is still of use where the database's disk is full.
	_ = s.Store.WriteDraft(ctx, func(q *store.Queries) error {
		return q.NoteTry(ctx, v.Who.ID, a.ID, p.Name, store.At(v.Now))
	})
	if err := s.tries.Acquire(ctx, 1); err != nil {
		return Try{}, err
	}
	defer s.tries.Release(1)
	try := Try{job: judge.Job{Problem: p.Problem, Source: source}, input: strings.TrimSuffix(input, "\n") + "\n"}
	if try.answer, err = v.answerShown(ctx, a, p, try.input); err != nil {
		return Try{}, err
	}
	err = try.run(ctx, s.Judge.Local)
	if failure, ok := errors.AsType[*judge.CompileError](err); ok {
		try.Verdict, try.Reason, try.log, err = judge.CompileFailed, failure.Notes, failure.Log, nil
	} else if err != nil && ctx.Err() == nil {
		s.Logf("warning: a program of %s could not be run: %v", v.Who.Name, err)
		return Try{Verdict: judge.JudgeError, Reason: judgeFailed}, nil
	}
	try.CompileLog, try.findings = s.Judge.Local.NamedLog(source, try.log), &atomic.Pointer[[]judge.Finding]{}
	return try, err
}

func (t *Try) run(ctx context.Context, local *judge.Local) error {
	bench := local.Workbench(t.job.Problem)
	defer bench.Close()
	program, err := bench.CompileSubmission(ctx, t.job.Source)
	if err != nil {
		return err
	}
	defer program.Close()
	t.log, t.Verdict = program.CompileLog, judge.Accepted
	if err := t.runExamples(ctx, bench, program); err != nil {
		return err
	}
	if len(t.results) > 0 {
		t.Reason = program.Notes(t.job, t.results)
	}
	words := strings.Fields(t.input)
	isExample := slices.ContainsFunc(t.Examples, func(r Run) bool {
		return r.Verdict != judge.Skipped && slices.Equal(strings.Fields(r.Input), words)
	})
	if isExample || len(words) == 0 && len(t.Examples) > 0 {
		return nil
	}
	own, err := t.runOwn(ctx, bench, program)
	t.Own = &own
	if t.Verdict == judge.Accepted {
		t.Verdict = own.Verdict
	}
	return err
}

func (t *Try) runOwn(ctx context.Context, bench *judge.Workbench, program *judge.Program) (own Run, err error) {
	own.Example = Example{head(judge.Content(t.input)), t.answer}
	if t.answer == "" {
		own.Trial, err = bench.Run(ctx, program, t.job.Limits(), judge.Content(t.input))
		return own, err
	}
	// A drawn input is checked with the flags of the last test.
	tests := t.job.Problem.Tests(t.job.Problem.Seed)
	shown := judge.Case{Test: tests[len(tests)-1], Input: judge.Content(t.input), Answer: judge.Content(t.answer)}
	err = t.check(ctx, bench, program, shown, &own)
	return own, err
}

// check runs the program on a case that has an answer.
func (t *Try) check(ctx context.Context, bench *judge.Workbench, program *judge.Program, c judge.Case, run *Run) (err error) {
	run.OneOfSeveral = t.job.Problem.Check.Program != nil
	run.Trial, err = bench.Try(ctx, program, t.job.Limits(), c)
	if err == nil && !run.OneOfSeveral && run.Verdict != judge.Accepted {
		run.Agreed, err = diagnose.Agreed(ctx, bench, c.Test, run.Answer, run.Output)
	}
	return err
}

// runExamples skips those after one that ran out of time, since the whole class shares the places for tries.
func (t *Try) runExamples(ctx context.Context, bench *judge.Workbench, program *judge.Program) (err error) {
	isSlow := false
	for files := range examples(ctx, bench, t.job.Problem, mostTried) {
		run := Run{Number: len(t.Examples) + 1, Example: Example{head(files.Input), head(files.Answer)}}
		if isSlow {
			run.Verdict = judge.Skipped
		} else if err = t.check(ctx, bench, program, files.Case, &run); err != nil {
			return err
		}
		isSlow = isSlow || run.Verdict == judge.TimeLimit
		if t.Verdict == judge.Accepted {
			t.Verdict = run.Verdict
		}
		t.Examples = append(t.Examples, run)
		t.results = append(t.results, judge.TestResult{
			Name: files.Test.Name, Example: true, Verdict: run.Verdict, Share: run.Share, Usage: run.Usage,
			Reason: run.Reason, Advice: run.Advice,
		})
	}
	return nil
}

// faultsOfTry explains the examples that failed. If that finds nothing, it looks at the run on the viewer's input.
func (v View) faultsOfTry(ctx context.Context, t Try) (found []judge.Finding, err error) {
	local := v.school.Judge.Local
	if t.Passed() < len(t.Examples) {
		made := judge.Judgement{Verdict: t.Verdict, Notes: t.Reason, Tests: t.results}
		found, err = diagnose.ExplainExamples(ctx, local, t.job, made)
	}
	if err == nil && len(found) == 0 && t.Own != nil {
		found, err = local.ExplainRun(ctx, t.job, judge.Content(t.input))
	}
	if !v.Who.Teacher {
		found = judge.PublicFindings(found)
	}
	return found, err
}

// Example is a public test, as far as it is worth reading.
type Example struct{ Input, Answer string }

// Examples returns the first few of an open problem's.
func (v View) Examples(ctx context.Context, p *problems.Problem) (shown []Example) {
	bench := v.school.Judge.Local.Workbench(p)
	defer bench.Close()
	for files := range examples(ctx, bench, p, mostShown) {
		shown = append(shown, Example{head(files.Input), head(files.Answer)})
	}
	return shown
}

// The most examples that a problem's page shows, and that a try runs.
const mostShown, mostTried = 5, 30

// examples returns a problem's first public tests. An interactive problem has none, as its inputs are secret.
func examples(ctx context.Context, bench *judge.Workbench, p *problems.Problem, most int) iter.Seq[*judge.TestFiles] {
	return func(yield func(*judge.TestFiles) bool) {
		public := roster.Where(p.Tests(p.Seed), func(t problems.Test) bool {
			return t.Example && p.Check.Interactor == nil
		})
		for _, test := range public[:min(len(public), most)] {
			files, err := bench.Files(ctx, test)
			if err != nil {
				continue
			}
			more := yield(files)
			files.Close()
			if !more {
				return
			}
		}
	}
}

const shownOfExample = 4 << 10

func head(content *io.SectionReader) string {
	data, _ := io.ReadAll(io.NewSectionReader(content, 0, shownOfExample)) // a part is better than none
	if content.Size() > shownOfExample {
		data = append(data, "…"...)
	}
	return plaintext.Printable(string(data))
}
