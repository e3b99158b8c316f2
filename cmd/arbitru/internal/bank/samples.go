package bank

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/signature"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// Samples show a teacher what a form's description and solution give, while they are being typed.
type Samples struct {
	Cases []Sample
	// Unanswered says why the cases have no answers, and Log is what the compiler said.
	Unanswered message.Text
	Log        string
	// Function has the sources that pupils start from. It is nil for a whole program.
	Function *signature.Function

	problem *problems.Problem
}

// Sample is a small drawn input. Its texts are cut short.
type Sample struct {
	// Subtask counts from 1, and is 0 for none.
	Subtask       int
	Input, Answer string
	// Failure says why the solution gave no answer.
	Failure message.Text

	whole []byte
}

// These keep samples quick, so that they hold up no pupil.
const (
	mostSamples    = 6
	largestSample  = units.MiB
	longestRun     = 2 * time.Second
	largestRun     = 256 * units.MiB
	longestSamples = 30 * time.Second
)

// sampleSizes cap the lengths and counts of the samples, in turn.
var sampleSizes = []int{3, 6, 10}

// DrawSamples draws a few inputs, or one for each subtask. It runs no program, and uses up the edit.
func (e *Edit) DrawSamples(ctx context.Context, f Form) (s Samples, err error) {
	description, err := f.parseDescription()
	if err != nil {
		return s, err
	}
	s.problem, err = e.sampleProblem(f)
	switch {
	case err != nil:
		s.Unanswered = message.TextOf(err)
	case s.problem.Model == nil:
		s.Unanswered = i18n.Text("form.samples_unsolved")
	}
	if s.problem != nil {
		s.Function = s.problem.Task.Function
	}
	if description == nil {
		s.Unanswered = ""
		return s, err
	}
	return s, s.drawAll(ctx, description, f)
}

func (s *Samples) drawAll(ctx context.Context, description *testgen.Description, f Form) (err error) {
	for row, subtask := range f.Subtasks {
		if subtask.Removed || len(s.Cases) == mostSamples {
			continue
		}
		narrowing, err := subtask.narrowing(row, description)
		if err == nil {
			err = s.draw(ctx, description, testgen.Case{With: narrowing, Size: sampleSizes[1]}, row+1)
		}
		if err != nil {
			return err
		}
	}
	for _, size := range sampleSizes {
		if err == nil && !f.HasSubtasks() {
			err = s.draw(ctx, description, testgen.Case{Size: size}, 0)
		}
	}
	return err
}

// draw adds a sample, unless a few tries give only inputs that are there already.
func (s *Samples) draw(ctx context.Context, description *testgen.Description, c testgen.Case, subtask int) error {
	const tries = 4
	for try := range tries {
		input := boundedBuffer{ctx: ctx}
		err := description.Draw(&input, c, int64(1+try+tries*len(s.Cases)), 0)
		sample := Sample{Subtask: subtask, Input: clipped(string(input.data)), whole: input.data}
		if errors.Is(err, errLargeSample) {
			sample.whole, sample.Failure = nil, i18n.Text("form.large_sample", "limit", largestSample)
		} else if err != nil {
			return inDescription(err)
		}
		isSame := func(other Sample) bool { return other.Input == sample.Input && other.Subtask == subtask }
		if !slices.ContainsFunc(s.Cases, isSame) {
			s.Cases = append(s.Cases, sample)
			break
		}
	}
	return nil
}

var errLargeSample = errors.New("the sample is too large")

// A boundedBuffer stops a draw that grows too large, or that no one waits for.
type boundedBuffer struct {
	ctx  context.Context
	data []byte
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	b.data = append(b.data, data...)
	if units.Bytes(len(b.data)) > largestSample {
		return 0, errLargeSample
	}
	return len(data), b.ctx.Err()
}

// clipped keeps the start of a text's first lines.
func clipped(text string) string {
	const mostLines, longestLine = 14, 200
	lines := strings.SplitN(strings.TrimRight(text, "\n"), "\n", mostLines+1)
	if len(lines) > mostLines {
		lines[mostLines] = "…"
	}
	for i, line := range lines {
		if len(line) > longestLine {
			lines[i] = strings.ToValidUTF8(line[:longestLine], "") + "…"
		}
	}
	return strings.Join(lines, "\n")
}

