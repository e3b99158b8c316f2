package diagnose

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/outputs"
	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// show runs the source on a test that it fails. It notes the slips in the output's form, and the case if that is public.
func (q *inquiry) show(ctx context.Context, t test) error {
	trial, err := q.bench.Try(ctx, q.program, q.job.Limits(), t.asCase())
	// A program that is near its limit, or that reads the clock, may pass this time.
	if err != nil || trial.Verdict == judge.Accepted {
		return err
	}
	c := comparison{input: t.input, expected: printable(t.answer), got: trial.Output}
	c.isFree = q.job.Problem.Check.Program != nil
	said := message.New("case.stopped", message.Public("why", trial.Reason))
	if trial.Verdict == judge.WrongAnswer || trial.Verdict == judge.Partial {
		if err := q.learnRules(ctx, t, &c); err != nil {
			return err
		}
		if said, err = q.findSlips(ctx, t, c, trial); err != nil {
			return err
		}
	}
	// What such a function printed would look like its answer.
	if trial.Reason.Code() == "task.no_result" {
		c.got, c.agreed = "", 0
	}
	if t.isShowable() {
		q.cases = append(q.cases, t.about(judge.Finding{
			Kind: judge.CaseFinding, Text: said, Gist: q.gistOf(t),
			Input: printable(t.input), Expected: c.expected, Output: shortened(c.got, c.expected),
			Agreed: c.agreed, OneOfSeveral: c.isFree,
		}))
	}
	return nil
}

// shortened cuts the output of a program that went on printing.
func shortened(got, expected string) string {
	if most := 2*len(expected) + 1<<10; len(got) > most {
		return strings.ToValidUTF8(got[:most], "") + "…"
	}
	return got
}

// learnRules asks the problem's own comparison what it lets pass.
func (q *inquiry) learnRules(ctx context.Context, t test, c *comparison) (err error) {
	if c.isFree {
		return nil
	}
	if c.ignoresCase, err = passes(ctx, q.bench, t.Test, "a", "A"); err != nil {
		return err
	}
	if c.ignoresSpaces, err = passes(ctx, q.bench, t.Test, "a\n", "a"); err != nil {
		return err
	}
	c.agreed, err = Agreed(ctx, q.bench, t.Test, c.expected, c.got)
	return err
}

func passes(ctx context.Context, bench *judge.Workbench, listed problems.Test, expected, got string) (bool, error) {
	trial, err := bench.Check(ctx, test{Test: listed, answer: expected}.asCase(), judge.Content(got))
	return trial.Verdict == judge.Accepted, err
}

// Agreed counts the values at the start of an output that are right. It is for a problem with no checker.
func Agreed(ctx context.Context, bench *judge.Workbench, listed problems.Test, expected, got string) (int, error) {
	wanted, written := outputs.Values(expected), outputs.Values(got)
	for i := range min(len(wanted), len(written)) {
		if isRight, err := passes(ctx, bench, listed, wanted[i].In(expected), written[i].In(got)); !isRight {
			return i, err
		}
	}
	return min(len(wanted), len(written)), nil
}

// findSlips makes a finding of each slip whose line is known. It gives what is left to say beside the case.
func (q *inquiry) findSlips(ctx context.Context, t test, c comparison, trial judge.Trial) (message.Text, error) {
	c.vocabulary, c.source = q.vocabulary(c.expected), q.text
	c.alwaysFails = !slices.ContainsFunc(q.tests, func(t test) bool { return !t.failed })
	printing, traced, err := q.trace(ctx, t)
	if err != nil {
		return "", err
	}
	if printing != nil {
		c.printing, c.authors = printing, authorsOf(printing.Read(traced.Output), c.got)
		if silence, found := printing.Silence(traced.Errors); found && c.lacksResult(trial) {
			q.noteSilence(t, silence)
			return message.New("case.no_result"), nil
		}
	}
	said := c.outline(trial)
	for _, s := range c.slips(trial) {
		f := t.about(judge.Finding{Kind: judge.FormatFinding, Line: s.line, Text: s.text()})
		switch {
		case s.line == 0:
			said = f.Text
		case s.isSure:
			q.ofForm, said = append(q.ofForm, f), message.New("case.form")
		default:
			q.doubtful = append(q.doubtful, f)
		}
	}
	return said, nil
}

