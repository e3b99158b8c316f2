package build

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbitru/problems/plaintext"
)

// buildInCodePage builds a source with one byte for each letter. It returns no
// program if the language has no use for that, or the source does not compile so.
func (b *Builder) buildInCodePage(ctx context.Context, t *Toolchain, files Files) (*Program, error) {
	text := files.Text()
	if !t.ByteStrings || !utf8.ValidString(text) || !files.HasLettersInLiterals() {
		return nil, nil
	}
	program, err := b.build(ctx, t, files.recoded(plaintext.ToCodePage))
	if _, refused := errors.AsType[*Error](err); refused {
		return nil, nil
	}
	return program, err
}

// InCodePage is buildInCodePage for a program that compiled as it is. The result must be closed.
func (p *Program) InCodePage(ctx context.Context) (*Program, error) {
	recoded, err := p.builder.buildInCodePage(ctx, p.toolchain, p.Source)
	if recoded != nil {
		recoded.Slots = p.Slots
	}
	return recoded, err
}

// HasLettersInLiterals reports whether a string or a character may hold a letter outside ASCII. A source with such
// letters only in its comments needs no second build.
func (f Files) HasLettersInLiterals() bool {
	// This is asked after every failed run, so it must be quick on a long source too.
	isContinued := false
	for line := range strings.Lines(f.Text()) {
		lastLetter := strings.LastIndexFunc(line, func(r rune) bool { return r > unicode.MaxASCII })
		if lastLetter >= 0 && (isContinued || strings.ContainsAny(line[:lastLetter], `"'`)) {
			return true
		}
		isContinued = strings.HasSuffix(line, "\\\n")
	}
	return false
}
