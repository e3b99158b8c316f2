package school

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// The limits on what one user hands in.
const (
	LargestSource = 256 * units.KiB
	LargestInput  = units.MiB
	MostWaiting   = 20

	burstOfSubmissions = 100
	submissionInterval = 10 * time.Second
)

// Why something is refused.
var (
	ErrEnded         = errors.New("the time for submissions is over")
	ErrSourceTooBig  = fmt.Errorf("the source is larger than %v", LargestSource)
	ErrInputTooBig   = fmt.Errorf("the input is larger than %v", LargestInput)
	ErrEmptySource   = errors.New("the source is empty")
	ErrNotText       = errors.New("that file is not a source; give the file that you typed, such as main.cpp, not the compiled program")
	ErrLanguage      = errors.New("the file's name does not say which language it is in; end it like .cpp, .c, .pas or .py")
	ErrTooManyQueued = fmt.Errorf("%d of your submissions are still waiting; send this one when they are judged", MostWaiting)
	ErrTooOften      = errors.New("you have sent very many; wait a minute, then try again")
	ErrStillTrying   = errors.New("your last try is still running; wait for it")
)

// Languages lists those that a source can be in.
func (v View) Languages() []judge.Language { return v.contest.grader.Local.Languages() }

// Identify returns the id of a source's language.
func (v View) Identify(source judge.Source) (string, error) {
	return v.contest.grader.Local.Identify(source)
}

// admit returns the source as it will be stored.
func (v View) admit(problem string, source judge.Source) (*problems.Problem, judge.Source, error) {
	p, err := v.Statement(problem)
	if err != nil {
		return nil, source, err
	}
	if units.Bytes(len(source.Data)) > LargestSource {
		return nil, source, ErrSourceTooBig
	}
	if text, err := plaintext.Decode(source.Data); err != nil {
		return nil, source, ErrNotText
	} else if strings.TrimSpace(text) == "" {
		return nil, source, ErrEmptySource
	}
	const longest = 100
	name := []rune(strings.Join(strings.Fields(plaintext.Printable(path.Base(strings.ReplaceAll(source.Name, `\`, "/")))), " "))
	source.Name = string(name[max(0, len(name)-longest):])
	if source.Language, err = v.Identify(source); err != nil {
		return nil, source, ErrLanguage
	}
	return p, source, nil
}

// Submit returns once the submission is on disk. Its time is now, when all of it has arrived.
func (v View) Submit(ctx context.Context, problem string, source judge.Source) (int64, error) {
	c := v.contest
	v.Now = time.Now()
	p, source, err := v.admit(problem, source)
	if err != nil {
		return 0, err
	}
	if v.Ended() && !v.Who.Teacher {
		return 0, ErrEnded
	}
	release, granted := c.queue.Promise(laneOf(v.Who.Name), MostWaiting)
	if !granted {
		return 0, ErrTooManyQueued
	}
	defer release()
	if !c.submitting.Allow(v.Who.Name) {
		return 0, ErrTooOften
	}
	submission := store.Submission{User: v.Who.Name, Problem: p.Name, FileName: source.Name, Language: source.Language, SubmittedAt: v.Now}
	// What has been stored must be queued, even if its sender has gone.
	id, err := c.db.Submit(context.WithoutCancel(ctx), submission, source.Data)
	if err == nil {
		c.queue.Add(judging.Entry{ID: id, Lane: laneOf(v.Who.Name)})
	}
	return id, err
}

// Tryout is a run on the viewer's own input.
type Tryout struct {
	judge.Trial
	CompileLog string
}

// Try runs a source on any input, on this machine, under the problem's limits. It stores nothing.
func (v View) Try(ctx context.Context, problem string, source judge.Source, input string) (Tryout, error) {
	c := v.contest
	p, source, err := v.admit(problem, source)
	if err != nil {
		return Tryout{}, err
	}
	if input = strings.ReplaceAll(input, "\r\n", "\n"); units.Bytes(len(input)) > LargestInput {
		return Tryout{}, ErrInputTooBig
	}
	if _, busy := c.trying.LoadOrStore(v.Who.Name, true); busy {
		return Tryout{}, ErrStillTrying
	}
	defer c.trying.Delete(v.Who.Name)
	if err := c.trials.Acquire(ctx, 1); err != nil {
		return Tryout{}, err
	}
	defer c.trials.Release(1)
	tryout, err := c.try(ctx, p, source, strings.TrimSuffix(input, "\n")+"\n")
	if failure, ok := errors.AsType[*judge.CompileError](err); ok {
		return Tryout{judge.Trial{Verdict: judge.CompileFailed, Message: failure.Message}, failure.Log}, nil
	} else if err != nil && ctx.Err() == nil {
		c.logf("warning: a program of %s could not be run: %v", v.Who.Name, err)
		return Tryout{Trial: judge.Trial{Verdict: judge.JudgeError, Message: judgeFailed}}, nil
	}
	return tryout, err
}

func (c *Contest) try(ctx context.Context, p *problems.Problem, source judge.Source, input string) (Tryout, error) {
	bench := c.grader.Local.Workbench(p)
	defer bench.Close()
	program, err := bench.Compile(ctx, source)
	if err != nil {
		return Tryout{}, err
	}
	defer program.Close()
	trial, err := bench.Run(ctx, program, judge.Job{Problem: p}.Limits(), io.NewSectionReader(strings.NewReader(input), 0, int64(len(input))))
	return Tryout{trial, program.CompileLog}, err
}

// Example is a public test, as far as it is worth reading.
type Example struct{ Input, Answer string }

// Examples returns the first few of an open problem's. An interactive problem's inputs are its secrets, so it has none.
func (v View) Examples(ctx context.Context, p *problems.Problem) (shown []Example) {
	const most, longest = 5, 4 << 10
	bench := v.contest.grader.Local.Workbench(p)
	defer bench.Close()
	read := func(content *io.SectionReader) string {
		data, _ := io.ReadAll(io.LimitReader(content, longest)) // a part is better than none
		if content.Size() > longest {
			data = append(data, "…"...)
		}
		return plaintext.Printable(string(data))
	}
	for _, test := range p.Tests(p.Seed) {
		if !test.Example || len(shown) == most || p.Check.Interactor != nil {
			continue
		}
		if files, err := bench.Files(ctx, test); err == nil {
			shown = append(shown, Example{read(files.Input), read(files.Answer)})
			files.Close()
		}
	}
	return shown
}