func (q *inquiry) noteSilence(t test, s mutate.Silence) {
	name := message.Public("name", s.Function)
	f := t.about(judge.Finding{Kind: judge.ReturnFinding, Line: s.Line, Name: s.Function})
	switch {
	case s.Prints:
		f.Text = message.New("slip.prints_result", name)
		q.ofForm = append(q.ofForm, f)
	case s.Returns:
		f.Text = message.New("slip.returns_none", name)
		q.silences = append(q.silences, f)
	default:
		f.Text = message.New("slip.no_return", name)
		q.silences = append(q.silences, f)
	}
}

// trace runs a rewriting that says which line printed what. It gives nil if the source cannot be rewritten.
func (q *inquiry) trace(ctx context.Context, t test) (*mutate.Printing, judge.Capture, error) {
	printing, unreadable := mutate.MarkPrinting(q.language, q.text)
	if unreadable != nil || q.text == "" {
		return nil, judge.Capture{}, ctx.Err()
	}
	program, err := q.bench.Compile(ctx, q.rewritten(printing.Program))
	if err != nil {
		return nil, judge.Capture{}, unlessRefused(err)
	}
	defer program.Close()
	traced, err := q.bench.Capture(ctx, program, q.job.Limits(), judge.Content(t.input))
	return printing, traced, err
}

func (q *inquiry) rewritten(text string) judge.Source {
	return judge.Source{Name: q.job.Source.Name, Language: q.language, Data: []byte(text)}
}

// unlessRefused drops a compile error. One in a rewriting of ours only means that there is no finding.
func unlessRefused(err error) error {
	if _, refused := errors.AsType[*judge.CompileError](err); refused {
		return nil
	}
	return err
}

// authorsOf gives the printer of each byte of an output, as far as the rewriting wrote the same.
func authorsOf(pieces []mutate.Piece, got string) (authors []*mutate.Printer) {
	var whole strings.Builder
	var ends []int
	for _, piece := range pieces {
		whole.WriteString(piece.Text)
		ends = append(ends, whole.Len())
	}
	raw, piece := whole.String(), 0
	for at, letter := range raw {
		for ends[piece] <= at {
			piece++
		}
		shown := plaintext.Printable(string(letter))
		if strings.HasPrefix(raw[at:], "\r\n") {
			continue
		}
		if !strings.HasPrefix(got[len(authors):], shown) {
			break
		}
		for range len(shown) {
			authors = append(authors, pieces[piece].Printer)
		}
	}
	return authors
}

// vocabulary is learnt from this answer, from the tests', and from what the model can print.
func (q *inquiry) vocabulary(expected string) vocabulary {
	const mostLearnt = 200
	known := vocabulary{}
	known.learn(textsOf(atomsOf(expected[:min(len(expected), longestShown)], 0)))
	for _, t := range q.tests[:min(len(q.tests), mostLearnt)] {
		known.learn(textsOf(atomsOf(printable(t.answer[:min(len(t.answer), longestShown)]), 0)))
	}
	if printing, err := mutate.MarkPrinting(q.model()); err == nil {
		for _, literal := range printing.Literals {
			for _, phrase := range phrasesOf(literal) {
				if slices.ContainsFunc(phrase, isWord) {
					known.learn(phrase)
				}
			}
		}
	}
	return known
}

// model gives the language and the text of the problem's model, or nothing if it has no source.
func (q *inquiry) model() (language, text string) {
	p := q.job.Problem
	if p.Model == nil || p.Model.File == "" {
		return "", ""
	}
	// Without it there are only fewer clues.
	data, _ := fs.ReadFile(p.FS, p.Model.File)
	language, _ = q.local.Identify(judge.Source{Name: path.Base(p.Model.File), Data: data})
	text, _ = plaintext.Decode(data)
	return language, text
}
