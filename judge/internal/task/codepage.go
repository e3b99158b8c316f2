package task

import (
	"bytes"
	"context"
	"io"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/problems/plaintext"
)

// inEitherEncoding tries a program. A source is always read as text, and a test is always its own bytes.
// Where those are Windows-1250, a program that fails in UTF-8 gets a second trial in the test's encoding:
// built again if its strings are bytes, or else through tryRecoded, which may be nil.
func inEitherEncoding(
	ctx context.Context, program *build.Program, c check.Case,
	try func(*build.Program) (Trial, error), tryRecoded func(recoding) (Trial, error),
) (Trial, error) {
	first, err := try(program)
	byteStrings := program.Toolchain.ByteStrings
	if err != nil || first.Right() || byteStrings && !program.Source.HasLettersInLiterals() {
		return first, err
	}
	input, answer := plaintext.KindOf(stream.Rewound(c.Input)), plaintext.KindOf(stream.Rewound(c.Answer))
	second := first
	switch {
	case input != plaintext.CodePage && answer != plaintext.CodePage:
	case byteStrings:
		var recoded *build.Program
		if recoded, err = program.InCodePage(ctx); recoded != nil {
			defer recoded.Close()
			second, err = try(recoded)
		}
	case tryRecoded != nil:
		second, err = tryRecoded(recoding{input == plaintext.CodePage, answer != plaintext.UTF8})
	}
	// On a tie the second trial is reported, as it says more. A first one that ran out of time is kept, so that the
	// time-out is confirmed later.
	order := second.Share.Cmp(first.Share)
	if err != nil || order > 0 || order == 0 && first.Verdict != runner.TimeLimit {
		return second, err
	}
	return first, nil
}

// A recoding says which of the input and the output change, for a language whose strings are Unicode.
type recoding struct{ ofInput, ofOutput bool }

func (r recoding) input(content *io.SectionReader) *io.SectionReader {
	return recodeIf(r.ofInput, content, plaintext.FromCodePage)
}

func (r recoding) output(content *io.SectionReader) *io.SectionReader {
	return recodeIf(r.ofOutput, content, plaintext.ToCodePage)
}

func recodeIf(needed bool, content *io.SectionReader, convert func([]byte) []byte) *io.SectionReader {
	if !needed {
		return content
	}
	var data bytes.Buffer
	_, _ = data.ReadFrom(stream.Rewound(content)) // it has just been read whole
	return stream.Of(convert(data.Bytes()))
}