// Answer runs the form's solution on the samples. It fails only where the judge does.
func (s *Samples) Answer(ctx context.Context, local *judge.Local) error {
	if s.Unanswered != "" || len(s.Cases) == 0 {
		return nil
	}
	limited, stop := context.WithTimeout(judge.InBackground(ctx), longestSamples)
	defer stop()
	bench := local.Workbench(s.problem)
	defer bench.Close()
	err := s.solve(limited, bench)
	if failure, ok := errors.AsType[*judge.CompileError](err); ok {
		s.Unanswered, s.Log = i18n.Text("form.uncompiled", "why", failure), failure.Log
	} else if _, own := errors.AsType[*judge.ProblemError](err); own {
		s.Unanswered = message.TextOf(err)
	} else if err != nil && limited.Err() != nil {
		s.Unanswered = i18n.Text("form.samples_busy")
	} else {
		return err
	}
	return ctx.Err()
}

// sampleProblem loads the problem with only what the answers depend on, so that the rest may be half written.
func (e *Edit) sampleProblem(f Form) (*problems.Problem, error) {
	was := e.Form()
	e.shown, e.typed = &was, &f
	if was.Interactive {
		return nil, i18n.Refuse(i18n.Invalid, "form.interactive_samples")
	}
	f.Languages = was.Languages
	if err := cmp.Or(e.applySolution(was, f), e.applyTask(was, f)); err != nil {
		return nil, err
	}
	for _, name := range []string{"check", "groups", "tests", "claims", "solutions", "solutions.groups"} {
		for _, table := range e.manifest.All(name) {
			e.manifest.Remove(table)
		}
	}
	e.manifest.Set("io", "input", f.Input)
	e.manifest.Set("io", "output", f.Output)
	e.manifest.Set("limits", "time", units.Seconds(longestRun))
	e.manifest.Set("limits", "memory", largestRun.String())
	e.manifest.Set("input", "describe", blankAsEmpty(f.Description))
	// A problem must have a test.
	e.manifest.Add("tests", e.manifest.After("tests")).Set("files", "sample.in")
	e.write("sample.in", nil)
	e.write("sample.ok", nil)
	e.writeManifest()
	return e.load()
}

func (s *Samples) solve(ctx context.Context, bench *judge.Workbench) error {
	p := s.problem
	solve := func(input *io.SectionReader) (judge.Trial, error) {
		answer := boundedBuffer{ctx: ctx}
		err := bench.Answer(ctx, input, &answer)
		if errors.Is(err, errLargeSample) {
			err = nil
		}
		return judge.Trial{Verdict: judge.OK, Output: string(answer.data)}, err
	}
	// A model that could be a submission runs as one, under far tighter limits than a model has.
	if p.Model.File != "" && len(p.Model.Headers) == 0 {
		source, err := fs.ReadFile(p.FS, p.Model.File)
		if err != nil {
			return err
		}
		program, err := bench.Compile(ctx, judge.Source{Name: p.Model.File, Data: source})
		if err != nil {
			return err
		}
		defer program.Close()
		limits := judge.Limits{Time: longestRun, Memory: largestRun, Output: 16 * largestSample}
		solve = func(input *io.SectionReader) (judge.Trial, error) { return bench.Run(ctx, program, limits, input) }
	}
	return s.answerEach(solve)
}

// answerEach stops at a run that takes too long, as the others may well do so too.
func (s *Samples) answerEach(solve func(*io.SectionReader) (judge.Trial, error)) error {
	for i := range s.Cases {
		sample := &s.Cases[i]
		if sample.Failure != "" {
			continue
		}
		trial, err := solve(io.NewSectionReader(bytes.NewReader(sample.whole), 0, int64(len(sample.whole))))
		switch {
		case err != nil:
			return err
		case trial.Verdict != judge.OK, trial.Output == "" && trial.Reason != "":
			sample.Failure = trial.Reason
		default:
			sample.Answer = clipped(trial.Output)
		}
		if trial.Verdict == judge.TimeLimit {
			break
		}
	}
	return nil
}
