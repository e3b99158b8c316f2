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
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Try is a run on the viewer's own input.
type Try struct {
	judge.Trial
	CompileLog string
	// Answer is set if the input was an example's, so that the output could be checked.
	Answer string

	// These are for its explanation.
	job        judge.Job
	input, log string
	findings   *atomic.Pointer[[]judge.Finding]
}

// Source is what was tried.
func (t Try) Source() judge.Source { return t.job.Source }

// Silent reports whether the program ended well, and gave no output where the problem wants it.
func (t Try) Silent() bool { return t.Verdict == judge.OK && t.Output == "" }

// Try runs a source on any input, on this machine, under the problem's limits. It stores nothing.
func (v View) Try(ctx context.Context, p bank.Problem, source judge.Source, input string) (Try, error) {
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
	if err := s.tries.Acquire(ctx, 1); err != nil {
		return Try{}, err
	}
	defer s.tries.Release(1)
	input = strings.TrimSuffix(input, "\n") + "\n"
	try, err := s.try(ctx, p.Problem, source, input)
	if failure, ok := errors.AsType[*judge.CompileError](err); ok {
		try.Verdict, try.Reason, try.CompileLog, err = judge.CompileFailed, failure.Notes, failure.Log, nil
	} else if err != nil && ctx.Err() == nil {
		s.Logf("warning: a program of %s could not be run: %v", v.Who.Name, err)
		return Try{Trial: judge.Trial{Verdict: judge.JudgeError, Reason: judgeFailed}}, nil
	}
	try.job, try.input, try.log = judge.Job{Problem: p.Problem, Source: source}, input, try.CompileLog
	try.CompileLog, try.findings = s.Judge.Local.NamedLog(source, try.log), &atomic.Pointer[[]judge.Finding]{}
	return try, err
}

func (s *School) try(ctx context.Context, p *problems.Problem, source judge.Source, input string) (Try, error) {
	bench := s.Judge.Local.Workbench(p)
	defer bench.Close()
	program, err := bench.CompileSubmission(ctx, source)
	if err != nil {
		return Try{}, err
	}
	defer program.Close()
	try, limits := Try{CompileLog: program.CompileLog}, judge.Job{Problem: p}.Limits()
	for files := range examples(ctx, bench, p) {
		if files.Input.Size() <= shownOfExample &&
			slices.Equal(strings.Fields(head(files.Input)), strings.Fields(input)) {
			try.Answer = head(files.Answer)
			try.Trial, err = bench.Try(ctx, program, limits, files.Case)
			return try, err
		}
	}
	try.Trial, err = bench.Run(ctx, program, limits, sectionOf(input))
	return try, err
}

func sectionOf(text string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
}

// Example is a public test, as far as it is worth reading.
type Example struct{ Input, Answer string }

// Examples returns the first few of an open problem's.
func (v View) Examples(ctx context.Context, p *problems.Problem) (shown []Example) {
	bench := v.school.Judge.Local.Workbench(p)
	defer bench.Close()
	for files := range examples(ctx, bench, p) {
		shown = append(shown, Example{head(files.Input), head(files.Answer)})
	}
	return shown
}

// examples returns a problem's public tests. An interactive problem has none, as its inputs are secret.
func examples(ctx context.Context, bench *judge.Workbench, p *problems.Problem) iter.Seq[*judge.TestFiles] {
	const most = 5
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
