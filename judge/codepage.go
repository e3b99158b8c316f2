package judge

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"unicode/utf8"

	"arbitru/problems/plaintext"
)

// A source is always read as text, and a test is always its own bytes. Where those bytes are
// Windows-1250, a program that fails in UTF-8 gets a second run in the test's encoding.

// buildInCodePage builds a source with one byte for each letter. It returns no
// program if the language has no use for that, or the source does not compile so.
func (j *Local) buildInCodePage(ctx context.Context, t *toolchain, text string, includes map[string]string) (*Program, error) {
	if !t.ByteStrings || !utf8.ValidString(text) || !hasLettersInLiterals(text) {
		return nil, nil
	}
	program, err := j.build(ctx, t, string(plaintext.ToCodePage([]byte(text))), includes)
	if _, refused := errors.AsType[*CompileError](err); refused {
		return nil, nil
	}
	return program, err
}

// inCodePage is buildInCodePage for a program that compiled as it is. The result must be closed.
func (p *Program) inCodePage(ctx context.Context) (*Program, error) {
	recoded, err := p.judge.buildInCodePage(ctx, p.toolchain, p.text, p.includes)
	if recoded != nil {
		recoded.slots = p.slots
	}
	return recoded, err
}

// hasLettersInLiterals spares most sources with Romanian comments a second build.
func hasLettersInLiterals(text string) bool { return quotedLetter.MatchString(text) }

var quotedLetter = regexp.MustCompile(`["'].*[^\x00-\x7f]|\\\n.*[^\x00-\x7f]`)

// tryInCodePage gives the second run, or reports that it would be no different from the first.
func (w *Workbench) tryInCodePage(ctx context.Context, program *Program, limits Limits, c Case) (_ Trial, ran bool, err error) {
	input, answer := plaintext.KindOf(rewound(c.Input)), plaintext.KindOf(rewound(c.Answer))
	if input != plaintext.CodePage && answer != plaintext.CodePage {
		return Trial{}, false, nil
	}
	if program.toolchain.ByteStrings {
		recoded, err := program.inCodePage(ctx)
		if recoded == nil {
			return Trial{}, false, err
		}
		defer recoded.Close()
		trial, err := w.tryOnce(ctx, recoded, limits, c)
		return trial, true, err
	}
	if w.problem.Check.Interactor != nil {
		return Trial{}, false, nil
	}
	// The language's strings are Unicode, so it is the input and the output that change.
	given := c.Input
	if input == plaintext.CodePage {
		given = recode(c.Input, plaintext.FromCodePage)
	}
	trial, err := w.attempt(ctx, program, limits, given, func(o output) (Trial, error) {
		if answer != plaintext.UTF8 {
			o.content = recode(o.content, plaintext.ToCodePage)
		}
		return w.checkOutput(ctx, c, o)
	})
	return trial, true, err
}

func recode(content *io.SectionReader, convert func([]byte) []byte) *io.SectionReader {
	var data bytes.Buffer
	_, _ = data.ReadFrom(rewound(content)) // it has just been read whole
	return section(convert(data.Bytes()))
}
