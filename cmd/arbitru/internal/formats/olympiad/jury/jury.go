// Package jury lets a jury's sources prove an import: it judges them, and looks for the least change
// that takes one to full marks. It does not know where they came from, or how a problem is written.
package jury

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Source is one of the jury's, with what it got.
type Source struct {
	// Name is its path in the problem. Its extension becomes that of an old language if it needs one.
	Name, Text string
	// IOName is the NAME of the NAME.in and NAME.out in it, if it has just one.
	IOName string
	Got    judge.Judgement
}

// Change is what an import may adopt. The zero value changes nothing.
type Change struct {
	// IO is the NAME of NAME.in and NAME.out, or "stdio".
	IO string
	// SkipLine drops the first line of every answer.
	SkipLine bool
	// Tolerance is the absolute error that real numbers may have.
	Tolerance float64
}

// Proof is the trial of one problem's sources.
type Proof struct {
	Judge   *judge.Local
	Sources []*Source
	// Build writes the problem with a change, in the place of the one that it wrote before.
	Build func(Change) (*problems.Problem, error)
	// Allowed leaves out the changes that the user or the archive has ruled out.
	Allowed func(Change) bool
	Tell    func(message.Text)

	// Adopted is set by Run.
	Adopted Change
}

// Run judges every source, under a change only if none gets full marks without one.
func (p *Proof) Run(ctx context.Context) error {
	changes, err := p.judgeAsItIs(ctx)
	if err != nil || p.Holds() {
		return err
	}
	for _, change := range slices.DeleteFunc(changes, func(c Change) bool { return !p.Allowed(c) }) {
		if err := p.try(ctx, change); err != nil || p.Holds() {
			return err
		}
	}
	return nil
}

// Holds reports whether a source is accepted.
func (p *Proof) Holds() bool { return slices.ContainsFunc(p.Sources, (*Source).accepted) }

func (s *Source) accepted() bool { return s.Got.Verdict == judge.Accepted }

// Ran reports whether the source compiled and was judged.
func (s *Source) Ran() bool { return s.Got.Verdict.Scored() && s.Got.Verdict != judge.CompileFailed }

// Best is the first source with the highest score. Any that ran is better than one that did not.
func (p *Proof) Best() *Source {
	best := p.Sources[0]
	for _, s := range p.Sources {
		if s.Ran() && (!best.Ran() || s.Got.Score.Cmp(best.Got.Score) > 0 || s.accepted() && !best.accepted()) {
			best = s
		}
	}
	return best
}

func (p *Proof) judgeAsItIs(ctx context.Context) ([]Change, error) {
	problem, err := p.Build(Change{})
	if err != nil {
		return nil, err
	}
	defer problem.Close()
	var compiling sync.WaitGroup
	p.Tell(i18n.Text("progress.compiling_jury"))
	for _, s := range p.Sources {
		compiling.Go(func() { s.Name, _ = NameToCompile(ctx, p.Judge, s.Name, s.Text) })
	}
	compiling.Wait()
	for _, s := range p.Sources {
		if s.Got, err = p.judge(ctx, problem, s.Name, s.Text); err != nil {
			return nil, err
		}
	}
	// A source may compile today and still count on a long of 32 bits, on %I64d, or on DOS's file names.
	for _, s := range p.Sources {
		if old := oldName(s.Name); old != "" && !s.accepted() && s.mayBeMended() {
			got, err := p.judge(ctx, problem, old, s.Text)
			if err != nil {
				return nil, err
			} else if gain := got.Score.Cmp(s.Got.Score); len(got.Tests) > 0 && got.Verdict.Scored() &&
				(gain > 0 || gain == 0 && strings.Contains(s.Text, "%I64")) {
				s.Name, s.Got = old, got
			}
		}
	}
	if p.Holds() {
		return nil, nil
	}
	return changesFor(problem, p.Sources)
}

// mayBeMended is false for a source that is too slow, which no change helps.
func (s *Source) mayBeMended() bool {
	isSlow := func(t judge.TestResult) bool { return t.Verdict == judge.TimeLimit }
	return s.Ran() && !slices.ContainsFunc(s.Got.Tests, isSlow)
}

// try adopts a change if it takes some source to full marks, and then judges every source with that change.
func (p *Proof) try(ctx context.Context, change Change) error {
	problem, err := p.Build(change)
	if err != nil {
		return err
	}
	defer problem.Close()
	results, isProved := map[*Source]judge.Judgement{}, false
	for _, s := range p.Sources {
		// A source that cannot open its input may loop for ever.
		if s.mayBeMended() && change.IO == "" || s.Ran() && change.IO == ioOf(s) {
			if results[s], err = p.judge(ctx, problem, s.Name, s.Text); err != nil {
				return err
			}
			isProved = isProved || results[s].Verdict == judge.Accepted
		}
	}
	if !isProved {
		return nil
	}
	p.Adopted = change
	for _, s := range p.Sources {
		if got, judged := results[s]; judged {
			s.Got = got
		} else if s.Got, err = p.judge(ctx, problem, s.Name, s.Text); err != nil {
			return err
		}
	}
	return nil
}

func (p *Proof) judge(ctx context.Context, problem *problems.Problem, name, text string) (judge.Judgement, error) {
	p.Tell(i18n.Text("progress.compiling", "file", path.Base(name)))
	return p.Judge.Judge(ctx, judge.Job{
		Problem: problem, Source: judge.Source{Name: name, Data: []byte(text)},
		Progress: func(at judge.Progress) {
			p.Tell(i18n.Text("progress.judged",
				"file", path.Base(name), "done", at.Done, "total", at.Total))
		},
	})
}

var oldExtensions = map[string]string{".c": ".bcpp", ".cpp": ".bcpp", ".pas": ".tpas"}

// oldName is a source's name in the language of Borland's day, or "".
func oldName(name string) string {
	if old := oldExtensions[path.Ext(name)]; old != "" {
		return strings.TrimSuffix(name, path.Ext(name)) + old
	}
	return ""
}

// NameToCompile gives a source the extension of an old language if it compiles only in that.
// isRefused is set if it compiles in neither.
func NameToCompile(ctx context.Context, local *judge.Local, name, text string) (_ string, isRefused bool) {
	compile := func(name string) error {
		program, err := local.Compile(ctx, judge.Source{Name: name, Data: []byte(text)})
		if err == nil {
			program.Close()
		}
		return err
	}
	_, isRefused = errors.AsType[*judge.CompileError](compile(name))
	if old := oldName(name); isRefused && old != "" && compile(old) == nil {
		return old, false
	}
	return name, isRefused
}
